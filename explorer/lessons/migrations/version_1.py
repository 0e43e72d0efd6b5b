"""From version 1 of the file format to version 2.

Each scene lands on the view that shows the numbers that it showed. What is damaged is passed on as it is,
for the reader to refuse.
"""

from typing import Any

import msgspec
import numpy as np

from explorer.checks import check_choice, consistent
from explorer.data.split import Recipe
from explorer.lessons.packing import PackedArray, StoredData, StoredPoints
from explorer.values import Value

Json = dict[str, Any]
# In version 1, each of these states was a field of the scene itself.
_STATES = ("logits", "batch", "experiment", "softmax", "loss", "gradient", "maps", "network")
# For each page: the option that chose its panel, and the view for each of its values, the default first.
_PANELS = {
    "softmax": ("panel", {"basics": "table", "overflow": "overflow", "compare": "other-ways"}),
    "loss": ("plot", {"curve": "batch", "label": "two-distributions"}),
    "gradient": ("panel", {"ways": "chain-rule", "descent": "push", "pairs": "matched-pairs"}),
    "network": (
        "panel",
        {"diagram": "diagram", "matrices": "matrices", "step": "backpropagation", "space": "hidden-space"},
    ),
}
# These views were tables, which are now the backs of these cards.
_TABLES = {"chain-rule": ["routes"], "push": ["gap"], "backpropagation": ["step"]}
# The drawer that took the place of each tray under the maps, the default first.
_DRAWERS = {
    "training": "settings",
    "data": "data",
    "maps": "show",
    "features": "settings",
    "mistakes": "settings",
}
# Version 2 leaves out the view of a page that is on its first.
_FIRST_VIEWS = {("gradient", "push"), ("network", "diagram")}
# A row of a run's history gained the accuracies of both models, on the training and the test points.
_UNRECORDED_ACCURACIES = (None, None, None, None)


class _Points(Value, frozen=True):
    """The points of a data set as version 1 stored them: in plain lists, and always with two features."""

    class_names: tuple[str, ...]
    axis_names: tuple[str, str]
    x: list[float]
    y: list[float]
    labels: list[int]
    test_indices: list[int]


class _Data(Value, frozen=True):
    """A data set as version 1 stored it."""

    recipe: Recipe
    points: _Points | None = None


def from_version_1(file: Json) -> Json:
    """The content of a version 1 file, as version 2 would hold it."""
    working = msgspec.convert(file.get("working"), Json | None)
    scenes = [_upgraded_scene(scene) for scene in msgspec.convert(file.get("scenes"), list[Json])]
    if working is not None:
        working = _upgraded_scene(working)
    datasets = [_upgraded_data(data) for data in msgspec.convert(file.get("datasets", []), list[_Data])]
    return file | {"scenes": scenes, "working": working, "datasets": datasets}


def _upgraded_scene(old: Json) -> Json:
    # These are copies, which the steps below change in place.
    states = {name: dict(msgspec.convert(old.get(name, {}), Json)) for name in _STATES}
    views = _take_views(states)
    states["gradient"].setdefault("plot", "trail")
    _move_map_options(states["maps"], views)
    _move_network_options(states["network"])
    _widen_history(states["experiment"])
    script = dict(msgspec.convert(old.get("script", {}), Json))
    _make_steps(script)
    _keep_temperature_hidden(script, states["softmax"])
    shown_view = views.get(str(old.get("page")), "")
    other_fields = {name: value for name, value in old.items() if name not in _STATES}
    return other_fields | {
        "views": {page: view for page, view in views.items() if (page, view) not in _FIRST_VIEWS},
        "states": {name: state for name, state in states.items() if state},
        "script": script,
        "turned": _TABLES.get(shown_view, []),
    }


def _take_views(states: dict[str, Json]) -> dict[str, str]:
    """Remove the options that chose each page's panel, and return the view that each page is now on."""
    views = {}
    for page, (option, view_for_panel) in _PANELS.items():
        views[page] = _take_option(states[page], option, view_for_panel)
    # Within its basic panel, the Softmax page had a choice of two plots.
    view_for_plot = _take_option(states["softmax"], "plot", {"loss": "table", "sweep": "sweep"})
    if views["softmax"] == "table":
        views["softmax"] = view_for_plot
    return views


def _take_option(state: Json, option: str, meanings: dict[str, str]) -> str:
    """Remove an option from a state, and return what its value now means. The first value is the default."""
    default = next(iter(meanings))
    value = state.pop(option, default)
    check_choice(option, value, meanings)
    return meanings[value]


def _move_map_options(maps: Json, views: dict[str, str]) -> None:
    """The confusion matrix and the worst points became the Errors view, and the trays became drawers."""
    showed_confusion = maps.get("regions") == "confusion"
    showed_worst = _take_option(maps, "side", {"loss": "loss", "worst": "worst"}) == "worst"
    if showed_confusion or showed_worst:
        views["boundaries"] = "errors"
        if showed_confusion or "regions" not in maps:
            maps["regions"] = "soft"
    drawer = _take_option(maps, "tray", _DRAWERS)
    tray_was_open = maps.pop("more", False)
    maps["drawer"] = drawer if tray_was_open else ""


def _move_network_options(network: Json) -> None:
    """The index of the phase on show became a count of the phases that are done."""
    network["progress"] = msgspec.convert(network.pop("phase", 0), int) + 1
    if not any(network.get(name) for name in ("layer", "unit", "enlarge")):
        # Nobody had chosen a unit.
        network.pop("unit", None)


def _widen_history(experiment: Json) -> None:
    """Give the rows of the run's history, and of the run that it was compared with, their new columns."""
    for name in ("history", "ghost"):
        if name in experiment:
            rows = msgspec.convert(experiment[name], list[list[Any]])
            experiment[name] = [[*row, *_UNRECORDED_ACCURACIES] for row in rows]


def _make_steps(script: Json) -> None:
    """Turn a script's reveals into steps. Each was a click, and then one more could start the training."""
    reveals = msgspec.convert(script.pop("reveals", []), list[str])
    steps: list[Json] = [{"reveal": [readout]} for readout in reveals]
    if msgspec.convert(script.pop("play", False), bool):
        steps.append({"train": "on"})
    revealed = msgspec.convert(script.pop("revealed", 0), int)
    script["steps"] = steps
    script["done"] = min(revealed, len(reveals))


def _keep_temperature_hidden(script: Json, softmax: Json) -> None:
    """Hide the temperature where it was out of reach: under More, in a scene that hid that button."""
    hidden = msgspec.convert(script.get("hidden_controls", []), list[str])
    more_was_open = softmax.pop("more", False)
    if "options" in hidden and not more_was_open:
        script["hidden_controls"] = [*hidden, "temperature"]


def _upgraded_data(old: _Data) -> StoredData:
    points = old.points
    if points is None:
        return StoredData(old.recipe)
    count = len(points.labels)
    consistent(len(points.x) == len(points.y) == count, "datasets.points")
    consistent(all(0 <= label < len(points.class_names) for label in points.labels), "datasets.labels")
    consistent(all(0 <= index < count for index in points.test_indices), "datasets.test_indices")
    packed = StoredPoints(
        class_names=points.class_names,
        axis_names=points.axis_names,
        coordinates=PackedArray.of(np.column_stack([points.x, points.y])),
        labels=PackedArray.of(np.array(points.labels), "uint16"),
        is_test=PackedArray.of(np.isin(np.arange(count), points.test_indices), "uint8"),
    )
    return StoredData(old.recipe, packed)
