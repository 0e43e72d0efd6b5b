"""Opening the selected point's logits on the Softmax page."""

from explorer.runs.events import ModelName
from explorer.runs.snapshot import Snapshot
from explorer.topics.boundaries.state import MAPS
from explorer.topics.softmax.logits import Logits, borrowing
from explorer.topics.states import States


def with_probed_logits(states: States, snapshot: Snapshot, model: ModelName) -> States:
    """The states with a model's logits at the selected point in place of the Softmax page's own."""
    point, label = states[MAPS].probe_in(snapshot.data)
    z = snapshot.values_at(model, point)[-1]
    logits = Logits.opened_from("boundaries", snapshot.data.dataset.class_names, z, label)
    return borrowing(states, logits)
