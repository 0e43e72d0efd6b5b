"""The other numbers of a further try, and each student's own numbers in a test."""

import numpy as np
import pytest

from explorer.lessons.document import Practice
from explorer.lessons.exercises import answering
from explorer.lessons.new_numbers import (
    own_scene,
    seeded,
    varies_in_a_test,
    with_other_numbers,
    with_own_numbers,
)
from explorer.lessons.practice import practising
from explorer.lessons.problems.kinds import drawn_problem
from explorer.lessons.progress import Progress
from explorer.lessons.questions import question_key, right_answer, untouched
from explorer.lessons.retry import next_retry, restored, trying_again
from explorer.topics.softmax.logits import LOGITS
from explorer.values import replace
from tests.lessons.making import asking, read, with_first_logit

FORESEEN = {"wrong_answers": [{"value": 7, "reason": "Not seven."}]}
VARIANTS = [{"ask": "2 + 3?", "given": 5}, {"ask": "2 + 4?", "given": 6}]
SUM = {"kind": "predict", "ask": "2 + 2?", "given": 4, "variants": VARIANTS} | FORESEEN
WRITTEN = {"script": {"exercise": SUM, "steps": [{}]}}
DRAWN = asking("loss", problem="loss")


def answer_of(scene):
    return right_answer(scene.script.exercise, untouched(scene))


def revealed(document):
    while document.scene.script.is_asking:
        document = document.forward()
    return document


def for_student(document, seed):
    return with_own_numbers(replace(document, progress=Progress().with_seed(seed)))


def test_only_a_student_who_saw_the_answer_too_early_gets_a_further_try():
    document = read(asking("loss"))
    assert next_retry(revealed(document)).variant == 1
    assert next_retry(answering(document, "5", None)) is None
    assert next_retry(revealed(document).in_editor()) is None
    assert next_retry(revealed(read(asking("loss"), test=True))) is None
    quiz = {"exercise": {"kind": "choose", "options": ["a", "b"]}, "steps": [{}]}
    assert next_retry(revealed(read({"script": quiz}))) is None
    assert trying_again(document) == document


def test_a_further_try_has_none_of_the_words_that_may_name_the_old_numbers():
    words = {"text": "The logits are 2, 1 and 0.", "note": "Note", "example": "example", "cards": []}
    script = asking("loss", exercise={"ask": "Ask"} | FORESEEN)["script"]
    script["steps"] = [{"reveal": ["exp"]}, {"reveal": ["loss", "exp"]}]
    scene = trying_again(revealed(read({"script": script} | words))).scene
    question = scene.script.exercise
    assert (scene.text, scene.note, scene.example, question.ask, question.wrong_answers) == (
        "",
        "",
        "",
        "",
        (),
    )
    assert [step.reveal for step in scene.script.steps] == [("exp", "loss")]
    assert (scene.id, scene.cards) == ("Scene 0", None)


def test_a_further_try_keeps_the_opening_paragraphs_that_name_no_number():
    text = "Find the loss.\n\nTake 2.\n\nUse ln.\n\n. . .\n\nIt is small."
    scene = trying_again(revealed(read(asking("loss", text={"en": text, "es": "Calcula."})))).scene
    assert (scene.text["en"], scene.text["es"]) == ("Find the loss.\n\nUse ln.", "Calcula.")


def test_a_further_try_keeps_the_scene_s_cards():
    assert trying_again(revealed(read(asking("loss", cards=["scores"])))).scene.cards == ("scores",)


@pytest.mark.parametrize(
    ("hint", "stays"),
    [
        ("Use the softmax.", True),
        ("Start from {{probability 0}}.", True),
        ("Multiply $w_1$ by $W^{(2)}$.", True),
        ("Start from 0.665.", False),
        ({"es": "Usa softmax.", "en": "Add 2."}, False),
    ],
)
def test_a_hint_stays_unless_it_has_a_number_typed_in_it(hint, stays):
    scene = trying_again(revealed(read(asking("loss", exercise={"hint": hint})))).scene
    assert scene.script.exercise.hint == (hint if stays else "")


def test_the_author_s_variants_come_in_turn_until_they_run_out():
    document = revealed(read(WRITTEN))
    for variant in VARIANTS:
        document = trying_again(document)
        scene = document.scene
        assert (scene.text, answer_of(scene), scene.cards) == (variant["ask"], variant["given"], ())
        assert (scene.script.exercise.ask, scene.script.exercise.wrong_answers) == ("", ())
        assert next_retry(document) is None
        document = revealed(document)
    assert next_retry(document) is None


@pytest.mark.parametrize(
    "start",
    [
        lambda: read(asking("loss")),
        lambda: for_student(read(DRAWN), 1),
        lambda: practising(Practice(1, "loss")),
    ],
)
def test_each_further_try_has_other_numbers_and_the_same_ones_on_another_day(start):
    document = start()
    logits = [document.scene[LOGITS]]
    for _ in range(3):
        document = revealed(document)
        assert next_retry(document) == next_retry(document)
        document = trying_again(document)
        assert document.scene.id == document.lesson_scene.id
        assert document.scene[LOGITS] not in logits
        logits.append(document.scene[LOGITS])


def test_two_questions_have_further_tries_of_their_own_and_the_answer_counts_for_the_try():
    lesson = read(asking("loss"), asking("loss"))
    first, second = (trying_again(revealed(lesson.at(position))) for position in (0, 1))
    assert first.scene[LOGITS] != second.scene[LOGITS]
    assert answering(first, str(answer_of(first.scene)), None).answer.variant == 1


def test_a_question_about_trained_models_has_no_other_numbers():
    assert not varies_in_a_test(read(asking("fold-activation", page="network")).scene)


