"""The maths of the Weights page's Arrows and One update, against independent oracles."""

import re

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from explorer.arrays import Frozen
from explorer.data.bounds import Bounds
from explorer.data.split import Recipe, make_data
from explorer.lessons.recording import recorded_step
from explorer.lessons.steps import Step, apply_step, rehearse_step
from explorer.messages import InputError
from explorer.notation.formula import as_text
from explorer.runs.experiment import Experiment
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.topics.cover import Cover
from explorer.topics.states import States
from explorer.topics.weights.arrows import readings, state
from explorer.topics.weights.arrows.best import cost_after_descent
from explorer.topics.weights.linear import boundaries
from explorer.topics.weights.one_update.readings import read_arithmetic
from explorer.topics.weights.one_update.state import UPDATE, Update
from explorer.topics.weights.topic import TOPIC
from explorer.values import replace


def cost(model, X, labels, l2=0.0):
    log_a = log_softmax(model[:, :2] @ X + model[:, 2:], axis=0)
    return -log_a[labels, range(len(labels))].mean() + l2 / 2 * np.sum(model[:, :2] ** 2)


def finite_differences(function, model, h=1e-6):
    nudges = h * np.eye(model.size).reshape(-1, *model.shape)
    slopes = [(function(model + nudge) - function(model - nudge)) / (2 * h) for nudge in nudges]
    return np.reshape(slopes, model.shape)


def reached(experiment, epoch=0):
    return finish(Run(experiment).reach(experiment.at(epoch)))


def arrows(name="blobs", classes=3, l2=0.03):
    return state.restarted(Experiment(state.small_data(name, classes), replace(state.SETTINGS, l2=l2)))


def random_update(rng, batch):
    return Update(
        weights=Frozen(rng.normal(size=(3, 2))),
        biases=Frozen(rng.normal(size=3)),
        inputs=Frozen(rng.normal(size=(3, 2)).round(1)),
        labels=tuple(rng.integers(0, 3, 3).tolist()),
        batch=batch,
        row=int(rng.integers(3)),
        column=int(rng.integers(3)),
    )


def test_one_update_has_the_lectures_numbers():
    update = Update()
    assert update.errors.ravel().round(3).tolist() == [0.245, 0.090, -0.335]
    assert update.gradient[:, :2].round(3).tolist() == [[0.489, 0.245], [0.180, 0.090], [-0.670, -0.335]]
    assert round(update.loss(), 3) == 0.408
    assert round(update.next_loss(), 3) == round(update.stepped().loss(), 3) == 0.311


@pytest.mark.parametrize("batch", [False, True])
def test_the_gradient_of_an_update_matches_finite_differences(batch):
    rng = np.random.default_rng(0)
    for update in (random_update(rng, batch) for _ in range(10)):
        labels = list(update.labels[: update.m])
        expected = finite_differences(lambda model, X=update.X, y=labels: cost(model, X, y), update.model)
        assert update.gradient == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("batch", [False, True])
def test_a_calculator_gives_the_results_of_the_written_arithmetic(batch):
    rng = np.random.default_rng(1)
    for update in (random_update(rng, batch) for _ in range(40)):
        arithmetic = read_arithmetic(update, Cover())
        place = (update.row, update.column)
        for line, true in (
            (arithmetic.gradient, update.gradient),
            (arithmetic.update, update.next_model),
        ):
            text = as_text(line, str).replace("−", "-").replace("×", "*")
            *_, written, result = re.split("[≈=←]", text)
            assert eval(written) == pytest.approx(float(result), abs=5.001e-4)
            assert float(result) == pytest.approx(true[place], abs=5.001e-4)


def test_steps_hold_only_for_the_weights_that_they_began_with():
    stepped = Update().stepped().stepped()
    assert stepped.steps_taken == 2
    assert np.array_equal(stepped.with_input(0, (1, 1)).model, stepped.model)
    other = replace(stepped, weights=Frozen(np.ones((3, 2))))
    assert other.model.tolist() == [[1, 1, 0]] * 3
    assert stepped.before_the_steps() == Update()


@pytest.mark.parametrize(("classes", "l2"), [(2, 0.03), (3, 0), (10, 0.3)])
def test_the_pulls_are_minus_the_gradient_and_a_step_follows_them(classes, l2):
    experiment = state.with_entries(arrows("moons", classes, l2), [state.Entry(1, 2, 0.7)])
    now = reached(experiment)
    model = readings.model_of(now)
    gradient = finite_differences(lambda each: cost(each, now.encoded.inputs, now.data.labels, l2), model)
    assert readings.pulls_of(now) == pytest.approx(-gradient[:, :2], abs=1e-8)
    assert readings.model_of(reached(experiment, 1)) == pytest.approx(model - 0.5 * gradient, abs=1e-8)


