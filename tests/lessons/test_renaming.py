"""A student's answer follows its question when the question's heading is reworded."""

import pytest

from explorer.lessons.document import Document
from explorer.lessons.exercises import answering
from explorer.lessons.library import built_in
from explorer.lessons.new_numbers import with_own_numbers
from explorer.lessons.progress import Progress
from explorer.lessons.renaming import with_answers_following
from explorer.lessons.unsaved import work_in
from explorer.topics.softmax.logits import LOGITS
from explorer.values import replace
from tests.lessons.making import asking, read, with_first_logit


def number(title, ask, given=1, **scene):
    """A scene that asks for a number of the author's own."""
    exercise = {"kind": "predict", "ask": ask, "given": given}
    return {"title": title, "script": {"exercise": exercise, "steps": [{}]}} | scene


def answered(document, typed):
    """The document after these answers have been typed, by their scenes' positions."""
    for position, text in typed.items():
        document = answering(document.at(position), text, None)
    return document


def reopened(earlier, *scenes):
    return with_answers_following(replace(read(*scenes), progress=earlier.progress))


def answers(document):
    assert len({scene.id for scene in document.scenes}) == len(document.scenes)
    return [answer and answer.given for answer in map(document.answer_in, document.scenes)]


FIRST = answered(read(number("Old", "e⁰?")), {0: "1"})


@pytest.mark.parametrize(
    ("before", "after", "follows"),
    [
        (number("Old", "e⁰?"), number("New", "e⁰?", text="Other words"), True),
        (number("Old", "e⁰?"), number("New", "e⁰?", given=2), False),
        (number("Old", "e⁰?"), number("New", "ln e?"), False),
        (number("Old", {"es": "¿e⁰?", "en": "e⁰?"}), number("New", {"es": "¿Y e⁰?", "en": "e⁰?"}), True),
        (number("Old", "", text="e⁰?\n. . .\nOne."), number("New", "", text="e⁰?\n\n. . .\n1."), True),
        (number("Old", "", text={"en": "e⁰?\n. . .\nOne."}), number("New", "", text="e⁰?"), True),
        (number("Old", "", text="e⁰?"), number("New", "", text="ln e?"), False),
        (number("e⁰?", ""), number("ln e?", ""), False),
        (asking("loss", title="Old"), asking("loss", title="New", text="Other words"), True),
        (asking("loss", title="Old"), asking("probability", title="New"), False),
    ],
)
def test_an_answer_follows_only_an_unchanged_question(before, after, follows):
    document = reopened(answered(read(before), {0: "7"}), {"title": "Words"}, after)
    assert answers(document) == [None, "7" if follows else None]
    assert document.scenes[1].title == after["title"]


def test_a_lesson_in_which_nothing_was_renamed_is_left_alone():
    for ask in ("e⁰?", "What is e⁰?"):
        document = replace(read(number("Old", ask), number("Other", "ln e?")), progress=FIRST.progress)
        assert with_answers_following(document) is document


def test_an_answer_goes_to_neither_of_two_questions_that_are_alike():
    assert answers(reopened(FIRST, number("A", "e⁰?"), number("B", "e⁰?"))) == [None, None]
    twice = answered(read(number("A", "e⁰?"), number("B", "e⁰?")), {0: "7", 1: "8"})
    assert answers(reopened(twice, number("C", "e⁰?"))) == [None]
    assert answers(reopened(twice, number("A", "e⁰?"), number("C", "e⁰?"))) == ["7", "8"]


def test_answers_follow_when_scenes_with_one_heading_change_their_numbering():
    scenes = [number("Your turn", ask) for ask in ("e⁰?", "ln e?", "2 − 1?")]
    earlier = answered(read(*scenes), {0: "7", 1: "8"})
    assert answers(reopened(earlier, *scenes[1:])) == ["8", None]
    assert answers(reopened(earlier, *reversed(scenes))) == [None, "8", "7"]


