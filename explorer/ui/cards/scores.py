"""The logits as tall sliders: the card that every view of them starts from."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message, in_thousands
from explorer.notation.typed import parse_number
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.softmax.readings import logit_axis, read_scores
from explorer.ui.cards.card import Card
from explorer.ui.charts.handle import Handle
from explorer.ui.charts.in_hand import class_in_hand
from explorer.ui.charts.score_controls import ScoreEdits
from explorer.ui.charts.scores import ScoresChart
from explorer.ui.live.binding import Binding, bind
from explorer.ui.live.controls import as_one_step
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.store import Store
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.slider import evenly

LOGIT_STOPS = evenly(-10, 10, 0.1)
CLASS_COUNT = bind(LOGITS, lambda logits: len(logits.names), Logits.resized)


def logit(index: int) -> Binding[float]:
    """A control's link to one class's logit."""

    def with_value(logits: Logits, value: float) -> Logits:
        # A control can outlive its class, and then it changes nothing.
        if index >= len(logits.z):
            return logits
        return logits.with_value(index, value)

    return bind(LOGITS, lambda logits: float(logits.z[index]), with_value)


def edit_logits(store: Store, edit: Callable[[Logits], Logits], source: QWidget | None = None) -> bool:
    """Make an undoable edit to the logits, and say whether it was accepted."""
    return store.edit(lambda scene: scene.having(LOGITS, edit(scene[LOGITS])), source)


def take_handle(panel: Panel, index: int, handle: Handle) -> None:
    """Make a handle move one class's logit."""
    binding = logit(index)
    as_one_step(panel.store, handle)
    handle.moved.connect(lambda value: panel.change(binding, value, handle, repeats=True))


def held_logits(store: Store) -> Logits:
    """The logits as they were when any drag began. Axes are fitted to these, so that they hold still."""
    now = store.scene[LOGITS]
    if store.before_drag is None:
        return now
    held = store.before_drag[LOGITS]
    return held if len(held.z) == len(now.z) else now


def in_hand(panel: Panel) -> int | None:
    """The class whose slider has the focus, for the other cards to label too."""
    return class_in_hand(panel, len(panel.store.scene[LOGITS].names))


class ScoresCard(Card):
    """The card with a tall slider for each logit."""

    id = "scores"
    title = Message("Scores z")
    width_wanted = 360

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        edits = ScoreEdits(
            take=lambda index, handle: take_handle(self, index, handle),
            type=self._type,
            make_true=lambda index: edit_logits(self.store, lambda logits: logits.with_target(index)),
        )
        self.chart = ScoresChart(self.look, context.motion, edits)
        self.lay_out(column(self.chart))

    def explanation(self) -> Message:
        """The usual line under the title."""
        if self.look.figure:
            return Message("Raw scores are called logits.")
        return Message("A model's raw scores, or logits. Drag one. Click the class that is true.")

    def draw(self, scene: Scene) -> None:
        self.heading.line.show_text(self._line(scene[LOGITS]))
        self.heading.line_is_needed = bool(scene[LOGITS].left_out)
        scores = read_scores(scene[LOGITS], scene.cover)
        self.chart.show_scores(scores, logit_axis(held_logits(self.store)))

    def _line(self, logits: Logits) -> Message:
        if logits.left_out and logits.source == "loss":
            return Message(
                "The other {count} classes were left out, so these share all the probability.",
                count=in_thousands(logits.left_out),
            )
        if logits.left_out:
            return Message(
                "The other {count} tokens were left out, so these share all the probability.",
                count=in_thousands(logits.left_out),
            )
        if not logits.has_truth:
            return Message("This point has no true class. Click a class to make it the true one.")
        return self.explanation()

    def numbers(self, scene: Scene) -> Numbers:
        return read_scores(scene[LOGITS], scene.cover).numbers()

    def _type(self, index: int, field: QWidget, text: str) -> bool:
        return self.store.edit(lambda scene: logit(index).set(scene, parse_number(text)), field)
