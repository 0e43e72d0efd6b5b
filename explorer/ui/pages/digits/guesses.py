"""Each model's ten probabilities for what is on the pad."""

import math
from collections.abc import Iterator
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF

from explorer.arrays import Floats
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.events import ModelName
from explorer.topics.digits.readings import Guess, read_guess, templates_of, with_digit_logits
from explorer.topics.digits.state import DRAWING
from explorer.topics.readings import Bars, Numbers
from explorer.topics.training.readings import held_out_name, read_performance
from explorer.ui.cards.card import Card
from explorer.ui.charts.bars import SHARES
from explorer.ui.charts.chart import Chart, Labels
from explorer.ui.charts.columns import Columns
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.charts.pixels import paint_weights
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.motion import Glide
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, group, row
from explorer.values import replace

# A bar lower than this cannot be seen, so its number would only be clutter.
_WORTH_A_LABEL = 0.01
# Every bar is at least this many pixels high, so that its colour shows.
_LEAST_BAR = 2


class DigitBars(HasParts, Chart):
    """A bar for each digit's probability. For the linear model, each digit's template is under its bar."""

    def __init__(self, context: Context, name: Message) -> None:
        super().__init__(context.look, name)
        self._bars: Bars | None = None
        self._templates: Floats | None = None
        self._heights = Glide(self, context.motion, self.update)

    def show_bars(self, bars: Bars, templates: Floats | None) -> None:
        self._bars = bars
        self._templates = templates
        self._heights.to(bars.heights or (0.0,) * len(bars.classes))
        self.update()

    @property
    def _template_side(self) -> int:
        if self._templates is None:
            return 0
        return math.floor(min(self.width() / len(self._templates) - 5, self.height() * 0.26))

    def columns(self) -> Columns:
        assert self._bars is not None
        above = self.look.value * 1.3
        below = self.look.body * 1.6 + self._template_side
        area = QRectF(0, above, self.width(), self.height() - above - below)
        return Columns(self.look, area, SHARES, self._bars.classes)

    def patches(self) -> Iterator[Patch]:
        if self._bars:
            yield from self.columns().patches(("probability",), 0, self.height())

    def paint(self, canvas: Canvas) -> None:
        if self._bars is None:
            return
        columns = self.columns()
        columns.paint_grid(canvas, labelled=False)
        for digit in range(len(self._heights.values)):
            self._paint_digit(canvas, columns, digit)
        self._paint_probabilities(canvas, columns, self._bars)

    def _paint_digit(self, canvas: Canvas, columns: Columns, digit: int) -> None:
        """Paint one digit's bar, its name and its template."""
        look = self.look
        classes = columns.classes
        bar = columns.bar(digit, self._heights.values[digit])
        visible_bar = bar.adjusted(0, min(bar.height() - _LEAST_BAR, 0), 0, 0)
        canvas.fillRect(visible_bar, look.classes[digit])
        name = QRectF(columns.x(digit) - look.body, bar.bottom() + 3, 2 * look.body, look.body * 1.3)
        canvas.write(name, classes.names[digit], look.body, align=CENTRE, bold=digit == classes.winner)
        if digit == classes.target:
            canvas.box(name, None, canvas.stroke(look.colours.ink, 1.5))
        if self._templates is not None:
            side = self._template_side
            square = QRectF(round(columns.x(digit) - side / 2), self.height() - side, side, side)
            paint_weights(canvas, square, self._templates[digit])

    def _paint_probabilities(self, canvas: Canvas, columns: Columns, bars: Bars) -> None:
        """Write the probabilities over their bars. The largest come first, and so get the best places."""
        size = self.look.value
        labels = Labels(canvas, QRectF(self.rect()))
        labelled = [(a, digit) for digit, a in enumerate(bars.heights) if a >= _WORTH_A_LABEL]
        for a, digit in sorted(labelled, reverse=True):
            top = columns.y(self._heights.values[digit])
            places = [QPointF(columns.x(digit), top - size * lines) for lines in (0.7, 1.9)]
            labels.write(bars.texts[digit], size, places, bold=a == max(bars.heights))


class _GuessCard(Card):
    """One model's prediction for the pad, its ten probabilities, and its accuracy."""

    model: ClassVar[ModelName]
    explanation: ClassVar[Message]
    width_wanted = 800

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        self.chart = DigitBars(context, self.title)
        self.digit = Label(look, size=look.px(72), bold=True, align=CENTRE, name=f"digit-{self.model}")
        self.accuracy = Label(
            look, size=look.px(22), bold=True, align=RIGHT, room="100%", name=f"accuracy-{self.model}"
        )
        self.accuracy_caption = small_print(look)
        name = Message("Open the logits of {model} in Softmax", model=self.title)
        self.open = Button(look, Message("Open its logits →"), self._open, name, 28)
        words = small_print(look, self.explanation, lines=3, align=CENTRE)
        side = group(column(None, self.digit, self.control(self.open), None, words, gap=2))
        side.setFixedWidth(look.px(180 if look.presenting else 160))
        self.lay_out(row(side, (self.chart, 1)), self.accuracy, self.accuracy_caption, down=6)

    def _open(self) -> None:
        def on_the_softmax_page(scene: Scene) -> Scene:
            states = with_digit_logits(scene.states, self.player.snapshot, self.model)
            return replace(scene.showing("softmax", "bars"), states=states, example="")

        self.store.edit(on_the_softmax_page)

    def _read(self, scene: Scene) -> Guess:
        return read_guess(self.player.snapshot, self.model, scene[DRAWING], scene.cover)

    def draw(self, scene: Scene) -> None:
        guess = self._read(scene)
        winner = guess.bars.classes.winner
        colour = self.look.colours.faint if winner is None else self.look.classes[winner]
        self.digit.show_text(guess.digit, colour)
        self.open.setEnabled(winner is not None)

        templates = None
        if self.model == "linear":
            templates = templates_of(self.player.drawn_network(self.model))
        self.chart.show_bars(guess.bars, templates)

        snapshot = self.player.snapshot
        self.accuracy.show_text(read_performance(snapshot, self.model, scene.cover).accuracy)
        caption = Message("{name} accuracy", name=held_out_name(snapshot.experiment))
        self.accuracy_caption.show_text(caption)
        self.accuracy_caption.fit_text()

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()


class LinearGuess(_GuessCard):
    """What the linear model makes of the pad."""

    id = "guess-linear"
    title = Message("Linear")
    model = "linear"
    explanation = Message("Ink on green raises a logit, and pink lowers it →")


class HiddenGuess(_GuessCard):
    """What the network with a hidden layer makes of the pad."""

    id = "guess-hidden"
    title = Message("Hidden layer")
    model = "hidden"
    explanation = Message("Each bar is a digit's probability.")
