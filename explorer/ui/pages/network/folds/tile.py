"""One hidden unit as a picture: its ramp over the data, its line to drag, and its weight in the sum."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPixmap, QResizeEvent

from explorer.arrays import Floats, Indices
from explorer.data.bounds import Bounds
from explorer.notation.numbers import show, signed
from explorer.notation.symbols import numbered
from explorer.topics.network.folds.layer import Spot
from explorer.topics.network.folds.readings import Fold
from explorer.topics.readings import Axis
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.ink import Ink, clear_pixmap
from explorer.ui.charts.layer import LayeredChart, paint_ground
from explorer.ui.charts.regions import activation_image
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.spoken import announce

UNIT_SQUARE = Bounds(0, 1, 0, 1)
# The height under the picture that the weight and its slider take, and the slider's own.
_WEIGHT_HEIGHT = 48
_SLIDER_HEIGHT = 22
_KNOB_RADIUS = 9
_ARROW_LENGTH = 44
_TIP_REACH = 18
# What one press of an arrow key does: a share of the picture, and an angle.
_KEY_DISTANCE = 0.02
_KEY_ANGLE = math.radians(5)
_KEY_MOVES: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
_KEY_TURNS: dict[int, int] = {Qt.Key.Key_Left: 1, Qt.Key.Key_Right: -1}
_USUAL_WEIGHT_REACH = 8
_FADED = 0.25


@dataclass(frozen=True, eq=False)
class Dots:
    """The few data points that every unit's picture shows, in the units of `bounds`."""

    bounds: Bounds
    places: Floats
    labels: Indices


