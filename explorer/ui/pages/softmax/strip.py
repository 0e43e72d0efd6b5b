"""Under the cards: the true class's arithmetic, and the temperature."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.readings import read_arithmetic
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.ui.live.binding import option
from explorer.ui.live.controls import Slider, number_field
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.formula import Formula
from explorer.ui.widgets.label import control_label, small_print
from explorer.ui.widgets.layout import Plate, column, group, row
from explorer.ui.widgets.slider import evenly

# As many stops below 1 as above it, so that plain softmax is in the middle.
_TEMPERATURES = [*evenly(0, 1, 0.05), *evenly(1.1, 2, 0.1), 2.25, 2.5, 3, 3.5, 4, 5, 7, 10, 20, 100]
_TEMPERATURE = option(SOFTMAX_OPTIONS, lambda options: options.temperature)


class ArithmeticStrip(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, name = self.look, Message("Temperature T")
        self.probability = Formula(look, Message("Softmax a"), place=0)
        self.loss = Formula(look, Message("Loss"), place=1)
        heading = row(control_label(look, name), None, number_field(self, name, _TEMPERATURE))
        ends = row(small_print(look, Message("like hardmax")), None, small_print(look, Message("all equal")))
        temperature = group(column(heading, Slider(self, name, _TEMPERATURE, _TEMPERATURES), ends, gap=0))
        layout = row(
            (self.probability, 46), (self.control(temperature, "temperature"), 27), (self.loss, 33), gap=24
        )
        self.setLayout(row(Plate(look, layout, across=18, down=3, height=90 if look.presenting else 82)))

    def draw(self, scene: Scene) -> None:
        arithmetic = read_arithmetic(scene[LOGITS], scene[SOFTMAX_OPTIONS].temperature, scene.cover)
        self.probability.show_lines(arithmetic.probability)
        self.loss.show_lines(arithmetic.loss)
