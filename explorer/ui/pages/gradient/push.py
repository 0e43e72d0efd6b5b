"""Steps against the gradient, and the loss that they bring down."""

from typing import Literal

from explorer.data.bounds import Bounds
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.gradient.readings import read_push, read_trail
from explorer.topics.gradient.state import GRADIENT_OPTIONS
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.sweep import read_sweep
from explorer.topics.topic import Cover
from explorer.ui.cards.card import Card
from explorer.ui.cards.logit_table import LogitTable
from explorer.ui.cards.scores import held_logits, logit
from explorer.ui.charts.ink import Ink
from explorer.ui.charts.plot import Plot
from explorer.ui.charts.sweep import SweepPlot
from explorer.ui.live.binding import option
from explorer.ui.live.controls import as_one_step, segmented
from explorer.ui.live.panel import Context
from explorer.ui.style.look import Look
from explorer.ui.widgets.label import caption, headline_number
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.table import Cell, Column


class PushCard(Card):
    id = "push"
    title = Message("The gap a − y pushes every score")
    zoom = 1.1

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.table = LogitTable(self)
        self.lay_out(column(self.table))

    def draw(self, scene: Scene) -> None:
        push, classes = (
            read_push(scene[LOGITS], scene[GRADIENT_OPTIONS].rate, scene.cover),
            scene[LOGITS].classes(),
        )
        shares = [
            Cell(text, ((a, mark),))
            for text, a, mark in zip(push.a_texts, push.a, classes.marks, strict=True)
        ]
        arrows = [
            Cell(arrow=a, colour=self.look.classes[m])
            for a, m in zip(push.arrows, classes.marks, strict=True)
        ]
        columns = [
            Column("a", shares, 120),
            Column("y", [Cell(str(int(k == classes.target))) for k in range(len(classes))], 40),
            Column("a − y", [Cell(text, bold=True) for text in push.gap_texts], 110),
            Column("−η(a − y)", arrows, 120),
            Column(None, [Cell(text) for text in push.update_texts], 100),
        ]
        self.table.show_logits((150, 140, 100), columns)

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text()


class TrailPlot(Plot):
    def __init__(self, look: Look) -> None:
        super().__init__(look, Message("Loss trail"), Message("step"), whole_x=True)
        self._losses: tuple[float, ...] = ()

    def show_losses(self, losses: tuple[float, ...]) -> None:
        self._losses = losses
        self.show_bounds(Bounds(0, max(len(losses) - 1, 10), 0, max([*losses, 1e-3]) * 1.1))

    def draw(self, ink: Ink) -> None:
        self.draw_grid(ink)
        last = len(self._losses) - 1
        ink.curve(range(last + 1), self._losses, self.look.colours.muted, 2)
        for step, loss in enumerate(self._losses):
            if last < 39 or step == last:
                ink.dot(step, loss, None, 18 if step == last else 11)


class DescentCard(Card):
    id = "descent"
    title = Message("Loss L")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, plot = self.look, option(GRADIENT_OPTIONS, lambda options: options.plot)
        self.loss, self.note, self.trail = (
            headline_number(look, "descent-loss"),
            caption(look, lines=3),
            TrailPlot(look),
        )
        self.slope = SweepPlot(look, Message("Hardmax has no slope"), context.motion, loss_top=5)
        as_one_step(self.store, self.slope.handle)
        self.slope.handle.moved.connect(
            lambda z: self.change(logit(self.store.scene[LOGITS].target), z, self, True)
        )
        plots: dict[Literal["trail", "hardmax"], Text] = {
            "trail": Message("Loss trail"),
            "hardmax": Message("Hardmax has no slope"),
        }
        front = column(
            self.loss,
            self.control(segmented(self, plot, plots), "options"),
            (self.when(lambda scene: plot.get(scene) == "trail", self.trail), 1),
            (self.when(lambda scene: plot.get(scene) == "hardmax", self.slope), 1),
            self.note,
            gap=6,
        )
        self.lay_out(front)

    def draw(self, scene: Scene) -> None:
        logits, trail = scene[LOGITS], read_trail(scene[LOGITS])
        self.loss.show_text(trail.text)
        if scene[GRADIENT_OPTIONS].plot == "trail":
            self.trail.show_losses(trail.losses)
            self.note.show_text(Message("Each step raises the true class's logit and lowers the others."))
        else:
            self.slope.show_sweep(read_sweep(logits, logits.target, 1, Cover(), held_logits(self.store)), "")
            self.note.show_text(
                Message("The loss always slopes. Hardmax's error (dashed) is flat: no slope to follow.")
            )

    def numbers(self, scene: Scene) -> Numbers:
        return read_trail(scene[LOGITS]).numbers()
