"""Both models' losses over the epochs, on shared axes; and the points that cost the most."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.experiment import HISTORY_COLUMNS, MODELS, ModelName
from explorer.topics.boundaries.readings import History, read_history, worst_points
from explorer.topics.boundaries.state import EXPERIMENT, MAPS, MODEL_READOUTS
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.live.binding import Binding, option
from explorer.ui.live.controls import Toggle
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import CENTRE, LEFT
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look, mixed
from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.table import Cell, Column
from explorer.values import replace


def _next_step(value: float) -> float:
    """Axes grow in steps, so that they hold still while the curves move."""
    power = float(10.0 ** math.floor(math.log10(value)))
    return next(power * m for m in (1, 1.2, 1.5, 2, 3, 4, 6, 8, 10) if power * m >= value)


class HistoryPlot(Plot):
    headroom = 1.9

    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Loss over the epochs"), whole_x=True)
        self._history: History | None = None

    def show_history(self, history: History) -> None:
        self._history = history
        self.show_bounds(Bounds(0, _next_step(history.last_epoch), 0, _next_step(history.highest_loss)))

    def _colour(self, model: ModelName) -> QColor:
        c = self.look.colours
        return mixed(c.muted, c.faint, 0.5) if model == "linear" else c.ink

    def draw(self, ink: Ink) -> None:
        if (history := self._history) is None:
            return
        c, past, left, size = self.look.colours, history.past, 0.0, self.look.tiny
        self.draw_grid(ink)
        for model in history.models:
            train, colour = HISTORY_COLUMNS.index(f"{model}_train"), self._colour(model)
            ink.curve(history.ghost[:, 0], history.ghost[:, train], c.line, 4)
            ink.curve(history.future[:, 0], history.future[:, train], c.faint, 1)
            ink.curve(past[:, 0], past[:, train + 1], colour, 1.6, dashed=True)
            ink.curve(past[:, 0], past[:, train], colour, 2.6)
            if len(past) == 1 and np.isfinite(past[0, train]):
                ink.dot(past[0, 0], past[0, train], None, 12)
        if history.floor:
            ink.curve([0, ink.bounds.right], [history.floor] * 2, c.warning, 1.5, dashed=True)
        for model, readout in MODEL_READOUTS.items():
            text = "━ " + self.look.say(readout.label)
            ink.canvas.write(
                QRectF(left, 0, self.width() - left, size * 1.3), text, size, self._colour(model)
            )
            left += text_width(text, size) + size


class _Curves(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plot, self.key = HistoryPlot(self.look), small_print(self.look, align=CENTRE)
        self._drawn: tuple[object, ...] = (None, None)
        self.setLayout(column((self.plot, 1), self.key, gap=0))

    def draw(self, scene: Scene) -> None:
        experiment, tr = scene[EXPERIMENT], self.look.tr
        if experiment is not self._drawn[0] or scene.cover != self._drawn[1]:
            self._drawn = experiment, scene.cover
            self.plot.show_history(read_history(experiment, scene.cover))
            self.key.show_text(
                tr("— train   ┄ test") + ("   " + tr("pale: last run")) * bool(len(experiment.ghost))
            )


class CurvesCard(Card):
    id = "curves"
    title = Message("Loss over the epochs")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.lay_out(column(self.add(_Curves(context))), down=6)

    def numbers(self, scene: Scene) -> Numbers:
        return read_history(scene[EXPERIMENT], scene.cover).numbers()


class ProgressCard(Card):
    """The loss curves, or the points that cost the most."""

    id = "progress"
    title = Message("Loss")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        side, name = option(MAPS, lambda maps: maps.side), Message("Worst points")
        shows_worst = Binding(
            lambda scene: side.get(scene) == "worst",
            lambda scene, on: side.set(scene, "worst" if on else "loss"),
        )
        self.worst = EditableTable(self.look, name, self._probe, size=self.look.small)
        self.worst.current = (0, 0)
        curves = self.add(self.when(lambda scene: not shows_worst.get(scene), _Curves(context)))
        toggle = self.control(Toggle(self, name, shows_worst, height=26), "options")
        self.lay_out(column(curves, self.when(shows_worst.get, self.worst)), toggle, across=10, down=5)

    def _probe(self, rank: int, model: int) -> None:
        for index, _ in worst_points(self.player.snapshot, MODELS[model], self.store.scene.cover)[
            rank : rank + 1
        ]:
            maps = replace(self.store.scene[MAPS], probe=None, probe_index=index)
            self.store.edit(partial(Scene.having, key=MAPS, state=maps), self.worst, repeats=True)

    def draw(self, scene: Scene) -> None:
        snapshot, maps = self.player.snapshot, scene[MAPS]
        if maps.side == "worst":
            columns = []
            for model, readout in MODEL_READOUTS.items():
                cells = [
                    Cell(
                        loss,
                        marker=int(snapshot.data.labels[i]),
                        framed=maps.probe is None and i == maps.probe_index,
                    )
                    for i, loss in worst_points(snapshot, model, scene.cover)
                ]
                columns.append(Column(readout.label, cells, 1, LEFT))
            self.worst.show_columns(columns)

    def numbers(self, scene: Scene) -> Numbers:
        if scene[MAPS].side == "worst":
            return self.worst.rows_of_text()
        return read_history(scene[EXPERIMENT], scene.cover).numbers()
