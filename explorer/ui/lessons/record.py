"""A student's record, to hand in: their name, the date, and every attempt at every question."""

import re
from collections.abc import Iterable
from datetime import datetime

from explorer.lessons.document import Document
from explorer.lessons.progress import Submission, Wording, summarised
from explorer.lessons.prose import parts_of
from explorer.lessons.questions import question_key, with_first_numbers
from explorer.lessons.scene import Scene
from explorer.lessons.script import Goal, Quiz
from explorer.text import Text
from explorer.ui.lessons.results import outcome_in, outcome_words, score_words
from explorer.ui.lessons.wording import as_plain_text, bounds_of_condition, quantity_name, question_of
from explorer.ui.style.look import Look

_TIME = "%Y-%m-%d %H:%M"
# In characters. Three such parts fit in a file's name, even in Chinese.
_LONGEST_PART = 24


def answers_stem(look: Look, document: Document, student: str, now: datetime) -> str:
    """A name for the record's file, which no other student's has: the lesson, the student and the day."""
    title = look.say(document.lesson.title) or look.tr("lesson")
    parts = ["-".join(re.findall(r"\w+", words))[:_LONGEST_PART] for words in (title, student)]
    return "_".join(filter(None, [*parts, now.date().isoformat()]))


def answers_text(look: Look, document: Document, student: str, now: datetime) -> str:
    """The record as plain text: each question with its attempts, and then those that no longer count."""
    progress = document.progress
    lines = [look.say(document.lesson.title), ""] if document.lesson.title else []
    lines.append(look.tr("Name: {name}", name=student))
    lines.append(look.tr("Date: {date}", date=now.strftime(_TIME)))
    if progress.seed is not None:
        lines.append(look.tr("Seed of the numbers: {seed}", seed=str(progress.seed)))
    lines += [score_words(look, document), ""]
    exercises = [(number, scene) for number, scene in enumerate(document.scenes, 1) if scene.script.exercise]
    for number, scene in exercises:
        heading = f"{number}. {look.say(scene.title)}"
        if scene.optional:
            heading = look.tr("{title} (optional)", title=heading)
        attempts = progress.attempts_at(question_key(scene))
        outcome = outcome_in(look, document, scene)
        lines += _entry(look, heading, _question_in_full(look, document, scene), attempts, outcome)
    earlier = progress.earlier_attempts({question_key(scene) for _, scene in exercises})
    if earlier:
        lines += [look.tr("Earlier answers, from before the lesson was changed or started again"), ""]
    for wording, attempts in earlier:
        outcome = outcome_words(look, summarised(attempts))
        lines += _entry(look, look.say(wording.title), _earlier_question(look, wording), attempts, outcome)
    return "\n".join(lines)


def _entry(
    look: Look, heading: str, question: list[str], attempts: list[Submission], outcome: str
) -> list[str]:
    lines = "\n".join(question).splitlines()
    lines.append(look.tr("Answer: {outcome}", outcome=outcome))
    lines += [f"   {_attempt_words(look, attempt)}" for attempt in attempts]
    return [heading, *(f"   {line}" for line in lines if line), ""]


def _attempt_words(look: Look, attempt: Submission) -> str:
    """One attempt, with its time. Files of version 1 and 2 kept no time."""
    verdict = look.tr("right") if attempt.correct else look.tr("wrong")
    words = f"{attempt.given} — {verdict}"
    if attempt.variant:
        words += ", " + look.tr("with new numbers")
    if not attempt.time:
        return words
    return f"{datetime.fromtimestamp(attempt.time).strftime(_TIME)}  {words}"


def _question_in_full(look: Look, document: Document, scene: Scene) -> list[str]:
    exercise = scene.script.exercise
    texts = [question_of(look, scene)]
    if document.drawn or document.practice:
        # The numbers are the student's own, so whoever reads the record needs the text that gave them.
        texts.insert(0, parts_of(look.say(scene.text))[0])
    lines = [look.say(scene.note), *(as_plain_text(with_first_numbers(text, scene)) for text in texts)]
    if isinstance(exercise, Quiz):
        lines += _numbered(look, exercise.options)
    if isinstance(exercise, Goal):
        for condition in exercise.conditions:
            lines.append(f"{quantity_name(look, condition.quantity, scene)} {bounds_of_condition(condition)}")
    return lines


def _earlier_question(look: Look, wording: Wording) -> list[str]:
    question = [as_plain_text(look.say(line)) for line in wording.lines[:1]]
    return question + _numbered(look, wording.lines[1:])


def _numbered(look: Look, options: Iterable[Text]) -> list[str]:
    return [f"({number}) {as_plain_text(look.say(option))}" for number, option in enumerate(options, 1)]
