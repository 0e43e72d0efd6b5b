"""One curve, with a dot that can be dragged along it."""

from PySide6.QtCore import QPointF, QRectF

from explorer.arrays import Floats
from explorer.text import Text
from explorer.topics.readings import Axis
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import Curve
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion


class DraggedCurve(Plot):
    """The graph of a function, with a dot at the present x. Dragging anywhere on it moves `handle`."""

    has_still_curves = True

    def __init__(self, look: Look, name: Text, motion: Motion) -> None:
        super().__init__(look, name)
        self._curve = self.add(Curve(look, look.colours.ink, 3.5))
        self._dot = Glide(self, motion, self.update)
        self._mark: int | None = None
        self._label = ""
        self.handle = Handle(self, look, name, self._share_across, False)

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
        """Show the graph with its dot at `now`. The dot has the marker of the class `mark`, if any."""
        self._curve.show_values(x, y)
        self._dot.to(now)
        self._mark = mark
        self._label = label
        self.handle.show_value(now[0], axis, x_text)
        self.update()

    def view_changed(self) -> None:
        self.handle.setGeometry(self.area.toRect().adjusted(-8, -8, 8, 8))

    def write_labels(self, ink: Ink, labels: Labels) -> None:
        """Write a subclass's own labels. The dot's label keeps out of their way."""

    def paint_over(self, ink: Ink) -> None:
        if not self._dot.values:
            return
        look = self.look
        room = QRectF(self.area.left(), 0, self.width() - self.area.left(), self.area.bottom())
        labels = Labels(ink.canvas, room)
        self.write_labels(ink, labels)
        x, y = self._dot.values
        centre = ink.dot(x, y, self._mark, 22)
        self.handle.paint_focus_around_dot(ink.canvas, centre, 11)
        if self._label:
            place = centre + QPointF(look.px(10), -look.px(20))
            labels.write(self._label, look.px(20), [place], bold=True, side=1)

    def _share_across(self, pixel: QPointF) -> float:
        return (pixel.x() - self.area.left()) / self.area.width()
