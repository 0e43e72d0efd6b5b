"""Steps, questions and answers in words."""

import math
import re
import string
from collections.abc import Sequence

from explorer.lessons.document import Document
from explorer.lessons.exercises import measure_text
from explorer.lessons.prose import parts_of, with_numbers
from explorer.lessons.scene import Scene
from explorer.lessons.script import Answer, Asked, Condition, Goal, Question, Quiz
from explorer.messages import Message
from explorer.notation.numbers import show_exact, show_percent
from explorer.text import one_line
from explorer.topics.network.step import PHASE_NAMES
from explorer.topics.quantity import Attempt
from explorer.topics.registry import QUANTITIES, READOUTS
from explorer.ui.style.look import Look

_MOST_RESULTS = 14


def scene_entry(look: Look, number: int, scene: Scene) -> str:
    mark = "  ✓" if _score([scene])[0] else "  ○" if scene.script.exercise else ""
    return f"{number}. {look.say(one_line(scene.title))}{mark}"


def quantity_name(look: Look, asked: Asked, scene: Scene) -> str:
    quantity = QUANTITIES[asked.name]
    if quantity.subjects is None:
        return look.say(quantity.label)
    subjects = quantity.subjects(scene.states)
    if len(subjects) == 1:
        return look.say(quantity.label)
    subject = look.say(one_line(subjects[asked.index])) if asked.index < len(subjects) else asked.index + 1
    return f"{look.say(quantity.label)} ({subject})"


def step_words(look: Look, scene: Scene, index: int) -> str:
    step, tr, words = scene.script.steps[index], look.tr, []
    if step.line:
        parts = parts_of(look.say(scene.text))
        place = len(parts) - sum(later.line for later in scene.script.steps[index:])
        words.append(tr("Show “{text}”", text=one_line(_gist(parts[max(place, 0)]), 90)))
    labels = READOUTS | {readout.id: readout for readout in scene.topic.readouts}
    words += [tr("Uncover: {name}", name=labels[readout].label) for readout in step.reveal]
    for k, value in step.logits.items():
        words.append(f"{quantity_name(look, Asked('logit', k), scene)} → {show_exact(value)}")
    for fields in (*step.set.values(), step.settings):
        words += [_field_words(look, name, value) for name, value in fields.items()]
    words += [tr("Gradient steps: {count}", count=step.descend)] * bool(step.descend)
    words += [tr("Samples: {count}", count=step.sample)] * bool(step.sample)
    if step.train is not None:
        words.append(tr("Train") if step.train == "on" else tr("Train to epoch {number}", number=step.train))
    return "; ".join(dict.fromkeys(words)) or (
        tr("Show the answer") if scene.script.has_question else tr("Nothing yet: do something on the cards")
    )


def _gist(part: str) -> str:
    """A derivation's line is better known by its reason."""
    return as_plain_text(re.sub(r"\$\$.*?\$\$", "", part, flags=re.DOTALL).strip() or part)


def _field_words(look: Look, name: str, value: object) -> str:
    known = {
        "temperature": Message("Temperature"),
        "learning_rate": Message("Learning rate"),
        "top_k": Message("Top k"),
        "top_p": Message("Top p"),
        "probability": Message("Probability"),
    }
    if name == "progress" and isinstance(value, float | int) and 0 < value <= len(PHASE_NAMES):
        return look.tr("Backpropagation") + " → " + look.say(PHASE_NAMES[math.ceil(value) - 1])
    if name in known and isinstance(value, float | int):
        return f"{look.say(known[name])} → {show_exact(value)}"
    return look.tr("Change the cards")


def question_of(look: Look, scene: Scene) -> str:
    """In Markdown. An author who has not worded it gets the quantity's name."""
    exercise = scene.script.exercise
    if exercise is None or exercise.ask:
        return look.say(exercise.ask) if exercise else ""
    if isinstance(exercise, Question) and exercise.quantity:
        return look.tr("Work out: {name}", name=_escaped(quantity_name(look, exercise.quantity, scene)))
    return ""


