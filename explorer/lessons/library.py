"""Opening a lesson or an example, and the scene that new work starts with."""

import re
from pathlib import Path

from explorer.data.dataset import Dataset
from explorer.data.logits.labelled import LabelledLogits
from explorer.data.tables.cells import read_limited
from explorer.lessons.document import Document
from explorer.lessons.examples import examples_of, with_example, with_states_of
from explorer.lessons.files import SUFFIX, from_bytes
from explorer.lessons.notes import is_notes
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.loss.confidence.state import with_logits
from explorer.topics.registry import PAGES, TOPICS
from explorer.topics.training.edits import with_table
from explorer.values import replace

# The built-in lessons, by the names of their folders in assets/lessons, with their items in the Lessons menu.
LESSONS = {
    "course": Message("Course: learn by yourself"),
    "lecture": Message("Lecture: 75 minutes by clicker"),
    "lecture-2": Message("Lecture 2: how a classifier learns"),
    "lab": Message("Lab: the final test"),
}
# A lesson file names its format in its first field, which is within its first bytes.
_LESSON_START = re.compile(rb'[^,]*\{\s*"format":\s*"softmax-explorer"')
_START_BYTES = 100


def open_lesson(name: str | Path) -> Document:
    """The built-in lesson of this name, or else the lesson in the file at this path."""
    if name in LESSONS:
        return built_in(str(name))
    if is_notes(Path(name)):
        # The Markdown and YAML parsers are not loaded until a lesson needs them.
        from explorer.lessons.notes.reading import read_notes

        return Document.of(read_notes(Path(name)))
    return from_bytes(read_limited(Path(name)))


def is_a_lesson(path: Path) -> bool:
    """Whether a file is a lesson, by its suffix or else by how it begins.

    An earlier release could save a lesson with no suffix.
    """
    if path.suffix.lower() == SUFFIX or is_notes(path):
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(_START_BYTES)
    except (OSError, ValueError):
        return False
    return _LESSON_START.match(start) is not None


def built_in(name: str) -> Document:
    """One of the lessons that come with the app. Its files are in assets/lessons."""
    # The Markdown and YAML parsers are not loaded until a lesson needs them.
    from explorer.lessons.markdown.languages import in_every_language

    return Document.of(in_every_language(name))


def opening_scene() -> Scene:
    """The scene that new work starts with: each page has its opening example, and the first page is shown."""
    scene = Scene(example=TOPICS[PAGES[0]].opening_example)
    for page, topic in TOPICS.items():
        if topic.opening_example:
            scene = with_states_of(scene, examples_of(page)[topic.opening_example])
    return scene


def shown_example(scene: Scene) -> Scene | None:
    """The example on this page, for as long as its numbers, and so its note, still hold."""
    known = examples_of(scene.page)
    separate = scene.topic.separate_views
    if scene.view in separate:
        shows_example = separate[scene.view].shows_example
        of_this_view = (each for each in known.values() if each.view == scene.view)
        return next((each for each in of_this_view if shows_example(scene.states, each.states)), None)
    known = {name: each for name, each in known.items() if each.view not in separate}
    example = known.get(scene.example) or known.get(scene.topic.opening_example)
    if example is None or not scene.topic.shows_example(scene.states, example.states):
        return None
    # Two examples may make different points with the same numbers, each on its own view.
    for candidate in (example, *known.values()):
        if candidate.states == example.states and candidate.view == scene.view:
            return candidate
    return example


def with_dataset(scene: Scene, dataset: Dataset) -> Scene:
    """The scene with a table's points: in this page's run if it has maps, and else on the page for points."""
    if not (scene.topic.trainings and scene.training.has_maps):
        page_for_points = next(page for page, topic in TOPICS.items() if topic.edits_points)
        scene = scene.showing(page_for_points)
    scene = scene.with_run_edited(lambda run: with_table(run, dataset))
    return replace(scene, example="")


def with_model_logits(scene: Scene, logits: LabelledLogits) -> Scene:
    """The scene with a model's logits open in the Confidence view."""
    scene = scene.edited(lambda states: with_logits(states, logits)).showing("loss", "confidence")
    return replace(scene, example="")


def on_page(document: Document, page: str | None, example: str | None, view: str | None = None) -> Document:
    """The document with the command line's --example, --page and --view applied."""
    scene = document.scene
    if example is not None:
        scene = with_example(scene, example)
    if not page:
        page = _page_with_view(view, scene.page)
    return replace(document, scene=scene.showing(page, view))


def _page_with_view(view: str | None, shown_page: str) -> str:
    """The page that has this view. The shown page is tried first, and is the answer if no page has it."""
    for page in (shown_page, *PAGES):
        if view in TOPICS[page].views:
            return page
    return shown_page
