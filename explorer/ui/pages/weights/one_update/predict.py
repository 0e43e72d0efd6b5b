"""The first card of an update: the prediction against the target, which gives each class's error."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.parts import part
from explorer.topics.readings import Numbers
from explorer.topics.weights.blocks import Place
from explorer.topics.weights.linear import BIAS, INPUTS
from explorer.topics.weights.one_update.readings import SYMBOLS, Prediction, read_prediction
from explorer.topics.weights.one_update.state import BATCH_SIZE, CLASSES, UPDATE, Update
from explorer.ui.cards.card import Card
from explorer.ui.charts.bars import BarChart
from explorer.ui.charts.columns import Columns
from explorer.ui.charts.patches import Patch
from explorer.ui.live.binding import bind, is_option, option
from explorer.ui.live.controls import Toggle
from explorer.ui.live.panel import Context, Panel
from explorer.ui.pages.weights.cells import Cell, Surround, heading_of
from explorer.ui.pages.weights.number_grid import NumberGrid
from explorer.ui.style.canvas import CENTRE, Canvas
from explorer.ui.widgets.layout import column, group
from explorer.values import replace

TRUE_CLASS = bind(UPDATE, lambda update: update.labels[update.shown_example], Update.with_label)
EXAMPLE = option(UPDATE, lambda update: update.example)
_MARKER_ROOM = 16
_LOGIT_COLUMN = BIAS + 1


class ErrorBars(BarChart):
    """The probabilities, with a dark line at each one's target. What the true class lacks of it is pale."""

    part_kinds = ("probability", "error")
    # The class whose name has been clicked.
    name_clicked = Signal(int)
    _true_probability: tuple[float, str] | None = None

    def show_prediction(self, prediction: Prediction) -> None:
        bars = prediction.bars
        target = bars.classes.target
        self._true_probability = None
        if bars.heights and target is not None:
            self._true_probability = bars.heights[target], prediction.probabilities[target]
        self.show_bars(bars)

    def paint_bar(self, canvas: Canvas, columns: Columns, index: int, height: float, before: float) -> None:
        target = 1.0 if index == columns.classes.target else 0.0
        super().paint_bar(canvas, columns, index, height, target)
        reach = min(columns.bar(index, 1).width() / 2 + self.look.px(6), columns.width / 2 - 1)
        centre = QPointF(columns.x(index), columns.y(target))
        canvas.line(centre - QPointF(reach, 0), centre + QPointF(reach, 0), self.look.colours.ink, 4)

    def paint(self, canvas: Canvas) -> None:
        """A wrong class's error is its probability. The true class's is not, so its bar says that too."""
        super().paint(canvas)
        if self._true_probability is None:
            return
        height, text = self._true_probability
        columns = self.columns()
        assert columns.classes.target is not None
        # It goes in whichever part of the bar is taller, next to where the two meet.
        line = 1.4 * self.look.value
        top = columns.y(height) + 2 if height > 0.5 else columns.y(height) - line - 2
        bar = columns.bar(columns.classes.target, 1)
        box = QRectF(bar.left() + 2, top, bar.width() - 4, line)
        canvas.box(box, self.look.colours.card, radius=4)
        canvas.write(box, text, self.look.value, align=CENTRE)

    def label_height(self, columns: Columns, index: int, height: float) -> float:
        return 1 if index == columns.classes.target else height

    def mousePressEvent(self, event: QMouseEvent) -> None:
        columns = self.columns()
        for index in range(len(columns.classes)):
            if event.button() == Qt.MouseButton.LeftButton and columns.name_box(index).contains(
                event.position()
            ):
                self.name_clicked.emit(index)


def _column_of(place: Place) -> int:
    """The column of [W b] that a cell of W or of b is in."""
    return BIAS if place.key == "b" else place.column


def _choose(scene: Scene, place: Place) -> Scene:
    update = replace(scene[UPDATE], row=place.row)
    if place.key != "z":
        update = replace(update, column=_column_of(place))
    return scene.having(UPDATE, update)


def _edit(scene: Scene, place: Place, value: float) -> Scene:
    return scene.having(UPDATE, scene[UPDATE].with_entry(place.row, _column_of(place), value))


