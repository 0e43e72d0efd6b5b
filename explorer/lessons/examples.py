"""Each topic's examples, which are scenes in a lesson file in the topic's folder."""

from functools import cache
from importlib.resources import files

from explorer.checks import check_choice
from explorer.lessons.files import SUFFIX, from_bytes
from explorer.lessons.scene import Scene
from explorer.topics.registry import PAGES, by_id, folder_of
from explorer.values import replace


@cache
def examples_of(page: str) -> dict[str, Scene]:
    """One page's examples, by id. They are in a lesson file in its topic's folder."""
    file = files(f"explorer.topics.{folder_of(page)}") / f"examples{SUFFIX}"
    if not file.is_file():
        return {}
    return {scene.example: scene for scene in from_bytes(file.read_bytes()).scenes}


def examples() -> dict[str, Scene]:
    """Every page's examples, by id. Two pages may not use the same id."""
    return by_id("example", (item for page in PAGES for item in examples_of(page).items()))


def with_example(scene: Scene, name: str) -> Scene:
    """The scene with an example open, on the view that shows its point. Other pages keep their work."""
    known = examples()
    check_choice("example", name, known)
    example = known[name]
    scene = with_states_of(scene, example).showing(example.page, example.view)
    return replace(scene, example=name)


def with_states_of(scene: Scene, example: Scene) -> Scene:
    """The scene with the example's values for the states that the example shows."""
    keys = example.topic.keys_set_by_example(example.view, example.states)
    return replace(scene, states=scene.states.taking(keys, example.states))
