"""The cards of the view Sweep, in which one logit moves and the others stay."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout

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
from explorer.ui.charts.sweep import LossSweepPlot, ProbabilitySweepPlot, SweepPlot
from explorer.ui.live.binding import Binding, option
from explorer.ui.live.controls import Choice, as_one_step
from explorer.ui.live.panel import Context
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import column, group

_SWEPT: Binding[int] = Binding(
    lambda scene: swept_class(scene.states), option(SOFTMAX_OPTIONS, lambda options: options.swept).set
)
_E = Variable("e")
_HIGHEST_LOSS = 8


class _SweepCard(Card):
    """A plot of a probability over a plot of the loss. Dragging either one's dot moves the logit."""

    def __init__(self, context: Context, probability_name: Message, loss_name: Message) -> None:
        super().__init__(context, "", lines=2)
        self.probability = ProbabilitySweepPlot(self.look, probability_name, context.motion)
        self.loss = LossSweepPlot(self.look, loss_name, context.motion, top=_HIGHEST_LOSS)
        self.loss.share_x_axis(self.probability)
        for plot in (self.probability, self.loss):
            as_one_step(self.store, plot.handle)
            plot.handle.moved.connect(self.move_to)
            self.watch(partial(self._name_the_subject, plot))

    def _name_the_subject(self, plot: SweepPlot, scene: Scene) -> None:
        plot.set_subject((self.store.document.position, swept_class(scene.states)))

    def plots(self) -> QBoxLayout:
        return column((self.probability, 10), (self.loss, 11), gap=0)

    def move_to(self, value: float) -> None:
        """Edit the logits, so that the dot comes to this x."""
        raise NotImplementedError

    def sweep(self, scene: Scene) -> Sweep:
        temperature = scene[SOFTMAX_OPTIONS].temperature
        moved = swept_class(scene.states)
        return read_sweep(scene[LOGITS], moved, temperature, scene.cover, held_logits(self.store))

    def numbers(self, scene: Scene) -> Numbers:
        return self.sweep(scene).numbers()


class SweepCard(_SweepCard):
    """Softmax as a function of one logit. With two classes, it shows its formula and the loss too."""

    id = "sweep"
    title = Message("Softmax")
    full_title = Message("Softmax along one logit")
    width_wanted = 480

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("Sweep a logit"), Message("Cross-entropy"))
        name = Message("Move the score of")
        label = control_label(self.look, name)
        if self.look.presenting:
            # The menu hides while the mouse rests, and would leave its label alone on the slide.
            label.hide()
        choice = group(label, Choice(self, name, _SWEPT, _class_names, 28))
        self.lay_out(self.plots(), self.control(choice))
        self.heading.first_row.setStretch(2, 1)

    def move_to(self, value: float) -> None:
        self.change(logit(swept_class(self.store.scene.states)), value, self, repeats=True)

    def draw(self, scene: Scene) -> None:
        sweep = self.sweep(scene)
        has_two_classes = len(sweep.classes) == 2
        self.loss.setVisible(has_two_classes)
        if not has_two_classes:
            self.heading.line.show_text(
                Message("Softmax changes smoothly, but hardmax jumps. Drag along the curve.")
            )
            self.probability.show_sweep(sweep, Message("probability"))
            return
        exponential: Line = (_E, Sup(_over_the_temperature("z", scene), italic=True))
        softmax: Line = (Variable("a"), " = ", Fraction(exponential, ("Σ ", *exponential)))
        cross_entropy: Line = (Variable("L"), " = −ln ", *_true_probability(sweep))
        self.heading.line.show_text(Message("With two classes, softmax and cross-entropy…"))
        self.probability.show_sweep(sweep, Message("probability"), softmax, with_x_title=False)
        self.loss.show_sweep(sweep, Message("loss"), cross_entropy)


class SigmoidCard(_SweepCard):
    """The same two curves for two classes, as the sigmoid and the logistic loss of their gap."""

    id = "sigmoid"
    title = Message("Sigmoid")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("Sigmoid"), Message("Logistic loss"))
        self.lay_out(self.plots())
        self.heading.title.setMinimumHeight(self.look.px(28))

    def move_to(self, value: float) -> None:
        moved = swept_class(self.store.scene.states)
        edit_logits(self.store, lambda logits: with_gap(logits, moved, value))

    def sweep(self, scene: Scene) -> Sweep:
        temperature = scene[SOFTMAX_OPTIONS].temperature
        return read_sigmoid(scene[LOGITS], super().sweep(scene), temperature, scene.cover)

    def draw(self, scene: Scene) -> None:
        sweep = self.sweep(scene)
        d = _over_the_temperature("d", scene)
        sign = "−" if sweep.moved == sweep.classes.target else ""
        sigmoid: Line = ("σ = ", Fraction(("1",), ("1 + ", _E, Sup(f"−{d}", italic=True))))
        logistic: Line = (Variable("L"), " = ln(1 + ", _E, Sup(sign + d, italic=True), ")")
        has_loss = not scene.cover.leaves_out(LOSS)
        self.loss.setVisible(has_loss)
        if has_loss and scene.cards != (self.id,):
            # This goes on from the sentence on the card beside it.
            words = Message("…are the sigmoid σ of the gap, and the logistic loss.")
        else:
            words = Message("The sigmoid σ turns the gap d between two scores into a probability.")
        self.heading.line.show_text(words)
        self.probability.show_sweep(sweep, Message("probability"), sigmoid, with_x_title=not has_loss)
        self.loss.show_sweep(sweep, Message("loss"), logistic)


def _class_names(scene: Scene) -> dict[int, Text]:
    classes = scene[LOGITS].classes()
    return {index: classes.short_name(index, 12) for index in range(len(classes))}


def _over_the_temperature(symbol: str, scene: Scene) -> str:
    """A symbol divided by T, unless T is 1."""
    return symbol if scene[SOFTMAX_OPTIONS].temperature == 1 else f"{symbol}/T"


def _true_probability(sweep: Sweep) -> Line:
    """The true class's probability, in terms of the moved class's probability a."""
    if sweep.moved == sweep.classes.target:
        return (Variable("a"),)
    return ("(1 − ", Variable("a"), ")")
