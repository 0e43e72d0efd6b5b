"""Choosing the data, or painting it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from explorer.data.bounds import Bounds
from explorer.data.builtin import REAL_SETS
from explorer.data.split import Recipe, make_data
from explorer.lessons.scene import Scene
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import Message
from explorer.notation.typed import parse_whole
from explorer.text import Text, one_line
from explorer.topics.training import edits
from explorer.topics.training.maps import PaintingTool
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.charts.ink import clear_pixmap, to_pixels
from explorer.ui.live.binding import Binding, map_option, of_mapped_run, setter
from explorer.ui.live.controls import (
    Choice,
    Switcher,
    Toggle,
    number_field,
    segmented,
    slider_with_field,
    typed_field,
)
from explorer.ui.live.panel import Panel
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import caption, labelled
from explorer.ui.widgets.layout import Item, column, group, row
from explorer.ui.widgets.slider import evenly
from explorer.values import replace

T = TypeVar("T")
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


def recipe_field(field: Callable[[Recipe], T]) -> Binding[T]:
    changed = setter(Recipe, field)
    return of_mapped_run(
        lambda run: field(edits.current_recipe(run)),
        lambda run, value: edits.with_recipe(run, changed(edits.current_recipe(run), value)),
    )


# Both are None for data that is no toy, and then their controls are hidden.
_NOISE, _POINTS = recipe_field(lambda recipe: recipe.noise), recipe_field(lambda recipe: recipe.points)
NOISE: Binding[float] = Binding(lambda scene: _NOISE.get(scene) or 0, _NOISE.set)
POINTS: Binding[int] = Binding(lambda scene: _POINTS.get(scene) or 0, _POINTS.set)
_CLASSES = of_mapped_run(lambda run: run.experiment.data.classes, edits.with_classes)
_TOOL = map_option(lambda maps: maps.painting_tool)


def _features(scene: Scene) -> dict[str, Message]:
    real = REAL_SETS.get(scene.experiment.data.recipe.name)
    return real.features if real else {}


def _chosen_features(scene: Scene) -> list[str]:
    keys = {str(title): key for key, title in _features(scene).items()}
    return [keys.get(title, "") for title in scene.experiment.data.dataset.axis_names[:2]] + [""]


def _feature_choice(panel: Panel, axis: int) -> Choice[str]:
    def choose(scene: Scene, key: str) -> Scene:
        axes = _chosen_features(scene)[:2]
        if key == axes[1 - axis]:
            axes.reverse()
        axes[axis] = key
        recipe = replace(edits.current_recipe(scene.mapped_run), x=axes[0] or None, y=axes[1] or None)
        return scene.with_run_edited(lambda run: edits.with_recipe(run, recipe))

    name = Message("Feature on the {axis} axis", axis="xy"[axis])
    return Choice(panel, name, Binding(lambda scene: _chosen_features(scene)[axis], choose), _features, 30)


@lru_cache(maxsize=32)
def _thumbnail(name: str, side: int, ratio: float, look: Look) -> QPixmap:
    data, picture = make_data(Recipe(name)), clear_pixmap(side, side, ratio)
    pixels = to_pixels(data.points, Bounds.around(data.points), QRectF(2, 2, side - 4, side - 4))
    with Canvas(picture, look) as canvas:
        for (x, y), label in zip(pixels.tolist(), data.labels.tolist(), strict=True):
            canvas.fillRect(QRectF(x - side / 44, y - side / 44, side / 22, side / 22), look.classes[label])
    return picture


class _PictureToggle(Toggle):
    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        c = self.look.colours
        edge = (
            canvas.stroke(c.ink, 2.5)
            if self.isChecked()
            else canvas.stroke(c.muted if self.underMouse() else c.line)
        )
        canvas.box(rect, c.card, edge)


class _Thumbnail(_PictureToggle):
    def __init__(self, panel: Panel, name: str) -> None:
        chosen = of_mapped_run(
            lambda run: run.experiment.data.recipe.name == name,
            lambda run, _: edits.with_built_in_data(run, name),
        )
        super().__init__(panel, "", chosen, DATA_NAMES[name])
        self._data = name
        self.setObjectName(f"data-{name}")
        self.setFixedSize(self.look.px(58), self.look.px(58))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        super().paint(canvas, rect)
        canvas.drawPixmap(0, 0, _thumbnail(self._data, self.width(), self.devicePixelRatioF(), self.look))


class _Swatch(_PictureToggle):
    def __init__(self, panel: Panel, index: int) -> None:
        chosen: Binding[bool] = Binding(
            lambda scene: min(scene.map_options.paint_class, _CLASSES.get(scene) - 1) == index,
            lambda scene, _: scene.with_map_options(replace(scene.map_options, paint_class=index)),
        )
        super().__init__(panel, "", chosen, Message("Paint class {number}", number=index + 1))
        self._index = index
        self.setObjectName(f"swatch-{index}")
        self.setFixedSize(self.look.px(46), self.look.px(46))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        super().paint(canvas, rect)
        canvas.marker(rect.center(), self._index, self.look.px(17))


def _class_name(panel: Panel) -> QWidget:
    """A class is chosen, and then its name can be typed over."""
    look, chosen = panel.look, map_option(lambda maps: maps.paint_class)
    index: Binding[int] = Binding(lambda scene: min(chosen.get(scene), _CLASSES.get(scene) - 1), chosen.set)

    def names(scene: Scene) -> dict[int, Text]:
        return {k: one_line(name, 6) for k, name in enumerate(scene.experiment.data.dataset.class_names)}

    def rename(name: str) -> bool:
        return panel.store.edit(
            lambda s: s.with_run_edited(lambda run: edits.with_class_name(run, index.get(s), name)), field
        )

    field: Field = Field(look, Message("Class name"), rename, look.control)
    field.setMaxLength(200)
    field.setFixedSize(look.px(110), look.px(30))
    panel.watch(lambda scene: field.show_text(scene.experiment.data.dataset.class_names[index.get(scene)]))
    return labelled(
        look, Message("Rename"), Choice(panel, Message("Class to rename"), index, names, 30), field
    )


def data_controls(panel: Panel) -> list[Item]:
    look, store = panel.look, panel.store

    def is_toy(_: Scene) -> bool:
        return panel.player.snapshot.data.recipe.is_toy

    def is_real(_: Scene) -> bool:
        return panel.player.snapshot.data.recipe.is_real

    thumbnails = [_Thumbnail(panel, name) for name in DATA_NAMES]
    points = labelled(
        look, Message("Points"), typed_field(panel, Message("Points"), POINTS, str, parse_whole)
    )
    noise = slider_with_field(panel, Message("Noise"), NOISE, evenly(0, 0.5, 0.01))
    features = group(column(_feature_choice(panel, 0), _feature_choice(panel, 1), gap=3))
    share = number_field(panel, Message("Test share"), recipe_field(lambda recipe: recipe.test_fraction))
    seed = of_mapped_run(lambda run: run.experiment.settings.seed, edits.with_seed)
    new_seed = Button(
        look,
        Message("New seed"),
        lambda: store.edit(lambda scene: scene.with_run_edited(edits.with_next_seed)),
        height=30,
    )
    return [
        row(*thumbnails[:5], None, gap=3),
        row(
            *thumbnails[5:],
            (Button(look, Message("Import…"), lambda: store.requested.emit("import"), height=58), 1),
            gap=3,
        ),
        panel.when(is_toy, group(classes_stepper(panel, _CLASSES, height=28), (points, 1), gap=10)),
        panel.when(is_toy, noise),
        panel.when(
            is_toy,
            Switcher(panel, Message("The last class is rare (5%)"), recipe_field(lambda recipe: recipe.rare)),
        ),
        panel.when(
            is_real,
            Switcher(panel, Message("Use all four features"), recipe_field(lambda recipe: recipe.whole)),
        ),
        panel.when(lambda scene: is_real(scene) and scene.experiment.data.features == 2, features),
        labelled(look, Message("Test share"), share),
        labelled(
            look, Message("Seed"), typed_field(panel, Message("Seed"), seed, str, parse_whole), new_seed
        ),
        _class_name(panel),
    ]


def _has_class(scene: Scene, index: int) -> bool:
    return index < _CLASSES.get(scene)


def paint_controls(panel: Panel) -> list[Item]:
    look, store = panel.look, panel.store
    tools: dict[PaintingTool, Text] = {
        "brush": Message("Brush"),
        "point": Message("Point"),
        "move": Message("Move"),
        "erase": Message("Eraser"),
    }
    swatches = [panel.when(partial(_has_class, index=k), _Swatch(panel, k)) for k in range(MAX_SHOWN_CLASSES)]
    empty = Button(
        look,
        Message("Empty canvas"),
        lambda: store.edit(lambda scene: scene.with_run_edited(edits.with_blank_canvas)),
    )
    brushes = column(
        segmented(panel, _TOOL, tools),
        row(*swatches[:5], None, gap=4),
        row(*swatches[5:], None, gap=4),
        classes_stepper(panel, _CLASSES),
        _class_name(panel),
        gap=3,
    )
    why_not = caption(look, Message("Only data with two features can be painted."), lines=2)
    return [
        panel.when(lambda scene: scene.experiment.data.features == 2, group(brushes)),
        panel.when(lambda scene: scene.experiment.data.features != 2, why_not),
        row(Button(look, Message("Undo"), store.undo), empty, gap=4),
    ]
