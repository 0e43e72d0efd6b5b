"""The words around a network's diagram: the layers' names and shapes, their parameters, and the legend."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.messages import Message
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.network.layers import layer_parameters
from explorer.topics.network.readings import Flow
from explorer.topics.network.spelling import of_layer
from explorer.ui.charts.chart import Labels
from explorer.ui.pages.network.diagram_layout import Node, boxes_of_outputs
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look
from explorer.values import Record

# The height of a line of words, in units of its type size.
_LINE_HEIGHT = 1.3
_LINES_ABOVE = 2


def area_for_units(look: Look, whole: QRectF, flow: Flow) -> QRectF:
    """What the words leave of a diagram. A forward pass has one more line below, for the parameters."""
    line = look.tiny * _LINE_HEIGHT
    lines_below = 1 if flow.weights is None else 2
    return whole.adjusted(0, _LINES_ABOVE * line + 2, 0, -lines_below * line - 2)


class Subject(Record, frozen=True):
    """All that the words say about a flow. It stays the same while the flow's numbers change."""

    sizes: list[int]
    first_error_depth: int
    cover: Cover
    loss: str | None
    is_forward_pass: bool
    shows_changes: bool
    has_dead_units: bool
    has_a_true_class: bool

    @classmethod
    def of(cls, flow: Flow, has_dead_units: bool) -> "Subject":
        return cls(
            sizes=[len(values) for values in flow.values],
            first_error_depth=flow.first_error_depth,
            cover=flow.cover,
            loss=flow.loss,
            is_forward_pass=flow.weights is not None,
            shows_changes=flow.shows_changes,
            has_dead_units=has_dead_units,
            has_a_true_class=flow.outputs.classes.target is not None,
        )

    def holds_errors(self, depth: int) -> bool:
        return depth >= self.first_error_depth


class DiagramWords:
    """Writes the words around one painting of a diagram. Those that find no room are left out."""

    def __init__(self, canvas: Canvas, whole: QRectF, columns: list[list[Node]], subject: Subject) -> None:
        self._canvas = canvas
        self._look = canvas.look
        self._whole = whole
        self._columns = columns
        self._subject = subject
        self._sizes = subject.sizes
        self._labels = Labels(canvas, whole)
        self._line_height = self._look.tiny * _LINE_HEIGHT
        # The width that the words of one column, or of one layer of weights, may take.
        self._room = columns[1][0].rect.center().x() - columns[0][0].rect.center().x() - self._look.px(8)

    def write(self) -> None:
        for depth in reversed(range(len(self._columns))):
            self._name_the_column(depth)
        self._name_the_outputs()
        for layer, (sources, targets) in enumerate(pairwise(self._columns)):
            self._name_the_weights(layer, (sources[0].exit.x() + targets[0].entrance.x()) / 2)
        self._write_the_legend()

    def _write_fitting(self, texts: list[Text], centres: list[QPointF], colour: QColor) -> None:
        """Write the first of the texts that is narrow enough, or else the last."""
        size = self._look.tiny
        fitting = (text for text in texts if text_width(self._look.say(text), size) < self._room)
        self._labels.write(next(fitting, texts[-1]), size, centres, colour)

    def _on_line(self, x: float, line: int) -> QPointF:
        return QPointF(x, (line + 0.5) * self._line_height)

    def _name_the_column(self, depth: int) -> None:
        colours = self._look.colours
        nodes = self._columns[depth]
        x = nodes[0].rect.center().x()
        colour = colours.warning if self._subject.holds_errors(depth) else colours.muted
        self._write_fitting(self._column_names(depth), [self._on_line(x, 0)], colour)
        shapes: list[Text] = [f"{self._sizes[depth]}×1"]
        is_hidden = 0 < depth < len(self._sizes) - 1
        # A hidden layer says under its units which of them are in view.
        if len(nodes) < self._sizes[depth] and not is_hidden:
            shapes.insert(0, f"{shapes[0]}, {nodes[0].index + 1}–{nodes[-1].index + 1}")
        self._write_fitting(shapes, [self._on_line(x, 1)], colours.muted)

    def _column_names(self, depth: int) -> list[Text]:
        if depth == 0:
            return [Message("inputs x")]
        if self._subject.holds_errors(depth):
            return [Message("error δ"), "δ"]
        if depth == len(self._sizes) - 1:
            return [Message("logits z"), "z"]
        return [Message("hidden h"), "h"]

    def _name_the_outputs(self) -> None:
        look = self._look
        boxes = boxes_of_outputs(self._columns[-1], round(self._whole.width()))[0]
        start = self._on_line(boxes.probability.left(), 0)
        self._labels.write(Message("probability a"), look.tiny, [start], look.colours.muted, side=1)
        if self._subject.loss is not None:
            loss = Message("loss {value}", value=self._subject.loss)
            place = self._on_line(boxes.name.center().x(), 1) + QPointF(0, look.px(2))
            self._labels.write(loss, look.value, [place], bold=True)

    def _name_the_weights(self, layer: int, x: float) -> None:
        look = self._look
        inputs, units = self._sizes[layer : layer + 2]
        symbol = of_layer("W", layer)
        shape = f"{units}×{inputs}"
        name = Message("weights {symbol}", symbol=symbol)
        if self._labels.write(name, look.tiny, [self._on_line(x, 0)], look.colours.positive):
            self._labels.write(shape, look.tiny, [self._on_line(x, 1)], look.colours.positive)
        else:
            places = [self._on_line(x, 1), self._on_line(x, 0)]
            self._labels.write(f"{symbol} {shape}", look.tiny, places, look.colours.positive)
        counts = layer_parameters(inputs, units, self._subject.cover)
        if counts and self._subject.is_forward_pass:
            above_the_legend = QPointF(x, self._whole.bottom() - 1.5 * self._line_height)
            self._write_fitting(counts, [above_the_legend], look.colours.ink)

    def _write_the_legend(self) -> None:
        look = self._look
        colours = look.colours
        heading = look.tr("Change of weight:") if self._subject.shows_changes else look.tr("Weights:")
        entries = [
            (heading, colours.muted),
            ("━ " + look.tr("positive"), colours.positive),
            ("━ " + look.tr("negative"), colours.negative),
        ]
        if self._subject.has_dead_units:
            entries.append(("✕ " + look.tr("dead ReLU"), colours.warning))
        if self._subject.has_a_true_class:
            entries.append((look.tr("The true class is boxed."), colours.muted))
        box = QRectF(self._whole)
        box.setTop(box.bottom() - self._line_height)
        for text, colour in entries:
            self._canvas.write(box, text, look.tiny, colour)
            box.setLeft(box.left() + text_width(text, look.tiny) + look.px(14))
