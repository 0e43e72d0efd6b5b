"""Both models' losses over the epochs, on shared axes."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from explorer.arrays import Floats
from explorer.scenes.scene import Scene
from explorer.scenes.script import READOUTS
from explorer.training.experiment import HISTORY_COLUMNS, MODELS, Experiment
from explorer.training.objectives import double_softmax_floor
from explorer.training.sample import Bounds
from explorer.ui.language import say, tr
from explorer.ui.plots.ink import Ink
from explorer.ui.plots.plot import Plot
from explorer.ui.theme import colours, look, mixed

_DRAWN_ROWS = 80


def _round_up(value: float) -> float:
    """Axes grow in steps, so that they hold still while the curves move."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * m for m in (1, 1.2, 1.5, 2, 3, 4, 6, 8, 10) if power * m >= value)


def _thinned(rows: Floats) -> Floats:
    """Fewer rows, closer together at the start, where the loss falls fastest."""
    if len(rows) <= _DRAWN_ROWS:
        return rows
    step = 1 << (len(rows) // _DRAWN_ROWS).bit_length()
    return np.vstack([rows[:step], rows[step:-1:step], rows[-1:]])


class HistoryPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Loss over the epochs"), whole_x=True)
        self._content: tuple[Experiment, tuple[str, ...]] | None = None

    def show_run(self, scene: Scene) -> None:
        experiment, covered = scene.experiment, scene.script.covered
        if self._content and self._content[0] is experiment and self._content[1] == covered:
            return
        self._content = experiment, covered
        rows = np.vstack(
            [part.values.reshape(-1, len(HISTORY_COLUMNS)) for part in (experiment.history, experiment.ghost)]
        )
        start = math.log(experiment.data.classes)
        highest = min(float(np.fmax.reduce(rows[:, 1:], axis=None, initial=start)), 10 * start)
        self.show_bounds(Bounds(0, _round_up(rows[:, 0].max(initial=10)), 0, _round_up(highest)))

    def draw(self, ink: Ink) -> None:
        if self._content is None:
            return
        (experiment, covered), c = self._content, colours()
        self.draw_grid(ink)
        ink.clip(2)
        rows, ghost = (
            part.values.reshape(-1, len(HISTORY_COLUMNS)) for part in (experiment.history, experiment.ghost)
        )
        past, future = (
            _thinned(part)
            for part in (rows[rows[:, 0] <= experiment.epoch], rows[rows[:, 0] >= experiment.epoch])
        )
        ghost, labels = _thinned(ghost), []
        for model, train, colour in zip(MODELS, (1, 3), (mixed(c.muted, c.faint, 0.5), c.ink), strict=True):
            if model in covered:
                continue
            ink.curve(ghost[:, 0], ghost[:, train], c.line, 4)
            ink.curve(future[:, 0], future[:, train], c.faint, 1)
            ink.curve(past[:, 0], past[:, train + 1], colour, 1.6, dashed=True)
            ink.curve(past[:, 0], past[:, train], colour, 2.6)
            if len(past) and math.isfinite(past[-1, train]):
                upper = float(np.nanmax(past[-1, train : train + 2]))
                labels.append((ink.at(past[-1, 0], upper), model, colour))
        if experiment.settings.objective == "double-softmax":
            floor = double_softmax_floor(experiment.data.classes)
            ink.curve([0, ink.bounds.right], [floor, floor], c.warning, 1.5, dashed=True)
        ink.unclip()
        if len(ghost):
            ink.label(ink.rect.topRight(), tr("previous run"), c.faint)
        gap = look().small * 1.2
        labels.sort(key=lambda label: -label[0].y())
        y = math.inf
        for place, (end, model, colour) in enumerate(labels):
            room_above = (len(labels) - 1 - place + bool(len(ghost))) * gap
            y = max(min(end.y() - gap * 0.7, y - gap), ink.rect.top() + room_above)
            ink.label(QPointF(ink.rect.right(), y), say(READOUTS["boundaries"][model]), colour, bold=True)
