"""One unit's sum written out, and the output layer as matrices. Weights can be typed over."""

from PySide6.QtWidgets import QWidget

from explorer.maths.softmax import log_softmax, softmax
from explorer.notation.arithmetic import written_standardisation, written_sum
from explorer.notation.numbers import show, show_exact, show_exp
from explorer.runs.snapshot import Snapshot
from explorer.scenes.scene import Scene, changed, probe_of
from explorer.scenes.units import PAGE, Focus, with_weight
from explorer.ui.controls.buttons import Button, Stepper, Toggle
from explorer.ui.controls.editable_table import EditableTable
from explorer.ui.controls.label import Label, caption
from explorer.ui.controls.layout import Card, column, row
from explorer.ui.controls.table import Cell, Column, NumberTable
from explorer.ui.drawing import CENTRE, LEFT
from explorer.ui.language import say, tr
from explorer.ui.pages.common import bracketed, names_of, short
from explorer.ui.pages.model_card import ACTIVATION_NAMES
from explorer.ui.panel import Binding, Panel, at, veiled
from explorer.ui.player import Player
from explorer.ui.theme import colours, look, px, signed_tint

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def value_name(snapshot: Snapshot, depth: int, index: int) -> str:
    """An input at depth 0, and after that a hidden unit's activation."""
    return snapshot.input_symbols[index] if depth == 0 else f"a{index + 1}".translate(_SUBSCRIPTS)


def unit_name(snapshot: Snapshot, focus: Focus) -> str:
    if focus.is_output:
        return tr("Output {name}", name=short(names_of(snapshot.data.dataset.class_names)[focus.unit]))
    return tr("Layer {layer}, unit {unit}", layer=focus.layer + 1, unit=focus.unit + 1)


def input_pager(panel: Panel) -> QWidget:
    def turn(scene: Scene) -> Scene:
        focus = Focus.of(scene)
        return changed(scene, "network", first_input=focus.inputs.stop % focus.input_count)

    def name(scene: Scene) -> None:
        focus = Focus.of(scene)
        button.show_text(
            tr(
                "Inputs {first}–{last} of {count}",
                first=focus.inputs.start + 1,
                last=focus.inputs.stop,
                count=focus.input_count,
            )
            + " ›"
        )

    button = Button("", lambda: panel.store.edit(turn), tr("Next inputs"), height=26)
    panel.watch(name)
    return panel.control(button, "", lambda scene: Focus.of(scene).input_count > PAGE)


def unit_stepper(panel: Panel) -> QWidget:
    unit: Binding[int] = Binding(
        lambda s: Focus.of(s).unit + 1, lambda s, number: changed(s, "network", unit=number - 1)
    )
    return panel.control(
        Stepper(panel, tr("Unit"), unit, lambda s: range(1, Focus.of(s).sizes[Focus.of(s).layer + 1] + 1), 26)
    )


def _entered(scene: Scene, unit: int, position: int, value: float) -> Scene:
    """Past the inputs in view comes the bias."""
    focus = Focus.of(scene)
    return with_weight(
        scene, unit, focus.inputs[position] if position < len(focus.inputs) else focus.input_count, value
    )


