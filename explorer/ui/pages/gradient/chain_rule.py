"""From one logit to the loss by every route, and the Jacobian that holds the routes' first factors."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.gradient.readings import Routes, read_routes
from explorer.topics.gradient.state import GRADIENT_OPTIONS
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.cards.card import Card
from explorer.ui.charts.chart import Chart
from explorer.ui.live.binding import option
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.widgets.editable_table import MOVES
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, row
from explorer.ui.widgets.spoken import announce

_CHOSEN = option(GRADIENT_OPTIONS, lambda options: options.chosen)


def _read(scene: Scene) -> Routes:
    logits = scene[LOGITS]
    return read_routes(logits, min(_CHOSEN.get(scene), len(logits.z) - 1), scene.cover)


class _Chooser(Chart):
    """A chart on which a click, or an arrow key, chooses one logit."""

    def __init__(self, card: Card) -> None:
        super().__init__(card.look, card.title)
        self.routes: Routes | None = None
        self._choose = partial(card.change, _CHOSEN, source=self, repeats=True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_routes(self, routes: Routes) -> None:
        self.routes = routes
        self.update()

    def index_at(self, routes: Routes, pixel: QPointF) -> int:
        raise NotImplementedError

    def spoken_value(self) -> str:
        return self.look.say(self.routes.classes.names[self.routes.chosen]) if self.routes else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.routes and event.button() == Qt.MouseButton.LeftButton:
            self._choose(
                min(max(self.index_at(self.routes, event.position()), 0), len(self.routes.classes) - 1)
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in MOVES)
        if self.routes and event.key() in MOVES:
            self._choose((self.routes.chosen + sum(MOVES[event.key()])) % len(self.routes.classes))
            announce(self)


class RoutesChart(_Chooser):
    # The edges of: the logits, the first factors, the probabilities, the second factors, and the loss.
    _COLUMNS = ((0, 0.2), (0.27, 0.43), (0.44, 0.62), (0.63, 0.79), (0.85, 1))

    def _top(self) -> float:
        return self.look.tiny * 2.6

    def _pitch(self, routes: Routes) -> float:
        return (self.height() - self._top()) / len(routes.classes)

    def box(self, routes: Routes, column: int, row: float) -> QRectF:
        (left, right), pitch = self._COLUMNS[column], self._pitch(routes)
        height = min(pitch - 3, self.look.px(40))
        return QRectF(
            left * self.width(),
            self._top() + (row + 0.5) * pitch - height / 2,
            (right - left) * self.width() - 1,
            height,
        )

    def index_at(self, routes: Routes, pixel: QPointF) -> int:
        return int((pixel.y() - self._top()) // self._pitch(routes))

    def paint(self, canvas: Canvas) -> None:
        if (routes := self.routes) is None:
            return
        look, c, count = self.look, self.look.colours, len(routes.classes)
        loss, start = self.box(routes, 4, (count - 1) / 2), self.box(routes, 0, routes.chosen)
        titles = (
            Message("score\nz"),
            Message("slope\n∂a/∂z"),
            Message("probability\na"),
            Message("slope\n∂L/∂a"),
            Message("loss\nL"),
        )
        for index, title in enumerate(titles):
            box = self.box(routes, index, 0)
            canvas.write(
                QRectF(box.left() - 14, 0, box.width() + 28, self._top()), title, look.tiny, c.muted, CENTRE
            )
        for k in sorted(range(count), key=lambda k: k == routes.carrier):
            first, a, second = (self.box(routes, index, k) for index in (1, 2, 3))
            carries, y = k == routes.carrier, a.center().y()
            colour = (
                c.positive
                if routes.jacobian[k][routes.chosen] > 0
                else c.negative
                if routes.jacobian[k][routes.chosen]
                else c.faint
            )
            canvas.line(
                QPointF(start.right(), start.center().y()),
                QPointF(first.left(), y),
                colour,
                5 if carries else 2,
            )
            canvas.line(QPointF(first.left(), y), QPointF(a.left(), y), colour, 5 if carries else 2)
            for ends in (
                (QPointF(a.right(), y), QPointF(second.right(), y)),
                (QPointF(second.right(), y), QPointF(loss.left(), loss.center().y())),
            ):
                canvas.line(*ends, c.ink if carries else c.faint, 5 if carries else 1.5, dashed=not carries)
            self._paint_factor(canvas, first, routes.jacobian_texts[k][routes.chosen], carries)
            self._paint_factor(canvas, second, routes.loss_by_a[k], carries)
            self._paint_node(
                canvas, self.box(routes, 0, k), routes.z[k], routes.classes.marks[k], k == routes.chosen
            )
            self._paint_node(canvas, a, routes.a[k], routes.classes.marks[k], k == routes.classes.target)
        self._paint_node(canvas, loss, routes.loss, None, True)
        if self.hasFocus():
            canvas.focus_ring(start)

    def _paint_factor(self, canvas: Canvas, box: QRectF, text: str, carries: bool) -> None:
        """Above its line where there is room, and else on it."""
        look, c = self.look, self.look.colours
        tag = QRectF(
            0, 0, min(text_width(text, look.value, carries) + 6, box.width() + look.px(8)), look.value * 1.2
        )
        roomy = self.routes and self._pitch(self.routes) > 3 * look.value
        tag.moveCenter(box.center() - QPointF(0, look.value * 0.85 if roomy else 0))
        canvas.box(tag, c.card, radius=4)
        canvas.write(tag, text, look.value, c.ink if carries else c.muted, CENTRE, carries)

    def _paint_node(self, canvas: Canvas, box: QRectF, text: str, mark: int | None, bold: bool) -> None:
        look, c = self.look, self.look.colours
        canvas.box(box, c.card, canvas.stroke(c.ink, 2.5) if bold else canvas.stroke(c.faint))
        if mark is not None:
            canvas.marker(QPointF(box.left() + look.px(13), box.center().y()), mark, look.px(13))
        canvas.write(
            box.adjusted(look.px(4 if mark is None else 22), 0, -look.px(4), 0),
            text,
            look.value,
            c.ink,
            CENTRE,
            bold,
        )


class JacobianChart(_Chooser):
    """Where its numbers do not fit, the chosen column is widened to hold its own."""

    def cell(self, routes: Routes, row: int, column: int) -> QRectF:
        look, count, margin = self.look, len(routes.classes), self.look.px(24)
        room, needed = self.width() - margin, look.value * 4.5
        wide = max(room / count, needed)
        narrow = (room - wide) / (count - 1)
        height = min((self.height() - margin) / count, wide)
        left = margin + column * narrow + (wide - narrow) * (column > routes.chosen)
        return QRectF(left, margin + row * height, wide if column == routes.chosen else narrow, height)

    def index_at(self, routes: Routes, pixel: QPointF) -> int:
        return sum(self.cell(routes, 0, j).right() < pixel.x() for j in range(len(routes.classes)))

    def paint(self, canvas: Canvas) -> None:
        if (routes := self.routes) is None:
            return
        look, count = self.look, len(routes.classes)
        largest = max(max(map(max, routes.jacobian)), 1e-300)
        for k, (values, texts) in enumerate(zip(routes.jacobian, routes.jacobian_texts, strict=True)):
            canvas.marker(
                QPointF(look.px(10), self.cell(routes, k, 0).center().y()),
                routes.classes.marks[k],
                look.px(14),
            )
            canvas.marker(
                QPointF(self.cell(routes, 0, k).center().x(), look.px(10)),
                routes.classes.marks[k],
                look.px(14),
            )
            for j, (value, text) in enumerate(zip(values, texts, strict=True)):
                cell = self.cell(routes, k, j).adjusted(1, 1, -1, -1)
                # By its square root, so that the small entries of many classes still show.
                strength = math.copysign(0.55 * min(abs(value) / largest, 1) ** 0.5, value)
                canvas.fillRect(cell, look.signed_tint(strength) if value else look.colours.ground)
                if j == routes.chosen or cell.width() > look.value * 3.7:
                    canvas.write(
                        cell.adjusted(3, 0, -3, 0), text, look.value, align=CENTRE, bold=j == routes.chosen
                    )
        chosen = self.cell(routes, 0, routes.chosen).united(self.cell(routes, count - 1, routes.chosen))
        canvas.box(
            chosen,
            None,
            canvas.stroke(look.colours.positive if self.hasFocus() else look.colours.ink, 2.5),
            3,
        )


class RoutesCard(Card):
    id, width_wanted = "routes", 700
    title = Message("Every route to the loss")

    def __init__(self, context: Context) -> None:
        line = Message("Click a score. Each one reaches the loss, but only through the true class.")
        super().__init__(context, line, lines=2)
        self.chart = RoutesChart(self)
        self.lay_out(column(self.chart))

    def draw(self, scene: Scene) -> None:
        self.chart.show_routes(_read(scene))

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).numbers()


class JacobianCard(Card):
    id = "jacobian"
    title = Message("Jacobian")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("How each a (row) moves with each z (column)"), lines=2)
        self.chart = JacobianChart(self)
        words = Message("Diagonal: aₖ(1 − aₖ)\nElsewhere: −aₖaⱼ")
        rule = Label(self.look, words, self.look.value, align=CENTRE, lines=2)
        self.lay_out(column((self.chart, 1), rule, gap=2))

    def draw(self, scene: Scene) -> None:
        self.chart.show_routes(_read(scene))

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).jacobian_numbers()


class RoutesStrip(Panel):
    """The routes added up, beside two other ways to the same number."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.sum, self.verdict = (
            Formula(look, Message("Long way"), 22, place=0),
            Label(look, size=look.small, align=RIGHT),
        )
        self.others = Label(look, size=look.value, bold=True, align=RIGHT)
        self.setLayout(
            row(Plate(look, row((self.sum, 1), (column(self.others, self.verdict, gap=2), 1)), 18, 3, 74))
        )

    def draw(self, scene: Scene) -> None:
        routes, c = _read(scene), self.look.colours
        short, nudged = routes.short_way[routes.chosen], routes.finite_difference[routes.chosen]
        self.sum.show_lines(routes.written)
        others = Message("a − y ≈ {short}     Nudging z gives {nudged}", short=short, nudged=nudged)
        self.others.show_text(others if routes.has_other_ways else "")
        self.verdict.show_text(routes.verdict, c.good if routes.all_agree else c.warning)
