"""Changes to a run's data and settings. All but painting and renaming start the run again."""

import dataclasses

from explorer.checks import check_whole
from explorer.data.dataset import Dataset, too_many_points
from explorer.data.split import CANVAS, TABLE, Recipe, SplitData, make_data
from explorer.data.toys import TOYS
from explorer.limits import MAX_EPOCHS, MAX_POINTS
from explorer.messages import Message
from explorer.runs.events import AddPoints, Stroke
from explorer.runs.experiment import Experiment
from explorer.runs.settings import MAX_SEED, suggested_settings
from explorer.text import Text
from explorer.topics.classes import renamed, resized_names
from explorer.topics.training.keys import MappedRun
from explorer.values import replace


def with_data(run: MappedRun, data: SplitData) -> MappedRun:
    """The run started again on other points, with the maps and the selected point back on them."""
    maps = replace(run.maps.with_probe_on(0), zoom=None, marked_cell=None)
    if data.features != run.experiment.data.features:
        maps = replace(maps, axes=None)
    return MappedRun(run.experiment.with_data(data), maps)


def with_axis(run: MappedRun, feature: int, side: int) -> MappedRun:
    """The run with a feature across (side 0) or up (side 1). Taking the other side's swaps the two."""
    axes = list(run.maps.axes_in(run.experiment.data))
    if feature in axes and axes[side] != feature:
        axes.reverse()
    axes[side] = feature
    maps = run.maps.with_probe_on(run.maps.probe_index)
    return run._replace(maps=replace(maps, axes=(axes[0], axes[1]), zoom=None))


def with_epoch_limit(experiment: Experiment, limit: int | None) -> Experiment:
    if limit is not None:
        check_whole(Message("Epoch limit"), limit, 1, MAX_EPOCHS)
    return replace(experiment, epoch_limit=limit)


def with_built_in_data(run: MappedRun, name: str) -> MappedRun:
    """The run on a built-in data set, with the settings that it needs.

    Between two data sets that need the same settings, the person's own settings stay.
    """
    old = run.experiment.data.recipe
    chosen = with_data(
        run,
        make_data(Recipe(name, seed=old.seed, test_fraction=old.test_fraction, validation=old.validation)),
    )
    if suggested_settings(name) == suggested_settings(old.name):
        return chosen
    settings = replace(suggested_settings(name), seed=old.seed)
    return chosen._replace(experiment=replace(chosen.experiment, settings=settings))


def with_table(run: MappedRun, dataset: Dataset) -> MappedRun:
    """The run on the points of an imported table."""
    old = run.experiment.data.recipe
    recipe = Recipe(TABLE, seed=old.seed, test_fraction=old.test_fraction, validation=old.validation)
    return with_data(run, SplitData.split(dataset, recipe))


def with_blank_canvas(run: MappedRun) -> MappedRun:
    """The run with no points at all, ready for painting."""
    data = run.experiment.data
    old = data.recipe
    recipe = Recipe(CANVAS, data.classes, test_fraction=old.test_fraction, validation=old.validation)
    return with_data(run, make_data(recipe))


def current_recipe(run: MappedRun) -> Recipe:
    """The recipe of the run's data, with a toy set's own defaults filled in."""
    recipe = run.experiment.data.recipe
    if recipe.name not in TOYS:
        return recipe
    toy = TOYS[recipe.name]
    noise = toy.noise if recipe.noise is None else recipe.noise
    points = toy.points if recipe.points is None else recipe.points
    return replace(recipe, classes=recipe.classes or toy.classes, points=points, noise=noise)


def with_recipe(run: MappedRun, recipe: Recipe) -> MappedRun:
    """The run with its built-in data made anew. A person's own points are kept, and only split anew."""
    if recipe == current_recipe(run):
        return run
    data = run.experiment.current_data
    if data.recipe.is_own:
        split = SplitData.split(data.dataset, replace(recipe, painted=data.recipe.painted))
        return run._replace(experiment=run.experiment.with_data(split))
    if recipe.points is not None:
        recipe = replace(recipe, points=max(recipe.points, recipe.classes or 0))
    made = make_data(recipe)
    if recipe.is_toy:
        made = _with_class_names(made, resized_names(data.dataset.class_names, made.classes))
    else:
        made = _with_class_names(made, made.dataset.class_names)
    return with_data(run, made)


def _with_class_names(data: SplitData, names: tuple[Text, ...]) -> SplitData:
    dataset = dataclasses.replace(data.dataset, class_names=tuple(map(str, names)))
    return SplitData(dataset, data.is_test, data.recipe, data.is_validation)


def with_class_name(run: MappedRun, index: int, name: str) -> MappedRun:
    """The run with one class renamed. Training goes on as it was."""
    data = run.experiment.data
    data = _with_class_names(data, renamed(data.dataset.class_names, index, name))
    return run._replace(experiment=replace(run.experiment, data=data))


def with_seed(run: MappedRun, seed: int) -> MappedRun:
    """The run with another seed, which decides the toy points, the split and the first weights."""
    check_whole(Message("Seed"), seed, 0, MAX_SEED)
    reseeded = with_recipe(run, replace(current_recipe(run), seed=seed))
    settings = replace(reseeded.experiment.current_settings, seed=seed)
    return reseeded._replace(experiment=reseeded.experiment.with_settings(settings))


def with_next_seed(run: MappedRun) -> MappedRun:
    return with_seed(run, (run.experiment.settings.seed + 1) % MAX_SEED)


def with_classes(run: MappedRun, count: int) -> MappedRun:
    """The run with so many classes. Toy data is made anew, and other data loses its last classes' points."""
    data = run.experiment.current_data
    if data.recipe.is_toy:
        return with_recipe(run, replace(current_recipe(run), classes=count))
    names = resized_names(data.dataset.class_names, count)
    resized = _with_class_names(data.keeping(data.labels < count), names)
    return run._replace(experiment=run.experiment.with_data(resized))


def with_stroke(run: MappedRun, stroke: Stroke, points_so_far: int) -> MappedRun:
    """The run with points painted, erased or moved at its present epoch."""
    if isinstance(stroke, AddPoints) and points_so_far + len(stroke.points) > MAX_POINTS:
        raise too_many_points()
    return run._replace(experiment=run.experiment.after(stroke))
