"""The row of numbers over Push's sliders, which gives the step that each arrow stands for."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from explorer.messages import Message
from explorer.topics.gradient.arrows import ArrowScale
from explorer.topics.gradient.push import Push
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.columns import Columns, gutter
from explorer.ui.charts.layer import LayeredChart
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look


@dataclass(frozen=True)
class _Contents:
    """All that the row has been asked to show."""

    push: Push
    scale: ArrowScale
    in_hand: int | None


class StepSizes(HasParts, LayeredChart):
    """Each logit's step, written over its column, under a caption that says how enlarged the arrows are."""

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("The step of each score"))
        self._contents: _Contents | None = None
        self._caption_height = look.tiny * 1.4
        self.setFixedHeight(round(self._caption_height + look.value * 1.3))

    def show_steps(self, push: Push, scale: ArrowScale, in_hand: int | None) -> None:
        contents = _Contents(push, scale, in_hand)
        if contents != self._contents:
            self._contents = contents
            self.update()

    def _columns(self, contents: _Contents) -> Columns:
        # The sliders underneath leave the same room for the ticks of their axis.
        left = gutter(self.look, contents.scale.axis)
        area = QRectF(left, self._caption_height, self.width() - left, self.height() - self._caption_height)
        return Columns(self.look, area, contents.scale.axis, contents.push.bars.classes)

    def patches(self) -> Iterator[Patch]:
        if self._contents:
            yield from self._columns(self._contents).patches(("logit",), self._caption_height, self.height())

    def paint(self, canvas: Canvas) -> None:
        contents = self._contents
        if contents is None:
            return
        look = self.look
        push = contents.push
        if push.moves:
            box = QRectF(0, 0, self.width(), self._caption_height)
            self.background.paint(canvas, _paint_caption, box, contents.scale.magnification)
        columns = self._columns(contents)
        labels = Labels(canvas, QRectF(self.rect()))
        widths = [text_width(text, look.value, bold=True) + 4 for text in push.move_texts]
        # Unless a class is in hand, the true class comes first, since its step is the largest.
        first = push.bars.classes.target if contents.in_hand is None else contents.in_hand
        for k in columns.by_importance(widths, first):
            place = QPointF(columns.x(k), columns.area.center().y())
            labels.write(push.move_texts[k], look.value, [place], bold=True)


def _paint_caption(canvas: Canvas, box: QRectF, magnification: int) -> None:
    if magnification == 1:
        caption = Message("The next step")
    else:
        caption = Message("The next step (arrows ×{times})", times=magnification)
    canvas.write(box, caption, canvas.look.tiny, canvas.look.colours.muted)
