"""A Scene is everything on screen, as one frozen value. A control makes a new one; pages only draw it."""

from functools import reduce
from typing import Any, TypeVar

from msgspec import Struct, field

from explorer.arrays import Frozen
from explorer.data.bounds import Bounds
from explorer.data.split import SplitData
from explorer.runs.experiment import Experiment, ModelName
from explorer.runs.snapshot import Snapshot
from explorer.scenes.batch import Batch
from explorer.scenes.logits import Logits
from explorer.scenes.script import Page, Script
from explorer.scenes.views import GradientView, LossView, MapView, NetworkView, SoftmaxView
from explorer.text import Text
from explorer.values import Value, replace

S = TypeVar("S", bound=Struct)


class Scene(Value, frozen=True):
    page: Page = "softmax"
    # The id of the built-in example that this came from.
    example: str = ""
    title: Text = ""
    note: Text = ""
    pitfall: Text = ""
    logits: Logits = field(default_factory=Logits)
    batch: Batch = field(default_factory=Batch)
    experiment: Experiment = field(default_factory=Experiment)
    softmax: SoftmaxView = field(default_factory=SoftmaxView)
    loss: LossView = field(default_factory=LossView)
    gradient: GradientView = field(default_factory=GradientView)
    maps: MapView = field(default_factory=MapView)
    network: NetworkView = field(default_factory=NetworkView)
    script: Script = field(default_factory=Script)


def value_at(root: Struct, path: str) -> Any:
    return reduce(getattr, path.split("."), root)


def changed(root: S, path: str, **fields: Any) -> S:
    """A copy with some fields of one part replaced: `changed(scene, "maps", regions="hard")`."""
    if not path:
        return replace(root, **fields)
    name, _, rest = path.partition(".")
    return replace(root, **{name: changed(getattr(root, name), rest, **fields)})


def with_data(scene: Scene, data: SplitData) -> Scene:
    """Start again on other points, with the maps and the probe back on them."""
    maps = replace(scene.maps, probe=None, probe_index=0, window=None)
    return replace(scene, experiment=scene.experiment.with_data(data), maps=maps)


def probe_of(view: MapView, sample: SplitData) -> tuple[tuple[float, float], int | None]:
    """Where the probe is, and the true class there if it is on a data point."""
    if view.probe is not None:
        return view.probe, None
    if len(sample) == 0:
        bounds = Bounds.around(sample.points)
        return ((bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2), None
    index = min(view.probe_index, len(sample) - 1)
    x, y = sample.points[index].tolist()
    return (x, y), int(sample.labels[index])


def with_probed_logits(scene: Scene, snapshot: Snapshot, model: ModelName) -> Scene:
    """Open a model's logits at the probe in the Softmax page."""
    point, label = probe_of(scene.maps, snapshot.data)
    z = snapshot.values_at(model, point)[-1]
    logits = Logits(snapshot.data.dataset.class_names, Frozen(z), int(z.argmax()) if label is None else label)
    return replace(
        scene, page="softmax", example="", logits=logits, softmax=SoftmaxView(plot=scene.softmax.plot)
    )
