"""Each model's ten probabilities for what is on the pad."""

from functools import partial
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
from explorer.ui.live.panel import Context
from explorer.ui.pages.digits.pictures import paint_weights
from explorer.ui.style.canvas import CENTRE, RIGHT, Canvas
from explorer.ui.style.motion import Glide
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import Label, small_print
from explorer.ui.widgets.layout import column, group, row
from explorer.values import replace

# A bar lower than this cannot be seen, so its number would only be clutter.
_WORTH_A_LABEL = 0.01


class DigitBars(Chart):
    def __init__(self, context: Context, name: Message) -> None:
        super().__init__(context.look, name)
        self._bars: Bars | None = None
        self._templates: Floats | None = None
        self._heights = Glide(self, context.motion, self.update)

    def show_bars(self, bars: Bars, templates: Floats | None) -> None:
        self._bars, self._templates = bars, templates
        self._heights.to(bars.heights or (0.0,) * len(bars.classes))
        self.update()

    @property
    def _side(self) -> float:
        return 0 if self._templates is None else min(self.width() / 10 - 5, self.height() * 0.26) // 1

    def columns(self) -> Columns:
        assert self._bars is not None
        top, below = self.look.value * 1.3, self.look.body * 1.6 + self._side
        return Columns(
            self.look, QRectF(0, top, self.width(), self.height() - top - below), SHARES, self._bars.classes
        )

    def paint(self, canvas: Canvas) -> None:
        if (bars := self._bars) is None:
            return
        look, columns, classes, side = self.look, self.columns(), bars.classes, self._side
        columns.paint_grid(canvas, labelled=False)
        labels = Labels(canvas, QRectF(self.rect()))
        for k, height in enumerate(self._heights.values):
            bar = columns.bar(k, height)
            canvas.fillRect(bar.adjusted(0, min(bar.height() - 2, 0), 0, 0), look.classes[k])
            name = QRectF(columns.x(k) - look.body, bar.bottom() + 3, 2 * look.body, look.body * 1.3)
            canvas.write(name, classes.names[k], look.body, align=CENTRE, bold=k == classes.winner)
            if k == classes.target:
                canvas.box(name, None, canvas.stroke(look.colours.ink, 1.5))
            if self._templates is not None:
                paint_weights(
                    canvas,
                    QRectF(round(columns.x(k) - side / 2), self.height() - side, side, side),
                    self._templates[k],
                )
        for height, k in sorted(
            ((a, k) for k, a in enumerate(bars.heights) if a >= _WORTH_A_LABEL), reverse=True
        ):
            top = columns.y(self._heights.values[k])
            places = [QPointF(columns.x(k), top - look.value * lines) for lines in (0.7, 1.9)]
            labels.write(bars.texts[k], look.value, places, bold=height == max(bars.heights))


class _GuessCard(Card):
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
        self.judged = small_print(look)
        name = Message("Open the logits of {model} in Softmax", model=self.title)
        self.open = Button(look, Message("Open its logits →"), self._open, name, 28)
        words = small_print(look, self.explanation, lines=3, align=CENTRE)
        side = group(column(None, self.digit, self.control(self.open), None, words, gap=2))
        side.setFixedWidth(look.px(180 if look.presenting else 160))
        self.lay_out(row(side, (self.chart, 1)), self.accuracy, self.judged, down=6)

    def _open(self) -> None:
        opening = partial(with_digit_logits, snapshot=self.player.snapshot, model=self.model)
        self.store.edit(lambda scene: replace(scene.edited(opening).showing("softmax", "bars"), example=""))

    def _read(self, scene: Scene) -> Guess:
        return read_guess(self.player.snapshot, self.model, scene[DRAWING], scene.cover)

    def draw(self, scene: Scene) -> None:
        guess, look, snapshot = self._read(scene), self.look, self.player.snapshot
        winner, network = guess.bars.classes.winner, self.player.drawn_network(self.model)
        self.digit.show_text(guess.digit, look.colours.faint if winner is None else look.classes[winner])
        self.open.setEnabled(winner is not None)
        self.chart.show_bars(guess.bars, templates_of(network) if self.model == "linear" else None)
        self.accuracy.show_text(read_performance(snapshot, self.model, scene.cover).accuracy)
        self.judged.show_text(Message("right on {name} digits", name=held_out_name(snapshot.experiment)))
        self.judged.fit_text()

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()


class LinearGuess(_GuessCard):
    id, title, model = "guess-linear", Message("Linear"), "linear"
    explanation = Message("Each digit wants ink on green, and none on pink →")


class HiddenGuess(_GuessCard):
    id, title, model = "guess-hidden", Message("Hidden layer"), "hidden"
    explanation = Message("Each bar is a digit's probability.")
