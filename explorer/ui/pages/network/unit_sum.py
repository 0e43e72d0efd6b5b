"""The card that writes out one unit's weighted sum. Its weights can be typed over."""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from explorer.arrays import Floats
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.arithmetic import WrittenSum, written_standardisation, written_sum
from explorer.notation.numbers import bracketed, show, show_exact
from explorer.notation.typed import parse_number
from explorer.text import one_line
from explorer.topics.cover import Cover
from explorer.topics.network.readings import output_bars, unit_name, value_name
from explorer.topics.network.state import INPUTS_IN_VIEW, NETWORK_OPTIONS, UNITS, ChosenUnit, with_weight
from explorer.topics.readings import Numbers
from explorer.topics.softmax.state import SCORES
from explorer.topics.states import States
from explorer.topics.training.readings import axis_titles
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.architecture import ACTIVATION_NAMES
from explorer.ui.live.binding import Binding, option
from explorer.ui.live.controls import Stepper, Toggle
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.network.inside import chosen_unit
from explorer.ui.style.canvas import LEFT, TOP_LEFT
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.table import Cell, Column

FIRST_INPUT = option(NETWORK_OPTIONS, lambda options: options.first_input)
_UNIT = option(NETWORK_OPTIONS, lambda options: options.unit)
_IS_ON_THE_MAP = option(NETWORK_OPTIONS, lambda options: options.enlarge)
# In a wide card, fewer columns than this keep the width that so many would have.
_FEWEST_COLUMNS = 8
_LONGEST_FEATURE_NAME = 20


def inputs_in_view(chosen: ChosenUnit) -> Message:
    first = chosen.inputs.start + 1
    last = chosen.inputs.stop
    return Message("Inputs {first}–{last} of {count}", first=first, last=last, count=chosen.input_count)


def enter_weight(
    panel: Panel, table: EditableTable, chosen: ChosenUnit, unit: int, place: int, text: str
) -> bool:
    """Set a weight of the chosen layer to a typed text, and say whether that was accepted."""

    def edit(states: States) -> States:
        return with_weight(states, chosen, unit, place, parse_number(text))

    return panel.store.edit_states(edit, table.editor)


def _input_pager(panel: Panel) -> QWidget:
    """The button that brings the next inputs into view, for a unit that has too many to show at once."""

    def turn(scene: Scene) -> Scene:
        chosen = chosen_unit(panel, scene)
        return FIRST_INPUT.set(scene, chosen.inputs.stop % chosen.input_count)

    def name_the_inputs(scene: Scene) -> None:
        button.show_text(panel.look.say(inputs_in_view(chosen_unit(panel, scene))) + " ›")

    button = Button(panel.look, "", lambda: panel.store.edit(turn), Message("Next inputs"), height=26)
    panel.watch(name_the_inputs)
    return panel.control(button, None, lambda scene: chosen_unit(panel, scene).input_count > INPUTS_IN_VIEW)


