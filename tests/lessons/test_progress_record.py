"""Which of a student's answers count, and how two records of them merge."""

import time

import pytest

from explorer.lessons.progress import (
    Answer,
    Place,
    Progress,
    Restart,
    Reveal,
    Seed,
    Submission,
    Wording,
    summarised,
)

WORDINGS = {"p": Wording("first", "First"), "q": Wording("second", "Second")}
# A clock that is centuries ahead of this one.
FUTURE = 2e10


def wrong(moment, question="q", **more):
    return Submission(moment, question, f"wrong at {moment}", False, **more)


def right(moment, question="q", **more):
    return Submission(moment, question, f"right at {moment}", True, **more)


@pytest.mark.parametrize(
    ("submissions", "answer"),
    [
        ([], None),
        ([wrong(1), wrong(2), wrong(3, slip="log-2")], Answer("wrong at 3", False, 3, "log-2")),
        ([wrong(1, count=4), right(2), wrong(3), right(4)], Answer("right at 2", True, 5)),
        ([right(1, after_reveal=True), wrong(2)], Answer("right at 1", True, after_reveal=True)),
        ([right(1, after_reveal=True), right(2, variant=1)], Answer("right at 2", True, 2, variant=1)),
        ([wrong(1), right(2, after_miss=True)], Answer("right at 2", True, 2, after_miss=True)),
    ],
)
def test_the_best_answer_counts_with_the_attempts_that_led_to_it(submissions, answer):
    assert summarised(submissions) == answer


@pytest.mark.parametrize(
    "progress",
    [
        Progress(submissions=(wrong(FUTURE),)),
        Progress(reveals=(Reveal(FUTURE, "q"),)),
        Progress(seeds=(Seed(FUTURE, 7),)),
        Progress(place=Place(FUTURE, "first")),
        Progress(restart=Restart(FUTURE)),
    ],
)
def test_the_next_moment_follows_what_a_clock_that_is_ahead_has_recorded(progress):
    assert FUTURE < progress.next_moment() < FUTURE + 1


def test_the_next_moment_is_otherwise_the_present():
    before = time.time()
    assert before <= Progress(submissions=(wrong(1),)).next_moment() <= time.time()


def test_only_what_was_done_since_starting_again_counts():
    progress = Progress(
        WORDINGS,
        submissions=(right(1), wrong(5), wrong(6, "p")),
        reveals=(Reveal(2, "q", 3), Reveal(5, "q", 1), Reveal(6, "p", 2)),
        seeds=(Seed(1, 111), Seed(5, 555), Seed(6, 666)),
        restart=Restart(time=5, since=5),
    )
    assert progress.attempts_at("q") == [wrong(5)]
    assert progress.seed == 555
    assert [progress.last_variant(question) for question in ("p", "q", "never seen")] == [2, 1, 0]
    assert [progress.was_revealed("q", variant) for variant in range(4)] == [False, True, False, False]


def test_answers_from_before_starting_again_and_to_changed_questions_stay_readable():
    progress = Progress(WORDINGS, (right(1), wrong(5), wrong(6, "p")), restart=Restart(time=5, since=5))
    before_the_restart = (WORDINGS["q"], [right(1)])
    assert progress.earlier_attempts({"p", "q"}) == [before_the_restart]
    assert progress.earlier_attempts({"q"}) == [(WORDINGS["p"], [wrong(6, "p")]), before_the_restart]


def test_merging_keeps_every_event_once_in_order_with_the_later_place_and_restart():
    laptop = Progress(
        {"q": WORDINGS["q"]},
        submissions=(wrong(1), right(4)),
        reveals=(Reveal(3, "q"),),
        place=Place(9, "first", 2),
        restart=Restart(time=2, since=2),
        seeds=(Seed(2, 222),),
    )
    desktop = Progress(
        {"p": WORDINGS["p"]},
        submissions=(wrong(1), wrong(2, "p")),
        reveals=(Reveal(2, "p"),),
        place=Place(8, "second"),
        restart=Restart(time=7, since=0),
        seeds=(Seed(1, 111),),
    )
    both = Progress(
        WORDINGS,
        submissions=(wrong(1), wrong(2, "p"), right(4)),
        reveals=(Reveal(2, "p"), Reveal(3, "q")),
        place=laptop.place,
        restart=desktop.restart,
        seeds=(Seed(1, 111), Seed(2, 222)),
    )
    assert laptop.merged_with(desktop) == both
    assert desktop.merged_with(laptop) == both


def test_a_new_place_replaces_one_that_a_clock_that_is_ahead_has_recorded():
    earlier = Progress(place=Place(FUTURE, "first"))
    place = earlier.merged_with(earlier.at_place("second", 3)).place
    assert (place.scene, place.clicks) == ("second", 3)


def test_what_came_with_a_file_can_be_taken_out_again():
    in_the_file = Progress(WORDINGS, (wrong(1, "p"),), (Reveal(2, "p"),), seeds=(Seed(1, 111),))
    answered = Progress({"q": WORDINGS["q"]}, submissions=(right(3),), seeds=(Seed(3, 333),))
    revealed = Progress({"q": WORDINGS["q"]}, reveals=(Reveal(3, "q"),))
    for own in (answered, revealed):
        assert in_the_file.merged_with(own).without(in_the_file) == own


def test_a_seed_goes_into_a_file_only_with_an_answer_or_a_reveal():
    seeded = Progress().with_seed(7)
    assert seeded.for_a_file().seed is None
    assert seeded.without(seeded).seed == 7
    assert seeded.merged_with(Progress(reveals=(Reveal(1, "q"),))).for_a_file().seed == 7
    assert seeded.merged_with(Progress(submissions=(wrong(1),))).for_a_file().seed == 7
