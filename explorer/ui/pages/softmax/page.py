"""How do scores become probabilities?"""

from collections.abc import Collection

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.registry import TOPICS
from explorer.topics.softmax.logits import LOGITS, back_to_the_source
from explorer.topics.softmax.readings import read_loss
from explorer.topics.softmax.state import (
    LOSS,
    OVERFLOW_CARDS,
    SOFTMAX_OPTIONS,
    is_plain_softmax,
    temperature_in,
)
from explorer.ui.cards.link import Link
from explorer.ui.cards.page import Page, View
from explorer.ui.cards.scores import CLASS_COUNT, ScoresCard
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.live.panel import Panel
from explorer.ui.pages.softmax.bars import LossCard, SharesCard, TableCard
from explorer.ui.pages.softmax.other_ways import DivisionCard, SigmoidsCard, SoftmaxWayCard
from explorer.ui.pages.softmax.overflow import LiftCard, NaiveCard, StableCard, shift_strip
from explorer.ui.pages.softmax.steps import StepsCard
from explorer.ui.pages.softmax.strip import ArithmeticStrip, temperature_strip
from explorer.ui.pages.softmax.sweep import SigmoidCard, SweepCard
from explorer.ui.pages.softmax.triangle import TriangleCard
from explorer.ui.widgets.buttons import MainButton
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, group, row


def _over_the_strip(view: View, cards: QBoxLayout) -> QBoxLayout:
    return column((cards, 1), view.add(ArithmeticStrip(view.context)))


def _bars(view: View) -> QBoxLayout:
    scores, shares, loss = view.card(ScoresCard), view.card(SharesCard), view.card(LossCard)
    Link(view, "→", shares)
    return _over_the_strip(view, row((scores, 372), (shares, 592), (loss, 268)))


def _table(view: View) -> QBoxLayout:
    return _over_the_strip(view, row((view.card(TableCard), 976), (view.card(LossCard), 268)))


def _triangle(view: View) -> QBoxLayout:
    return _over_the_strip(view, row((view.card(ScoresCard), 372), (view.card(TriangleCard), 872)))


def _sweep(view: View) -> QBoxLayout:
    def has_two(scene: Scene) -> bool:
        return len(scene[LOGITS].names) == 2

    scores, sweep, sigmoid = (
        view.card(ScoresCard),
        view.card(SweepCard),
        view.when(has_two, view.card(SigmoidCard)),
    )
    view.when(has_two, Link(view, "=", sigmoid))
    cards = row((scores, 1), (sweep, 1), (sigmoid, 462))

    def share_the_width(scene: Scene) -> None:
        cards.setStretch(0, 310 if has_two(scene) else 372)
        cards.setStretch(1, 462 if has_two(scene) else 872)

    view.watch(share_the_width)
    return _over_the_strip(view, cards)


def _overflow(view: View) -> QBoxLayout:
    scores, lift, naive, stable = map(view.card, (ScoresCard, LiftCard, NaiveCard, StableCard))
    return column((row((scores, 320), (lift, 214), (naive, 345), (stable, 345)), 1), shift_strip(view))


def _other_ways(view: View) -> QBoxLayout:
    return row(*((view.card(kind), 1) for kind in (ScoresCard, SoftmaxWayCard, SigmoidsCard, DivisionCard)))


def _loss_in_the_footer(panel: Panel) -> list[QWidget]:
    """It shows in the views where no card has the loss. It is kept up to date in all, for programs."""
    loss = Label(panel.look, size=panel.look.value, bold=True, room="8.8e-888", name="loss")

    def show(scene: Scene) -> None:
        loss.show_text(read_loss(scene[LOGITS], temperature_in(scene.states, scene.view), scene.cover).text)

    panel.watch(show)
    readout = group(small_print(panel.look, Message("Loss L")), loss)

    def lacks_the_loss(scene: Scene) -> bool:
        wanted = not panel.store.document.scenes or any(LOSS.id in step.reveal for step in scene.script.steps)
        return wanted and scene.view not in ("bars", "table", "overflow")

    def ignores_temperature(scene: Scene) -> bool:
        return temperature_in(scene.states, scene.view) != scene[SOFTMAX_OPTIONS].temperature

    plain = Label(panel.look, Message("This view does not use the temperature."), panel.look.tiny, bold=True)

    def go_back() -> None:
        panel.store.edit(lambda scene: scene.edited(back_to_the_source).showing(scene[LOGITS].source))

    def name_the_source(scene: Scene) -> None:
        if source := TOPICS.get(scene[LOGITS].source):
            back.show_text(Message("← Back to {page}", page=source.title))

    back = MainButton(panel.look, "", go_back, Message("Back to where these logits came from"), 26)
    panel.watch(name_the_source)
    return [
        panel.control(back, None, lambda scene: scene[LOGITS].source in TOPICS),
        panel.when(ignores_temperature, plain),
        panel.when(lacks_the_loss, readout),
    ]


def _strips(view: View, cards: Collection[str]) -> list[QWidget]:
    if OVERFLOW_CARDS & set(cards):
        return [shift_strip(view)]
    return [] if is_plain_softmax(view.store.scene.view, cards) else [temperature_strip(view)]


PAGE = Page(
    cards=(
        *(ScoresCard, SharesCard, LossCard, StepsCard, TableCard, TriangleCard, SweepCard, SigmoidCard),
        *(LiftCard, NaiveCard, StableCard, SoftmaxWayCard, SigmoidsCard, DivisionCard),
    ),
    views={
        "bars": _bars,
        "step-by-step": lambda view: row(view.card(StepsCard)),
        "table": _table,
        "triangle": _triangle,
        "sweep": _sweep,
        "overflow": _overflow,
        "other-ways": _other_ways,
    },
    toolbar=lambda panel: [classes_stepper(panel, CLASS_COUNT)],
    strips=_strips,
    footer=_loss_in_the_footer,
)
