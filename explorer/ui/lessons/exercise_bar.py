"""Answering a question, or working towards a goal."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy

from explorer.lessons.exercises import (
    answering,
    as_asked,
    attempt_at,
    choosing_option,
    holds,
    is_met,
    keeps_the_problem,
    measure_text,
)
from explorer.lessons.scene import Scene
from explorer.lessons.script import MAX_OPTIONS, Asked, Condition, Goal, Question, Quiz, Script
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.text import one_line
from explorer.topics.quantity import Attempt
from explorer.topics.registry import SLIPS
from explorer.ui.lessons.answer_entry import AnswerEntry
from explorer.ui.lessons.prose import Prose
from explorer.ui.lessons.wording import bounds_of_condition, quantity_name, question_of
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.markdown import Block, Setting
from explorer.values import replace

_NUMBERS = "①②③④"


class Option(Button):
    """One of a choice's answers, which may hold LaTeX."""

    def paint_label(self, canvas: Canvas, rect: QRectF, ink: QColor) -> None:
        if "$" not in self.label:
            canvas.write(rect, self.label, self.look.small, ink, CENTRE)
            return
        block = Block(self.label, Setting(self.look, self.look.small, 10_000, 0, {}, str))
        scale = min(rect.width() / max(block.width, 1), rect.height() / max(block.height, 1), 1)
        canvas.save()
        canvas.translate(rect.center() - QPointF(block.width, block.height) * scale / 2)
        canvas.scale(scale, scale)
        block.paint(canvas, ink, ink)
        canvas.restore()


