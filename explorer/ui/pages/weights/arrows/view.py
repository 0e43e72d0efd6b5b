"""How the Arrows view arranges its cards, and its controls."""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.weights.arrows.state import DATA_SETS, EXPERIMENT, with_class_count, with_data_set
from explorer.ui.cards.page import View
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.cards.training.setting import setting
from explorer.ui.cards.training.transport import with_transport
from explorer.ui.live.binding import bind
from explorer.ui.live.controls import Choice, slider_with_field
from explorer.ui.live.panel import Panel
from explorer.ui.pages.weights.arrows.cost import CostCard
from explorer.ui.pages.weights.arrows.map_card import ArrowsCard, boundary_choice
from explorer.ui.pages.weights.arrows.product import ProductCard
from explorer.ui.widgets.layout import column, row

CARDS = (ArrowsCard, ProductCard, CostCard)
_PENALTIES = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)


def arrange(view: View) -> QBoxLayout:
    arrows = view.card(ArrowsCard)
    numbers = column((view.card(ProductCard), 61), (view.card(CostCard), 39), gap=8)
    return column((row((arrows, 45), (numbers, 55), gap=8), 1), _transport(view), gap=6)


def _transport(view: View) -> QWidget:
    penalty = slider_with_field(view, Message("L2 penalty"), setting(lambda each: each.l2), _PENALTIES)
    return with_transport(view, view.control(penalty, "learning-rate"))


def _is_shown(scene: Scene) -> bool:
    return scene.view == "arrows"


def toolbar(panel: Panel) -> list[QWidget]:
    names: dict[str, Text] = {key: Message("Data: {name}", name=name) for key, name in DATA_SETS.items()}
    data_set = bind(EXPERIMENT, lambda experiment: experiment.data.recipe.name, with_data_set)
    count = bind(EXPERIMENT, lambda experiment: experiment.data.classes, with_class_count)
    return [
        panel.control(boundary_choice(panel), "options", _is_shown),
        panel.control(Choice(panel, Message("Data"), data_set, lambda _: names), "data", _is_shown),
        classes_stepper(panel, count, _is_shown),
    ]


def strips(view: View, cards: Collection[str]) -> list[QWidget]:
    if any(card.id in cards for card in CARDS):
        return [_transport(view)]
    return []
