"""Undo, clicks, marking and unsaved work, with no window."""

import json
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import log_softmax

from explorer.data.logits.arrays import logits_from_arrays
from explorer.lessons.authoring import describing
from explorer.lessons.controller import Controller
from explorer.lessons.document import Document, Practice
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import open_lesson, opening_scene, with_model_logits
from explorer.lessons.practice import kinds, practising
from explorer.lessons.questions import right_answer, untouched
from explorer.lessons.retry import next_retry, trying_again
from explorer.lessons.script import Question
from explorer.messages import Message
from explorer.topics.cover import Readout
from explorer.topics.registry import QUANTITIES, by_id
from explorer.topics.softmax.logits import LOGITS
from explorer.values import replace

LOSS_QUESTION = {"exercise": {"kind": "predict", "quantity": {"name": "loss"}}}
# The logits are (2, 1, 0) unless a scene says otherwise, and the first class is the true one.
LOSS = f"{-log_softmax([2, 1, 0])[0]:.3f}"


class Listener(Controller):
    def __init__(self, document):
        self.seconds = 0.0
        self.notices = []
        super().__init__(document, lambda: self.seconds)

    def notify(self, text, beside=None):
        self.notices.append(text)

    def move_logit(self, value, **how):
        return self.edit(lambda scene: scene.having(LOGITS, scene[LOGITS].with_value(0, value)), **how)


def read(*scenes, version=3):
    titled = [{"title": f"Scene {number}"} | scene for number, scene in enumerate(scenes)]
    return from_bytes(
        json.dumps({"format": "softmax-explorer", "version": version, "scenes": titled}).encode()
    )


def test_the_controller_needs_no_qt():
    code = "import sys, explorer.lessons.controller; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_drag_and_a_burst_are_one_undo_step_each():
    controller = Listener(read({}))
    controller.begin_drag()
    for value in (3, 4):
        controller.move_logit(value)
    controller.end_drag()
    for value, seconds in ((5, 0.1), (6, 0.2), (7, 2)):
        controller.seconds = seconds
        controller.move_logit(value, source="wheel", repeats=True)
    undone = []
    while controller.history.can_undo:
        controller.undo()
        undone.append(controller.scene[LOGITS].z[0])
    assert undone == [6, 4, 2]
    controller.redo()
    assert controller.scene[LOGITS].z[0] == 4


def test_a_refused_edit_says_why_and_changes_nothing():
    controller = Listener(read({}))
    before = controller.document
    assert not controller.move_logit(float("nan"))
    assert controller.document is before and "logit" in controller.notices[0]
    assert not controller.history.can_undo


def test_undo_never_takes_an_answer_away():
    controller = Listener(read({"script": LOSS_QUESTION}))
    controller.move_logit(5)
    controller.answer("9", None)
    controller.answer(LOSS, None)
    while controller.history.can_undo:
        controller.undo()
    assert controller.scene[LOGITS].z[0] == 2
    assert controller.document.answer[:3] == (LOSS, True, 2)


def test_starting_again_can_be_undone_and_redone():
    controller = Listener(read({}, {"script": LOSS_QUESTION}))
    controller.click_forward()
    controller.answer(LOSS, None)
    controller.edit_document(Document.started_again)
    assert (controller.document.position, controller.document.at(1).answer) == (0, None)
    controller.undo()
    assert (controller.document.position, controller.document.is_solved) == (1, True)
    controller.redo()
    assert controller.document.at(1).answer is None


def test_the_lesson_the_answers_and_the_improvising_are_unsaved_each_on_its_own():
    def unsaved(action):
        controller = Listener(read({"script": LOSS_QUESTION}, {}))
        action(controller)
        return controller.lesson_is_edited, controller.has_unsaved_answers, controller.has_unsaved_work

    def rename(controller):
        controller.edit_document(lambda d: describing(d, lambda scene: replace(scene, title="New")))

    assert unsaved(lambda c: [c.click_forward() for _ in range(3)]) == (False, False, False)
    assert unsaved(lambda c: c.set_editing(True)) == (False, False, False)
    assert unsaved(lambda c: c.answer("1", None)) == (False, True, False)
    assert unsaved(lambda c: c.move_logit(4)) == (False, False, True)
    assert unsaved(rename) == (True, False, True)


