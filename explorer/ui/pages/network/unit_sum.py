"""One unit's sum written out. Its weights can be typed over."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.arithmetic import written_standardisation, written_sum
from explorer.notation.numbers import bracketed, show, show_exact
from explorer.notation.typed import parse_number
from explorer.text import one_line
from explorer.topics.network.readings import output_bars, unit_name, value_name
from explorer.topics.network.state import INPUTS_IN_VIEW, NETWORK_OPTIONS, UNITS, ChosenUnit, with_weight
from explorer.topics.readings import Numbers
from explorer.topics.softmax.state import SCORES
from explorer.topics.training.readings import axis_titles
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.architecture import ACTIVATION_NAMES
from explorer.ui.live.binding import Binding, option
from explorer.ui.live.controls import Stepper, Toggle
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.network.inside import chosen_unit
from explorer.ui.style.canvas import LEFT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.table import Cell, Column

UNIT = option(NETWORK_OPTIONS, lambda options: options.unit)
_FIRST_INPUT = option(NETWORK_OPTIONS, lambda options: options.first_input)


def inputs_in_view(chosen: ChosenUnit) -> Message:
    first, last = chosen.inputs.start + 1, chosen.inputs.stop
    return Message("Inputs {first}–{last} of {count}", first=first, last=last, count=chosen.input_count)


def input_pager(panel: Panel) -> QWidget:
    def turn(scene: Scene) -> Scene:
        return _FIRST_INPUT.set(
            scene, chosen_unit(panel, scene).inputs.stop % chosen_unit(panel, scene).input_count
        )

    button = Button(panel.look, "", lambda: panel.store.edit(turn), Message("Next inputs"), height=26)
    panel.watch(
        lambda scene: button.show_text(panel.look.say(inputs_in_view(chosen_unit(panel, scene))) + " ›")
    )
    return panel.control(button, None, lambda scene: chosen_unit(panel, scene).input_count > INPUTS_IN_VIEW)


def enter_weight(
    panel: Panel, table: EditableTable, chosen: ChosenUnit, unit: int, place: int, text: str
) -> bool:
    return panel.store.edit_states(
        lambda s: with_weight(s, chosen, unit, place, parse_number(text)), table.editor
    )


class UnitSumCard(Card):
    id, width_wanted = "unit-sum", 1000
    title = Message("The unit's sum")
    zoom = 1.0

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, self.inputs = self.look, small_print(self.look)
        self.table = EditableTable(look, self.title, enter=self._enter, size=max(look.small, look.px(17)))
        self.table.current = (1, 1)
        number: Binding[int] = Binding(
            lambda scene: chosen_unit(self, scene).unit + 1, lambda scene, n: UNIT.set(scene, n - 1)
        )
        unit = Stepper(
            self, Message("Unit"), number, lambda s: range(1, chosen_unit(self, s).unit_count + 1), 26
        )
        on_map = Toggle(
            self, Message("Show on the map"), option(NETWORK_OPTIONS, lambda o: o.enlarge), height=26
        )
        corner = input_pager(self), self.control(unit), self.control(on_map)
        self.lay_out(column((self.table, 1), self.inputs, gap=1), *corner, down=4)

    def _enter(self, _: int, column: int, text: str) -> bool:
        chosen = chosen_unit(self, self.store.scene)
        return enter_weight(self, self.table, chosen, chosen.unit, column - 1, text)

    def draw(self, scene: Scene) -> None:
        snapshot, chosen, model = self.player.snapshot, chosen_unit(self, scene), scene[NETWORK_OPTIONS].model
        look, tr, cover = self.look, self.look.tr, scene.cover
        point = scene.map_options.probe_in(snapshot.data)[0]
        values, weights = (
            snapshot.values_at(model, point),
            snapshot.networks[model].matrices[chosen.layer][chosen.unit],
        )
        written = written_sum(weights, values[chosen.layer], chosen.inputs)
        total = cover.text(SCORES if chosen.is_output else UNITS, written.total)
        names = tr("input"), "× " + tr("weight"), "≈ " + tr("term")
        columns = [Column("", [Cell(name, muted=True) for name in names], 1, LEFT)]
        for k, h, weight, product in zip(
            chosen.inputs, written.inputs, written.weights, written.products, strict=True
        ):
            h, product = (cover.text(UNITS, text) if chosen.layer else text for text in (h, product))
            cells = [Cell(h), Cell(weight, editable=show_exact(weights[k])), Cell(product)]
            columns.append(Column(value_name(snapshot, chosen.layer, k), cells))
        if chosen.input_count > INPUTS_IN_VIEW:
            columns.append(Column(tr("the rest"), [Cell(), Cell(), Cell(cover.text(UNITS, written.others))]))
        columns.append(
            Column(
                tr("bias"),
                [Cell("1"), Cell(written.bias, editable=show_exact(weights[-1])), Cell(written.bias)],
            )
        )
        columns.append(Column(tr("Sum"), [Cell(), Cell(), Cell(total, bold=True)]))
        self.table.show_columns([*columns, Column("", [], max(8.01 - len(columns), 0.01))], footer=1)
        if chosen.is_output:
            a = output_bars(snapshot, values[-1], None, cover).texts[chosen.unit]
            outcome = f"z ≈ {total}  →  softmax ≈ {a}"
        else:
            activation = look.say(ACTIVATION_NAMES[snapshot.settings.activation])
            h = cover.text(UNITS, show(float(values[chosen.layer + 1][chosen.unit])))
            outcome = tr("Sum") + f" ≈ {total}  →  {activation} ≈ {h}"
            outcome += ("  ✕ " + tr("dead ReLU")) * bool(
                snapshot.dead_units(model)[chosen.layer][chosen.unit]
            )
        self.heading.title.show_text(f"{look.say(unit_name(snapshot, chosen))}:  {outcome}")
        self.heading.title.fit_text()
        self._draw_inputs(point, scene.map_options.axes_in(snapshot.data))

    def _draw_inputs(self, point: tuple[float, ...], axes: tuple[int, ...]) -> None:
        snapshot, sums = self.player.snapshot, []
        encoder = snapshot.encoded.encoder
        for k in axes:
            name, operands = snapshot.input_symbols[k], (point[k], encoder.mean[k], encoder.scale[k])
            if snapshot.data.features > 2:
                name += f" ({self.look.say(one_line(axis_titles(snapshot.data)[k], 20))})"
            x, mean, scale, result = written_standardisation(*map(float, operands))
            sums.append(f"{name} = ({x} − {bracketed(mean)}) / {scale} ≈ {result}")
        self.inputs.show_text("    ".join([self.look.tr("The ring's place, standardised:"), *sums]))

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text()
