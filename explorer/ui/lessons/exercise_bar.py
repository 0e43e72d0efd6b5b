"""Answering a question, or working towards a goal."""

from explorer.notation.numbers import show_exact
from explorer.scenes.document import Document
from explorer.scenes.exercises import holds, is_met, keeps_the_problem, mark, measure_text
from explorer.scenes.quantities import QUANTITIES, SLIPS, Situation
from explorer.scenes.scene import Scene
from explorer.scenes.script import Answer, Condition, Goal, Quantity, Question
from explorer.ui.controls.buttons import Button
from explorer.ui.controls.fields import Field
from explorer.ui.controls.label import Label, control_label
from explorer.ui.controls.layout import Card, group, row
from explorer.ui.language import say, tr
from explorer.ui.pages.common import names_of
from explorer.ui.panel import Panel
from explorer.ui.player import TRAINING_PAGES, Player
from explorer.ui.theme import colours, look, px


def situation(player: Player) -> Situation:
    snapshot = player.snapshot if player.store.scene.page in TRAINING_PAGES else None
    return Situation(player.store.scene, player.store.document.stored, snapshot)


def quantity_name(quantity: Quantity, scene: Scene) -> str:
    kind, names = QUANTITIES[quantity.name], names_of(scene.logits.names)
    if not kind.indexed:
        return say(kind.label)
    by_name = quantity.name != "half-squared" and quantity.index < len(names)
    return f"{say(kind.label)} ({names[quantity.index] if by_name else quantity.index + 1})"


def answers_text(document: Document) -> str:
    lines = [say(document.title)] if document.title else []
    exercises = [(number, scene) for number, scene in enumerate(document.scenes, 1) if scene.script.exercise]
    for number, scene in exercises:
        answer = scene.script.answer
        if answer is None:
            outcome = tr("not answered")
        else:
            verdict = tr("right") if answer.correct else tr("wrong")
            outcome = f"{answer.given} — {verdict}, {tr('attempts: {count}', count=answer.attempts)}"
        lines.append(f"{number}. {say(scene.title)}: {outcome}")
    solved = sum(bool(scene.script.answer and scene.script.answer.correct) for _, scene in exercises)
    return "\n".join([*lines, tr("Solved: {count} of {total}", count=solved, total=len(exercises)), ""])


def _reading(quantity: Quantity, at: Situation) -> str:
    return f"{quantity_name(quantity, at.scene)}: {measure_text(quantity, at)}"


def _condition_text(condition: Condition, at: Situation) -> str:
    bounds = [
        f"{sign} {show_exact(bound)}"
        for sign, bound in (("≥", condition.at_least), ("≤", condition.at_most))
        if bound is not None
    ]
    state = "✓" if holds(condition, at) else "○"
    return f"{state} {_reading(condition.quantity, at)} ({', '.join(bounds)})"


class ExerciseBar(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.answer = Field(tr("Your answer"), self._check, look().body)
        self.answer.setObjectName("answer")
        self.answer.setMaxLength(40)
        self.answer.setFixedSize(px(130), px(32))
        self.feedback = Label(size=max(look().small, px(18)), name="feedback")
        asking = group(control_label(tr("Your answer")), self.answer, Button(tr("Check"), self.answer.commit))
        hint = self.when(
            lambda scene: scene.script.exercise and scene.script.exercise.hint, Button(tr("Hint"), self._hint)
        )
        self._hint_button = hint
        layout = row(
            self.when(lambda scene: isinstance(scene.script.exercise, Question), asking),
            (self.feedback, 1),
            hint,
            gap=14,
        )
        self.setLayout(row(Card(layout, down=4, height=44)))

    def draw(self, scene: Scene) -> None:
        exercise, answer, c = scene.script.exercise, scene.script.answer, colours()
        if isinstance(exercise, Goal):
            self._draw_goal(exercise, answer)
            return
        self.answer.show_text(answer.given if answer else "")
        if exercise and not scene.script.covered and (scene.script.reveals or (answer and answer.correct)):
            result = _reading(exercise.quantity, situation(self.player))
        else:
            result = ""
        if answer is None:
            self.feedback.show_text(result or tr("Work it out, type it and press Enter."), c.muted)
        elif answer.correct:
            self.feedback.show_text(f"✓ {tr('That is right.')}  {result}", c.good)
        else:
            cause = say(SLIPS[answer.slip]) if answer.slip else tr("Not yet. Try again, or ask for a hint.")
            self.feedback.show_text(f"✗ {cause}  {result}", c.warning)

    def _draw_goal(self, goal: Goal, answer: Answer | None) -> None:
        at, c = situation(self.player), colours()
        conditions = "    ".join(_condition_text(condition, at) for condition in goal.conditions)
        if not keeps_the_problem(at):
            self.feedback.show_text(tr("The problem itself has changed. Press R to restore it."), c.warning)
        elif is_met(goal, at):
            self.feedback.show_text(f"{tr('Goal reached!')}    {conditions}", c.good)
            if answer is None or not answer.correct:
                # Written down as it is seen; nothing else on screen depends on it.
                given = ", ".join(measure_text(condition.quantity, at) for condition in goal.conditions)
                self.store.document = self.store.document.answered(Answer(given, True))
        else:
            self.feedback.show_text(conditions, c.ink)

    def _check(self, text: str) -> bool:
        def answered(document: Document) -> Document:
            question = document.scene.script.exercise
            if not isinstance(question, Question):
                return document
            answer = mark(question, text, situation(self.player))
            document = document.answered(answer)
            return document.revealing(len(document.scene.script.reveals)) if answer.correct else document

        return self.store.edit_document(answered, self.answer)

    def _hint(self) -> None:
        if exercise := self.store.scene.script.exercise:
            self.store.noticed.emit(say(exercise.hint), self._hint_button)
