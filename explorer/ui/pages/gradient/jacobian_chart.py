"""The chart of the Jacobian of softmax."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.gradient.chain_rule import Routes
from explorer.topics.parts import parts_of_cell
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.pages.gradient.chooser import LogitChooser
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import fitted_name, text_width

_MARKER_SIZE = 14
# The least room in which a class's name is written, and the smallest type for it.
_NARROWEST_NAME = 30
_SMALLEST_NAME = 13


class Span(NamedTuple):
    """Where a row or a column of the Jacobian begins, and its height or its width."""

    start: float
    length: float


class JacobianChart(HasParts, LogitChooser):
    """The Jacobian as tinted cells. If its numbers do not all fit, the chosen column is widened."""

    def _spans(self, routes: Routes) -> tuple[list[Span], list[Span]]:
        """The rows and the columns."""
        count = len(routes.classes)
        margin = self.look.px(24)
        room = self.width() - margin
        wide = max(room / count, self.look.value * 4.5)
        narrow = (room - wide) / (count - 1)
        height = min((self.height() - margin) / count, wide)
        rows = [Span(margin + k * height, height) for k in range(count)]
        columns = []
        left = float(margin)
        for j in range(count):
            width = wide if j == routes.chosen else narrow
            columns.append(Span(left, width))
            left += width
        return rows, columns

    def cell(self, routes: Routes, row: int, column: int) -> QRectF:
        rows, columns = self._spans(routes)
        return QRectF(columns[column].start, rows[row].start, columns[column].length, rows[row].length)

    def index_at(self, routes: Routes, pixel: QPointF) -> int:
        _, columns = self._spans(routes)
        return len([span for span in columns if span.start + span.length < pixel.x()])

    def patches(self) -> Iterator[Patch]:
        if self.routes:
            for row, column in product(range(len(self.routes.classes)), repeat=2):
                yield Patch(self.cell(self.routes, row, column), parts_of_cell(row, column))

    def paint(self, canvas: Canvas) -> None:
        routes = self.routes
        if routes is None:
            return
        look = self.look
        rows, columns = self._spans(routes)
        self.background.paint(canvas, _paint_margins, rows, columns, routes.classes)
        # The largest entry has the strongest tint. It is kept above 0, so that it can be divided by.
        largest = max(*map(max, routes.jacobian), 1e-300)
        for k, (top, height) in enumerate(rows):
            for j, (left, width) in enumerate(columns):
                cell = QRectF(left + 1, top + 1, width - 2, height - 2)
                canvas.fillRect(cell, self._tint(routes.jacobian[k][j], largest))
                has_room = cell.width() > look.value * 3.7
                if j == routes.chosen or has_room:
                    text = routes.jacobian_texts[k][j]
                    canvas.write(
                        cell.adjusted(3, 0, -3, 0), text, look.value, None, CENTRE, j == routes.chosen
                    )
        chosen = self.cell(routes, 0, routes.chosen).united(self.cell(routes, len(rows) - 1, routes.chosen))
        colour = look.colours.positive if self.hasFocus() else look.colours.ink
        canvas.box(chosen, None, canvas.stroke(colour, 2.5), 3)

    def _tint(self, value: float, largest: float) -> QColor:
        if value == 0:
            return self.look.colours.ground
        # It goes by the square root, so that the small entries of many classes still show.
        strength = 0.55 * math.sqrt(min(abs(value) / largest, 1))
        return self.look.signed_tint(math.copysign(strength, value))


def _paint_margins(canvas: Canvas, rows: list[Span], columns: list[Span], classes: Classes) -> None:
    """Paint each class's marker beside its row of the Jacobian, and its heading above its column."""
    px = canvas.look.px
    for index, (top, height) in enumerate(rows):
        canvas.marker(QPointF(px(10), top + height / 2), classes.marks[index], px(_MARKER_SIZE))
        _paint_heading(canvas, columns[index], classes.marks[index], classes.short_name(index))


def _paint_heading(canvas: Canvas, column: Span, mark: int, name: Text) -> None:
    """Paint a class's marker above its column, and its name too unless the column is too narrow."""
    look = canvas.look
    marker_size = look.px(_MARKER_SIZE)
    middle = look.px(10)
    indent = marker_size + look.px(3)
    room = column.length - indent - look.px(4)
    if room < look.px(_NARROWEST_NAME):
        canvas.marker(QPointF(column.start + column.length / 2, middle), mark, marker_size)
        return
    text, size = fitted_name(look.say(name), room, look.tiny, look.px(_SMALLEST_NAME))
    width = text_width(text, size)
    left = column.start + (column.length - indent - width) / 2
    canvas.marker(QPointF(left + marker_size / 2, middle), mark, marker_size)
    canvas.write(QRectF(left + indent, 0, width + 1, 2 * middle), text, size)
