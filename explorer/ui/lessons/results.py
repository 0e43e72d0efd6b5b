"""A student's results in words: marks in lists of scenes, and a table in a lesson."""

from collections.abc import Iterable

from explorer.lessons.document import Document
from explorer.lessons.progress import Answer
from explorer.lessons.questions import question_key
from explorer.lessons.scene import Scene
from explorer.text import Text, one_line
from explorer.ui.lessons.wording import (
    as_markdown,
)
from explorer.ui.style.look import Look

# With more exercises than this, the table of results has a row for each chapter instead.
_MOST_ROWS = 14
_SOLVED = "✓"
_SOLVED_LATE = "(✓)"
_MISSED = "✗"
_OPEN = "○"


def _score(document: Document, scenes: Iterable[Scene]) -> tuple[int, int]:
    """How many of the scenes' exercises are solved, and how many count. An optional one counts if solved."""
    solved = 0
    total = 0
    for scene in scenes:
        answer = document.answer_in(scene)
        if answer and answer.earns_credit:
            solved += 1
            total += 1
        elif scene.script.exercise and not scene.optional:
            total += 1
    return solved, total


def _mark(document: Document, scene: Scene) -> str:
    answer = document.answer_in(scene)
    if answer and answer.earns_credit:
        return _SOLVED
    if answer and answer.correct:
        return _SOLVED_LATE
    return _MISSED if answer and document.lesson.is_test else _OPEN


def scene_entry(look: Look, document: Document, position: int) -> str:
    """A scene's number and title, with a mark if it has an exercise."""
    scene = document.scenes[position]
    entry = f"{position + 1}. {look.say(one_line(scene.title))}"
    if scene.optional:
        entry = look.tr("{title} (optional)", title=entry)
    return f"{entry}  {_mark(document, scene)}" if scene.script.exercise else entry


def score_words(look: Look, document: Document) -> str:
    solved, total = _score(document, document.scenes)
    if document.lesson.is_test:
        return look.tr("Right at the first attempt: {count} of {total}", count=solved, total=total)
    return look.tr("Solved: {count} of {total}", count=solved, total=total)


def outcome_words(look: Look, answer: Answer | None) -> str:
    if answer is None:
        return look.tr("not answered")
    verdict = look.tr("right") if answer.correct else look.tr("wrong")
    words = [f"{answer.given} — {verdict}"]
    if answer.variant:
        words.append(look.tr("with new numbers"))
    if answer.after_reveal:
        words.append(look.tr("given after the answer was shown"))
    elif answer.correct and answer.after_miss:
        words.append(look.tr("not at the first attempt"))
    words.append(look.tr("attempts: {count}", count=answer.attempts))
    return ", ".join(words)


def outcome_in(look: Look, document: Document, scene: Scene) -> str:
    """How a scene's exercise went. It tells an answer that was looked up from one that was never reached."""
    answer = document.answer_in(scene)
    words = outcome_words(look, answer)
    if not (answer and answer.correct) and document.progress.was_revealed(question_key(scene), 0):
        return ", ".join([words, look.tr("the answer was shown")])
    return words


def results_table(look: Look, document: Document) -> str:
    """A table in Markdown, with a row for each exercise, or for each chapter if the exercises are many."""
    rows: list[tuple[Text, ...]] = [
        (_mark(document, scene), scene.title, outcome_in(look, document, scene))
        for scene in document.scenes
        if scene.script.exercise
    ]
    if len(rows) > _MOST_ROWS:
        rows = []
        for name, span in document.lesson.chapters():
            scenes = document.scenes[span.start : span.stop]
            solved, total = _score(document, scenes)
            if total:
                rows.append((_SOLVED if solved == total else _OPEN, name, f"{solved} / {total}"))
    lines = [f"**{score_words(look, document)}**", "", "| | | |", "|-|-|-|"]
    for cells in rows:
        lines.append("|" + "|".join(as_markdown(look.say(one_line(cell))) for cell in cells) + "|")
    return "\n".join(lines)
