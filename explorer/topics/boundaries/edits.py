"""Changes to the data and the settings. All but painting and the live settings start the run again."""

import dataclasses

from explorer.arrays import Frozen
from explorer.checks import check_whole
from explorer.data.dataset import Dataset, too_many_points
from explorer.data.split import CANVAS, TABLE, Recipe, SplitData, make_data
from explorer.data.toys import TOYS
from explorer.limits import MAX_EPOCHS, MAX_POINTS
from explorer.messages import Message
from explorer.runs.events import AddPoints, ModelName, Stroke
from explorer.runs.experiment import Experiment
from explorer.runs.settings import MAX_SEED, Settings, suggested_settings
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.classes import renamed, resized_names
from explorer.topics.softmax.logits import Logits, borrowing
from explorer.topics.states import States
from explorer.values import replace


def with_data(states: States, data: SplitData) -> States:
    """Start again on other points, with the maps and the probe back on them."""
    maps = replace(states[MAPS], probe=None, probe_index=0, window=None, marked_cell=None)
    maps = maps if data.features == states[EXPERIMENT].data.features else replace(maps, axes=None)
    return states.having(EXPERIMENT, states[EXPERIMENT].with_data(data)).having(MAPS, maps)


def with_axis(states: States, feature: int, side: int) -> States:
    """Taking the other side's feature swaps the two."""
    axes = list(states[MAPS].axes_in(states[EXPERIMENT].data))
    axes[1 - side], axes[side] = axes[side] if feature == axes[1 - side] else axes[1 - side], feature
    return states.having(MAPS, replace(states[MAPS], axes=(axes[0], axes[1]), probe=None, window=None))


def with_settings(states: States, settings: Settings) -> States:
    return states.having(EXPERIMENT, states[EXPERIMENT].with_settings(settings))


def with_epoch_limit(experiment: Experiment, limit: int | None) -> Experiment:
    if limit is not None:
        check_whole(Message("Epoch limit"), limit, 1, MAX_EPOCHS)
    return replace(experiment, epoch_limit=limit)


def choosing(states: States, name: str) -> States:
    """A built-in set, with the settings that it needs. Between sets that need the same, yours stay."""
    old = states[EXPERIMENT].data.recipe
    chosen = with_data(states, make_data(Recipe(name, seed=old.seed, test_fraction=old.test_fraction)))
    if suggested_settings(name) == suggested_settings(old.name):
        return chosen
    settings = replace(suggested_settings(name), seed=old.seed)
    return chosen.having(EXPERIMENT, replace(chosen[EXPERIMENT], settings=settings))


def importing(states: States, dataset: Dataset) -> States:
    old = states[EXPERIMENT].data.recipe
    return with_data(
        states, SplitData.split(dataset, Recipe(TABLE, seed=old.seed, test_fraction=old.test_fraction))
    )


def blank_canvas(states: States) -> States:
    data = states[EXPERIMENT].data
    return with_data(states, make_data(Recipe(CANVAS, data.classes, test_fraction=data.recipe.test_fraction)))


def current_recipe(states: States) -> Recipe:
    """With a toy set's own defaults filled in."""
    recipe = states[EXPERIMENT].data.recipe
    if recipe.name not in TOYS:
        return recipe
    toy = TOYS[recipe.name]
    noise = toy.noise if recipe.noise is None else recipe.noise
    points = toy.points if recipe.points is None else recipe.points
    return replace(recipe, classes=recipe.classes or toy.classes, points=points, noise=noise)


def with_recipe(states: States, recipe: Recipe) -> States:
    """Make built-in data anew. Points of one's own are kept, and only split anew."""
    if recipe == current_recipe(states):
        return states
    data = states[EXPERIMENT].current_data
    if data.recipe.is_own:
        split = SplitData.split(data.dataset, replace(recipe, painted=data.recipe.painted))
        return states.having(EXPERIMENT, states[EXPERIMENT].with_data(split))
    if recipe.points is not None:
        recipe = replace(recipe, points=max(recipe.points, recipe.classes or 0))
    made = make_data(recipe)
    names = (
        resized_names(data.dataset.class_names, made.classes) if recipe.is_toy else made.dataset.class_names
    )
    return with_data(states, _named(made, names))


def _named(data: SplitData, names: tuple[Text, ...]) -> SplitData:
    return SplitData(
        dataclasses.replace(data.dataset, class_names=tuple(map(str, names))), data.is_test, data.recipe
    )


def with_class_name(states: States, index: int, name: str) -> States:
    """The run goes on as it was."""
    data = states[EXPERIMENT].data
    return states.having(
        EXPERIMENT,
        replace(states[EXPERIMENT], data=_named(data, renamed(data.dataset.class_names, index, name))),
    )


def with_seed(states: States, seed: int) -> States:
    """One seed decides the toy points, the split and the first weights."""
    check_whole(Message("Seed"), seed, 0, MAX_SEED)
    reseeded = with_recipe(states, replace(current_recipe(states), seed=seed))
    return with_settings(reseeded, replace(reseeded[EXPERIMENT].current_settings, seed=seed))


def with_next_seed(states: States) -> States:
    return with_seed(states, (states[EXPERIMENT].settings.seed + 1) % MAX_SEED)


def with_classes(states: States, count: int) -> States:
    data = states[EXPERIMENT].current_data
    if data.recipe.is_toy:
        return with_recipe(states, replace(current_recipe(states), classes=count))
    resized = _named(data.keeping(data.labels < count), resized_names(data.dataset.class_names, count))
    return states.having(EXPERIMENT, states[EXPERIMENT].with_data(resized))


def painting(states: States, stroke: Stroke, points_so_far: int) -> States:
    if isinstance(stroke, AddPoints) and points_so_far + len(stroke.points) > MAX_POINTS:
        raise too_many_points()
    return states.having(EXPERIMENT, states[EXPERIMENT].after(stroke))


def with_probed_logits(states: States, snapshot: Snapshot, model: ModelName) -> States:
    """A model's logits at the probe, for the Softmax page."""
    point, label = states[MAPS].probe_in(snapshot.data)
    z = snapshot.values_at(model, point)[-1]
    logits = Logits(snapshot.data.dataset.class_names, Frozen(z), int(z.argmax()) if label is None else label)
    return borrowing(states, replace(logits, has_truth=label is not None, source="boundaries"))
