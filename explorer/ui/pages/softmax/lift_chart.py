"""The picture of the scores on a tall gauge, between the zones where e^z overflows and underflows."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QResizeEvent

from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.readings import Axis
from explorer.topics.softmax.overflow import Lift
from explorer.ui.charts.chart import Chart, Labels
from explorer.ui.charts.columns import Columns, gutter
from explorer.ui.charts.handle import Handle
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

_GAUGE = Axis(-1200, 1200, 500)
# Half the height of the grip, which is also the radius of its round ends.
_GRIP_RADIUS = 13


class LiftChart(Chart):
    """A gauge with a grip that carries all the scores. Dragging the grip changes c."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Shifted scores"))
        self._lift: Lift | None = None
        # The floor, the ceiling and then the scores, which all glide together.
        self._values = Glide(self, motion, self.update)
        self.handle = Handle(self, look, Message("Shifted scores"), self._share_at, upright=True)

    def show_lift(self, lift: Lift) -> None:
        if lift != self._lift:
            self._lift = lift
            self._values.to([lift.floor, lift.ceiling, *lift.shifted.values])
            self.handle.show_value(lift.highest, _GAUGE, _shift_text(lift))
            self.update()

    def columns(self) -> Columns:
        """Where the gauge is, at the chart's present size."""
        assert self._lift is not None
        left = gutter(self.look, _GAUGE)
        area = QRectF(left, 0, self.width() - left, self.height())
        return Columns(self.look, area, _GAUGE, self._lift.shifted.classes)

    def _share_at(self, pixel: QPointF) -> float:
        """How far up the gauge a pixel is, from 0 to 1."""
        return 1 - pixel.y() / self.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.handle.setGeometry(self.rect())

    def paint(self, canvas: Canvas) -> None:
        if self._lift is None:
            return
        columns = self.columns()
        floor, ceiling, *scores = self._values.values
        labels = Labels(canvas, columns.area)
        columns.paint_grid(canvas)
        _paint_zone(canvas, columns.area, limit=columns.y(ceiling), end=columns.area.top())
        _paint_zone(canvas, columns.area, limit=columns.y(floor), end=columns.area.bottom())
        if scores:
            grip = self._paint_grip(canvas, columns, scores)
            labels.taken.append(grip)
            self._write_shift(labels, grip.center(), self._lift)
        middle = columns.area.center().x()
        self._name_zone(labels, "eᶻ = inf", QPointF(middle, columns.y(ceiling)), inwards=-1)
        self._name_zone(labels, "eᶻ = 0", QPointF(middle, columns.y(floor)), inwards=1)

    def _paint_grip(self, canvas: Canvas, columns: Columns, scores: list[float]) -> QRectF:
        """Paint the grip at the highest score, with each class's marker on it, and return its rectangle."""
        look = self.look
        area = columns.area
        radius = look.px(_GRIP_RADIUS)
        highest = columns.y(max(scores))
        # The grip stays in sight when the scores have left the gauge.
        middle = min(max(highest, radius), area.bottom() - radius)
        grip = QRectF(area.left(), middle - radius, area.width(), look.px(2 * _GRIP_RADIUS))
        canvas.box(grip, look.colours.card, canvas.stroke(look.colours.ink, 3), _GRIP_RADIUS)
        if self.handle.shows_focus:
            canvas.focus_ring(grip, _GRIP_RADIUS)
        spacing = (area.width() - look.px(16)) / len(scores)
        size = min(look.px(14), columns.width * 0.7)
        for index, score in enumerate(scores):
            x = grip.left() + look.px(8) + (index + 0.5) * spacing
            y = middle + columns.y(score) - highest
            canvas.marker(QPointF(x, y), columns.classes.marks[index], size)
        return grip

    def _write_shift(self, labels: Labels, grip_centre: QPointF, lift: Lift) -> None:
        """Write c above the grip, or else below it."""
        look = self.look
        offset = QPointF(0, look.px(15) + look.value * 0.6)
        labels.write(_shift_text(lift), look.value, [grip_centre - offset, grip_centre + offset], bold=True)

    def _name_zone(self, labels: Labels, text: str, limit: QPointF, inwards: int) -> None:
        """Write what e^z is in a zone, which lies above its limit if `inwards` is −1 and below it if 1."""
        size = self.look.value
        one_line_in = QPointF(0, inwards * size)
        # The best place is just inside the zone. If the grip is there, the text goes outside.
        places = [limit + one_line_in * lines for lines in (0.8, -0.8, -3.2)]
        labels.write(text, size, places, self.look.colours.warning)


def _shift_text(lift: Lift) -> str:
    return f"c = {show_exact(lift.shift)}"


def _paint_zone(canvas: Canvas, area: QRectF, limit: float, end: float) -> None:
    """Tint the gauge from a limit to its end, both in pixels down, and draw a line at the limit."""
    warning = canvas.look.colours.warning
    left = QPointF(area.left(), limit)
    zone = QRectF(left, QPointF(area.right(), end)).normalized()
    canvas.fillRect(zone, canvas.look.pale(warning, 0.13))
    canvas.line(left, QPointF(area.right(), limit), warning, 1.5)
