"""Reasons, slips, optional scenes, and tests with a student's own numbers, with no window."""

import numpy as np
import pytest
from scipy.special import log_softmax, softmax

from explorer.lessons.authoring import adding_scene
from explorer.lessons.controller import Controller
from explorer.lessons.document import Document
from explorer.lessons.exercises import answering, choosing_option, reason_for
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.progress import Progress
from explorer.lessons.questions import question_key, right_answer, untouched
from explorer.lessons.retry import next_retry
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.weights.one_update.state import UPDATE as UPDATE_KEY
from explorer.topics.weights.one_update.state import Update
from explorer.values import replace
from tests.lessons.making import asking, read

QUIZ = {"kind": "choose", "ask": "Which?", "options": ["a", "b", "c"], "right": 1}


def told(document):
    return str(reason_for(document.answer, document.scene.script.exercise))


def sitting(document, seed=None):
    controller = Controller(document)
    progress = document.progress if seed is None else Progress().with_seed(seed)
    controller.start(replace(document, progress=progress))
    return controller


def loss_on_screen(controller):
    logits = controller.scene[LOGITS]
    return f"{-log_softmax(logits.z)[logits.target]:.3f}"


def test_each_choice_has_its_reason_and_guessing_earns_no_credit():
    plain = read({"script": {"exercise": QUIZ}})
    document = read({"script": {"exercise": QUIZ | {"reasons": ["Not a.", "", "Not c."]}}})
    assert question_key(document.scene) == question_key(plain.scene)
    assert choosing_option(document, 1).answer.earns_credit
    for index, reason in [(0, "Not a."), (2, "Not c."), (1, "")]:
        document = choosing_option(document, index)
        assert told(document) == reason
    assert document.is_solved and not from_bytes(to_bytes(document)).answer.earns_credit


E2, E1 = np.exp([2, 1])
UPDATE = {"page": "weights", "states": {"update": {"biases": [-2, 0, 1]}}}


@pytest.mark.parametrize(
    ("scene", "value", "words"),
    [
        # The logits are (2, 1, 0), and the first class is true.
        (asking("exponential", 2), 0, "e⁰ is 1"),
        (asking("exponential-sum"), E2 + E1, "e⁰ is 1"),
        (asking("probability"), E2 / (E2 + E1), "e⁰ is 1"),
        (asking("loss"), -np.log(E2 / (E2 + E1)), "e⁰ is 1"),
        (asking("gradient", page="gradient"), E2 / (E2 + E1) - 1, "e⁰ is 1"),
        (asking("updated-logit", page="gradient"), 2 + softmax([2, 1, 0])[0] - 1, "uphill"),
        # Wx is (2, 1, 3), the logits are (0, 1, 4), x is (2, 1), and the last class is true.
        (asking("update-logit", 2, **UPDATE), 3, "bias"),
        (asking("update-loss", **UPDATE), -log_softmax([2, 1, 3])[2], "bias"),
        (asking("weight-gradient", 0, **UPDATE), 2 * softmax([2, 1, 3])[0], "bias"),
        (asking("update-error", 2, {"tolerance": 0.001}, **UPDATE), softmax([1, 4])[1] - 1, "e⁰ is 1"),
        (asking("loss"), "nan", "overflow"),
        (asking("loss"), "inf", "finite"),
        (asking("loss", 0, {"wrong_answers": [{"value": 7, "reason": "Not seven."}]}), 7, "Not seven."),
    ],
)
def test_a_slip_is_named(scene, value, words):
    assert words in told(answering(read(scene), str(value), None))


def test_one_click_too_many_only_warns():
    controller = sitting(read(asking("loss"), {}))
    assert controller.guard_the_answer() and not controller.document.progress.reveals
    controller.answer("5", None)
    assert controller.guard_the_answer()
    assert not controller.guard_the_answer()


def test_optional_scenes_are_skipped_together():
    document = read({"optional": True}, {"optional": True}, {}, {"optional": True})
    assert document.past_optional_scenes().position == 2
    assert document.at(3).past_optional_scenes().position == 3


@pytest.mark.parametrize(
    "scene",
    [
        asking("weight-gradient", 1, page="weights", views={"weights": "one-update"}),
        asking("updated-weight", 4, page="weights", views={"weights": "one-update"}),
        asking("hidden-error", page="network", views={"network": "backpropagation"}),
        asking("network-gradient", 1, page="network", views={"network": "backpropagation"}),
        asking("parameter-count", page="network", views={"network": "diagram"}),
    ],
)
def test_a_question_about_weights_can_be_tried_again(scene):
    document = read(scene)
    question = document.scene.script.exercise
    other = next_retry(document.forward()).scene
    other.check()
    assert (
        abs(right_answer(question, untouched(other)) - right_answer(question, untouched(document.scene)))
        > 0.02
    )


TEST = (asking("loss"), asking("loss", text="The logits are 2, 1 and 0."), {})


def test_a_test_draws_numbers_from_the_seed_unless_the_words_name_them():
    lesson = read(*TEST, test=True)
    assert len({loss_on_screen(sitting(lesson, seed)) for seed in range(10)}) > 5
    document = sitting(lesson, 3).document
    assert document.scenes == sitting(lesson, 3).document.scenes
    assert document.scenes[1] == lesson.scenes[1] and not document.is_improvised
    assert document.in_editor().scene == lesson.scene
    assert adding_scene(document, "New").lesson.scenes[0] == lesson.scene


def test_a_test_counts_the_first_attempt_and_a_click_leaves_a_question_open():
    controller = sitting(read(*TEST, test=True))
    controller.answer("99", None)
    controller.answer(loss_on_screen(controller), None)
    assert controller.document.is_solved and not controller.document.answer.earns_credit
    controller.click_forward()
    assert controller.guard_the_answer() and controller.document.position == 2
    assert not controller.document.progress.reveals


def test_the_seed_is_kept_with_the_answers_and_starting_again_draws_another():
    lesson = read(*TEST, test=True)
    controller = sitting(lesson, 10**7)
    assert from_bytes(to_bytes(controller.document)).progress.seed is None
    first = controller.scene[LOGITS]
    controller.answer(loss_on_screen(controller), None)
    reopened = sitting(from_bytes(to_bytes(controller.document)))
    assert reopened.document.lesson == lesson.lesson
    assert reopened.scene[LOGITS] == first and reopened.document.answer.earns_credit

    controller.edit_document(Document.started_again)
    assert controller.document.progress.seed not in (None, 10**7) and controller.document.answer is None
    controller.undo()
    assert controller.scene[LOGITS] == first and controller.document.answer.earns_credit


def test_two_windows_agree_on_the_first_seed():
    first, second = sitting(read(*TEST, test=True)), sitting(read(*TEST, test=True))
    second.merge_progress(first.document.progress)
    assert second.scene == first.scene


def test_other_work_on_a_tests_scene_outlives_new_numbers():
    controller = sitting(read(*TEST, test=True))
    controller.edit(lambda scene: scene.having(UPDATE_KEY, Update(rate=0.7)))
    reopened = sitting(from_bytes(to_bytes(controller.document)))
    assert reopened.scene[UPDATE_KEY].rate == 0.7
    assert reopened.scene[LOGITS] == reopened.document.lesson_scene[LOGITS]
