"""The card of the view Step by step, which has a heading for each of softmax's three steps."""

from functools import partial

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.numbers import show_exact
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.topics.softmax.steps import Steps, read_steps
from explorer.ui.cards.card import Card, Heading
from explorer.ui.cards.scores import held_logits, take_handle
from explorer.ui.live.panel import Context
from explorer.ui.pages.softmax.stacks import ADD_UP_AT, DIVIDE_AT
from explorer.ui.pages.softmax.steps_chart import StepsChart
from explorer.ui.style.look import Look
from explorer.ui.widgets.layout import column


class _StepHeading(Heading):
    """The heading of the second or the third step. It is blank until a lesson has come to that step."""

    def __init__(self, look: Look, title: Message, line: Message) -> None:
        super().__init__(look, title, line)
        self._title_text = title
        self._line_text = line

    def show_words(self, is_reached: bool) -> None:
        self.title.show_text(self._title_text if is_reached else "")
        self.line.show_text(self._line_text if is_reached else "")


class StepsCard(Card):
    """The card that shows softmax as three steps: exponentiate, add up, divide."""

    id = "steps"
    title = Message("1  Exponentiate")
    full_title = Message("Step by step")
    width_wanted = 1200
    zoom = 1.0

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        self.chart = StepsChart(self.look, context.motion, partial(take_handle, self))
        self._add_up = _StepHeading(self.look, Message("2  Add up"), Message("Stack the heights"))
        self._divide = _StepHeading(self.look, Message("3  Divide"), Message("Rescale the stack to 1"))
        headings = ((self._add_up, DIVIDE_AT - ADD_UP_AT), (self._divide, 100 - DIVIDE_AT))
        self.lay_out(column(self.chart), more_headings=headings)

    def draw(self, scene: Scene) -> None:
        steps = self._read(scene)
        self.chart.show_steps(steps)
        self._add_up.show_words(steps.shows_sum)
        self._divide.show_words(steps.shows_division)
        if steps.temperature == 1:
            line = Message("Every score becomes a positive height. Drag a handle.")
        else:
            line = Message(
                "Each score is first divided by the temperature, T = {value}.",
                value=show_exact(steps.temperature),
            )
        self.heading.line.show_text(line)
        self.heading.line_is_needed = steps.temperature != 1

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Steps:
        temperature = scene[SOFTMAX_OPTIONS].temperature
        return read_steps(scene[LOGITS], temperature, scene.cover, held_logits(self.store))
