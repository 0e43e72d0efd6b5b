"""The cards of the view Overflow.

As c lifts every score, the naive formula breaks and the stable one holds.
"""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.overflow import Computed, Lift, read_lift, read_naive, read_stable
from explorer.topics.softmax.state import LOSS, SOFTMAX_OPTIONS, Precision
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import in_hand
from explorer.ui.charts.bars import BarChart
from explorer.ui.live.binding import option
from explorer.ui.live.controls import as_one_step, segmented, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.softmax.lift_chart import LiftChart
from explorer.ui.style.canvas import TOP_LEFT
from explorer.ui.widgets.label import Label, control_label, small_print
from explorer.ui.widgets.layout import Plate, column, row
from explorer.ui.widgets.slider import evenly

_SHIFT = option(SOFTMAX_OPTIONS, lambda options: options.shift)
_PRECISION = option(SOFTMAX_OPTIONS, lambda options: options.precision)
_PRECISION_NAMES: dict[Precision, str] = {"float32": "float32", "float64": "float64"}


def shift_strip(panel: Panel) -> QWidget:
    """The strip under the cards, with the slider for c and the choice of the computer's type of number."""
    look = panel.look
    shift = slider_with_field(panel, Message("Add c to every logit"), _SHIFT, evenly(-1000, 1000, 10))
    choice = segmented(panel, _PRECISION, _PRECISION_NAMES)
    precision = row(control_label(look, Message("Floating-point type")), choice)
    return panel.control(Plate(look, row((shift, 1), precision, gap=30), across=18, height=56))


class LiftCard(Card):
    """The card on which all the scores are dragged up or down together."""

    id = "lift"
    title = Message("Shift by c")
    width_wanted = 260

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("All scores rise together. Drag them up."), lines=2)
        self.chart = LiftChart(self.look, context.motion)
        as_one_step(self.store, self.chart.handle)
        self.chart.handle.moved.connect(self._lift_to)
        self.lay_out(column(self.chart))

    def _lift_to(self, height: float) -> None:
        """Change c, so that the highest score comes to this height."""
        shift = self._read(self.store.scene).shift_for(height)
        self.change(_SHIFT, shift, self, repeats=True)

    def draw(self, scene: Scene) -> None:
        self.chart.show_lift(self._read(scene))

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Lift:
        return read_lift(scene[LOGITS], scene[SOFTMAX_OPTIONS], scene.cover)


class _ComputedCard(Card):
    """A card with softmax as the computer works it out: the exponents, the bars and a verdict."""

    # The words under the title.
    line: ClassVar[Message]
    # The objectName of the label that shows the loss.
    loss_name: ClassVar[str]

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line)
        look = self.look
        self.chart = BarChart(look, self.title, context.motion)
        self.total = Label(look, size=look.value, bold=True)
        self.loss = Label(look, size=look.value, bold=True, name=self.loss_name)
        self.verdict = Label(look, size=look.small, lines=3 if look.presenting else 2, align=TOP_LEFT)
        self.treat_as_verdict(self.verdict)
        self.exponents = Label(look, size=look.small)
        loss_caption = small_print(look, Message("Loss"))
        self.when(lambda scene: not scene.cover.leaves_out(LOSS), loss_caption)
        readouts = row(small_print(look, "Σ eᶻ"), (self.total, 1), loss_caption, self.loss, gap=6)
        self.lay_out(column(self.exponents, readouts, (self.chart, 1), self.verdict, gap=4))

    def read(self, scene: Scene) -> Computed:
        """What this card's formula makes of the scene's logits."""
        raise NotImplementedError

    def draw(self, scene: Scene) -> None:
        computed = self.read(scene)
        colour = self.look.colours.ink if computed.works else self.look.colours.warning
        self.chart.show_bars(computed.bars, in_hand=in_hand(self))
        self.total.show_text(computed.exponentials[-1], colour)
        self.loss.show_text(computed.loss, colour)
        self.loss.fit_text()
        self.verdict.show_text(computed.verdict, colour)
        self.exponents.show_text(computed.summary)

    def numbers(self, scene: Scene) -> Numbers:
        return self.read(scene).numbers()


class NaiveCard(_ComputedCard):
    """The card for softmax computed as it is written, which overflows for large scores."""

    id = "naive"
    title = Message("Naive softmax")
    line = Message("The formula, exactly as written")
    loss_name = "naive-loss"

    def read(self, scene: Scene) -> Computed:
        return read_naive(scene[LOGITS], scene[SOFTMAX_OPTIONS], scene.cover)


class StableCard(_ComputedCard):
    """The card for softmax with the largest score subtracted first, which cannot overflow."""

    id = "stable"
    title = Message("Stable softmax")
    line = Message("Subtract the largest score first")
    loss_name = "loss"

    def read(self, scene: Scene) -> Computed:
        return read_stable(scene[LOGITS], scene[SOFTMAX_OPTIONS], scene.cover)
