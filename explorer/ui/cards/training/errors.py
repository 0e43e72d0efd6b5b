"""The cards of a model's errors: the confusion matrix, and the points that cost the most."""

from PySide6.QtWidgets import QWidget

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.readings import Numbers
from explorer.topics.training.errors import Confusion, WorstPoint, read_confusion, worst_points
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.readings import classes_of, held_out_name
from explorer.ui.cards.card import Card
from explorer.ui.cards.training.confusion_chart import ConfusionChart
from explorer.ui.live.binding import run_option
from explorer.ui.live.controls import Choice
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import LEFT
from explorer.ui.widgets.editable_table import EditableTable
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.table import Cell, Column
from explorer.values import replace

_MARKED_CELL = run_option(lambda options: options.marked_cell)
_INSPECTED = run_option(lambda options: options.inspected)


def inspected_model(panel: Panel, view: str) -> QWidget:
    """The menu that chooses whose errors are shown. It appears only on the given view."""
    models = {model: readout.label for model, readout in MODEL_READOUTS.items()}
    choice = Choice(panel, Message("Model"), _INSPECTED, lambda _: models)
    return panel.control(choice, "options", lambda scene: scene.view == view)


class ConfusionCard(Card):
    """The confusion matrix of the inspected model. Choosing a cell marks its points."""

    id = "confusion"
    title = Message("Confusion matrix")
    width_wanted = 560

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", lines=3)
        self.chart = ConfusionChart(self.look, self.title)
        self.chart.clicked.connect(lambda cell: self.change(_MARKED_CELL, cell, self.chart))
        self.chart.stepped.connect(lambda cell: self.change(_MARKED_CELL, cell, self.chart, repeats=True))
        self._drawn: object = None
        self.lay_out(column(self.chart), across=12, down=6)

    def draw(self, scene: Scene) -> None:
        snapshot = self.player.snapshot
        drawn = (snapshot, scene.run_options, scene.cover)
        if drawn == self._drawn:
            return
        self._drawn = drawn
        self.chart.show_confusion(self._read(scene), scene.run_options.marked_cell)
        name = held_out_name(snapshot.experiment) if snapshot.data.is_test.any() else Message("training")
        self.heading.line.show_text(
            Message(
                "Click a cell to see its {name} points. Recall: how much of a true class is found. "
                "Precision: how often a predicted class is right.",
                name=name,
            )
        )

    def numbers(self, scene: Scene) -> Numbers:
        return self._read(scene).numbers()

    def _read(self, scene: Scene) -> Confusion:
        return read_confusion(self.player.snapshot, scene.run_options.inspected, scene.cover)


class WorstCard(Card):
    """The points with the highest loss. Choosing one selects it on the map."""

    id = "worst"
    title = Message("Highest losses")

    def __init__(self, context: Context) -> None:
        line = Message("Click a point to find it on the map. Hollow ones are not trained on.")
        super().__init__(context, line, lines=2)
        self.table = EditableTable(self.look, self.title, self._select, size=self.look.value, tallest_row=50)
        self.table.current = (0, 0)
        self._drawn: object = None
        self.lay_out(column(self.table), across=10, down=6)

    def draw(self, scene: Scene) -> None:
        maps = scene.map_options
        drawn = (self.player.snapshot, maps, scene.cover)
        if drawn == self._drawn:
            return
        self._drawn = drawn
        points = self._read(scene)
        indices = [point.index for point in points]
        selected_row = -1
        if maps.probe is None and maps.probe_index in indices:
            selected_row = indices.index(maps.probe_index)
        self.table.show_columns(self._columns(points), highlight=selected_row)

    def _columns(self, points: list[WorstPoint]) -> list[Column]:
        classes = classes_of(self.player.snapshot.data)
        truths = []
        guesses = []
        losses = []
        for point in points:
            true_name = classes.short_name(point.truth)
            truths.append(Cell(true_name, marker=point.truth, hollow=point.held_out, is_name=True))
            guesses.append(Cell(classes.short_name(point.guess), marker=point.guess, is_name=True))
            losses.append(Cell(point.loss, bold=True))
        return [
            Column(Message("True"), truths, 1.1, LEFT),
            Column(Message("Predicted"), guesses, 1.1, LEFT),
            Column(Message("Loss"), losses, 0.85),
        ]

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text() or [[Message("Loss")]]

    def _read(self, scene: Scene) -> list[WorstPoint]:
        return worst_points(self.player.snapshot, scene.map_options.inspected, scene.cover)

    def _select(self, row: int, _column: int) -> None:
        points = self._read(self.store.scene)
        if row < len(points):
            maps = self.store.scene.map_options
            maps = replace(maps.with_probe_on(points[row].index), marked_cell=None)
            self.store.edit(lambda scene: scene.with_map_options(maps), self.table, repeats=True)
