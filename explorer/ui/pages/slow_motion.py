"""One training step in five captioned phases, with its real numbers."""

from explorer.arrays import Floats
from explorer.maths.softmax import log_softmax
from explorer.notation.numbers import show, show_exp
from explorer.runs.inspection import StepTrace, trace_step
from explorer.runs.snapshot import Snapshot
from explorer.scenes.scene import Scene, changed, probe_of
from explorer.scenes.units import Focus, page_of
from explorer.scenes.views import PHASES
from explorer.ui.controls.buttons import Button
from explorer.ui.controls.label import Label, caption
from explorer.ui.controls.layout import Card, column, group, row
from explorer.ui.controls.table import Cell, Column, NumberTable
from explorer.ui.drawing import LEFT
from explorer.ui.jobs import Job
from explorer.ui.language import tr
from explorer.ui.pages.common import names_of, short
from explorer.ui.pages.unit_sum import input_pager, unit_name, value_name
from explorer.ui.panel import Panel
from explorer.ui.player import Player
from explorer.ui.plots.diagram import Diagram
from explorer.ui.theme import colours, look, px

Rows = dict[str, list[str]]


def turn_phase(player: Player, by: int) -> None:
    """Past the last phase the step is really taken; before the first, it is taken back."""
    player.pause()
    phase = player.store.scene.network.phase + by
    if phase == PHASES:
        player.step()
    elif phase < 0:
        if player.store.scene.experiment.epoch == 0:
            return
        player.step_back()
    player.store.edit(lambda scene: changed(scene, "network", phase=phase % PHASES))


class StepPanel(Panel):
    def __init__(self, player: Player, diagram: Diagram) -> None:
        super().__init__(player)
        self._diagram, self._job = diagram, Job(self, player.store.clock)
        self._asked: object = None
        self._trace: StepTrace | None = None
        self.title, self.words = Label(size=max(look().small, px(18)), bold=True), caption()
        self.table = NumberTable(tr("Slow motion"), size=max(look().small, px(17)))
        buttons = group(
            self.when(lambda scene: scene.network.phase == PHASES - 1, group(input_pager(self))),
            Button("‹ " + tr("Back"), lambda: turn_phase(player, -1), tr("Previous phase (Shift+S)"), 26),
            Button(tr("Next") + " ›", lambda: turn_phase(player, 1), tr("Next phase (S)"), 26),
        )
        layout = column(row((self.title, 1), self.control(buttons)), self.words, (self.table, 1), gap=1)
        self.setLayout(row(Card(layout, down=5, height=190 if look().presenting else 176)))

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        asked = (snapshot.networks[scene.network.model], probe_of(scene.maps, snapshot.data)[0])
        if asked != self._asked:
            self._asked, self._trace = asked, None
            self._job.cancel()
            if snapshot.data.can_train:
                self._job.start(trace_step(snapshot, scene.network.model, asked[1]), self._traced)
                if self._trace:
                    return
        self._show(scene, snapshot)

    def _traced(self, trace: StepTrace) -> None:
        if self.isVisible() or self.store.scene.page == "network":
            self._trace = trace
            self._show(self.store.scene, self.player.snapshot)

    def _show(self, scene: Scene, snapshot: Snapshot) -> None:
        phase, trace = scene.network.phase, self._trace
        names = (tr("Forward"), tr("Loss"), tr("Error at the output"), tr("Backward"), tr("Update"))
        self.title.setText(f"{phase + 1}/{PHASES}  {names[phase]}")
        if trace is None:
            self.words.setText(
                "…" if snapshot.data.can_train else tr("Training needs points of at least two classes.")
            )
            self.table.show_columns([])
            self._diagram.show_probe(scene)
            return
        self._diagram.show_step(scene, trace)
        words, headings, rows = (_outputs if phase < 3 else _backward if phase == 3 else _update)(
            scene, snapshot, trace
        )
        self.words.setText(words)
        columns = [Column("", [Cell(name, colour=colours().muted) for name in rows], 1.3, LEFT)]
        for index, heading in enumerate(headings):
            columns.append(
                Column(
                    heading, [Cell(texts[index], bold=name == list(rows)[-1]) for name, texts in rows.items()]
                )
            )
        self.table.show_columns([*columns, Column("", [], max(8.01 - len(columns), 0.01))])


