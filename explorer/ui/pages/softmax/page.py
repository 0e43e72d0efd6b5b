"""The Softmax page: its list of cards, and the layout of each view.

The number beside a card in a row is its share of the width.
"""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import (
    OVERFLOW_CARDS,
    is_plain_softmax,
)
from explorer.ui.cards.link import Link
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.scores import CLASS_COUNT, ScoresCard
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.cards.unused_temperature import logits_temperature_notice
from explorer.ui.pages.softmax.bars import LossCard, SharesCard
from explorer.ui.pages.softmax.footer import footer
from explorer.ui.pages.softmax.other_ways import DivisionCard, SigmoidsCard, SoftmaxWayCard
from explorer.ui.pages.softmax.overflow import LiftCard, NaiveCard, StableCard, shift_strip
from explorer.ui.pages.softmax.steps import StepsCard
from explorer.ui.pages.softmax.strip import ArithmeticStrip, temperature_strip
from explorer.ui.pages.softmax.sweep import SigmoidCard, SweepCard
from explorer.ui.pages.softmax.table import TableCard
from explorer.ui.pages.softmax.triangle import TriangleCard
from explorer.ui.widgets.layout import column, row


def _over_the_strip(view: View, cards: QBoxLayout) -> QBoxLayout:
    """A row of cards, with the arithmetic and the temperature under it."""
    return column((cards, 1), view.add(ArithmeticStrip(view.context)))


def _bars(view: View) -> QBoxLayout:
    scores = view.card(ScoresCard)
    shares = view.card(SharesCard)
    loss = view.card(LossCard)
    Link(view, "→", shares)
    return _over_the_strip(view, row((scores, 372), (shares, 592), (loss, 268)))


def _step_by_step(view: View) -> QBoxLayout:
    return row(view.card(StepsCard))


def _table(view: View) -> QBoxLayout:
    table = view.card(TableCard)
    loss = view.card(LossCard)
    return _over_the_strip(view, row((table, 976), (loss, 268)))


def _triangle(view: View) -> QBoxLayout:
    scores = view.card(ScoresCard)
    triangle = view.card(TriangleCard)
    return _over_the_strip(view, row((scores, 372), (triangle, 872)))


def _has_two_classes(scene: Scene) -> bool:
    return len(scene[LOGITS].names) == 2


def _sweep(view: View) -> QBoxLayout:
    """The scores and the sweep. With two classes, they make room for the sigmoid."""
    scores = view.card(ScoresCard)
    sweep = view.card(SweepCard)
    sigmoid = view.when(_has_two_classes, view.card(SigmoidCard))
    view.when(_has_two_classes, Link(view, "=", sigmoid))
    cards = row(scores, sweep, (sigmoid, 462))

    def share_the_width(scene: Scene) -> None:
        if _has_two_classes(scene):
            cards.setStretchFactor(scores, 310)
            cards.setStretchFactor(sweep, 462)
        else:
            cards.setStretchFactor(scores, 372)
            cards.setStretchFactor(sweep, 872)

    view.watch(share_the_width)
    return _over_the_strip(view, cards)


def _overflow(view: View) -> QBoxLayout:
    cards = row(
        (view.card(ScoresCard), 320),
        (view.card(LiftCard), 214),
        (view.card(NaiveCard), 345),
        (view.card(StableCard), 345),
    )
    return column((cards, 1), shift_strip(view))


def _other_ways(view: View) -> QBoxLayout:
    return row(
        (view.card(ScoresCard), 1),
        (view.card(SoftmaxWayCard), 1),
        (view.card(SigmoidsCard), 1),
        (view.card(DivisionCard), 1),
    )


def _strips(view: View, cards: Collection[str]) -> list[QWidget]:
    """The controls that go under these cards when a lesson shows them by themselves."""
    if OVERFLOW_CARDS & set(cards):
        return [shift_strip(view)]
    if is_plain_softmax(view.store.scene.view, cards):
        return []
    return [temperature_strip(view)]


def _ignores_temperature(scene: Scene) -> bool:
    return is_plain_softmax(scene.view, scene.singled_out_cards)


PAGE = Page(
    cards=(
        ScoresCard,
        SharesCard,
        LossCard,
        StepsCard,
        TableCard,
        TriangleCard,
        SweepCard,
        SigmoidCard,
        LiftCard,
        NaiveCard,
        StableCard,
        SoftmaxWayCard,
        SigmoidsCard,
        DivisionCard,
    ),
    views={
        "bars": _bars,
        "step-by-step": _step_by_step,
        "table": _table,
        "triangle": _triangle,
        "sweep": _sweep,
        "overflow": _overflow,
        "other-ways": _other_ways,
    },
    toolbar=lambda panel: [classes_stepper(panel, CLASS_COUNT)],
    strips=_strips,
    notices=lambda view: [logits_temperature_notice(view, _ignores_temperature)],
    footer=footer,
)
