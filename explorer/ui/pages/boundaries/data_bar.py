"""The bar under the maps: choosing data, or painting it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Literal, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPixmap

from explorer.data.builtin import REAL_SETS
from explorer.data.split import Recipe, make_data
from explorer.lessons.scene import Scene
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import Message
from explorer.text import Text
from explorer.topics.boundaries import edits
from explorer.topics.boundaries.state import EXPERIMENT, MAPS, Tool
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.charts.ink import clear_pixmap, to_pixels
from explorer.ui.live.binding import Binding, across, option, setter
from explorer.ui.live.controls import Choice, Slider, Toggle, segmented
from explorer.ui.live.panel import Context, Panel
from explorer.ui.style.canvas import Canvas
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import Plate, group, row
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
    return across(
        lambda states: field(edits.current_recipe(states)),
        lambda states, value: edits.with_recipe(states, changed(edits.current_recipe(states), value)),
    )


# Both are None for data that is no toy, and then their controls are hidden.
_NOISE, _POINTS = recipe_field(lambda recipe: recipe.noise), recipe_field(lambda recipe: recipe.points)
NOISE: Binding[float] = Binding(lambda scene: _NOISE.get(scene) or 0, _NOISE.set)
POINTS: Binding[int] = Binding(lambda scene: _POINTS.get(scene) or 0, _POINTS.set)
_CLASSES = across(lambda states: states[EXPERIMENT].data.classes, edits.with_classes)
_TOOL = option(MAPS, lambda maps: maps.tool)


def _features(scene: Scene) -> dict[str, Message]:
    real = REAL_SETS.get(scene[EXPERIMENT].data.recipe.name)
    return real.features if real else {}


def _chosen_features(scene: Scene) -> list[str]:
    keys = {str(title): key for key, title in _features(scene).items()}
    return [keys.get(title, "") for title in scene[EXPERIMENT].data.dataset.axis_names]


def _feature_choice(panel: Panel, axis: int) -> Choice[str]:
    def choose(scene: Scene, key: str) -> Scene:
        axes = _chosen_features(scene)
        if key == axes[1 - axis]:
            axes.reverse()
        axes[axis] = key
        recipe = replace(edits.current_recipe(scene.states), x=axes[0] or None, y=axes[1] or None)
        return scene.edited(lambda states: edits.with_recipe(states, recipe))

    name = Message("Feature on the {axis} axis", axis="xy"[axis])
    return Choice(panel, name, Binding(lambda scene: _chosen_features(scene)[axis], choose), _features)


@lru_cache(maxsize=32)
def _thumbnail(name: str, side: int, ratio: float, look: Look) -> QPixmap:
    data, picture = make_data(Recipe(name)), clear_pixmap(side, side, ratio)
    pixels = to_pixels(data.points, data.bounds, QRectF(2, 2, side - 4, side - 4))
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
        chosen = across(
            lambda s: s[EXPERIMENT].data.recipe.name == name, lambda s, _: edits.choosing(s, name)
        )
        super().__init__(panel, "", chosen, DATA_NAMES[name])
        self._data = name
        self.setObjectName(f"data-{name}")
        self.setFixedSize(self.look.px(42), self.look.px(42))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        super().paint(canvas, rect)
        canvas.drawPixmap(0, 0, _thumbnail(self._data, self.width(), self.devicePixelRatioF(), self.look))


class _Swatch(_PictureToggle):
    def __init__(self, panel: Panel, index: int) -> None:
        chosen: Binding[bool] = Binding(
            lambda scene: min(scene[MAPS].paint_class, _CLASSES.get(scene) - 1) == index,
            lambda scene, _: scene.having(MAPS, replace(scene[MAPS], paint_class=index)),
        )
        super().__init__(panel, "", chosen, Message("Paint class {number}", number=index + 1))
        self._index = index
        self.setObjectName(f"swatch-{index}")
        self.setFixedSize(self.look.px(34), self.look.px(34))

    def paint(self, canvas: Canvas, rect: QRectF) -> None:
        super().paint(canvas, rect)
        canvas.marker(rect.center(), self._index, self.look.px(17))


def _start_painting(scene: Scene) -> Scene:
    return _TOOL.set(scene, "brush").showing("boundaries", "side-by-side")


class DataBar(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look, store = self.look, self.store

        def recipe() -> Recipe:
            return self.player.snapshot.data.recipe

        noise = group(
            control_label(look, Message("Noise")),
            (Slider(self, Message("Noise"), NOISE, evenly(0, 0.5, 0.01)), 1),
        )
        regions: dict[Literal["soft", "hard"], Text] = {"soft": Message("Soft"), "hard": Message("Hard")}
        paint = Button(look, Message("Paint"), lambda: store.edit(_start_painting))
        layout = row(
            row(*(_Thumbnail(self, name) for name in DATA_NAMES), gap=3),
            row(paint, Button(look, Message("Import…"), lambda: store.requested.emit("import")), gap=4),
            classes_stepper(self, _CLASSES, lambda _: recipe().is_toy),
            self.when(lambda _: recipe().is_toy, noise),
            self.when(
                lambda _: recipe().is_real, group(_feature_choice(self, 0), _feature_choice(self, 1), gap=4)
            ),
            None,
            Button(look, Message("New seed"), lambda: store.edit_states(edits.with_next_seed)),
            segmented(self, option(MAPS, lambda maps: maps.regions), regions),
        )
        self.setLayout(row(Plate(look, layout, across=8, down=3, height=48)))


def _has_class(scene: Scene, index: int) -> bool:
    return index < _CLASSES.get(scene)


class PaintBar(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        look = self.look
        tools: dict[Tool, Text] = {
            "brush": Message("Brush"),
            "point": Message("Point"),
            "move": Message("Move"),
            "erase": Message("Eraser"),
        }
        swatches = [
            self.when(partial(_has_class, index=k), _Swatch(self, k)) for k in range(MAX_SHOWN_CLASSES)
        ]
        layout = row(
            segmented(self, _TOOL, tools),
            row(*swatches, gap=3),
            classes_stepper(self, _CLASSES),
            None,
            Button(look, Message("Undo"), self.store.history.undo),
            Button(look, Message("Empty canvas"), lambda: self.store.edit_states(edits.blank_canvas)),
            Button(look, Message("Done"), lambda: self.change(_TOOL, "probe")),
            gap=12,
        )
        self.setLayout(row(Plate(look, layout, across=8, down=3, height=48)))
