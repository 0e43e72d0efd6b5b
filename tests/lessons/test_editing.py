"""An edit changes only what was edited."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.lessons.authoring import describing, with_text
from explorer.lessons.controller import Controller
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import open_lesson
from explorer.lessons.prose import parts_of
from explorer.text import LANGUAGES, in_language, own_version, rewritten
from explorer.values import replace

PAUSE = "\n\n. . .\n\n"
LINES = ["Intro", "First line", "Second line", "Third line"]
SCENE = {
    "title": "T",
    "text": PAUSE.join(LINES),
    "script": {
        "steps": [
            {"line": True, "reveal": ["exp"]},
            {"reveal": ["sum"]},
            {"line": True},
            {"line": True, "reveal": ["loss"]},
        ]
    },
}
FILE = {"format": "softmax-explorer", "version": 3, "scenes": [SCENE]}
COURSE = open_lesson("course")


def editing(scene=SCENE, **rest):
    controller = Controller(from_bytes(json.dumps(FILE | {"scenes": [scene]} | rest).encode()))
    controller.set_editing(True)
    return controller


def retype(controller, new, language="en"):
    text = rewritten(controller.scene.text, language, new)
    assert controller.edit_document(lambda document: with_text(document, text, language))


def ties(controller, language="en"):
    """What each line's click uncovers, by the line."""
    scene = controller.document.lesson_scene
    steps = [step for step in scene.script.steps if step.shows_line_in(language)]
    lines = [part.strip() for part in parts_of(in_language(scene.text, language))[1:]]
    return {line: step.reveal for line, step in zip(lines, steps, strict=True)}


TIES = {"First line": ("exp",), "Second line": (), "Third line": ("loss",)}


@pytest.mark.parametrize("place", range(1, 5))
def test_a_new_pause_gets_a_new_click_and_the_others_keep_their_lines(place):
    controller = editing()
    retype(controller, PAUSE.join([*LINES[:place], "New", *LINES[place:]]))
    assert ties(controller) == TIES | {"New": ()}


@pytest.mark.parametrize("place", range(1, 4))
def test_a_click_follows_its_line_when_that_is_cut_and_pasted(place):
    controller = editing()
    rest = ["Intro", "First line", "Second line"]
    retype(controller, PAUSE.join(rest))
    retype(controller, PAUSE.join([*rest[:place], "Third line", *rest[place:]]))
    assert ties(controller) == TIES and len(controller.scene.script.steps) == 4


def test_a_line_that_is_rewritten_letter_by_letter_keeps_its_click():
    controller = editing()
    for line in ("First", "", "S", "Second line", "Something else"):
        retype(controller, PAUSE.join(["Intro", line, *LINES[2:]]))
    assert ties(controller)["Something else"] == ("exp",)


def test_a_pause_in_one_language_leaves_the_others_as_they_were():
    controller = editing(SCENE | {"text": {"en": SCENE["text"], "es": SCENE["text"]}})
    retype(controller, PAUSE.join(["Intro First line", *LINES[2:], "Nueva"]), "es")
    assert ties(controller) == TIES
    assert ties(controller, "es") == {"Second line": (), "Third line": ("loss",), "Nueva": ()}
    retype(controller, PAUSE.join([*LINES, "New"]))
    assert ties(controller) == TIES | {"New": ()} and len(controller.scene.script.steps) == 5


@st.composite
def splices(draw):
    """Where a stretch of text is replaced, as shares of its length, and what is put there."""
    start = draw(st.floats(0, 1))
    end = draw(st.sampled_from([start, 1]) | st.floats(start, 1))
    pieces = st.sampled_from(["x", " ", "\n", ".", PAUSE, "```\n", "First line"])
    return draw(st.sampled_from([start, start, 0])), end, "".join(draw(st.lists(pieces, max_size=3)))


@settings(max_examples=400)
@given(
    st.sampled_from([None, *range(len(COURSE.scenes))] + [None] * 40),
    st.sampled_from(list(LANGUAGES)),
    splices(),
)
def test_an_edit_of_the_text_and_its_inverse_give_the_same_lesson(position, language, splice):
    controller = editing() if position is None else Controller(COURSE.at(position).in_editor())
    lesson = controller.document.lesson
    text = own_version(controller.scene.text, language)
    start, end, inserted = splice
    retype(controller, text[: round(start * len(text))] + inserted + text[round(end * len(text)) :], language)
    retype(controller, text, language)
    assert controller.document.lesson == lesson


@pytest.mark.parametrize("field", ["speaker_notes", "note", "title"])
def test_a_picture_is_saved_wherever_its_name_stands(field):
    controller = editing(SCENE | {"text": "![](p.png)"}, pictures={"p.png": "AAAA", "unused.png": "AAAA"})
    moved = {"text": "", field: {"es": "![](p.png)"}}
    controller.edit_document(lambda document: describing(document, lambda scene: replace(scene, **moved)))
    assert list(from_bytes(to_bytes(controller.document)).lesson.pictures) == ["p.png"]


@pytest.mark.parametrize("way_back", ["by hand", "undo"])
def test_looking_at_other_pages_in_the_editor_loses_no_cards_and_no_clicks(way_back):
    steps = [{"train": 3, "settings": {"learning_rate": 0.1}}]
    controller = editing(
        {"title": "T", "page": "boundaries", "cards": ["hidden"], "script": {"steps": steps}}
    )
    lesson = controller.document.lesson
    controller.click_forward()
    controller.show(controller.scene.showing("loss", "batch"))
    controller.show(controller.scene)
    assert controller.document.lesson_scene.page == "loss"
    if way_back == "undo":
        controller.undo()
    else:
        controller.show(controller.scene.showing("boundaries"))
    assert controller.document.lesson == lesson and controller.scene.experiment.epoch == 3
