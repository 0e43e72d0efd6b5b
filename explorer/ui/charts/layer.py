"""The fixed part of a chart, such as its grid and its names, painted once and then copied."""

from collections.abc import Callable
from typing import ClassVar, Concatenate, ParamSpec

from PySide6.QtCore import QMargins, QPointF, QRect, Qt
from PySide6.QtGui import QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from explorer.text import Text
from explorer.ui.charts.chart import Chart
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look

P = ParamSpec("P")


class Layer:
    """A kept picture of the first things that a chart paints, on the colour of its card.

    The picture is used again only while the function that paints it is given equal arguments. So it cannot go
    stale, provided that the function reads nothing but its arguments and the look. Make it a plain function
    or a static method, which can read nothing else.
    """

    def __init__(self, chart: QWidget) -> None:
        self._chart = chart
        self._last_call: object = None
        self._picture: QPixmap | None = None

    def paint(
        self,
        canvas: Canvas,
        function: Callable[Concatenate[Canvas, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Paint what `function(canvas, …)` would paint. It covers all that has been painted before."""
        if not canvas.is_on_screen:
            function(canvas, *args, **kwargs)
            return
        ratio = self._chart.devicePixelRatioF()
        # At a density such as 1.5, a chart can begin in the middle of one of the screen's pixels.
        to_screen = canvas.deviceTransform()
        offset = QPointF(to_screen.dx() % 1, to_screen.dy() % 1) / ratio
        call = (function, args, kwargs, self._chart.size(), ratio, offset)
        if call != self._last_call:
            # What changes on every frame is not worth keeping, so it must be asked for twice first.
            self._last_call = call
            self._picture = None
            function(canvas, *args, **kwargs)
            return
        if self._picture is None:
            self._picture = self._blank_picture(canvas.look, ratio)
            with Canvas(self._picture, canvas.look) as picture_canvas:
                picture_canvas.translate(offset)
                function(picture_canvas, *args, **kwargs)
        canvas.drawPixmap(-offset, self._picture)

    def _blank_picture(self, look: Look, ratio: float) -> QPixmap:
        """An opaque picture, since text on a transparent one would be smoothed in another way."""
        picture = QPixmap(self._chart.size().grownBy(QMargins(0, 0, 1, 1)) * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(look.colours.card)
        return picture


class LayeredChart(Chart):
    """A chart on a card, whose `paint` begins by painting its fixed parts through `background`."""

    # Whether those fixed parts begin with `paint_ground`, which then need not be done on every frame.
    paints_its_ground: ClassVar[bool] = False

    def __init__(self, look: Look, name: Text) -> None:
        super().__init__(look, name)
        self.background = Layer(self)
        # It paints its own ground, so Qt need not paint the window and the card under it on every frame.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, not look.figure)

    def paintEvent(self, event: QPaintEvent) -> None:
        with Canvas(self, self.look) as canvas:
            if not self.paints_its_ground:
                paint_ground(canvas, event.rect())
            self.paint(canvas)


def paint_ground(canvas: Canvas, rect: QRect) -> None:
    """Fill a part of a chart with its card's colour. A figure has no ground."""
    if not canvas.look.figure:
        # At a density such as 1.5, the exact rectangle would cover only part of its edge pixels.
        canvas.fillRect(rect.adjusted(-1, -1, 1, 1), canvas.look.colours.card)
