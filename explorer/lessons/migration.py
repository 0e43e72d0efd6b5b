"""From version 1 of the file format to the present one, as plain JSON values.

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
_STATES = ("logits", "batch", "experiment", "softmax", "loss", "gradient", "maps", "network")
# For each page: the option that chose its panel, and the view for each of its values, the default first.
_PANELS = {
    "softmax": ("panel", {"basics": "table", "overflow": "overflow", "compare": "other-ways"}),
    "loss": ("plot", {"curve": "compare", "label": "two-distributions"}),
    "gradient": ("panel", {"ways": "chain-rule", "descent": "push", "pairs": "matched-pairs"}),
    "network": (
        "panel",
        {"diagram": "diagram", "matrices": "matrices", "step": "backpropagation", "space": "hidden-space"},
    ),
}
_FIRST_VIEWS = {("loss", "compare"), ("gradient", "push"), ("network", "diagram")}


class _Points(Value, frozen=True):
    class_names: tuple[str, ...]
    axis_names: tuple[str, str]
    x: list[float]
    y: list[float]
    labels: list[int]
    test_indices: list[int]


class _Data(Value, frozen=True):
    recipe: Recipe
    points: _Points | None = None


def from_version_1(file: Json) -> Json:
    working = msgspec.convert(file.get("working"), Json | None)
    return file | {
        "scenes": [_scene(scene) for scene in msgspec.convert(file.get("scenes"), list[Json])],
        "working": None if working is None else _scene(working),
        "datasets": [_data(data) for data in msgspec.convert(file.get("datasets", []), list[_Data])],
    }


def _scene(old: Json) -> Json:
    states = {name: dict(msgspec.convert(old.get(name, {}), Json)) for name in _STATES}
    views = {page: _chosen(states[page], *panels) for page, panels in _PANELS.items()}
    softmax, maps = states["softmax"], states["maps"]
    if (
        _chosen(softmax, "plot", {"loss": "table", "sweep": "sweep"}) == "sweep"
        and views["softmax"] == "table"
    ):
        views["softmax"] = "sweep"
    if maps.get("regions") == "confusion":
        views["boundaries"], maps["regions"] = "errors", "soft"
    if "tray" in maps:
        maps["section"] = maps.pop("tray")
    # The temperature was under More, and so out of reach in a scene that hid that button.
    script = dict(msgspec.convert(old.get("script", {}), Json))
    hidden = msgspec.convert(script.get("hidden_controls", []), list[str])
    if not softmax.pop("more", False) and "options" in hidden:
        script["hidden_controls"] = [*hidden, "temperature"]
    return {name: value for name, value in old.items() if name not in _STATES} | {
        "views": {page: view for page, view in views.items() if (page, view) not in _FIRST_VIEWS},
        "states": {name: state for name, state in states.items() if state},
        "script": script,
    }


def _chosen(state: Json, option: str, views: dict[str, str]) -> str:
    choice = state.pop(option, next(iter(views)))
    check_choice(option, choice, views)
    return views[choice]


def _data(old: _Data) -> StoredData:
    points = old.points
    if points is None:
        return StoredData(old.recipe)
    count = len(points.labels)
    consistent(len(points.x) == len(points.y) == count, "datasets.points")
    consistent(all(0 <= label < len(points.class_names) for label in points.labels), "datasets.labels")
    consistent(all(0 <= index < count for index in points.test_indices), "datasets.test_indices")
    coordinates = PackedArray.of(np.column_stack([points.x, points.y]))
    labels = PackedArray.of(np.array(points.labels), "uint16")
    is_test = PackedArray.of(np.isin(np.arange(count), points.test_indices), "uint8")
    return StoredData(
        old.recipe, StoredPoints(points.class_names, points.axis_names, coordinates, labels, is_test)
    )
