"""One token's attention: arcs to the tokens that it reads, over its scores and their weights."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPen

from explorer.messages import Message
from explorer.nn.attention_rules import Rule
from explorer.text import Text
from explorer.topics.next_word.attention.readings import Row
from explorer.topics.parts import part
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.patches import HasParts, Patch
from explorer.ui.pages.next_word.attention.columns import Column, Columns, lay_out_columns
from explorer.ui.pages.next_word.attention.token_chart import TokenChart
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.style.fonts import elided, text_width
from explorer.ui.style.look import Look
from explorer.ui.style.motion import Glide, Motion

# The shares of the height, apart from the tokens' own, that the arcs and the scores take.
_ARCS_SHARE = 0.25
_SCORES_SHARE = 0.32
# The widths of the arcs for weights of 0 and 1.
_THINNEST_ARC = 1.2
_THICKEST_ARC = 15
# The word on the arrow from the scores to the weights.
_FUNCTION_NAMES: dict[Rule, Text] = {
    "softmax": "softmax",
    "hardmax": "hardmax",
    "equal": Message("equal"),
    "unscaled": "softmax",
}


class Bands(NamedTuple):
    """The four parts of the chart, from top to bottom. The names of the last two stand to their left."""

    arcs: QRectF
    tokens: QRectF
    scores: QRectF
    weights: QRectF


class _Bars(NamedTuple):
    """A row of bars, by their tokens' places, and the y of the line on which they stand."""

    boxes: dict[int, QRectF]
    zero: float


