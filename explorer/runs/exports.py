"""A run's points, losses and models as text for other programs."""

import math
from collections.abc import Iterator
from itertools import chain

import numpy as np

from explorer.data.split import SplitData
from explorer.notation.tables import as_csv, guarded
from explorer.runs.events import ModelName
from explorer.runs.experiment import HISTORY_COLUMNS, Experiment
from explorer.runs.script_parts import ACTIVATION_CODE, EXTRA_INPUT_CODE
from explorer.runs.snapshot import Snapshot


def points_csv(data: SplitData) -> str:
    """A table of the points, each with its class and whether it is for training, validation or testing."""
    heading = [*data.dataset.axis_names, "label", "split"]
    return as_csv(chain([heading], _point_rows(data)), guarded)


def _point_rows(data: SplitData) -> Iterator[list[float | str]]:
    splits = np.full(len(data), "train", dtype=object)
    splits[data.validation_points] = "validation"
    splits[data.test_points] = "test"
    for point, label, split in zip(data.points, data.labels.tolist(), splits.tolist(), strict=True):
        yield [*point.tolist(), data.dataset.class_names[label], split]


def history_csv(experiment: Experiment) -> str:
    """A table of the losses and accuracies up to the present epoch. One that was not measured is empty."""
    rows = []
    for epoch, *scores in experiment.history.values.tolist():
        if epoch <= experiment.epoch:
            cells = ["" if math.isnan(score) else score for score in scores]
            rows.append([int(epoch), *cells])
    held_out = "validation" if experiment.data.recipe.validation else "test"
    heading = [name.replace("test", held_out) for name in HISTORY_COLUMNS]
    return as_csv([heading, *rows])


def model_script(snapshot: Snapshot, model: ModelName) -> str:
    """A trained model as a standalone numpy script. Names enter only through `ascii`, never as code."""
    encoder = snapshot.encoded.encoder
    network = snapshot.networks[model]
    inputs = ", ".join(["*x", *(EXTRA_INPUT_CODE[name] for name in encoder.extras)])
    layers = "".join(f"    ({W.tolist()},\n     {b[:, 0].tolist()}),\n" for W, b in network.layers)
    return f'''"""A classifier trained in Softmax Explorer. Usage: python THIS_FILE FEATURE..."""

import sys

import numpy as np

CLASSES = {[str(name) for name in snapshot.data.dataset.class_names]!a}
AXES = {[str(name) for name in snapshot.data.dataset.axis_names]!a}
MEAN = np.array({encoder.mean.tolist()})
SCALE = np.array({encoder.scale.tolist()})
# (W, b) for each layer
LAYERS = [
{layers}]


def predict_proba(points):
    """Probabilities (m, K) for points (m, {snapshot.data.features}) in the data's own units."""
    x = ((np.atleast_2d(points) - MEAN) / SCALE).T
    h = np.column_stack([{inputs}])
    for W, b in LAYERS[:-1]:
        s = h @ np.transpose(W) + b
        h = {ACTIVATION_CODE[network.activation].numpy}
    W, b = LAYERS[-1]
    z = h @ np.transpose(W) + b
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)


if __name__ == "__main__":
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8")  # not every console's own encoding has every name
    point = [float(number) for number in sys.argv[1:]] or MEAN
    for name, probability in zip(CLASSES, predict_proba(point)[0]):
        print(name, probability)
'''