class FoldTile(LayeredChart):
    """A unit's picture. Dragging it moves the unit's line, and dragging the arrow's tip turns that line."""

    paints_its_ground = True
    drag_began = Signal()
    drag_ended = Signal()
    chosen = Signal()
    resized = Signal()
    # The spot that the line is to pass through.
    moved = Signal(object)
    # That spot, and the direction in which the ramp is to rise.
    turned = Signal(object, object)

    def __init__(self, look: Look) -> None:
        super().__init__(look, "")
        self.fold: Fold | None = None
        self._dots: Dots | None = None
        self._dots_picture: QPixmap | None = None
        self._selected_place = (0.0, 0.0)
        self._is_chosen = False
        self._weight_axis = Axis(-_USUAL_WEIGHT_REACH, _USUAL_WEIGHT_REACH, 1)
        # The axis holds still under the hand, and is chosen anew once that lets go.
        self._weight_axis_is_held = False
        # During a turn, the spot that the line turns about.
        self._pivot: Spot | None = None
        # During a move, the way from the mouse to the line.
        self._grab_offset: QPointF | None = None
        self._used_by_keyboard = True
        self.weight_handle = Handle(self, look, "", self._share_of_the_slider, upright=False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.SizeAllCursor)

    def show_fold(self, fold: Fold, dots: Dots, selected_place: tuple[float, float], is_chosen: bool) -> None:
        earlier = self.fold
        marks = (dots, selected_place, is_chosen)
        has_same_marks = marks == (self._dots, self._selected_place, self._is_chosen)
        if fold == earlier and has_same_marks and not self._weight_axis_is_held:
            return
        if earlier is None or earlier.unit != fold.unit:
            name = numbered("h", fold.unit)
            self.setAccessibleName(self.look.tr("The line of {unit}", unit=name))
            self.weight_handle.setAccessibleName(self.look.tr("The output weight of {unit}", unit=name))
        if dots is not self._dots:
            self._dots_picture = None
        self.fold = fold
        self._dots = dots
        self._selected_place = selected_place
        self._is_chosen = is_chosen
        self._weight_axis_is_held = self.weight_handle.isSliderDown()
        self.update()
        self.weight_handle.setVisible(fold.weight is not None and not self.look.figure)
        if fold.weight is not None:
            if not self._weight_axis_is_held:
                reach = max(_USUAL_WEIGHT_REACH, math.ceil(abs(fold.weight)))
                self._weight_axis = Axis(-reach, reach, 1)
            self.weight_handle.show_value(fold.weight, self._weight_axis, show(fold.weight))

    def spoken_description(self) -> str:
        return self.look.tr("Up and Down move the line. Left and Right turn it.")

    def spoken_value(self) -> str:
        return self.look.say(self.fold.value) if self.fold else ""

    # Where things are

    @property
    def square(self) -> QRectF:
        side = max(min(self.width(), self.height() - self.look.px(_WEIGHT_HEIGHT)), 1)
        return QRectF((self.width() - side) // 2, 0, side, side)

    def pixel_of(self, spot: Spot) -> QPointF:
        square = self.square
        return square.bottomLeft() + QPointF(spot[0], -spot[1]) * square.width()

    def knob(self) -> QPointF:
        assert self.fold is not None
        return self.pixel_of(self._pivot or self.fold.picture.knob)

    def arrow_tip(self) -> QPointF | None:
        """The tip of the arrow that points up the ramp. It is shortened where it would leave the picture."""
        if self.fold is None or self.fold.picture.uphill is None:
            return None
        across, up = self.fold.picture.uphill
        knob = self.knob()
        square = self.square
        length = float(self.look.px(_ARROW_LENGTH))
        while length > self.look.px(_TIP_REACH) and not square.contains(knob + QPointF(across, -up) * length):
            length -= 2
        return knob + QPointF(across, -up) * length

    def _spot_at(self, pixel: QPointF) -> Spot:
        """The spot at a pixel, or the nearest one in the picture."""
        square = self.square
        across = (pixel.x() - square.left()) / square.width()
        up = (square.bottom() - pixel.y()) / square.height()
        return min(max(across, 0), 1), min(max(up, 0), 1)

    def _slider(self) -> QRectF:
        square = self.square
        inset = self.look.px(12)
        height = self.look.px(_SLIDER_HEIGHT)
        top = square.bottom() + self.look.px(_WEIGHT_HEIGHT) - height
        return QRectF(square.left() + inset, top, max(square.width() - 2 * inset, 1), height)

    def _share_of_the_slider(self, pixel: QPointF) -> float:
        slider = self._slider()
        return (pixel.x() - slider.left()) / slider.width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._dots_picture = None
        below = self.square.translated(0, self.square.height())
        below.setHeight(self.look.px(_WEIGHT_HEIGHT))
        self.weight_handle.setGeometry(below.toRect())
        self.resized.emit()

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = event.position()
        if event.button() != Qt.MouseButton.LeftButton or not self.fold or not self.square.contains(pixel):
            return
        self._used_by_keyboard = False
        self.update()
        tip = self.arrow_tip()
        from_knob = _distance(pixel, self.knob())
        if tip is not None and _distance(pixel, tip) < min(self.look.px(_TIP_REACH), from_knob):
            self._pivot = self.fold.picture.knob
        else:
            # The line follows the mouse from wherever that is, so a click only chooses the unit.
            self._grab_offset = self.knob() - pixel
        self.drag_began.emit()
        self.chosen.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pivot is not None:
            way = event.position() - self.knob()
            self.turned.emit(self._pivot, (way.x(), -way.y()))
        elif self._grab_offset is not None:
            self.moved.emit(self._spot_at(event.position() + self._grab_offset))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pivot is not None or self._grab_offset is not None:
            self._pivot = None
            self._grab_offset = None
            self.drag_ended.emit()
            self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._used_by_keyboard = event.reason() != Qt.FocusReason.MouseFocusReason
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.fold is None or not (key in _KEY_MOVES or key in _KEY_TURNS):
            event.ignore()
            return
        self._used_by_keyboard = True
        across, up = self.fold.picture.uphill or (math.sqrt(0.5), math.sqrt(0.5))
        if key in _KEY_MOVES:
            distance = _KEY_MOVES[key] * _KEY_DISTANCE * self.square.width()
            self.moved.emit(self._spot_at(self.knob() + QPointF(across, -up) * distance))
        elif self.fold.picture.uphill is not None:
            angle = math.atan2(up, across) + _KEY_TURNS[key] * _KEY_ANGLE
            self.turned.emit(self.fold.picture.knob, (math.cos(angle), math.sin(angle)))
        announce(self)

    # Painting

    def paint(self, canvas: Canvas) -> None:
        fold = self.fold
        if fold is None or self._dots is None:
            paint_ground(canvas, self.rect())
            return
        colours = self.look.colours
        square = self.square
        opacity = 1 if fold.is_on else _FADED
        # The weight holds still while the line is dragged.
        self.background.paint(canvas, self._paint_the_weight, fold.weight, self._weight_axis, opacity)
        canvas.setOpacity(opacity)
        canvas.drawImage(square, activation_image(self.look, fold.picture.ramp))
        self._paint_the_dots(canvas, self._dots)
        Ink(canvas, self._dots.bounds, square).ring(*self._selected_place, radius=6)
        self._paint_the_line(canvas, fold)
        if fold.weight is not None and not self.look.figure:
            knob = self._weight_knob(fold.weight, self._weight_axis)
            self.weight_handle.paint_knob(canvas, knob, 6, self._weight_colour(fold.weight))
        canvas.setOpacity(1)
        if self.hasFocus() and self._used_by_keyboard:
            canvas.focus_ring(square, 0)
        elif self._is_chosen:
            canvas.box(square, None, canvas.stroke(colours.ink, 2.5), 0)
        else:
            canvas.box(square, None, canvas.stroke(colours.line), 0)

    def _paint_the_dots(self, canvas: Canvas, dots: Dots) -> None:
        """The dots seldom change, so on screen they are kept as a picture."""
        square = self.square
        if not canvas.is_on_screen:
            _draw_dots(Ink(canvas, dots.bounds, square), dots)
            return
        if self._dots_picture is None:
            side = round(square.width())
            self._dots_picture = clear_pixmap(side, side, self.devicePixelRatioF())
            with Canvas(self._dots_picture, self.look) as kept:
                _draw_dots(Ink(kept, dots.bounds, QRectF(0, 0, side, side)), dots)
        canvas.drawPixmap(square.topLeft(), self._dots_picture)

    def _paint_the_line(self, canvas: Canvas, fold: Fold) -> None:
        colours = self.look.colours
        ink = Ink(canvas, UNIT_SQUARE, self.square)
        for piece in fold.picture.line:
            ink.lines(piece, colours.ink, 2.5, dashed=True)
        if (tip := self.arrow_tip()) is not None:
            canvas.arrow(self.knob(), tip, colours.ink, 3, outline=colours.card)
        canvas.disc(self.knob(), _KNOB_RADIUS, colours.card, canvas.stroke(colours.ink, 3))

    def _paint_the_weight(self, canvas: Canvas, weight: float | None, axis: Axis, opacity: float) -> None:
        """Paint the ground, and on it the weight and its slider without the knob."""
        paint_ground(canvas, self.rect())
        if weight is None:
            return
        look = self.look
        colour = self._weight_colour(weight)
        canvas.setOpacity(opacity)
        slider = self._slider()
        square = self.square
        label = QRectF(0, square.bottom(), self.width(), slider.top() - square.bottom())
        canvas.write(label, f"× {signed(show(weight))}", look.px(20), colour, CENTRE, bold=True)
        if look.figure:
            return
        middle = slider.center()
        canvas.line(
            QPointF(slider.left(), middle.y()), QPointF(slider.right(), middle.y()), look.colours.line, 3
        )
        canvas.line(middle, self._weight_knob(weight, axis), colour, 4)

    def _weight_colour(self, weight: float) -> QColor:
        return self.look.colours.negative if weight < 0 else self.look.colours.positive

    def _weight_knob(self, weight: float, axis: Axis) -> QPointF:
        slider = self._slider()
        share = min(max(axis.share(weight), 0), 1)
        return QPointF(slider.left() + share * slider.width(), slider.center().y())


def _draw_dots(ink: Ink, dots: Dots) -> None:
    for (x, y), label in zip(dots.places.tolist(), dots.labels.tolist(), strict=True):
        if ink.shows(x, y):
            ink.canvas.marker(ink.at(x, y), label, ink.look.px(6))


def _distance(first: QPointF, second: QPointF) -> float:
    return math.hypot(first.x() - second.x(), first.y() - second.y())
