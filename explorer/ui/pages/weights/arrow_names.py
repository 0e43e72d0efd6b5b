"""Writing the names of arrows and points on a map, where they hide as little as they can."""

import math
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explorer.arrays import Floats
from explorer.notation.formula import Line, as_text
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.style.canvas import place_and_size
from explorer.ui.widgets.formula import draw_line, line_width

_SIZE = 22
_GAP = 17
# The angles by which a name may turn away from its best direction, to find a free place.
_TURNS = [math.radians(degrees) for degrees in (0, 45, -45, 90, -90, 135, -135)]
# A line is kept clear at so many places along it.
_SHARES = np.linspace(0, 1, 14)[:, None, None]
_CLEARANCE = 5
_KEY_ARROW = 34


def _places_around(point: QPointF, direction: QPointF, across: float, down: float) -> Iterator[QPointF]:
    """Places on a rectangle around a pixel, from a direction and then to its sides."""
    best_angle = math.atan2(direction.y(), direction.x())
    for turn in _TURNS:
        x = math.cos(best_angle + turn)
        y = math.sin(best_angle + turn)
        to_the_edge = 1 / max(abs(x), abs(y))
        yield point + QPointF(x * to_the_edge * across, y * to_the_edge * down)


class Names:
    """The names on one painting of a map. None lies on another or on a handle, and each avoids the marks."""

    def __init__(self, ink: Ink, kept_offsets: Mapping[str, QPointF]) -> None:
        """A name with one of the `kept_offsets` stays that far from its pixel, if that place is free."""
        self._ink = ink
        self._kept_offsets = kept_offsets
        # How far from its pixel each name has been written.
        self.offsets: dict[str, QPointF] = {}
        self._size = ink.look.px(_SIZE)
        self._labels = Labels(ink.canvas, ink.rect)
        # Pixels that a name should not cover if it has a choice.
        self._marks: list[Floats] = [np.empty((0, 2))]
        # The start (x, y) and the end (x, y) of each line that is not yet among those pixels.
        self._lines: list[tuple[float, float, float, float]] = []

    def keep_off(self, centre: QPointF, reach: float) -> None:
        """Let no name cover the square around a handle."""
        self._labels.taken.append(QRectF(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach))

    def avoid_points(self, pixels: Floats) -> None:
        self._marks.append(pixels)

    def avoid_line(self, start: QPointF, end: QPointF) -> None:
        self._lines.append((start.x(), start.y(), end.x(), end.y()))

    def write_beside(self, name: Line, point: QPointF, direction: QPointF) -> QRectF | None:
        """Write a name beside a pixel, as nearly in the given direction as there is room. Returns its box."""
        # A margin at each end keeps two names from reading as one.
        margin = self._size / 5
        width = line_width(self._ink.look, name, self._size) + 2 * margin
        height = self._size * 1.1
        gap = self._ink.look.px(_GAP)
        centres = _places_around(point, direction, width / 2 + gap, height / 2 + gap)
        text = as_text(name, self._ink.look.say)
        kept = [point + self._kept_offsets[text]] if text in self._kept_offsets else []
        rect = self._labels.place(width, height, kept) or self._place(width, height, centres)
        if rect:
            self.offsets[text] = rect.center() - point
            self._draw(name, rect.left() + margin, rect)
        return rect

    def write_key(self, name: Line) -> None:
        """Name the difference of two arrows in the emptiest corner, beside a sample of its arrow."""
        look = self._ink.look
        padding = look.px(8)
        arrow = look.px(_KEY_ARROW)
        width = line_width(look, name, self._size) + arrow + 3 * padding
        height = self._size * 1.5
        inside = self._ink.rect.adjusted(width / 2 + 4, height / 2 + 4, -width / 2 - 4, -height / 2 - 4)
        corners = [inside.topLeft(), inside.topRight(), inside.bottomLeft(), inside.bottomRight()]
        rect = self._place(width, height, corners)
        if rect:
            self._ink.canvas.box(rect, look.colours.card)
            start = QPointF(rect.left() + padding, rect.center().y())
            self._ink.canvas.arrow(start, start + QPointF(arrow, 0), look.colours.positive, 4)
            self._draw(name, start.x() + arrow + padding, rect)

    def _all_marks(self) -> Floats:
        """Every pixel to avoid, one row for each. The lines are turned into pixels all at once."""
        if self._lines:
            starts, ends = np.array(self._lines).reshape(-1, 2, 2).swapaxes(0, 1)
            self._marks.append((_SHARES * (ends - starts) + starts).reshape(-1, 2))
            self._lines = []
        self._marks = [np.concatenate(self._marks)]
        return self._marks[0]

    def _place(self, width: float, height: float, centres: Iterable[QPointF]) -> QRectF | None:
        """Take the first free place that covers no mark, or else the one that covers the fewest."""
        places = list(centres)
        left, top, map_width, map_height = place_and_size(self._ink.rect)
        right = left + map_width
        bottom = top + map_height
        # A box is moved in from the map's edges. These have a row for each place.
        across = [[min(max(place.x(), left + width / 2), right - width / 2)] for place in places]
        down = [[min(max(place.y(), top + height / 2), bottom - height / 2)] for place in places]
        x, y = self._all_marks().T
        clearance = self._ink.look.px(_CLEARANCE)
        is_covered = np.abs(x - across) < width / 2 + clearance
        is_covered &= np.abs(y - down) < height / 2 + clearance
        emptiest_first = is_covered.sum(axis=1).argsort(kind="stable").tolist()
        return self._labels.place(width, height, (places[index] for index in emptiest_first))

    def _draw(self, name: Line, left: float, rect: QRectF) -> None:
        # A subscript hangs low, so the line is raised a little.
        draw_line(self._ink.canvas, name, left, rect.center().y() - self._size / 8, self._size)
