"""The card that shows a layer as a product of matrices, W · h + b. Its weights can be typed over."""

from collections.abc import Callable

import numpy as np

from explorer.arrays import Floats
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.formula import Line, Sup, Variable
from explorer.notation.numbers import show, show_exact
from explorer.notation.symbols import numbered
from explorer.text import Text
from explorer.topics.network.layers import layer_parameters, shown_sizes, shows_a_small_network
from explorer.topics.network.readings import output_bars
from explorer.topics.network.spelling import of_layer, show_weight
from explorer.topics.network.state import INPUTS_IN_VIEW, NETWORK_OPTIONS, UNITS, ChosenUnit, shown_with
from explorer.topics.readings import Numbers
from explorer.topics.softmax.state import SCORES
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.architecture import ACTIVATION_NAMES
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.network.inside import chosen_unit, parameter_total
from explorer.ui.pages.network.unit_sum import enter_weight, inputs_in_view
from explorer.ui.style.canvas import CENTRE, LEFT, RIGHT
from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, group, row
from explorer.ui.widgets.table import Cell, Column, NumberTable
from explorer.values import replace

_TALLEST_ROW = 48
# The tint of the largest weight in a layer.
_STRONGEST_TINT = 0.4
# With more columns than this, the weights are written in smaller type.
_MOST_ROOMY_COLUMNS = 6
_LONGEST_CLASS_NAME = 40
# The widths of the tables for W, for the inputs, and for b and the results, in proportion to one another.
_WIDTHS_FOR_FEW_INPUTS = (42, 15, 45)
_WIDTHS_FOR_MANY_INPUTS = (54, 10, 28)


def _shows_the_hidden_layer(scene: Scene) -> bool:
    return shows_a_small_network(scene.states) and len(shown_sizes(scene.states)) > 2


