"""Which way should the scores move?"""

from PySide6.QtWidgets import QBoxLayout

from explorer.messages import Message
from explorer.topics.gradient.state import GRADIENT_OPTIONS, descended
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.scores import CLASS_COUNT
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.live.binding import option
from explorer.ui.live.controls import slider_with_field
from explorer.ui.live.player import Player
from explorer.ui.pages.gradient.chain_rule import ChainRuleCard
from explorer.ui.pages.gradient.pairs import PAIR_CARDS, pair_strip
from explorer.ui.pages.gradient.push import DescentCard, PushCard
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.layout import Plate, column, row
from explorer.ui.widgets.slider import evenly


def _step(player: Player, direction: int) -> None:
    if direction > 0:
        player.store.edit(lambda scene: scene.edited(descended).showing("gradient", "push"))


def _push(view: View) -> QBoxLayout:
    look, cards = view.look, row((view.card(PushCard), 5), (view.card(DescentCard), 2))
    step = Button(
        look, look.tr("Step") + "  z ← z − η(a − y)", lambda: _step(view.player, 1), Message("Step")
    )
    rate = option(GRADIENT_OPTIONS, lambda options: options.rate)
    controls = row(
        step, (slider_with_field(view, Message("Learning rate η"), rate, evenly(0.1, 5, 0.1)), 1), gap=24
    )
    return column((cards, 1), view.control(Plate(look, controls, height=54)))


def _pairs(view: View) -> QBoxLayout:
    return column((row(*((view.card(kind), 1) for kind in PAIR_CARDS)), 1), pair_strip(view))


PAGE = Page(
    cards=(PushCard, DescentCard, ChainRuleCard, *PAIR_CARDS),
    views={"push": _push, "chain-rule": lambda view: row(view.card(ChainRuleCard)), "matched-pairs": _pairs},
    toolbar=lambda panel: [classes_stepper(panel, CLASS_COUNT)],
    step=_step,
)
