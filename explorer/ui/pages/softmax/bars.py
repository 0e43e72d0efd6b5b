"""Softmax beside hardmax, the loss on its curve, and the same numbers as a table."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.text import Text
from explorer.topics.readings import Bars, Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.readings import Loss, Shares, read_loss, read_shares
from explorer.topics.softmax.state import HARDMAX, SOFTMAX, SOFTMAX_OPTIONS
from explorer.topics.softmax.steps import Steps, read_steps
from explorer.ui.cards.card import Card, Heading
from explorer.ui.cards.scores import in_hand
from explorer.ui.charts.bars import BarChart
from explorer.ui.charts.loss_curve import LossPlot
from explorer.ui.live.panel import Context
from explorer.ui.pages.softmax.logit_table import LogitTable
from explorer.ui.style.canvas import CENTRE, LEFT
from explorer.ui.widgets.label import headline_number
from explorer.ui.widgets.layout import column, row
from explorer.ui.widgets.table import Cell, Column


def _shares(scene: Scene) -> Shares:
    return read_shares(scene[LOGITS], scene[SOFTMAX_OPTIONS].temperature, scene.cover)


class SharesCard(Card):
    id, width_wanted = "shares", 640
    full_title = Message("Softmax and hardmax")
    title = Message("Softmax a")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.hard_heading = Heading(self.look, HARDMAX.label, "", lines=2)
        self.soft = BarChart(self.look, SOFTMAX.label, context.motion)
        self.hard = BarChart(self.look, HARDMAX.label, context.motion, on_shared_axis=True)
        self.lay_out(
            row((self.soft, 62), (self.hard, 38), gap=self.look.px(22)),
            more_headings=((self.hard_heading, 37),),
        )

    def draw(self, scene: Scene) -> None:
        shares, held = _shares(scene), self.store.before_drag
        self.soft.show_bars(shares.softmax, _shares(held).softmax if held else None, in_hand(self))
        self.hard.show_bars(shares.hardmax, in_hand=in_hand(self), caption=shares.verdict)
        self.hard.setVisible(not scene.cover.leaves_out(HARDMAX))
        self.hard_heading.setVisible(not (scene.cover.leaves_out(HARDMAX) or self.id in scene.turned))
        line = self.look.tr("Probabilities: shares that add up to 1")
        lines = [line, *filter(None, [self.look.say(shares.rounding)])]
        self.heading.line.show_text(lines[-1] if self.look.presenting else "\n".join(lines))
        self.hard_heading.line.show_text(Message("The winner takes all"))

    def numbers(self, scene: Scene) -> Numbers:
        return _shares(scene).numbers()


class LossCard(Card):
    id, width_wanted = "loss", 300
    title = Message("Loss L")

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=2)
        self.value, self.plot = headline_number(self.look, "loss"), LossPlot(self.look, context.motion)
        self.lay_out(column(self.value, (self.plot, 1), gap=4))

    def draw(self, scene: Scene) -> None:
        loss = self._read(scene)
        line = self.look.tr("Cross-entropy, if {name} is true.", name=loss.true_class)
        self.heading.line.show_text(
            line if self.look.presenting else line + " " + self.look.tr("Lower is better.")
        )
        if not scene[LOGITS].has_truth:
            self.heading.line.show_text(Message("With no true class there is no loss."))
        self.value.show_text(loss.text)
        self.plot.show_curve(loss.curve)

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Loss:
        return read_loss(scene[LOGITS], scene[SOFTMAX_OPTIONS].temperature, scene.cover)


def _bar_columns(title: Text, bars: Bars, widths: tuple[int, int]) -> list[Column]:
    """Bars on a scale of 0 to 1, and their numbers. The last row stacks them."""
    each = tuple(zip(bars.heights, bars.classes.marks, strict=False))
    rows = [each[index : index + 1] for index in range(len(bars.classes))] + [each]
    return [
        Column(title, [Cell(bars=cells) for cells in rows], widths[0], LEFT),
        Column(None, [Cell(text, bold=True) for text in (*bars.texts, bars.total)], widths[1]),
    ]


class TableCard(Card):
    id, width_wanted = "table", 1000
    title = Message("Every number")
    zoom = 1.2

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        self.table = LogitTable(self)
        self.lay_out(column(self.table))

    def draw(self, scene: Scene) -> None:
        steps, temperature = self._read(scene), scene[SOFTMAX_OPTIONS].temperature
        _, *rows = steps.table()
        indices, targets = ([Cell(cells[place]) for cells in rows] for place in (1, 2))
        reorders, large = self.offers(scene, "classes"), self.look.presenting
        between = [
            Column("", [], 56 if reorders else 0.01),
            Column(Message("Index"), indices, 76 if large else 62, CENTRE),
            Column(Message("Target y"), targets, 116 if large else 92, CENTRE),
        ]
        exponentials = [Cell(text) for text in (*steps.exponentials.texts, steps.exponentials.total)]
        columns = [
            Column(steps.exponential_title, exponentials, 124 if large else 106),
            Column("", [], 12),
            *_bar_columns(SOFTMAX.label, steps.softmax, (56, 108)),
            Column("", [], 12),
            *_bar_columns(HARDMAX.label, steps.hardmax, (80 if large else 56, 30)),
        ]
        self.table.show_logits(
            (156 if large else 140, 90 if large else 124, 84), columns, Message("Sum"), between
        )
        remarks = [Message("The target y is 1 for the true class, else 0. Click a name to change it.")]
        remarks += [Message("Temperature T = {value}.", value=show_exact(temperature))] * (temperature != 1)
        self.heading.line.show_text(" ".join(map(self.look.say, [*remarks, _shares(scene).rounding])))

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).table()

    def _read(self, scene: Scene) -> Steps:
        return read_steps(scene[LOGITS], scene[SOFTMAX_OPTIONS].temperature, scene.cover)
