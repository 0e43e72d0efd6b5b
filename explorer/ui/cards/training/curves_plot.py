"""The plot of the loss or the accuracy over the epochs."""

import math
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.text import Text, one_line
from explorer.topics.training.curves import Curves, Track, show_metric
from explorer.ui.cards.training.curve_names import CurveName, write_name
from explorer.ui.charts.axes import Tick, round_ticks, steady_limit
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot_items import NO_POINTS, Curve
from explorer.ui.charts.readout import CurveValue, Readout
from explorer.ui.charts.zoomable_plot import ZoomablePlot
from explorer.ui.style.look import Look, mixed
from explorer.values import replace

# The columns of a track's rows.
_EPOCH, _TRAIN, _HELD_OUT = range(3)
# About so many of a curve's rows are drawn. All of the first ones are, since the loss falls fastest there.
_DRAWN_ROWS = 120
_FIRST_ROWS = 20
# A run that blew up is drawn no higher than this multiple of the top of the axis.
_HIGHEST_DRAWN = 1000
_LONGEST_NAME = 22


def pin_colour(look: Look, index: int) -> QColor:
    """The colour of a pinned run. None is among the first classes' colours."""
    return (look.colours.positive, look.colours.negative, look.classes[6], look.classes[5])[index]


class _TrackItems(NamedTuple):
    """The curves of one track, from the bottom one to the top one."""

    previous_run: Curve
    future: Curve
    future_held_out: Curve
    held_out: Curve
    train: Curve


