import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from explorer.data.builtin import NAMES
from explorer.data.split import Recipe, make_data
from explorer.nn.network import forward
from explorer.runs.events import AddPoints, MovePoint, RemovePoints, SetWeight
from explorer.runs.experiment import Experiment
from explorer.runs.inspection import hidden_plane, trace_step
from explorer.runs.run import Run
from explorer.runs.settings import Settings, suggested_settings
from explorer.runs.work import finish
from explorer.values import replace
from tests.combinations import combinations_of


def reach(experiment, epoch, run=None):
    experiment = replace(experiment, epoch=epoch, checkpoint=None)
    return finish((run or Run(experiment)).reach(experiment))


def trained(name="spiral", epochs=1000, seed=0, **settings):
    return reach(Experiment(make_data(Recipe(name, seed=seed)), Settings(seed=seed, **settings)), epochs)


def tuned(experiment, **changes):
    return experiment.with_settings(replace(experiment.current_settings, **changes))


def accuracy(snapshot, model):
    return snapshot.scores[model].accuracy(snapshot.encoded.test)


@pytest.mark.parametrize("seed", combinations_of(range(10), always=[(0,), (1,), (2,)]))
def test_the_hidden_layer_wins_on_the_spiral(seed):
    snapshot = trained(seed=seed)
    assert accuracy(snapshot, "linear") < 0.65
    assert accuracy(snapshot, "hidden") > 0.95
    assert_allclose(snapshot.experiment.history.values[0, 1:5], math.log(3), atol=0.05)


@pytest.mark.parametrize("name", NAMES[1:])
def test_every_set_is_learnt_with_the_settings_that_it_brings(name):
    assert (
        accuracy(reach(Experiment(make_data(Recipe(name)), suggested_settings(name)), 1000), "hidden") > 0.9
    )


def test_no_activation_does_no_better_than_the_linear_model():
    snapshot = trained(activation="none")
    losses = [scores.loss(snapshot.encoded.train) for scores in snapshot.scores.values()]
    assert losses[1] == pytest.approx(losses[0], abs=1e-6)
    assert accuracy(snapshot, "hidden") <= accuracy(snapshot, "linear")


def test_squared_features_let_the_linear_model_solve_rings():
    assert accuracy(trained("rings", 300), "linear") < 0.6
    assert accuracy(trained("rings", 300, features=("x1-squared", "x2-squared")), "linear") > 0.95


def test_mistakes_really_change_the_training():
    twice = trained("blobs", 600, objective="double-softmax")
    assert 0 < twice.scores["hidden"].loss(twice.encoded.train) - (math.log(math.e + 2) - 1) < 0.02
    zero = trained(epochs=50, zero_start=True, activation="sigmoid").networks["hidden"].matrices[0]
    assert_allclose(zero, np.tile(zero[0], (16, 1)), atol=1e-12)
    assert trained(epochs=5, zero_start=True).dead_units("hidden")[0].all()


def test_rewinding_and_replaying_gives_the_same_weights():
    experiment = Experiment(settings=Settings(optimizer="adam", learning_rate=0.03, batch_size=32))
    run = Run(experiment)
    experiment = tuned(reach(experiment, 10, run).experiment, learning_rate=0.01, batch_size=50)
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
    assert (len(earlier.data), len(end.data)) == (300, 299)
    snapshot = earlier
    while snapshot.epoch < 40:
        snapshot = finish(run.advance(snapshot))
    assert snapshot.checkpoint == end.checkpoint == reach(end.experiment, 40).checkpoint
    branch = tuned(earlier.experiment, learning_rate=0.1)
    assert reach(branch, 40, run).checkpoint == reach(branch, 40).checkpoint != end.checkpoint