class ExerciseBar(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.question, self.hint = (
            Prose(self, each, look.value, look.px(84)) for each in ("question", "hint")
        )
        self.answer = AnswerEntry(look, self._check)
        self.answer.changed.connect(self._make_way_for_typing)
        self._moment, self._release = (
            (0, False),
            self.store.clock.timer(self, lambda: self.window().setFocus()),
        )
        self.feedback = Label(look, size=look.value, name="feedback")
        self.feedback.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.options = [Option(look, "", partial(self._choose, k), height=34) for k in range(MAX_OPTIONS)]
        for k, option in enumerate(self.options):
            option.setObjectName(f"option-{k}")
            option.setCheckable(True)
        hint = Button(look, Message("Hint"), self._show_hint)

        def has(kind: type) -> Callable[[Scene], bool]:
            return lambda scene: isinstance(scene.script.exercise, kind)

        def hint_applies(scene: Scene) -> bool:
            return bool(scene.script.exercise and scene.script.exercise.hint) and not scene.script.is_solved

        answering_row = row(
            self.control(self.answer, None, has(Question)),
            (self.feedback, 1),
            self.control(hint, None, lambda scene: hint_applies(scene) and not scene.script.hinted),
            gap=14,
        )
        layout = column(
            self.when(lambda scene: question_of(look, scene), self.question),
            self.when(has(Quiz), group(*((option, 1) for option in self.options))),
            answering_row,
            self.when(lambda scene: hint_applies(scene) and scene.script.hinted, self.hint),
            gap=4,
        )
        self.setLayout(row(Plate(look, layout, down=6)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def draw(self, scene: Scene) -> None:
        script, document = scene.script, self.store.document
        exercise, at = script.exercise, attempt_at(document, self.player.shown_snapshot)
        if (moment := (document.position, script.is_solved)) != self._moment:
            self._moment = moment
            if self.answer.hasFocus():
                # The field has done its job, and would swallow the letters that are commands.
                self._release.start(0)
        self.question.show_text(question_of(self.look, document.stored))
        self.hint.show_text(
            self.look.tr("Hint: {hint}", hint=exercise.hint) if exercise and script.hinted else ""
        )
        given = script.answer.given if script.answer and isinstance(exercise, Question) else ""
        self.answer.show_answer((document.position, exercise), given)
        self._make_way_for_typing()
        if isinstance(exercise, Goal):
            self._draw_goal(exercise, at)
            return
        if isinstance(exercise, Quiz):
            self._draw_options(exercise, script)
        if exercise:
            self._draw_verdict(script, "" if script.is_asking else self._right_answer(exercise, script, at))

    def _make_way_for_typing(self) -> None:
        """How an entry is read takes the place of the feedback, unless that shows the right answer."""
        script = self.store.scene.script
        shows_the_answer = script.is_solved or (bool(script.steps) and not script.is_asking)
        self.feedback.setHidden(self.answer.is_explaining and not shows_the_answer)

    def _draw_options(self, quiz: Quiz, script: Script) -> None:
        for k, button in enumerate(self.options):
            text = self.look.say(one_line(quiz.options[k])) if k < len(quiz.options) else ""
            button.setVisible(bool(text))
            if text:
                is_shown = script.is_solved or (script.steps and not script.is_asking)
                button.show_text(f"{_NUMBERS[k]}  {text}" + "  ✓" * bool(is_shown and k == quiz.right))
                button.setAccessibleName(button.label)
                button.setChecked(script.answer is not None and script.answer.given == str(k + 1))

    def _right_answer(self, exercise: Question | Quiz, script: Script, at: Attempt) -> str:
        if not (script.steps or script.is_solved):
            return ""
        if isinstance(exercise, Quiz):
            number = _NUMBERS[exercise.right]
            return "" if script.is_solved else self.look.tr("Answer: {outcome}", outcome=number)
        if exercise.quantity is None:
            return self.look.tr("Answer: {outcome}", outcome=show_exact(exercise.given, 4))
        return self._reading(exercise.quantity, as_asked(at))

    def _draw_verdict(self, script: Script, result: str) -> None:
        answer, c, tr = script.answer, self.look.colours, self.look.tr
        if answer and answer.correct:
            verdict = (
                tr("Right, but the answer was already shown.")
                if answer.after_reveal
                else tr("That is right.")
            )
            self.feedback.show_text(f"✓ {verdict}  {result}", c.good)
        elif answer:
            cause = SLIPS[answer.slip] if answer.slip else Message("Not yet. Try again.")
            self.feedback.show_text(f"✗ {self.look.say(cause)}  {result}", c.warning)
        elif result or self.look.figure:
            self.feedback.show_text(result, c.ink)
        elif isinstance(script.exercise, Quiz):
            self.feedback.show_text(tr("Choose one."), c.muted)
        elif script.answer_readouts and self.store.document.is_improvised:
            self.feedback.show_text(
                tr("The question is about the first numbers. R brings them back."), c.warning
            )
        else:
            self.feedback.show_text(tr("Type a number, or arithmetic such as e^2 + 1."), c.muted)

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
        return f"{quantity_name(self.look, asked, self.store.document.stored)}: {measure_text(asked, at)}"

    def _condition_text(self, condition: Condition, at: Attempt) -> str:
        mark = "✓" if holds(condition, at) else "○"
        goal = self.look.tr("goal: {bounds}", bounds=bounds_of_condition(condition).removeprefix("= "))
        return f"{mark} {self._reading(condition.quantity, at)} ({goal})"

    def take_key(self, text: str) -> None:
        """A number that is typed while no control wants it is meant as the answer."""
        exercise = self.store.scene.script.exercise
        if isinstance(exercise, Quiz) and text in map(str, range(1, len(exercise.options) + 1)):
            self._choose(int(text) - 1)
        elif isinstance(exercise, Question) and text and text in "0123456789-(el":
            self.answer.begin_typing(text)

    def _check(self, text: str) -> bool:
        snapshot = self.player.shown_snapshot
        return self.store.edit_document(lambda d: answering(d, text, snapshot), self.answer.field)

    def _choose(self, index: int) -> None:
        self.store.edit_document(lambda document: choosing_option(document, index))

    def _show_hint(self) -> None:
        scene = self.store.scene
        self.store.show(replace(scene, script=replace(scene.script, hinted=True)))
