"""What happens as a logit moves: the sweep, the slope that hardmax lacks, the trail, the matched pairs."""

import math
from collections.abc import Callable

import numpy as np

from explorer.api.functions import cross_entropy, softmax
from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.maths.pairs import Chain
from explorer.scenes.logits import SLIDER_REACH, Logits
from explorer.ui.language import say, tr
from explorer.ui.plots.ink import Ink
from explorer.ui.plots.plot import Plot
from explorer.ui.theme import colours, look


class Sweep:
    """The logits as one of them moves across the point where it takes the lead."""

    def __init__(self, z: Floats, moved: int) -> None:
        self.now = float(z[moved])
        self.rival = float(np.delete(z, moved).max())
        centre = self.rival if SLIDER_REACH * 0.8 < abs(self.rival) < math.inf else 0.0
        reach = max(SLIDER_REACH, abs(centre) * 1e-9)
        self.low, self.high = centre - reach, centre + reach
        self.jump = min(max(self.rival, self.low), self.high)
        # Closer together near the jump, where a low temperature makes the curve steep.
        near = self.jump + np.sinh(np.linspace(-6, 6, 40)) / 200
        self.x = np.unique(
            np.concatenate([np.linspace(self.low, self.high, 61), near]).clip(self.low, self.high)
        )
        self.logits = np.tile(z, (len(self.x), 1))
        self.logits[:, moved] = self.x

    def draw_step(self, ink: Ink, before: float, after: float) -> None:
        ink.curve(
            [self.low, self.jump, self.jump, self.high],
            [before, before, after, after],
            colours().muted,
            2,
            dashed=True,
        )


class SweepPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Sweep a logit"))
        self._content: tuple[Sweep, Floats, int, float] | None = None

    def show_sweep(self, logits: Logits, moved: int, temperature: float) -> None:
        sweep = Sweep(logits.values.values, moved)
        now = float(softmax(logits.values.values, temperature=temperature)[moved])
        self._content = sweep, softmax(sweep.logits, temperature=temperature), moved, now
        title = tr("logit of {name}", name=say(logits.names[moved]))
        self.show_bounds(Bounds(sweep.low, sweep.high, 0, 1), (title, ""))

    def draw(self, ink: Ink) -> None:
        if self._content is None:
            return
        sweep, a, moved, now = self._content
        self.draw_grid(ink)
        for index in range(a.shape[1]):
            if index != moved:
                ink.curve(sweep.x[::2], a[::2, index], look().classes[index], 1)
        sweep.draw_step(ink, 0, 1)
        ink.curve(sweep.x, a[:, moved], look().classes[moved], 4)
        ink.dot(sweep.now, now, moved)


class SlopePlot(Plot):
    """The loss and hardmax's error as the true class's logit moves."""

    def __init__(self) -> None:
        super().__init__(tr("Hardmax has no slope"))
        self._content: tuple[Sweep, Floats, int, float] | None = None

    def show_logits(self, logits: Logits) -> None:
        sweep = Sweep(logits.values.values, logits.target)
        losses = cross_entropy(sweep.logits, np.full(len(sweep.x), logits.target))
        self._content = sweep, losses, logits.target, logits.predict().loss
        title = tr("logit of {name}", name=say(logits.names[logits.target]))
        self.show_bounds(Bounds(sweep.low, sweep.high, 0, 5), (title, ""))

    def draw(self, ink: Ink) -> None:
        if self._content is None:
            return
        sweep, losses, target, loss = self._content
        self.draw_grid(ink)
        sweep.draw_step(ink, 1, 0)
        ink.curve(sweep.x, losses.clip(max=8), colours().ink)
        ink.dot(sweep.now, loss, target)


class TrailPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Loss trail"), tr("step"), whole_x=True)
        self.losses: list[float] = []

    def show_losses(self, losses: list[float]) -> None:
        self.losses = [loss for loss in losses if math.isfinite(loss)]
        self.show_bounds(Bounds(0, max(len(losses) - 1, 10), 0, max([*self.losses, 1e-3]) * 1.1))

    def draw(self, ink: Ink) -> None:
        self.draw_grid(ink)
        ink.curve(range(len(self.losses)), self.losses, colours().muted, 2)
        for step, loss in enumerate(self.losses):
            if len(self.losses) < 40 or step == len(self.losses) - 1:
                ink.dot(step, loss, None, 18 if step == len(self.losses) - 1 else 11)


class PairPlot(Plot):
    """∂L/∂z against z for one pair of output and loss."""

    def __init__(self, name: str, pair: Callable[[Floats, int], Chain]) -> None:
        super().__init__(name, "z", "∂L/∂z")
        self._pair, self._z, self._y = pair, 0.0, 1

    def show_point(self, z: float, y: int) -> None:
        self._z, self._y = z, y
        self._x = np.linspace(-SLIDER_REACH, SLIDER_REACH, 61)
        self._slopes = self._pair(self._x, y).gradient
        reach = max(1.0, math.ceil(np.abs(self._slopes).max()))
        self.show_bounds(Bounds(-SLIDER_REACH, SLIDER_REACH, -reach, reach))

    def draw(self, ink: Ink) -> None:
        self.draw_grid(ink)
        ink.curve(self._x, self._slopes, colours().ink)
        ink.dot(self._z, float(self._pair(np.array([self._z]), self._y).gradient[0]), None, 20)