def test_a_new_question_under_the_old_heading_has_answers_of_its_own():
    scenes = number("Old", "ln e?"), number("New", "e⁰?"), {"title": "Old"}
    document = reopened(FIRST, *scenes)
    assert answers(document) == [None, "1", None]
    assert answers(reopened(answered(document, {0: "8"}), *scenes)) == ["8", "1", None]


@pytest.mark.parametrize("ask", ["1 + 1?", "What is 1 + 1?"])
def test_a_question_that_comes_back_takes_no_answer_from_the_one_that_replaced_it(ask):
    replaced = answered(reopened(FIRST, number("Old", "1 + 1?", 2)), {0: "2"})
    assert answers(reopened(replaced, number("Old", ask, 2), number("New", "e⁰?"))) == ["2", None]


def test_an_answer_that_has_followed_stays_when_the_question_is_reworded_later():
    followed = reopened(FIRST, number("New", "e⁰?"))
    assert answers(reopened(followed, number("New", "What is e⁰?"))) == ["1"]
    assert answers(reopened(followed, number("Newer", "e⁰?"))) == ["1"]


def test_answers_from_before_starting_again_can_still_be_brought_back():
    earlier = answered(read(asking("loss", title="Old")), {0: "7"}).started_again()
    document = reopened(earlier, asking("loss", title="New"))
    assert (answers(document), answers(document.with_earlier_answers())) == ([None], ["7"])


def test_the_work_on_a_renamed_scene_stays():
    earlier = answered(read(asking("loss", title="Old")), {0: "7"})
    document = with_first_logit(read(asking("loss", title="New"), asking("probability")), 5)
    document = with_first_logit(document.at(1), 6).at(0).at(1)
    followed = with_answers_following(replace(document, progress=earlier.progress))
    assert {key: copy[LOGITS].z[0] for key, copy in work_in(followed).items()} == {"Old": 5, "Scene 1": 6}


def test_a_student_keeps_their_own_numbers_in_a_test_and_what_they_were_shown():
    lab = built_in("lab").lesson
    lesson = replace(lab, scenes=tuple(scene for scene in lab.scenes if scene.problem)[:3])
    taken = with_own_numbers(replace(Document.of(lesson), progress=Progress().with_seed(5)))
    taken = answered(taken, {0: "7"}).at(1).forward()
    assert taken.progress.reveals
    renamed = replace(lesson, scenes=tuple(replace(scene, id=scene.id + "!") for scene in lesson.scenes))
    document = with_own_numbers(
        with_answers_following(replace(Document.of(renamed), progress=taken.progress))
    )
    assert document.scenes[:2] == taken.scenes[:2]
    assert answers(document) == ["7", None, None] and document.at(1).has_seen_the_answer


@pytest.mark.parametrize("progress", [Progress(), Progress().with_seed(5)])
def test_an_answer_to_numbers_that_were_drawn_for_the_cards_follows_too(progress):
    def drawn(title, progress):
        document = replace(read(asking("loss", title=title), test=True), progress=progress)
        return with_own_numbers(with_answers_following(document))

    assert answers(drawn("New", answered(drawn("Old", progress), {0: "7"}).progress)) == ["7"]


def test_an_answer_follows_past_an_earlier_question_under_the_new_heading():
    earlier = answered(read(number("New", "ln e?", 2), number("Old", "e⁰?")), {0: "7", 1: "8"})
    assert answers(reopened(earlier, number("New", "e⁰?"))) == ["8"]


def test_scenes_that_make_way_get_ids_that_nothing_else_has():
    earlier = answered(
        read(*(number("A", ask) for ask in ("e⁰?", "ln e?", "Gone?"))), {0: "7", 1: "8", 2: "9"}
    )
    words = {"title": "A"}
    document = reopened(earlier, words, words, number("B", "e⁰?"), number("C", "ln e?"), {"title": "A (4)"})
    assert [scene.id for scene in document.scenes] == ["A (5)", "A (2) (2)", "A", "A (2)", "A (4)"]
