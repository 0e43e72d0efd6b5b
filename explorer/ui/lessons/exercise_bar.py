"""The bar under a scene's cards, in which a student answers a question or follows a goal."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy

from explorer.lessons.exercises import (
    attempt_at,
    holds,
    is_a_safeguard,
    is_met,
    keeps_the_problem,
    reason_for,
)
from explorer.lessons.progress import Answer
from explorer.lessons.questions import as_asked, measure_text
from explorer.lessons.retry import next_retry
from explorer.lessons.scene import Scene
from explorer.lessons.script import MAX_OPTIONS, Asked, Condition, Goal, Question, Quiz
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.text import Text, one_line
from explorer.topics.quantity import Attempt
from explorer.ui.lessons import clicker
from explorer.ui.lessons.answer_entry import AnswerEntry
from explorer.ui.lessons.prose import Prose
from explorer.ui.lessons.wording import bounds_of_condition, quantity_name, question_of
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.markdown import Block
from explorer.ui.widgets.text_setting import Setting
from explorer.values import replace

_NUMBERS = "①②③④"
# A key that is pressed while no control wants it begins an answer, if it is one of these.
_BEGINS_AN_ANSWER = "0123456789-(el"
# An option is set on one line, however long, and then scaled to fit its button.
_UNLIMITED_WIDTH = 10_000


class Option(Button):
    """The button for one of a quiz's options, which may hold LaTeX."""

    def paint_label(self, canvas: Canvas, rect: QRectF, ink: QColor) -> None:
        if "$" not in self.label and "\\" not in self.label:
            canvas.write(rect, self.label, self.look.small, ink, CENTRE)
            return
        block = Block(self.label, Setting(self.look, self.look.small, _UNLIMITED_WIDTH, 0, {}, str))
        scale = min(rect.width() / max(block.width, 1), rect.height() / max(block.height, 1), 1)
        canvas.save()
        canvas.translate(rect.center() - QPointF(block.width, block.height) * scale / 2)
        canvas.scale(scale, scale)
        block.paint(canvas, ink, ink)
        canvas.restore()


