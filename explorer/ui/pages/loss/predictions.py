"""The batch's matrix, with the controls for its chosen cell and that column's loss written out."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.prediction import Prediction
from explorer.text import Text, one_line
from explorer.topics.loss.batch import BATCH, Batch, Kind
from explorer.topics.loss.readings import predictions_of, written_loss
from explorer.topics.loss.state import LOSS_OPTIONS, chosen_class, chosen_example
from explorer.topics.readings import Numbers
from explorer.topics.states import States
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import LOGIT_STOPS
from explorer.ui.live.binding import Binding, across, bind, option
from explorer.ui.live.controls import Slider, Toggle, number_field, segmented
from explorer.ui.live.panel import Context
from explorer.ui.pages.loss.batch_table import BatchTable
from explorer.ui.pages.loss.label_row import LabelRow
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import control_label, small_print
from explorer.ui.widgets.layout import column, group
from explorer.ui.widgets.slider import evenly


def _chosen_value(states: States) -> float:
    return float(states[BATCH].values.values[chosen_example(states), chosen_class(states)])


def _with_chosen_probability(states: States, probability: float) -> States:
    batch = states[BATCH].with_share(chosen_example(states), chosen_class(states), probability)
    return states.having(BATCH, batch)


def _with_chosen_logit(states: States, logit: float) -> States:
    batch = states[BATCH].with_value(chosen_example(states), chosen_class(states), logit)
    return states.having(BATCH, batch)


def _with_chosen_name(states: States, name: str) -> States:
    return states.having(BATCH, states[BATCH].with_name(chosen_class(states), name))


_PROBABILITY = across(_chosen_value, _with_chosen_probability)
_LOGIT = across(_chosen_value, _with_chosen_logit)
# This one only sets the name. The card shows it, because a name may come in several languages.
_NAME: Binding[str] = across(lambda _: "", _with_chosen_name)
_KIND = bind(BATCH, lambda batch: batch.kind, Batch.as_kind)
_EDITS_TARGETS = option(LOSS_OPTIONS, lambda options: options.edit_targets)

_KIND_NAMES: dict[Kind, Text] = {"probabilities": Message("Probabilities"), "logits": Message("Logits")}
_LEGEND = Message("Each true label picks one cell of its column. ▸ marks the predicted class.")


class PredictionsCard(Card):
    """The card with the whole batch as a table that can be edited."""

    id = "predictions"
    title = Message("A batch")
    width_wanted = 900
    zoom = 1.1

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.table = BatchTable(self)
        self.formula = Formula(look, Message("Cross-entropy"), size=22)
        self.legend = small_print(look, _LEGEND)
        self.name = Field(look, Message("Class name"), self._rename, look.control)
        self.name.setFixedSize(look.px(84), look.px(32))
        self.name.setMaxLength(200)
        self.normalise = Button(look, Message("Normalise"), self._normalise, height=28)
        labels = self.add(LabelRow(context, self.table))
        front = column(labels, (self.table, 1), self.formula, self.control(self._cell_controls()), gap=2)
        self.lay_out(front, self.legend, self.normalise, down=6)

    def _cell_controls(self) -> QWidget:
        """The row under the table, with the chosen cell's name and slider, and what the table shows."""
        probability = self._cell_slider(Message("Probability"), _PROBABILITY, evenly(0, 1, 0.01))
        logit = self._cell_slider(Message("Logit z"), _LOGIT, LOGIT_STOPS)
        targets = Toggle(self, Message("Edit targets y"), _EDITS_TARGETS)
        return group(
            control_label(self.look, Message("Class")),
            self.name,
            (self.when(lambda scene: scene[BATCH].kind == "probabilities", probability), 1),
            (self.when(lambda scene: scene[BATCH].kind == "logits", logit), 1),
            self.control(segmented(self, _KIND, _KIND_NAMES), "options"),
            self.control(targets, "options"),
            gap=8,
        )

    def _cell_slider(self, name: Message, binding: Binding[float], stops: Sequence[float]) -> QWidget:
        """A slider for the chosen cell, and a field with its value."""
        return group((Slider(self, name, binding, stops), 1), number_field(self, name, binding), gap=8)

    def _rename(self, name: str) -> bool:
        return self.change(_NAME, name, self.name)

    def _normalise(self) -> None:
        self.store.edit(lambda scene: scene.having(BATCH, scene[BATCH].normalised()))

    def draw(self, scene: Scene) -> None:
        predictions = predictions_of(scene[BATCH])
        self.table.show_batch(scene, predictions)
        name = scene[BATCH].names[chosen_class(scene.states)]
        self.name.show_text(self.look.say(one_line(name)))
        self._show_legend(predictions)
        example = chosen_example(scene.states)
        lines = written_loss(predictions[example], example, scene.cover)
        self.formula.setFixedHeight(self.look.px(42 if len(lines) == 1 else 58))
        self.formula.show_lines(*lines)

    def _show_legend(self, predictions: list[Prediction]) -> None:
        """Show the legend, or else a warning and a remedy if some column does not add up to 1."""
        colours = self.look.colours
        unnormalised = [str(number) for number, each in enumerate(predictions, 1) if not each.normalised]
        self.normalise.setVisible(bool(unnormalised) and not self.look.figure)
        if unnormalised:
            warning = Message(
                "The probabilities do not add up to 1 in column {numbers}.", numbers=", ".join(unnormalised)
            )
            self.legend.show_text(warning, colours.warning)
        else:
            self.legend.show_text(_LEGEND, colours.muted)

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text()
