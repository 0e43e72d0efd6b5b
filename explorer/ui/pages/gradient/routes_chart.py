"""The chart of every route from one logit to the loss."""

from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.messages import Message
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.gradient.chain_rule import Routes
from explorer.topics.parts import part
from explorer.ui.charts.patches import HasParts, Patch, along
from explorer.ui.pages.gradient.chooser import LogitChooser
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import elided, text_width
from explorer.ui.style.look import Look

# The columns of the chart of routes, from left to right.
_LOGITS, _A_BY_Z, _PROBABILITIES, _LOSS_BY_A, _LOSS = range(5)
# Each column's left and right edge, as shares of the width.
_EDGES = ((0, 0.2), (0.27, 0.43), (0.44, 0.62), (0.63, 0.79), (0.85, 1))
_TITLES = (
    Message("score\nz"),
    Message("derivative\n∂a/∂z"),
    Message("probability\na"),
    Message("derivative\n∂L/∂a"),
    Message("loss\nL"),
)


@dataclass(frozen=True)
class _RouteGrid:
    """Where the boxes of the chart of routes lie. There is a row for each class."""

    look: Look
    width: int
    height: int
    rows: int

    @property
    def top(self) -> float:
        return self.look.tiny * 2.6

    @property
    def row_height(self) -> float:
        return (self.height - self.top) / self.rows

    def box(self, column: int, row: float) -> QRectF:
        left, right = _EDGES[column]
        height = min(self.row_height - 3, self.look.px(40))
        top = self.top + (row + 0.5) * self.row_height - height / 2
        return QRectF(left * self.width, top, (right - left) * self.width - 1, height)

    @property
    def loss_box(self) -> QRectF:
        return self.box(_LOSS, (self.rows - 1) / 2)

    def corners(self, chosen: int, row: int) -> tuple[QPointF, QPointF, QPointF, QPointF]:
        """Where a route leaves the chosen logit, where it bends twice, and where it reaches the loss."""
        logit = self.box(_LOGITS, chosen)
        y = self.box(_PROBABILITIES, row).center().y()
        return (
            QPointF(logit.right(), logit.center().y()),
            QPointF(self.box(_A_BY_Z, row).left(), y),
            QPointF(self.box(_LOSS_BY_A, row).right(), y),
            QPointF(self.loss_box.left(), self.loss_box.center().y()),
        )

    def tag(self, box: QRectF, width: float) -> QRectF:
        """Where the factor of a box is written: above its line where there is room, and else on it."""
        tag = QRectF(0, 0, width, self.look.value * 1.2)
        tag.moveCenter(box.center())
        if self.row_height > 3 * self.look.value:
            tag.translate(0, -self.look.value * 0.85)
        return tag


