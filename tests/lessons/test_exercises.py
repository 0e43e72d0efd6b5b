"""Marking questions, quizzes and goals, and what a student's record knows each by."""

import hashlib
import math

import numpy as np
import pytest
from scipy.special import softmax

from explorer.data.split import Recipe, make_data
from explorer.lessons.exercises import (
    answering,
    attempt_at,
    choosing_option,
    is_a_safeguard,
    is_close,
    live_text,
    noting_a_met_goal,
    reason_for,
)
from explorer.lessons.progress import Answer, Wording
from explorer.lessons.questions import measure, question_key, right_answer, untouched, wording_of
from explorer.lessons.script import Asked, Condition
from explorer.messages import InputError
from explorer.runs.events import SetWeight
from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.work import finish
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.softmax.logits import LOGITS
from explorer.values import replace
from tests.lessons.making import asking, read, with_first_logit, with_state

# The loss of the logits (2, 1, 0), whose first class is true.
LOSS = -math.log(softmax([2, 1, 0])[0])
QUIZ = {"kind": "choose", "ask": "Which?", "options": ["a", "b"], "right": 1}
GIVEN = {"kind": "predict", "ask": "How many?", "given": 4}
LINE = {}
RESET = {"actions": {"logits": {"0": 0}}}


def having(exercise, *steps, **scene):
    return read({"script": {"exercise": exercise, "steps": steps}} | scene)


def goal(name="probability", **bounds):
    return {"kind": "goal", "conditions": [{"quantity": {"name": name}} | bounds]}


@pytest.mark.parametrize(
    ("value", "expected", "tolerance", "close"),
    [
        (0.31, 0.3, 0.01, True),
        (0.29, 0.3, 0.01, True),
        (0.3101, 0.3, 0.01, False),
        (0.2899, 0.3, 0.01, False),
        (0.1 + 0.2, 0, 0.3, True),
        (1e9 + 0.1, 1e9, 0.1, True),
        (1e9 + 0.2, 1e9, 0.1, False),
        (0.1 + 0.2, 0.3, 0, True),
        (math.inf, math.inf, 0.01, True),
        (1e300, math.inf, 0.01, False),
        (math.nan, math.nan, 0.01, False),
    ],
)
def test_the_edge_of_the_tolerance_is_inside_it(value, expected, tolerance, close):
    assert is_close(value, expected, tolerance) is close


def test_a_right_answer_takes_the_clicks_and_nothing_typed_after_it_counts():
    document = answering(having(GIVEN, LINE, LINE), " 5 ", None)
    assert (document.answer, document.scene.script.done) == (Answer("5", False), 0)
    assert document.answer.correct is False
    document = answering(document, " 2+2 ", None)
    assert (document.answer, document.scene.script.done) == (Answer("2+2", True, 2), 2)
    assert answering(document, "7", None) == document


def test_a_right_choice_takes_the_clicks_and_a_wrong_one_does_not():
    document = having(QUIZ, LINE)
    assert [choosing_option(document, index).scene.script.done for index in (0, 1)] == [0, 1]
    solved = choosing_option(document, 1).back()
    assert choosing_option(solved, 0) == solved


def test_an_answer_of_another_kind_than_the_exercise_changes_nothing():
    quiz, question = having(QUIZ), having(GIVEN)
    assert answering(quiz, "2", None) == quiz
    assert choosing_option(question, 0) == question


def test_a_question_is_about_its_first_numbers_whatever_is_on_screen():
    moved = with_first_logit(read(asking("loss")), 9)
    assert answering(moved, str(LOSS), None).is_solved
    assert answering(moved, str(-LOSS), None).answer.slip == "no-minus"


