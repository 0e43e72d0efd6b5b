"""Answering a question, or working towards a goal."""

from explorer.lessons.document import Document
from explorer.lessons.exercises import answering, attempt_at, holds, is_met, keeps_the_problem, measure_text
from explorer.lessons.scene import Scene
from explorer.lessons.script import Asked, Condition, Goal, Question
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.text import one_line
from explorer.topics.quantity import Attempt
from explorer.topics.registry import QUANTITIES, SLIPS
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, group, row


def quantity_name(look: Look, asked: Asked, scene: Scene) -> str:
    quantity = QUANTITIES[asked.name]
    if quantity.subjects is None:
        return look.say(quantity.label)
    subjects = quantity.subjects(scene.states)
    subject = look.say(one_line(subjects[asked.index])) if asked.index < len(subjects) else asked.index + 1
    return f"{look.say(quantity.label)} ({subject})"


def answers_text(look: Look, document: Document) -> str:
    tr, lines = look.tr, [look.say(document.title)] if document.title else []
    exercises = [(number, scene) for number, scene in enumerate(document.scenes, 1) if scene.script.exercise]
    for number, scene in exercises:
        answer = scene.script.answer
        if answer is None:
            outcome = tr("not answered")
        else:
            verdict = tr("right") if answer.correct else tr("wrong")
            outcome = f"{answer.given} — {verdict}, " + tr("attempts: {count}", count=answer.attempts)
        lines.append(f"{number}. {look.say(scene.title)}: {outcome}")
    solved = sum(bool(scene.script.answer and scene.script.answer.correct) for _, scene in exercises)
    return "\n".join([*lines, tr("Solved: {count} of {total}", count=solved, total=len(exercises)), ""])


class ExerciseBar(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, name = self.look, Message("Your answer")
        self.answer = Field(look, name, self._check, look.body)
        self.answer.setObjectName("answer")
        self.answer.setMaxLength(40)
        self.answer.setFixedSize(look.px(130), look.px(32))
        self.feedback = Label(look, size=look.value, name="feedback")
        self.hint = Button(look, Message("Hint"), self._show_hint)
        asking = group(
            control_label(look, name), self.answer, Button(look, Message("Check"), self.answer.commit)
        )
        layout = row(
            self.when(lambda scene: isinstance(scene.script.exercise, Question), asking),
            (self.feedback, 1),
            self.when(lambda scene: scene.script.exercise and scene.script.exercise.hint, self.hint),
            gap=14,
        )
        self.setLayout(row(Plate(look, layout, down=4, height=44)))

    def draw(self, scene: Scene) -> None:
        exercise, answer, c, tr = scene.script.exercise, scene.script.answer, self.look.colours, self.look.tr
        at = attempt_at(self.store.document, self.player.shown_snapshot)
        if isinstance(exercise, Goal):
            self._draw_goal(exercise, at)
            return
        self.answer.show_text(answer.given if answer else "")
        known = not scene.cover and (scene.script.reveals or (answer and answer.correct))
        result = self._reading(exercise.quantity, at) if exercise and known else ""
        if answer is None:
            self.feedback.show_text(result or tr("Work it out, type it and press Enter."), c.muted)
        elif answer.correct:
            self.feedback.show_text("✓ " + tr("That is right.") + f"  {result}", c.good)
        else:
            cause = SLIPS[answer.slip] if answer.slip else Message("Not yet. Try again, or ask for a hint.")
            self.feedback.show_text(f"✗ {self.look.say(cause)}  {result}", c.warning)

    def _draw_goal(self, goal: Goal, at: Attempt) -> None:
        c, tr = self.look.colours, self.look.tr
        conditions = "    ".join(self._condition_text(condition, at) for condition in goal.conditions)
        if not keeps_the_problem(at):
            self.feedback.show_text(tr("The problem itself has changed. Press R to restore it."), c.warning)
        elif is_met(goal, at):
            self.feedback.show_text(tr("Goal reached!") + f"    {conditions}", c.good)
        else:
            self.feedback.show_text(conditions, c.ink)

    def _reading(self, asked: Asked, at: Attempt) -> str:
        return f"{quantity_name(self.look, asked, self.store.scene)}: {measure_text(asked, at)}"

    def _condition_text(self, condition: Condition, at: Attempt) -> str:
        limits = (("≥", condition.at_least), ("≤", condition.at_most))
        bounds = ", ".join(f"{sign} {show_exact(bound)}" for sign, bound in limits if bound is not None)
        return f"{'✓' if holds(condition, at) else '○'} {self._reading(condition.quantity, at)} ({bounds})"

    def _check(self, text: str) -> bool:
        return self.store.edit_document(lambda d: answering(d, text, self.player.shown_snapshot), self.answer)

    def _show_hint(self) -> None:
        if exercise := self.store.scene.script.exercise:
            self.store.notify(exercise.hint, self.hint)
