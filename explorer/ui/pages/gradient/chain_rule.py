"""The gradient the long way, the short way and with no derivative at all."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.gradient.readings import Checked, Routes, read_routes
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.cards.card import Card
from explorer.ui.cards.logit_table import LogitTable
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import CENTRE
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import column, row
from explorer.ui.widgets.table import Cell, Column


class ChainRuleCard(Card):
    id = "chain-rule"
    title = Message("Long and short way")
    zoom = 1.0

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.table, self.formula = LogitTable(self, header_lines=2), Formula(look, Message("Long way"), 23)
        self.formula.setFixedHeight(look.px(76))
        self.verdict = Label(look, size=min(look.body, look.px(20)), lines=3)
        self.lay_out(column((self.table, 1), row((self.formula, 5), (self.verdict, 4), gap=24), gap=4))

    def draw(self, scene: Scene) -> None:
        routes, tr, c = read_routes(scene[LOGITS], scene.cover), self.look.tr, self.look.colours
        few = len(routes.a) < 8
        wide = 112 if few else 78
        columns = [
            Column("\na", [Cell(text) for text in routes.a], wide * 0.8),
            Column("\n∂L/∂a", self._cells(routes.loss_by_a), wide * 0.9),
            Column("", [], 8),
            *self._jacobian(routes),
            Column(tr("Long way") + "\n" + tr("product"), self._cells(routes.long_way), wide),
            Column(tr("Short way") + "\na − y", [Cell(text, bold=True) for text in routes.short_way], wide),
            Column(tr("Finite difference"), self._cells(routes.finite_difference), wide),
        ]
        self.table.show_logits((130, 120, 78) if few else (104, 66, 60), columns)
        self.formula.show_lines(routes.written)
        if scene.cover:
            self.verdict.show_text("")
        elif routes.all_agree:
            words = tr(
                "All three agree. The −1/a of the loss cancels the a in the Jacobian, which leaves a − y."
            )
            self.verdict.show_text(words, c.ink)
        else:
            words = tr(
                "At such extreme logits the long way and the finite difference break down (in red). "
                "That is why the short way is used."
            )
            self.verdict.show_text(words, c.warning)

    def _cells(self, values: Checked) -> list[Cell]:
        return [Cell(text, colour=None if trusted else self.look.colours.warning) for text, trusted in values]

    def _jacobian(self, routes: Routes) -> list[Column]:
        look, count = self.look, len(routes.a)
        title, width = (
            look.tr("Jacobian") + "\n∂aₖ/∂zⱼ = aₖ(δₖⱼ − aⱼ)",
            min(540 / count, 100) if count < 8 else 58,
        )
        size = None if count < 6 else look.px(16 if count < 8 else 13)
        return [
            Column(
                None if j else title,
                [Cell(t, fill=look.signed_tint(2.2 * v)) for t, v in entries],
                width,
                CENTRE,
                size=size,
            )
            for j, entries in enumerate(routes.jacobian)
        ]

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text()