@pytest.mark.parametrize(
    ("place", "temperature"),
    [
        ({"views": {"softmax": "bars"}}, 2),
        ({"views": {"softmax": "step-by-step"}}, 2),
        ({"views": {"softmax": "overflow"}}, 1),
        ({"views": {"softmax": "overflow"}, "cards": ["softmax"]}, 2),
        ({"page": "gradient"}, 1),
    ],
)
def test_a_question_has_the_temperature_only_where_its_cards_use_it(place, temperature):
    document = read(asking("probability", states={"softmax": {"temperature": 2}}, **place))
    a = softmax(np.array([2, 1, 0]) / temperature)[0]
    assert right_answer(document.scene.script.exercise, untouched(document.scene)) == pytest.approx(a)
    assert answering(document, str(a), None).is_solved


def test_a_quantity_that_overflows_is_infinite_without_a_warning():
    scene = with_first_logit(read({}), 1000).scene
    assert measure(Asked("exponential"), untouched(scene)) == math.inf


def test_a_foreseen_wrong_answer_has_the_author_s_reason_or_that_of_its_slip():
    foreseen = [{"value": 1, "reason": "Not one."}, {"value": 2, "reason": "Not two."}]
    document = having(GIVEN | {"wrong_answers": [*foreseen, {"value": 3, "slip": "log-2"}]})
    answers = [answering(document, typed, None).answer for typed in ("1", "2.005", "3", "9")]
    assert [answer.slip for answer in answers] == ["foreseen 1.0", "foreseen 2.0", "log-2", None]
    reasons = [reason_for(answer, document.scene.script.exercise) for answer in answers]
    assert reasons[:2] == ["Not one.", "Not two."]
    assert "base 2" in reasons[2] and reasons[3] == ""


@pytest.mark.parametrize(
    ("right", "typed", "slip"),
    [
        (0.811, "81.1", "percentage"),
        (1, "100", "percentage"),
        (0.811, "50", None),
        (1.5, "150", None),
        (0.01, "1", None),
        (0.0005, "0", None),
        (0.146, "0.1", "rounded"),
        (0.146, "0.15", "rounded"),
        (2.069, "2.04", "rounded"),
        (2.069, "2", None),
        (0.014, "0", None),
        (2.06, "2.1", None),
    ],
)
def test_a_percentage_and_early_rounding_are_recognised_in_any_question(right, typed, slip):
    answer = answering(having(GIVEN | {"given": right, "tolerance": 0.0001}), typed, None).answer
    assert (answer.correct, answer.slip) == (False, slip)


def test_a_number_just_over_1_is_no_percentage_of_0():
    assert answering(having(GIVEN | {"given": 0, "tolerance": 0.1}), "2", None).answer.slip is None


def test_a_quiz_has_no_reason_for_what_is_no_option():
    quiz = having(QUIZ | {"reasons": ["Not a."]}).scene.script.exercise
    assert reason_for(Answer("a", False), quiz) == ""


def test_a_question_about_a_class_that_is_not_there_cannot_be_marked():
    with pytest.raises(InputError, match="Press R"):
        answering(read(asking("probability", 7)), "0.5", None)


MOONS = Experiment(make_data(Recipe("moons", points=18, noise=0.4)), Settings(hidden=(4,)))


def about_a_run(name, index=0, **place):
    """A question on the Boundaries page, and the snapshot of its models."""
    scene = read(asking(name, index, **({"page": "boundaries"} | place))).scene.having(EXPERIMENT, MOONS)
    lesson = read({})
    document = replace(lesson, scene=scene, lesson=replace(lesson.lesson, scenes=(scene,)))
    return document, finish(Run(MOONS).reach(MOONS))


def test_a_question_about_the_models_is_marked_on_them_from_any_view_of_their_page():
    # Two inputs, four units and two classes have 4 × 3 + 2 × 5 parameters.
    document, snapshot = about_a_run("model-parameters", 1)
    assert answering(document, "22", snapshot).is_solved
    assert live_text(document, snapshot, "model-parameters", 1) == "22"
    assert live_text(document, snapshot, "model-parameters", 0) == "6"
    on_the_curves = replace(document, scene=document.scene.showing("boundaries", "curves"))
    assert answering(on_the_curves, "22", snapshot).is_solved


