"""The gap between prediction and target, and the arrows that it puts on the scores."""

from PySide6.QtCore import QPointF, QRectF

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.gradient.push import Push, read_push
from explorer.topics.gradient.state import GRADIENT_OPTIONS
from explorer.topics.readings import Numbers
from explorer.topics.softmax.logits import LOGITS
from explorer.ui.cards.card import Card
from explorer.ui.cards.scores import ScoresCard, in_hand
from explorer.ui.charts.bars import BarChart
from explorer.ui.charts.chart import Chart
from explorer.ui.charts.columns import Columns
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion
from explorer.ui.widgets.layout import column


def _read(scene: Scene) -> Push:
    return read_push(scene[LOGITS], scene[GRADIENT_OPTIONS].rate, scene.cover)


class _GapChart(BarChart):
    """A black line marks each class's target. What the true class lacks of it is pale."""

    def paint_bar(self, canvas: Canvas, columns: Columns, index: int, height: float, before: float) -> None:
        look, is_true, whole = self.look, index == columns.classes.target, columns.bar(index, 1)
        super().paint_bar(canvas, columns, index, height, 1.0 if is_true else before)
        if columns.classes.target is not None:
            y, reach = columns.y(is_true), min(whole.width() / 2 + look.px(6), columns.width / 2 - 1)
            canvas.line(
                QPointF(columns.x(index) - reach, y),
                QPointF(columns.x(index) + reach, y),
                look.colours.ink,
                4,
            )
        word = look.tr("target")
        if is_true and height < 0.85 and text_width(word, look.tiny) < columns.width:
            box = QRectF(
                columns.x(index) - columns.width / 2, whole.top() + 3, columns.width, look.tiny * 1.4
            )
            canvas.write(box, word, look.tiny, look.colours.muted, CENTRE)

    def label_height(self, columns: Columns, index: int, height: float) -> float:
        return 1 if index == columns.classes.target else height


class _Balance(Chart):
    """What the wrong classes have too much of is just what the true class lacks."""

    def __init__(self, look: Look, motion: Motion) -> None:
        super().__init__(look, Message("The gaps add up to 0"))
        self._push: Push | None = None
        self._gaps = Glide(self, motion, self.update)
        self.setFixedHeight(round(look.tiny * 1.4 + look.value * 2.5))

    def show_push(self, push: Push) -> None:
        self._push = push
        self._gaps.to(push.gradient)
        self.update()

    def paint(self, canvas: Canvas) -> None:
        if self._push is None or not self._push.gradient:
            return
        look, classes, line = self.look, self._push.bars.classes, self.look.value * 1.25
        canvas.write(
            QRectF(0, 0, self.width(), look.tiny * 1.4),
            Message("Unrounded, they add up to 0"),
            look.tiny,
            look.colours.muted,
        )
        room = self.width() - look.value * 5
        lefts = [0.0, 0.0]
        for k, gap in enumerate(self._gaps.values):
            lacking, colour = k == classes.target, look.classes[classes.marks[k]]
            bar = QRectF(lefts[lacking], look.tiny * 1.4 + lacking * line + 2, abs(gap) * room, line - 4)
            canvas.fillRect(bar, look.pale(colour, 0.35) if lacking else colour)
            lefts[lacking] = bar.right()
        for lacking, text in ((False, self._push.wrong_sum_text), (True, self._push.true_text)):
            box = QRectF(
                lefts[lacking] + look.px(6),
                look.tiny * 1.4 + lacking * line,
                self.width() - lefts[lacking],
                line,
            )
            canvas.write(box, text, look.value, bold=True)


class GapCard(Card):
    id = "gap"
    title = Message("The gap a − y")

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("Prediction a against target y"))
        self.chart, self.balance = (
            _GapChart(self.look, self.title, context.motion),
            _Balance(self.look, context.motion),
        )
        self.lay_out(column((self.chart, 1), self.balance, gap=2))

    def draw(self, scene: Scene) -> None:
        push = _read(scene)
        self.chart.show_bars(push.bars, in_hand=in_hand(self))
        self.balance.show_push(push)

    def numbers(self, scene: Scene) -> Numbers:
        return _read(scene).numbers()


class PushCard(ScoresCard):
    id = "push"
    title = Message("pushes every score")
    full_title = Message("The push on each score")
    title_continues_sentence = True

    def moves(self, scene: Scene) -> tuple[float, ...]:
        return _read(scene).moves

    def explanation(self) -> Message:
        return Message("Too much goes down, too little goes up")

    def numbers(self, scene: Scene) -> Numbers:
        moves = ("−η(a − y)", *_read(scene).move_texts)
        return [[*cells, move] for cells, move in zip(super().numbers(scene), moves, strict=True)]
