"""The built-in lessons, and each topic's examples. All are ordinary lesson files."""

import re
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

from explorer.checks import check_choice
from explorer.data.dataset import Dataset
from explorer.data.tables.cells import read_limited
from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX, from_bytes
from explorer.lessons.scene import Scene
from explorer.resources import ASSETS
from explorer.topics.registry import PAGES, TOPICS, folder_of
from explorer.topics.training.edits import with_table
from explorer.values import replace

LESSONS = ("course", "lecture", "lab")


def open_lesson(name: str | Path) -> Document:
    return built_in(str(name)) if name in LESSONS else from_bytes(read_limited(Path(name)))


def is_a_lesson(path: Path) -> bool:
    """By its suffix, or else by how it begins: an earlier release could save one with no suffix."""
    with suppress(OSError, ValueError):
        if path.suffix.lower() != SUFFIX and path.is_file():
            with path.open("rb") as file:
                return bool(re.match(rb'[^,]*\{\s*"format":\s*"softmax-explorer"', file.read(100)))
    return path.suffix.lower() == SUFFIX


def built_in(name: str) -> Document:
    return from_bytes(read_limited(ASSETS / "lessons" / f"{name}{SUFFIX}"))


@cache
def examples_of(page: str) -> dict[str, Scene]:
    file = files(f"explorer.topics.{folder_of(page)}") / f"examples{SUFFIX}"
    return {scene.example: scene for scene in from_bytes(file.read_bytes()).scenes} if file.is_file() else {}


def examples() -> dict[str, Scene]:
    return {name: example for page in PAGES for name, example in examples_of(page).items()}


def with_example(scene: Scene, name: str) -> Scene:
    """Open an example on the view that shows its point, leaving the other pages' work as it is."""
    check_choice("example", name, examples())
    example = examples()[name]
    return replace(_with_states_of(scene, example).showing(example.page, example.view), example=name)


def _with_states_of(scene: Scene, example: Scene) -> Scene:
    return replace(scene, states=scene.states.taking(example.topic.states, example.states))


def opening_scene() -> Scene:
    scene = Scene(example=TOPICS[PAGES[0]].opening_example)
    for page, topic in TOPICS.items():
        if topic.opening_example:
            scene = _with_states_of(scene, examples_of(page)[topic.opening_example])
    return scene


def shown_example(scene: Scene) -> Scene | None:
    """The example on this page, for as long as its numbers, and so its note, still hold."""
    known = examples_of(scene.page)
    example = known.get(scene.example) or known.get(scene.topic.opening_example)
    if example is None or not scene.topic.shows_example(scene.states, example.states):
        return None
    # Two examples may make different points with the same numbers, each on its own view.
    twins = (each for each in (example, *known.values()) if each.states == example.states)
    return next((each for each in twins if each.view == scene.view), example)


def with_dataset(scene: Scene, dataset: Dataset) -> Scene:
    """The scene with a table's points: in this page's run if it has maps, and else on the page for points."""
    if not (scene.topic.training and scene.training.has_maps):
        scene = scene.showing(next(page for page, topic in TOPICS.items() if topic.edits_points))
    return replace(scene.with_run_edited(lambda run: with_table(run, dataset)), example="")


def on_page(document: Document, page: str | None, example: str | None, view: str | None = None) -> Document:
    """Apply the command line's --example, --page and --view. A view alone finds its own page."""
    scene = document.scene if example is None else with_example(document.scene, example)
    owners = [each for each in (scene.page, *PAGES) if view in TOPICS[each].views]
    return replace(document, scene=scene.showing(page or next(iter(owners), scene.page), view))
