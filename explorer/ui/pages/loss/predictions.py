"""The batch's matrix, with the controls for its chosen cell and that column's loss written out."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text, one_line
from explorer.topics.loss.batch import BATCH, Batch, Kind
from explorer.topics.loss.readings import predictions_of, written_loss
from explorer.topics.loss.state import LOSS_OPTIONS, chosen_class, chosen_example
from explorer.topics.readings import Numbers
from explorer.topics.states import States
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import LOGIT_STOPS
from explorer.ui.live.binding import Binding, across, bind, option
from explorer.ui.live.controls import Slider, Toggle, segmented
from explorer.ui.live.panel import Context
from explorer.ui.pages.loss.batch_table import BatchTable
from explorer.ui.pages.loss.label_row import LabelRow
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import small_print
from explorer.ui.widgets.layout import column, group
from explorer.ui.widgets.slider import evenly


def _chosen_value(states: States) -> float:
    return float(states[BATCH].values.values[(chosen_example(states), chosen_class(states))])


_SHARE = across(
    _chosen_value,
    lambda s, share: s.having(BATCH, s[BATCH].with_share(chosen_example(s), chosen_class(s), share)),
)
_LOGIT = across(
    _chosen_value, lambda s, z: s.having(BATCH, s[BATCH].with_value(chosen_example(s), chosen_class(s), z))
)
_NAME: Binding[str] = across(
    lambda _: "", lambda s, name: s.having(BATCH, s[BATCH].with_name(chosen_class(s), name))
)


class PredictionsCard(Card):
    id, width_wanted = "predictions", 900
    title = Message("A batch")
    zoom = 1.1

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.table, self.formula = BatchTable(self), Formula(look, Message("Cross-entropy"), 22)
        self.formula.setFixedHeight(look.px(58))
        self.legend = small_print(
            look, Message("Each label picks one cell from its column. ▸ marks the prediction.")
        )
        self.name = Field(
            look, Message("Class name"), lambda text: self.change(_NAME, text, self.name), look.control
        )
        self.name.setFixedSize(look.px(84), look.px(32))
        self.name.setMaxLength(200)
        self.normalise = Button(look, Message("Normalise"), self._normalise, height=28)
        front = column(
            self.add(LabelRow(context, self.table)),
            (self.table, 1),
            self.formula,
            self.control(self._cell_controls()),
            gap=2,
        )
        self.lay_out(front, self.legend, self.normalise, down=6)

    def _cell_controls(self) -> QWidget:
        share = Slider(self, Message("Probability"), _SHARE, evenly(0, 1, 0.01))
        logit = Slider(self, Message("Logit z"), _LOGIT, LOGIT_STOPS)
        kinds: dict[Kind, Text] = {"probabilities": Message("Probabilities"), "logits": Message("Logits")}
        targets = Toggle(
            self, Message("Edit targets y"), option(LOSS_OPTIONS, lambda options: options.edit_targets)
        )
        return group(
            self.name,
            (self.when(lambda scene: scene[BATCH].kind != "logits", share), 1),
            (self.when(lambda scene: scene[BATCH].kind == "logits", logit), 1),
            self.control(
                segmented(self, bind(BATCH, lambda batch: batch.kind, Batch.as_kind), kinds), "options"
            ),
            self.control(targets, "options"),
            gap=8,
        )

    def _normalise(self) -> None:
        self.store.edit(lambda scene: scene.having(BATCH, scene[BATCH].normalised()))

    def draw(self, scene: Scene) -> None:
        predictions, (example, index), c = (
            predictions_of(scene[BATCH]),
            (chosen_example(scene.states), chosen_class(scene.states)),
            self.look.colours,
        )
        self.table.show_batch(scene, predictions)
        self.name.show_text(self.look.say(one_line(scene[BATCH].names[index])))
        uneven = ", ".join(str(number) for number, p in enumerate(predictions, 1) if not p.normalised)
        self.normalise.setVisible(bool(uneven) and not self.look.figure)
        if uneven:
            self.legend.show_text(Message("Not adding up to 1: column {numbers}.", numbers=uneven), c.warning)
        else:
            self.legend.show_text(
                Message("Each label picks one cell from its column. ▸ marks the prediction."), c.muted
            )
        self.formula.show_lines(*written_loss(predictions[example], example, scene.cover))

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text()