class UnitSum(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.result, self.inputs = Label(size=max(look().small, px(18)), bold=True), caption()
        self.table = EditableTable(
            self.store,
            tr("The unit's sum"),
            enter=lambda s, _, c, value: _entered(s, Focus.of(s).unit, c - 1, value),
            size=max(look().small, px(17)),
        )
        self.table.current = (1, 1)
        enlarge = self.control(Toggle(self, tr("Show on the map"), at("network.enlarge"), height=26))
        heading = row((self.result, 1), input_pager(self), unit_stepper(self), enlarge)
        self.setLayout(
            row(
                Card(
                    column(heading, (self.table, 1), self.inputs, gap=1),
                    down=5,
                    height=190 if look().presenting else 176,
                )
            )
        )

    def draw(self, scene: Scene) -> None:
        snapshot, focus, model = self.player.snapshot, Focus.of(scene), scene.network.model
        point = probe_of(scene.maps, snapshot.data)[0]
        values, weights = (
            snapshot.values_at(model, point),
            snapshot.networks[model].matrices[focus.layer][focus.unit],
        )
        written, muted = written_sum(weights, values[focus.layer], focus.inputs), colours().muted
        readout = "logits" if focus.is_output else "units"
        total = veiled(scene, readout, written.total)
        columns = [
            Column(
                "",
                [Cell(text, colour=muted) for text in (tr("input"), "× " + tr("weight"), "≈ " + tr("term"))],
                1,
                LEFT,
            )
        ]
        for index, a, weight, product in zip(
            focus.inputs, written.inputs, written.weights, written.products, strict=True
        ):
            a, product = (veiled(scene, "units", text) if focus.layer else text for text in (a, product))
            columns.append(
                Column(
                    value_name(snapshot, focus.layer, index),
                    [Cell(a), Cell(weight, editable=show_exact(weights[index])), Cell(product)],
                )
            )
        if focus.input_count > PAGE:
            columns.append(
                Column(tr("the rest"), [Cell(), Cell(), Cell(veiled(scene, "units", written.others))])
            )
        columns.append(
            Column(
                tr("bias"),
                [Cell("1"), Cell(written.bias, editable=show_exact(weights[-1])), Cell(written.bias)],
            )
        )
        columns.append(Column(tr("Sum"), [Cell(), Cell(), Cell(total, bold=True)]))
        self.table.show_columns([*columns, Column("", [], max(8.01 - len(columns), 0.01))], footer=1)
        if focus.is_output:
            a = veiled(scene, "softmax", show_exp(log_softmax(values[-1])[focus.unit]))
            outcome = f"z ≈ {total}  →  softmax ≈ {a}"
        else:
            a = veiled(scene, readout, show(float(values[focus.layer + 1][focus.unit])))
            outcome = f"{tr('Sum')} ≈ {total}  →  {say(ACTIVATION_NAMES[snapshot.settings.activation])} ≈ {a}"
            outcome += "   " + tr("(dead: off for every training point)") * bool(
                snapshot.dead_units(model)[focus.layer][focus.unit]
            )
        self.result.setText(f"{unit_name(snapshot, focus)}:  {outcome}")
        steps = [
            written_standardisation(
                point[axis], snapshot.encoded.encoder.mean[axis], snapshot.encoded.encoder.scale[axis]
            )
            for axis in (0, 1)
        ]
        sums = [
            f"{name} = ({x} − {bracketed(mean)}) / {scale} ≈ {result}"
            for name, (x, mean, scale, result) in zip(("x₁", "x₂"), steps, strict=True)
        ]
        self.inputs.setText(f"{tr('The probe, standardised:')}   {sums[0]}     {sums[1]}")


class Matrices(Panel):
    """W · a + b = z, and its softmax."""

    def __init__(self, player: Player) -> None:
        super().__init__(player)

        def choose(scene: Scene, unit: int, _: int) -> Scene:
            return changed(scene, "network", unit=unit)

        size = look().small
        self.weights = EditableTable(
            self.store, "W", choose, lambda s, r, c, value: _entered(s, r, c - 1, value), size, 44
        )
        self.vector = NumberTable("a", size=size, tallest_row=44)
        self.outputs = EditableTable(
            self.store, "b, z", choose, lambda s, r, _, value: _entered(s, r, PAGE, value), size, 44
        )
        self.note = caption()
        self.setLayout(
            column(
                (row((self.weights, 50), (self.vector, 11), (self.outputs, 27), gap=4), 1), self.note, gap=2
            )
        )

    def draw(self, scene: Scene) -> None:
        snapshot, focus, model = self.player.snapshot, Focus.of(scene), scene.network.model
        *_, a, z = snapshot.values_at(model, probe_of(scene.maps, snapshot.data)[0])
        layer, classes, count = snapshot.networks[model].matrices[-1], len(z), focus.input_count
        largest = max(float(abs(layer).max()), 1e-12)

        def entries(index: int) -> list[Cell]:
            return [
                Cell(show(w), fill=signed_tint(0.5 * w / largest), editable=show_exact(w))
                for w in layer[:, index].tolist()
            ]

        names = Column(
            "",
            [Cell(marker=k, copy=name) for k, name in enumerate(names_of(snapshot.data.dataset.class_names))],
            len(focus.inputs) / 18,
            CENTRE,
        )
        columns = [
            Column(
                None if place else f"W ({classes}×{count})",
                entries(index),
                1,
                CENTRE,
                size=px(15) if count > 6 else None,
            )
            for place, index in enumerate(focus.inputs)
        ]
        self.weights.show_columns([names, *columns], highlight=focus.unit)
        inputs = [
            Cell(veiled(scene, "units", show(float(a[index]))), fill=colours().ground)
            for index in focus.inputs
        ]
        self.vector.show_columns([Column(f"· {'a' if focus.layer else 'x'} ({count}×1)", inputs, 1, CENTRE)])
        logs, shares = log_softmax(z), softmax(z) * ("softmax" not in scene.script.covered)
        outputs = [
            Column("+ b", entries(-1), 1, CENTRE),
            Column(
                "= z",
                [Cell(veiled(scene, "logits", show(value)), bold=True) for value in z.tolist()],
                1.1,
                CENTRE,
            ),
            Column(
                "→ softmax",
                [
                    Cell(veiled(scene, "softmax", show_exp(logs[k])), bars=((float(shares[k]), k),))
                    for k in range(classes)
                ],
                1.3,
            ),
        ]
        self.outputs.show_columns(outputs)
        part = (
            tr(
                "Inputs {first}–{last} of {count}",
                first=focus.inputs.start + 1,
                last=focus.inputs.stop,
                count=count,
            )
            + ". "
        )
        self.note.setText(
            part * (count > PAGE) + ("" if look().figure else tr("Click a weight or a bias to change it."))
        )
