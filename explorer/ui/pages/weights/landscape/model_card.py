"""The card with the flowers, and the curve that the present w and b draw through them."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QResizeEvent

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.maths.softmax import sigmoid
from explorer.messages import Message
from explorer.notation.formula import Variable
from explorer.notation.numbers import show, show_exact
from explorer.topics.readings import Axis, Numbers
from explorer.topics.weights.landscape.model import SPECIES, Feature, flowers
from explorer.topics.weights.landscape.readings import Model, read_model
from explorer.topics.weights.landscape.state import DESCENT
from explorer.ui.cards.card import Card
from explorer.ui.charts.axes import Tick, round_ticks
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import NO_POINTS, Curve, Markers
from explorer.ui.live.binding import option
from explorer.ui.live.controls import as_one_step
from explorer.ui.live.panel import Context
from explorer.ui.pages.weights.landscape.named_value import NamedValue
from explorer.ui.pages.weights.landscape.pacing import horizon, is_playing
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.layout import column

_SHIFT = option(DESCENT, lambda descent: descent.shift)
# The x axis stays put while the flowers move, so that a shift is seen as one.
_X_AXIS = Axis(-3, 9, 2)
# The mean of x can be dragged from 0 to here, which is just past the mean in centimetres.
_HIGHEST_MEAN = 6.3
# Flowers of one length are spread this far above and below their target, so that each can be seen.
_JITTER = 0.06
# Lines of text lie beyond the flowers: a species' name above them, and a name and the knob below.
_LINES_ABOVE = 1
_LINES_BELOW = 2
# The height of such a line, as a multiple of the size of its type.
_LINE_HEIGHT = 1.5
# The curve has a point at each of these logits. Beyond them it is flat.
_LOGITS_DRAWN = np.array([-9, -7, -6, *np.linspace(-5, 5, 25), 6, 7, 9])
_X_TICK_COUNT = 6
# How far from the knob's centre its name begins.
_KNOB_GAP = 13


def _places_on_the_curve(w: float, b: float, bounds: Bounds) -> Floats:
    """The values of x through which σ(wx + b) is drawn: both ends of the axis, and more where it bends."""
    with np.errstate(all="ignore"):
        x = np.sort((_LOGITS_DRAWN - b) / w)
    in_view = x[(bounds.left < x) & (x < bounds.right)]
    return np.concatenate([[bounds.left], in_view, [bounds.right]])


class ModelPlot(Plot):
    """The flowers at their targets 0 and 1, and the model's probability a. Dragging sideways shifts x."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("The model"))
        self._model: Model | None = None
        self._flowers = self.add(Markers(look))
        self._curve = self.add(Curve(look, look.colours.ink, 2.9))
        self._feature = Glide(self, motion, self._place_flowers)
        self._point = Glide(self, motion, self._place_curve)
        _, y = flowers()
        self._heights = y + np.random.default_rng(0).uniform(-_JITTER, _JITTER, len(y))
        self.handle = Handle(self, look, Message("mean of x"), self._share_across, upright=False)
        self.show_titles(Message("sepal length x"), Message("probability of virginica"))

    def show_model(self, model: Model, is_playing: bool) -> None:
        if model == self._model:
            return
        has_new_feature = self._model is None or model.feature != self._model.feature
        has_new_point = self._model is None or model.point != self._model.point
        self._model = model
        # Play soon takes many steps in the time of one glide, which would then lag far behind the numbers.
        self._point.to(model.point or (), at_once=is_playing)
        if has_new_feature:
            self._feature.to(model.feature)
            self.handle.show_value(model.feature.mean, _X_AXIS, show(model.feature.mean))
            self._place_flowers()
        if has_new_point:
            self._place_curve()

    def _place_flowers(self) -> None:
        lengths, y = flowers()
        x = Feature(*self._feature.values).of(lengths)
        self._flowers.show_points(
            np.column_stack([x, self._heights]), y.astype(np.intp), np.zeros(len(y), bool)
        )
        left = min(_X_AXIS.low, float(x.min()) - 0.5)
        right = max(_X_AXIS.high, float(x.max()) + 0.5)
        bottom = -_JITTER - _LINES_BELOW * self._line_height()
        top = 1 + _JITTER + _LINES_ABOVE * self._line_height()
        self.show_bounds(Bounds(left, right, bottom, top))

    def _line_height(self) -> float:
        """The height of a line of text, in units of probability."""
        line = _LINE_HEIGHT * self.look.tiny
        between_the_lines = max(self.area.height() - (_LINES_ABOVE + _LINES_BELOW) * line, line)
        return (1 + 2 * _JITTER) * line / between_the_lines

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None and self._model is not None:
            self._place_flowers()

    def _place_curve(self) -> None:
        if self._point.values:
            w, b = self._point.values
            x = _places_on_the_curve(w, b, self.bounds)
            self._curve.show_values(x, sigmoid(w * x + b))
        else:
            self._curve.show_points(NO_POINTS)
        self.update()

    def x_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return round_ticks(low, high, _X_TICK_COUNT)

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return [Tick(0, "0"), Tick(0.5, "0.5"), Tick(1, "1")]

    def view_changed(self) -> None:
        self.handle.setGeometry(self.area.toRect())
        self._place_curve()

    def paint_over(self, ink: Ink) -> None:
        if self._model is None:
            return
        look = self.look
        mean = Feature(*self._feature.values).mean
        labels = Labels(ink.canvas, ink.rect)
        line = self._line_height()
        heights = -_JITTER - 0.6 * line, 1 + _JITTER + 0.6 * line
        for name, height in zip(SPECIES, heights, strict=True):
            labels.write(name, look.tiny, [ink.at(mean, height)], look.colours.muted)
        knob = ink.at(mean, ink.bounds.bottom + line / 2)
        ink.canvas.line(knob, QPointF(knob.x(), ink.rect.bottom()), look.colours.ink, 2)
        self.handle.paint_knob(ink.canvas, knob, 7, look.colours.ink)
        self._name_the_knob(ink, labels, knob, show_exact(round(self._model.feature.mean, 2)))

    def _name_the_knob(self, ink: Ink, labels: Labels, knob: QPointF, mean: str) -> None:
        """Write the knob's name and its value on one side of it, or on both if neither has the room."""
        look = self.look
        gap = look.px(_KNOB_GAP)
        name = look.tr("mean of x")
        whole = f"{name} = {mean}"
        needed = text_width(whole, look.tiny) + gap + look.px(4)
        if ink.rect.right() - knob.x() >= needed:
            texts = {1: whole}
        elif knob.x() - ink.rect.left() >= needed:
            texts = {-1: whole}
        else:
            texts = {-1: name, 1: f"= {mean}"}
        for side, text in texts.items():
            labels.write(text, look.tiny, [knob + QPointF(side * gap, 0)], look.colours.muted, side=side)

    def _share_across(self, pixel: QPointF) -> float:
        x, _ = self.point_at(pixel)
        return _X_AXIS.share(x)