def test_opening_the_editor_changes_neither_the_lesson_nor_the_improvising():
    controller = Listener(read({"script": LOSS_QUESTION}, {}))
    controller.answer(LOSS, None)
    controller.click_forward()
    controller.move_logit(9)
    before = controller.document
    controller.set_editing(True)
    assert controller.scene[LOGITS].z[0] == 2
    controller.edit_document(lambda document: document.at(0))
    controller.edit_document(lambda document: document.at(1))
    assert from_bytes(to_bytes(controller.document)).scene[LOGITS].z[0] == 9
    controller.set_editing(False)
    after = controller.document
    assert (after.lesson, after.progress, after.scene) == (before.lesson, before.progress, before.scene)


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("name", [name for name, quantity in QUANTITIES.items() if quantity.readouts])
def test_an_open_question_covers_its_answer_though_its_file_has_no_click(name, version):
    document = read(
        {"script": {"exercise": {"kind": "predict", "quantity": {"name": name}}}}, version=version
    )
    assert set(QUANTITIES[name].readouts) <= set(document.scene.cover.ids)
    assert not document.forward().scene.cover


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"set": {"softmax": {"temperature": -3}}}, "A temperature"),
        ({"logits": {"7": 1}}, "no logit 7"),
        ({"set": {"logits": {"values": [1, 2, 3, 4]}}}, "logits.values"),
        ({"train": 10}, "no model to train"),
    ],
)
def test_a_step_that_can_never_be_taken_is_reported_and_its_file_still_opens(step, cause):
    document = read({}, {"script": {"steps": [{"logits": {"0": 5}}, step]}}, version=2)
    [problem] = from_bytes(to_bytes(document)).lesson.impossible_steps()
    assert problem.startswith("Scene 2, click 2: ") and cause in problem
    controller = Listener(document.at(1))
    controller.click_forward()
    controller.click_forward()
    assert controller.scene[LOGITS].z.tolist() == [5, 1, 0] and cause in controller.notices[0]


def test_a_step_is_judged_by_the_states_that_the_steps_before_it_leave():
    four = {"set": {"logits": {"names": list("abcd"), "values": [0, 0, 0, 0]}}}
    document = read({"script": {"steps": [four, {"actions": {"logits": {"3": 1}}}]}})
    assert document.lesson.impossible_steps() == []
    assert document.to_the_end().scene[LOGITS].z.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("name", ["course", "lecture", "lab"])
def test_every_built_in_step_can_be_taken(name):
    assert open_lesson(name).lesson.impossible_steps() == []


def test_a_revealed_question_is_solved_with_new_numbers_and_only_so():
    controller = Listener(read({"text": "The logits are 2, 1 and 0.", "script": LOSS_QUESTION}))
    assert next_retry(controller.document) is None
    controller.click_forward()
    controller.answer(LOSS, None)
    assert controller.document.answer.after_reveal
    controller.edit_document(trying_again)
    z = controller.scene[LOGITS].z
    assert (controller.scene.text, controller.scene.cover.asked) == ("", "loss")
    controller.answer(LOSS, None)
    assert not controller.document.is_solved
    controller.answer(f"{-log_softmax(z)[0]:.3f}", None)
    saved = from_bytes(to_bytes(controller.document))
    assert saved.answer.earns_credit and next_retry(saved) is None
    assert saved.scene[LOGITS].z.tolist() == [2, 1, 0] and saved.lesson == controller.saved.lesson


def questions():
    lessons = [
        open_lesson("course"),
        *(practising(Practice(1, kind)) for kind in kinds()),
    ]
    for document in lessons:
        for position, scene in enumerate(document.scenes):
            if isinstance(scene.script.exercise, Question):
                yield document.at(position)


def test_every_built_in_question_can_be_tried_again_with_another_answer():
    for document in questions():
        while document.scene.script.is_asking:
            document = document.forward()
        again = trying_again(document)
        assert again.retry and again.scene.script.is_asking, document.scene.title
        old, new = (
            right_answer(s.script.exercise, untouched(s)) for s in (document.lesson_scene, again.scene)
        )
        assert document.practice or abs(old - new) > document.scene.script.exercise.tolerance


def test_two_topics_may_share_a_thing_but_not_an_id():
    loss = Readout("loss", Message("Loss"))
    assert by_id("readout", [("loss", loss), ("loss", loss)]) == {"loss": loss}
    with pytest.raises(RuntimeError, match="readout 'loss'"):
        by_id("readout", [("loss", loss), ("loss", Readout("loss", Message("Cost")))])


@pytest.mark.parametrize(("rows", "undoable"), [(50, 8), (10_000, 5)])
def test_undo_goes_back_through_only_a_few_large_tables(rows, undoable):
    controller = Controller(Document(opening_scene()))
    rng = np.random.default_rng(0)
    for _ in range(8):
        logits = logits_from_arrays(rng.normal(size=(rows, 3)), rng.integers(3, size=rows)).logits
        controller.edit(lambda scene, logits=logits: with_model_logits(scene, logits))
    assert len(controller.history) == undoable


def test_data_from_exploring_a_question_is_set_aside_when_the_editor_opens():
    document = open_lesson("lecture")
    controller = Controller(replace(document, interrupted=document.scene))
    logits = logits_from_arrays(np.arange(150.0).reshape(50, 3), np.arange(50) % 3).logits
    controller.edit(lambda scene: with_model_logits(scene, logits))
    explored = controller.document
    set_aside = []
    controller.announce_lost_points = set_aside.append
    controller.set_editing(True)
    assert set_aside == [explored]
