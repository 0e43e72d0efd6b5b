"""One curve, with a dot that can be dragged along it."""

from PySide6.QtCore import QPointF, QRectF

from explorer.arrays import Floats
from explorer.text import Text
from explorer.topics.readings import Axis
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion


class DraggedCurve(Plot):
    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name)
        self._shown: tuple[Floats, Floats, int | None, str] | None = None
        self._dot = Glide(self, motion, self.update)
        self.handle = Handle(
            self, look, name, lambda at: (at.x() - self.area.left()) / self.area.width(), False
        )
        self.handle.noticed.connect(self.update)

    def show_curve(
        self,
        x: Floats,
        y: Floats,
        now: tuple[float, float],
        x_text: str,
        axis: Axis,
        mark: int | None = None,
        label: str = "",
    ) -> None:
        self._shown = x, y, mark, label
        self._dot.to(now)
        self.handle.show_value(now[0], axis, x_text)
        self.resized()
        self.update()

    def resized(self) -> None:
        self.handle.setGeometry(self.area.toRect().adjusted(-8, -8, 8, 8))

    def draw_under(self, ink: Ink, labels: Labels) -> None:
        """For subclasses."""

    def draw(self, ink: Ink) -> None:
        if self._shown is None:
            return
        (x, y, mark, label), look = self._shown, self.look
        labels = Labels(
            ink.canvas, QRectF(self.area.left(), 0, self.width() - self.area.left(), self.area.bottom())
        )
        self.draw_grid(ink)
        self.draw_under(ink, labels)
        ink.curve(x, y, look.colours.ink, 3.5)
        centre = ink.dot(self._dot.values[0], self._dot.values[1], mark, 22)
        if self.handle.hasFocus() and self.handle.by_keyboard:
            ink.canvas.disc(centre, 17, None, ink.canvas.stroke(look.colours.positive, 3))
        if label:
            labels.write(label, look.px(20), [centre + QPointF(look.px(10), -look.px(20))], bold=True, side=1)
