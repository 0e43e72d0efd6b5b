"""The drawer Show: what the maps show of a model."""

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import Text, one_line
from explorer.ui.live.binding import Binding, map_option
from explorer.ui.live.controls import Choice, OnOffSwitch
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.label import labelled
from explorer.ui.widgets.layout import Item

_REGIONS = map_option(lambda maps: maps.regions)
_HAS_HARD_REGIONS: Binding[bool] = Binding(
    lambda scene: _REGIONS.get(scene) == "hard",
    lambda scene, hard: _REGIONS.set(scene, "hard" if hard else "soft"),
)
_ZOOM = map_option(lambda maps: maps.zoom)


def show_controls(panel: Panel) -> list[Item]:
    """The drawer's controls, from top to bottom."""
    only_class = Binding(_only_class, map_option(lambda maps: maps.only_class).set)
    shaded_class = Choice(panel, Message("Probability"), only_class, _shading_choices, 30)
    return [
        OnOffSwitch(panel, Message("Only the predicted class"), _HAS_HARD_REGIONS),
        OnOffSwitch(panel, Message("Mark misclassified points"), map_option(lambda maps: maps.mark_errors)),
        OnOffSwitch(panel, Message("Lines zᵢ = zⱼ and weights"), map_option(lambda maps: maps.pair_lines)),
        labelled(panel.look, Message("Probability"), shaded_class),
        Button(panel.look, Message("Fit to the data"), lambda: panel.change(_ZOOM, None)),
    ]


def _shading_choices(scene: Scene) -> dict[int | None, Text]:
    choices: dict[int | None, Text] = {None: Message("All classes")}
    for index, name in enumerate(scene.experiment.data.dataset.class_names):
        choices[index] = Message("Only {name}", name=one_line(name, 16))
    return choices


def _only_class(scene: Scene) -> int | None:
    """The one class that is shaded, if any. If it has been removed, the last class stands in for it."""
    index = scene.map_options.only_class
    if index is None:
        return None
    return min(index, scene.experiment.data.classes - 1)
