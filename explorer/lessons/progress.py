"""A student's progress in a lesson: every answer that they have given, and their place.

Progress only grows. Nothing in it is ever changed or deleted, so two copies of the app can each add to it,
and the two results merge without loss. Even starting again only notes the time from which answers count.
"""

import time
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta

from explorer.text import Text
from explorer.values import Index, Value, replace

# Seconds since 1970. What was carried over from a file of version 1 or 2 has the time 0.
Moment = Annotated[float, Meta(ge=0, le=1e11)]
_TICK = 0.001


class Wording(Value, frozen=True, omit_defaults=True):
    """A question as the student saw it. It stays readable after the lesson has been rewritten."""

    scene: str
    title: Text
    # The question, and then its options if it has any.
    lines: tuple[Text, ...] = ()
    # The id that the lesson's file gives the scene now, if its heading has been reworded since.
    renamed_to: str | None = None


class Submission(Value, frozen=True, omit_defaults=True):
    """One answer that a student gave."""

    time: Moment
    # The key of the question, in `Progress.questions`.
    question: str
    given: str
    correct: bool
    # The id of the usual slip that leads to this wrong answer.
    slip: str | None = None
    after_reveal: bool = False
    # 0 for the question's own numbers. Each further try with new numbers has the next variant.
    variant: Index = 0
    # How many attempts it stands for. Files of version 1 and 2 kept only the last, with a count.
    count: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    # Whether a wrong answer came before it, in a quiz or a test, where only the first attempt counts.
    after_miss: bool = False


class Reveal(Value, frozen=True, omit_defaults=True):
    """A note that a question's answer was shown before the student had given it."""

    time: Moment
    question: str
    variant: Index = 0


class Place(Value, frozen=True):
    """Where the student was: a scene's id, and how many of its clicks they had taken."""

    time: Moment
    scene: str
    clicks: Index = 0


class Restart(Value, frozen=True):
    """A decision, made at some time, that only what was done since a certain moment counts."""

    time: Moment = 0.0
    since: Moment = 0.0


class Seed(Value, frozen=True):
    """The seed of a student's own numbers in a test, and when it was drawn."""

    time: Moment
    value: Annotated[int, Meta(ge=0)]


class Answer(NamedTuple):
    """Where a student stands with one question: the submission that counts, and how many they made."""

    given: str
    correct: bool
    attempts: int = 1
    slip: str | None = None
    after_reveal: bool = False
    variant: int = 0
    after_miss: bool = False

    @property
    def earns_credit(self) -> bool:
        return self.correct and not (self.after_reveal or self.after_miss)


Event = TypeVar("Event", Submission, Reveal, Seed)
OfAQuestion = TypeVar("OfAQuestion", Submission, Reveal)