class _LayerProduct(Panel):
    """One layer: its formula and its count of parameters, over tables of W, its inputs, b and its results.

    `layer_in` says which layer of a scene's network it shows. The tables are known by the three `names`.
    """

    def __init__(self, context: Context, layer_in: Callable[[Scene], int], names: tuple[str, ...]) -> None:
        super().__init__(context)
        look = self.look
        self._layer_in = layer_in
        weights_name, inputs_name, results_name = names
        size = look.value
        self.weights = EditableTable(look, weights_name, self._choose, self._enter_weight, size, _TALLEST_ROW)
        self.inputs = NumberTable(look, inputs_name, size=size, tallest_row=_TALLEST_ROW)
        self.results = EditableTable(look, results_name, self._choose, self._enter_bias, size, _TALLEST_ROW)
        self.results.current = (0, 0)
        self._name = Label(look, size=look.small, bold=True)
        self._formula = Formula(look, Message("Formula"), 20, place=0)
        self._formula.setFixedHeight(look.px(28))
        self._count = Label(look, size=look.small, colour=look.colours.muted, align=RIGHT)
        caption = group(self._name, (self._formula, 1), self._count, gap=14)
        self._tables = row(self.weights, self.inputs, self.results, gap=8)
        self.setLayout(column(caption, (self._tables, 1), gap=0))

    def chosen(self, scene: Scene) -> ChosenUnit:
        """The chosen unit, moved into this layer if it is in another."""
        chosen = chosen_unit(self, scene, "matrices")
        layer = self._layer_in(scene)
        if chosen.layer == layer:
            return chosen
        return ChosenUnit(chosen.sizes, layer, unit=0, inputs=shown_with(0, chosen.sizes[layer]), weight=0)

    def _choose(self, unit: int, _: int) -> None:
        scene = self.store.scene
        options = replace(scene[NETWORK_OPTIONS], unit=unit)
        if shows_a_small_network(scene.states):
            options = replace(options, layer=self._layer_in(scene))
        self.store.edit(lambda scene: scene.having(NETWORK_OPTIONS, options), self, repeats=True)

    def _enter_weight(self, unit: int, table_column: int, text: str) -> bool:
        # The table's first column names the units.
        return enter_weight(self, self.weights, self.chosen(self.store.scene), unit, table_column - 1, text)

    def _enter_bias(self, unit: int, _: int, text: str) -> bool:
        return enter_weight(self, self.results, self.chosen(self.store.scene), unit, INPUTS_IN_VIEW, text)

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        chosen = self.chosen(scene)
        model = scene[NETWORK_OPTIONS].model
        point, _ = scene.map_options.probe_in(snapshot.data)
        values = snapshot.values_at(model, point)
        matrix = snapshot.networks[model].matrices[chosen.layer]
        is_roomy = chosen.input_count <= _MOST_ROOMY_COLUMNS
        for place, width in enumerate(_WIDTHS_FOR_FEW_INPUTS if is_roomy else _WIDTHS_FOR_MANY_INPUTS):
            self._tables.setStretch(place, width)
        self._show_caption(scene, chosen)
        self._show_weights(scene, chosen, matrix, values, is_roomy)
        self._show_inputs(scene, chosen, values[chosen.layer])
        biases = Column(f"+ {of_layer('b', chosen.layer)}", self._entries(matrix, -1), 1, CENTRE)
        if chosen.is_output:
            results = self._output_columns(scene, values[-1])
        else:
            sums = matrix[:, :-1] @ values[chosen.layer] + matrix[:, -1]
            results = self._hidden_columns(scene, sums, values[chosen.layer + 1])
        self.results.show_columns([biases, *results])

    def _show_caption(self, scene: Scene, chosen: ChosenUnit) -> None:
        number = Sup(f"({chosen.layer + 1})")
        inputs = Variable("h" if chosen.layer else "x")
        product: Line = (Variable("W"), number, " ", inputs, " + ", Variable("b"), number)
        if chosen.is_output:
            self._name.show_text(Message("Output layer"))
            self._formula.show_lines((Variable("z"), " = ", *product))
        else:
            self._name.show_text(Message("Hidden layer"))
            self._formula.show_lines((Variable("s"), " = ", *product))
        counts = layer_parameters(chosen.input_count, chosen.unit_count, scene.cover)
        self._count.show_text(counts[0] if counts else "")
        self._name.fit_text()
        self._count.fit_text()

    def _entries(self, matrix: Floats, index: int) -> list[Cell]:
        """One column of [W b], with each entry tinted by its sign and its size."""
        largest = float(np.abs(matrix).max()) or 1.0
        cells = []
        for weight in matrix[:, index].tolist():
            tint = self.look.signed_tint(_STRONGEST_TINT * weight / largest)
            cells.append(Cell(show_weight(weight), fill=tint, editable=show_exact(weight), copy=show(weight)))
        return cells

    def _show_weights(
        self, scene: Scene, chosen: ChosenUnit, matrix: Floats, values: list[Floats], is_roomy: bool
    ) -> None:
        units = range(chosen.unit_count)
        if chosen.is_output:
            classes = output_bars(self.player.snapshot, values[-1], None, scene.cover).classes
            names = [classes.short_name(unit, _LONGEST_CLASS_NAME) for unit in units]
            cells = [Cell(names[unit] if is_roomy else "", marker=unit, copy=names[unit]) for unit in units]
        else:
            cells = [Cell(numbered("h", unit), muted=True) for unit in units]
        name_width = len(chosen.inputs) / (2.5 if is_roomy else 18)
        columns = [Column("", cells, name_width, LEFT if is_roomy else CENTRE)]
        symbol = f"{of_layer('W', chosen.layer)} ({chosen.unit_count}×{chosen.input_count})"
        # The columns of weights share the title of the first.
        title: Text | None = Message("weights {symbol}", symbol=symbol)
        size = None if is_roomy else self.look.tiny
        for index in chosen.inputs:
            columns.append(Column(title, self._entries(matrix, index), 1, CENTRE, size=size))
            title = None
        has_the_chosen_unit = chosen_unit(self, scene, "matrices").layer == chosen.layer
        self.weights.show_columns(columns, highlight=chosen.unit if has_the_chosen_unit else -1)

    def _show_inputs(self, scene: Scene, chosen: ChosenUnit, inputs: Floats) -> None:
        texts = [show(float(inputs[index])) for index in chosen.inputs]
        letter = "x"
        if chosen.layer > 0:
            letter = "h"
            texts = [scene.cover.text(UNITS, text) for text in texts]
        cells = [Cell(text, fill=self.look.colours.ground) for text in texts]
        self.inputs.show_columns([Column(f"· {letter} ({chosen.input_count}×1)", cells, 1, CENTRE)])

    def _output_columns(self, scene: Scene, z: Floats) -> list[Column]:
        bars = output_bars(self.player.snapshot, z, None, scene.cover)
        logits = [Cell(scene.cover.text(SCORES, show(logit)), bold=True) for logit in z.tolist()]
        probabilities = []
        for unit, text in enumerate(bars.texts):
            bar = ((bars.heights[unit], unit),) if bars.heights else ()
            probabilities.append(Cell(text, bar))
        return [Column("≈ z", logits, 1.15, CENTRE), Column("→ softmax", probabilities, 1.3)]

    def _hidden_columns(self, scene: Scene, sums: Floats, h: Floats) -> list[Column]:
        activation = self.look.say(ACTIVATION_NAMES[self.player.snapshot.settings.activation])
        sum_cells = [Cell(scene.cover.text(UNITS, show(s)), bold=True) for s in sums.tolist()]
        ground = self.look.colours.ground
        activations = [Cell(scene.cover.text(UNITS, show(value)), fill=ground) for value in h.tolist()]
        return [
            Column(Message("≈ sum s"), sum_cells, 1.15, CENTRE),
            Column(f"→ {activation}", activations, 1.3, CENTRE),
        ]

    def rows_of_text(self) -> list[list[str]]:
        """A header, and then each unit's name, weights, bias and results."""
        rows = zip(self.weights.rows_of_text(), self.results.rows_of_text(), strict=True)
        return [[*weights, *results] for weights, results in rows]


