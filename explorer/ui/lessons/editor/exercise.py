"""Putting a question or a goal into a scene."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from explorer.checks import check_number
from explorer.lessons.authoring import describing, with_exercise
from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.lessons.script import (
    MAX_CONDITIONS,
    MAX_OPTIONS,
    Asked,
    Condition,
    Exercise,
    Goal,
    Question,
    Quiz,
)
from explorer.messages import Message
from explorer.notation.expressions import parse_answer
from explorer.notation.numbers import show_exact
from explorer.text import Text
from explorer.ui.lessons.editor.form import Form
from explorer.ui.lessons.editor.text import quantity_menu
from explorer.ui.lessons.wording import quantity_name
from explorer.ui.live.binding import setter
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.widgets.buttons import Button, MenuButton, add_option
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, group, row
from explorer.values import replace

E = TypeVar("E", Question, Quiz, Goal)
_QUESTION, _QUIZ, _GOAL = Question(), Quiz(("A", "B")), Goal((Condition(Asked("probability"), at_least=0.9),))


def _of(document: Document, blank: E) -> E:
    """A form that is hidden still reads its fields."""
    exercise = document.scene.script.exercise
    return exercise if isinstance(exercise, type(blank)) else blank


def _worded(document: Document, change: Callable[[Exercise], Exercise]) -> Document:
    def reworded(scene: Scene) -> Scene:
        exercise = scene.script.exercise
        return replace(scene, script=replace(scene.script, exercise=exercise and change(exercise)))

    return describing(document, reworded)


def _bounded(text: str, low: float = -1e300) -> float:
    value = parse_answer(text)
    check_number(text, value, low, 1e300)
    return value


def _first_quantity(scene: Scene) -> Asked | None:
    return next((Asked(name) for name in scene.topic.quantities), None)


class ExerciseForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # Trying another kind of exercise does not lose what was written for this one.
        self._put_aside: dict[tuple[str, type], Exercise | None] = {}
        kinds: dict[Message, Callable[[Scene], Exercise | None]] = {
            Message("None"): lambda _: None,
            Message("A number"): lambda scene: Question(_first_quantity(scene)),
            Message("A choice"): lambda _: _QUIZ,
            Message("A goal"): lambda scene: Goal(
                (Condition(_first_quantity(scene) or Asked("accuracy-hidden"), at_least=0.9),)
            ),
        }

        def exercise(document: Document) -> Exercise:
            return document.scene.script.exercise or _QUESTION

        ask = self.box(
            Message("Question"),
            lambda d: exercise(d).ask,
            lambda d, text: _worded(d, lambda e: replace(e, ask=text)),
            Message("Question"),
        )
        ask.setFixedHeight(self.look.px(72))
        hint = self.line(
            Message("Hint"),
            lambda d: exercise(d).hint,
            lambda d, text: _worded(d, lambda e: replace(e, hint=text)),
        )
        trial = small_print(
            self.look,
            Message("To hand the lesson out without your trial answers, save a copy for students."),
            lines=2,
            align=TOP_LEFT,
        )
        parts = [
            self.when(
                partial(lambda kind, scene: isinstance(scene.script.exercise, kind), kind), group(layout)
            )
            for kind, layout in ((Question, self._question()), (Quiz, self._quiz()), (Goal, self._goal()))
        ]
        details = self.when(
            lambda scene: scene.script.exercise, group(column(ask, *parts, hint, trial, gap=5))
        )
        self.setLayout(
            column(
                row(*(self._kind(name, make) for name, make in kinds.items()), gap=3), details, None, gap=8
            )
        )

    def _kind(self, name: Text, make: Callable[[Scene], Exercise | None]) -> Button:
        def is_chosen(document: Document) -> bool:
            return type(document.scene.script.exercise) is type(make(document.scene))

        def choose(document: Document) -> Document:
            old, new = document.scene.script.exercise, make(document.scene)
            self._put_aside[document.scene.id, type(old)] = old
            new = self._put_aside.get((document.scene.id, type(new)), new)
            new = replace(new, ask=old.ask, hint=old.hint) if new and old else new
            return document if is_chosen(document) else with_exercise(document, new)

        return self.toggle(name, is_chosen, choose)

    def _quantity(
        self,
        get: Callable[[Document], Asked | None],
        put: Callable[[Document, Asked], Document],
        given: Callable[[Document], Document] | None = None,
    ) -> QWidget:
        own = Message("A number that I give")

        def fill(menu: QMenu) -> None:
            quantity_menu(
                self.look,
                self.store.scene,
                menu,
                lambda asked: self.store.edit_document(lambda d: put(d, asked)),
            )
            if given:
                add_option(menu, self.look.say(own), partial(self.store.edit_document, given))

        button = MenuButton(self.look, "", fill, Message("Quantity"), 28)
        self.watch(
            lambda s: button.show_text(
                quantity_name(self.look, asked, s) if (asked := get(self.store.document)) else own
            )
        )
        return button

    def _question(self) -> QBoxLayout:
        def asking(document: Document, quantity: Asked | None = None) -> Document:
            return with_exercise(document, replace(_of(document, _QUESTION), quantity=quantity))

        def number(name: Message, field: Callable[[Question], float], low: float) -> QWidget:
            changed = setter(Question, field)
            return self.field(
                name,
                lambda d: show_exact(field(_of(d, _QUESTION))),
                lambda d, text: with_exercise(d, changed(_of(d, _QUESTION), _bounded(text, low))),
            )

        given = self.when(
            lambda _: _of(self.store.document, _QUESTION).quantity is None,
            number(Message("Answer"), lambda q: q.given, -1e300),
        )
        numbers = row(given, number(Message("Tolerance"), lambda question: question.tolerance, 0), None)
        return column(self._quantity(lambda d: _of(d, _QUESTION).quantity, asking, asking), numbers, gap=5)

    def _quiz(self) -> QBoxLayout:
        def option(place: int) -> QWidget:
            def put(document: Document, text: Text) -> Document:
                quiz = _of(document, _QUIZ)
                options = [*quiz.options, *[""] * MAX_OPTIONS][:MAX_OPTIONS]
                options[place] = text
                count = max(2, *(k + 1 for k, each in enumerate(options) if each), 0)
                return _worded(
                    document,
                    lambda _: replace(quiz, options=tuple(options[:count]), right=min(quiz.right, count - 1)),
                )

            def make_right(document: Document) -> Document:
                quiz = _of(document, _QUIZ)
                return (
                    with_exercise(document, replace(quiz, right=place))
                    if place < len(quiz.options)
                    else document
                )

            line = self.line(
                Message("Option {number}", number=place + 1),
                lambda d: (*_of(d, _QUIZ).options, "", "")[place],
                put,
            )
            return group(
                (line, 1), self.toggle(Message("right"), lambda d: _of(d, _QUIZ).right == place, make_right)
            )

        return column(*map(option, range(MAX_OPTIONS)), gap=3)

    def _goal(self) -> QBoxLayout:
        def longer(document: Document) -> Document:
            goal = _of(document, _GOAL)
            return with_exercise(document, replace(goal, conditions=(*goal.conditions, goal.conditions[-1])))

        more = self.when(
            lambda _: len(_of(self.store.document, _GOAL).conditions) < MAX_CONDITIONS,
            self.button(Message("Add a condition"), longer),
        )
        return column(*map(self._condition, range(MAX_CONDITIONS)), more, gap=5)

    def _condition(self, place: int) -> QWidget:
        def conditions(document: Document) -> tuple[Condition, ...]:
            return _of(document, _GOAL).conditions

        def get(document: Document) -> Condition:
            return (conditions(document) * MAX_CONDITIONS)[place]

        def put(document: Document, *new: Condition) -> Document:
            old = conditions(document)
            return with_exercise(
                document, replace(_of(document, _GOAL), conditions=(*old[:place], *new, *old[place + 1 :]))
            )

        def bound(field: Callable[[Condition], float | None], label: Text) -> QWidget:
            changed = setter(Condition, field)
            return self.field(
                label,
                lambda d: "" if (value := field(get(d))) is None else show_exact(value),
                lambda d, text: put(d, changed(get(d), _bounded(text) if text.strip() else None)),
            )

        quantity = self._quantity(
            lambda d: get(d).quantity, lambda d, asked: put(d, replace(get(d), quantity=asked))
        )
        remove = self.when(
            lambda _: len(conditions(self.store.document)) > 1, self.button("✕", put, Message("Delete"))
        )
        bounds = row(
            bound(lambda c: c.at_least, Message("at least")),
            bound(lambda c: c.at_most, Message("at most")),
            None,
        )
        return self.when(
            lambda _: place < len(conditions(self.store.document)),
            group(column(row((quantity, 1), remove), bounds, gap=2)),
        )
