"""The loss that the steps bring down: on the triangle, step by step, or beside hardmax's flat error."""

from collections.abc import Sequence
from functools import partial

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.gradient.push import read_downhill, read_trail
from explorer.topics.gradient.state import GRADIENT_OPTIONS, Picture
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.topics.softmax.sweep import read_sweep
from explorer.topics.softmax.triangle import moved_to
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import held_logits, logit
from explorer.ui.charts.sweep import LossSweepPlot
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Choice, as_one_step
from explorer.ui.live.panel import Context
from explorer.ui.pages.gradient.loss_triangle import LossTriangle
from explorer.ui.pages.gradient.trail_plot import TrailPlot
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, row

_PICTURE = option(GRADIENT_OPTIONS, lambda options: options.plot)
_PICTURES: dict[Picture, Text] = {
    "triangle": Message("Triangle"),
    "trail": Message("Loss per step"),
    "hardmax": Message("Loss and hardmax"),
}
# The line under the title, for each picture.
_LINES: dict[Picture, Text] = {
    "triangle": Message(
        "Each point is a prediction, and more shading means more loss. The dots are the next steps."
    ),
    "trail": Message("Each step raises the true class's logit and lowers the others."),
    "hardmax": Message(
        "The loss has a gradient to follow. Hardmax's error (dashed) is flat, so its derivative is 0."
    ),
}


def _shows(picture: Picture, scene: Scene) -> bool:
    return _PICTURE.get(scene) == picture


class DownhillCard(Card):
    """The card with the loss, and a choice of three pictures of how the steps bring it down."""

    id = "downhill"
    title = Message("and the loss falls")
    full_title = Message("Gradient descent lowers the loss")
    title_continues_sentence = True

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        look = self.look
        self.loss = Label(look, size=look.px(32), bold=True, name="descent-loss")
        self.triangle = LossTriangle(look, context.motion)
        self.triangle.pressed.connect(self.store.begin_drag)
        self.triangle.released.connect(self.store.end_drag)
        self.triangle.moved.connect(self._drag_prediction)
        self.trail = TrailPlot(look)
        self.sweep = LossSweepPlot(look, _PICTURES["hardmax"], context.motion, top=5)
        as_one_step(self.store, self.sweep.handle)
        self.sweep.handle.moved.connect(self._drag_true_logit)
        choice = Choice(self, Message("Picture"), _PICTURE, lambda _: _PICTURES, 30)
        front = column(
            row(small_print(look, Message("Loss")), (self.loss, 1), self.control(choice, "options")),
            (self.when(partial(_shows, "triangle"), self.triangle), 1),
            (self.when(partial(_shows, "trail"), self.trail), 1),
            (self.when(partial(_shows, "hardmax"), self.sweep), 1),
            gap=2,
        )
        self.lay_out(front)

    def _drag_prediction(self, shares: Sequence[float]) -> None:
        self.store.edit_states(lambda states: moved_to(states, shares, 1), self.triangle, repeats=True)

    def _drag_true_logit(self, z: float) -> None:
        self.change(logit(self.store.scene[LOGITS].followed), z, self, repeats=True)

    def draw(self, scene: Scene) -> None:
        logits = scene[LOGITS]
        trail = read_trail(logits, scene.cover)
        picture = _PICTURE.get(scene)
        self.loss.show_text(trail.present_text)
        self.heading.line.show_text(_LINES[picture])
        if picture == "triangle":
            rate = scene[GRADIENT_OPTIONS].rate
            self.triangle.show_triangle(read_downhill(logits, scene[SOFTMAX_OPTIONS], rate, scene.cover))
        elif picture == "trail":
            self.trail.show_losses(trail.losses)
        else:
            sweep = read_sweep(logits, logits.followed, 1, scene.cover, held_logits(self.store))
            self.sweep.show_sweep(sweep, "")

    def numbers(self, scene: Scene) -> Numbers:
        return read_trail(scene[LOGITS], scene.cover).numbers()
