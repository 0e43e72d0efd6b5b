"""The drawer Paint: the tools and the classes with which a person makes their own data."""

from functools import partial

from explorer.lessons.scene import Scene
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.training import edits
from explorer.topics.training.maps import PaintingTool
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.cards.training.data_drawer import CLASSES, class_name_controls
from explorer.ui.cards.training.thumbnails import Swatch
from explorer.ui.live.binding import map_option
from explorer.ui.live.controls import segmented
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import caption
from explorer.ui.widgets.layout import Item, column, group, row

_TOOLS: dict[PaintingTool, Text] = {
    "brush": Message("Brush"),
    "point": Message("Point"),
    "move": Message("Move"),
    "erase": Message("Eraser"),
}
_SWATCHES_IN_A_ROW = 5


def paint_controls(panel: Panel) -> list[Item]:
    """The drawer's controls, from top to bottom."""
    look = panel.look

    def empty_the_canvas() -> None:
        panel.store.edit(lambda scene: scene.with_run_edited(edits.with_blank_canvas))

    swatches = [
        panel.when(partial(_has_class, index=index), Swatch(panel, index))
        for index in range(MAX_SHOWN_CLASSES)
    ]
    brushes = column(
        segmented(panel, map_option(lambda maps: maps.painting_tool), _TOOLS),
        row(*swatches[:_SWATCHES_IN_A_ROW], None, gap=4),
        row(*swatches[_SWATCHES_IN_A_ROW:], None, gap=4),
        classes_stepper(panel, CLASSES),
        class_name_controls(panel),
        gap=3,
    )
    why_not = caption(look, Message("Only data with two features can be painted."), lines=2)
    undo = Button(look, Message("Undo"), panel.store.undo)
    empty = Button(look, Message("Empty canvas"), empty_the_canvas)
    return [
        panel.when(lambda scene: scene.experiment.data.features == 2, group(brushes)),
        panel.when(lambda scene: scene.experiment.data.features != 2, why_not),
        row(undo, empty, gap=4),
    ]


def _has_class(scene: Scene, index: int) -> bool:
    return index < CLASSES.get(scene)
