"""Three matched pairs of output and loss that each give a − y, beside one that goes flat."""

from collections.abc import Callable
from typing import ClassVar, Literal

from PySide6.QtWidgets import QWidget

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.maths import pairs
from explorer.messages import Message
from explorer.notation.numbers import show_logit
from explorer.text import Text
from explorer.topics.gradient.pairs import PAIR_AXIS, Pair, read_pair
from explorer.topics.gradient.state import GRADIENT_OPTIONS
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.curve import DraggedCurve
from explorer.ui.live.binding import option
from explorer.ui.live.controls import as_one_step, segmented, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.label import Label, control_label, small_print
from explorer.ui.widgets.layout import Plate, column, row
from explorer.ui.widgets.slider import evenly

_Z = option(GRADIENT_OPTIONS, lambda options: options.pair_z)


def pair_strip(panel: Panel) -> QWidget:
    z = slider_with_field(panel, Message("Logit z"), _Z, evenly(PAIR_AXIS.low, PAIR_AXIS.high, 0.1))
    targets: dict[Literal[0, 1], Text] = {0: "0", 1: "1"}
    y = segmented(panel, option(GRADIENT_OPTIONS, lambda options: options.pair_y), targets)
    return panel.control(
        Plate(
            panel.look,
            row((z, 1), row(control_label(panel.look, Message("Target y")), y), gap=24),
            18,
            height=54,
        )
    )


class _PairCard(Card):
    line: ClassVar[Message]
    chain: ClassVar[Callable[[Floats, int], pairs.Chain]]
    # The tops of its two axes.
    reach: ClassVar[tuple[float, float]] = 9, 1.3

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line)
        look = self.look
        self.losses, self.slopes = (
            DraggedCurve(look, name, context.motion) for name in (Message("Loss"), Message("Slope"))
        )
        self.slope, self.verdict = (
            Label(look, size=look.key, bold=True),
            Label(look, size=look.small, bold=True),
        )
        for plot in (self.losses, self.slopes):
            as_one_step(self.store, plot.handle)
            plot.handle.moved.connect(lambda z: self.change(_Z, z, self, repeats=True))
        readout = row(small_print(look, Message("Slope")), (self.slope, 1))
        self.lay_out(column(readout, self.verdict, (self.losses, 10), (self.slopes, 11), gap=0), across=12)

    def draw(self, scene: Scene) -> None:
        pair, c, (top, steepest) = self._read(scene), self.look.colours, self.reach
        z, low, high = show_logit(pair.z), PAIR_AXIS.low, PAIR_AXIS.high
        self.slope.show_text(pair.derivative_text, c.ink if pair.is_matched else c.warning)
        self.verdict.show_text(pair.verdict, c.good if pair.is_matched else c.warning)
        self.losses.show_titles("", Message("loss"))
        self.losses.show_bounds(Bounds(low, high, 0, top))
        self.losses.show_curve(
            pair.logits, pair.losses, (pair.z, pair.loss), z, PAIR_AXIS, label=pair.loss_text
        )
        self.slopes.show_titles(Message("score z"), Message("slope"))
        self.slopes.show_bounds(Bounds(low, high, -steepest, steepest))
        self.slopes.show_curve(pair.logits, pair.derivatives, (pair.z, pair.derivative), z, PAIR_AXIS)

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Pair:
        return read_pair(type(self).chain, _Z.get(scene), scene[GRADIENT_OPTIONS].pair_y)


class LinearPair(_PairCard):
    id, title, line = "linear-pair", Message("Linear"), Message("with half squared error")
    chain, reach = pairs.linear_squared, (42, 10)


class SoftmaxPair(_PairCard):
    id, title, line = "softmax-pair", Message("Softmax"), Message("of (z, 0, 0), with cross-entropy")
    chain = pairs.softmax_cross_entropy


class SigmoidPair(_PairCard):
    id, title, line = "sigmoid-pair", Message("Sigmoid"), Message("with cross-entropy")
    chain = pairs.sigmoid_cross_entropy


class UnmatchedPair(_PairCard):
    """On the same axes as its neighbour, so that it is seen to go flat."""

    id, title, line = "unmatched-pair", Message("Sigmoid"), Message("with half squared error")
    full_title = Message("Sigmoid with squared loss")
    chain = pairs.sigmoid_squared


PAIR_CARDS = (LinearPair, SoftmaxPair, SigmoidPair, UnmatchedPair)
