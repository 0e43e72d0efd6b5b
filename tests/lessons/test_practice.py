"""Practice and the lab. Each problem is solved from its words alone, by other means than the app's."""

import re
from functools import cache

import numpy as np
import pytest
from scipy.special import log_softmax, softmax

from explorer.lessons.controller import Controller
from explorer.lessons.document import Document, Practice
from explorer.lessons.exercises import answering, reason_for
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import built_in
from explorer.lessons.practice import kinds, practising, with_another
from explorer.lessons.problems.kinds import MAKERS
from explorer.lessons.progress import Progress
from explorer.lessons.prose import parts_of
from explorer.lessons.script import Question, Quiz
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.topics.loss.batch import BATCH
from explorer.values import replace
from tests.lessons.algebra import value_of
from tests.lessons.making import with_a_point

NUMERICAL = [kind for kind, scene in kinds().items() if isinstance(scene.script.exercise, Question)]


def numbers_in(text):
    return np.array([float(each.replace("−", "-")) for each in re.findall(r"−?\d+\.?\d*", text)])


def last_class_in(text):
    return "ABC".find("".join(re.findall(r"\b[ABC]\b", text)[-1:]))


def derivative(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def backward_pass(values, true, j):
    """A finite difference, through a network whose other units make up the given probabilities."""
    x, w, (b,), outgoing, a = np.split(values, [2, 4, 5, 8])

    def h(change):
        return max(w @ x + change * x[j] + b, 0)

    return derivative(lambda change: -log_softmax(np.log(a) + outgoing * (h(change) - h(0)))[true], 0)


def solve(kind, scene):
    """From what the problem says, as a student would."""
    told, ask = parts_of(scene.text["en"])[0], scene.script.exercise.ask["en"]
    v, true, asked = numbers_in(told), last_class_in(told), last_class_in(ask)
    index = int(re.search(r"_(\d)|$", ask)[1] or 1) - 1

    def loss(z):
        return -log_softmax(z)[true]

    def by_logit(z):
        return derivative(lambda change: loss(z + change * np.eye(3)[asked]), 0)

    def share(axis):
        counts = v.reshape(3, 3)
        return counts[asked, asked] / counts.sum(axis)[asked]

    def cost():
        if len(v):
            return -np.log(v[1:]).mean()
        return -np.log((scene[BATCH].values.values * scene[BATCH].targets.values).sum(axis=1)).mean()

    return {
        "probability": lambda: softmax(v)[asked],
        "loss": lambda: loss(v),
        "cost": cost,
        "gradient": lambda: by_logit(v if "logits" in told else np.log(v)),
        "step": lambda: v[asked] - numbers_in(ask)[0] * by_logit(v[:3]),
        "weights": lambda: v[:3] @ v[3:6] + v[6],
        "matrix": lambda: (v[:6].reshape(3, 2) @ v[6:8] + v[8:])[index],
        "weight-gradient": lambda: derivative(
            lambda w: loss(np.log(v[2:]) + w * v[index] * np.eye(3)[asked]), 0
        ),
        "update": lambda: v[0] - v[2] * v[1],
        # The first two numbers are those in the penalty's formula.
        "l2-update": lambda: v[4] - v[3] * derivative(lambda w: v[5] * w + v[2] / 2 * w**2, v[4]),
        "backward-pass": lambda: backward_pass(v, true, index),
        "parameters": lambda: (v[0] + 1) * v[1] + (v[1] + 1) * v[2],
        "precision": lambda: share(axis=0),
        "recall": lambda: share(axis=1),
        "stopping": lambda: v[v.reshape(4, 6)[2].argmin()],
        "calibration": lambda: round(v[0] * v[1] - v[2]),
    }[kind]()


def check_arithmetic(solution):
    """Check each written sum on a calculator, and return their results."""
    results = []
    for line in re.findall(r"\$+(.+?)\$+", solution):
        *_, written, result = ["", *re.split(r"≈|=|\\approx|\\leftarrow", line)]
        if re.search(r"\d", written) and not re.search(r"[A-Za-z]", written.replace(r"\ln", "")):
            results.append(value_of(result, {}))
            assert value_of(written, {}) == pytest.approx(results[-1], abs=0.000501), line
    return results


@pytest.mark.parametrize("kind", NUMERICAL)
def test_each_problem_can_be_solved_and_its_solution_checks_on_a_calculator(kind):
    document, answers = practising(Practice(0, kind)), set()
    for _ in range(30):
        scene = document.scene
        answer, solution = solve(kind, scene), parts_of(scene.text["en"])[1]
        assert not answering(document, f"{answer + 0.03:.2f}", None).is_solved
        assert answering(document, f"{answer:.2f}", None).is_solved
        assert not re.search(r"<[a-z-]+>", str(scene.texts()))
        results = check_arithmetic(solution) or numbers_in(solution)
        assert results[-1] == pytest.approx(answer, abs=0.002)
        for wrong in scene.script.exercise.wrong_answers:
            slipped = answering(document, repr(wrong.value), None)
            assert slipped.is_solved or reason_for(slipped.answer, scene.script.exercise)
        answers.add(round(answer, 2))
        document = with_another(document)
    assert len(answers) > 5


def test_the_right_shape_is_one_that_multiplies_the_batch():
    document = practising(Practice(0, "shapes"))
    for _ in range(10):
        classes, features, _ = numbers_in(parts_of(document.scene.text["en"])[0]).astype(int)
        quiz = document.scene.script.exercise
        fits = [numbers_in(option["en"]).tolist() == [classes, features] for option in quiz.options]
        assert fits.count(True) == 1 and fits[quiz.right]
        document = with_another(document)


def test_questions_of_concept_all_come_in_turn_and_keep_their_reasons_when_shuffled():
    templates = {
        s.title["en"]: s.script.exercise for s in built_in("practice").scenes if s.problem == "concept"
    }
    document, places = practising(Practice(3, "concept")), set()
    for _ in range(len(templates)):
        quiz, template = document.scene.script.exercise, templates.pop(document.scene.title["en"])
        assert quiz.options[quiz.right] == template.options[template.right]
        for index, option in enumerate(quiz.options):
            assert quiz.reason_for(index) == template.reason_for(template.options.index(option))
            assert index == quiz.right or quiz.reason_for(index)
        places.add(quiz.right)
        document = with_another(document)
    assert len(places) > 2


def test_practice_never_ends_and_takes_every_kind_in_turn(monkeypatch):
    assert list(kinds()) == list(MAKERS)
    monkeypatch.setattr("explorer.lessons.practice.MAX_SCENES", 20)
    document, titles = practising(Practice(5)), []
    for _ in range(30):
        titles.append(document.scene.title)
        document = with_another(document)
    assert titles[: len(kinds()) - 1] == [scene.title for scene in kinds().values()][:-1]
    assert from_bytes(to_bytes(document)).scenes == document.scenes and len(document.scenes) <= 20


@pytest.mark.parametrize("seed", range(5))
def test_the_lab_can_be_passed_from_its_words_alone(seed):
    lab = built_in("lab")
    controller = Controller(replace(lab, progress=Progress().with_seed(seed)))
    questions = [k for k, scene in enumerate(lab.scenes) if scene.script.exercise]
    assert f"in {len(questions)} questions" in lab.scene.text["en"]
    for position in questions:
        controller.set(controller.document.at(position))
        scene = controller.scene
        assert not re.search(r"<[a-z-]+>", str(scene.texts())) and scene.script.is_asking
        exercise = scene.script.exercise
        if isinstance(exercise, Quiz):
            assert all(exercise.reason_for(k) for k in range(len(exercise.options)) if k != exercise.right)
            controller.choose_option(exercise.right)
        else:
            assert scene.cards == ()
            controller.answer(f"{solve(lab.scenes[position].problem, scene):.2f}", None)
            check_arithmetic(parts_of(scene.text["en"])[1])
        assert controller.document.answer.earns_credit, scene.title
    controller.edit_document(Document.started_again)
    assert (
        controller.document.scenes
        != Controller(replace(lab, progress=Progress().with_seed(seed))).document.scenes
    )


@cache
def lab_run(scene_id, **settings):
    """The history of one of the lab's runs, by column, perhaps with other settings."""
    experiment = built_in("lab").lesson.find(scene_id).experiment
    experiment = replace(experiment, settings=replace(experiment.settings, **settings))
    return finish(Run(experiment).reach(experiment)).experiment.history.values.T


def test_the_labs_broken_runs_show_what_its_words_say():
    _, _, _, train, test, *_, accuracy = lab_run("first-run")
    assert (
        accuracy[-1] > 0.98
        and train[-1] > 0.55
        and abs(train - test)[-1] < 0.02
        and (np.diff(train) < 0).all()
    )
    _, linear, _, train, *_ = lab_run("second-run")
    assert train[-1] == pytest.approx(linear[-1], abs=0.001) and (np.diff(train) < 1e-9).all()
    _, linear, *_ = lab_run("third-run")
    assert len(linear) == 41 and (np.diff(linear) > 0.1).sum() > 10
    _, _, _, train, validation, *_ = lab_run("fourth-run")
    assert train[-1] < 0.1 and validation[-1] > 3 * validation.min()
    assert lab_run("fourth-run", l2=0.02)[4, -1] < validation[-1] / 3


def test_points_that_were_painted_in_an_earlier_problem_count_as_unsaved():
    controller = Controller(practising(Practice(5)))
    controller.edit_document(with_another)
    assert not controller.has_unsaved_work
    controller.edit_document(lambda document: with_another(with_a_point(document)))
    assert controller.has_unsaved_work
