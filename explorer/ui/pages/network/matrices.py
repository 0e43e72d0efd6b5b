"""The output layer as W · h + b = z, and its softmax. Weights can be typed over."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact
from explorer.topics.network.readings import output_bars
from explorer.topics.network.state import INPUTS_IN_VIEW, NETWORK_OPTIONS, UNITS, ChosenUnit
from explorer.topics.readings import Numbers
from explorer.topics.softmax.state import SCORES
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context
from explorer.ui.pages.network.unit_sum import UNIT, enter_weight, inputs_in_view
from explorer.ui.style.canvas import CENTRE
from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import row
from explorer.ui.widgets.table import Cell, Column, NumberTable


class MatricesCard(Card):
    id, width_wanted = "matrices", 1000
    title = Message("Matrices")

    def __init__(self, context: Context) -> None:
        line = Message("A class's logit z is its row of W times the column beside it, added up, plus b.")
        super().__init__(context, line)
        look, size = self.look, self.look.small
        self.weights: EditableTable = EditableTable(
            look,
            "W",
            self._choose,
            lambda r, c, text: enter_weight(self, self.weights, self._chosen(), r, c - 1, text),
            size,
            44,
        )
        self.vector, self.note = NumberTable(look, "h", size=size, tallest_row=44), small_print(look)
        self.outputs: EditableTable = EditableTable(
            look,
            "b, z",
            self._choose,
            lambda r, _, text: enter_weight(self, self.outputs, self._chosen(), r, INPUTS_IN_VIEW, text),
            size,
            44,
        )
        self.lay_out(
            row((self.weights, 54), (self.vector, 10), (self.outputs, 26), gap=4),
            self.note,
            across=10,
            down=4,
        )

    def _chosen(self) -> ChosenUnit:
        """Always of the output layer, whichever view a lesson has put this card on."""
        return ChosenUnit.of(self.store.scene.states, "matrices", self.player.snapshot)

    def _choose(self, unit: int, _: int) -> None:
        self.change(UNIT, unit, self, repeats=True)

    def draw(self, scene: Scene) -> None:
        snapshot, chosen, model = self.player.snapshot, self._chosen(), scene[NETWORK_OPTIONS].model
        *_, h, z = snapshot.values_at(model, scene.map_options.probe_in(snapshot.data)[0])
        look, matrix, count = self.look, snapshot.networks[model].matrices[-1], chosen.input_count
        largest, bars = max(float(abs(matrix).max()), 1e-12), output_bars(snapshot, z, None, scene.cover)

        def entries(index: int) -> list[Cell]:
            weights = matrix[:, index].tolist()
            return [
                Cell(show(w), fill=look.signed_tint(0.5 * w / largest), editable=show_exact(w))
                for w in weights
            ]

        markers = [Cell(marker=k, copy=bars.classes.short_name(k, 40)) for k in range(len(z))]
        columns = [
            Column(
                None if place else f"W ({len(z)}×{count})",
                entries(k),
                1,
                CENTRE,
                size=look.px(14) if count > 6 else None,
            )
            for place, k in enumerate(chosen.inputs)
        ]
        self.weights.show_columns(
            [Column("", markers, len(chosen.inputs) / 18, CENTRE), *columns], highlight=chosen.unit
        )
        inputs = [
            Cell(scene.cover.text(UNITS, show(float(h[k]))), fill=look.colours.ground) for k in chosen.inputs
        ]
        self.vector.show_columns([Column(f"· {'h' if chosen.layer else 'x'} ({count}×1)", inputs, 1, CENTRE)])
        logits = [Cell(scene.cover.text(SCORES, show(value)), bold=True) for value in z.tolist()]
        shares = [
            Cell(text, tuple((a, k) for a in bars.heights[k : k + 1])) for k, text in enumerate(bars.texts)
        ]
        self.outputs.show_columns(
            [
                Column(f"+ b ({len(z)})", entries(-1), 1, CENTRE),
                Column("= z", logits, 1.1, CENTRE),
                Column("→ softmax", shares, 1.3),
            ]
        )
        part = f"{look.say(inputs_in_view(chosen))}. " * (count > INPUTS_IN_VIEW)
        self.note.show_text(part + ("" if look.figure else look.tr("Click a weight or a bias to change it.")))
        self.note.fit_text()

    def numbers(self, scene: Scene) -> Numbers:
        rows = zip(self.weights.rows_of_text(), self.outputs.rows_of_text(), strict=True)
        return [[*weights, *outputs] for weights, outputs in rows]
