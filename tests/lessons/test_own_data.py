"""A person's own data is always either in what Save would write, or on the shelf."""

import itertools

import numpy as np
import pytest

from explorer.data.logits.arrays import logits_from_arrays
from explorer.lessons.authoring import deleting_step
from explorer.lessons.controller import Controller
from explorer.lessons.document import Document
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import with_model_logits
from explorer.lessons.retry import trying_again
from explorer.runs.events import AddPoints
from explorer.runs.experiment import Experiment
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.model_logits import own_logits
from explorer.topics.softmax.logits import LOGITS
from tests.lessons.test_controller import LOSS_QUESTION, read


def with_points(scene, mark):
    return scene.having(EXPERIMENT, Experiment().after(AddPoints(0, ((mark, 0.5),), 0)))


def with_logits(scene, mark):
    logits = logits_from_arrays(np.full((50, 3), mark), np.arange(50) % 3).logits
    return with_model_logits(scene, logits)


def marks_in(document):
    """The numbers that tell apart the sets of points or logits in a document's file."""
    saved = document.as_saved()
    marks = set()
    for scene in (saved.scene, *(saved.copies[each] for each in saved.worked_on)):
        marks |= {run.strokes[0].points[0][0] for run in scene.own_experiments()}
        if logits := own_logits(scene.states):
            marks.add(logits.logits.values[0, 0])
    return marks


def after_a_revealed_answer():
    controller = Controller(read({"script": LOSS_QUESTION}, {}))
    controller.click_forward()
    return controller


MOVES = {
    "explore": lambda controller: controller.edit_document(Document.exploring),
    "return": lambda controller: controller.edit_document(Document.resumed),
    "try again": lambda controller: controller.edit_document(trying_again),
    "next scene": lambda controller: controller.edit_document(lambda document: document.at(1)),
    "editor": lambda controller: (controller.set_editing(True), controller.set_editing(False)),
}


@pytest.mark.parametrize("bring", [with_points, with_logits])
@pytest.mark.parametrize("moves", list(itertools.permutations(MOVES, 2)), ids=", ".join)
def test_data_that_is_brought_between_any_two_moves_is_kept(bring, moves):
    controller = after_a_revealed_answer()
    shelf = []
    controller.announce_lost_points = shelf.append
    brought = set()

    def check():
        assert brought <= marks_in(controller.document).union(*map(marks_in, shelf))

    for mark, move in enumerate([*moves, "return"]):
        assert controller.edit(lambda scene, mark=mark: bring(scene, float(mark)))
        brought.add(mark)
        check()
        MOVES[move](controller)
        check()


def test_points_from_a_further_try_are_saved_with_the_question_s_own_numbers():
    controller = after_a_revealed_answer()
    controller.edit_document(trying_again)
    controller.edit(lambda scene: with_points(scene, 7.0))
    assert controller.has_unsaved_work
    saved = from_bytes(to_bytes(controller.document))
    assert marks_in(saved) == {7.0}
    assert saved.scene[LOGITS].z.tolist() == [2, 1, 0]


@pytest.mark.parametrize("bring", [with_points, with_logits])
def test_data_that_an_author_brings_after_a_click_belongs_to_the_scene_s_start(bring):
    controller = Controller(read({"page": "boundaries", "script": {"steps": [{}]}}))
    shelf = []
    controller.announce_lost_points = shelf.append
    controller.set_editing(True)
    controller.click_forward()
    controller.edit(lambda scene: bring(scene, 7.0))
    controller.edit_document(deleting_step)
    assert marks_in(from_bytes(to_bytes(controller.document))) == {7.0}
    assert not shelf
