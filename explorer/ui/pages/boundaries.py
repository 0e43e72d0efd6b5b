"""What can a hidden layer do that a linear model cannot?"""

from functools import partial

import numpy as np

from explorer.arrays import Floats
from explorer.data.builtin import REAL_SETS
from explorer.data.split import TABLE
from explorer.maths.softmax import log_softmax
from explorer.notation.numbers import show, show_exact, show_exp
from explorer.runs.experiment import MODELS, ModelName
from explorer.scenes.library import shown_example
from explorer.scenes.scene import Scene, changed, probe_of, with_probed_logits
from explorer.scenes.script import READOUTS
from explorer.ui.controls.buttons import Button, Segmented, Toggle
from explorer.ui.controls.editable_table import EditableTable
from explorer.ui.controls.label import Label, caption, control_label
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.controls.table import Cell, Column, NumberTable
from explorer.ui.drawing import CENTRE, LEFT
from explorer.ui.language import say, tr
from explorer.ui.pages.common import names_of, short
from explorer.ui.pages.data_bar import DataBar, PaintBar
from explorer.ui.pages.model_card import ModelCard
from explorer.ui.pages.transport import Transport
from explorer.ui.pages.tray import Tray, mistake_notes
from explorer.ui.panel import Panel, at, veiled
from explorer.ui.player import Player
from explorer.ui.plots.decision_map import MAX_DRAWN
from explorer.ui.plots.history_plot import HistoryPlot
from explorer.ui.theme import colours, look, px

_WORST_SHOWN = 5
_PROBE_ROWS = 4


