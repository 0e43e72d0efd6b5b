"""Changes to the data of a scene. All but painting start the run again."""

import dataclasses
from typing import Any

from explorer.data.dataset import Dataset, too_many_points
from explorer.data.split import CANVAS, TABLE, Recipe, SplitData, make_data
from explorer.data.toys import TOYS
from explorer.limits import MAX_POINTS
from explorer.runs.experiment import AddPoints, Stroke
from explorer.runs.settings import MAX_SEED, suggested_settings
from explorer.scenes.logits import resized_names
from explorer.scenes.scene import Scene, changed, with_data
from explorer.values import replace


def choosing(scene: Scene, name: str) -> Scene:
    """A built-in set, with the settings that it needs. Between sets that need the same, yours stay."""
    old = scene.experiment.data.recipe
    chosen = with_data(scene, make_data(Recipe(name, seed=old.seed, test_fraction=old.test_fraction)))
    if suggested_settings(name) == suggested_settings(old.name):
        return chosen
    return changed(chosen, "experiment", settings=replace(suggested_settings(name), seed=old.seed))


def importing(scene: Scene, dataset: Dataset) -> Scene:
    old = scene.experiment.data.recipe
    sample = SplitData.split(dataset, Recipe(TABLE, seed=old.seed, test_fraction=old.test_fraction))
    page = "network" if scene.page == "network" else "boundaries"
    return replace(with_data(scene, sample), page=page, example="")


def blank_canvas(scene: Scene) -> Scene:
    data = scene.experiment.data
    return with_data(
        scene, make_data(Recipe(CANVAS, classes=data.classes, test_fraction=data.recipe.test_fraction))
    )


def with_recipe(scene: Scene, **changes: Any) -> Scene:
    """Make built-in data anew. Points of one's own are kept, and only split anew."""
    data = scene.experiment.current_data
    recipe = replace(data.recipe, **changes)
    if recipe == data.recipe:
        return scene
    if recipe.is_own:
        return replace(scene, experiment=scene.experiment.with_data(SplitData.split(data.dataset, recipe)))
    if recipe.name in TOYS and recipe.points is not None:
        recipe = replace(recipe, points=max(recipe.points, recipe.classes or TOYS[recipe.name].classes))
    return with_data(scene, make_data(recipe))


def with_seed(scene: Scene, seed: int) -> Scene:
    """One seed decides the toy points, the split and the first weights."""
    reseeded = with_recipe(scene, seed=seed)
    return replace(
        reseeded,
        experiment=reseeded.experiment.with_settings(
            replace(reseeded.experiment.current_settings, seed=seed)
        ),
    )


def with_next_seed(scene: Scene) -> Scene:
    return with_seed(scene, (scene.experiment.settings.seed + 1) % MAX_SEED)


def with_classes(scene: Scene, count: int) -> Scene:
    data = scene.experiment.current_data
    if data.recipe.is_toy:
        return with_recipe(scene, classes=count)
    kept = data.keeping(data.labels < count)
    names = tuple(map(str, resized_names(data.dataset.class_names, count)))
    sample = SplitData(dataclasses.replace(kept.dataset, class_names=names), kept.is_test, kept.recipe)
    return replace(scene, experiment=scene.experiment.with_data(sample))


def painting(scene: Scene, stroke: Stroke, points_so_far: int) -> Scene:
    if isinstance(stroke, AddPoints) and points_so_far + len(stroke.points) > MAX_POINTS:
        raise too_many_points()
    return replace(scene, experiment=scene.experiment.after(stroke))
