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
from explorer.ui.charts.scores import ScoreEdits, ScoresChart
from explorer.ui.live.binding import Binding, bind
from explorer.ui.live.controls import as_one_step
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.store import Store
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.slider import evenly

LOGIT_STOPS = evenly(-10, 10, 0.1)
CLASS_COUNT = bind(LOGITS, lambda logits: len(logits.names), Logits.resized)


def logit(index: int) -> Binding[float]:
    """A control can outlive its class, and then it changes nothing."""
    return bind(
        LOGITS,
        lambda logits: float(logits.z[index]),
        lambda logits, value: logits.with_value(index, value) if index < len(logits.z) else logits,
    )


def edit_logits(store: Store, edit: Callable[[Logits], Logits], source: QWidget | None = None) -> bool:
    return store.edit(lambda scene: scene.having(LOGITS, edit(scene[LOGITS])), source)


def take_handle(panel: Panel, index: int, handle: Handle) -> None:
    as_one_step(panel.store, handle)
    handle.moved.connect(lambda value: panel.change(logit(index), value, handle, repeats=True))


def held_logits(store: Store) -> Logits:
    """Axes are fitted to these, so that they hold still during a drag."""
    held, now = (store.before_drag or store.scene)[LOGITS], store.scene[LOGITS]
    return held if len(held.z) == len(now.z) else now


def in_hand(panel: Panel) -> int | None:
    """The class whose slider has the focus, for the other cards to label too."""
    return class_in_hand(panel, len(panel.store.scene[LOGITS].names))


class ScoresCard(Card):
    id, width_wanted = "scores", 360
    title = Message("Scores z")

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
        if self.look.presenting or self.look.figure:
            return Message("Any numbers, called logits")
        return Message("A model's raw scores, or logits. Drag one. Click the class that is true.")

    def draw(self, scene: Scene) -> None:
        unlabelled = Message("This point has no true class. Click one to suppose it.")
        self.heading.line.show_text(self.explanation() if scene[LOGITS].has_truth else unlabelled)
        if left_out := scene[LOGITS].left_out:
            words = Message(
                "The other {count} tokens were left out, so these share all the probability.",
                count=in_thousands(left_out),
            )
            self.heading.line.show_text(words)
        self.chart.show_scores(read_scores(scene[LOGITS], scene.cover), logit_axis(held_logits(self.store).z))

    def numbers(self, scene: Scene) -> Numbers:
        return read_scores(scene[LOGITS], scene.cover).numbers()

    def _type(self, index: int, field: QWidget, text: str) -> bool:
        return self.store.edit(lambda scene: logit(index).set(scene, parse_number(text)), field)
