import math

import numpy as np
import pytest
from msgspec.structs import replace
from numpy.testing import assert_allclose, assert_array_equal

from explorer.data.builtin import NAMES
from explorer.training.experiment import AddPoints, Experiment, MovePoint, RemovePoints, SetWeight
from explorer.training.inspection import hidden_plane, trace_step
from explorer.training.learner import finish
from explorer.training.run import Run
from explorer.training.sample import Recipe, make_sample
from explorer.training.settings import Settings, suggested_settings


def reach(experiment, epoch, run=None):
    experiment = replace(experiment, epoch=epoch, checkpoint=None)
    return finish((run or Run(experiment)).reach(experiment))


def trained(name="spiral", epochs=1000, seed=0, **settings):
    return reach(Experiment(make_sample(Recipe(name, seed=seed)), Settings(seed=seed, **settings)), epochs)


def accuracy(moment, model):
    return moment.scores[model].accuracy(moment.examples.test)


@pytest.mark.parametrize("seed", range(10))
def test_the_hidden_layer_wins_on_the_spiral(seed):
    moment = trained(seed=seed)
    assert accuracy(moment, "linear") < 0.65
    assert accuracy(moment, "hidden") > 0.95
    assert_allclose(moment.experiment.history.values[0, 1:], math.log(3), atol=0.05)


@pytest.mark.parametrize("name", NAMES[1:])
def test_every_set_is_learnt_with_the_settings_that_it_brings(name):
    assert (
        accuracy(reach(Experiment(make_sample(Recipe(name)), suggested_settings(name)), 1000), "hidden") > 0.9
    )


def test_no_activation_does_no_better_than_the_linear_model():
    moment = trained(activation="none")
    losses = [scores.loss(moment.examples.train) for scores in moment.scores.values()]
    assert losses[1] == pytest.approx(losses[0], abs=1e-6)
    assert accuracy(moment, "hidden") <= accuracy(moment, "linear")


def test_squared_features_let_the_linear_model_solve_rings():
    assert accuracy(trained("rings", 300), "linear") < 0.6
    assert accuracy(trained("rings", 300, features=("x1-squared", "x2-squared")), "linear") > 0.95


def test_mistakes_really_change_the_training():
    twice = trained("blobs", 600, objective="double-softmax")
    assert 0 < twice.scores["hidden"].loss(twice.examples.train) - (math.log(math.e + 2) - 1) < 0.02
    zero = trained(epochs=50, zero_start=True, activation="sigmoid").networks["hidden"].layers[0]
    assert_allclose(zero, np.tile(zero[0], (16, 1)), atol=1e-12)
    assert trained(epochs=5, zero_start=True).dead_units("hidden")[0].all()


def test_rewinding_and_replaying_gives_the_same_weights():
    experiment = Experiment(settings=Settings(optimizer="adam", learning_rate=0.03, batch_size=32))
    run = Run(experiment)
    experiment = reach(experiment, 10, run).experiment.with_settings(learning_rate=0.01, batch_size=50)
    events = (
        AddPoints(15, ((0.1, 0.2),), 1),
        SetWeight(20, "hidden", 0, 3, 1, 2.0),
        RemovePoints(25, (4, 5)),
        MovePoint(30, 7, (0.0, 0.0)),
    )
    for event in events:
        experiment = reach(experiment, event.epoch, run).experiment.after(event)
    end = reach(experiment, 40, run)
    earlier = reach(end.experiment, 12, run)
    assert (len(earlier.sample), len(end.sample)) == (300, 299)
    moment = earlier
    while moment.epoch < 40:
        moment = finish(run.advance(moment))
    assert moment.checkpoint == end.checkpoint == reach(end.experiment, 40).checkpoint
    branch = earlier.experiment.with_settings(learning_rate=0.1)
    assert reach(branch, 40, run).checkpoint == reach(branch, 40).checkpoint != end.checkpoint


def test_a_change_on_the_timeline_replaces_what_followed():
    experiment = reach(Experiment(), 20).experiment.with_settings(learning_rate=0.01)
    experiment = reach(experiment, 30).experiment
    branch = reach(experiment, 10).experiment.with_settings(l2=0.1)
    assert [event.epoch for event in branch.events] == [10]
    assert branch.furthest_epoch == 10
    assert reach(branch, 30).settings.learning_rate == 0.5


def test_each_epoch_meets_the_examples_in_a_new_order():
    moment, met = trained(epochs=0, batch_size=1), set()
    for epoch in range(6):
        met.add(finish(trace_step(reach(moment.experiment, epoch), "linear", (0.0, 0.0))).example)
    assert len(met) > 3


def test_a_brush_stroke_moves_neither_the_split_nor_the_boundary():
    before = trained(epochs=30)
    after = reach(before.experiment.after(AddPoints(30, ((5.0, 5.0),) * 8, 0)), 30)
    assert_array_equal(after.sample.is_test[:300], before.sample.is_test)
    assert_array_equal(after.values_at("hidden", (0.3, 0.1))[-1], before.values_at("hidden", (0.3, 0.1))[-1])


def test_memory_is_bounded_on_a_long_run():
    experiment = Experiment(make_sample(Recipe(points=9)), Settings(hidden=()))
    run = Run(experiment)
    moment = reach(experiment, 2500, run)
    assert len(run.checkpoints) <= 513
    assert len(moment.experiment.history) <= 502


def test_divergence_stops_at_finite_weights():
    moment = trained(epochs=100, learning_rate=100)
    assert moment.diverged
    assert moment.epoch < 100
    assert np.isfinite(moment.networks["hidden"].parameters).all()
    assert np.isfinite(moment.experiment.history.values).all()


def test_slow_motion_shows_the_step_that_is_really_taken():
    moment = trained(epochs=20, hidden=(5, 4), activation="tanh")
    trace = finish(trace_step(moment, "hidden", (0.0, 0.0)))
    for shown, real in zip(trace.after, reach(moment.experiment, 21).networks["hidden"].layers, strict=True):
        assert_array_equal(shown, real)
    for layer in (0, 1):
        assert_allclose(trace.gathered(layer) * trace.slopes[layer], trace.deltas[layer])


def test_the_projection_does_not_flip():
    moment = trained(epochs=5)
    run, last = Run(moment.experiment), None
    for _ in range(100):
        network, inputs = moment.networks["hidden"], moment.examples.inputs
        hidden = network.forward(inputs)[-2][:-1]
        placed = hidden_plane(network, hidden, inputs) @ hidden
        assert last is None or min(np.corrcoef(a, b)[0, 1] for a, b in zip(last, placed, strict=True)) > 0.95
        moment, last = finish(run.advance(moment)), placed
