"""From one logit to the loss by every route, and the Jacobian that holds the routes' first factors."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.gradient.chain_rule import Routes, read_routes
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.cards.card import Card
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.gradient.chooser import CHOSEN
from explorer.ui.pages.gradient.jacobian_chart import JacobianChart
from explorer.ui.pages.gradient.routes_chart import RoutesChart
from explorer.ui.style.canvas import CENTRE, RIGHT
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label
from explorer.ui.widgets.layout import Plate, column, row


def _read(scene: Scene) -> Routes:
    logits = scene[LOGITS]
    return read_routes(logits, min(CHOSEN.get(scene), len(logits.z) - 1), scene.cover)


class RoutesCard(Card):
    id, width_wanted = "routes", 700
    title = Message("Every route to the loss")

    def __init__(self, context: Context) -> None:
        line = Message("Click a score. Each one reaches the loss, but only through the true class.")
        super().__init__(context, line, lines=2)
        self.chart = RoutesChart(self)
        self.lay_out(column(self.chart))

    def draw(self, scene: Scene) -> None:
        self.chart.show_routes(_read(scene))

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).numbers()


class JacobianCard(Card):
    id = "jacobian"
    title = Message("Jacobian")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("How each a (row) moves with each z (column)"), lines=2)
        self.chart = JacobianChart(self)
        words = Message("Diagonal: aₖ(1 − aₖ)\nElsewhere: −aₖaⱼ")
        rule = Label(self.look, words, self.look.value, align=CENTRE, lines=2)
        self.lay_out(column((self.chart, 1), rule, gap=2))

    def draw(self, scene: Scene) -> None:
        self.chart.show_routes(_read(scene))

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).jacobian_numbers()


class RoutesStrip(Panel):
    """The routes added up, beside two other ways to the same number."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.sum, self.verdict = (
            Formula(look, Message("Long way"), 22, place=0),
            Label(look, size=look.small, align=RIGHT),
        )
        self.others = Label(look, size=look.value, bold=True, align=RIGHT)
        self.setLayout(
            row(Plate(look, row((self.sum, 1), (column(self.others, self.verdict, gap=2), 1)), 18, 3, 74))
        )

    def draw(self, scene: Scene) -> None:
        routes, c = _read(scene), self.look.colours
        short, nudged = routes.short_way[routes.chosen], routes.finite_difference[routes.chosen]
        self.sum.show_lines(routes.written)
        others = Message("a − y ≈ {short}     Nudging z gives {nudged}", short=short, nudged=nudged)
        self.others.show_text(others if routes.has_other_ways else "")
        self.verdict.show_text(routes.verdict, c.good if routes.all_agree else c.warning)
