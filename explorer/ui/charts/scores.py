"""The logits as tall sliders on one axis."""

import math
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QResizeEvent

from explorer.messages import Message
from explorer.topics.readings import Axis
from explorer.topics.softmax.readings import Scores
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.columns import Columns, gutter, names_height
from explorer.ui.charts.in_hand import class_in_hand
from explorer.ui.charts.layer import Layer, LayeredChart
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.charts.score_controls import ScoreControls, ScoreEdits
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.values import Record

# The width of a grip's edge, and the radius of its corners.
_GRIP_EDGE = 3.5
_GRIP_RADIUS = 8
# How many lines above and below its grip a field may go, to keep clear of the others.
_FIELD_LINES = 4


class _Frame(Record, frozen=True):
    """Where everything on the chart is at one moment, which may be in the middle of a glide."""

    columns: Columns
    # The axis that the columns' own is gliding to. It gives the ticks.
    axis: Axis
    in_hand: int | None
    logits: list[float]
    are_covered: bool
    # The arrows' lengths, if there are any.
    moves: list[float]
    field_sizes: list[QSize]

    def has_the_ground_of(self, other: "_Frame") -> bool:
        """Whether the two are painted alike, apart from the places of their grips and arrows."""
        same_grid = self.columns == other.columns and self.axis == other.axis
        return same_grid and self.in_hand == other.in_hand and self.are_covered == other.are_covered


