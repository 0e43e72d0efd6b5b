"""A student's results in words: marks in lists of scenes, a table in a lesson, and a text to hand in."""

from collections.abc import Iterable

from explorer.lessons.document import Document
from explorer.lessons.progress import Answer, Wording
from explorer.lessons.questions import question_key, with_first_numbers
from explorer.lessons.scene import Scene
from explorer.lessons.script import Goal, Quiz
from explorer.text import Text, one_line
from explorer.ui.lessons.wording import (
    as_markdown,
    as_plain_text,
    bounds_of_condition,
    quantity_name,
    question_of,
)
from explorer.ui.style.look import Look

# With more exercises than this, the table of results has a row for each chapter instead.
_MOST_ROWS = 14
_SOLVED = "✓"
_OPEN = "○"


def _score(document: Document, scenes: Iterable[Scene]) -> tuple[int, int]:
    """How many of these scenes' exercises are solved, and how many there are."""
    answers = [document.answer_in(scene) for scene in scenes if scene.script.exercise]
    solved = [answer for answer in answers if answer and answer.earns_credit]
    return len(solved), len(answers)


def _mark(document: Document, scenes: Iterable[Scene]) -> str:
    solved, total = _score(document, scenes)
    return _SOLVED if solved == total else _OPEN


def scene_entry(look: Look, document: Document, position: int) -> str:
    """A scene's number and title, with a mark if it has an exercise."""
    scene = document.scenes[position]
    entry = f"{position + 1}. {look.say(one_line(scene.title))}"
    return f"{entry}  {_mark(document, [scene])}" if scene.script.exercise else entry


def score_words(look: Look, document: Document) -> str:
    solved, total = _score(document, document.scenes)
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
    words.append(look.tr("attempts: {count}", count=answer.attempts))
    return ", ".join(words)


def _outcome_in(look: Look, document: Document, scene: Scene) -> str:
    """How a scene's exercise went. It tells an answer that was looked up from one that was never reached."""
    answer = document.answer_in(scene)
    words = outcome_words(look, answer)
    if not (answer and answer.correct) and document.progress.was_revealed(question_key(scene), 0):
        return ", ".join([words, look.tr("the answer was shown")])
    return words


def results_table(look: Look, document: Document) -> str:
    """A table in Markdown, with a row for each exercise, or for each chapter if the exercises are many."""
    rows: list[tuple[Text, ...]] = [
        (_mark(document, [scene]), scene.title, _outcome_in(look, document, scene))
        for scene in document.scenes
        if scene.script.exercise
    ]
    if len(rows) > _MOST_ROWS:
        rows = []
        for name, span in document.lesson.chapters():
            scenes = document.scenes[span.start : span.stop]
            solved, total = _score(document, scenes)
            if total:
                rows.append((_mark(document, scenes), name, f"{solved} / {total}"))
    lines = [f"**{score_words(look, document)}**", "", "| | | |", "|-|-|-|"]
    for cells in rows:
        lines.append("|" + "|".join(as_markdown(look.say(one_line(cell))) for cell in cells) + "|")
    return "\n".join(lines)


def answers_text(look: Look, document: Document) -> str:
    """The student's record as plain text: each question with its answer, and then the earlier answers."""
    lines = [look.say(document.lesson.title), ""] if document.lesson.title else []
    lines += [score_words(look, document), ""]
    exercises = [(number, scene) for number, scene in enumerate(document.scenes, 1) if scene.script.exercise]
    for number, scene in exercises:
        heading = f"{number}. {look.say(scene.title)}"
        lines += _entry(look, heading, _question_in_full(look, scene), _outcome_in(look, document, scene))
    earlier = document.progress.earlier_answers({question_key(scene) for _, scene in exercises})
    if earlier:
        lines += [look.tr("Earlier answers, from before the lesson was changed or started again"), ""]
    for wording, answer in earlier:
        lines += _entry(
            look, look.say(wording.title), _earlier_question(look, wording), outcome_words(look, answer)
        )
    return "\n".join(lines)


def _entry(look: Look, heading: str, question: list[str], outcome: str) -> list[str]:
    lines = [*question, look.tr("Answer: {outcome}", outcome=outcome)]
    return [heading, *(f"   {line}" for line in lines if line), ""]


def _question_in_full(look: Look, scene: Scene) -> list[str]:
    exercise = scene.script.exercise
    lines = [look.say(scene.note), as_plain_text(with_first_numbers(question_of(look, scene), scene))]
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
