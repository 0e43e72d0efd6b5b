"""The strip under the cards, with the true class's arithmetic and the temperature."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.softmax.arithmetic import read_arithmetic
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Slider, number_field, slider_with_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import control_label, small_print
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.slider import evenly

# The slider has as many stops below 1 as above it, so that plain softmax is in the middle.
_TEMPERATURES = [*evenly(0, 1, 0.05), *evenly(1.1, 2, 0.1), 2.25, 2.5, 3, 3.5, 4, 5, 7, 10, 20, 100]
_TEMPERATURE = option(SOFTMAX_OPTIONS, lambda options: options.temperature)


def temperature_strip(panel: Panel) -> QWidget:
    """A strip with only the temperature, for under a lesson's cards."""
    slider = slider_with_field(panel, Message("Temperature T"), _TEMPERATURE, _TEMPERATURES)
    plate = Plate(panel.look, row(None, (slider, 2), None), down=4)
    return panel.when(lambda scene: "temperature" not in scene.script.hidden_controls, plate)


def _temperature_control(panel: Panel) -> QWidget:
    """The temperature's slider, with its name and value above it and the meaning of its ends below."""
    look = panel.look
    name = Message("Temperature T")
    heading = row(control_label(look, name), None, number_field(panel, name, _TEMPERATURE))
    slider = Slider(panel, name, _TEMPERATURE, _TEMPERATURES)
    ends = row(small_print(look, Message("like hardmax")), None, small_print(look, Message("all equal")))
    return group(column(heading, slider, ends, gap=0))


class ArithmeticStrip(Panel):
    """The strip that writes out the probability and the loss, with the temperature between them."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.probability = Formula(look, Message("Softmax a"), place=0)
        self.loss = Formula(look, Message("Loss"), place=1)
        temperature = self.control(_temperature_control(self), "temperature")
        layout = row((self.probability, 46), (temperature, 27), (self.loss, 33), gap=24)
        height = 90 if look.presenting else 82
        self.setLayout(row(Plate(look, layout, across=18, down=3, height=height)))

    def draw(self, scene: Scene) -> None:
        arithmetic = read_arithmetic(scene[LOGITS], scene[SOFTMAX_OPTIONS].temperature, scene.cover)
        self.probability.show_lines(arithmetic.probability)
        self.loss.show_lines(arithmetic.loss)
