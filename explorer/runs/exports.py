"""A run's points, losses and models as text for other programs."""

import math
from itertools import chain

from explorer.data.split import SplitData
from explorer.notation.tables import as_csv, guarded
from explorer.runs.events import ModelName
from explorer.runs.experiment import HISTORY_COLUMNS, Experiment
from explorer.runs.script_parts import ACTIVATION_CODE, EXTRA_INPUT_CODE
from explorer.runs.snapshot import Snapshot


def points_csv(data: SplitData) -> str:
    names = data.dataset.class_names
    rows = zip(data.points, data.labels.tolist(), data.is_test.tolist(), strict=True)
    body = ([*point.tolist(), names[label], "test" if is_test else "train"] for point, label, is_test in rows)
    return as_csv(chain([[*data.dataset.axis_names, "label", "split"]], body), guarded)


def history_csv(experiment: Experiment) -> str:
    rows = [row for row in experiment.history.values.tolist() if row[0] <= experiment.epoch]
    body = [[int(epoch), *("" if math.isnan(loss) else loss for loss in losses)] for epoch, *losses in rows]
    return as_csv([HISTORY_COLUMNS, *body])


def model_script(snapshot: Snapshot, model: ModelName) -> str:
    """A standalone numpy script. Names enter it only through `ascii`, so they can never become code."""
    encoder, network = snapshot.encoded.encoder, snapshot.networks[model]
    inputs = ", ".join(["*x", *(EXTRA_INPUT_CODE[name] for name in encoder.extras)])
    layers = "".join(
        f"    ({layer[:, :-1].tolist()},\n     {layer[:, -1].tolist()}),\n" for layer in network.matrices
    )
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
