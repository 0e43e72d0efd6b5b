"""The loss that the steps bring down: on the triangle, step by step, or beside hardmax's flat error."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.gradient.push import read_downhill, read_trail
from explorer.topics.gradient.state import GRADIENT_OPTIONS, Picture
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.topics.softmax.sweep import read_sweep
from explorer.topics.softmax.triangle import Triangle, loss_levels, moved_to
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import held_logits, logit
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.sweep import LossSweepPlot
from explorer.ui.charts.triangle import TriangleChart
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Choice, as_one_step
from explorer.ui.live.panel import Context
from explorer.ui.pages.gradient.trail_plot import TrailPlot
from explorer.ui.style.canvas import Canvas
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, row

_PICTURE = option(GRADIENT_OPTIONS, lambda options: options.plot)
_PICTURES: dict[Picture, Text] = {
    "triangle": Message("Triangle"),
    "trail": Message("Loss trail"),
    "hardmax": Message("Hardmax has no slope"),
}
_LINES: dict[Picture, Text] = {
    "triangle": Message("All predictions: greyer costs more. Dots are the next steps."),
    "trail": Message("Each step raises the true class's logit and lowers the others."),
    "hardmax": Message("The loss always slopes. Hardmax's error (dashed) is flat: no slope to follow."),
}


def _paint_loss_bands(canvas: Canvas, corners: list[QPointF], true_corner: int | None) -> None:
    """Shade the triangle, or the line, in bands that get darker as the loss grows."""
    look = canvas.look
    if true_corner is not None:
        best = corners[true_corner]
        others = corners[:true_corner] + corners[true_corner + 1 :]
        half_height = QPointF(0, look.px(20))
        for level, (near, far) in enumerate(pairwise(loss_levels())):
            inner = [best * near + other * (1 - near) for other in others]
            outer = [best * far + other * (1 - far) for other in others]
            if len(corners) == 2:
                inner = [inner[0] + half_height, inner[0] - half_height]
                outer = [outer[0] + half_height, outer[0] - half_height]
            shade = look.pale(look.colours.muted, 0.04 + 0.05 * level)
            canvas.polygon([*inner, *reversed(outer)], shade, canvas.stroke(shade))
    if len(corners) == 3:
        canvas.polygon(corners, None, canvas.stroke(look.colours.ink, 2))


class _Hill(TriangleChart):
    """The triangle shaded by its loss, with the coming steps of gradient descent on it."""

    def paint_ground(self, canvas: Canvas, triangle: Triangle) -> None:
        true_corner = next((k for k, corner in enumerate(triangle.corners) if corner.is_true), None)
        self.background.paint(canvas, _paint_loss_bands, self.corners(), true_corner)

    def paint_path(self, canvas: Canvas, triangle: Triangle, path: list[QPointF]) -> None:
        look = self.look
        colour = next((look.classes[c.mark or 0] for c in triangle.corners if c.is_true), look.colours.ink)
        for start, end in pairwise(path[1:]):
            canvas.line(start, end, colour, 1.5, dashed=True)
        for point in path[1:]:
            canvas.disc(point, 4.5, colour)
        if len(path) > 1:
            canvas.arrow(self.ring(), path[1], look.colours.ink, 3.5)

    def name_the_ends(self, canvas: Canvas, labels: Labels, path: list[QPointF]) -> None:
        """The card's own line says what the dots are."""


class DownhillCard(Card):
    id = "downhill"
    title = Message("and the loss goes downhill")
    full_title = Message("The loss goes downhill")
    title_continues_sentence = True

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        look, store = self.look, self.store
        self.loss = Label(look, size=look.px(32), bold=True, name="descent-loss")
        self.hill, self.trail = _Hill(look, context.motion), TrailPlot(look)
        self.hill.pressed.connect(store.begin_drag)
        self.hill.released.connect(store.end_drag)
        self.hill.moved.connect(
            lambda shares: store.edit_states(lambda s: moved_to(s, shares, 1), self.hill, True)
        )
        self.slope = LossSweepPlot(look, _PICTURES["hardmax"], context.motion, top=5)
        as_one_step(store, self.slope.handle)
        self.slope.handle.moved.connect(
            lambda z: self.change(logit(store.scene[LOGITS].followed), z, self, True)
        )
        choice = self.control(Choice(self, Message("Picture"), _PICTURE, lambda _: _PICTURES, 30), "options")
        pictures: list[QWidget] = [self.hill, self.trail, self.slope]
        charts = dict(zip(_PICTURES, pictures, strict=True))
        shown = [(self.when(partial(_shows, picture), chart), 1) for picture, chart in charts.items()]
        self.lay_out(column(row(small_print(look, Message("Loss")), (self.loss, 1), choice), *shown, gap=2))

    def draw(self, scene: Scene) -> None:
        logits, trail, picture = scene[LOGITS], read_trail(scene[LOGITS], scene.cover), _PICTURE.get(scene)
        self.loss.show_text(trail.present_text)
        self.heading.line.show_text(_LINES[picture])
        if picture == "triangle":
            self.hill.show_triangle(
                read_downhill(logits, scene[SOFTMAX_OPTIONS], scene[GRADIENT_OPTIONS].rate, scene.cover)
            )
        elif picture == "trail":
            self.trail.show_losses(trail.losses)
        else:
            self.slope.show_sweep(
                read_sweep(logits, logits.followed, 1, scene.cover, held_logits(self.store)), ""
            )

    def numbers(self, scene: Scene) -> Numbers:
        return read_trail(scene[LOGITS], scene.cover).numbers()


def _shows(picture: Picture, scene: Scene) -> bool:
    return _PICTURE.get(scene) == picture
