"""Buttons with a picture in place of a word: a thumbnail for each data set, and a swatch for each class."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPixmap

from explorer.data.bounds import Bounds
from explorer.data.split import Recipe, make_data
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.training import edits
from explorer.ui.charts.ink import clear_pixmap, to_pixels
from explorer.ui.live.binding import Binding, map_option, of_mapped_run
from explorer.ui.live.controls import Toggle
from explorer.ui.live.panel import Panel
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look

DATA_NAMES = {
    "spiral": Message("Spiral"),
    "blobs": Message("Blobs"),
    "rings": Message("Rings"),
    "moons": Message("Moons"),
    "xor": Message("XOR"),
    "checkerboard": Message("Checkerboard"),
    "iris": Message("Iris flowers"),
    "penguins": Message("Palmer penguins"),
}


def _chosen_class(scene: Scene) -> int:
    return min(scene.map_options.paint_class, scene.experiment.data.classes - 1)


# The class that is painted with, and whose name can be typed over.
CHOSEN_CLASS: Binding[int] = Binding(_chosen_class, map_option(lambda maps: maps.paint_class).set)


class _PictureToggle(Toggle):
    """A square button that has a heavy frame while it is chosen."""

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        colours = self.look.colours
        if self.isChecked():
            edge = canvas.stroke(colours.ink, 2.5)
        elif self.underMouse():
            edge = canvas.stroke(colours.muted)
        else:
            edge = canvas.stroke(colours.line)
        canvas.box(rect, colours.card, edge)


class Thumbnail(_PictureToggle):
    """The button that chooses a built-in data set. It shows the set's points."""

    def __init__(self, panel: Panel, name: str) -> None:
        is_chosen = of_mapped_run(
            lambda run: run.experiment.data.recipe.name == name,
            lambda run, _: edits.with_built_in_data(run, name),
        )
        super().__init__(panel, "", is_chosen, DATA_NAMES[name])
        self._data_name = name
        self.setObjectName(f"data-{name}")
        self.setFixedSize(self.look.px(58), self.look.px(58))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        super().paint(canvas, rect)
        canvas.drawPixmap(
            0, 0, _picture_of(self._data_name, self.width(), self.devicePixelRatioF(), self.look)
        )


class Swatch(_PictureToggle):
    """The button that chooses a class to paint with. It shows the class's marker."""

    def __init__(self, panel: Panel, index: int) -> None:
        is_chosen: Binding[bool] = Binding(
            lambda scene: CHOSEN_CLASS.get(scene) == index,
            lambda scene, _: CHOSEN_CLASS.set(scene, index),
        )
        super().__init__(panel, "", is_chosen, Message("Paint class {number}", number=index + 1))
        self._index = index
        self.setObjectName(f"swatch-{index}")
        self.setFixedSize(self.look.px(46), self.look.px(46))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        super().paint(canvas, rect)
        canvas.marker(rect.center(), self._index, self.look.px(17))


@lru_cache(maxsize=32)
def _picture_of(data_name: str, side: int, density: float, look: Look) -> QPixmap:
    """A built-in data set as tiny squares in its classes' colours."""
    data = make_data(Recipe(data_name))
    pixels = to_pixels(data.points, Bounds.around(data.points), QRectF(2, 2, side - 4, side - 4))
    dot = side / 22
    picture = clear_pixmap(side, side, density)
    with Canvas(picture, look) as canvas:
        for (x, y), label in zip(pixels.tolist(), data.labels.tolist(), strict=True):
            canvas.fillRect(QRectF(x - dot / 2, y - dot / 2, dot, dot), look.classes[label])
    return picture
