"""Three matched pairs of output and loss that each give a − y, beside one that stalls."""

import math
from collections.abc import Callable
from typing import ClassVar, Literal

from PySide6.QtWidgets import QWidget

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.maths import pairs
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.gradient.readings import Pair, read_pair
from explorer.topics.gradient.state import GRADIENT_OPTIONS
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.cards.logit_table import LOGIT_STOPS
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.live.binding import option
from explorer.ui.live.controls import segmented, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import LEFT
from explorer.ui.style.look import Look
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, row
from explorer.ui.widgets.table import Cell, Column, NumberTable


def pair_strip(panel: Panel) -> QWidget:
    z = slider_with_field(
        panel, Message("Logit z"), option(GRADIENT_OPTIONS, lambda o: o.pair_z), LOGIT_STOPS
    )
    targets: dict[Literal[0, 1], Text] = {0: "y = 0", 1: "y = 1"}
    y = segmented(panel, option(GRADIENT_OPTIONS, lambda o: o.pair_y), targets)
    return panel.control(Plate(panel.look, row((z, 1), y, gap=24), height=54))


class PairPlot(Plot):
    def __init__(self, look: Look, name: Text) -> None:
        super().__init__(look, name, "z", "∂L/∂z")
        self._pair: Pair | None = None

    def show_pair(self, pair: Pair) -> None:
        self._pair, reach = pair, max(1, math.ceil(abs(pair.curve[:, 1]).max()))
        self.show_bounds(Bounds(pair.curve[0, 0], pair.curve[-1, 0], -reach, reach))

    def draw(self, ink: Ink) -> None:
        if self._pair:
            self.draw_grid(ink)
            ink.lines(self._pair.curve, self.look.colours.ink, 3)
            ink.dot(*self._pair.now, None, 20)


class _PairCard(Card):
    loss: ClassVar[Message]
    chain: ClassVar[Callable[[Floats, int], pairs.Chain]]
    matched: ClassVar[bool] = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, c = self.look, self.look.colours
        name = f"{look.say(self.title)} {look.say(self.loss)}"
        self.table, self.plot = NumberTable(look, name, header_lines=0), PairPlot(look, name)
        verdict = Message("Matched: gives a − y") if self.matched else Message("Unmatched: can stall")
        words = Label(look, verdict, look.small, c.good if self.matched else c.warning)
        self.lay_out(
            column(
                Label(look, self.loss, look.small, c.muted), (self.table, 4), words, (self.plot, 5), gap=2
            ),
            across=8,
        )

    def draw(self, scene: Scene) -> None:
        pair = self._read(scene)
        names = [Cell(name, muted=True) for name, _ in pair.rows]
        values = [Cell(text, bold=row == 3) for row, (_, text) in enumerate(pair.rows)]
        self.table.show_columns([Column("", names, 2, LEFT), Column("", values, 3)], footer=2)
        self.plot.show_pair(pair)

    def numbers(self, scene: Scene) -> Numbers:
        return [[Message("Quantity"), Message("Value")], *self._read(scene).rows]

    def _read(self, scene: Scene) -> Pair:
        return read_pair(type(self).chain, scene[GRADIENT_OPTIONS].pair_z, scene[GRADIENT_OPTIONS].pair_y)


class SigmoidPair(_PairCard):
    id, title, loss = "sigmoid-pair", Message("Sigmoid"), Message("with binary cross-entropy")
    chain = pairs.sigmoid_cross_entropy


class LinearPair(_PairCard):
    id, title, loss = "linear-pair", Message("Linear"), Message("with half squared error")
    chain = pairs.linear_squared


class SoftmaxPair(_PairCard):
    id, title, loss = "softmax-pair", Message("Softmax of (z, 0, 0)"), Message("with cross-entropy")
    chain = pairs.softmax_cross_entropy


class UnmatchedPair(_PairCard):
    id, title, loss = "unmatched-pair", Message("Sigmoid"), Message("with half squared error")
    chain, matched = pairs.sigmoid_squared, False


PAIR_CARDS = (SigmoidPair, LinearPair, SoftmaxPair, UnmatchedPair)
