"""What both models say at the probe, which is the selected point of the maps."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.softmax import log_softmax
from explorer.notation.prediction import probability_texts
from explorer.runs.events import ModelName
from explorer.runs.experiment import MODELS
from explorer.runs.snapshot import Snapshot
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.readings import Bars, Numbers, as_tuple, by_class
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.options import MODEL_READOUTS
from explorer.topics.training.readings import classes_of

# With more classes than there are rows, only the likeliest and the true one are shown.
_ROWS = 4
LIKELIEST_SHOWN = _ROWS - 1


@dataclass(frozen=True)
class Probe:
    """Each model's probabilities at one point of the maps."""

    point: tuple[float, float]
    classes: Classes
    bars: dict[ModelName, Bars]
    # The indices of the classes that there is room to show, in order.
    shown: tuple[int, ...]

    def numbers(self) -> Numbers:
        columns = [(MODEL_READOUTS[model].label, bars.texts) for model, bars in self.bars.items()]
        return by_class(self.classes, *columns)


def read_probe(snapshot: Snapshot, maps: MapOptions, cover: Cover) -> Probe:
    point, label = maps.probe_in(snapshot.data)
    classes = classes_of(snapshot.data, label)
    bars = {}
    log_probabilities = []
    for model in MODELS:
        readout = MODEL_READOUTS[model]
        log_a = log_softmax(snapshot.values_at(model, point)[-1])
        heights = () if cover.hides(readout) else as_tuple(np.exp(log_a))
        bars[model] = Bars(classes, heights, cover.texts(readout, probability_texts(log_a)))
        log_probabilities.append(log_a)
    return Probe(maps.ring_in(snapshot.data), classes, bars, _shown(np.array(log_probabilities), label))


def _shown(log_a: Floats, label: int | None) -> tuple[int, ...]:
    """The classes to show, given a row of log probabilities for each model and the true class, if any."""
    count = log_a.shape[1]
    if count <= _ROWS:
        return tuple(range(count))
    winners = log_a.argmax(axis=1).tolist()
    likeliest_first = np.argsort(-log_a.max(axis=0)).tolist()
    without_repeats = list(dict.fromkeys(winners + likeliest_first))
    shown = set(without_repeats[:LIKELIEST_SHOWN])
    if label is not None:
        shown.add(label)
    return tuple(sorted(shown))
