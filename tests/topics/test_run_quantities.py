"""What lessons can measure of a run, its validation set, and the runs that are broken on purpose."""

import numpy as np
import pytest
from scipy.special import log_softmax

from explorer.data.split import Recipe, make_data
from explorer.lessons.questions import measure
from explorer.lessons.script import Asked
from explorer.runs.experiment import Experiment
from explorer.runs.exports import history_csv, points_csv
from explorer.runs.run import Run
from explorer.runs.settings import Settings
from explorer.runs.work import finish
from explorer.topics.boundaries.state import EXPERIMENT, MAPS
from explorer.topics.cover import Cover
from explorer.topics.quantity import Attempt
from explorer.topics.states import States
from explorer.topics.training.curves import stopping_at_the_best
from explorer.topics.training.errors import read_confusion
from explorer.topics.training.readings import final_test, map_notes, trouble

MOONS = Recipe("moons", points=160, noise=0.35, test_fraction=0.75, validation=True)


def reached(experiment):
    return finish(Run(experiment).reach(experiment))


def trained(recipe, epochs, **settings):
    return reached(Experiment(make_data(recipe), Settings(**settings), epoch=epochs))


def value(snapshot, name, index=0):
    states = States({EXPERIMENT: snapshot.experiment})
    return measure(Asked(name, index), Attempt(states, states, "boundaries", "errors", None, snapshot))


def test_losses_and_accuracies_are_those_of_three_separate_sets():
    snapshot = trained(MOONS, 20, l2=0.1)
    data = snapshot.data
    splits = np.array([line.split(",")[-1] for line in points_csv(data).splitlines()[1:]])
    train = data.points[splits == "train"]
    W, b = snapshot.networks["linear"].layers[0]
    z = (data.points - train.mean(0)) / train.std(0) @ W.T + b.T
    losses = -log_softmax(z, axis=1)[np.arange(len(z)), data.labels]
    for name, split, size in [
        ("training", "train", 40),
        ("validation", "validation", 60),
        ("test", "test", 60),
    ]:
        chosen = splits == split
        assert chosen.sum() == size
        assert value(snapshot, f"{name}-loss") == pytest.approx(losses[chosen].mean())
        assert value(snapshot, f"{name}-accuracy") == (z.argmax(1) == data.labels)[chosen].mean()
    heading, *_, last = (line.split(",") for line in history_csv(snapshot.experiment).splitlines())
    assert float(last[heading.index("linear_validation")]) == pytest.approx(
        losses[splits == "validation"].mean()
    )
    assert value(snapshot, "l2-gradient", 3) == pytest.approx(0.1 * W[1, 1])
    assert value(snapshot, "l2-penalty") == pytest.approx(0.05 * (W**2).sum())
    assert [value(snapshot, "model-parameters", model) for model in (0, 1)] == [6, 16 * 3 + 2 * 17]


def test_precision_and_recall_are_counted_on_the_inspected_model():
    snapshot = trained(Recipe(), 10)
    truth = snapshot.data.labels[snapshot.data.is_test]
    guess = snapshot.scores["hidden"].predictions[snapshot.data.is_test]
    for k in range(3):
        assert value(snapshot, "precision", k) == np.mean(truth[guess == k] == k)
        assert value(snapshot, "recall", k) == np.mean(guess[truth == k] == k)
    assert value(snapshot, "confusion-count", 5) == np.sum((truth == 1) & (guess == 2))
    cover = Cover(("recall",), asked="recall", asked_index=1)
    assert read_confusion(snapshot, "hidden", cover).recalls[1] == "?"


def test_the_test_points_are_scored_only_after_an_epoch_is_chosen_without_them():
    overfitted = trained(MOONS, 150, hidden=(32,), optimizer="adam", learning_rate=0.03)
    assert final_test(overfitted, "hidden") is None
    stopped = reached(stopping_at_the_best(overfitted.experiment, "hidden"))
    assert value(stopped, "validation-loss", 1) == pytest.approx(
        overfitted.experiment.history.values[:, 4].min()
    )
    assert f"{value(stopped, 'test-loss', 1):.3f}" in final_test(stopped, "hidden")


def test_unscaled_features_spoil_a_run_that_standardised_ones_learn():
    assert value(trained(Recipe("penguins"), 50), "test-accuracy", 1) > 0.9
    assert trained(Recipe("penguins"), 50, unscaled=True).diverged
    assert value(trained(Recipe("penguins"), 50, unscaled=True, learning_rate=1e-4), "test-accuracy", 1) < 0.6


def test_a_lesson_can_keep_back_why_a_run_is_broken():
    snapshot = trained(Recipe(), 2, zero_start=True)
    for cover, is_told in [(Cover(), True), (Cover(("cause",)), False)]:
        assert (
            bool(trouble(snapshot, "hidden", cover))
            == bool(map_notes(snapshot, MAPS.default, cover))
            == is_told
        )
