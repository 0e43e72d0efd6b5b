"""The bar under the maps: choosing data, or painting it."""

from functools import cache, partial
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from explorer.data.bounds import Bounds
from explorer.data.builtin import REAL_SETS
from explorer.data.split import Recipe, make_data
from explorer.data.toys import TOYS
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import Message
from explorer.scenes import data_edits
from explorer.scenes.scene import Scene, changed
from explorer.ui.controls.buttons import Button, Choice, Segmented, Toggle
from explorer.ui.controls.label import control_label
from explorer.ui.controls.layout import Card, group, row
from explorer.ui.controls.slider import Slider, evenly
from explorer.ui.drawing import box, marker, pen
from explorer.ui.language import say, tr
from explorer.ui.pages.common import classes_stepper
from explorer.ui.panel import Binding, Panel, at
from explorer.ui.player import Player
from explorer.ui.plots.ink import to_pixels
from explorer.ui.theme import Look, colours, look, px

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
_CLASSES: Binding[int] = Binding(lambda scene: scene.experiment.data.classes, data_edits.with_classes)


def recipe_field(name: str) -> Binding[Any]:
    """With the toy set's own default filled in."""

    def get(scene: Scene) -> Any:
        recipe = scene.experiment.data.recipe
        value = getattr(recipe, name)
        return getattr(TOYS.get(recipe.name), name, 0) if value is None else value

    return Binding(get, lambda scene, value: data_edits.with_recipe(scene, **{name: value}))


def _feature_choice(panel: Panel, axis: int) -> Choice:
    def features(scene: Scene) -> dict[str, Message]:
        real = REAL_SETS.get(scene.experiment.data.recipe.name)
        return real.features if real else {}

    def chosen(scene: Scene) -> list[str]:
        keys = {str(title): key for key, title in features(scene).items()}
        return [keys.get(title, "") for title in scene.experiment.data.dataset.axis_names]

    def choose(scene: Scene, key: str) -> Scene:
        axes = chosen(scene)
        if key == axes[1 - axis]:
            axes.reverse()
        axes[axis] = key
        return data_edits.with_recipe(scene, x=axes[0] or None, y=axes[1] or None)

    return Choice(
        panel,
        tr("Feature on the {axis} axis", axis="xy"[axis]),
        Binding(lambda scene: chosen(scene)[axis], choose),
        features,
    )


@cache
def _thumbnail(name: str, side: int, ratio: float, _: Look) -> QPixmap:
    sample, picture = make_data(Recipe(name)), QPixmap(round(side * ratio), round(side * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    pixels = to_pixels(sample.points, Bounds.around(sample.points), QRectF(2, 2, side - 4, side - 4))
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for (x, y), label in zip(pixels.tolist(), sample.labels.tolist(), strict=True):
            painter.fillRect(
                QRectF(x - side / 44, y - side / 44, side / 22, side / 22), look().classes[label]
            )
    return picture


class _Thumbnail(Toggle):
    def __init__(self, panel: Panel, name: str) -> None:
        chosen: Binding[bool] = Binding(
            lambda scene: scene.experiment.data.recipe.name == name,
            lambda scene, _: data_edits.choosing(scene, name),
        )
        super().__init__(panel, "", chosen, say(DATA_NAMES[name]))
        self._data = name
        self.setObjectName(f"data-{name}")
        self.setFixedSize(px(44), px(44))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        c = colours()
        box(
            painter,
            rect,
            c.card,
            pen(c.ink, 2.5) if self.isChecked() else pen(c.muted if self.underMouse() else c.line),
        )
        painter.drawPixmap(0, 0, _thumbnail(self._data, self.width(), self.devicePixelRatioF(), look()))


class _Swatch(Toggle):
    def __init__(self, panel: Panel, index: int) -> None:
        chosen: Binding[bool] = Binding(
            lambda scene: min(scene.maps.paint_class, scene.experiment.data.classes - 1) == index,
            lambda scene, _: changed(scene, "maps", paint_class=index),
        )
        super().__init__(panel, "", chosen, tr("Paint class {number}", number=index + 1))
        self._index = index
        self.setObjectName(f"swatch-{index}")
        self.setFixedSize(px(34), px(34))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        box(
            painter,
            rect,
            colours().card,
            pen(colours().ink, 2.5) if self.isChecked() else pen(colours().line),
        )
        marker(painter, rect.center(), self._index, px(17))


def _start_painting(scene: Scene) -> Scene:
    return changed(scene, "maps", tool="brush", regions="hard" if scene.maps.regions == "hard" else "soft")


class DataBar(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        store = self.store

        def recipe() -> Recipe:
            return player.snapshot.data.recipe

        noise = group(
            control_label(tr("Noise")),
            (Slider(self, tr("Noise"), recipe_field("noise"), evenly(0, 0.5, 0.01)), 1),
        )
        features = group(_feature_choice(self, 0), _feature_choice(self, 1), gap=4)
        regions = {"soft": tr("Soft"), "hard": tr("Hard"), "confusion": tr("Confusion")}
        layout = row(
            row(*(_Thumbnail(self, name) for name in DATA_NAMES), gap=3),
            row(
                Button(tr("Paint"), lambda: store.edit(_start_painting)),
                Button(tr("Import…"), lambda: store.requested.emit("import")),
                gap=4,
            ),
            classes_stepper(self, _CLASSES, lambda _: recipe().is_toy),
            self.when(lambda _: recipe().is_toy, noise),
            self.when(lambda _: recipe().is_real, features),
            None,
            Button(tr("New seed"), lambda: store.edit(data_edits.with_next_seed)),
            Segmented(self, at("maps.regions"), regions),
        )
        self.setLayout(row(Card(layout, across=8, height=54, down=4)))


class PaintBar(Panel):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        tools = {"brush": tr("Brush"), "point": tr("Point"), "move": tr("Move"), "erase": tr("Eraser")}
        swatches = [
            self.when(partial(_has_class, index=index), _Swatch(self, index))
            for index in range(MAX_SHOWN_CLASSES)
        ]
        layout = row(
            Segmented(self, at("maps.tool"), tools),
            row(*swatches, gap=3),
            classes_stepper(self, _CLASSES),
            None,
            Button(tr("Undo"), self.store.history.undo),
            Button(tr("Empty canvas"), lambda: self.store.edit(data_edits.blank_canvas)),
            Button(tr("Done"), lambda: self.change(at("maps.tool"), "probe")),
            gap=12,
        )
        self.setLayout(row(Card(layout, across=8, height=54, down=4)))


def _has_class(scene: Scene, index: int) -> bool:
    return index < scene.experiment.data.classes
