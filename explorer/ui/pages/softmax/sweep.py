"""One logit moves and the rest stay. With two classes, the sigmoid stands beside softmax."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.formula import Fraction, Line, Sup, Variable
from explorer.text import Text
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import LOSS, SOFTMAX_OPTIONS
from explorer.topics.softmax.sweep import Sweep, read_sigmoid, read_sweep, swept_class, with_gap
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import edit_logits, held_logits, logit
from explorer.ui.charts.sweep import LossSweepPlot, ProbabilitySweepPlot
from explorer.ui.live.binding import Binding, option
from explorer.ui.live.controls import Choice, as_one_step
from explorer.ui.live.panel import Context
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, group

_SWEPT: Binding[int] = Binding(
    lambda scene: swept_class(scene.states), option(SOFTMAX_OPTIONS, lambda options: options.swept).set
)
_E = Variable("e")


def _names(scene: Scene) -> dict[int, Text]:
    classes = scene[LOGITS].classes()
    return {k: classes.short_name(k, 12) for k in range(len(classes))}


class _TwoPlots(Card):
    """A probability over a loss."""

    def __init__(self, context: Context, probability: Message, loss: Message) -> None:
        super().__init__(context, "")
        self.probability = ProbabilitySweepPlot(self.look, probability, context.motion)
        self.loss = LossSweepPlot(self.look, loss, context.motion, top=8)
        self.loss.share_x_axis(self.probability)
        for handle in (self.probability.handle, self.loss.handle):
            as_one_step(self.store, handle)
            handle.moved.connect(self.move_to)

    def move_to(self, value: float) -> None:
        raise NotImplementedError

    def sweep(self, scene: Scene) -> Sweep:
        temperature = scene[SOFTMAX_OPTIONS].temperature
        return read_sweep(
            scene[LOGITS], swept_class(scene.states), temperature, scene.cover, held_logits(self.store)
        )

    def numbers(self, scene: Scene) -> Numbers:
        return self.sweep(scene).numbers()


class SweepCard(_TwoPlots):
    id, width_wanted = "sweep", 480
    full_title = Message("Softmax along one logit")
    title = Message("Softmax")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("Sweep a logit"), Message("Cross-entropy"))
        name = Message("Move the score of")
        choice = group(control_label(self.look, name), Choice(self, name, _SWEPT, _names, 28))
        self.lay_out(column((self.probability, 10), (self.loss, 11), gap=0), self.control(choice))
        self.heading.first_row.setStretch(2, 1)

    def move_to(self, value: float) -> None:
        self.change(logit(swept_class(self.store.scene.states)), value, self, repeats=True)

    def draw(self, scene: Scene) -> None:
        sweep, plain = self.sweep(scene), scene[SOFTMAX_OPTIONS].temperature == 1
        two = len(sweep.classes) == 2
        self.loss.setVisible(two)
        if not two:
            self.heading.line.show_text(Message("Softmax glides, where hardmax jumps. Drag along the curve."))
            self.probability.show_sweep(sweep, Message("probability"))
            return
        exponential: Line = (_E, Sup("z" if plain else "z/T", italic=True))
        softmax: Line = (Variable("a"), " = ", Fraction(exponential, ("Σ ", *exponential)))
        self.heading.line.show_text(Message("With two classes, softmax and cross-entropy…"))
        self.probability.show_sweep(sweep, Message("probability"), softmax, with_x_title=False)
        self.loss.show_sweep(sweep, Message("loss"), (Variable("L"), " = −ln ", *_true_share(sweep)))


def _true_share(sweep: Sweep) -> Line:
    return (Variable("a"),) if sweep.moved == sweep.classes.target else ("(1 − ", Variable("a"), ")")


class SigmoidCard(_TwoPlots):
    id = "sigmoid"
    title = Message("Sigmoid")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("Sigmoid"), Message("Logistic loss"))
        self.lay_out(column((self.probability, 10), (self.loss, 11), gap=0))
        self.heading.title.setMinimumHeight(self.look.px(28))

    def move_to(self, value: float) -> None:
        edit_logits(self.store, lambda logits: with_gap(logits, swept_class(self.store.scene.states), value))

    def sweep(self, scene: Scene) -> Sweep:
        return read_sigmoid(
            scene[LOGITS], super().sweep(scene), scene[SOFTMAX_OPTIONS].temperature, scene.cover
        )

    def draw(self, scene: Scene) -> None:
        sweep, d = self.sweep(scene), "d" if scene[SOFTMAX_OPTIONS].temperature == 1 else "d/T"
        sign = "−" if sweep.moved == sweep.classes.target else ""
        sigmoid: Line = ("σ = ", Fraction(("1",), ("1 + ", _E, Sup(f"−{d}", italic=True))))
        logistic: Line = (Variable("L"), " = ln(1 + ", _E, Sup(sign + d, italic=True), ")")
        alone = scene.cover.leaves_out(LOSS) or scene.cards == (self.id,)
        self.loss.setVisible(not scene.cover.leaves_out(LOSS))
        self.heading.line.show_text(
            Message("The sigmoid σ turns the gap d between two scores into a probability.")
            if alone
            else Message("…are the sigmoid σ of the gap, and the logistic loss.")
        )
        self.probability.show_sweep(sweep, Message("probability"), sigmoid, with_x_title=self.loss.isHidden())
        self.loss.show_sweep(sweep, Message("loss"), logistic)