def test_restoring_a_further_try_first_brings_its_numbers_back_and_then_the_lesson_s_own():
    lesson = read({}, asking("loss")).at(1)
    again = trying_again(revealed(lesson))
    assert restored(with_first_logit(again, 99)).scene == again.scene
    assert (restored(again).retry, restored(again).scene) == (None, lesson.scene)


def test_a_further_try_in_practice_is_of_the_same_kind():
    document = practising(Practice(1))
    assert trying_again(revealed(document)).scene.title == document.scene.title


@pytest.mark.parametrize("seed", range(5))
def test_other_numbers_have_an_answer_that_no_right_answer_to_the_old_ones_could_pass_for(seed):
    scene = read(asking("probability", exercise={"tolerance": 0.25})).scene
    other = with_other_numbers(scene, [scene], np.random.default_rng(seed))
    assert abs(answer_of(other) - answer_of(scene)) > 0.5


def test_a_question_that_any_numbers_would_answer_alike_has_no_further_try():
    assert next_retry(revealed(read(asking("probability", exercise={"tolerance": 1})))) is None


@pytest.mark.parametrize(
    ("scene", "varies"),
    [
        (asking("loss"), True),
        (WRITTEN, True),
        (DRAWN | {"text": "Take 2."}, True),
        ({}, False),
        ({"script": {"exercise": SUM | {"variants": []}}}, False),
        (asking("loss", note="Take 2."), False),
        (asking("training-loss", page="boundaries"), False),
        ({"script": asking("loss")["script"] | {"steps": [{"actions": {"logits": {"0": 5}}}]}}, False),
    ],
)
def test_a_test_varies_a_scene_only_where_its_words_and_clicks_would_still_fit(scene, varies):
    lesson = read(scene, test=True)
    assert varies_in_a_test(lesson.scene) is varies
    assert any(for_student(lesson, seed).scene != lesson.scene for seed in range(5)) is varies


def test_a_test_deals_out_the_question_and_all_of_its_variants():
    lesson = read(WRITTEN, test=True)
    assert {answer_of(for_student(lesson, seed).scene) for seed in range(20)} == {4, 5, 6}


def test_outside_a_test_only_the_problems_are_drawn():
    lesson = read(asking("loss"), DRAWN)
    first, second = for_student(lesson, 1).scenes
    assert first == lesson.scenes[0]
    assert second[LOGITS] != lesson.scenes[1][LOGITS]


def test_each_scene_has_numbers_of_its_own_wherever_it_stands():
    lesson = read(asking("loss"), asking("loss"), test=True)
    first, second = for_student(lesson, 1).scenes
    assert first[LOGITS] != second[LOGITS]
    swapped = read(asking("loss", title="Scene 1"), asking("loss", title="Scene 0"), test=True)
    assert for_student(swapped, 1).scenes == (second, first)


def test_a_seed_is_drawn_once_and_only_for_a_lesson_that_needs_one():
    assert seeded(read(asking("loss"))).progress.seed is None
    document = seeded(read(asking("loss"), test=True))
    assert 0 <= document.progress.seed < 2**20
    assert seeded(document) == document


def test_numbers_are_drawn_again_only_when_the_seed_or_the_lesson_changes():
    lesson = read(asking("loss"), test=True)
    document = for_student(lesson, 1)
    assert with_own_numbers(document) is document
    assert for_student(document, 2).scene == for_student(lesson, 2).scene
    no_test = with_own_numbers(replace(document, lesson=replace(lesson.lesson, is_test=False)))
    assert no_test.drawn is None
    in_editor = lesson.in_editor()
    assert with_own_numbers(in_editor) is in_editor


def test_new_numbers_reach_the_copies_that_are_put_away_and_cover_their_answers_again():
    lesson = read(asking("loss"), asking("loss"), {}, test=True)
    document = revealed(for_student(lesson, 1)).at(2)
    assert for_student(document, 2).at(0).scene == for_student(lesson, 2).scene


@pytest.mark.parametrize(("error", "clicks"), [(0, 1), (9, 0)])
def test_a_scene_keeps_its_clicks_on_another_day_only_if_its_answer_was_seen(error, clicks):
    document = for_student(read(asking("loss"), test=True), 1)
    answered = answering(document, str(answer_of(document.scene) + error), None).after_clicks(1)
    assert with_own_numbers(replace(answered, drawn=None)).scene.script.done == clicks
    assert with_own_numbers(replace(revealed(document), drawn=None)).scene.script.done == 1


def test_new_numbers_end_a_further_try_and_leave_the_other_scenes_clicks_alone():
    lesson = read({"script": {"steps": [{}]}}, DRAWN)
    document = trying_again(revealed(for_student(lesson, 1).forward().at(1)))
    renewed = with_own_numbers(replace(document, progress=Progress().with_seed(2)))
    assert document.retry is not None and renewed.retry is None
    assert renewed.at(0).scene.script.done == 1


def test_a_further_try_has_the_numbers_that_its_recorded_answers_were_for():
    document = revealed(for_student(read(DRAWN), 5))
    rng = np.random.default_rng([int.from_bytes(bytes.fromhex(question_key(document.lesson_scene))), 1])
    assert next_retry(document).scene == drawn_problem(document.lesson.scenes[0], rng)


def test_a_test_that_nobody_has_begun_has_the_numbers_of_seed_0():
    document = read(DRAWN)
    assert with_own_numbers(document).scenes == for_student(document, 0).scenes
    assert with_own_numbers(document).scenes != for_student(document, 1).scenes


def test_an_id_that_is_not_unicode_still_gets_numbers():
    lesson = read(DRAWN).lesson
    answers = [answer_of(own_scene(replace(lesson.scenes[0], id=name), 5, False)) for name in ("\udcff", "?")]
    assert answers[0] == answers[1]
