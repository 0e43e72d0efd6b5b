"""The built-in examples and lessons, which are ordinary lesson files in assets/."""

from functools import cache
from pathlib import Path

from explorer.checks import check_choice
from explorer.data.tables.cells import read_limited
from explorer.messages import Message
from explorer.resources import ASSETS
from explorer.scenes.document import Document
from explorer.scenes.files import SUFFIX, from_bytes
from explorer.scenes.scene import Scene, changed
from explorer.values import replace

LESSONS = {"lecture": Message("Lecture: softmax from start to finish"), "lab": Message("Lab: check yourself")}
# The parts of a scene that an example of each page sets. The first holds its numbers.
_PARTS = {
    "softmax": ("logits", "softmax"),
    "loss": ("batch", "loss"),
    "gradient": ("logits", "gradient"),
    "boundaries": ("experiment", "maps"),
    "network": ("experiment", "maps", "network"),
}


def open_lesson(name: str | Path) -> Document:
    path = ASSETS / "lessons" / f"{name}{SUFFIX}" if name in LESSONS else Path(name)
    return from_bytes(read_limited(path))


@cache
def examples() -> dict[str, Scene]:
    return {scene.example: scene for scene in open_lesson(ASSETS / f"examples{SUFFIX}").scenes}


def with_example(scene: Scene, name: str) -> Scene:
    """Open an example, leaving the other pages' work as it is."""
    check_choice("example", name, examples())
    example = examples()[name]
    return replace(
        scene,
        page=example.page,
        example=name,
        **{part: getattr(example, part) for part in _PARTS[example.page]},
    )


def opening_scene() -> Scene:
    return with_example(with_example(Scene(), "three-predictions"), "four-animals")


def shown_example(scene: Scene) -> Scene | None:
    """The example on this page, for as long as its numbers, and so its note, still hold."""
    example = examples().get(scene.example)
    if example is None or example.page != scene.page:
        return None
    part = _PARTS[example.page][0]
    if part == "experiment":
        now, start = scene.experiment, example.experiment
        return example if (now.data, now.settings, now.events) == (start.data, start.settings, ()) else None
    return example if getattr(scene, part) == getattr(example, part) else None


def on_page(document: Document, page: str | None, example: str | None) -> Document:
    """Apply the command line's --example and --page."""
    scene = document.scene if example is None else with_example(document.scene, example)
    return replace(document, scene=changed(scene, "", page=page or scene.page))
