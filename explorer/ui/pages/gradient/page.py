"""Which way should the scores move?"""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.messages import Message
from explorer.topics.gradient.push import read_push
from explorer.topics.gradient.state import GRADIENT_OPTIONS, descended
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.ui.cards.link import Link
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.scores import CLASS_COUNT, ScoresCard, edit_logits
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.live.binding import option
from explorer.ui.live.controls import slider_with_field
from explorer.ui.live.player import Player
from explorer.ui.pages.gradient.chain_rule import JacobianCard, RoutesCard, RoutesStrip
from explorer.ui.pages.gradient.downhill import DownhillCard
from explorer.ui.pages.gradient.pairs import PAIR_CARDS, pair_strip
from explorer.ui.pages.gradient.push import GapCard, PushCard
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.slider import evenly


def _step(player: Player, direction: int) -> None:
    if direction > 0:
        player.store.edit(lambda s: (s if s.cards else s.showing("gradient", "push")).edited(descended))


def _push(view: View) -> QBoxLayout:
    gap, push, downhill = map(view.card, (GapCard, PushCard, DownhillCard))
    Link(view, "→", push)
    Link(view, "→", downhill)
    return column((row((gap, 372), (push, 372), (downhill, 488)), 1), _step_strip(view))


def _step_strip(view: View) -> QWidget:
    look = view.look
    step = MainButton(look, Message("Take a step"), lambda: _step(view.player, 1))
    reset = Button(look, Message("Reset"), lambda: edit_logits(view.store, Logits.before_the_steps))
    size = option(GRADIENT_OPTIONS, lambda options: options.rate)
    controls = group(
        step, reset, (slider_with_field(view, Message("Step size η"), size, evenly(0.1, 5, 0.1)), 1), gap=10
    )
    rule = Formula(look, Message("Step"), 22, place=1)
    view.watch(lambda scene: rule.show_lines(read_push(scene[LOGITS], size.get(scene), scene.cover).written))
    return Plate(look, row((view.control(controls), 46), (rule, 54), gap=20), across=18, down=2, height=60)


def _chain_rule(view: View) -> QBoxLayout:
    cards = row((view.card(ScoresCard), 300), (view.card(RoutesCard), 590), (view.card(JacobianCard), 346))
    return column((cards, 1), view.add(RoutesStrip(view.context)))


def _pairs(view: View) -> QBoxLayout:
    return column((row(*((view.card(kind), 1) for kind in PAIR_CARDS)), 1), pair_strip(view))


def _strips(view: View, cards: Collection[str]) -> list[QWidget]:
    if {"routes", "jacobian"} & set(cards):
        return [view.add(RoutesStrip(view.context))]
    return [pair_strip(view) if any(card.endswith("-pair") for card in cards) else _step_strip(view)]


PAGE = Page(
    cards=(GapCard, PushCard, DownhillCard, ScoresCard, RoutesCard, JacobianCard, *PAIR_CARDS),
    views={"push": _push, "chain-rule": _chain_rule, "matched-pairs": _pairs},
    toolbar=lambda panel: [classes_stepper(panel, CLASS_COUNT, lambda scene: scene.view != "matched-pairs")],
    strips=_strips,
    step=_step,
)
