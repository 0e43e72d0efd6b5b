import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from explorer import Dataset
from explorer.data.split import TABLE, Recipe, SplitData, make_data
from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.training_script import training_script
from explorer.runs.work import finish

HOSTILE = Dataset(
    np.random.default_rng(0).normal(size=(30, 3)) * [1, 1e5, 0],
    np.arange(30) % 2,
    ('"""\nraise', "$loss 猫"),
    ("\\", "$data\n", "c"),
)
RUNS = {
    "as it opens": (make_data(Recipe("spiral")), Settings(), 1000),
    "adam in batches": (
        make_data(Recipe("moons")),
        Settings((8, 8), "tanh", "adam", 0.03, 32, l2=0.01, seed=5),
        30,
    ),
    "momentum": (
        make_data(Recipe("iris", whole=True)),
        Settings((4,), "sigmoid", "momentum", 0.1, 500, l1=0.01),
        60,
    ),
    "extra inputs": (
        make_data(Recipe("rings")),
        Settings((), features=("x1-squared", "sin-x2"), zero_start=True),
        60,
    ),
    "squared": (
        make_data(Recipe("blobs", test_fraction=0)),
        Settings(activation="none", objective="squared"),
        60,
    ),
    "softmax twice": (make_data(Recipe("xor")), Settings(objective="double-softmax"), 60),
    "odd names": (SplitData.split(HOSTILE, Recipe(TABLE)), Settings(), 10),
}


@pytest.mark.parametrize("library", ["numpy", "torch"])
@pytest.mark.parametrize("run", RUNS)
def test_it_reproduces_the_apps_losses(run, library, tmp_path):
    if not find_spec(library):
        pytest.skip(f"{library} is not installed")
    data, settings, epochs = RUNS[run]
    experiment = Experiment(data, settings).at(epochs)
    losses = finish(Run(experiment).reach(experiment)).experiment.history.values[-1, 1:5]
    script = training_script(experiment, library)
    assert script.partition("MEAN = ")[0].count("\n") < 110
    (tmp_path / "train.py").write_text(script, "ascii")
    output = subprocess.run([sys.executable, tmp_path / "train.py"], capture_output=True, check=True).stdout
    printed = [float(line.split()[-1]) for line in output.splitlines()]
    assert printed == pytest.approx(losses[~np.isnan(losses)], abs=1e-6, rel=0)