class ExerciseBar(Panel):
    """The scene's exercise: its question, the way to answer it, the verdict, and the hint.

    One that `is_alone` has no cards above it. Its type is larger, so it spreads over more lines.
    """

    def __init__(self, context: Context, is_alone: bool = False) -> None:
        super().__init__(context)
        look = self.look
        self.question = Prose(self, "question", look.value, look.px(84))
        self.hint = Prose(self, "hint", look.value, look.px(84))
        self.reason = Prose(self, "reason", look.value, look.px(84))
        self.answer = AnswerEntry(look, self._check)
        self.answer.changed.connect(self._draw_feedback)
        self.feedback = Label(look, size=look.value, name="feedback")
        self.feedback.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.options = [self._make_option(index) for index in range(MAX_OPTIONS)]
        # The scene's id and whether it was solved, when the bar was last drawn.
        self._last_drawn = ("", False)
        self._release_focus = self.store.clock.timer(self, lambda: self.window().setFocus())

        hint_button = Button(look, Message("Hint"), self._show_hint)
        retry_button = Button(look, Message("Try again with new numbers"), self._try_again)
        back_button = Button(look, Message("Back to the scene"), self._end_the_retry)
        # The retry stays away from the right end, where a late click on Hint or Go there would land on it.
        answering_row = row(
            self.control(self.answer, None, lambda scene: isinstance(scene.script.exercise, Question)),
            self.control(retry_button, None, lambda _: next_retry(self.store.document)),
            self.control(back_button, None, lambda _: self.store.document.retry),
            None if is_alone else (self.feedback, 1),
            self.control(hint_button, None, lambda scene: self._has_hint(scene) and not scene.script.hinted),
            gap=14,
        )
        options_in_a_row = 2 if is_alone else MAX_OPTIONS
        option_rows = [
            row(*((option, 1) for option in self.options[first : first + options_in_a_row]), gap=6)
            for first in range(0, MAX_OPTIONS, options_in_a_row)
        ]
        options = group(column(*option_rows, gap=6))
        layout = column(
            self.when(lambda scene: question_of(look, scene), self.question),
            self.when(lambda scene: isinstance(scene.script.exercise, Quiz), options),
            answering_row,
            self.when(lambda _: self._written_reason(), self.reason),
            self.when(lambda scene: self._has_hint(scene) and scene.script.hinted, self.hint),
            gap=4,
        )
        if is_alone:
            layout.insertWidget(layout.indexOf(answering_row) + 1, self.feedback)
        self.setLayout(row(Plate(look, layout, down=6)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def _make_option(self, index: int) -> Option:
        option = Option(self.look, "", partial(self.store.choose_option, index), height=34)
        option.setObjectName(f"option-{index}")
        option.setCheckable(True)
        return option

    def _has_hint(self, scene: Scene) -> bool:
        document = self.store.document
        if document.lesson.is_test and not document.has_missed:
            return False
        exercise = scene.script.exercise
        return bool(exercise and exercise.hint) and not self._shows_the_answer()

    def _written_reason(self) -> Text:
        """What the author says about the student's last answer. It is Markdown, and has its own line."""
        document = self.store.document
        exercise = document.scene.script.exercise
        answer = document.answer
        if exercise is None or answer is None or answer.variant != document.variant:
            return ""
        reason = reason_for(answer, exercise)
        return "" if isinstance(reason, Message) else reason

    def _shows_the_answer(self) -> bool:
        """Whether the right answer is out: the student has found it, or a click has revealed it."""
        script = self.store.scene.script
        is_revealed = script.has_question and bool(script.steps) and not script.is_asking
        return is_revealed or self.store.document.is_solved

    def draw(self, scene: Scene) -> None:
        document = self.store.document
        exercise = scene.script.exercise
        if exercise is None:
            return
        answer = document.answer
        self._release_focus_when_done((scene.id, document.is_solved))
        self.question.show_text(question_of(self.look, document.starting_scene))
        self.hint.show_text(self.look.tr("Hint: {hint}", hint=exercise.hint) if scene.script.hinted else "")
        self.reason.show_text(self._written_reason())
        is_typed_here = answer and answer.variant == document.variant and isinstance(exercise, Question)
        given = answer.given if answer and is_typed_here else ""
        self.answer.show_answer((scene.id, document.variant, exercise), given)
        if isinstance(exercise, Quiz):
            self._draw_options(exercise, answer)
        self._draw_feedback()

    def _draw_feedback(self) -> None:
        """Fill the line beside the answer. A verdict never stands beside an entry that it is not about."""
        document = self.store.document
        script = document.scene.script
        exercise = script.exercise
        if exercise is None:
            return
        self.feedback.setHidden(self.answer.is_explaining and not self._shows_the_answer())
        at = attempt_at(document, self.player.shown_snapshot)
        if isinstance(exercise, Goal):
            self._draw_goal(exercise, at)
            return
        is_out = self._shows_the_answer() and not script.is_asking
        right_answer = self._right_answer(exercise, at) if is_out else ""
        if not self.answer.is_explaining:
            self._draw_verdict(document.answer, right_answer)
        elif document.is_solved:
            solved = self.look.tr("Already solved, so this is not marked.")
            self.feedback.show_text(f"{solved}  {right_answer}", self.look.colours.muted)
        else:
            self.feedback.show_text(right_answer, self.look.colours.ink)

    def _release_focus_when_done(self, drawn: tuple[str, bool]) -> None:
        """Once the field has done its job, it must not swallow the letters that are commands."""
        if drawn != self._last_drawn and self.answer.hasFocus():
            self._release_focus.start(0)
        self._last_drawn = drawn

    def _draw_options(self, quiz: Quiz, answer: Answer | None) -> None:
        for index, button in enumerate(self.options):
            text = self.look.say(one_line(quiz.options[index])) if index < len(quiz.options) else ""
            button.setVisible(bool(text))
            if not text:
                continue
            label = f"{_NUMBERS[index]}  {text}"
            if index == quiz.right and self._shows_the_answer():
                label += "  ✓"
            button.show_text(label)
            button.setAccessibleName(button.label)
            button.setChecked(answer is not None and answer.given == str(index + 1))

    def _right_answer(self, exercise: Question | Quiz, at: Attempt) -> str:
        """The right answer in words. A quiz that is solved has it on its button already."""
        if isinstance(exercise, Quiz):
            if self.store.document.is_solved:
                return ""
            return self.look.tr("Answer: {outcome}", outcome=_NUMBERS[exercise.right])
        if exercise.quantity is None:
            return self.look.tr("Answer: {outcome}", outcome=show_exact(exercise.given, 4))
        return self._named_value(exercise.quantity, as_asked(at))

    def _draw_verdict(self, answer: Answer | None, right_answer: str) -> None:
        colours = self.look.colours
        document = self.store.document
        script = document.scene.script
        if answer and answer.correct:
            self.feedback.show_text(f"✓ {self._praise(answer)}  {right_answer}", colours.good)
        elif answer and answer.variant == document.variant:
            cause = self._why_wrong(answer)
            self.feedback.show_text(f"✗ {self.look.say(cause)}  {right_answer}", colours.warning)
        elif right_answer or self.look.figure:
            self.feedback.show_text(right_answer, colours.ink)
        elif isinstance(script.exercise, Quiz) and self.look.presenting:
            self.feedback.show_text(Message("Choose one."), colours.muted)
        elif isinstance(script.exercise, Quiz):
            self.feedback.show_text(Message("Choose one. Your first choice counts."), colours.muted)
        elif script.answer_readouts and document.is_improvised:
            warning = Message("The question is about the first numbers. R brings them back.")
            self.feedback.show_text(warning, colours.warning)
        elif document.retry and isinstance(script.exercise, Question):
            within = show_exact(script.exercise.tolerance)
            advice = Message("The numbers are new, and this try counts. Be within ±{within}.", within=within)
            self.feedback.show_text(advice, colours.muted)
        elif document.lesson.is_test:
            advice = Message("Type a number, or arithmetic. Your first answer counts.")
            self.feedback.show_text(advice, colours.muted)
        else:
            self.feedback.show_text(Message("Type a number, or arithmetic such as e^2 + 1."), colours.muted)

    def _why_wrong(self, answer: Answer) -> Message:
        """The usual slip behind a wrong answer, or else only that it is wrong."""
        exercise = self.store.scene.script.exercise
        reason = reason_for(answer, exercise) if exercise else ""
        if isinstance(reason, Message):
            return reason
        return Message("That is not right.") if self._shows_the_answer() else Message("Not yet. Try again.")

    def _praise(self, answer: Answer) -> str:
        if answer.after_reveal:
            return self.look.tr("Right, but the answer was already shown.")
        if answer.after_miss:
            return self.look.tr("Right, but only the first attempt counts.")
        if answer.variant != self.store.document.variant:
            return self.look.tr("You solved this with new numbers.")
        return self.look.tr("That is right.")

    def _draw_goal(self, goal: Goal, at: Attempt) -> None:
        colours = self.look.colours
        conditions = "    ".join(
            self._condition_text(condition, at)
            for condition in goal.conditions
            if not (is_a_safeguard(condition) and holds(condition, at))
        )
        if not keeps_the_problem(at):
            warning = Message("The problem itself has changed. Press R to restore it.")
            self.feedback.show_text(warning, colours.warning)
        elif is_met(goal, at):
            self.feedback.show_text(self.look.tr("Goal reached!") + f"    {conditions}", colours.good)
        else:
            self.feedback.show_text(conditions, colours.ink)

    def _named_value(self, asked: Asked, at: Attempt) -> str:
        name = quantity_name(self.look, asked, self.store.document.starting_scene)
        return f"{name}: {measure_text(asked, at)}"

    def _condition_text(self, condition: Condition, at: Attempt) -> str:
        mark = "✓" if holds(condition, at) else "○"
        goal = self.look.tr("goal: {bounds}", bounds=bounds_of_condition(condition).removeprefix("= "))
        return f"{mark} {self._named_value(condition.quantity, at)} ({goal})"

    def take_key(self, text: str) -> None:
        """Take a key that no control wants. A number is meant as the answer."""
        exercise = self.store.scene.script.exercise
        if isinstance(exercise, Quiz) and text in map(str, range(1, len(exercise.options) + 1)):
            self.store.choose_option(int(text) - 1)
        elif isinstance(exercise, Question) and text and text in _BEGINS_AN_ANSWER:
            self.answer.begin_typing(text)

    def _check(self, text: str) -> bool:
        return self.store.answer(text, self.player.shown_snapshot, self.answer.field)

    def _try_again(self) -> None:
        # This whole bar may be about to be hidden, and Qt would pass the focus to a page's tab.
        self.window().setFocus()
        clicker.try_again(self.player)

    def _end_the_retry(self) -> None:
        self.window().setFocus()
        clicker.end_the_retry(self.player)

    def _show_hint(self) -> None:
        scene = self.store.scene
        self.store.show(replace(scene, script=replace(scene.script, hinted=True)))