def test_a_page_with_two_runs_marks_the_one_that_it_shows():
    place = {"page": "network", "states": {"network": {"source": "boundaries"}}}
    document, snapshot = about_a_run("model-parameters", 1, **place)
    assert answering(document, "22", snapshot).is_solved


def test_another_page_s_models_give_no_number():
    document, snapshot = about_a_run("model-parameters", 1)
    elsewhere = replace(document, scene=document.scene.showing("digits"))
    assert live_text(elsewhere, snapshot, "model-parameters", 1) == "—"


@pytest.mark.parametrize(
    "change",
    [
        {"data": make_data(Recipe("moons", points=22))},
        {"settings": Settings(hidden=(5,))},
        {"events": (SetWeight(0, "linear", 0, 0, 0, 1.0),)},
    ],
)
def test_once_the_models_have_changed_only_other_questions_are_marked(change):
    changed = replace(MOONS, **change)
    document, snapshot = about_a_run("model-parameters", 1)
    with pytest.raises(InputError, match="Press R"):
        answering(with_state(document, EXPERIMENT, changed), "22", snapshot)
    document, snapshot = about_a_run("loss")
    assert answering(with_state(document, EXPERIMENT, changed), str(LOSS), snapshot).is_solved
    given = with_state(having(GIVEN, page="boundaries"), EXPERIMENT, changed)
    assert answering(given, "4", snapshot).is_solved


def test_a_live_number_follows_the_screen_and_does_not_give_an_answer_away():
    document = with_first_logit(read(asking("loss")), 1)
    assert live_text(document, None, "loss", 0) == "?"
    assert live_text(document, None, "no such thing", 0) is None
    assert live_text(document.forward(), None, "probability", 2) == f"{softmax([1, 1, 0])[2]:.3f}"


def test_a_live_number_is_covered_only_with_its_own_readout():
    document = read({"script": {"absent": ["loss"]}})
    assert live_text(document, None, "probability", 0) == "0.665"


def marked(document, first_logit):
    return noting_a_met_goal(with_first_logit(document, first_logit), None)


def logit_for(probability):
    """The first logit that gives the first class this probability, beside the logits 1 and 0."""
    return math.log(probability / (1 - probability) * (math.e + 1))


@pytest.mark.parametrize(
    ("bounds", "probability", "is_met"),
    [
        ({"at_least": 0.9}, 0.95, True),
        ({"at_least": 0.9}, 0.8996, True),
        ({"at_least": 0.9}, 0.8994, False),
        ({"at_most": 0.2}, 0.1, True),
        ({"at_most": 0.2}, 0.2004, True),
        ({"at_most": 0.2}, 0.2006, False),
        ({"at_least": 0.3001, "at_most": 0.3003}, 0.3002, True),
        ({"at_least": 0.3, "at_most": 0.4}, 0.5, False),
    ],
)
def test_a_goal_is_met_by_the_value_or_by_the_value_as_it_is_shown(bounds, probability, is_met):
    assert marked(having(goal(**bounds)), logit_for(probability)).is_solved is is_met


def test_a_value_that_is_exactly_a_bound_meets_it_though_it_is_shown_rounded():
    exactly = goal("exponential", at_least=math.exp(1), at_most=math.exp(1))
    assert marked(having(exactly), 1).is_solved


def test_an_infinite_loss_meets_no_upper_bound():
    assert not marked(having(goal("loss", at_most=1)), -math.inf).is_solved


