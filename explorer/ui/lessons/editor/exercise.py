"""The editor's Exercise tab."""

from collections.abc import Callable
from functools import partial
from types import NoneType
from typing import NamedTuple

from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.lessons.authoring import with_exercise
from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.lessons.script import Exercise, Goal, Question, Quiz
from explorer.messages import Message
from explorer.ui.lessons.editor.exercise_kinds import (
    GoalForm,
    QuestionForm,
    QuizForm,
    new_goal,
    new_question,
    new_quiz,
    reworded,
)
from explorer.ui.lessons.editor.form import Form, TextBinding
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, group, row
from explorer.values import replace


class _Kind(NamedTuple):
    """One choice of what a scene asks: its button's label, its exercise's class, and what makes a new one."""

    label: Message
    exercise_class: type
    make: Callable[[Scene], Exercise | None]

    def is_chosen(self, document: Document) -> bool:
        return isinstance(document.scene.script.exercise, self.exercise_class)


_KINDS = (
    _Kind(Message("None"), NoneType, lambda _: None),
    _Kind(Message("A number"), Question, new_question),
    _Kind(Message("A choice"), Quiz, lambda _: new_quiz()),
    _Kind(Message("A goal"), Goal, new_goal),
)


def _exercise_or_blank(document: Document) -> Exercise:
    return document.scene.script.exercise or Question()


_ASK = TextBinding(
    get=lambda document: _exercise_or_blank(document).ask,
    set=lambda document, text: reworded(document, lambda exercise: replace(exercise, ask=text)),
)
_HINT = TextBinding(
    get=lambda document: _exercise_or_blank(document).hint,
    set=lambda document, text: reworded(document, lambda exercise: replace(exercise, hint=text)),
)


class ExerciseForm(Form):
    """The form for a scene's exercise: its kind, its question and hint, and the details of that kind."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # What was written for each kind, by the scene's id, so that trying another kind loses nothing.
        self._put_aside: dict[tuple[str, type], Exercise | None] = {}
        details = self.when(lambda scene: scene.script.exercise, self._build_details())
        kinds = [self.toggle(kind.label, kind.is_chosen, partial(self._with_kind, kind)) for kind in _KINDS]
        self.setLayout(column(row(*kinds, gap=3), details, None, gap=8))

    def _build_details(self) -> QWidget:
        ask = self.text_box(Message("Question"), _ASK, advice=Message("Question"))
        ask.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        ask.setFixedHeight(self.look.px(72))
        forms = [
            self._shown_for(Question, QuestionForm(self.context)),
            self._shown_for(Quiz, QuizForm(self.context)),
            self._shown_for(Goal, GoalForm(self.context)),
        ]
        hint = self.text_line(Message("Hint"), _HINT)
        advice = Message("To hand the lesson out without your trial answers, save a copy for students.")
        footnote = small_print(self.look, advice, lines=2, align=TOP_LEFT)
        return group(column(ask, *forms, hint, footnote, gap=5))

    def _shown_for(self, exercise_class: type, form: Form) -> Form:
        """The form, which is now shown only while the scene's exercise is of this class."""
        return self.add(self.when(lambda scene: isinstance(scene.script.exercise, exercise_class), form))

    def _with_kind(self, kind: _Kind, document: Document) -> Document:
        """The document with an exercise of another kind. The question and the hint are carried over."""
        if kind.is_chosen(document):
            return document
        scene = document.scene
        old = scene.script.exercise
        self._put_aside[scene.id, type(old)] = old
        new = self._put_aside.get((scene.id, kind.exercise_class), kind.make(scene))
        if old and new:
            new = replace(new, ask=old.ask, hint=old.hint)
        return with_exercise(document, new)