class MatricesCard(Card):
    """The output layer as a product of matrices. A small network's hidden layer stands above it."""

    id = "matrices"
    title = Message("Matrices")
    width_wanted = 1000

    def __init__(self, context: Context) -> None:
        line = Message("A unit's sum is its row of W times the column beside it, added up, plus its bias b.")
        super().__init__(context, line)
        hidden_names = (of_layer("W", 0), "x", "b, h")
        self._hidden = _LayerProduct(context, lambda _: 0, hidden_names)
        self._output = _LayerProduct(context, _output_layer, ("W", "h", "b, z"))
        self.when(_shows_the_hidden_layer, self._hidden)
        self._note = small_print(self.look)
        front = column((self._hidden, 1), (self._output, 1), self._note, gap=6)
        self.lay_out(front, parameter_total(self), across=12, down=6)

    def _layers_shown(self, scene: Scene) -> list[_LayerProduct]:
        if _shows_the_hidden_layer(scene):
            return [self._hidden, self._output]
        return [self._output]

    def draw(self, scene: Scene) -> None:
        # The card's back shows these tables too, so they are kept up to date while they are hidden.
        for layer in self._layers_shown(scene):
            layer.refresh()
        look = self.look
        chosen = self._output.chosen(scene)
        sentences = []
        if chosen.input_count > INPUTS_IN_VIEW:
            sentences.append(look.say(inputs_in_view(chosen)) + ".")
        if not (look.figure or look.presenting):
            sentences.append(
                look.tr("The weights are rounded. Click one to see it in full, or to change it.")
            )
        self._note.show_text(" ".join(sentences))

    def numbers(self, scene: Scene) -> Numbers:
        if not _shows_the_hidden_layer(scene):
            return self._output.rows_of_text()
        layers = [layer.rows_of_text() for layer in self._layers_shown(scene)]
        # Each row ends with a bias, a sum and a result. Before those, the narrower layer's rows are padded.
        weight_columns = max(shown_sizes(scene.states)[:-1])
        weights = [numbered("w", index) for index in range(weight_columns)]
        rows: list[list[Text]] = [
            [Message("Unit"), *weights, Message("bias"), Message("Weighted sum"), Message("Value")]
        ]
        for _, *units in layers:
            for name, *row_of_weights, bias, total, result in units:
                padding = [""] * (weight_columns - len(row_of_weights))
                rows.append([name, *row_of_weights, *padding, bias, total, result])
        return rows


def _output_layer(scene: Scene) -> int:
    return len(shown_sizes(scene.states)) - 2