class ModelGrid(NumberGrid):
    """W and b, which can be dragged or typed, beside the logits that they give."""

    def __init__(self, panel: Panel, name: Text) -> None:
        super().__init__(panel, name, _choose, _edit, Place("W", 0, 0))
        self._prediction: Prediction | None = None
        self._row_height = self.look.value * 1.5
        self.setFixedHeight(round(self._row_height * (CLASSES + 1)))

    def show_prediction(self, prediction: Prediction) -> None:
        self._prediction = prediction
        self.cells_changed()

    def _box(self, row: int, column: int, span: int = 1) -> QRectF:
        """The box of a cell. The columns are w₁, w₂, b and z, and row −1 has their headings."""
        left = self.look.px(_MARKER_ROOM)
        width = (self.width() - left) / (_LOGIT_COLUMN + 1)
        return QRectF(left + column * width, (row + 1) * self._row_height, span * width, self._row_height)

    def make_cells(self) -> list[Cell]:
        prediction = self._prediction
        if prediction is None:
            return []
        cells = []
        for row, name in enumerate(prediction.bars.classes.names):
            for block in (prediction.W, prediction.b):
                assert block.values is not None
                for index, value in enumerate(block.values[row].tolist()):
                    place = Place(block.key, row, index)
                    column = _column_of(place)
                    spoken = Message("{symbol} of {name}", symbol=SYMBOLS[column], name=name)
                    is_chosen = (row, column) == (prediction.row, prediction.column)
                    edge = self.look.colours.ink if is_chosen else None
                    text = block.texts[row][index]
                    cells.append(Cell(place, self._box(row, column), text, spoken, value, edge=edge))
        return cells

    def make_surround(self) -> Surround:
        prediction = self._prediction
        assert prediction is not None
        captions = [
            heading_of(prediction.W, self._box(-1, 0, INPUTS)),
            heading_of(prediction.b, self._box(-1, BIAS)),
            heading_of(prediction.z, self._box(-1, _LOGIT_COLUMN)),
        ]
        markers = {row: QPointF(self.look.px(8), self._box(row, 0).center().y()) for row in range(CLASSES)}
        return Surround(captions, markers)

    def patches(self) -> Iterator[Patch]:
        yield from super().patches()
        for row in range(CLASSES):
            yield Patch(self._box(row, _LOGIT_COLUMN), [part("class", row), part("logit", row)])

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self._prediction:
            for row, (text,) in enumerate(self._prediction.z.texts):
                canvas.write(self._box(row, _LOGIT_COLUMN), text, self.look.value, align=CENTRE)


class PredictCard(Card):
    """The model, and one example's logits, probabilities and errors. A batch has three to choose from."""

    id = "update-predict"
    title = Message("1  Predict")
    full_title = Message("The errors before an update")
    width_wanted = 360

    def __init__(self, context: Context) -> None:
        super().__init__(context, Message("Error = probability − target"))
        self.grid = ModelGrid(self, Message("Weights and biases"))
        self.chart = ErrorBars(self.look, Message("Error of each class"), context.motion)
        self.chart.name_clicked.connect(lambda index: self.change(TRUE_CLASS, index))
        examples = group(*map(self._example_button, range(BATCH_SIZE)), gap=2)
        self.when(lambda scene: scene[UPDATE].batch, examples)
        self.lay_out(column(self.grid, (self.chart, 1), gap=4), examples, across=12)

    def _example_button(self, index: int) -> Toggle:
        name = Message("Show example {number}", number=index + 1)
        return Toggle(self, str(index + 1), is_option(EXAMPLE, index), name, height=28)

    def draw(self, scene: Scene) -> None:
        update = scene[UPDATE]
        prediction = read_prediction(update, scene.cover)
        self.grid.show_prediction(prediction)
        self.chart.show_prediction(prediction)
        if update.batch:
            self.heading.line.show_text(Message("The errors of example {number}", number=update.example + 1))
        else:
            self.heading.line.show_text(Message("Error = probability − target"))

    def numbers(self, scene: Scene) -> Numbers:
        return read_prediction(scene[UPDATE], scene.cover).numbers()
