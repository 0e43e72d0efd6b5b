"""Each of the two models, as a map or as a confusion matrix."""

from typing import ClassVar

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.runs.experiment import ModelName
from explorer.topics.boundaries.readings import read_confusion
from explorer.topics.readings import Numbers
from explorer.ui.cards.training.model_card import MapCard, ModelCard
from explorer.ui.live.panel import Context
from explorer.ui.style.canvas import CENTRE
from explorer.ui.style.look import mixed
from explorer.ui.widgets.label import caption
from explorer.ui.widgets.table import Cell, Column, NumberTable, class_column


class _Map(MapCard):
    shown: ClassVar[ModelName]

    def __init__(self, context: Context) -> None:
        super().__init__(context, self.shown)

    def model(self, scene: Scene) -> ModelName:
        return self.shown


class _Errors(ModelCard):
    shown: ClassVar[ModelName]

    def __init__(self, context: Context) -> None:
        table = NumberTable(context.look, Message("Confusion"))
        note = caption(context.look, Message("Rows: the true class. Columns: the predicted class."))
        super().__init__(context, self.shown, table, note)
        self.table = table

    def model(self, scene: Scene) -> ModelName:
        return self.shown

    def draw(self, scene: Scene) -> None:
        super().draw(scene)
        names, c = self.player.snapshot.data.dataset.class_names, self.look.colours
        columns = [class_column("", names, max(len(names) * 0.35, 1))]
        if confusion := read_confusion(self.player.snapshot, self.shown, scene.cover):
            for guess, (counts, shares) in enumerate(zip(confusion[0].T, confusion[1].T, strict=True)):
                cells = [
                    Cell(
                        str(count),
                        bold=k == guess,
                        fill=mixed(c.ground, c.good if k == guess else c.warning, 0.45 * share),
                    )
                    for k, (count, share) in enumerate(zip(counts, shares, strict=True))
                ]
                columns.append(Column(names[guess], cells, 1, CENTRE, marker=guess))
        self.table.show_columns(columns)

    def numbers(self, scene: Scene) -> Numbers:
        return self.table.rows_of_text()


class LinearMap(_Map):
    id, title, shown = "linear", Message("Linear"), "linear"


class HiddenMap(_Map):
    id, title, shown = "hidden", Message("Hidden layer"), "hidden"


class LinearErrors(_Errors):
    id, title, shown = "linear-errors", Message("Linear"), "linear"


class HiddenErrors(_Errors):
    id, title, shown = "hidden-errors", Message("Hidden layer"), "hidden"
