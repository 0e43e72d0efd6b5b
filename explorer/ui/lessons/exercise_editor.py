"""Putting a question or a goal into a scene."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from explorer.checks import check_number
from explorer.lessons.document import Document
from explorer.lessons.script import MAX_CONDITIONS, Asked, Condition, Goal, Question
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.notation.typed import parse_number
from explorer.text import Text
from explorer.topics.registry import QUANTITIES
from explorer.ui.lessons.exercise_bar import quantity_name
from explorer.ui.lessons.form import Form
from explorer.ui.live.binding import setter
from explorer.ui.live.panel import Context
from explorer.ui.widgets.buttons import Button, MenuButton, add_option
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, group, row
from explorer.values import replace

_FIRST_CONDITION = Condition(Asked("probability"), at_least=0.9)


def _question(document: Document) -> Question:
    exercise = document.scene.script.exercise
    return exercise if isinstance(exercise, Question) else Question(Asked("probability"))


def _conditions(document: Document) -> tuple[Condition, ...]:
    exercise = document.scene.script.exercise
    return exercise.conditions if isinstance(exercise, Goal) else ()


def _setting(document: Document, exercise: Question | Goal | None) -> Document:
    return document.scripting(replace(document.scene.script, exercise=exercise, answer=None))


def _with_conditions(document: Document, conditions: tuple[Condition, ...]) -> Document:
    goal = document.scene.script.exercise
    return _setting(document, replace(goal, conditions=conditions)) if isinstance(goal, Goal) else document


def _with_hint(document: Document, hint: Text) -> Document:
    exercise = document.scene.script.exercise
    return _setting(document, exercise and replace(exercise, hint=hint))


def _bounded(text: str, low: float = -1e300) -> float:
    value = parse_number(text)
    check_number(text, value, low, 1e300)
    return value


class ExerciseEditor(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        kinds = {
            Message("None"): None,
            Message("Predict a number"): Question(Asked("probability")),
            Message("Reach a goal"): Goal((_FIRST_CONDITION,)),
        }
        choices = [self._kind(name, blank) for name, blank in kinds.items()]
        question = group(
            (
                self._quantity(
                    lambda d: _question(d).quantity,
                    lambda d, quantity: _setting(d, replace(_question(d), quantity=quantity)),
                ),
                2,
            ),
            (
                self.field(
                    Message("Tolerance"),
                    lambda d: show_exact(_question(d).tolerance),
                    lambda d, text: _setting(d, replace(_question(d), tolerance=_bounded(text, 0))),
                ),
                1,
            ),
        )
        more = Button(
            self.look,
            Message("Add a condition"),
            lambda: self.store.edit_document(
                lambda d: _with_conditions(d, (*_conditions(d), _FIRST_CONDITION))
            ),
            height=30,
        )
        hint = self.text(
            Message("Hint"),
            lambda d: d.scene.script.exercise.hint if d.scene.script.exercise else "",
            _with_hint,
        )
        self.setLayout(
            column(
                row(
                    control_label(self.look, Message("Exercise")),
                    *choices,
                    None,
                    self.when(lambda _: 0 < len(_conditions(self.store.document)) < MAX_CONDITIONS, more),
                    gap=4,
                ),
                self.when(lambda scene: isinstance(scene.script.exercise, Question), question),
                *(self._condition(place) for place in range(MAX_CONDITIONS)),
                self.when(lambda scene: scene.script.exercise, hint),
                gap=4,
            )
        )

    def _kind(self, name: Text, blank: Question | Goal | None) -> Button:
        def is_chosen(document: Document) -> bool:
            return type(document.scene.script.exercise) is type(blank)

        return self.toggle(name, is_chosen, lambda d: d if is_chosen(d) else _setting(d, blank))

    def _quantity(
        self, get: Callable[[Document], Asked], put: Callable[[Document, Asked], Document]
    ) -> QWidget:
        def fill(menu: QMenu) -> None:
            scene = self.store.scene
            for name, definition in QUANTITIES.items():
                count = len(definition.subjects(scene.states)) if definition.subjects else 1
                for quantity in (Asked(name, index) for index in range(count)):
                    choose = partial(self.store.edit_document, partial(lambda q, d: put(d, q), quantity))
                    add_option(
                        menu,
                        quantity_name(self.look, quantity, scene),
                        choose,
                        quantity == get(self.store.document),
                    )

        button = MenuButton(self.look, "", fill, Message("Quantity"), 30)
        self.watch(lambda scene: button.show_text(quantity_name(self.look, get(self.store.document), scene)))
        return button

    def _condition(self, place: int) -> QWidget:
        def get(document: Document) -> Condition:
            return (*_conditions(document), *[_FIRST_CONDITION] * MAX_CONDITIONS)[place]

        def put(document: Document, *new: Condition) -> Document:
            old = _conditions(document)
            return (
                _with_conditions(document, (*old[:place], *new, *old[place + 1 :]))
                if place < len(old)
                else document
            )

        def bound(field: Callable[[Condition], float | None], label: Text) -> QWidget:
            changed = setter(Condition, field)
            return self.field(
                label,
                lambda d: "" if (value := field(get(d))) is None else show_exact(value),
                lambda d, text: put(d, changed(get(d), _bounded(text) if text.strip() else None)),
            )

        remove = Button(self.look, "✕", lambda: self.store.edit_document(put), Message("Delete"), 30)
        line = group(
            (
                self._quantity(
                    lambda d: get(d).quantity, lambda d, quantity: put(d, replace(get(d), quantity=quantity))
                ),
                2,
            ),
            (bound(lambda condition: condition.at_least, Message("at least")), 1),
            (bound(lambda condition: condition.at_most, Message("at most")), 1),
            self.when(lambda _: len(_conditions(self.store.document)) > 1, remove),
        )
        return self.when(lambda _: place < len(_conditions(self.store.document)), line)
