"""Both models' losses over the epochs, on shared axes."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.nn.objectives import double_softmax_floor
from explorer.runs.experiment import HISTORY_COLUMNS, Experiment
from explorer.scenes.scene import Scene
from explorer.scenes.script import READOUTS
from explorer.ui.drawing import text_width, write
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


def _model_colours() -> dict[str, QColor]:
    return {"linear": mixed(colours().muted, colours().faint, 0.5), "hidden": colours().ink}


class HistoryPlot(Plot):
    headroom = 1.9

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
        rows, ghost = (
            part.values.reshape(-1, len(HISTORY_COLUMNS)) for part in (experiment.history, experiment.ghost)
        )
        past, future = (
            _thinned(part)
            for part in (rows[rows[:, 0] <= experiment.epoch], rows[rows[:, 0] >= experiment.epoch])
        )
        ghost = _thinned(ghost)
        for model, colour in _model_colours().items():
            train = HISTORY_COLUMNS.index(f"{model}_train")
            if model in covered:
                continue
            ink.curve(ghost[:, 0], ghost[:, train], c.line, 4)
            ink.curve(future[:, 0], future[:, train], c.faint, 1)
            ink.curve(past[:, 0], past[:, train + 1], colour, 1.6, dashed=True)
            ink.curve(past[:, 0], past[:, train], colour, 2.6)
            if len(past) == 1 and np.isfinite(past[0, train]):
                ink.dot(past[0, 0], past[0, train], None, 12)
        if experiment.settings.objective == "double-softmax":
            floor = double_softmax_floor(experiment.data.classes)
            ink.curve([0, ink.bounds.right], [floor, floor], c.warning, 1.5, dashed=True)

    def draw_frame(self, ink: Ink) -> None:
        left, size = 0.0, look().tiny
        for model, colour in _model_colours().items():
            text = "━ " + say(READOUTS["boundaries"][model])
            write(ink.painter, QRectF(left, 0, self.width() - left, size * 1.3), text, size, colour)
            left += text_width(text, size) + size