@pytest.mark.parametrize("classes", range(2, 11))
def test_the_first_weights_are_poor(classes):
    first = reached(arrows(classes=classes))
    assert readings.wrong_points(first).mean() >= 0.15
    assert readings.cost_of(first) > cost_after_descent(first.encoded, 0.03) + 0.25


@pytest.mark.parametrize("name", state.DATA_SETS)
@pytest.mark.parametrize(("classes", "l2"), [(3, 0.03), (4, 0.001), (10, 1.0)])
def test_the_cost_that_descent_approaches_is_scikit_learns(name, classes, l2):
    encoded = reached(arrows(name, classes)).encoded
    X, labels = encoded.inputs, encoded.data.labels
    fitted = LogisticRegression(C=1 / (l2 * len(labels)), tol=1e-12, max_iter=10_000).fit(X.T, labels)
    expected = cost(np.column_stack([fitted.coef_, fitted.intercept_]), X, labels)
    assert cost_after_descent(encoded, l2) == pytest.approx(expected, abs=1e-5)


def test_with_l2_the_arrows_settle_and_without_it_they_keep_growing():
    settled = [reached(arrows(), epoch) for epoch in (300, 600)]
    assert readings.longest_arrow(settled[0]) == pytest.approx(readings.longest_arrow(settled[1]), abs=0.002)
    assert readings.cost_of(settled[1]) == pytest.approx(
        cost_after_descent(settled[1].encoded, 0.03), abs=1e-4
    )
    growing = [reached(arrows(l2=0), epoch) for epoch in (100, 1000)]
    assert readings.longest_arrow(growing[1]) > readings.longest_arrow(growing[0]) + 1
    assert cost_after_descent(growing[0].encoded, 0) == 0


def test_on_the_usual_blobs_the_longest_arrow_settles_at_1_66():
    experiment = state.restarted(Experiment(make_data(Recipe("blobs")), state.SETTINGS))
    assert readings.longest_arrow(reached(experiment, 600)) == pytest.approx(1.66, abs=0.01)


def test_moving_every_tip_by_the_same_vector_changes_nothing():
    experiment = arrows()
    first = reached(experiment)
    for index, (x, y, _) in enumerate(readings.model_of(first)):
        experiment = state.with_tip(experiment, index, (x + 0.7, y - 1.2))
    assert readings.cost_of(reached(experiment)) == pytest.approx(readings.cost_of(first))
    assert len(experiment.events) == 6


@pytest.mark.parametrize("classes", [2, 3, 10])
def test_the_boundaries_lie_just_where_the_predicted_class_changes(classes):
    rng = np.random.default_rng(classes)
    bounds = Bounds(-3, 4, -2, 3)
    for _ in range(10):
        model = rng.normal(size=(classes, 3))
        found = boundaries(model, bounds)
        for boundary in found:
            z = model @ np.vstack([np.linspace(boundary.start, boundary.end, 5).T, np.ones(5)])
            assert z[list(boundary.classes)] == pytest.approx(np.tile(z.max(axis=0), (2, 1)))
        grid = bounds.grid(60, 60)
        winners = set((grid @ model[:, :2].T + model[:, 2]).argmax(axis=1).tolist())
        assert len(winners) == 1 or winners <= {k for boundary in found for k in boundary.classes}


def test_two_equal_arrows_have_no_boundary():
    assert boundaries(np.array([[1.0, 2, 0], [1, 2, 1]]), Bounds(-3, 3, -3, 3)) == []


def test_what_an_author_does_is_recorded_as_a_click():
    before = States()
    after = before.having(state.EXPERIMENT, state.with_tip(before[state.EXPERIMENT], 0, (0, 2)))
    after = after.having(UPDATE, Update().stepped().stepped())
    step = recorded_step(Step(), before, after, state.TRAINING)
    assert step == Step(actions={"set-weights": [[0, 0, 0], [0, 1, 2]], "update-weights": 2})
    assert apply_step(step, before, TOPIC) == after


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (Step(settings={"optimizer": "adam"}), "plain gradient descent"),
        (Step(actions={"set-weights": [[3, 0, 1]]}), "Class"),
        (Step(actions={"set-weights": [[0, 2, 1e9]]}), "1000"),
        (Step(set={"update": {"weights": [[1, 2]]}}), "update.W"),
    ],
)
def test_a_click_that_does_not_fit_is_refused_with_its_cause(step, cause):
    states, (message,) = rehearse_step(step, States(), TOPIC)
    assert cause in message
    assert states == States()


def test_an_input_past_the_limit_is_refused():
    with pytest.raises(InputError, match="1000"):
        Update().with_input(0, (1e6, 0))