class RowChart(HasParts, TokenChart):
    """The tokens in a line, with arcs above them and two rows of bars below."""

    def __init__(self, look: Look, name: Text, motion: Motion, choose: Callable[[int], object]) -> None:
        super().__init__(look, name, choose)
        self._row = Row()
        self._instead: Text = ""
        self._scores = Glide(self, motion, self.update)
        self._weights = Glide(self, motion, self.update)

    def show_row(self, row: Row, instead: Text = "") -> None:
        """Show a row. If it has no tokens, `instead` is written in its place."""
        if (row, instead) == (self._row, self._instead):
            return
        self._row = row
        self._instead = instead
        self.names = row.names
        self.chosen = row.chosen
        no_bars = [0.0] * len(row.names)
        self._scores.to([score if math.isfinite(score) else 0 for score in row.scores] or no_bars)
        # Weights that a lesson has just covered may not linger.
        self._weights.to(row.weights or no_bars, at_once=not row.weights)
        self.update()

    def bands(self) -> Bands:
        left = self.look.small * 6
        width = self.width() - left
        token_height = self.look.px(38)
        rest = self.height() - token_height - 2
        arcs = QRectF(left, 0, width, rest * _ARCS_SHARE)
        tokens = QRectF(left, arcs.bottom(), width, token_height)
        scores = QRectF(left, tokens.bottom(), width, rest * _SCORES_SHARE)
        weights = QRectF(left, scores.bottom(), width, rest * (1 - _ARCS_SHARE - _SCORES_SHARE))
        return Bands(arcs, tokens, scores, weights)

    def columns(self) -> Columns:
        band = self.bands().tokens
        return lay_out_columns(self.look, self._row, band.left(), band.width())

    def place_at(self, point: QPointF) -> int | None:
        for column in self.columns().columns:
            if 0 <= point.x() - column.left < column.width:
                return column.place
        return None

    def patches(self) -> Iterator[Patch]:
        """A token is a class, its score a logit and its weight a probability. The arcs never fade."""
        if not self.names:
            return
        bands = self.bands()
        for place, left, width in self.columns().columns:
            if place is None:
                continue
            for band, kind in (
                (bands.tokens, "class"),
                (bands.scores, "logit"),
                (bands.weights, "probability"),
            ):
                box = QRectF(left, band.top(), width, band.height())
                yield Patch(box, [part("class", place), part(kind, place)])

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        if not self.names:
            canvas.write(QRectF(self.rect()), self._instead, look.body, look.colours.muted, CENTRE, wrap=True)
            return
        bands = self.bands()
        columns, size = self.columns()
        shown = {column.place: column for column in columns if column.place is not None}
        if self._row.weights:
            self._paint_arcs(canvas, bands.arcs, shown)
        for column in columns:
            self._paint_token(canvas, bands.tokens, column, size)
        self._paint_bars(canvas, bands, shown)
        self._paint_band_names(canvas, bands)

    def _paint_arcs(self, canvas: Canvas, band: QRectF, shown: dict[int, Column]) -> None:
        """Paint an arc from the chosen token to each that it reads. The heaviest is painted last."""
        weights = self._weights.values
        start = shown[self.chosen].centre
        longest = max(start - min(column.centre for column in shown.values()), 1)
        tallest = band.height() - self.look.px(_THICKEST_ARC) / 2
        canvas.setBrush(Qt.BrushStyle.NoBrush)
        for place in sorted(shown, key=lambda place: weights[place]):
            if place > self.chosen or self._row.weights[place] == 0:
                continue
            if place == self.chosen:
                # A token also reads itself, which is shown as a small loop.
                reach = min(shown[place].width * 0.3, self.look.px(20))
                path = _arch(start - reach, start + reach, band.bottom(), min(reach, tallest))
            else:
                end = shown[place].centre
                path = _arch(end, start, band.bottom(), tallest * math.sqrt((start - end) / longest))
            width = _THINNEST_ARC + (_THICKEST_ARC - _THINNEST_ARC) * weights[place]
            colour = self.tint(min(0.25 + 1.5 * weights[place], 1))
            canvas.setPen(QPen(colour, width * self.look.scale, c=Qt.PenCapStyle.RoundCap))
            canvas.drawPath(path)

    def _paint_token(self, canvas: Canvas, band: QRectF, column: Column, size: int) -> None:
        colours = self.look.colours
        box = QRectF(column.left + 1.5, band.top(), column.width - 3, band.height())
        if column.place is None:
            canvas.write(box, "⋯", self.look.tiny, colours.muted, CENTRE)
            return
        edge = self.chosen_edge(canvas) if column.place == self.chosen else None
        if column.place > self.chosen:
            canvas.box(box, colours.ground)
            ink = colours.muted
        else:
            # The tint stops well short of the full colour, so that the token can still be read.
            canvas.box(box, self.tint(0.55 * self._weights.values[column.place]), edge)
            ink = colours.ink
        canvas.write(box, elided(self.names[column.place], box.width(), size), size, ink, CENTRE)

    def _score_bars(self, band: QRectF, shown: dict[int, Column]) -> _Bars:
        """The scores' bars. They share the band with the numbers above them, on either side of 0."""
        scores = self._scores.values
        highest = max(0, *(scores[place] for place in shown))
        lowest = min(0, *(scores[place] for place in shown))
        unit = (band.height() - self.look.value * 1.6) / max(highest - lowest, 1)
        return self._bars(shown, band.bottom() + unit * lowest, [unit * score for score in scores])

    def _weight_bars(self, band: QRectF, shown: dict[int, Column]) -> _Bars:
        unit = band.height() - self.look.value * 1.7
        return self._bars(shown, band.bottom(), [unit * weight for weight in self._weights.values])

    def _bars(self, shown: dict[int, Column], zero: float, heights: Sequence[float]) -> _Bars:
        boxes = {}
        for place, column in shown.items():
            width = min(column.width * 0.7, self.look.px(46))
            box = QRectF(column.centre - width / 2, zero - heights[place], width, heights[place])
            boxes[place] = box.normalized()
        return _Bars(boxes, zero)

    def _paint_bars(self, canvas: Canvas, bands: Bands, shown: dict[int, Column]) -> None:
        """Paint the scores and the weights, and then their numbers in the room that is left."""
        scores = self._score_bars(bands.scores, shown)
        weights = self._weight_bars(bands.weights, shown)
        labels = Labels(canvas, bands.scores.united(bands.weights))
        for bars, colour in ((scores, self.tint(0.36)), (weights, self.look.classes[0])):
            for box in bars.boxes.values():
                canvas.fillRect(box, colour)
                labels.taken.append(box)
            canvas.rule(bands.scores.left(), bands.scores.right(), bars.zero, self.look.colours.muted)
        self._write_numbers(labels, weights, self._row.weight_texts)
        self._write_numbers(labels, scores, self._row.score_texts)

    def _write_numbers(self, labels: Labels, bars: _Bars, texts: Sequence[str]) -> None:
        """Write each bar's number where there is room. Those of the most read tokens have first choice."""
        look = self.look
        weights = self._row.weights
        order = sorted(bars.boxes, key=lambda place: -weights[place]) if weights else list(bars.boxes)
        has_a_winner = bool(weights) and self._row.rule != "equal"
        for place in order:
            box = bars.boxes[place]
            above = box.top() - look.value * 0.7
            heights = [above, above - look.value * 1.2]
            if box.bottom() + look.value * 1.3 < self.height():
                heights.append(box.bottom() + look.value * 0.7)
            centres = [QPointF(box.center().x(), y) for y in heights]
            colour = look.colours.muted if place > self.chosen else look.colours.ink
            is_bold = has_a_winner and place == order[0]
            written = labels.write(texts[place], look.value, centres, colour, is_bold)
            if written and "e" in texts[place]:
                # Two numbers with exponents need a wide gap, or they read as one.
                labels.taken.append(written.adjusted(-look.value / 2, 0, look.value / 2, 0))

    def _paint_band_names(self, canvas: Canvas, bands: Bands) -> None:
        """Name the scores and the weights, and the function that leads from the one to the other."""
        look = self.look
        muted = look.colours.muted
        width = bands.scores.left() - look.px(6)
        line = look.small * 1.3

        def write(top: float, text: Text, size: int) -> None:
            canvas.write(QRectF(0, top, width, line), text, size, muted, CENTRE)

        top = bands.scores.top() + max(bands.scores.height() / 2 - line, 0)
        write(top, Message("scores"), look.small)
        formula = "q · k" if self._row.rule == "unscaled" else "q · k / √d"
        canvas.write(QRectF(0, top + line, width, line), formula, look.small, align=CENTRE)
        bottom = bands.weights.bottom() - 2 * line
        write(bottom, Message("weights"), look.small)
        write(bottom + line, Message("sum 1"), look.small)

        start = QPointF(width / 2, top + 2 * line + look.px(4))
        end = QPointF(width / 2, bottom - look.px(3))
        canvas.arrow(start, end, muted, 2)
        name = look.say(_FUNCTION_NAMES[self._row.rule])
        plate = QRectF(0, 0, min(text_width(name, look.tiny, True) + look.px(14), width), line)
        plate.moveCenter((start + end) / 2 - QPointF(0, look.px(4)))
        canvas.box(plate, look.colours.track)
        canvas.write(plate, name, look.tiny, align=CENTRE, bold=True)


def _arch(left: float, right: float, ground: float, height: float) -> QPainterPath:
    """The upper half of an ellipse that stands on two points."""
    path = QPainterPath(QPointF(right, ground))
    path.arcTo(QRectF(left, ground - height, right - left, 2 * height), 0, 180)
    return path