class Progress(Value, frozen=True, omit_defaults=True):
    """All that one student has done in one lesson. The submissions and reveals are in order of time."""

    questions: dict[str, Wording] = {}
    submissions: tuple[Submission, ...] = ()
    reveals: tuple[Reveal, ...] = ()
    place: Place | None = None
    restart: Restart = Restart()
    seeds: tuple[Seed, ...] = ()

    @property
    def seed(self) -> int | None:
        """The seed of the student's numbers: the first that was drawn since they last started again."""
        return next((seed.value for seed in self.seeds if seed.time >= self.restart.since), None)

    def with_seed(self, value: int) -> "Progress":
        return replace(self, seeds=(*self.seeds, Seed(self.next_moment(), value)))

    def for_a_file(self) -> "Progress":
        """What a lesson's file keeps. With no answers it has no seed, which all its readers would share."""
        return self if self.submissions or self.reveals else replace(self, seeds=())

    def next_moment(self) -> float:
        """The present time.

        It is later than all that is recorded, even if another computer's clock is ahead.
        """
        times = [self.restart.time]
        times += [each.time for each in self.submissions[-1:]]
        times += [each.time for each in self.reveals[-1:]]
        times += [each.time for each in self.seeds[-1:]]
        if self.place:
            times.append(self.place.time)
        return max(time.time(), max(times) + _TICK)

    def knows_scene(self, scene_id: str) -> bool:
        """Whether anything is recorded about a question in this scene."""
        return any(wording.scene == scene_id for wording in self.questions.values())

    def answer_to(self, question: str, variant: int | None = None) -> Answer | None:
        """The student's answer since they last started again: to one variant of the question, or to any."""
        submissions = self._counted(self.submissions, question)
        return summarised([each for each in submissions if variant in (None, each.variant)])

    def was_revealed(self, question: str, variant: int) -> bool:
        return any(reveal.variant == variant for reveal in self._counted(self.reveals, question))

    def last_variant(self, question: str) -> int:
        """The last variant of the question that has been used up, by a reveal."""
        return max((reveal.variant for reveal in self._counted(self.reveals, question)), default=0)

    def attempts_at(self, question: str) -> list[Submission]:
        """Every answer to the question since the student last started again."""
        return self._counted(self.submissions, question)

    def counts(self, question: str) -> bool:
        """Whether the question has been answered or revealed since the student last started again."""
        return bool(self._counted(self.submissions, question) or self._counted(self.reveals, question))

    def _counted(self, events: tuple[OfAQuestion, ...], question: str) -> list[OfAQuestion]:
        return [each for each in events if each.question == question and each.time >= self.restart.since]

    def earlier_attempts(self, present_questions: set[str]) -> list[tuple[Wording, list[Submission]]]:
        """The answers that no longer count: from before starting again, or to questions that have changed."""
        found = []
        for question, wording in self.questions.items():
            submissions = [each for each in self.submissions if each.question == question]
            if question in present_questions:
                submissions = [each for each in submissions if each.time < self.restart.since]
            if submissions:
                found.append((wording, submissions))
        return found

    def at_place(self, scene_id: str, clicks: int) -> "Progress":
        return replace(self, place=Place(self.next_moment(), scene_id, clicks))

    def started_again(self) -> "Progress":
        return self.counting_since(self.next_moment())

    def counting_since(self, moment: float) -> "Progress":
        return replace(self, restart=Restart(self.next_moment(), moment))

    def merged_with(self, other: "Progress") -> "Progress":
        """Everything that either has, with the later place and the later decision about starting again."""
        places = [place for place in (self.place, other.place) if place]
        return Progress(
            questions=other.questions | self.questions,
            submissions=_united(self.submissions, other.submissions),
            reveals=_united(self.reveals, other.reveals),
            place=max(places, key=lambda place: place.time, default=None),
            restart=max(self.restart, other.restart, key=lambda restart: restart.time),
            seeds=_united(self.seeds, other.seeds),
        )

    def without(self, other: "Progress") -> "Progress":
        """What this has beyond the other's submissions, reveals and seeds."""
        known = {*other.submissions, *other.reveals}
        submissions = tuple(each for each in self.submissions if each not in known)
        reveals = tuple(each for each in self.reveals if each not in known)
        needed = {each.question for each in submissions} | {each.question for each in reveals}
        questions = {key: wording for key, wording in self.questions.items() if key in needed}
        seeds = tuple(each for each in self.seeds if each not in other.for_a_file().seeds)
        return replace(self, questions=questions, submissions=submissions, reveals=reveals, seeds=seeds)


def summarised(submissions: list[Submission]) -> Answer | None:
    """The answer that some submissions add up to. The first that earns credit counts, or else the best."""
    if not submissions:
        return None
    right = [each for each in submissions if each.correct]
    in_time = [each for each in right if not each.after_reveal]
    best = (in_time or right or submissions[-1:])[0]
    attempts = sum(each.count for each in submissions[: submissions.index(best) + 1])
    return Answer(
        best.given, best.correct, attempts, best.slip, best.after_reveal, best.variant, best.after_miss
    )


def _united(first: tuple[Event, ...], second: tuple[Event, ...]) -> tuple[Event, ...]:
    return tuple(sorted(dict.fromkeys(first + second), key=lambda event: event.time))
