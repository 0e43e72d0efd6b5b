"""The −ln curve, with predictions as dots on it."""

import math

from PySide6.QtCore import QPointF, QRectF

from explorer.data.bounds import Bounds
from explorer.messages import Message
from explorer.topics.readings import LossCurve
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion


class LossPlot(Plot):
    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("Loss curve"))
        self._curve: LossCurve | None = None
        self._losses = Glide(self, motion, self.update)

    def show_curve(self, curve: LossCurve) -> None:
        if curve != self._curve:
            self._curve = curve
            self._losses.to([dot.loss for dot in curve.dots])
            self.show_bounds(Bounds(0, 1, 0, curve.top), (curve.x_title, ""))

    def draw(self, ink: Ink) -> None:
        if self._curve is None:
            return
        curve, look, c = self._curve, self.look, self.look.colours
        labels = Labels(
            ink.canvas, QRectF(ink.rect.left(), 0, self.width() - ink.rect.left(), ink.rect.bottom())
        )
        self.draw_grid(ink)
        self.draw_under(ink, labels)
        if curve.level is not None and curve.level <= curve.top:
            ink.curve([0, 1], [curve.level] * 2, c.muted, 1.5, dashed=True)
        ink.lines(curve.points(), c.ink, 3)
        places = [(math.exp(-loss), loss) for loss in self._losses.values]
        if len(places) == 1 and curve.dots[0].mark is not None and places[0][1] <= curve.top:
            (a, loss), colour = places[0], look.classes[curve.dots[0].mark]
            ink.curve([0, a, a], [loss, loss, 0], colour, 2, dashed=True)
        centres = [ink.dot(*place, dot.mark, 20) for place, dot in zip(places, curve.dots, strict=True)]
        self._label_dots(labels, curve, centres)
        if curve.level is not None and curve.level <= curve.top:
            end = ink.at(1, curve.level)
            places_for_level = [end - QPointF(0, look.tiny * lines) for lines in (0.75, -0.75, 2)]
            labels.write(curve.level_label, look.tiny, places_for_level, c.muted, side=-1)

    def draw_under(self, ink: Ink, labels: Labels) -> None:
        """For subclasses."""

    def _label_dots(self, labels: Labels, curve: LossCurve, centres: list[QPointF]) -> None:
        """Dots that nearly coincide share one label."""
        px, groups = self.look.px, list[tuple[QPointF, list[str]]]()
        for dot, centre in zip(curve.dots, centres, strict=True):
            text = dot.label + (" ↑" if dot.loss > curve.top else "")
            near = next((group for group in groups if (group[0] - centre).manhattanLength() < px(24)), None)
            if near:
                near[1].append(text)
            elif text:
                groups.append((centre, [text]))
        for centre, texts in groups:
            places = [centre + QPointF(px(10), -px(up)) for up in (16, 38, -16)]
            labels.write(", ".join(texts), self.look.value, places, bold=True, side=1)