def test_a_change_on_the_timeline_replaces_what_followed():
    experiment = tuned(reach(Experiment(), 20).experiment, learning_rate=0.01)
    experiment = reach(experiment, 30).experiment
    branch = tuned(reach(experiment, 10).experiment, l2=0.1)
    assert [event.epoch for event in branch.events] == [10]
    assert branch.furthest_epoch == 10
    assert reach(branch, 30).settings.learning_rate == 0.5


def test_each_epoch_meets_the_examples_in_a_new_order():
    snapshot, met = trained(epochs=0, batch_size=1), set()
    for epoch in range(6):
        met.add(finish(trace_step(reach(snapshot.experiment, epoch), "linear", (0.0, 0.0))).example)
    assert len(met) > 3


def test_a_brush_stroke_moves_neither_the_split_nor_the_boundary():
    before = trained(epochs=30)
    after = reach(before.experiment.after(AddPoints(30, ((5.0, 5.0),) * 8, 0)), 30)
    assert_array_equal(after.data.is_test[:300], before.data.is_test)
    assert_array_equal(after.values_at("hidden", (0.3, 0.1))[-1], before.values_at("hidden", (0.3, 0.1))[-1])


def test_memory_is_bounded_on_a_long_run():
    experiment = Experiment(make_data(Recipe(points=9)), Settings(hidden=()))
    run = Run(experiment)
    snapshot = reach(experiment, 2500, run)
    assert len(run.checkpoints) <= 513
    assert len(snapshot.experiment.history) <= 502


def test_divergence_stops_at_finite_weights():
    snapshot = trained(epochs=100, learning_rate=100)
    assert snapshot.diverged
    assert snapshot.epoch < 100
    assert np.isfinite(snapshot.networks["hidden"].parameters).all()
    assert np.isfinite(snapshot.experiment.history.values).all()


def test_slow_motion_shows_the_step_that_is_really_taken():
    snapshot = trained(epochs=20, hidden=(5, 4), activation="tanh")
    trace = finish(trace_step(snapshot, "hidden", (0.0, 0.0)))
    for shown, real in zip(
        trace.after, reach(snapshot.experiment, 21).networks["hidden"].matrices, strict=True
    ):
        assert_array_equal(shown, real)
    for layer in (0, 1):
        assert_allclose(trace.gathered(layer) * trace.slopes[layer], trace.deltas[layer])


def test_the_projection_does_not_flip():
    snapshot = trained(epochs=5)
    run, last = Run(snapshot.experiment), None
    for _ in range(100):
        network, inputs = snapshot.networks["hidden"], snapshot.encoded.inputs
        hidden = forward(network, inputs)[0][-1]
        placed = hidden_plane(network, hidden, inputs) @ hidden
        assert last is None or min(np.corrcoef(a, b)[0, 1] for a, b in zip(last, placed, strict=True)) > 0.95
        snapshot, last = finish(run.advance(snapshot)), placed


def test_a_run_that_has_been_further_still_gives_the_whole_curve():
    start = Experiment(make_data(Recipe("blobs")))
    run = Run(start)
    whole = finish(run.reach(start.at(30))).experiment.history
    assert finish(run.reach(start.at(30))).experiment.history == whole


def test_scores_that_a_run_has_kept_are_those_that_a_new_run_finds():
    experiment = Experiment(make_data(Recipe("spiral")))
    run = Run(experiment)
    history = reach(experiment, 12, run).experiment
    at_six = replace(history, epoch=6)
    edited = at_six.after(SetWeight(6, "hidden", 0, 1, 0, 3.0))
    thinned = at_six.after(RemovePoints(6, (0, 1, 2)))
    for asked, epoch in [(history, 6), (edited, 6), (edited, 9), (thinned, 6), (edited, 3), (history, 9)]:
        kept = reach(asked, epoch, run).scores
        afresh = reach(asked, epoch).scores
        for model in ("linear", "hidden"):
            assert_array_equal(kept[model].losses, afresh[model].losses)
            assert_array_equal(kept[model].predictions, afresh[model].predictions)
