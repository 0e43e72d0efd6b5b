"""Which unit of which model the Network page is looking at, and changes made to it."""

from dataclasses import dataclass

from explorer.checks import check_number
from explorer.limits import MAX_WEIGHT
from explorer.messages import Message
from explorer.runs.experiment import SetWeight
from explorer.runs.run import layer_sizes
from explorer.scenes.scene import Scene
from explorer.values import replace

PAGE = 8


def page_of(index: int, count: int, size: int = PAGE) -> range:
    """The indices that are shown together with this one."""
    start = min(index, count - 1) // size * size
    return range(start, min(start + size, count))


@dataclass(frozen=True)
class Focus:
    """The scene's choice, brought within the model. Layer 0 is the first after the inputs."""

    sizes: tuple[int, ...]
    layer: int
    unit: int
    inputs: range

    @classmethod
    def of(cls, scene: Scene) -> "Focus":
        view, sizes = scene.network, layer_sizes(scene.experiment, scene.network.model)
        layer = len(sizes) - 2 if view.panel == "matrices" else min(view.layer, len(sizes) - 2)
        return cls(
            sizes, layer, min(view.unit, sizes[layer + 1] - 1), page_of(view.first_input, sizes[layer])
        )

    @property
    def is_output(self) -> bool:
        return self.layer == len(self.sizes) - 2

    @property
    def input_count(self) -> int:
        return self.sizes[self.layer]


def with_weight(scene: Scene, row: int, column: int, value: float) -> Scene:
    """Set an entry of the chosen layer's [W b]."""
    check_number(Message("A weight"), value, -MAX_WEIGHT, MAX_WEIGHT)
    event = SetWeight(scene.experiment.epoch, scene.network.model, Focus.of(scene).layer, row, column, value)
    return replace(scene, experiment=scene.experiment.after(event))
