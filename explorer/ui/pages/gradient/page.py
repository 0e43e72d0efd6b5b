"""The Gradient page: its cards, and how each view arranges them."""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.gradient.push import gradient_at_temperature
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.ui.cards.link import Link
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.scores import CLASS_COUNT, ScoresCard
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.cards.unused_temperature import temperature_notice
from explorer.ui.live.panel import Panel
from explorer.ui.live.player import Player
from explorer.ui.pages.gradient.chain_rule import JacobianCard, RoutesCard, RoutesStrip
from explorer.ui.pages.gradient.downhill import DownhillCard
from explorer.ui.pages.gradient.pairs import PAIR_CARDS, pair_strip
from explorer.ui.pages.gradient.push import GapCard, PushCard, step_strip, take_step
from explorer.ui.widgets.label import caption
from explorer.ui.widgets.layout import column, row


def _step(player: Player, direction: int) -> None:
    """Answer the keys that step. Gradient descent cannot be stepped backwards."""
    if direction > 0:
        take_step(player.store)


def _push(view: View) -> QBoxLayout:
    gap = view.card(GapCard)
    push = view.card(PushCard)
    downhill = view.card(DownhillCard)
    Link(view, "→", push)
    Link(view, "→", downhill)
    cards = row((gap, 372), (push, 420), (downhill, 440))
    return column((cards, 1), step_strip(view))


def _chain_rule(view: View) -> QBoxLayout:
    cards = row((view.card(ScoresCard), 300), (view.card(RoutesCard), 590), (view.card(JacobianCard), 346))
    return column((cards, 1), view.add(RoutesStrip(view.context)))


def _matched_pairs(view: View) -> QBoxLayout:
    cards = [(view.card(card), 1) for card in PAIR_CARDS]
    point = Message(
        "An output and a loss are matched when the derivative is the error a − y. "
        "Unmatched, a very wrong model hardly learns."
    )
    return column(caption(view.look, point), (row(*cards), 1), pair_strip(view), gap=6)


def _toolbar(panel: Panel) -> list[QWidget]:
    return [classes_stepper(panel, CLASS_COUNT, lambda scene: scene.view != "matched-pairs")]


def _strips(view: View, card_ids: Collection[str]) -> list[QWidget]:
    """The strip that goes under these cards, when a lesson shows them without their view."""
    if RoutesCard.id in card_ids or JacobianCard.id in card_ids:
        return [view.add(RoutesStrip(view.context))]
    if any(card.id in card_ids for card in PAIR_CARDS):
        return [pair_strip(view)]
    return [step_strip(view)]


def _shows_the_logits(scene: Scene) -> bool:
    """Whether some card shows the Softmax page's logits. The matched pairs have a logit of their own."""
    if cards := scene.singled_out_cards:
        return not set(cards) <= {card.id for card in PAIR_CARDS}
    return scene.view != "matched-pairs"


def _notices(view: View) -> list[QWidget]:
    def ignored_temperature(scene: Scene) -> float:
        return scene[SOFTMAX_OPTIONS].temperature if _shows_the_logits(scene) else 1.0

    def relation(scene: Scene) -> Message:
        return gradient_at_temperature(scene[LOGITS], ignored_temperature(scene), scene.cover)

    return [temperature_notice(view, ignored_temperature, relation=relation)]


PAGE = Page(
    cards=(GapCard, PushCard, DownhillCard, ScoresCard, RoutesCard, JacobianCard, *PAIR_CARDS),
    views={"push": _push, "chain-rule": _chain_rule, "matched-pairs": _matched_pairs},
    toolbar=_toolbar,
    strips=_strips,
    notices=_notices,
    step=_step,
)
