"""The drawer Data: choosing a data set, and how it is made and split."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from explorer.data.builtin import REAL_SETS
from explorer.data.split import Recipe
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.notation.typed import parse_whole
from explorer.text import Text, one_line
from explorer.topics.training import edits
from explorer.topics.training.readings import real_feature_keys
from explorer.ui.cards.toolbar import classes_stepper
from explorer.ui.cards.training.thumbnails import CHOSEN_CLASS, DATA_NAMES, Thumbnail
from explorer.ui.live.binding import Binding, of_mapped_run, setter
from explorer.ui.live.controls import Choice, OnOffSwitch, number_field, slider_with_field, typed_field
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import labelled
from explorer.ui.widgets.layout import Item, column, group, row
from explorer.ui.widgets.slider import evenly
from explorer.values import replace

T = TypeVar("T")
_THUMBNAILS_IN_A_ROW = 5
_LONGEST_CLASS_NAME = 200


def recipe_field(field: Callable[[Recipe], T]) -> Binding[T]:
    """The binding of one field of the data's recipe. Changing it makes the data anew."""
    with_value = setter(Recipe, field)
    return of_mapped_run(
        lambda run: field(edits.current_recipe(run)),
        lambda run, value: edits.with_recipe(run, with_value(edits.current_recipe(run), value)),
    )


# Both are None for data that is no toy, and then their controls are hidden.
_TOY_NOISE = recipe_field(lambda recipe: recipe.noise)
_TOY_POINTS = recipe_field(lambda recipe: recipe.points)
NOISE: Binding[float] = Binding(lambda scene: _TOY_NOISE.get(scene) or 0, _TOY_NOISE.set)
POINTS: Binding[int] = Binding(lambda scene: _TOY_POINTS.get(scene) or 0, _TOY_POINTS.set)
CLASSES = of_mapped_run(lambda run: run.experiment.data.classes, edits.with_classes)
_SEED = of_mapped_run(lambda run: run.experiment.settings.seed, edits.with_seed)


def data_controls(panel: Panel) -> list[Item]:
    """The drawer's controls, from top to bottom."""
    test_share = number_field(panel, Message("Test share"), recipe_field(lambda recipe: recipe.test_fraction))
    validation = OnOffSwitch(
        panel, Message("Half for validation"), recipe_field(lambda recipe: recipe.validation)
    )
    return [
        *_data_sets(panel),
        *_toy_controls(panel),
        *_real_set_controls(panel),
        labelled(panel.look, Message("Test share"), test_share),
        validation,
        _seed_controls(panel),
        class_name_controls(panel),
    ]


def _data_sets(panel: Panel) -> list[Item]:
    thumbnails = [Thumbnail(panel, name) for name in DATA_NAMES]
    own_data = Button(panel.look, Message("Import…"), lambda: panel.store.requested.emit("import"), height=58)
    return [
        row(*thumbnails[:_THUMBNAILS_IN_A_ROW], None, gap=3),
        row(*thumbnails[_THUMBNAILS_IN_A_ROW:], (own_data, 1), gap=3),
    ]


def _toy_controls(panel: Panel) -> list[Item]:
    """The controls that show only for a made-up set, such as the spiral."""

    def is_toy(_: Scene) -> bool:
        return panel.player.snapshot.data.recipe.is_toy

    points_field = typed_field(panel, Message("Points"), POINTS, str, parse_whole)
    points = labelled(panel.look, Message("Points"), points_field)
    sizes = group(classes_stepper(panel, CLASSES, height=28), (points, 1), gap=10)
    noise = slider_with_field(panel, Message("Noise"), NOISE, evenly(0, 0.5, 0.01))
    rare = OnOffSwitch(
        panel, Message("The last class is rare (5%)"), recipe_field(lambda recipe: recipe.rare)
    )
    return [panel.when(is_toy, control) for control in (sizes, noise, rare)]


def _real_set_controls(panel: Panel) -> list[Item]:
    """The controls that show only for a real set, such as the penguins."""

    def is_real(_: Scene) -> bool:
        return panel.player.snapshot.data.recipe.is_real

    def has_two_real_features(scene: Scene) -> bool:
        return is_real(scene) and scene.experiment.data.features == 2

    whole = OnOffSwitch(panel, Message("Use all four features"), recipe_field(lambda recipe: recipe.whole))
    features = group(column(_feature_choice(panel, 0), _feature_choice(panel, 1), gap=3))
    return [panel.when(is_real, whole), panel.when(has_two_real_features, features)]


def _feature_choice(panel: Panel, axis: int) -> Choice[str]:
    """The menu of a real set's features for the x axis, which is 0, or the y axis, which is 1."""

    def chosen(scene: Scene) -> str:
        data = scene.experiment.data
        if not data.recipe.is_real or data.features != 2:
            return ""
        return real_feature_keys(data)[axis] or ""

    def choose(scene: Scene, key: str) -> Scene:
        keys = real_feature_keys(scene.experiment.data)[:2]
        if key == keys[1 - axis]:
            # The other axis has this feature, so the two change places.
            keys.reverse()
        keys[axis] = key
        recipe = replace(edits.current_recipe(scene.mapped_run), x=keys[0], y=keys[1])
        return scene.with_run_edited(lambda run: edits.with_recipe(run, recipe))

    name = Message("Feature on the {axis} axis", axis="xy"[axis])
    return Choice(panel, name, Binding(chosen, choose), _real_features, 30)


def _real_features(scene: Scene) -> dict[str, Message]:
    real_set = REAL_SETS.get(scene.experiment.data.recipe.name)
    return real_set.features if real_set else {}


def _seed_controls(panel: Panel) -> QWidget:
    def use_the_next_seed() -> None:
        panel.store.edit(lambda scene: scene.with_run_edited(edits.with_next_seed))

    field = typed_field(panel, Message("Seed"), _SEED, str, parse_whole)
    new_seed = Button(panel.look, Message("New seed"), use_the_next_seed, height=30)
    return labelled(panel.look, Message("Seed"), field, new_seed)


def class_name_controls(panel: Panel) -> QWidget:
    """A menu of the classes, and a field in which the chosen one's name can be typed over."""
    look = panel.look

    def short_names(scene: Scene) -> dict[int, Text]:
        names = scene.experiment.data.dataset.class_names
        return {index: one_line(name, 6) for index, name in enumerate(names)}

    def rename(name: str) -> bool:
        index = CHOSEN_CLASS.get(panel.store.scene)
        return panel.store.edit(
            lambda scene: scene.with_run_edited(lambda run: edits.with_class_name(run, index, name)), field
        )

    def show_name(scene: Scene) -> None:
        field.show_text(scene.experiment.data.dataset.class_names[CHOSEN_CLASS.get(scene)])

    field: Field = Field(look, Message("Class name"), rename, look.control)
    field.setMaxLength(_LONGEST_CLASS_NAME)
    field.setFixedSize(look.px(110), look.px(30))
    panel.watch(show_name)
    choice = Choice(panel, Message("Class to rename"), CHOSEN_CLASS, short_names, 30)
    return labelled(look, Message("Rename"), choice, field)
