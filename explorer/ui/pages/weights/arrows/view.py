"""How the Arrows view arranges its cards, and its controls."""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.topics.weights.arrows.state import EXPERIMENT, with_class_count
from explorer.ui.cards.page import View
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.binding import bind
from explorer.ui.live.panel import Panel
from explorer.ui.pages.weights.arrows.map_card import ArrowsCard
from explorer.ui.widgets.layout import column

CARDS = (ArrowsCard,)


def arrange(view: View) -> QBoxLayout:
    return column((view.card(ArrowsCard), 1), with_transport(view), gap=8)


def _is_shown(scene: Scene) -> bool:
    return scene.view == "arrows"


def toolbar(panel: Panel) -> list[QWidget]:
    count = bind(EXPERIMENT, lambda experiment: experiment.data.classes, with_class_count)
    return [classes_stepper(panel, count, _is_shown)]


def strips(view: View, cards: Collection[str]) -> list[QWidget]:
    if any(card.id in cards for card in CARDS):
        return [with_transport(view)]
    return []
