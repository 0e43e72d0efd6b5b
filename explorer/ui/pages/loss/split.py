"""The card that shows the cross-entropy as the target's entropy plus the KL divergence."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.loss.distributions import Split
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.chart import Chart
from explorer.ui.live.panel import Context
from explorer.ui.pages.loss.distributions import split_of
from explorer.ui.style.canvas import TOP_LEFT, Canvas
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.label import Label, headline_number
from explorer.ui.widgets.layout import column

# An infinite divergence is drawn as if it were this large.
_LARGEST_PART = 1e6


class _SplitChart(Chart):
    """One bar in two parts, with the divergence stacked on the entropy, and a label beside each."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Entropy plus KL divergence"))
        self._split: Split | None = None
        self._parts = Glide(self, motion, self.update)

    def show_split(self, split: Split) -> None:
        self._split = split
        self._parts.to([min(max(part, 0), _LARGEST_PART) for part in split.parts])
        self.update()

    @property
    def _floor(self) -> int:
        return self.height() - 2

    def paint(self, canvas: Canvas) -> None:
        split = self._split
        if split is None or not split.parts:
            return
        look = self.look
        entropy, divergence = self._parts.values
        # A loss of 1 fills the chart, until the loss is larger than that.
        unit = (self._floor - look.px(4)) / max(entropy + divergence, 1)
        width = min(self.width() * 0.26, look.px(150))
        lower = QRectF(0, self._floor - entropy * unit, width, entropy * unit)
        upper = QRectF(0, lower.top() - divergence * unit, width, divergence * unit)
        lower_top, upper_top = self._label_tops(lower, upper)
        canvas.rule(0, width + look.px(8), self._floor, look.colours.faint)
        entropy_label = (split.entropy_text, Message("entropy"), Message("the target's uncertainty"))
        self._paint_part(canvas, lower, look.colours.muted, entropy_label, lower_top)
        divergence_label = (
            split.divergence_text,
            Message("KL divergence"),
            Message("how far the prediction is off"),
        )
        self._paint_part(canvas, upper, look.colours.negative, divergence_label, upper_top)

    def _label_tops(self, lower: QRectF, upper: QRectF) -> tuple[float, float]:
        """Where the two parts' labels begin. Each is level with its part, as far as both then fit."""
        look = self.look
        height = look.value * 2.5 + look.tiny * 1.3
        gap = look.px(16)
        lower_top = min(lower.center().y() - height / 2, self._floor - height)
        lower_top = max(lower_top, height + gap)
        upper_top = min(upper.center().y() - height / 2, lower_top - gap - height)
        return lower_top, max(upper_top, 0)

    def _paint_part(
        self, canvas: Canvas, bar: QRectF, colour: QColor, label: tuple[str, Text, Text], label_top: float
    ) -> None:
        """Paint one part of the bar, joined by a line to its label: a value, a name and a meaning."""
        look = self.look
        # A part gives up its top row of pixels, so that a gap shows between the two.
        canvas.fillRect(bar.adjusted(0, 1, 0, 0) if bar.height() > 3 else bar, colour)
        left = bar.right() + look.px(26)
        box = QRectF(left, label_top, self.width() - left, look.value * 1.3)
        level = min(max(bar.center().y(), 1), self._floor - 1)
        canvas.line(QPointF(bar.right(), level), QPointF(left - look.px(4), box.center().y()), colour, 1.5)
        value, name, meaning = label
        canvas.write(box, value, look.px(22), colour, bold=True)
        canvas.write(box.translated(0, look.value * 1.25), name, look.value, colour)
        canvas.write(box.translated(0, look.value * 2.35), meaning, look.tiny, look.colours.muted)


class SplitCard(Card):
    """The card with the cross-entropy, its two parts, and a remark on how low it can go."""

    id = "split"
    title = Message("Cross-entropy")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("It is entropy plus KL divergence."))
        look = self.look
        self.total = headline_number(look, "cross-entropy", size=40)
        self.chart = _SplitChart(look, context.motion)
        self.remark = Label(look, size=look.small, lines=3, align=TOP_LEFT)
        self.treat_as_caption(self.remark)
        self.lay_out(column(self.total, (self.chart, 1), self.remark, gap=6))

    def draw(self, scene: Scene) -> None:
        split = split_of(scene)
        self.total.show_text(split.total_text)
        self.chart.show_split(split)
        self.remark.show_text(split.remark)

    def numbers(self, scene: Scene) -> Numbers:
        return split_of(scene).numbers()