class CurvesPlot(ZoomablePlot):
    """Solid curves for the training points and dashed ones for the held-out points, unless it `is_brief`.

    On a logarithmic axis, its y is the logarithm to base 10 of the loss.
    """

    deepest_zoom = 100

    def __init__(self, look: Look, name: Text, is_brief: bool) -> None:
        super().__init__(look, name)
        self._is_brief = is_brief
        self._curves: Curves | None = None
        self._epoch_drawn = 1.0
        self._items: list[_TrackItems] = []
        self._items_are_stale = False
        # For each track, the rows that are drawn up to the present epoch, with their values as heights.
        self._drawn: list[Floats] = []
        self._floor = self.add(Curve(look, look.colours.warning, 1.5, dashed=True))
        self._floor.setZValue(1)
        if not is_brief:
            self.show_titles(Message("epoch: one pass through the data"))

    def show_curves(self, curves: Curves) -> None:
        old = self._curves
        self._curves = curves
        self._items_are_stale = True
        if curves.logarithmic:
            bottom = math.floor(math.log10(curves.low))
            top: float = math.ceil(math.log10(curves.high) + 0.01)
        else:
            bottom = 0
            top = steady_limit(curves.high)
        self.show_bounds(Bounds(0, steady_limit(curves.last_epoch), bottom, top))
        if old is None or old.logarithmic != curves.logarithmic:
            self.arrange()

    def draw_up_to(self, share: float) -> None:
        """Draw only this share of the latest epoch, so that the curves grow smoothly."""
        if share != self._epoch_drawn:
            self._epoch_drawn = share
            self._items_are_stale = True
            self.update()

    def view_changed(self) -> None:
        self._items_are_stale = True

    def pointer_moved(self) -> None:
        self.update()

    def x_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        return round_ticks(low, high, count, whole=True)

    def y_ticks(self, low: float, high: float, count: float) -> list[Tick]:
        if self._curves and self._curves.logarithmic:
            return _logarithmic_ticks(low, high, count)
        if self._curves and self._curves.metric == "accuracy":
            percents = round_ticks(100 * low, 100 * high, count)
            return [Tick(tick.place / 100, tick.text + "%") for tick in percents]
        return round_ticks(low, high, count)

    def prepare(self) -> None:
        """Give the items their data, once for all the changes since the last paint."""
        curves = self._curves
        if curves is None or not self._items_are_stale:
            return
        self._items_are_stale = False
        while len(self._items) < len(curves.tracks):
            self._items.append(self._add_track_items())
        self._drawn = [self._growing(track) for track in curves.tracks]
        for items, track, past in zip(self._items, curves.tracks, self._drawn, strict=False):
            self._show_track(items, track, past)
        for items in self._items[len(curves.tracks) :]:
            for curve in items:
                curve.show_points(NO_POINTS)
        if curves.floor is None:
            self._floor.show_points(NO_POINTS)
        else:
            self._floor.show_values([0, self.home.right], self._heights(np.full(2, curves.floor)))

    def _add_track_items(self) -> _TrackItems:
        look = self.look
        return _TrackItems(
            previous_run=self.add(Curve(look, look.colours.line, 2.9)),
            future=self.add(Curve(look, look.colours.faint, 1.5)),
            future_held_out=self.add(Curve(look, look.colours.faint, 1.5, dashed=True)),
            held_out=self.add(Curve(look, look.colours.ink, 2, dashed=True)),
            train=self.add(Curve(look, look.colours.ink, 2.9)),
        )

    def _show_track(self, items: _TrackItems, track: Track, past: Floats) -> None:
        # The future begins at the present epoch, so with only one row there is none.
        future = self._placed(track.future) if len(track.future) > 1 else track.future[:0]
        items.previous_run.show_points(self._placed(track.previous_run)[:, [_EPOCH, _TRAIN]])
        items.future.show_points(future[:, [_EPOCH, _TRAIN]])
        items.train.set_colour(self._colour(track))
        items.train.show_points(past[:, [_EPOCH, _TRAIN]])
        if not self._is_brief:
            items.future_held_out.show_points(future[:, [_EPOCH, _HELD_OUT]])
            items.held_out.set_colour(self._colour(track))
            items.held_out.show_points(past[:, [_EPOCH, _HELD_OUT]])

    def _growing(self, track: Track) -> Floats:
        """A track's past as it is drawn. During Play, its last piece is only partly there."""
        rows = self._placed(track.past)
        if track.pin is None and len(rows) >= 2 and self._epoch_drawn < 1:
            last_piece = rows[-1] - rows[-2]
            rows[-1] -= last_piece / last_piece[_EPOCH] * (1 - self._epoch_drawn)
        return rows

    def _placed(self, rows: Floats) -> Floats:
        """The rows that are drawn, with their values turned into heights on the plot."""
        if len(rows) == 0:
            return rows
        placed = self._thinned(rows).copy()
        placed[:, _TRAIN:] = self._heights(placed[:, _TRAIN:])
        return placed

    def _thinned(self, rows: Floats) -> Floats:
        """Enough of the rows for the epochs that are in view. Zooming in shows those in between."""
        first, last = np.searchsorted(rows[:, _EPOCH], (self.bounds.left, self.bounds.right))
        rows = rows[max(first - 1, 0) : last + 1]
        if len(rows) <= _DRAWN_ROWS:
            return rows
        step = 1 + len(rows) // _DRAWN_ROWS
        return np.vstack([rows[:_FIRST_ROWS], rows[_FIRST_ROWS:-1:step], rows[-1:]])

    def _heights(self, values: Floats) -> Floats:
        if self._curves and self._curves.logarithmic:
            return np.asarray(np.log10(values.clip(1e-300, 1e300)))
        return np.asarray(np.minimum(values, _HIGHEST_DRAWN * self.home.top))

    def _colour(self, track: Track) -> QColor:
        colours = self.look.colours
        if track.pin is not None:
            return pin_colour(self.look, track.pin)
        if track.model == "linear":
            return mixed(colours.muted, colours.faint, 0.5)
        return colours.ink

    def paint_over(self, ink: Ink) -> None:
        super().paint_over(ink)
        curves = self._curves
        if curves is None:
            return
        labels = Labels(ink.canvas, QRectF(ink.rect.left(), 0, ink.rect.width(), ink.rect.bottom()))
        if self.is_zoomed:
            labels.taken.append(QRectF(self.reset_button.geometry()))
        if curves.best and not self._is_brief:
            self._mark_the_best(ink, labels, curves, *curves.best)
        self._name_the_curves(ink, labels, curves)
        if self.pointer is not None:
            self._read_out(ink, curves, self.pointer)

    def _mark_the_best(self, ink: Ink, labels: Labels, curves: Curves, epoch: float, value: float) -> None:
        look = self.look
        bounds = ink.bounds
        if not ink.shows(epoch, bounds.top):
            return
        ink.lines([(epoch, bounds.bottom), (epoch, bounds.top)], look.colours.good, 1.5)
        height = self._heights(np.array([value])).item()
        if ink.shows(epoch, height):
            edge = ink.canvas.stroke(look.colours.good, 3.5)
            ink.canvas.disc(ink.at(epoch, height), 7, look.colours.card, edge)
        side = 1 if epoch < (bounds.left + bounds.right) / 2 else -1
        # The label stays clear of the curves: low on an accuracy plot, and high on a loss plot.
        if curves.metric == "accuracy":
            place = ink.at(epoch, bounds.bottom) + QPointF(side * 6, -0.7 * look.small)
        else:
            place = ink.at(epoch, bounds.top) + QPointF(side * 6, 0.3 * look.small)
        words = Message("best: epoch {number}", number=int(epoch))
        labels.write(words, look.small, [place], look.colours.good, bold=True, side=side)

    def _name_the_curves(self, ink: Ink, labels: Labels, curves: Curves) -> None:
        """Put a dot at the end of each curve, with its name and its last value beside it."""
        columns = [_TRAIN] if self._is_brief else [_TRAIN, _HELD_OUT]
        futures = [self._placed(track.future) for track in curves.tracks if len(track.future) > 1]
        in_view = [rows for rows in (*self._drawn, *futures) if len(rows)]
        obstacles = [_pixels(ink, rows, column) for rows in in_view for column in columns]
        # Every run starts at the same place, where a name would lie across the pinned ones.
        fewest_rows = 2 if any(track.pin is not None for track in curves.tracks) else 1
        size = self.look.tiny if self._is_brief else self.look.small
        for track, rows in reversed(list(zip(curves.tracks, self._drawn, strict=True))):
            if len(track.past) < fewest_rows:
                continue
            is_cut_off = track.past[-1, _EPOCH] > ink.bounds.right + 1
            if is_cut_off:
                # After a zoom, a curve is named at its last epoch in view.
                rows = rows[rows[:, _EPOCH] <= ink.bounds.right]
                track = replace(track, past=rows)
            if not len(rows):
                continue
            for column, (first_part, second_part) in self._names_of(track, curves).items():
                end = self._end_of(ink, rows, column)
                if end is not None:
                    colour = self._colour(track)
                    bold = column == _TRAIN and not self._is_brief
                    ink.canvas.disc(end, 3.5, colour)
                    name = CurveName(first_part, second_part, end, colour, size, bold)
                    write_name(ink, labels, name, obstacles)

    def _end_of(self, ink: Ink, rows: Floats, column: int) -> QPointF | None:
        """The pixel at which a curve ends, if that is in view. One that blew up ends at the top."""
        epoch = rows[-1, _EPOCH]
        height = min(max(rows[-1, column], self.home.bottom), self.home.top)
        return ink.at(epoch, height) if ink.shows(epoch, height) else None

    def _names_of(self, track: Track, curves: Curves) -> dict[int, tuple[str, str]]:
        """For each column of a track that has a name of its own, the two parts of that name."""
        name = self.look.say(one_line(track.name, _LONGEST_NAME))
        train = show_metric(curves.metric, track.past[-1, _TRAIN].item())
        if self._is_brief or track.pin is not None or len(track.past) < 2:
            return {_TRAIN: (f"{name}:", train)}
        held_out_name = self.look.say(curves.held_out_name)
        held_out = show_metric(curves.metric, track.past[-1, _HELD_OUT].item())
        if sum(each.pin is None for each in curves.tracks) > 1:
            # With two models there is no room for four names.
            return {_TRAIN: (f"{name}: {train},", f"{held_out_name}: {held_out}")}
        # Beside a value, a lone model's name "Hidden layer" would read as the loss of one layer.
        name = self.look.tr("training")
        return {_TRAIN: (f"{name}:", train), _HELD_OUT: (f"{held_out_name}:", held_out)}

    def _read_out(self, ink: Ink, curves: Curves, pointer: QPointF) -> None:
        """Show the values of the run that is nearest to the pointer, at the epoch that is pointed at."""
        columns = [_TRAIN] if self._is_brief else [_TRAIN, _HELD_OUT]
        pointed_epoch, pointed_height = self.point_at(pointer)
        rows = {track: self._row_near(ink, track, pointed_epoch) for track in curves.tracks}
        found = {track: row for track, row in rows.items() if row is not None}
        if not found:
            return

        def distance(track: Track) -> float:
            row = found[track]
            pixels = ink.pixels([(row[_EPOCH], height) for height in self._heights(row[columns])])
            offsets = pixels - ink.pixels((pointed_epoch, pointed_height))
            return float(np.nan_to_num(np.hypot(*offsets.T), nan=math.inf).min())

        nearest = min(found, key=distance)
        values = []
        for track, row in found.items():
            if track.pin == nearest.pin:
                values += [self._value_of(curves, track, row, column) for column in columns]
        epoch = float(found[nearest][_EPOCH])
        Readout(epoch, Message("Epoch {number}", number=int(epoch)), values).paint(ink, pointer)

    def _row_near(self, ink: Ink, track: Track, epoch: float) -> Floats | None:
        """Of a track's rows that are drawn in view, the one that is nearest to an epoch."""
        rows = np.vstack([self._thinned(track.past), self._thinned(track.future)])
        rows = rows[(ink.bounds.left <= rows[:, _EPOCH]) & (rows[:, _EPOCH] <= ink.bounds.right)]
        if len(rows) == 0:
            return None
        return np.asarray(rows[np.abs(rows[:, _EPOCH] - epoch).argmin()])

    def _value_of(self, curves: Curves, track: Track, row: Floats, column: int) -> CurveValue:
        name = one_line(track.name, _LONGEST_NAME)
        if not self._is_brief:
            points = Message("train") if column == _TRAIN else curves.held_out_name
            name = Message("{model}, {points}", model=name, points=points)
        text = Message("{name}: {value}", name=name, value=show_metric(curves.metric, row[column].item()))
        height = self._heights(row[[column]]).item()
        return CurveValue(height, self._colour(track), text, hollow=column == _HELD_OUT)


def _pixels(ink: Ink, rows: Floats, column: int) -> Floats:
    """A curve in pixels. Where it has left the plot, it runs along the edge."""
    pixels = ink.pixels(rows[:, [_EPOCH, column]])
    pixels[:, 1] = pixels[:, 1].clip(ink.rect.top(), ink.rect.bottom())
    return pixels


def _logarithmic_ticks(low: float, high: float, count: float) -> list[Tick]:
    """Ticks for the values from 10^low to 10^high: powers of ten, if there are at least two."""
    powers = range(math.ceil(low - 1e-9), math.floor(high + 1e-9) + 1)
    if len(powers) >= 2:
        return [Tick(power, show_exact(10.0**power, 1)) for power in powers[:: 1 + len(powers) // 8]]
    return [Tick(math.log10(tick.place), tick.text) for tick in round_ticks(10**low, 10**high, count)]
