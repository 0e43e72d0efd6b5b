"""Putting a question or a goal into a scene."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from explorer.checks import check_number
from explorer.notation.numbers import show_exact
from explorer.notation.typed import parse_number
from explorer.scenes.document import Document
from explorer.scenes.quantities import QUANTITIES
from explorer.scenes.script import MAX_CONDITIONS, Condition, Goal, Quantity, Question
from explorer.ui.controls.buttons import Button, MenuButton, add_option
from explorer.ui.controls.label import control_label
from explorer.ui.controls.layout import column, group, row
from explorer.ui.language import tr
from explorer.ui.lessons.exercise_bar import quantity_name
from explorer.ui.lessons.form import Form
from explorer.ui.player import Player
from explorer.values import replace

_FIRST_CONDITION = Condition(Quantity("probability"), at_least=0.9)


def _question(document: Document) -> Question:
    exercise = document.scene.script.exercise
    return exercise if isinstance(exercise, Question) else Question(Quantity("probability"))


def _conditions(document: Document) -> tuple[Condition, ...]:
    exercise = document.scene.script.exercise
    return exercise.conditions if isinstance(exercise, Goal) else ()


def _changing(document: Document, **fields: Any) -> Document:
    exercise = document.scene.script.exercise
    return document.scripting(exercise=exercise and replace(exercise, **fields), answer=None)


def _bounded(text: str, low: float = -1e300) -> float:
    value = parse_number(text)
    check_number(text, value, low, 1e300)
    return value


class ExerciseEditor(Form):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        kinds = {
            tr("None"): None,
            tr("Predict a number"): Question(Quantity("probability")),
            tr("Reach a goal"): Goal((_FIRST_CONDITION,)),
        }
        choices = [self._kind(name, blank) for name, blank in kinds.items()]
        question = group(
            (
                self._quantity(
                    lambda d: _question(d).quantity, lambda d, quantity: _changing(d, quantity=quantity)
                ),
                2,
            ),
            (
                self.field(
                    tr("Tolerance"),
                    lambda d: show_exact(_question(d).tolerance),
                    lambda d, text: _changing(d, tolerance=_bounded(text, 0)),
                ),
                1,
            ),
        )
        more = Button(
            tr("Add a condition"),
            lambda: self.store.edit_document(
                lambda d: _changing(d, conditions=(*_conditions(d), _FIRST_CONDITION))
            ),
            height=30,
        )
        hint = self.text(
            tr("Hint"),
            lambda d: d.scene.script.exercise.hint if d.scene.script.exercise else "",
            lambda d, text: _changing(d, hint=text),
        )
        self.setLayout(
            column(
                row(
                    control_label(tr("Exercise")),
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

    def _kind(self, name: str, blank: Question | Goal | None) -> Button:
        def is_chosen(document: Document) -> bool:
            return type(document.scene.script.exercise) is type(blank)

        return self.toggle(
            name, is_chosen, lambda d: d if is_chosen(d) else d.scripting(exercise=blank, answer=None)
        )

    def _quantity(
        self, get: Callable[[Document], Quantity], put: Callable[[Document, Quantity], Document]
    ) -> QWidget:
        def fill(menu: QMenu) -> None:
            scene = self.store.scene
            for name, kind in QUANTITIES.items():
                count = (
                    len(scene.batch.values if name == "half-squared" else scene.logits.names)
                    if kind.indexed
                    else 1
                )
                for quantity in (Quantity(name, index) for index in range(count)):
                    choose = partial(self.store.edit_document, partial(lambda q, d: put(d, q), quantity))
                    add_option(
                        menu, quantity_name(quantity, scene), choose, quantity == get(self.store.document)
                    )

        button = MenuButton("", fill, tr("Quantity"), 30)
        self.watch(lambda scene: button.show_text(quantity_name(get(self.store.document), scene) + " ▾"))
        return button

    def _condition(self, place: int) -> QWidget:
        def get(document: Document) -> Condition:
            return (*_conditions(document), *[_FIRST_CONDITION] * MAX_CONDITIONS)[place]

        def put(document: Document, *new: Condition) -> Document:
            old = _conditions(document)
            return (
                _changing(document, conditions=(*old[:place], *new, *old[place + 1 :]))
                if place < len(old)
                else document
            )

        def bound(name: str, label: str) -> QWidget:
            return self.field(
                label,
                lambda d: "" if getattr(get(d), name) is None else show_exact(getattr(get(d), name)),
                lambda d, text: put(d, replace(get(d), **{name: _bounded(text) if text.strip() else None})),
            )

        remove = Button("✕", lambda: self.store.edit_document(put), tr("Delete"), 30)
        line = group(
            (
                self._quantity(
                    lambda d: get(d).quantity, lambda d, quantity: put(d, replace(get(d), quantity=quantity))
                ),
                2,
            ),
            (bound("at_least", tr("at least")), 1),
            (bound("at_most", tr("at most")), 1),
            self.when(lambda _: len(_conditions(self.store.document)) > 1, remove),
        )
        return self.when(lambda _: place < len(_conditions(self.store.document)), line)
