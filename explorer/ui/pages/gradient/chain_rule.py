"""The cards of Chain rule: every route from one logit to the loss, and the Jacobian of softmax."""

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
    chosen = min(CHOSEN.get(scene), len(logits.z) - 1)
    return read_routes(logits, chosen, scene.cover)


class RoutesCard(Card):
    """The card with every route from the chosen logit to the loss."""

    id = "routes"
    title = Message("Every route to the loss")
    width_wanted = 700

    def __init__(self, context: Context) -> None:
        line = Message(
            "Click a score. The chain rule multiplies the derivatives on each route, then adds the routes."
        )
        super().__init__(context, line, lines=2)
        self.chart = RoutesChart(self)
        self.lay_out(column(self.chart))

    def draw(self, scene: Scene) -> None:
        self.chart.show_routes(_read(scene))

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).numbers()


class JacobianCard(Card):
    """The card with the Jacobian of softmax, and the rule for its entries."""

    id = "jacobian"
    title = Message("Jacobian")

    def __init__(self, context: Context) -> None:
        super().__init__(
            context,
            Message("Each cell is the derivative of a probability (row) by a score (column)."),
            lines=2,
        )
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
        self.sum = Formula(look, Message("By the chain rule"), size=22, place=0)
        self.other_ways = Label(look, size=look.value, bold=True, align=RIGHT)
        self.verdict = Label(look, size=look.small, align=RIGHT)
        layout = row((self.sum, 1), (column(self.other_ways, self.verdict, gap=2), 1))
        self.setLayout(row(Plate(look, layout, across=18, down=3, height=74)))

    def draw(self, scene: Scene) -> None:
        routes = _read(scene)
        colours = self.look.colours
        self.sum.show_lines(routes.written)
        other_ways = Message(
            "a − y ≈ {gradient}     Finite difference ≈ {estimate}",
            gradient=routes.short_way[routes.chosen],
            estimate=routes.finite_difference[routes.chosen],
        )
        self.other_ways.show_text(other_ways if routes.has_other_ways else "")
        self.verdict.show_text(routes.verdict, colours.good if routes.all_agree else colours.warning)
