"""Loss and accuracy over the epochs."""

import dataclasses
import math
from collections.abc import Iterator
from itertools import chain

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact, show_percent
from explorer.runs.experiment import MODELS
from explorer.text import Text, one_line
from explorer.topics.readings import Numbers
from explorer.topics.training.curves import Curves, Track, read_curves
from explorer.ui.cards.card import Card
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink, to_pixels
from explorer.ui.charts.plot import Plot
from explorer.ui.live.binding import run_option
from explorer.ui.live.controls import Switcher
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import RIGHT
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.layout import Item, column


def pin_colour(look: Look, index: int) -> QColor:
    """None is among the first classes' colours."""
    return (look.colours.positive, look.colours.negative, look.classes[6], look.classes[5])[index]


def _next_step(value: float) -> float:
    """Axes grow in steps, so that they hold still while the curves move."""
    power = float(10.0 ** math.floor(math.log10(value)))
    return next(power * m for m in (1, 1.2, 1.5, 2, 3, 4, 6, 8, 10) if power * m >= value)


class CurvesPlot(Plot):
    """A `brief` one has only the training curves."""

    def __init__(self, look: Look, name: Text, accuracy: bool, brief: bool) -> None:
        super().__init__(
            look, name, "" if brief else Message("epoch: one pass through the data"), whole_x=True
        )
        self._accuracy, self._brief = accuracy, brief
        self._curves: Curves | None = None
        self._epoch_drawn = 1.0

    def show_curves(self, curves: Curves) -> None:
        self._curves = curves
        high: float
        if curves.logarithmic:
            low, high = math.floor(math.log10(curves.low)), math.ceil(math.log10(curves.high) + 0.01)
        else:
            low, high = 0, 1 if self._accuracy else _next_step(curves.high)
        self.show_bounds(Bounds(0, _next_step(curves.last_epoch), low, high))

    def draw_up_to(self, share: float) -> None:
        """Of the last epoch, so that the curves grow smoothly."""
        if share != self._epoch_drawn:
            self._epoch_drawn = share
            self.update()

    def _growing(self, track: Track) -> Track:
        def shortened(points: Floats) -> Floats:
            last = points[-1] - points[-2]
            return np.vstack([points[:-1], points[-1] - last / last[0] * (1 - self._epoch_drawn)])

        if track.pin is not None or len(track.train) < 2 or self._epoch_drawn == 1:
            return track
        return dataclasses.replace(track, train=shortened(track.train), held_out=shortened(track.held_out))

    def y_ticks(self, count: float) -> list[tuple[float, str]]:
        if self._curves and self._curves.logarithmic:
            powers = range(round(self.bounds.bottom), round(self.bounds.top) + 1)
            return [(power, show_exact(10.0**power, 1)) for power in powers[:: 1 + len(powers) // 8]]
        return [(v, show_percent(v) if self._accuracy else text) for v, text in super().y_ticks(count)]

    def _placed(self, points: Floats) -> Floats:
        if not (self._curves and self._curves.logarithmic):
            return points
        return np.column_stack([points[:, 0], np.log10(points[:, 1].clip(min=1e-300))])

    def _colour(self, track: Track) -> QColor:
        c = self.look.colours
        if track.pin is not None:
            return pin_colour(self.look, track.pin)
        return mixed(c.muted, c.faint, 0.5) if track.model == "linear" else c.ink

    def draw(self, ink: Ink) -> None:
        if (curves := self._curves) is None:
            return
        c, labels = (
            self.look.colours,
            Labels(ink.canvas, QRectF(ink.rect.left(), 0, ink.rect.width(), ink.rect.bottom())),
        )
        curves = dataclasses.replace(curves, tracks=tuple(map(self._growing, curves.tracks)))
        self.draw_grid(ink)
        for track in curves.tracks:
            colour = self._colour(track)
            ink.lines(self._placed(track.ghost), c.line, 2.9)
            ink.lines(self._placed(track.future), c.faint, 1.5)
            if not self._brief:
                ink.lines(self._placed(track.future_held_out), c.faint, 1.5, dashed=True)
                ink.lines(self._placed(track.held_out), colour, 2, dashed=True)
            ink.lines(self._placed(track.train), colour, 2.9)
        if curves.floor:
            ink.lines(
                self._placed(np.array([[0, curves.floor], [ink.bounds.right, curves.floor]])),
                c.warning,
                1.5,
                True,
            )
        if curves.best and not self._brief:
            self._mark_the_best(ink, labels, curves.best)
        self._name_the_curves(ink, labels, curves)

    def _mark_the_best(self, ink: Ink, labels: Labels, best: tuple[float, float]) -> None:
        look, (epoch, value) = self.look, self._placed(np.array([best]))[0].tolist()
        ink.curve([epoch] * 2, [ink.bounds.bottom, ink.bounds.top], look.colours.good, 1.5)
        if ink.bounds.bottom <= value <= ink.bounds.top:
            ink.canvas.disc(
                ink.at(epoch, value), 7, look.colours.card, ink.canvas.stroke(look.colours.good, 3.5)
            )
        side = 1 if epoch < ink.bounds.right / 2 else -1
        place = ink.at(epoch, ink.bounds.bottom if self._accuracy else ink.bounds.top) + QPointF(
            side * 6, -look.small * (self._accuracy - 0.3)
        )
        labels.write(
            Message("best: epoch {number}", number=int(epoch)),
            look.small,
            [place],
            look.colours.good,
            True,
            side,
        )

    def _name_the_curves(self, ink: Ink, labels: Labels, curves: Curves) -> None:
        """Each has its last value beside its end. Two models' dashes share their solid curves' labels."""
        named, pinned = [], any(track.pin is not None for track in curves.tracks)
        say, both = self.look.say, sum(track.pin is None for track in curves.tracks) > 1
        for track in curves.tracks[::-1]:
            # Every run starts at the same place, where a name would lie across all of them.
            if len(track.train) <= pinned:
                continue
            texts = [
                f"{say(name)}: {value}"
                for name, value in zip(
                    (one_line(track.name, 22), curves.held_out_name), track.last_texts, strict=True
                )
            ]
            dashed = len(track.train) > 1 and track.pin is None and not self._brief
            named.append((track.train, ", ".join(texts) if dashed and both else texts[0], track, True))
            if dashed and not both:
                named.append((track.held_out, texts[1], track, False))
        drawn = [t.train for t in curves.tracks] + [t.held_out for t in curves.tracks if not self._brief]
        lines = [self._pixels(ink, points) for points in drawn if len(points)]
        for points, text, track, bold in named:
            x, y = self._pixels(ink, points)[-1].tolist()
            if math.isfinite(y):
                ink.canvas.disc(QPointF(x, y), 3.5, self._colour(track))
                self._write(ink, labels, text, QPointF(x, y), lines, track, bold)

    def _pixels(self, ink: Ink, points: Floats) -> Floats:
        pixels = to_pixels(self._placed(points), ink.bounds, ink.rect)
        return np.column_stack([pixels[:, 0], pixels[:, 1].clip(ink.rect.top(), ink.rect.bottom())])

    def _write(
        self, ink: Ink, labels: Labels, text: str, end: QPointF, lines: list[Floats], track: Track, bold: bool
    ) -> None:
        """At the nearest height that no curve crosses, on two lines if that helps."""
        size, bold = self.look.tiny if self._brief else self.look.small, bold and not self._brief
        forms = [[text], text.rsplit(", " if ", " in text else " ", 1)]
        places = [(box, form) for form in forms for box in _boxes_near(end, form, size, bold, ink.rect)]
        clear = (place for place in places if not _crossings(place[0], lines))
        for box, form in chain(clear, _least_crossed_first(places, lines)):
            if labels.place(box.width(), box.height(), [box.center()]):
                if _crossings(box, lines):
                    ink.canvas.box(box, self.look.colours.card, radius=3)
                ink.canvas.write(box, "\n".join(form), size, self._colour(track), RIGHT, bold)
                return


def _boxes_near(end: QPointF, texts: list[str], size: int, bold: bool, within: QRectF) -> list[QRectF]:
    width, height = max(text_width(text, size, bold) for text in texts) + 4, size * 1.2 * len(texts)
    left = max(end.x() - width - size * 0.6, within.left())
    gaps = (0.15 * size, 0.5 * size, size, 1.5 * size, 2 * size, 3 * size)
    tops = (top for gap in gaps for top in (end.y() - gap - height, end.y() + gap))
    return [QRectF(left, top, width, height) for top in tops if 0 <= top <= within.bottom() - height]


def _least_crossed_first(
    places: list[tuple[QRectF, list[str]]], lines: list[Floats]
) -> Iterator[tuple[QRectF, list[str]]]:
    yield from sorted(places, key=lambda place: _crossings(place[0], lines))


def _crossings(box: QRectF, lines: list[Floats]) -> int:
    across = np.linspace(box.left(), box.right(), 24)
    heights = np.array([np.interp(across, x, y, math.nan, math.nan) for x, y in (line.T for line in lines)])
    return int((np.abs(heights - box.center().y()) < box.height() / 2).sum())


class _CurvesCard(Card):
    accuracy = brief = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, None if self.brief else "")
        self.plot = CurvesPlot(self.look, self.title, self.accuracy, self.brief)
        self._drawn: tuple[object, ...] = (None,)
        self.lay_out(column(self.plot), *self.corner(), across=12, down=6)

    def corner(self) -> list[Item]:
        return []

    def read(self, scene: Scene) -> Curves:
        options = scene.run_options
        models = MODELS if self.brief or options.curves_of == "both" else (options.curves_of,)
        log = options.log_axis and not (self.accuracy or self.brief)
        return read_curves(
            scene.states, scene.training, models, scene.cover, self.accuracy, log, pins=not self.brief
        )

    def draw(self, scene: Scene) -> None:
        self.plot.draw_up_to(1 if self.brief else self.player.epoch_drawn)
        drawn = (
            scene.experiment,
            scene[scene.training.pins],
            scene.run_options.curves_of,
            scene.run_options.log_axis,
            scene.cover,
        )
        if drawn[0] is not self._drawn[0] or drawn[1:] != self._drawn[1:]:
            self._drawn, curves = drawn, self.read(scene)
            self.plot.show_curves(curves)
            key = self.look.tr("Solid: training points.  Dashed: {name} points.", name=curves.held_out_name)
            self.heading.line.show_text(
                key + ("  " + self.look.tr("Pale: last run.")) * any(len(t.ghost) for t in curves.tracks)
            )

    def numbers(self, scene: Scene) -> Numbers:
        return self.read(scene).table


class ProgressCard(_CurvesCard):
    id, title, brief = "progress", Message("Training loss"), True


class LossCurvesCard(_CurvesCard):
    id, title = "loss-curves", Message("Loss")

    def corner(self) -> list[Item]:
        return [
            self.control(Switcher(self, Message("Log axis"), run_option(lambda options: options.log_axis)))
        ]


class AccuracyCurvesCard(_CurvesCard):
    id, title, accuracy = "accuracy-curves", Message("Accuracy"), True
