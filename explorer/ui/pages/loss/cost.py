"""The batch's cost, over its losses on the −ln curve or over one prediction's label."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.readings import gradient_formula, read_cost
from explorer.topics.loss.state import VERDICT, chosen_cell
from explorer.topics.readings import Numbers
from explorer.ui.cards.card import Card
from explorer.ui.charts.loss_curve import LossPlot
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import CENTRE
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import caption, headline_number
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.table import Cell, Column, NumberTable, class_column


class _OverTheCost(Card):
    title = Message("Cost J")

    def __init__(self, context: Context, below: QWidget, *notes: QWidget) -> None:
        super().__init__(context, Message("The mean loss"))
        self.cost, self.mean = headline_number(self.look, "cost"), Formula(self.look, Message("Cost J"), 20)
        self.mean.setFixedHeight(self.look.px(58))
        self.lay_out(column(self.cost, self.mean, (below, 1), *notes, gap=2))

    def draw(self, scene: Scene) -> None:
        cost = read_cost(scene[BATCH], scene.cover)
        self.cost.show_text(cost.text)
        self.mean.show_lines(cost.written)


class CostCard(_OverTheCost):
    id = "cost"

    def __init__(self, context: Context) -> None:
        plot = LossPlot(context.look, context.motion)
        super().__init__(context, plot)
        self.watch(lambda scene: plot.show_curve(read_cost(scene[BATCH], scene.cover).curve))

    def numbers(self, scene: Scene) -> Numbers:
        return read_cost(scene[BATCH], scene.cover).numbers()


class LabelCard(_OverTheCost):
    id = "label"

    def __init__(self, context: Context) -> None:
        look = context.look
        table, note = (
            NumberTable(look, Message("Label and prediction"), 2, look.small),
            caption(look, lines=2),
        )
        super().__init__(context, table, note)
        self.table, self.note = table, note

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        example, cover = chosen_cell(scene.states)[0], scene.cover
        prediction = scene[BATCH].predictions()[example]
        label = [Cell(show_exact(y, 3), framed=y > 0, bold=y > 0) for y in prediction.y.tolist()]
        wins = [k == prediction.winners[0] for k in range(len(label))]
        hardmax = [
            Cell(cover.text(VERDICT, str(int(won))), pointed=won and not cover.hides(VERDICT)) for won in wins
        ]
        slopes = prediction.gradient_texts if prediction.normalised else ["—"] * len(label)
        self.table.show_columns(
            [
                class_column(Message("Column {number}", number=example + 1), scene[BATCH].names, 1.2),
                Column(Message("Label y"), label, 0.95, CENTRE),
                Column(Message("Hardmax"), hardmax, 1.1, CENTRE),
                Column("∂L/∂z", [Cell(text) for text in slopes], 1.05),
            ]
        )
        formula = gradient_formula(prediction)
        self.note.show_text(
            Message("The label is given; hardmax is the model's guess. ∂L/∂z = {formula}", formula=formula)
        )

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text()
