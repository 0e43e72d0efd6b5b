"""Makes digits.npz from two public sets, and digits-trained.npz from that. README.md says where they are.

    python assets/data/make_digits.py mnist_5k.csv.gz penbased.dat

Saved lessons refer to both files without holding them, so neither may change once it is released.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.interpolate import PchipInterpolator

from explorer.arrays import Floats
from explorer.data.dataset import stratified_split
from explorer.data.digits import GREYS, as_picture, halved
from explorer.runs.experiment import MODELS
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.topics.digits.state import EPOCHS, untrained
from explorer.values import replace

HERE = Path(__file__).parent
# The pen digits after these are by other writers. The first thousand of those are kept for testing.
TRAINING_WRITERS = 7494
PEN_TESTS = 1000


def pen_stroke(row: Floats, rng: np.random.Generator) -> Floats:
    """A smooth stroke through a digit's eight points, which have y upwards and both axes from 0 to 100."""
    points = row.reshape(8, 2) / 100 * (rng.uniform(0.5, 0.8), -1)
    curve = PchipInterpolator(np.arange(8), points)(np.linspace(0, 7, 43))
    slant = rng.normal(0, 0.12)
    turn = rng.normal(0, 0.06)
    return np.asarray(curve @ np.array([[1, turn], [slant - turn, 1]]))


def make_pictures(mnist_path: str, pen_path: str) -> None:
    """Write digits.npz."""
    mnist = np.loadtxt(mnist_path, delimiter=",")
    pen = np.loadtxt(pen_path, delimiter=",", comments="@")[: TRAINING_WRITERS + PEN_TESTS]
    rng = np.random.default_rng(0)
    pictures = [halved(row[:-1] / 255) for row in mnist] + [
        as_picture([pen_stroke(row[:-1], rng)]) for row in pen
    ]
    held_out = (
        stratified_split(mnist[:, -1].astype(np.intp), 0.2, seed=0),
        np.arange(len(pen)) >= TRAINING_WRITERS,
    )
    # Shuffled, so that one test digit after another is a fair mix.
    order = rng.permutation(len(pictures))
    np.savez_compressed(
        HERE / "digits.npz",
        greys=np.rint(np.reshape(pictures, (len(pictures), -1)) * (GREYS - 1)).astype(np.uint8)[order],
        labels=np.concatenate([mnist[:, -1], pen[:, -1]]).astype(np.uint8)[order],
        is_test=np.concatenate(held_out)[order],
    )


def train() -> None:
    """Write digits-trained.npz."""
    experiment = replace(untrained(), epoch=EPOCHS)
    snapshot = finish(Run(experiment).reach(experiment))
    states = {model: snapshot.checkpoint.of(model) for model in MODELS}
    np.savez_compressed(
        HERE / "digits-trained.npz",
        history=snapshot.experiment.history.values,
        steps=states["linear"].steps,
        **{f"{model}_parameters": state.parameters.values for model, state in states.items()},
        **{f"{model}_memory": state.memory.values for model, state in states.items()},
    )


if __name__ == "__main__":
    make_pictures(*sys.argv[1:])
    train()
