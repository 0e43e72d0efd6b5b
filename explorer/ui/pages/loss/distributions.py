"""The target and the prediction as bars that can be dragged, and the strip of controls under them."""

from functools import partial
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.loss import targets
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.distributions import Split, read_split
from explorer.topics.loss.readings import read_cost
from explorer.topics.loss.state import LOSS_OPTIONS, chosen_example
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.handled_bars import HandledBars
from explorer.ui.live.binding import Binding, across, option
from explorer.ui.live.controls import Choice, OnOffSwitch, as_one_step, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.slider import evenly

_EXAMPLE: Binding[int] = Binding(
    lambda scene: chosen_example(scene.states), option(LOSS_OPTIONS, lambda options: options.example).set
)
_SMOOTHING = across(targets.smoothing_of, targets.with_smoothing)
_SEVERAL_LABELS = across(targets.has_several_labels, targets.with_several_labels)


def split_of(scene: Scene) -> Split:
    """The reading of the scene's chosen prediction."""
    return read_split(scene[BATCH], chosen_example(scene.states), scene.cover)


def _prediction_names(scene: Scene) -> dict[int, Text]:
    examples = range(scene[BATCH].example_count)
    return {example: Message("Prediction {number}", number=example + 1) for example in examples}


def _has_several_predictions(scene: Scene) -> bool:
    return scene[BATCH].example_count > 1


def target_strip(panel: Panel) -> QWidget:
    """The strip that shapes the target. With several predictions, it also chooses one and shows the cost."""
    look = panel.look
    cost = Label(look, size=look.value, bold=True, room="8.8e-88", name="cost")
    panel.watch(lambda scene: cost.show_text(read_cost(scene[BATCH], scene.cover).text))
    choice = Choice(panel, Message("Predictions"), _EXAMPLE, _prediction_names)
    batch = group(panel.control(choice), control_label(look, Message("Cost J")), cost, gap=10)
    smoothing = slider_with_field(panel, Message("Label smoothing ε"), _SMOOTHING, evenly(0, 0.9, 0.01))
    several_labels = OnOffSwitch(panel, Message("Several labels"), _SEVERAL_LABELS)
    layout = row(
        (panel.control(smoothing), 1),
        panel.control(several_labels),
        panel.when(_has_several_predictions, batch),
        gap=28,
    )
    strip = Plate(look, layout, across=18, height=56)
    # A figure has no controls, so without the cost its strip would be empty.
    return panel.when(lambda scene: not look.figure or _has_several_predictions(scene), strip)


class _DistributionCard(Card):
    """The base of the two cards that show a distribution as bars that can be dragged."""

    line: ClassVar[Message]

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.line, lines=2)
        self.chart = HandledBars(self.look, self.title, context.motion, self._connect_handle)
        self.lay_out(column(self.chart))

    def dragged(self, k: int, share: float, scene: Scene) -> Scene:
        """The scene after class k's bar has been dragged to the height `share`."""
        raise NotImplementedError

    def _connect_handle(self, k: int, handle: Handle) -> None:
        as_one_step(self.store, handle)
        handle.moved.connect(
            lambda share: self.store.edit(partial(self.dragged, k, share), handle, repeats=True)
        )

    def numbers(self, scene: Scene) -> Numbers:
        return split_of(scene).by_class()


class TargetCard(_DistributionCard):
    """The card with the target y."""

    id = "target"
    title = Message("Target y")
    line = Message("The target can be spread over several classes. Drag a bar.")

    def dragged(self, k: int, share: float, scene: Scene) -> Scene:
        return scene.edited(lambda states: targets.with_target_share(states, k, share))

    def draw(self, scene: Scene) -> None:
        # A lesson that singles this card out has a text about the target as it stands.
        plain_line = Message("The target says how much each class counts in the loss.")
        self.heading.line.show_text(plain_line if scene.cards else self.line)
        self.chart.show_handles(split_of(scene).target)


class PredictionCard(_DistributionCard):
    """The card with the prediction a."""

    id = "guess"
    title = Message("Prediction a")
    line = Message("These are the model's probabilities. Drag them to match the target.")

    def dragged(self, k: int, share: float, scene: Scene) -> Scene:
        batch = scene[BATCH].dragged(chosen_example(scene.states), k, share, keep_truth=False)
        return scene.having(BATCH, batch)

    def draw(self, scene: Scene) -> None:
        self.chart.show_handles(split_of(scene).prediction)
