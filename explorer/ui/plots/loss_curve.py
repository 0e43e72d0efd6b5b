"""The −ln curve, with predictions as dots on it."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF

from explorer.data.bounds import Bounds
from explorer.ui.language import tr
from explorer.ui.plots.ink import Ink
from explorer.ui.plots.plot import Plot
from explorer.ui.theme import colours, look, px

_TOPS = (5, 10, 20, 50, 100)


@dataclass(frozen=True)
class Dot:
    loss: float
    true_class: int | None
    label: str = ""


class LossCurve(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Loss curve"))
        self.dots: list[Dot] = []
        self._cost: float | None = None

    def show_dots(self, dots: list[Dot], cost: float | None = None, x_title: str = "") -> None:
        self.dots, self._cost = dots, cost
        highest = max((dot.loss for dot in dots if dot.loss <= _TOPS[-1]), default=0)
        top = next(top for top in _TOPS if highest <= top)
        self.show_bounds(Bounds(0, 1, 0, top), (x_title or tr("probability of the true class"), ""))

    def draw(self, ink: Ink) -> None:
        c, top = colours(), ink.bounds.top
        self.draw_grid(ink)
        losses = top * np.linspace(0, 1, 70) ** 2
        ink.curve(np.exp(-losses), losses, c.ink)
        if self._cost is not None and self._cost <= top:
            ink.curve([0, 1], [self._cost] * 2, c.muted, 1.5, dashed=True)
            ink.label(ink.at(1, self._cost) - QPointF(0, look().small * 0.7), "J", c.ink, bold=True)
        if len(self.dots) == 1 and self.dots[0].loss <= top:
            a, loss = math.exp(-self.dots[0].loss), self.dots[0].loss
            ink.curve([0, a, a], [loss, loss, 0], c.muted, 1.5, dashed=True)
        centres = [ink.dot(math.exp(-dot.loss), dot.loss, dot.true_class) for dot in self.dots]
        self._label(ink, centres)

    def _label(self, ink: Ink, centres: list[QPointF]) -> None:
        """Dots that nearly coincide share one label."""
        groups: list[tuple[QPointF, list[str]]] = []
        for dot, centre in zip(self.dots, centres, strict=True):
            text = dot.label + (" ↑" if dot.loss > ink.bounds.top else "")
            near = next((g for g in groups if (g[0] - centre).manhattanLength() < px(24)), None)
            if near:
                near[1].append(text)
            elif text:
                groups.append((centre, [text]))
        for centre, texts in groups:
            text = ", ".join(texts)
            ink.label(centre + QPointF(px(14) + len(text) * look().small * 0.3, -px(16)), text, bold=True)
