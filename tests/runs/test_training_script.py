import random
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from explorer import Dataset
from explorer.data.split import CANVAS, TABLE, Recipe, SplitData, make_data
from explorer.runs.events import AddPoints, MovePoint, RemovePoints, SetWeight
from explorer.runs.experiment import MODELS, Experiment
from explorer.runs.run import Run, layer_sizes
from explorer.runs.settings import Settings
from explorer.runs.training_script import training_script
from explorer.runs.work import finish
from explorer.values import replace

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
    "unscaled": (make_data(Recipe("penguins")), Settings(learning_rate=1e-5, unscaled=True), 20),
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


def window_losses(snapshot):
    parts = snapshot.encoded.train, snapshot.encoded.validation, snapshot.encoded.test
    return [snapshot.scores[model].loss(part) for model in MODELS for part in parts if len(part)]


def printed_losses(experiment, library, capsys):
    if not find_spec(library):
        pytest.skip(f"{library} is not installed")
    exec(training_script(experiment, library), {"__name__": "__main__"})
    return [float(line.split()[-1]) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_it_scores_the_validation_points_and_the_test_points_apart(library, capsys):
    experiment = Experiment(make_data(Recipe("moons", validation=True))).at(5)
    erasing = RemovePoints(5, tuple(experiment.data.validation_points[:3].tolist()), keeps_halves=True)
    erased = experiment.after(erasing).after(MovePoint(5, int(experiment.data.test_points[0]), (0.1, 0.2)))
    painted = erased.after(AddPoints(5, ((0.5, 0.5),) * 9, 1)).at(8)
    in_an_earlier_file = experiment.after(replace(erasing, keeps_halves=False)).at(8)
    for each in (experiment, painted, painted.reset().at(2), in_an_earlier_file):
        expected = window_losses(finish(Run(each).reach(each)))
        assert len(expected) == 6 and printed_losses(each, library, capsys) == pytest.approx(expected)


def random_change(experiment, rng):
    """The experiment after something that a person can do in the middle of a run."""
    epoch = experiment.epoch
    data = experiment.current_data
    places = [(rng.uniform(-1, 1), rng.uniform(-1, 1)) for _ in range(rng.randint(1, 5))]
    kind = rng.choice(["add", "erase", "move", "weight", "tune"])
    if kind == "tune":
        field, values = rng.choice(list(TUNABLE.items()))
        return experiment.with_settings(replace(experiment.current_settings, **{field: rng.choice(values)}))
    if kind == "weight":
        model = rng.choice(MODELS)
        sizes = layer_sizes(experiment, model)
        layer = rng.randrange(len(sizes) - 1)
        row = rng.randrange(sizes[layer + 1])
        column = rng.randint(0, sizes[layer])
        return experiment.after(SetWeight(epoch, model, layer, row, column, rng.uniform(-2, 2)))
    if kind == "add" or len(data) < 4:
        return experiment.after(AddPoints(epoch, tuple(places), rng.randrange(data.classes)))
    if kind == "erase":
        return experiment.after(RemovePoints(epoch, tuple(rng.sample(range(len(data)), 3))))
    # Often the same point again, and often one that was painted.
    return experiment.after(MovePoint(epoch, rng.choice([0, len(data) - 1]), places[0]))


TUNABLE = {"learning_rate": [0.01, 0.1], "batch_size": [None, 4, 7], "l2": [0.0, 0.05], "l1": [0.0, 0.02]}


@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_it_repeats_whatever_was_done_on_the_way(library, capsys):
    rng = random.Random(0)
    compared = 0
    for _ in range(60):
        settings = Settings(
            hidden=rng.choice([(), (3,), (4, 2)]),
            activation=rng.choice(["relu", "tanh", "sigmoid"]),
            optimizer=rng.choice(["sgd", "momentum", "adam"]),
            features=rng.choice([(), ("product",)]),
            **{field: rng.choice(values) for field, values in TUNABLE.items()},
        )
        experiment = Experiment(make_data(rng.choice([Recipe("moons", points=24), Recipe(CANVAS)])), settings)
        run = Run(experiment)
        # As in the window, the run is followed change by change. Sometimes the timeline is dragged back.
        for _ in range(rng.randint(1, 14)):
            experiment = random_change(experiment, rng)
            epoch = max(experiment.epoch + rng.choice([-1, 0, 0, 1, 2]), 0)
            snapshot = finish(run.reach(experiment.at(epoch)))
            experiment = snapshot.experiment
        if experiment.epoch > 0 and snapshot.data.can_train:
            compared += 1
            printed = printed_losses(experiment, library, capsys)
            assert printed == pytest.approx(window_losses(snapshot), abs=1e-8, rel=0)
    assert compared > 30


@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_before_training_it_goes_as_far_as_play_would(library, capsys):
    experiment = Experiment(epoch_limit=20).after(AddPoints(0, ((5.0, 5.0),) * 9, 1))
    experiment = experiment.after(SetWeight(0, "hidden", 0, 1, 2, 3.0))
    trained = finish(Run(experiment).reach(experiment.at(20)))
    assert printed_losses(experiment, library, capsys) == pytest.approx(window_losses(trained), abs=1e-8)


@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_only_a_run_with_changes_has_code_for_them(library):
    plain = Experiment(settings=Settings(learning_rate=0.1))
    prepared = Experiment().with_settings(plain.settings).after(MovePoint(0, 3, (0.0, 0.0)))
    changed_later = prepared.at(9).after(RemovePoints(9, (1,)))
    codes = [
        training_script(experiment.at(5), library).partition("MEAN = ")[0]
        for experiment in (plain, prepared, changed_later)
    ]
    assert codes[0] == codes[1] == codes[2]
    assert not any(name in codes[0] for name in ("value_at", "examples_at", "edit_weights"))