class UnitSumCard(Card):
    """The chosen unit's inputs, weights and terms for the selected point, and what it makes of their sum."""

    id = "unit-sum"
    title = Message("The unit's sum")
    width_wanted = 1000
    zoom = 1.0
    # Whether it stands under the map. Its outcome and its inputs then have lines of their own.
    is_narrow: ClassVar[bool] = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.table = EditableTable(look, self.title, enter=self._enter, size=max(look.small, look.px(17)))
        self.table.current = (1, 1)
        on_the_map = self.control(Toggle(self, Message("Show on the map"), _IS_ON_THE_MAP, height=26))
        if self.is_narrow:
            self._outcome = Label(look, size=look.value, bold=True)
            self._inputs = small_print(look, lines=3, align=TOP_LEFT)
            front = column((self.table, 1), self._outcome, self._inputs, gap=3)
            self.lay_out(front, on_the_map, across=12, down=6)
        else:
            self._inputs = small_print(look)
            front = column((self.table, 1), self._inputs, gap=1)
            self.lay_out(front, _input_pager(self), self._unit_stepper(), on_the_map, down=4)

    def _unit_stepper(self) -> QWidget:
        number: Binding[int] = Binding(
            lambda scene: chosen_unit(self, scene).unit + 1,
            lambda scene, number: _UNIT.set(scene, number - 1),
        )

        def numbers(scene: Scene) -> range:
            return range(1, chosen_unit(self, scene).unit_count + 1)

        return self.control(Stepper(self, Message("Unit"), number, numbers, 26))

    def _enter(self, _: int, table_column: int, text: str) -> bool:
        chosen = chosen_unit(self, self.store.scene)
        # The table's first column holds the names of its rows.
        return enter_weight(self, self.table, chosen, chosen.unit, table_column - 1, text)

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        chosen = chosen_unit(self, scene)
        model = scene[NETWORK_OPTIONS].model
        point, _ = scene.map_options.probe_in(snapshot.data)
        values = snapshot.values_at(model, point)
        weights = snapshot.networks[model].matrices[chosen.layer][chosen.unit]
        written = written_sum(weights, values[chosen.layer], chosen.inputs)
        total = scene.cover.text(SCORES if chosen.is_output else UNITS, written.total)

        columns = self._term_columns(chosen, written, weights, scene.cover)
        columns.append(Column(Message("Sum"), [Cell(), Cell(), Cell(total, bold=True)]))
        if not self.is_narrow and len(columns) < _FEWEST_COLUMNS:
            columns.append(Column("", [], _FEWEST_COLUMNS - len(columns)))
        self.table.show_columns(columns, footer=1)

        title = self.look.say(unit_name(snapshot, chosen))
        outcome = self._outcome_of(scene, chosen, values, total)
        if self.is_narrow:
            self._outcome.show_text(outcome)
        else:
            title += f":  {outcome}"
        self.heading.title.show_text(title)
        self.heading.title.fit_text()
        self._write_the_inputs(point, scene.map_options.axes_in(snapshot.data))

    def _term_columns(
        self, chosen: ChosenUnit, written: WrittenSum, weights: Floats, cover: Cover
    ) -> list[Column]:
        """The names of the rows, and then a column for each term of the sum."""
        tr = self.look.tr
        names = (tr("input"), "× " + tr("weight"), "≈ " + tr("term"))
        columns = [Column("", [Cell(name, muted=True) for name in names], 1.15, LEFT)]
        for place, index in enumerate(chosen.inputs):
            value = written.inputs[place]
            term = written.products[place]
            if chosen.layer > 0:
                value = cover.text(UNITS, value)
                term = cover.text(UNITS, term)
            weight = Cell(written.weights[place], editable=show_exact(weights[index]))
            name = value_name(self.player.snapshot, chosen.layer, index)
            columns.append(Column(name, [Cell(value), weight, Cell(term)]))
        if chosen.input_count > INPUTS_IN_VIEW:
            columns.append(Column(tr("the rest"), [Cell(), Cell(), Cell(cover.text(UNITS, written.others))]))
        bias = Cell(written.bias, editable=show_exact(weights[-1]))
        columns.append(Column(tr("bias"), [Cell("1"), bias, Cell(written.bias)]))
        return columns

    def _outcome_of(self, scene: Scene, chosen: ChosenUnit, values: list[Floats], total: str) -> str:
        """What softmax or the activation function makes of the sum."""
        look = self.look
        snapshot = self.player.snapshot
        if chosen.is_output:
            a = output_bars(snapshot, values[-1], None, scene.cover).texts[chosen.unit]
            return f"z ≈ {total}  →  softmax ≈ {a}"
        activation = look.say(ACTIVATION_NAMES[snapshot.settings.activation])
        h = scene.cover.text(UNITS, show(float(values[chosen.layer + 1][chosen.unit])))
        outcome = look.tr("Sum") + f" ≈ {total}  →  {activation} ≈ {h}"
        if snapshot.dead_units(scene[NETWORK_OPTIONS].model)[chosen.layer][chosen.unit]:
            outcome += "  ✕ " + look.tr("dead ReLU")
        return outcome

    def _write_the_inputs(self, point: tuple[float, ...], axes: tuple[int, ...]) -> None:
        """Write out how the selected point's two coordinates become the network's inputs."""
        snapshot = self.player.snapshot
        encoder = snapshot.encoded.encoder
        is_unscaled = snapshot.settings.unscaled
        parts = [
            self.look.tr("Selected point:") if is_unscaled else self.look.tr("Selected point, standardised:")
        ]
        for axis in axes:
            name = snapshot.input_symbols[axis]
            if snapshot.data.features > 2:
                feature = one_line(axis_titles(snapshot.data)[axis], _LONGEST_FEATURE_NAME)
                name += f" ({self.look.say(feature)})"
            operands = (point[axis], encoder.mean[axis], encoder.scale[axis])
            x, mean, scale, result = written_standardisation(*map(float, operands))
            parts.append(f"{name} = ({x} − {bracketed(mean)}) / {scale} ≈ {result}")
        separator = "\n" if self.is_narrow else "    "
        self._inputs.show_text(separator.join(parts))

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text()


class NarrowUnitSumCard(UnitSumCard):
    """The same card, for a unit with so few inputs that it fits under the map."""

    is_narrow = True
