"""The base of every painted chart, and labels that keep out of each other's way."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QAccessible, QColor, QPainterPath, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.text import Text
from explorer.ui.style.canvas import CENTRE, Canvas, place_and_size
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.widgets.spoken import Spoken


class Chart(Spoken, QWidget):
    """A picture that takes whatever room it is given. A subclass draws it in `paint`."""

    spoken_role = QAccessible.Role.Graphic

    def __init__(self, look: Look, name: Text) -> None:
        super().__init__()
        self.look = look
        self.setAccessibleName(look.say(name))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def sizeHint(self) -> QSize:
        return QSize(self.look.px(60), self.look.px(60))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Canvas(self, self.look) as canvas:
            self.paint(canvas)


class Labels:
    """Finds places for labels within a rectangle, so that none lies over another.

    Each label takes the first of its places that is free, and is left out if none is. Type never shrinks.
    With no canvas, places can be found but nothing can be written.
    """

    def __init__(self, canvas: Canvas | None, within: QRectF) -> None:
        self._canvas = canvas
        self._within = within
        # The labels so far, and anything else that a chart wants kept clear.
        self.taken: list[QRectF] = []
        self._uncrossed_lines: list[QPainterPath] = []

    def never_cross(self, line: Sequence[QPointF]) -> None:
        """Let no label lie across the line through these points."""
        # Qt takes a path for a filled shape. This one goes there and back, so it has no inside.
        path = QPainterPath()
        path.addPolygon(QPolygonF([*line, *reversed(line)]))
        self._uncrossed_lines.append(path)

    def place(self, width: float, height: float, centres: Iterable[QPointF]) -> QRectF | None:
        """Take the first free box of this size around one of the centres, moved in from any edge."""
        first_x, first_y, room_across, room_down = place_and_size(self._within)
        for centre in centres:
            left = min(max(centre.x() - width / 2, first_x), first_x + room_across - width)
            top = min(max(centre.y() - height / 2, first_y), first_y + room_down - height)
            rect = QRectF(left, top, width, height)
            if left >= first_x and self._is_free(rect):
                self.taken.append(rect)
                return rect
        return None

    def _is_free(self, rect: QRectF) -> bool:
        if any(map(rect.intersects, self.taken)):
            return False
        return not any(line.intersects(rect) for line in self._uncrossed_lines)

    def write(
        self,
        text: Text,
        size: int,
        centres: Iterable[QPointF],
        colour: QColor | None = None,
        bold: bool = False,
        side: int = 0,
    ) -> QRectF | None:
        """Write a label at the first free place, and return its box.

        With `side` at −1 or 1, the text ends or begins at its place instead of being centred on it.
        """
        assert self._canvas is not None
        said = self._canvas.look.say(text)
        width = text_width(said, size, bold) + 4
        shift = QPointF(side * width / 2, 0)
        rect = self.place(width, size * 1.15, (centre + shift for centre in centres))
        if rect:
            self._canvas.write(rect, said, size, colour, CENTRE, bold)
        return rect
