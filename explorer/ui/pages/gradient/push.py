"""The first two cards of Push, with the gradient and the step on each logit, and the strip under them."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.gradient.arrows import read_arrow_scale
from explorer.topics.gradient.push import Push, read_push
from explorer.topics.gradient.state import GRADIENT_OPTIONS, SHORT_WAY, descended
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.softmax.readings import read_scores
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import ScoresCard, edit_logits, held_logits, in_hand
from explorer.ui.live.binding import option
from explorer.ui.live.controls import slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.store import Store
from explorer.ui.pages.gradient.gap_charts import BalanceChart, GapChart
from explorer.ui.pages.gradient.step_sizes import StepSizes
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.slider import evenly

_RATE = option(GRADIENT_OPTIONS, lambda options: options.rate)


def _read(scene: Scene) -> Push:
    return read_push(scene[LOGITS], _RATE.get(scene), scene.cover)


def take_step(store: Store) -> None:
    """Take one step of gradient descent. Unless a lesson has chosen the cards, turn to Push to show it."""

    def step(scene: Scene) -> Scene:
        if not scene.cards:
            scene = scene.showing("gradient", "push")
        return scene.edited(descended)

    store.edit(step)


def _may_step(scene: Scene) -> bool:
    """Whether to offer a step. While a question covers the gradient, a step would give the answer away."""
    return not (scene.script.is_asking and scene.cover.hides(SHORT_WAY))


def step_strip(panel: Panel) -> QWidget:
    """The strip that takes steps and sets their size, with the update written out."""
    look = panel.look
    step = MainButton(look, Message("Take a step"), lambda: take_step(panel.store))
    reset = Button(look, Message("Reset"), lambda: edit_logits(panel.store, Logits.before_the_steps))
    rate = slider_with_field(panel, Message("Learning rate η"), _RATE, evenly(0.1, 5, 0.1))
    controls = group(step, reset, (rate, 1), gap=10)
    update = Formula(look, Message("Step"), size=22, place=1)
    panel.watch(lambda scene: update.show_lines(_read(scene).written))
    layout = row((panel.control(controls, None, _may_step), 46), (update, 54), gap=20)
    return Plate(look, layout, across=18, down=2, height=60)


class GapCard(Card):
    """The card with the gap a − y between each probability and its target, which is the gradient."""

    id = "gap"
    title = Message("The gradient a − y")

    def __init__(self, context: Context) -> None:
        super().__init__(
            context, Message("Each score's derivative is its probability a minus its target y."), lines=2
        )
        self.chart = GapChart(self.look, self.title, context.motion)
        self.balance = BalanceChart(self.look, context.motion)
        self.lay_out(column((self.chart, 1), self.balance, gap=2))

    def draw(self, scene: Scene) -> None:
        push = _read(scene)
        self.chart.show_bars(push.bars, in_hand=in_hand(self))
        self.balance.show_push(push)

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).numbers()


class PushCard(ScoresCard):
    """The card with the logits as sliders, each with an arrow for the coming step."""

    id = "push"
    title = Message("moves every score")
    full_title = Message("The update of each score")
    title_continues_sentence = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.step_sizes = StepSizes(self.look)
        # The row goes directly over the sliders, so that their columns line up.
        front = self._front.layout()
        assert isinstance(front, QBoxLayout)
        front.insertWidget(0, self.step_sizes)
        front.setSpacing(0)

    def draw(self, scene: Scene) -> None:
        logits = scene[LOGITS]
        push = _read(scene)
        # The scale holds still during a drag, or the slider would move under the pointer.
        scale = read_arrow_scale(held_logits(self.store), _RATE.get(scene), scene.cover)
        arrows = tuple(scale.magnification * move for move in push.moves)
        self.heading.line.show_text(self._line(logits))
        self.step_sizes.show_steps(push, scale, in_hand(self))
        self.chart.show_scores(read_scores(logits, scene.cover), scale.axis, arrows)

    def explanation(self) -> Message:
        return Message("Each score steps against its derivative. Drag one.")

    def numbers(self, scene: Scene) -> Numbers:
        moves = ("−η(a − y)", *_read(scene).move_texts)
        return [[*cells, move] for cells, move in zip(super().numbers(scene), moves, strict=True)]