class RoutesChart(HasParts, LogitChooser):
    """The routes from the chosen logit, through each probability, to the loss, with their two factors."""

    def _grid(self, routes: Routes) -> _RouteGrid:
        return _RouteGrid(self.look, self.width(), self.height(), len(routes.classes))

    def box(self, routes: Routes, column: int, row: float) -> QRectF:
        return self._grid(routes).box(column, row)

    def index_at(self, routes: Routes, pixel: QPointF) -> int:
        grid = self._grid(routes)
        return int((pixel.y() - grid.top) // grid.row_height)

    def patches(self) -> Iterator[Patch]:
        routes = self.routes
        if routes is None:
            return
        grid = self._grid(routes)
        every_route = [part("route", k) for k in range(grid.rows)]
        yield Patch(QRectF(0, grid.top, grid.width, grid.height - grid.top))
        yield Patch(grid.box(_LOGITS, routes.chosen), every_route)
        yield Patch(grid.loss_box, [part("loss"), *every_route])
        for k, route in enumerate(every_route):
            yield Patch(grid.box(_LOGITS, k), [part("class", k), part("logit", k)])
            yield Patch(grid.box(_PROBABILITIES, k), [part("class", k), part("probability", k), route])
            yield Patch(along(grid.corners(routes.chosen, k), self.look.px(7)), [route])
            for column in (_A_BY_Z, _LOSS_BY_A):
                yield Patch(grid.tag(grid.box(column, k), grid.box(column, k).width()), [route])

    def paint(self, canvas: Canvas) -> None:
        routes = self.routes
        if routes is None:
            return
        grid = self._grid(routes)
        colours = [_colour_of_sign(self.look, row[routes.chosen]) for row in routes.jacobian]
        # The factors ∂L/∂a of the routes that carry nothing stay at 0, so they are part of the background.
        zeros = {k: text for k, text in enumerate(routes.loss_by_a) if k != routes.nonzero_route}
        self.background.paint(
            canvas, _paint_routes, grid, routes.classes, routes.chosen, routes.nonzero_route, colours, zeros
        )
        for k in range(grid.rows):
            carries_gradient = k == routes.nonzero_route
            _paint_factor(
                canvas, grid, grid.box(_A_BY_Z, k), routes.jacobian_texts[k][routes.chosen], carries_gradient
            )
            if carries_gradient:
                _paint_factor(canvas, grid, grid.box(_LOSS_BY_A, k), routes.loss_by_a[k], carries_gradient)
            self._write_in_node(canvas, grid.box(_LOGITS, k), routes.z[k], k == routes.chosen)
            self._write_in_node(canvas, grid.box(_PROBABILITIES, k), routes.a[k], k == routes.classes.target)
        self._write_in_node(canvas, grid.loss_box, routes.loss, bold=True, indent=4)
        if self.hasFocus():
            canvas.focus_ring(grid.box(_LOGITS, routes.chosen))

    def _write_in_node(self, canvas: Canvas, box: QRectF, text: str, bold: bool, indent: int = 22) -> None:
        """Write a value in its box. The usual indent leaves room for a marker."""
        look = self.look
        canvas.write(box.adjusted(look.px(indent), 0, -look.px(4), 0), text, look.value, None, CENTRE, bold)


def _colour_of_sign(look: Look, value: float) -> QColor:
    if value == 0:
        return look.colours.faint
    return look.colours.positive if value > 0 else look.colours.negative


def _paint_routes(
    canvas: Canvas,
    grid: _RouteGrid,
    classes: Classes,
    chosen: int,
    nonzero_route: int | None,
    colours: list[QColor],
    zeros: dict[int, str],
) -> None:
    """Paint all that a drag leaves alone: the titles, the lines, the empty boxes and the factors of 0."""
    look = canvas.look
    for column_index, title in enumerate(_TITLES):
        box = grid.box(column_index, 0)
        heading = QRectF(box.left() - 3, 0, box.width() + 6, grid.top)
        canvas.write(heading, title, look.tiny, look.colours.muted, CENTRE)
    # The route that carries the gradient comes last, so that it lies over the others.
    for k in sorted(range(grid.rows), key=lambda k: k == nonzero_route):
        _paint_route(canvas, grid, chosen, k, colours[k], carries_gradient=k == nonzero_route)
        if k in zeros:
            _paint_factor(canvas, grid, grid.box(_LOSS_BY_A, k), zeros[k], carries_gradient=False)
        _paint_node(canvas, grid.box(_LOGITS, k), classes.marks[k], bold=k == chosen)
        _paint_name(canvas, grid, k, classes.short_name(k))
        _paint_node(canvas, grid.box(_PROBABILITIES, k), classes.marks[k], bold=k == classes.target)
    _paint_node(canvas, grid.loss_box, None, bold=True)


def _paint_name(canvas: Canvas, grid: _RouteGrid, row: int, name: Text) -> None:
    """Write a class's name under its logit, if the rows leave room for it."""
    look = canvas.look
    logit = grid.box(_LOGITS, row)
    box = QRectF(logit.left(), logit.bottom(), logit.width(), look.tiny * 1.3)
    if grid.row_height >= logit.height() + 2 * box.height():
        canvas.write(box, elided(look.say(name), box.width(), look.tiny), look.tiny, None, CENTRE)


def _paint_route(
    canvas: Canvas, grid: _RouteGrid, chosen: int, row: int, colour: QColor, carries_gradient: bool
) -> None:
    """Paint the lines from the chosen logit to one probability, and on from there to the loss."""
    colours = canvas.look.colours
    probability = grid.box(_PROBABILITIES, row)
    y = probability.center().y()
    start, first_bend, second_bend, end = grid.corners(chosen, row)
    width = 5 if carries_gradient else 2
    canvas.line(start, first_bend, colour, width)
    canvas.line(first_bend, QPointF(probability.left(), y), colour, width)
    if carries_gradient:
        canvas.setPen(canvas.stroke(colours.ink, 5))
    else:
        canvas.setPen(canvas.stroke(colours.faint, 1.5, dashed=True))
    canvas.drawLine(QPointF(probability.right(), y), second_bend)
    canvas.drawLine(second_bend, end)


def _paint_factor(canvas: Canvas, grid: _RouteGrid, box: QRectF, text: str, carries_gradient: bool) -> None:
    """Write one of a route's two factors."""
    look = canvas.look
    width = min(text_width(text, look.value, bold=carries_gradient) + 6, box.width() + look.px(8))
    tag = grid.tag(box, width)
    canvas.box(tag, look.colours.card, radius=4)
    canvas.write(
        tag,
        text,
        look.value,
        look.colours.ink if carries_gradient else look.colours.muted,
        CENTRE,
        carries_gradient,
    )


def _paint_node(canvas: Canvas, box: QRectF, mark: int | None, bold: bool) -> None:
    """Paint the box of a value, with its class's marker if it has one."""
    look = canvas.look
    edge = canvas.stroke(look.colours.ink, 2.5) if bold else canvas.stroke(look.colours.faint)
    canvas.box(box, look.colours.card, edge)
    if mark is not None:
        canvas.marker(QPointF(box.left() + look.px(13), box.center().y()), mark, look.px(13))