class BoundariesPage(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        more = self.control(Toggle(self, tr("More") + " ▾", at("maps.more")), "options")
        transport = self.add(self.control(Transport(player, more)))
        cards = [self.add(ModelCard(player, model)) for model in MODELS]
        side = column((self.add(_Progress(player)), 10), (self.add(_Probe(player)), 11), gap=8)
        self.footnote = Label(size=look().tiny, colour=colours().muted, name="footnote")
        painting = self.add(self.control(PaintBar(player), "data", lambda scene: scene.maps.tool != "probe"))
        data = self.add(self.control(DataBar(player), "data", lambda scene: scene.maps.tool == "probe"))
        tray = self.add(self.control(Tray(player), "options", lambda scene: scene.maps.more))
        middle = row((cards[0], 19), (cards[1], 19), (side, 15 if look().presenting else 13), gap=8)
        self.setLayout(column(transport, tray, (middle, 1), self.footnote, painting, data, gap=4))

    def draw(self, scene: Scene) -> None:
        self.footnote.setText(footnote(self.player))


def footnote(player: Player) -> str:
    """What a reader must know about these maps; or else how to use them."""
    scene, snapshot = player.store.scene, player.snapshot
    example = None if player.store.document.scenes else shown_example(scene)
    notes = [tr("● train  ○ test") + ("  ✕ " + tr("wrong")) * scene.maps.mark_errors]
    if look().figure:
        notes.append(tr("Epoch {number}.", number=snapshot.epoch))
    notes += mistake_notes(snapshot)
    if len(snapshot.data) > MAX_DRAWN:
        notes.append(
            tr("The maps show {shown} of {count} points.", shown=MAX_DRAWN, count=len(snapshot.data))
        )
    if scene.maps.pair_lines:
        straight = tr("Dashed: the lines where two logits are equal. Arrows: the weight vectors.")
        notes.append(
            tr("With extra features the linear model's boundaries are not straight.")
            if snapshot.settings.features
            else straight
        )
    if snapshot.data.recipe.name in REAL_SETS:
        notes.append(say(REAL_SETS[snapshot.data.recipe.name].credit))
    if snapshot.data.recipe.name == TABLE:
        notes += map(say, snapshot.data.dataset.notes[:1])
    if example:
        notes.append(say(example.note))
    if len(notes) == 1 and not look().presenting:
        notes.append(
            tr("Press ▶ to train. On a map, drag to probe, scroll to zoom and right-drag to pan.")
            if scene.maps.tool == "probe"
            else tr("Use the tool on either map. During training, the boundaries chase your changes.")
        )
    return "    ".join(notes)


class _Progress(Panel):
    """The loss curves, or the points that cost the most."""

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.history = HistoryPlot()
        self.worst = EditableTable(self.store, tr("Worst points"), self._probe_worst, size=look().small)
        self.worst.current = (0, 0)
        sides = Segmented(self, at("maps.side"), {"loss": tr("Loss"), "worst": tr("Worst points")}, height=26)

        def curves(scene: Scene) -> bool:
            return scene.maps.side == "loss"

        heading = self.when(
            lambda scene: look().figure or "options" in scene.script.hidden_controls, caption(tr("Loss"))
        )
        key = self.key = Label(size=look().tiny, colour=colours().muted, align=CENTRE)
        layout = column(
            self.control(sides, "options"),
            heading,
            (self.when(curves, self.history), 1),
            self.when(curves, key),
            (self.when(lambda s: not curves(s), self.worst), 1),
            gap=2,
        )
        self.setLayout(row(Card(layout, across=10, down=6)))

    def _probe_worst(self, scene: Scene, rank: int, model: int) -> Scene:
        scores = self.player.snapshot.scores
        if not scores or rank >= len(self.player.snapshot.data):
            return scene
        return changed(
            scene, "maps", probe=None, probe_index=int(scores[MODELS[model]].worst(_WORST_SHOWN)[rank])
        )

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        if scene.maps.side == "loss":
            self.history.show_run(self.store.scene)
            self.key.setText(
                tr("— train   ┄ test") + ("   " + tr("pale: last run")) * bool(len(scene.experiment.ghost))
            )
            return
        columns = []
        for model in MODELS:
            scores = (
                snapshot.scores[model]
                if snapshot.scores and len(snapshot.data) and model not in scene.script.covered
                else None
            )
            cells = [
                Cell(
                    show(float(scores.losses[i])),
                    marker=int(scores.labels[i]),
                    framed=scene.maps.probe is None and i == scene.maps.probe_index,
                )
                for i in (scores.worst(_WORST_SHOWN).tolist() if scores else [])
                if scores
            ]
            columns.append(Column(say(READOUTS["boundaries"][model]), cells, 1, LEFT))
        self.worst.show_columns(columns)


class _Probe(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.title, self.truth = caption(), Label(size=look().tiny, colour=colours().muted)
        self.table = NumberTable(tr("Probe"), size=max(look().small, px(18)), tallest_row=42)
        buttons = [
            Button(
                say(READOUTS["boundaries"][model]) + " →",
                partial(self._open, model),
                tr("Open the logits of {model} in Softmax", model=READOUTS["boundaries"][model]),
                height=28,
            )
            for model in MODELS
        ]
        opening = group(
            column(
                control_label(tr("Open these logits in Softmax:")),
                row(*buttons, gap=4),
                gap=2,
            )
        )
        self.setLayout(
            row(
                Card(
                    column(self.title, self.truth, (self.table, 1), self.control(opening), gap=1),
                    across=10,
                    down=6,
                )
            )
        )

    def _open(self, model: ModelName) -> None:
        snapshot = self.player.snapshot
        self.store.edit(lambda scene: with_probed_logits(scene, snapshot, model))

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        point, label = probe_of(scene.maps, snapshot.data)
        names = names_of(snapshot.data.dataset.class_names)
        self.title.setText(tr("Probe at ({x}, {y})", x=show_exact(point[0], 3), y=show_exact(point[1], 3)))
        logs = {model: log_softmax(snapshot.values_at(model, point)[-1]) for model in MODELS}
        shown = _classes_to_show(logs, label)
        notes = [
            tr("True class: {name}.", name=short(names[label]))
            if label is not None
            else tr("Not on a data point.")
        ]
        self.truth.setText(
            " ".join(
                notes + [tr("Top {count} of {total}.", count=3, total=len(names))] * (len(shown) < len(names))
            )
        )
        wide = max(map(len, names)) > 2
        columns = [
            Column(
                "", [Cell(names[k], marker=k, framed=k == label) for k in shown], 1.05 if wide else 0.5, LEFT
            )
        ]
        for model, log_a in logs.items():
            known = model not in scene.script.covered
            cells = [
                Cell(
                    veiled(scene, model, show_exp(log_a[k])),
                    bars=((float(np.exp(log_a[k])) * known, k),),
                    bold=known and k == int(log_a.argmax()),
                )
                for k in shown
            ]
            columns.append(
                Column(say(READOUTS["boundaries"][model]), cells, 1.15 if model == "hidden" else 0.95)
            )
        self.table.show_columns(columns)


def _classes_to_show(logs: dict[ModelName, Floats], label: int | None) -> list[int]:
    """All of a few classes; of many, the likeliest three under either model and the true one."""
    best = np.maximum(*logs.values())
    if len(best) <= _PROBE_ROWS:
        return list(range(len(best)))
    winners = [int(log_a.argmax()) for log_a in logs.values()]
    top = list(dict.fromkeys(winners + np.argsort(-best).tolist()))[:3]
    return sorted({*top, top[0] if label is None else label})
