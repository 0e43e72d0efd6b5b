"""The strip under the Backpropagation card: the arithmetic of the present phase, and the way through them."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.network.by_hand.arithmetic import read_arithmetic
from explorer.topics.network.by_hand.state import BY_HAND, CLASSES, Activation, ByHand
from explorer.topics.network.layers import steps_by_hand
from explorer.topics.network.phases import Phase
from explorer.topics.network.state import NETWORK_OPTIONS
from explorer.topics.network.step import read_phase
from explorer.topics.weights.linear import animal_classes
from explorer.ui.cards.training.architecture import ACTIVATION_NAMES
from explorer.ui.live.binding import Binding, bind
from explorer.ui.live.controls import Choice, Stepper, number_field
from explorer.ui.live.panel import Context, Panel, Switch
from explorer.ui.pages.network.inside import chosen_unit
from explorer.ui.pages.network.pacing import UPDATES, phase_controls
from explorer.ui.pages.network.tracer import Tracer
from explorer.ui.pages.network.unit_sum import FIRST_INPUT
from explorer.ui.style.canvas import CENTRE
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import Label, control_label
from explorer.ui.widgets.layout import Plate, column, group, row

_TRUE_CLASS = bind(BY_HAND, lambda example: example.label, ByHand.with_label)
_ACTIVATION = bind(BY_HAND, lambda example: example.activation, ByHand.with_activation)
_RATE = bind(BY_HAND, lambda example: example.rate, ByHand.with_rate)
_ACTIVATIONS: tuple[Activation, ...] = ("relu", "sigmoid", "tanh")


def phase_strip(view: Panel) -> QWidget:
    """The strip for the example by hand or for the run, whichever the scene shows."""

    def build(is_by_hand: bool) -> Panel:
        return ByHandStrip(view.context) if is_by_hand else RunStrip(view.context)

    strip = Switch(view.context, lambda scene: steps_by_hand(scene.states), build)
    strip.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
    return view.add(strip)


class ByHandStrip(Panel):
    """Two lines of arithmetic for the example by hand, and the choices that are not on its picture."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.lines = Formula(look, Message("Arithmetic"), 22, place=0)
        self.lines.setFixedHeight(look.px(62))
        updates = Label(look, size=look.px(22), bold=True, room="888", name="updates")
        self.watch(lambda scene: updates.show_text(str(UPDATES.get(scene))))
        reset = Button(look, Message("Reset"), lambda: self.change(UPDATES, 0))
        self.watch(lambda scene: reset.setEnabled(UPDATES.get(scene) > 0))
        controls = phase_controls(self, control_label(look, Message("Updates made")), updates, reset)
        layout = column(row((self.lines, 1), self._choices()), controls, gap=2)
        self.setLayout(row(Plate(look, layout, across=12, down=4)))

    def _choices(self) -> QWidget:
        look = self.look
        names = animal_classes(CLASSES).names
        classes = {index: Message("True class: {name}", name=name) for index, name in enumerate(names)}
        true_class = Choice(self, Message("True class"), _TRUE_CLASS, lambda _: classes, 28)
        activations = {name: ACTIVATION_NAMES[name] for name in _ACTIVATIONS}
        activation = Choice(self, Message("Activation"), _ACTIVATION, lambda _: activations, 28)
        rate_name = Message("Learning rate η")
        rate = group(None, control_label(look, rate_name), number_field(self, rate_name, _RATE))
        choices = row(None, true_class, self.control(activation, "architecture"), gap=6)
        return self.control(group(column(choices, self.control(rate, "learning-rate"), gap=2)))

    def draw(self, scene: Scene) -> None:
        phase = Phase(scene[NETWORK_OPTIONS].phase)
        self.lines.show_lines(*read_arithmetic(scene[BY_HAND], phase, scene.cover))


class RunStrip(Panel):
    """One line of arithmetic for the chosen unit of a run's network, with some words about it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self._tracer = Tracer.serving(self)
        self.line = Formula(look, Message("Arithmetic"), 23)
        self.line.setFixedHeight(look.px(34))
        self.words = Label(look, size=look.small, align=CENTRE)
        epoch = Label(look, size=look.px(22), bold=True, room="8888", name="epoch")
        self.watch(lambda _: epoch.show_text(str(self.player.snapshot.epoch)))
        controls = phase_controls(self, control_label(look, Message("Epoch")), epoch)
        layout = column(row((self.line, 1), self._weight_stepper()), self.words, controls, gap=2)
        self.setLayout(row(Plate(look, layout, across=12, down=4)))

    def _weight_stepper(self) -> QWidget:
        """The choice of the weight whose update is written out. They count from 1, and the bias is last."""
        number: Binding[int] = Binding(
            lambda scene: chosen_unit(self, scene).weight + 1,
            lambda scene, number: FIRST_INPUT.set(scene, number - 1),
        )

        def numbers(scene: Scene) -> range:
            return range(1, chosen_unit(self, scene).input_count + 2)

        stepper = Stepper(self, Message("Weight"), number, numbers, 28)
        return self.control(stepper, None, lambda scene: scene[NETWORK_OPTIONS].phase == Phase.UPDATE)

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        trace = self._tracer.trace(scene)
        if trace and not scene.cover:
            reading = read_phase(snapshot, trace, scene[NETWORK_OPTIONS].phase, chosen_unit(self, scene))
            self.line.show_lines((reading.line,))
            self.words.show_text(reading.words)
            return
        self.line.show_lines()
        if snapshot.data.can_train:
            self.words.show_text("")
        else:
            self.words.show_text(Message("Training needs points of at least two classes."))
