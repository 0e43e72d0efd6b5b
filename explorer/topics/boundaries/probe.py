"""Opening the selected point's logits on the Softmax page."""

from explorer.arrays import Frozen
from explorer.runs.events import ModelName
from explorer.runs.snapshot import Snapshot
from explorer.topics.boundaries.state import MAPS
from explorer.topics.softmax.logits import Logits, borrowing
from explorer.topics.states import States


def with_probed_logits(states: States, snapshot: Snapshot, model: ModelName) -> States:
    """The states with a model's logits at the selected point in place of the Softmax page's own."""
    point, label = states[MAPS].probe_in(snapshot.data)
    z = snapshot.values_at(model, point)[-1]
    logits = Logits(
        names=snapshot.data.dataset.class_names,
        values=Frozen(z),
        target=int(z.argmax()) if label is None else label,
        has_truth=label is not None,
        source="boundaries",
    )
    return borrowing(states, logits)
