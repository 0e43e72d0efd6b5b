"""The −ln curve, with predictions as dots on it."""

import math

from PySide6.QtCore import QPointF, QRectF

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.topics.readings import LossCurve
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.plot_items import Curve
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

# Dots that are closer than this many pixels share one label.
_SHARED_LABEL_REACH = 24
_DOT_SIZE = 20


class LossPlot(Plot):
    """The loss −ln a against the true class's probability a. A dashed level gives a loss to compare with."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Loss curve"))
        self._reading: LossCurve | None = None
        self._curve = self.add(Curve(look, look.colours.ink, 3))
        # Where the curve runs, for a label to keep clear of, and the view for which that was worked out.
        self._curve_pixels: list[QPointF] = []
        self._view_of_curve_pixels: object = None
        self._losses = Glide(self, motion, self.update)

    def show_curve(self, reading: LossCurve) -> None:
        if reading == self._reading:
            return
        if self._reading is None or reading.top != self._reading.top:
            self._curve.show_points(reading.points())
        self._reading = reading
        self._losses.to([dot.loss for dot in reading.dots])
        self.show_titles(reading.x_title, reading.y_title)
        self.show_bounds(Bounds(0, 1, 0, reading.top))

    def write_labels(self, ink: Ink, labels: Labels) -> None:
        """Write a subclass's own labels. Those of the dots keep out of their way."""

    def paint_under(self, ink: Ink) -> None:
        level = self._level_in_view()
        if level is not None:
            ink.lines([(0, level), (1, level)], self.look.colours.muted, 1.5, dashed=True)

    def paint_over(self, ink: Ink) -> None:
        reading = self._reading
        if reading is None:
            return
        room = QRectF(ink.rect.left(), 0, self.width() - ink.rect.left(), ink.rect.bottom())
        labels = Labels(ink.canvas, room)
        self.write_labels(ink, labels)
        if len(reading.dots) == 1:
            self._paint_guides(ink, self._losses.values[0], reading.dots[0].mark)
        centres = []
        for loss, dot in zip(self._losses.values, reading.dots, strict=True):
            centres.append(ink.dot(math.exp(-loss), loss, dot.mark, _DOT_SIZE))
        self._label_the_dots(labels, reading, centres)
        reach = self.look.px(_DOT_SIZE) / 2
        labels.taken += [QRectF(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach) for at in centres]
        self._label_the_level(ink, labels, reading)

    def _level_in_view(self) -> float | None:
        reading = self._reading
        if reading is None or reading.level is None or reading.level > reading.top:
            return None
        return reading.level

    def _paint_guides(self, ink: Ink, loss: float, mark: int | None) -> None:
        """Join a dot to both axes with dashed lines in its class's colour."""
        if mark is not None and loss <= ink.bounds.top:
            a = math.exp(-loss)
            ink.lines([(0, loss), (a, loss), (a, 0)], self.look.classes[mark], 2, dashed=True)

    def _label_the_dots(self, labels: Labels, reading: LossCurve, centres: list[QPointF]) -> None:
        """Write each dot's label beside it. An arrow says that its loss is above the plot."""
        look = self.look
        groups: list[tuple[QPointF, list[str]]] = []
        for dot, centre in zip(reading.dots, centres, strict=True):
            text = dot.label
            if dot.loss > reading.top:
                text += " ↑"
            for place, texts in groups:
                if (place - centre).manhattanLength() < look.px(_SHARED_LABEL_REACH):
                    texts.append(text)
                    break
            else:
                if text:
                    groups.append((centre, [text]))
        for centre, texts in groups:
            places = [centre + QPointF(look.px(10), -look.px(up)) for up in (22, 44, -16)]
            labels.write(", ".join(texts), look.value, places, bold=True, side=1)

    def _label_the_level(self, ink: Ink, labels: Labels, reading: LossCurve) -> None:
        level = self._level_in_view()
        if level is not None:
            look = self.look
            end = ink.at(1, level)
            view = (reading.top, ink.bounds, ink.rect)
            if view != self._view_of_curve_pixels:
                self._view_of_curve_pixels = view
                self._curve_pixels = [ink.at(a, loss) for a, loss in reading.points().tolist()]
            labels.never_cross(self._curve_pixels)
            places = [end - QPointF(0, look.tiny * lines_up) for lines_up in (0.75, -0.75, 1.3, 2, 3)]
            labels.write(reading.level_label, look.tiny, places, look.colours.muted, side=-1)