def _escaped(text: str) -> str:
    """So that Markdown leaves it as it is."""
    return re.sub(f"([{re.escape(string.punctuation)}])", r"\\\1", text)


def bounds_of_condition(condition: Condition) -> str:
    low, high = condition.at_least, condition.at_most
    limits = [("=", low)] if low == high else [("≥", low), ("≤", high)]
    spell = (
        (lambda share: show_exact(100 * share, 10) + "%")
        if QUANTITIES[condition.quantity.name].spell is show_percent
        else show_exact
    )
    return ", ".join(f"{sign} {spell(bound)}" for sign, bound in limits if bound is not None)


def as_plain_text(markdown: str) -> str:
    return re.sub(r"\[([^\]]*)\]\(term:[\w-]+\)|\\([^\w\s])|[$]|\*\*", r"\1\2", markdown)


def _question_in_full(look: Look, scene: Scene) -> list[str]:
    exercise = scene.script.exercise
    at = Attempt(scene.states, scene.states, scene.page, scene.view, scene.cards)

    def spell(name: str, index: int) -> str | None:
        return measure_text(Asked(name, index), at) if name in QUANTITIES else None

    lines = [look.say(scene.note), as_plain_text(with_numbers(question_of(look, scene), spell))]
    if isinstance(exercise, Quiz):
        lines += [f"({k}) {look.say(option)}" for k, option in enumerate(exercise.options, 1)]
    if isinstance(exercise, Goal):
        lines += [
            f"{quantity_name(look, c.quantity, scene)} {bounds_of_condition(c)}" for c in exercise.conditions
        ]
    return [line for line in lines if line]


def outcome_words(look: Look, answer: Answer | None) -> str:
    if answer is None:
        return look.tr("not answered")
    verdict = look.tr("right") if answer.correct else look.tr("wrong")
    late = [look.tr("given after the answer was shown")] * answer.after_reveal
    return ", ".join(
        [f"{answer.given} — {verdict}", *late, look.tr("attempts: {count}", count=answer.attempts)]
    )


def _score(scenes: Sequence[Scene]) -> tuple[int, int]:
    answers = [scene.script.answer for scene in scenes if scene.script.exercise]
    return sum(bool(each and each.correct and not each.after_reveal) for each in answers), len(answers)


def score_words(look: Look, document: Document) -> str:
    solved, total = _score(document.scenes)
    return look.tr("Solved: {count} of {total}", count=solved, total=total)


def results_table(look: Look, document: Document) -> str:
    """In Markdown: each exercise, or each chapter if they are many."""
    rows = [
        ("✓" if _score([scene])[0] else "○", scene.title, outcome_words(look, scene.script.answer))
        for scene in document.scenes
        if scene.script.exercise
    ]
    if len(rows) > _MOST_RESULTS:
        scores = [(name, *_score([document.scenes[k] for k in span])) for name, span in document.chapters()]
        rows = [("✓" if n == of else "○", name, f"{n} / {of}") for name, n, of in scores if of]
    lines = ("|" + "|".join(_escaped(look.say(one_line(cell))) for cell in cells) + "|" for cells in rows)
    return "\n".join([f"**{score_words(look, document)}**", "", "| | | |", "|-|-|-|", *lines])


def answers_text(look: Look, document: Document) -> str:
    lines = [look.say(document.title), ""] if document.title else []
    for number, scene in enumerate(document.scenes, 1):
        if scene.script.exercise:
            answer = look.tr("Answer: {outcome}", outcome=outcome_words(look, scene.script.answer))
            lines += [
                f"{number}. {look.say(scene.title)}",
                *(f"   {line}" for line in (*_question_in_full(look, scene), answer)),
                "",
            ]
    return "\n".join([*lines, score_words(look, document), ""])
