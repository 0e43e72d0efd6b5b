"""How the One update view arranges its cards, and its controls."""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.weights.linear import animal_classes
from explorer.topics.weights.one_update.state import CLASSES, UPDATE
from explorer.ui.cards.page import View
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Choice, segmented
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.weights.one_update.outer_product import OuterProductCard
from explorer.ui.pages.weights.one_update.predict import TRUE_CLASS, PredictCard
from explorer.ui.pages.weights.one_update.step import StepCard, StepStrip, take_a_step
from explorer.ui.widgets.layout import column, row

CARDS = (PredictCard, OuterProductCard, StepCard)
_WIDTHS = (340, 450, 450)
# A batch has two more columns of errors.
_WIDTHS_FOR_A_BATCH = (340, 535, 365)


def arrange(view: View) -> QBoxLayout:
    predict, product, step = map(view.card, CARDS)
    cards = row(predict, product, step, gap=8)

    def share_the_width(scene: Scene) -> None:
        widths = _WIDTHS_FOR_A_BATCH if scene[UPDATE].batch else _WIDTHS
        for index, width in enumerate(widths):
            cards.setStretch(index, width)

    view.watch(share_the_width)
    return column((cards, 1), view.add(StepStrip(view.context)), gap=6)


def step_by(player: Player, direction: int) -> None:
    """What the Step keys do. Undo is the way back."""
    if direction > 0:
        take_a_step(player.store)


def _is_shown(scene: Scene) -> bool:
    return scene.view == "one-update"


def toolbar(panel: Panel) -> list[QWidget]:
    names = animal_classes(CLASSES).names
    classes: dict[int, Text] = {k: Message("True class: {name}", name=name) for k, name in enumerate(names)}
    true_class = Choice(panel, Message("True class"), TRUE_CLASS, lambda _: classes)
    sizes: dict[bool, Text] = {False: Message("One example"), True: Message("A batch of 3")}
    batch = segmented(panel, option(UPDATE, lambda update: update.batch), sizes)
    return [panel.control(true_class, "options", _is_shown), panel.control(batch, "options", _is_shown)]


def strips(view: View, cards: Collection[str]) -> list[QWidget]:
    if any(card.id in cards for card in CARDS):
        return [view.add(StepStrip(view.context))]
    return []