def _texts(values: Floats) -> list[str]:
    return [show(value) for value in values.tolist()]


def _outputs(scene: Scene, snapshot: Snapshot, trace: StepTrace) -> tuple[str, list[str], Rows]:
    names, label = names_of(snapshot.data.dataset.class_names), int(snapshot.data.labels[trace.example])
    a, y = (
        [show_exp(log) for log in log_softmax(trace.values[-1])],
        [str(int(k == label)) for k in range(len(names))],
    )
    if scene.network.phase == 0:
        x1, x2 = _texts(snapshot.data.points[trace.example])
        words = tr(
            "The batch's point nearest to the probe, ({x}, {y}) of class {name}, flows through to z and a.",
            x=x1,
            y=x2,
            name=short(names[label]),
        )
        return words, names, {"z": _texts(trace.values[-1]), "a": a}
    if scene.network.phase == 1:
        words = tr(
            "This point's loss is {loss}. The mean over the batch of {count} is {mean}.",
            loss=show(trace.loss),
            count=trace.batch_size,
            mean=show(trace.batch_loss),
        )
        return (
            words,
            names,
            {"a": a, "y": y, "L": [show(trace.loss) if k == label else "" for k in range(len(names))]},
        )
    if snapshot.settings.objective == "cross-entropy":
        return (
            tr("The slope of the loss against each logit is δ = a − y."),
            names,
            {"a": a, "y": y, "δ = a − y": _texts(trace.deltas[-1])},
        )
    return (
        tr("With this loss the slope δ against each logit is not a − y."),
        names,
        {"a": a, "y": y, "δ": _texts(trace.deltas[-1])},
    )


def _backward(scene: Scene, snapshot: Snapshot, trace: StepTrace) -> tuple[str, list[str], Rows]:
    focus = Focus.of(scene)
    if len(trace.deltas) == 1:
        words = tr("There is no hidden layer to go back through: δ is already all that is needed.")
        return words, names_of(snapshot.data.dataset.class_names), {"δ": _texts(trace.deltas[-1])}
    layer = min(focus.layer, len(trace.deltas) - 2)
    units = page_of(focus.unit if layer == focus.layer else 0, len(trace.deltas[layer]))
    words = tr(
        "Each unit of layer {layer} gathers the next layer's δ through its weights, times its own slope.",
        layer=layer + 1,
    )
    rows = {
        "Σ w·δ": trace.gathered(layer),
        "× " + tr("slope"): trace.slopes[layer],
        "≈ δ": trace.deltas[layer],
    }
    return (
        words,
        [value_name(snapshot, 1, unit) for unit in units],
        {name: _texts(values[units]) for name, values in rows.items()},
    )


def _update(scene: Scene, snapshot: Snapshot, trace: StepTrace) -> tuple[str, list[str], Rows]:
    focus, settings = Focus.of(scene), snapshot.settings
    rule = (
        f"w ← w − {settings.learning_rate:g} × ∂J/∂w"
        if settings.optimizer == "sgd"
        else tr("the optimiser also remembers earlier gradients")
    )
    words = tr(
        "{unit}: the gradient is the batch's mean of δ × input, plus any penalty; {rule}.",
        unit=unit_name(snapshot, focus),
        rule=rule,
    )
    picked = [*focus.inputs, -1]
    rows = {tr("weight"): trace.before, "∂J/∂w": trace.gradients, tr("new weight"): trace.after}
    headings = [*(value_name(snapshot, focus.layer, index) for index in focus.inputs), tr("bias")]
    return (
        words,
        headings,
        {
            name: [show(w, 2) for w in layers[focus.layer][focus.unit, picked].tolist()]
            for name, layers in rows.items()
        },
    )