class ScoresChart(HasParts, LayeredChart):
    """A tall slider for each class's logit, with a field to type in and a name to click."""

    def __init__(self, look: Look, motion: Motion, edits: ScoreEdits) -> None:
        super().__init__(look, Message("Logits"))
        self._edits = edits
        self._scores: Scores | None = None
        self._axis = Axis(0, 1, 1)
        self._controls: list[ScoreControls] = []
        self._frame: _Frame | None = None
        # The two ends of the axis and then each logit, which must glide together.
        self._positions = Glide(self, motion, self._arrange)
        self._moves = Glide(self, motion, self._arrange)
        # The background, and on it the sliders that are not being dragged.
        self._resting_sliders = Layer(self)

    def show_scores(self, scores: Scores, axis: Axis, moves: tuple[float, ...] = ()) -> None:
        """Show the logits on an axis. With `moves`, each has an arrow for how far it is about to move."""
        self._scores = scores
        self._axis = axis
        count = len(scores.classes)
        while len(self._controls) < count:
            self._add_controls()
        logits = scores.values or (0.0,) * count
        for index, logit in enumerate(logits):
            self._controls[index].show_logit(logit, scores.texts[index], axis)
            self._controls[index].show_class(scores.classes.names[index], index == scores.classes.target)
        self._positions.to([axis.low, axis.high, *logits])
        self._moves.to(moves)
        self._arrange()

    def columns(self) -> Columns:
        """Where the sliders stand, at the chart's present size."""
        assert self._scores is not None
        low, high, *_ = self._positions.values
        left = gutter(self.look, self._axis)
        top = self.look.px(14)
        area = QRectF(left, top, self.width() - left, self.height() - top - names_height(self.look))
        return Columns(self.look, area, Axis(low, high, self._axis.spacing), self._scores.classes)

    def patches(self) -> Iterator[Patch]:
        if self._frame:
            yield from self._frame.columns.patches(("logit",), 0, self.height())

    def _add_controls(self) -> None:
        controls = ScoreControls(self, self.look, len(self._controls), self._share_at, self._edits)
        controls.handle.state_changed.connect(self._arrange)
        controls.field.textChanged.connect(partial(self._make_room_for_typing, controls))
        self._controls.append(controls)

    def _make_room_for_typing(self, controls: ScoreControls, _text: str) -> None:
        if controls.field.hasFocus():
            self._arrange()

    def _share_at(self, pixel: QPointF) -> float:
        area = self.columns().area
        return (area.bottom() - pixel.y()) / area.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Work out where everything is now, move the controls there, and repaint what has changed."""
        logits = self._positions.values[2:]
        # While a new reading is being taken in, the positions may still be of another number of classes.
        if self._scores is None or len(logits) != len(self._scores.classes):
            return
        frame = _Frame(
            columns=self.columns(),
            axis=self._axis,
            in_hand=class_in_hand(self, len(logits)),
            logits=logits,
            are_covered=not self._scores.values,
            moves=self._moves.values,
            field_sizes=[controls.field_size for controls in self._controls[: len(logits)]],
        )
        earlier = self._frame
        if frame == earlier:
            return
        self._frame = frame
        if earlier is None or frame.columns != earlier.columns:
            for index, controls in enumerate(self._controls):
                controls.place_on(frame.columns, index)
        self._place_fields(frame)
        self._repaint_changes(earlier, frame)

    def _place_fields(self, frame: _Frame) -> None:
        """Put each field near its grip, or hide it if the chart is too crowded."""
        columns = frame.columns
        labels = Labels(None, QRectF(0, 0, self.width(), columns.area.bottom() + self.look.px(8)))
        labels.taken += [_grip(columns, k, logit) for k, logit in enumerate(frame.logits)]
        sizes = frame.field_sizes
        boxes = {}
        for k in columns.by_importance((size.width() for size in sizes), frame.in_hand):
            places = _places_for_field(frame, k, sizes[k].height())
            if box := labels.place(sizes[k].width(), sizes[k].height(), places):
                boxes[k] = box.toRect()
        for k, controls in enumerate(self._controls[: len(frame.logits)]):
            controls.place_field(boxes.get(k))
            controls.make_way_for(boxes.values())

    def _repaint_changes(self, earlier: _Frame | None, frame: _Frame) -> None:
        """If only some sliders have moved, repaint only their lanes."""
        if earlier is None or not frame.has_the_ground_of(earlier):
            self.update()
            return
        for k, logit in enumerate(frame.logits):
            if logit != earlier.logits[k] or frame.moves != earlier.moves:
                # A grip reaches a little below the axis, and its focus ring further.
                margin = self.look.px(14 if k == frame.in_hand else 9)
                lane = frame.columns.lane(k, 0, frame.columns.area.bottom() + margin)
                self.update(lane.adjusted(-margin, 0, margin, 0).toAlignedRect())

    def paint(self, canvas: Canvas) -> None:
        frame = self._frame
        if frame is None:
            return
        columns = frame.columns
        resting = {} if frame.are_covered else dict(enumerate(frame.logits))
        active = {k: resting.pop(k) for k in list(resting) if self._controls[k].handle.is_in_use}
        self._resting_sliders.paint(
            canvas, _paint_resting_sliders, self.background, columns, frame.axis, frame.in_hand, resting
        )
        for k, logit in active.items():
            _paint_bar(canvas, columns, frame.axis, k, logit)
            grip = _grip(columns, k, logit)
            self._controls[k].handle.paint_grip(canvas, grip, _colour(columns, k), _GRIP_EDGE, _GRIP_RADIUS)
        for k, (logit, move) in enumerate(zip(frame.logits, frame.moves, strict=False)):
            start = QPointF(columns.x(k), columns.y(logit))
            end = QPointF(columns.x(k), columns.y(logit + move))
            canvas.arrow(start, end, self.look.colours.ink, 3.5)


def _colour(columns: Columns, index: int) -> QColor:
    return columns.look.classes[columns.classes.marks[index]]


def _grip(columns: Columns, index: int, logit: float) -> QRectF:
    width = min(columns.width * 0.86, columns.look.px(118))
    height = columns.look.px(17)
    return QRectF(columns.x(index) - width / 2, columns.y(logit) - height / 2, width, height)


def _places_for_field(frame: _Frame, index: int, height: float) -> Iterator[QPointF]:
    """The places to try, the nearest to the grip first. Above is best, unless an arrow points that way."""
    columns = frame.columns
    arrow_points_up = index < len(frame.moves) and frame.moves[index] > 0
    sides = (1, -1) if arrow_points_up else (-1, 1)
    for line in range(_FIELD_LINES):
        distance = columns.look.px(10) + height * (0.5 + line)
        for side in sides:
            yield QPointF(columns.x(index), columns.y(frame.logits[index]) + side * distance)


def _paint_background(canvas: Canvas, columns: Columns, axis: Axis, in_hand: int | None) -> None:
    """Paint the grid, a rail for each slider, and the names."""
    look = canvas.look
    columns.paint_grid(canvas, axis)
    for k in range(len(columns.classes)):
        rail = QRectF(columns.x(k) - look.px(3), columns.area.top(), look.px(6), columns.area.height())
        canvas.box(rail, look.colours.track, radius=3)
    columns.paint_names(canvas, in_hand)


def _paint_resting_sliders(
    canvas: Canvas,
    background: Layer,
    columns: Columns,
    axis: Axis,
    in_hand: int | None,
    logits: dict[int, float],
) -> None:
    """Paint the background, and on it the sliders of some classes. `logits` has those classes' values."""
    background.paint(canvas, _paint_background, columns, axis, in_hand)
    for k, logit in logits.items():
        _paint_bar(canvas, columns, axis, k, logit)
        edge = canvas.stroke(_colour(columns, k), _GRIP_EDGE)
        canvas.box(_grip(columns, k, logit), canvas.look.colours.card, edge, _GRIP_RADIUS)


def _paint_bar(canvas: Canvas, columns: Columns, axis: Axis, index: int, logit: float) -> None:
    # A bar that did not start from 0 would make a difference look like a ratio.
    if axis.low <= 0 <= axis.high and math.isfinite(logit):
        canvas.fillRect(columns.bar(index, logit), canvas.look.pale(_colour(columns, index), 0.42))
