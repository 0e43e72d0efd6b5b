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
# These views were tables, which are now the backs of cards.
_TABLES = {"chain-rule": ["routes"], "push": ["gap"], "backpropagation": ["step"]}
_DRAWERS = {
    "training": "settings",
    "data": "data",
    "maps": "show",
    "features": "settings",
    "mistakes": "settings",
}
_FIRST_VIEWS = {("gradient", "push"), ("network", "diagram")}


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
    states["gradient"].setdefault("plot", "trail")
    _move_map_options(maps, views)
    _move_network_options(states["network"])
    for name in ("history", "ghost"):
        if name in states["experiment"]:
            # Accuracies were not recorded.
            rows = msgspec.convert(states["experiment"][name], list[list[Any]])
            states["experiment"][name] = [[*row, None, None, None, None] for row in rows]
    # The temperature was under More, and so out of reach in a scene that hid that button.
    script = dict(msgspec.convert(old.get("script", {}), Json))
    _make_steps(script)
    hidden = msgspec.convert(script.get("hidden_controls", []), list[str])
    if not softmax.pop("more", False) and "options" in hidden:
        script["hidden_controls"] = [*hidden, "temperature"]
    return {name: value for name, value in old.items() if name not in _STATES} | {
        "views": {page: view for page, view in views.items() if (page, view) not in _FIRST_VIEWS},
        "states": {name: state for name, state in states.items() if state},
        "script": script,
        "turned": _TABLES.get(views.get(str(old.get("page")), ""), []),
    }


def _make_steps(script: Json) -> None:
    """Each reveal was a click, and then one more could start the training."""
    reveals = msgspec.convert(script.pop("reveals", []), list[str])
    trains = msgspec.convert(script.pop("play", False), bool)
    script["steps"] = [*({"reveal": [readout]} for readout in reveals), *[{"train": "on"}] * trains]
    script["done"] = min(msgspec.convert(script.pop("revealed", 0), int), len(reveals))


def _move_map_options(maps: Json, views: dict[str, str]) -> None:
    confusion, worst = (
        maps.get("regions") == "confusion",
        _chosen(maps, "side", {"loss": "", "worst": "worst"}),
    )
    if confusion or worst:
        views["boundaries"], maps["regions"] = "errors", "soft" if confusion else maps.get("regions", "soft")
    drawer = _chosen(maps, "tray", _DRAWERS)
    maps["drawer"] = drawer if maps.pop("more", False) else ""


def _move_network_options(network: Json) -> None:
    network["progress"] = msgspec.convert(network.pop("phase", 0), int) + 1
    if not any(network.get(name) for name in ("layer", "unit", "enlarge")):
        # Nobody had chosen a unit.
        network.pop("unit", None)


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
