"""The Landscape's cost, minimum and paths, against scikit-learn, scipy and steps taken by hand."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize_scalar
from scipy.special import expit
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from explorer.data.bounds import Bounds
from explorer.lessons.steps import Step, apply_step, rehearse_step
from explorer.messages import InputError
from explorer.topics.cover import Cover
from explorer.topics.quantity import Attempt
from explorer.topics.registry import QUANTITIES, TOPICS
from explorer.topics.states import States
from explorer.topics.weights.landscape import framing, model, state, words
from explorer.topics.weights.landscape.coming_step import read_coming_step
from explorer.topics.weights.landscape.path import path_of
from explorer.topics.weights.landscape.readings import read_landscape
from explorer.topics.weights.landscape.state import DESCENT, PINNED_PATHS, Descent

IRIS = load_iris()
LENGTHS = IRIS.data[50:, 0]
Y = IRIS.target[50:] - 1
STANDARD = (LENGTHS - LENGTHS.mean()) / LENGTHS.std()
FEATURES = [
    (Descent(), STANDARD),
    (Descent(shift=4), STANDARD + 4),
    (Descent(scale="centimetres"), LENGTHS),
    (Descent(scale="centimetres", shift=-2.5), LENGTHS - 2.5),
]
VALLEY = {"shift": 4, "start_w": -1, "start_b": 2, "rate": 0.5}
CENTIMETRES = {"scale": "centimetres", "start_w": 0, "start_b": 0, "rate": 0.1}


def cost(point, x=STANDARD):
    return log_loss(Y, expit(point[0] * x + point[1]))


def gradient(point, x=STANDARD, y=Y):
    error = expit(point[0] * x + point[1]) - y
    return np.array([np.mean(error * x), np.mean(error)])


@pytest.mark.parametrize(("descent", "x"), FEATURES)
def test_the_minimum_is_scikit_learns(descent, x):
    fitted = LogisticRegression(C=1e12, solver="newton-cg", tol=1e-12).fit(x[:, None], Y)
    best = fitted.coef_[0, 0], fitted.intercept_[0]
    assert model.minimum(descent.feature) == pytest.approx(best, abs=1e-6)
    assert model.lowest_cost() == pytest.approx(cost(best, x), abs=1e-12)


@pytest.mark.parametrize(("descent", "x"), FEATURES)
def test_the_cost_is_the_log_loss_and_the_gradient_its_finite_difference(descent, x):
    examples = model.all_examples(descent.feature)
    for point in np.random.default_rng(0).uniform(-1.5, 1.5, (4, 2)):
        assert examples.cost(point) == pytest.approx(cost(point, x))
        assert examples.gradient(point) == pytest.approx(approx_fprime(point, cost, 1e-6, x), abs=1e-4)


def test_shifting_the_feature_turns_the_bowl_into_a_valley():
    def curvatures(descent):
        hessian = model.all_examples(descent.feature).hessian(model.minimum(descent.feature))
        return np.linalg.eigvalsh(hessian)

    ratios = [steep / flat for flat, steep in (curvatures(descent) for descent, _ in FEATURES[:3])]
    assert ratios == pytest.approx([1.8, 516, 6488], rel=0.02)
    # Descent settles only below the rate 2 / the largest curvature.
    assert 2 / curvatures(Descent())[1] == pytest.approx(10.6, abs=0.05)


@pytest.mark.parametrize(("descent", "x"), FEATURES[:3])
def test_each_contour_keeps_to_its_cost(descent, x):
    for corners, level in zip(model.contours(descent.feature), model.contour_costs(), strict=True):
        z = corners[:, :1] * x + corners[:, 1:]
        costs = np.logaddexp(0, np.where(Y == 1, -z, z)).mean(axis=1)
        assert costs - model.lowest_cost() == pytest.approx(level - model.lowest_cost(), rel=0.005)


@pytest.mark.parametrize(
    ("choices", "sentence"),
    [
        ({"rate": 0.01}, "It crawls, and has not arrived in 1,000 steps."),
        ({"rate": 0.2}, "It crawls, and arrives in 111 steps."),
        ({"rate": 3}, "It arrives in 6 steps."),
        ({"rate": 10}, "It overshoots, but arrives in 9 steps."),
        ({"rate": 11}, "It overshoots, and has not settled in 1,000 steps."),
        ({"start_w": 1.3, "start_b": 0}, "It starts at the minimum."),
        ({"batch_size": 5}, "It wanders, and has not settled in 1,000 steps."),
        (VALLEY, "It crawls, and arrives in 646 steps."),
        (VALLEY | {"optimiser": "momentum"}, "It overshoots, but arrives in 67 steps."),
        (VALLEY | {"optimiser": "adam"}, "It overshoots, but arrives in 77 steps."),
    ],
)
def test_what_each_path_is_said_to_do(choices, sentence):
    assert words.describe_outcome(path_of(Descent(**choices))) == sentence


def test_in_centimetres_descent_takes_thousands_of_steps():
    assert path_of(Descent(**CENTIMETRES), horizon=20_000).arrival == 15_852
    assert path_of(Descent(**CENTIMETRES, optimiser="momentum"), horizon=20_000).arrival == 1568


def test_a_short_look_ahead_finds_the_same_arrival_or_none():
    arrivals = [path_of(Descent(rate=0.2), horizon).arrival for horizon in (100, 110, 111, 112, 1000)]
    assert arrivals == [None, None, 111, 111, 111]


@pytest.mark.parametrize(("optimiser", "beta"), [("sgd", 0), ("momentum", 0.9)])
def test_the_path_is_the_textbooks_even_long_after_it_has_arrived(optimiser, beta):
    path = path_of(Descent(rate=2, optimiser=optimiser, steps=300))
    point = np.array([-2.0, 3.0])
    velocity = 0
    for step in range(302):
        assert path.points[step] == pytest.approx(point)
        velocity = beta * velocity + gradient(point)
        point = point - 2 * velocity


@pytest.mark.parametrize("size", [1, 20, 30])
def test_an_epoch_of_mini_batches_uses_each_flower_once(size):
    sizes = np.diff([*range(0, 100, size), 100])
    # At so low a rate the point hardly moves, so the batches' gradients average to the whole one.
    gradients = path_of(Descent(rate=state.MIN_RATE, batch_size=size)).gradients[: len(sizes)]
    assert np.average(gradients, axis=0, weights=sizes) == pytest.approx(gradient([-2, 3]), abs=0.002)
    assert gradients.std(axis=0).min() > 0.01


@pytest.mark.parametrize("optimiser", ["sgd", "momentum", "adam"])
@pytest.mark.parametrize("batch_size", [1, 100])
def test_no_choice_within_the_limits_overflows(optimiser, batch_size):
    far = state.MAX_START
    descent = Descent(far, -far, state.MAX_RATE, optimiser, "centimetres", state.MAX_SHIFT, batch_size, 1000)
    descent.check()
    assert np.isfinite(path_of(descent).costs).all()
    assert np.isfinite(read_coming_step(descent, Cover()).reach)


def test_the_slice_has_the_tangent_and_the_lowest_point_of_its_line():
    step = read_coming_step(Descent(rate=14, steps=1), Cover())
    point = np.array([-2, 3]) - 14 * gradient([-2, 3])

    def along(rate):
        return cost(point - rate * gradient(point))

    assert (step.cost, step.next_cost) == pytest.approx((along(0), along(14)))
    assert step.slice.derivative() == pytest.approx((along(1e-5) - along(-1e-5)) / 2e-5)
    assert step.slice.best_rate() == pytest.approx(minimize_scalar(along, bounds=(0, 30)).x, rel=0.06)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"rate": 1}, "stops short"),
        ({"rate": 8}, "lands near"),
        ({"rate": 14}, "passes"),
        ({"rate": 50}, "raises the cost"),
        ({"rate": 3, "steps": 20}, "at the minimum"),
        ({"optimiser": "momentum", "rate": 1, "steps": 6}, "points uphill"),
    ],
)
def test_what_the_coming_step_is_said_to_do(choices, words):
    assert words in read_coming_step(Descent(**choices), Cover()).verdict


def test_steps_are_cut_at_the_edge_of_the_view():
    points = np.array([(0, 0), (4, 2), (4, 0), (-4, 0), (0, 0), (0, 0)], float)
    view = Bounds(-1, 1, -1, 1)
    expected = [[(0, 0), (1, 0.5)], [(np.nan,) * 2] * 2, [(1, 0), (-1, 0)], [(-1, 0), (0, 0)], [(0, 0)] * 2]
    np.testing.assert_allclose(framing.cut_to_view(points, view), expected)
    assert framing.first_step_outside(points, view) == 1


@pytest.mark.parametrize("start", [(-2, 3), (40, -70)])
@pytest.mark.parametrize("aspect", [0.7, 1.5])
def test_the_start_and_the_minimum_are_always_in_view(start, aspect):
    for scale, shift in [(scale, shift) for scale in ("standardised", "centimetres") for shift in (-7, 0, 7)]:
        feature = Descent(scale=scale, shift=shift).feature
        view = framing.view_for(feature, start, aspect)
        assert framing.are_inside(np.array([start, model.minimum(feature)]), view).all()


def attempt(**choices):
    return Attempt(States({DESCENT: Descent(**choices)}), States(), "weights", "landscape", None)


def test_the_quantities_and_their_slips():
    at = attempt(rate=3, steps=1)
    point = np.array([-2, 3]) - 3 * gradient([-2, 3])
    g = gradient(point)
    expected = {
        "landscape-w": point[0],
        "landscape-b": point[1],
        "landscape-cost": cost(point),
        "landscape-gradient-w": g[0],
        "landscape-gradient-b": g[1],
        "landscape-next-w": point[0] - 3 * g[0],
        "landscape-next-b": point[1] - 3 * g[1],
        "landscape-next-cost": cost(point - 3 * g),
        "steps-to-arrive": 6,
    }
    assert {name: QUANTITIES[name].measure(at, 0) for name in expected} == pytest.approx(expected)
    slips = [slip.measure(at, 0) for slip in QUANTITIES["landscape-next-b"].slips]
    assert slips == pytest.approx([point[1] + 3 * g[1], point[1] - g[1], -3 * g[1]])
    assert QUANTITIES["steps-to-arrive"].measure(attempt(rate=11), 0) == np.inf


def test_moving_the_start_is_not_keeping_to_the_problem():
    assert TOPICS["weights"].keeps_the_problem(attempt(rate=3, optimiser="adam"))
    assert not TOPICS["weights"].keeps_the_problem(attempt(start_w=1.3, start_b=0))


def test_clicks_pin_paths_which_keep_their_own_feature():
    pin = Step(actions={"pin-path": True})
    states = apply_step(pin, apply_step(pin, States(), None), None)
    states = apply_step(Step(set={"landscape": VALLEY}, actions={"pin-path": True}), states, None)
    bowl, valley = read_landscape(states, Cover()).pins
    assert (bowl.name, bowl.steps_text, bowl.path) == ("Rate 2, standardised", "10 steps", None)
    assert (valley.name, valley.steps_text, valley.path.arrival) == ("Rate 0.5", "646 steps", 646)
    assert apply_step(Step(actions={"pin-path": False}), states, None)[PINNED_PATHS].paths == ()


@pytest.mark.parametrize(
    ("fields", "named"),
    [({"rate": 0}, "Learning rate"), ({"batch_size": 0}, "Batch size"), ({"steps": 1001}, "Steps taken")],
)
def test_a_click_with_a_bad_choice_is_refused_by_name(fields, named):
    states, causes = rehearse_step(Step(set={"landscape": fields}), States(), None)
    assert states == States()
    assert causes[0].startswith(named)


def test_a_fourth_pin_is_refused():
    states = States()
    for rate in (1, 2, 3):
        states = state.with_path_pinned(states.having(DESCENT, Descent(rate=rate)))
    with pytest.raises(InputError, match="Up to 3 paths"):
        state.with_path_pinned(states.having(DESCENT, Descent(rate=4)))