class ModelCard(Card):
    id = "landscape-model"
    title = Message("The model")
    full_title = Message("The model with one weight and one bias")
    width_wanted = 340

    def __init__(self, context: Context) -> None:
        super().__init__(
            context,
            Message("The sigmoid σ tells two kinds of iris apart. Drag them sideways to shift x."),
            lines=2,
        )
        look = self.look
        self.plot = ModelPlot(look, context.motion)
        self.plot.handle.moved.connect(self._move_the_mean)
        as_one_step(self.store, self.plot.handle)
        self.control(self.plot.handle, "data")
        formula = Formula(look, self.title, 24)
        formula.show_lines((Variable("a"), " = σ(", Variable("wx"), " + ", Variable("b"), ")"))
        formula.setFixedHeight(look.px(36))
        self._w = NamedValue(look, Message("weight w"), "landscape-w")
        self._b = NamedValue(look, Message("bias b"), "landscape-b")
        self.lay_out(column((self.plot, 1), formula, self._w, self._b, gap=0))

    def draw(self, scene: Scene) -> None:
        model = read_model(scene[DESCENT], scene.cover, horizon(self.store))
        self.plot.show_model(model, is_playing(self.player))
        self._w.show_text(model.w_text)
        self._b.show_text(model.b_text)

    def numbers(self, scene: Scene) -> Numbers:
        return read_model(scene[DESCENT], scene.cover).numbers()

    def _move_the_mean(self, mean: float) -> None:
        descent = self.store.scene[DESCENT]
        unshifted_mean = descent.feature.mean - descent.shift
        wanted = min(max(mean, 0), _HIGHEST_MEAN)
        self.change(_SHIFT, round(wanted - unshifted_mean, 1) + 0.0, self.plot.handle, repeats=True)
