"""Adding units, switching them off and changing the activation in the middle of a run."""

import random

import numpy as np
import pytest

from explorer.data.split import Recipe, make_data
from explorer.lessons.document import Document
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.scene import Scene
from explorer.messages import InputError
from explorer.runs.events import Rewire
from explorer.runs.experiment import MODELS, Experiment
from explorer.runs.run import Run, layer_sizes
from explorer.runs.settings import Settings
from explorer.runs.validation import check_experiment
from explorer.runs.work import finish
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.topics.network.folds import edits
from explorer.topics.network.state import SMALL_TRAINING
from tests.runs.test_training_script import printed_losses, window_losses

ACTIVATIONS = ["relu", "tanh", "sigmoid", "none"]


def replayed(experiment):
    fresh = Experiment(experiment.data, experiment.settings, experiment.events, experiment.epoch)
    return finish(Run(fresh).reach(fresh))


def random_change(experiment, rng):
    sizes = layer_sizes(experiment, "hidden")
    kind = rng.choice(["add", "switch", "activation", "bias"])
    if kind == "add":
        return edits.with_new_unit(experiment, (0, 1), 1)
    if kind == "switch":
        return edits.with_unit_switched(experiment, rng.randrange(sizes[1]), rng.random() < 0.4)
    if kind == "activation":
        return edits.with_activation(experiment, rng.choice(ACTIVATIONS))
    layer = rng.randrange(2)
    return edits.with_entries(experiment, [edits.Entry(layer, 0, sizes[layer], rng.uniform(-1, 1))])


@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_a_replay_a_file_and_the_script_all_repeat_the_changes(library, capsys):
    rng = random.Random(0)
    for _ in range(30):
        settings = Settings(
            hidden=rng.choice([(2,), (3, 2)]),
            activation=rng.choice(ACTIVATIONS),
            optimizer=rng.choice(["sgd", "momentum", "adam"]),
            learning_rate=0.05,
            batch_size=rng.choice([None, 7]),
            l2=rng.choice([0.0, 0.05]),
        )
        experiment = Experiment(make_data(Recipe("moons", points=24)), settings, epoch=rng.randrange(2))
        run = Run(experiment)
        for _ in range(8):
            experiment = random_change(experiment, rng)
            snapshot = finish(run.reach(experiment.at(max(experiment.epoch + rng.choice([-1, 0, 0, 2]), 1))))
            experiment = snapshot.experiment
        assert window_losses(replayed(experiment)) == window_losses(snapshot)
        assert (
            from_bytes(to_bytes(Document(Scene().having(EXPERIMENT, experiment)))).scene[EXPERIMENT]
            == experiment
        )
        assert printed_losses(experiment, library, capsys) == pytest.approx(window_losses(snapshot), abs=1e-8)


def test_a_bias_that_was_set_stays_a_bias_when_a_unit_is_added():
    experiment = edits.with_entries(Experiment(settings=Settings((2,))), [edits.Entry(1, 0, 2, 7.0)])
    output = replayed(edits.with_unit_count(experiment, 3)).networks["hidden"].matrices[1]
    assert output[0, 2:].tolist() == [0, 7]


@pytest.mark.parametrize(
    "event",
    [Rewire(0, 15, "relu"), Rewire(0, 129, "relu"), Rewire(0, 16, "step"), Rewire(0, 16, "relu", (16,))],
)
def test_a_shape_that_cannot_be_is_refused(event):
    with pytest.raises(InputError):
        check_experiment(Experiment(events=(event,)))


@pytest.mark.parametrize("key", [EXPERIMENT, SMALL_TRAINING.experiment], ids=lambda key: key.name)
def test_reset_and_play_arrive_at_the_stored_weights(key):
    stored = key.default
    check_experiment(stored)
    again = replayed(stored.reset().at(stored.epoch_limit))
    for model in MODELS:
        weights = stored.checkpoint.of(model).parameters.values
        assert again.networks[model].parameters == pytest.approx(weights, abs=1e-6)
    assert np.allclose(again.experiment.history.values, stored.history.values, atol=1e-6)
