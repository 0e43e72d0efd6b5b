"""The card with the cost of the arrows, and its curve over the epochs."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show, show_tick
from explorer.text import Text
from explorer.topics.readings import Numbers, round_up
from explorer.topics.weights.arrows.readings import Cost, read_cost
from explorer.ui.cards.card import Card
from explorer.ui.charts.axes import Tick, round_ticks
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import NO_POINTS, Curve
from explorer.ui.live.panel import Context
from explorer.ui.live.terms import TermLine
from explorer.ui.style.look import Look
from explorer.ui.widgets.label import Label, headline_number
from explorer.ui.widgets.layout import column, group, row

_FEWEST_EPOCHS = 10
_LOWEST_TOP = 1.0
_LOWEST_TOP_OF_A_CURVE = 0.01
# The axis reaches this many times as high as the dashed line, which has its words above it.
_HEADROOM = 1.5
# A card counts as tall from this share of its width.
_TALL = 0.52


class CostPlot(Plot):
    """The cost at each epoch so far, and a dashed line at the cost that descent approaches."""

    def __init__(self, look: Look, name: Text) -> None:
        super().__init__(look, name)
        self._cost: Cost | None = None
        self._curve = self.add(Curve(look, look.colours.ink, 2.5))
        self.show_titles(Message("Epoch"))

    def show_cost(self, cost: Cost) -> None:
        shown = self._cost
        if shown and shown.limit == cost.limit and np.array_equal(shown.curve, cost.curve):
            return
        if shown is None or shown.limit != cost.limit:
            self.outdate_the_background()
        self._cost = cost
        self._curve.show_points(cost.curve if len(cost.curve) > 1 else NO_POINTS)
        last_epoch = float(cost.curve[:, 0].max(initial=_FEWEST_EPOCHS))
        # Before training, the axis holds still while arrows are dragged. After that it fits the curve.
        lowest_top = _LOWEST_TOP if len(cost.curve) <= 1 else _LOWEST_TOP_OF_A_CURVE
        highest = float(cost.curve[:, 1].max(initial=max(lowest_top, _HEADROOM * cost.limit)))
        self.show_bounds(Bounds(0, round_up(last_epoch), 0, round_up(highest)))

    def x_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return round_ticks(low, high, count, whole=True)

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        # The plot is low, so that it may have room for no more than the two ends of its axis.
        return [Tick(value, show_tick(value, high)) for value in (low, high)]

    def paint_still(self, ink: Ink) -> None:
        if self._cost is not None:
            ends = [(0, self._cost.limit), (ink.bounds.right, self._cost.limit)]
            ink.lines(ends, self.look.colours.positive, 2, dashed=True)

    def paint_over(self, ink: Ink) -> None:
        cost = self._cost
        if cost is None:
            return
        look = self.look
        labels = Labels(ink.canvas, ink.rect.adjusted(0, -look.tiny / 2, 0, 0))
        if len(cost.curve):
            epoch, value = cost.curve[-1].tolist()
            dot = ink.dot(epoch, value, mark=None, size=15)
            reach = QPointF(look.px(6), look.px(6))
            labels.taken.append(QRectF(dot - reach, dot + reach))
        level = ink.at(ink.bounds.right, cost.limit)
        # There may be no room under the line, so the words always go above it.
        places = [level - QPointF(0, lines * look.tiny) for lines in (0.8, 1.8, 2.8)]
        text = Message("descent approaches {cost}", cost=show(cost.limit))
        labels.write(text, look.tiny, places, look.colours.positive, side=-1)
        if len(cost.curve):
            # The word goes above both the dot and the dashed line, so that the line does not cross it.
            above = QPointF(dot.x() + look.px(6), min(dot.y(), level.y()) - look.px(12))
            places = [above, dot + QPointF(look.px(9), 0)]
            labels.write(Message("now"), look.tiny, places, bold=True, side=1)


class CostCard(Card):
    """The cost, the number of misclassified points, and the length of the longest arrow."""

    id = "arrows-cost"
    title = Message("Cost J")
    full_title = Message("Cost of the arrows")
    width_wanted = 600

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        look = self.look
        self.cost = headline_number(look, "arrows-cost", 44)
        self.misclassified = Label(look, size=look.small, name="misclassified")
        self.longest = TermLine(look, "", 1, self.store.term_requested.emit)
        self.longest.setObjectName("longest-arrow")
        self.plot = CostPlot(look, Message("Cost at each epoch"))
        readouts = group(column(None, self.cost, self.misclassified, self.longest, None, gap=1))
        self._parts = row((readouts, 1), (self.plot, 1))
        self.lay_out(self._parts)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The plot goes beside the numbers on a low card, and under them on a tall one."""
        if self.height() > _TALL * self.width():
            self._parts.setDirection(QBoxLayout.Direction.TopToBottom)
            self._parts.setStretch(0, 0)
        else:
            self._parts.setDirection(QBoxLayout.Direction.LeftToRight)
            self._parts.setStretch(0, 1)

    def draw(self, scene: Scene) -> None:
        cost = read_cost(self.player.snapshot, scene.cover)
        colours = self.look.colours
        self.heading.line_is_needed = cost.diverged
        if cost.diverged:
            line = Message("The steps were too large. Lower the learning rate or the L2 penalty, then Reset.")
            self.heading.line.show_text(line, colours.warning)
        elif cost.has_l2 and cost.has_been_below_the_limit:
            line = Message("Descent lowers the cost plus the L2 penalty, so the cost alone can rise.")
            self.heading.line.show_text(line, colours.muted)
        else:
            line = Message(
                "The mean loss of the {count} points. Step follows the thin arrows, by gradient descent.",
                count=len(scene.experiment.data),
            )
            self.heading.line.show_text(line, colours.muted)
        self.cost.show_text(cost.text)
        wrong = Message("Misclassified (circled): {count}", count=cost.misclassified)
        self.misclassified.show_text(wrong if cost.misclassified else "")
        if cost.has_l2:
            self.longest.show_text(
                Message("Longest arrow: {length}. The L2 penalty limits it.", length=cost.longest)
            )
        else:
            self.longest.show_text(
                Message("Longest arrow: {length}. Nothing limits it.", length=cost.longest)
            )
        self.plot.show_cost(cost)

    def numbers(self, scene: Scene) -> Numbers:
        return read_cost(self.player.snapshot, scene.cover).numbers()
