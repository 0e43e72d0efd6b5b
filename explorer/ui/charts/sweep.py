"""A probability, or the loss, as one logit moves. The dot can be dragged along it."""

from PySide6.QtCore import QPointF, QRectF

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.notation.formula import Line
from explorer.text import Text
from explorer.topics.softmax.sweep import Sweep
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.formula import draw_line, line_width


class SweepPlot(Plot):
    """With `loss_top` it shows the loss up to that height; without, the probabilities."""

    headroom = 1.0

    def __init__(self, look: Look, name: Text, motion: Motion, loss_top: float | None = None) -> None:
        super().__init__(look, name)
        self._loss_top = loss_top
        self._shown: tuple[Sweep, Line] | None = None
        self._dot = Glide(self, motion, self.update)
        self.handle = Handle(
            self, look, name, lambda at: (at.x() - self.area.left()) / self.area.width(), False
        )
        self.handle.noticed.connect(self.update)

    def show_sweep(self, sweep: Sweep, y_title: Text, formula: Line = (), with_x_title: bool = True) -> None:
        curve = sweep.probability if self._loss_top is None else sweep.loss
        self._shown = sweep, formula
        self._dot.to([sweep.now, curve.now if curve else 0])
        self.handle.show_value(sweep.now, sweep.axis, sweep.now_text)
        bounds = Bounds(sweep.axis.low, sweep.axis.high, 0, self._loss_top or 1)
        self.show_bounds(bounds, (sweep.x_title if with_x_title else "", y_title))
        self.resized()

    def resized(self) -> None:
        self.handle.setGeometry(self.area.toRect().adjusted(-8, -8, 8, 8))

    def draw(self, ink: Ink) -> None:
        if self._shown is None:
            return
        (sweep, formula), look, c = self._shown, self.look, self.look.colours
        is_loss, labels = (
            self._loss_top is not None,
            Labels(ink.canvas, QRectF(self.area.left(), 0, self.area.width(), self.area.bottom())),
        )
        curve = sweep.loss if is_loss else sweep.probability
        mark = sweep.classes.marks[sweep.classes.target or 0 if is_loss else sweep.moved]
        self.draw_grid(ink)
        for index, a in () if is_loss or formula else sweep.others.items():
            ink.curve(sweep.x, a, look.pale(look.classes[sweep.classes.marks[index]], 0.8), 2.5)
        if sweep.jump is not None:
            # Hardmax's share, or its error.
            rises = not is_loss or sweep.moved != sweep.classes.target
            steps = [0, 0, 1, 1] if rises else [1, 1, 0, 0]
            ink.curve(
                [sweep.axis.low, sweep.jump, sweep.jump, sweep.axis.high], steps, c.muted, 2, dashed=True
            )
        if curve is None:
            return
        ink.curve(
            sweep.x, curve.values.clip(max=2 * ink.bounds.top), c.ink if is_loss else look.classes[mark], 4.5
        )
        if formula:
            self._write_formula(ink, labels, formula, on_left=curve.values[0] < curve.values[-1])
        centre = ink.dot(self._dot.values[0], self._dot.values[1], mark, 24)
        if self.handle.hasFocus() and self.handle.by_keyboard:
            ink.canvas.disc(centre, 19, None, ink.canvas.stroke(c.positive, 3))
        falls = curve.values[0] > curve.values[-1]
        places = [
            centre + QPointF(look.px(16), look.px(down)) for down in ((-20, 20) if falls else (20, -20))
        ]
        labels.write(curve.text, look.px(22), places, bold=True, side=1)
        if formula and sweep.jump is not None:
            if is_loss:
                corner = ink.at(sweep.axis.at(0.02 if falls else 0.98), 1) - QPointF(0, look.tiny * 0.7)
                labels.write(
                    Message("hardmax's error"), look.tiny, [corner], c.muted, side=1 if falls else -1
                )
            else:
                labels.write(
                    Message("hardmax"), look.tiny, [ink.at(sweep.jump, 0.12) + QPointF(6, 0)], c.muted, side=1
                )
        if not (is_loss or formula):
            self._name_the_lines(ink, labels, sweep)

    def _write_formula(self, ink: Ink, labels: Labels, formula: Line, on_left: bool) -> None:
        """In the upper corner that the curve leaves free."""
        size, area = self.look.px(20), self.area
        width = line_width(self.look, formula, size)
        left = area.left() + size / 2 if on_left else area.right() - width
        labels.taken.append(QRectF(left, area.top(), width, 3 * size))
        draw_line(ink.canvas, formula, left, area.top() + 1.7 * size, size)

    def _name_the_lines(self, ink: Ink, labels: Labels, sweep: Sweep) -> None:
        look, names, up = self.look, sweep.classes.short_name, QPointF(0, -self.look.value * 0.75)
        labels.write(names(sweep.moved), look.value, [ink.at(sweep.axis.high, 0.9)], bold=True, side=-1)
        if sweep.jump is not None:
            place = ink.at(sweep.jump, 0.93) - QPointF(look.px(8), 0)
            labels.write(Message("hardmax"), look.value, [place], look.colours.muted, side=-1)
        for index in sorted(sweep.others, key=lambda k: -sweep.others[k][0])[:4]:
            places = [ink.at(sweep.axis.at(along), sweep.others[index][0]) + up for along in (0.01, 0.12)]
            if rect := labels.write(names(index), look.value, places, side=1):
                at = QPointF(rect.right() + look.px(10), rect.center().y())
                ink.canvas.marker(at, sweep.classes.marks[index], look.px(12))