def test_an_accuracy_is_compared_as_the_percentage_that_is_shown():
    document, snapshot = about_a_run("training-accuracy", 1)
    shown = float(live_text(document, snapshot, "training-accuracy", 1).removesuffix("%") + "e-2")
    assert shown != measure(Asked("training-accuracy", 1), attempt_at(document, snapshot))
    condition = {"quantity": {"name": "training-accuracy", "index": 1}, "at_least": shown, "at_most": shown}
    script = having({"kind": "goal", "conditions": [condition]}).scene.script
    scene = replace(document.scene, script=script)
    document = replace(document, scene=scene, lesson=replace(document.lesson, scenes=(scene,)))
    assert noting_a_met_goal(document, snapshot).is_solved


def test_a_met_goal_is_recorded_once_with_its_numbers_and_explained_without_being_undone():
    conditions = goal(at_least=0.9)["conditions"] + goal("loss", at_most=1)["conditions"]
    document = having({"kind": "goal", "conditions": conditions}, LINE, LINE, RESET, LINE)
    document = marked(document, logit_for(0.95))
    assert (document.answer, document.scene.script.done) == (Answer("0.950, 0.051", True), 2)
    back = document.back()
    assert noting_a_met_goal(back, None) == back


def test_a_goal_is_not_met_by_a_click_by_the_author_or_by_changing_the_true_class():
    document = having(goal("loss", at_least=1), RESET)
    assert marked(document, 0).is_solved
    assert not noting_a_met_goal(document.forward(), None).is_solved
    assert not marked(document.in_editor(), 0).is_solved
    other_class = with_state(document, LOGITS, replace(document.scene[LOGITS], target=2))
    assert not noting_a_met_goal(other_class, None).is_solved


@pytest.mark.parametrize(
    ("name", "at_most", "is_one"), [("arrows-epoch", 0, True), ("arrows-epoch", 5, False), ("loss", 0, False)]
)
def test_a_safeguard_is_a_condition_that_allows_no_help_from_the_app(name, at_most, is_one):
    assert is_a_safeguard(Condition(Asked(name), at_most=at_most)) is is_one


def test_a_scene_with_no_goal_has_none_to_meet():
    document = having(GIVEN)
    assert noting_a_met_goal(document, None) == document


@pytest.mark.parametrize(
    ("exercise", "essentials"),
    [
        ({"kind": "predict", "quantity": {"name": "loss"}}, '{"name":"loss","index":0},"0.407606"'),
        (GIVEN, 'null,"4"'),
        (QUIZ | {"ask": {"es": "¿Cuál?", "en": "Which?"}}, '1,"Which?","a","b"'),
        (goal("loss", at_most=1), '{"quantity":{"name":"loss","index":0},"at_least":null,"at_most":1.0}'),
    ],
)
def test_the_keys_that_saved_answers_refer_to_never_change(exercise, essentials):
    digest = hashlib.sha256(f'["Scene 0",{essentials}]'.encode()).hexdigest()
    assert question_key(having(exercise).scene) == digest[:16]


def test_the_record_has_a_question_in_the_words_and_numbers_that_the_student_saw():
    ask = {"en": "Is {{probability 1}} large?", "es": "¿Es {{probability 1}} grande?"}
    quiz = having(QUIZ | {"ask": ask, "options": ["{{loss}}", "{{nothing}}"]})
    lines = ({"en": "Is 0.245 large?", "es": "¿Es 0.245 grande?"}, "0.408", "{{nothing}}")
    assert wording_of(quiz.scene) == Wording("Scene 0", "Scene 0", lines)
    assert wording_of(read(asking("loss", note="Find the loss.")).scene).lines == ("Find the loss.",)
    assert wording_of(read({"note": "No question."}).scene).lines == ()


def test_an_answer_at_the_very_edge_of_what_is_allowed_is_right():
    edge = 1 + 1e-9
    assert is_close(edge, 0, 1) and not is_close(math.nextafter(edge, 2), 0, 1)


def test_a_question_about_what_has_been_moved_is_marked_against_the_start():
    document = with_first_logit(read(asking("logits-moved")), 5)
    assert answering(document, "0", None).is_solved
