"""The cards of Matched pairs: three pairs of output and loss that give a − y, and one that does not."""

from typing import ClassVar, Literal

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.maths import pairs
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.gradient.pairs import PAIR_AXIS, Pair, PairFunction, read_pair
from explorer.topics.gradient.state import GRADIENT_OPTIONS
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.live.binding import option
from explorer.ui.live.controls import as_one_step, segmented, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.gradient.pair_plots import DerivativePlot, PairLossPlot
from explorer.ui.style.canvas import RIGHT
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, column, row
from explorer.ui.widgets.slider import evenly

_Z = option(GRADIENT_OPTIONS, lambda options: options.pair_z)
_Y = option(GRADIENT_OPTIONS, lambda options: options.pair_y)
_Y_NAMES: dict[Literal[0, 1], Text] = {0: "0", 1: "1"}


def pair_strip(panel: Panel) -> QWidget:
    """The strip that sets the logit and the target for all the pairs."""
    z = slider_with_field(panel, Message("Logit z"), _Z, evenly(PAIR_AXIS.low, PAIR_AXIS.high, 0.1))
    y = row(control_label(panel.look, Message("Target y")), segmented(panel, _Y, _Y_NAMES))
    return panel.control(Plate(panel.look, row((z, 1), y, gap=24), across=18, height=54))


class _PairCard(Card):
    """The base of the cards that plot one pair's loss, output and derivative against the logit."""

    line: ClassVar[Message]
    function: ClassVar[PairFunction]
    # The tops of the two plots.
    highest_loss: ClassVar[float] = 9
    highest_derivative: ClassVar[float] = 1.4

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line)
        # The line names the loss, without which two of these cards would look alike.
        self.heading.line_is_needed = True
        look = self.look
        self.loss_plot = PairLossPlot(look, context.motion)
        self.derivative_plot = DerivativePlot(look, context.motion)
        for plot in (self.loss_plot, self.derivative_plot):
            as_one_step(self.store, plot.handle)
            plot.handle.moved.connect(lambda z: self.change(_Z, z, self, repeats=True))
        # Each of these numbers has the colour of its curve or its bar.
        self.output = Label(look, size=look.value, colour=look.colours.positive, bold=True, align=RIGHT)
        self.error = Label(look, size=look.value, colour=look.colours.negative, bold=True, align=RIGHT)
        self.derivative = Label(look, size=look.px(24), bold=True, align=RIGHT)
        self.verdict = Label(look, size=look.small, bold=True, align=RIGHT)
        self.treat_as_verdict(self.verdict)
        front = column(
            (self.loss_plot, 4),
            (self.derivative_plot, 5),
            self._named(Message("Output a"), self.output, look.colours.positive),
            self._named(Message("Error a − y"), self.error, look.colours.negative),
            self._named(Message("Derivative ∂L/∂z"), self.derivative, look.colours.ink),
            self.verdict,
            gap=0,
        )
        self.lay_out(front, across=12)

    def _named(self, name: Message, number: Label, colour: QColor) -> QBoxLayout:
        """A row with a number after its name."""
        return row(Label(self.look, name, self.look.small, colour), (number, 1), gap=4)

    def draw(self, scene: Scene) -> None:
        pair = self._read(scene)
        colours = self.look.colours
        self.output.show_text(pair.a_text)
        self.error.show_text(pair.error_text)
        self.derivative.show_text(pair.derivative_text, colours.ink if pair.is_matched else colours.warning)
        self.verdict.show_text(pair.verdict, colours.good if pair.is_matched else colours.warning)
        self._plot_loss(pair)
        self._plot_derivative(pair)

    def _plot_loss(self, pair: Pair) -> None:
        plot = self.loss_plot
        plot.show_titles("", Message("loss"))
        plot.show_bounds(Bounds(PAIR_AXIS.low, PAIR_AXIS.high, 0, self.highest_loss))
        plot.show_pair(pair)

    def _plot_derivative(self, pair: Pair) -> None:
        plot = self.derivative_plot
        plot.show_titles(Message("logit z"), Message("output, derivative"))
        top = self.highest_derivative
        plot.show_bounds(Bounds(PAIR_AXIS.low, PAIR_AXIS.high, -top, top))
        plot.show_pair(pair)

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Pair:
        # The function is taken from the class, because on the card it would be bound as a method.
        return read_pair(type(self).function, _Z.get(scene), _Y.get(scene))


class LinearPair(_PairCard):
    """The card of linear regression's pair."""

    id = "linear-pair"
    title = Message("Linear")
    line = Message("with half squared error")
    function = pairs.linear_squared
    highest_loss = 42
    highest_derivative = 10


class SoftmaxPair(_PairCard):
    """The card of softmax regression's pair."""

    id = "softmax-pair"
    title = Message("Softmax")
    line = Message("of (z, 0, 0), with cross-entropy")
    function = pairs.softmax_cross_entropy


class SigmoidPair(_PairCard):
    """The card of logistic regression's pair."""

    id = "sigmoid-pair"
    title = Message("Sigmoid")
    line = Message("with cross-entropy")
    function = pairs.sigmoid_cross_entropy


class UnmatchedPair(_PairCard):
    """The card of the pair that does not match. Its loss stays below ½, so that has its own axis."""

    id = "unmatched-pair"
    title = Message("Sigmoid")
    full_title = Message("Sigmoid with squared loss")
    line = Message("with squared loss ½(a − y)²")
    function = pairs.sigmoid_squared
    highest_loss = 0.6


PAIR_CARDS = (LinearPair, SoftmaxPair, SigmoidPair, UnmatchedPair)
