"""How the Landscape view arranges its cards and its controls."""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.ui.cards.page import View
from explorer.ui.pages.weights.landscape.controls import strip
from explorer.ui.pages.weights.landscape.landscape_card import LandscapeCard
from explorer.ui.pages.weights.landscape.model_card import ModelCard
from explorer.ui.pages.weights.landscape.step_card import StepCard
from explorer.ui.widgets.layout import column, row

CARDS = (ModelCard, LandscapeCard, StepCard)


def arrange(view: View) -> QBoxLayout:
    cards = row((view.card(ModelCard), 330), (view.card(LandscapeCard), 570), (view.card(StepCard), 340))
    return column((cards, 1), strip(view), gap=8)


def strips(view: View, cards: Collection[str]) -> list[QWidget]:
    """What goes under those of these cards that a lesson shows."""
    if any(card.id in cards for card in CARDS):
        return [strip(view)]
    return []
