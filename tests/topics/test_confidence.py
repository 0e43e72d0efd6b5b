"""The Confidence view's figures, against scipy and scikit-learn."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_softmax, softmax
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve
from sklearn.metrics import accuracy_score, log_loss

from explorer.data.logits.arrays import logits_from_arrays
from explorer.lessons.examples import with_example
from explorer.lessons.library import opening_scene, shown_example, with_model_logits
from explorer.lessons.steps import Step, apply_step
from explorer.messages import InputError
from explorer.topics.cover import Cover
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.confidence import readings
from explorer.topics.loss.confidence.analysis import analysis_in
from explorer.topics.loss.confidence.edits import with_best_temperature, with_row_in_softmax
from explorer.topics.loss.confidence.state import CONFIDENCE, READOUTS, Confidence, with_logits
from explorer.topics.model_logits import own_logits, shown_logits
from explorer.topics.quantity import Attempt
from explorer.topics.registry import QUANTITIES
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.softmax.state import SOFTMAX_OPTIONS
from explorer.topics.states import States


def model(classes, sharpness, rows=601):
    """Logits whose labels are drawn at a temperature of `sharpness`."""
    rng = np.random.default_rng(classes)
    z = 2 * rng.normal(size=(rows, classes))
    return sharpness * z, (z + rng.gumbel(size=z.shape)).argmax(axis=1)


def holding(z, y):
    return with_logits(States(), logits_from_arrays(z, y).logits)


def measured(states, name, index=0):
    return QUANTITIES[name].measure(Attempt(states, states, "loss", "confidence", None), index)


MODELS = [shown_logits(States()).rows(slice(None)), model(2, 0.4), model(7, 30), model(200, 2)]


@pytest.mark.parametrize(("z", "y"), MODELS)
@pytest.mark.parametrize(("T", "threshold"), [(1.0, 0.9), (2.37, 0.2543)])
def test_the_figures_are_those_of_the_odd_rows(z, y, T, threshold):
    states = holding(z, y).having(CONFIDENCE, Confidence(T, threshold))
    a = softmax(z[1::2] / T, axis=1)
    confidence = a.max(axis=1)
    is_right = a.argmax(axis=1) == y[1::2]
    accuracies, confidences = calibration_curve(is_right, confidence, n_bins=10)
    counts, _ = np.histogram(confidence, np.linspace(0, 1, 11))
    bars = readings.read_reliability(states, Cover()).bars
    assert [bar.count for bar in bars] == counts[counts > 0].tolist()
    assert [bar.accuracy for bar in bars] == pytest.approx(accuracies)
    assert [bar.confidence for bar in bars] == pytest.approx(confidences)
    for bar in bars:
        interval = binomtest(round(bar.accuracy * bar.count), bar.count).proportion_ci(method="wilson")
        assert bar.interval == pytest.approx(tuple(interval))
    ece = np.average(abs(accuracies - confidences), weights=counts[counts > 0])
    assert measured(states, "ece") == pytest.approx(ece)
    assert measured(states, "mean-confidence") == pytest.approx(confidence.mean())
    assert measured(states, "confidence-accuracy") == accuracy_score(y[1::2], z[1::2].argmax(axis=1))
    answered = confidence >= threshold
    assert measured(states, "share-answered") == answered.mean()
    accuracy = accuracy_score(y[1::2][answered], a[answered].argmax(axis=1))
    assert measured(states, "answered-accuracy") == accuracy
    by_confidence = is_right[np.argsort(-confidence)]
    for share, accuracy in readings.read_declining(states, Cover()).curve:
        assert accuracy == pytest.approx(by_confidence[: round(share * len(a))].mean())


@pytest.mark.parametrize(("z", "y"), MODELS)
def test_the_temperature_is_fitted_on_the_even_rows(z, y):
    def loss(log_temperature):
        return -log_softmax(z[::2] / np.exp(log_temperature), axis=1)[np.arange(len(y[::2])), y[::2]].mean()

    best = np.exp(minimize_scalar(loss, bounds=(-4, 4.5), method="bounded", options={"xatol": 1e-9}).x)
    analysis = analysis_in(holding(z, y))
    assert analysis.best_temperature == pytest.approx(best, rel=1e-6)
    lowest = log_loss(y[::2], softmax(z[::2] / best, axis=1), labels=range(z.shape[1]))
    assert analysis.loss_at(best) == pytest.approx(lowest)
    curve = analysis.loss_curve(1.0)
    assert curve[0, 0] < best < curve[-1, 0]
    assert curve[:, 1] == pytest.approx([loss(np.log(T)) for T in curve[:, 0]])


def test_the_example_is_overconfident_and_a_click_repairs_it():
    before = States()
    after = apply_step(Step(actions={"fit-temperature": True}), before, None)
    assert readings.read_reliability(before, Cover()).headline == "94% sure, 80% right"
    assert after[CONFIDENCE].temperature == 3.15
    assert [round(measured(states, "ece"), 3) for states in (before, after)] == [0.138, 0.027]
    assert measured(before, "confidence-accuracy") == measured(after, "confidence-accuracy")


def test_one_column_is_a_binary_models_logit():
    z, y = model(2, 3)
    logit = z[:, 1] - z[:, 0]
    p = expit(logit[1::2])
    assert measured(holding(logit, y), "mean-confidence") == pytest.approx(np.maximum(p, 1 - p).mean())
    assert measured(holding(logit, y), "confidence-accuracy") == accuracy_score(y[1::2], p > 0.5)


def test_a_forests_round_probabilities_keep_their_bins_and_its_zeros_are_left_out_of_the_fit():
    a = np.array([[0.7, 0.3, 0], [0.7, 0.3, 0], [0.1, 0.6, 0.3], [0.1, 0.6, 0.3]] * 10)
    y = np.array([0, 0, 1, 1] * 7 + [1, 1, 2, 2] * 2 + [2, 2, 1, 1])
    states = holding(a, y).having(CONFIDENCE, Confidence(threshold=0.7))
    assert [(bar.index, bar.count) for bar in readings.read_reliability(states, Cover()).bars] == [
        (5, 10),
        (6, 10),
    ]
    assert measured(states, "share-answered") == 0.5
    fit = readings.read_temperature(states, Cover())
    assert fit.line == "T is fitted on 19 rows. Left out, with an infinite loss: 1."
    assert np.isfinite(fit.curve).all() and fit.best


@pytest.mark.parametrize(
    "z", [np.tile([3.0, 0], (20, 1)), np.tile([0, 3.0], (20, 1)), np.tile([0, 1.0], (20, 1))]
)
def test_a_model_that_is_always_right_or_always_wrong_has_no_best_temperature(z):
    states = holding(z, np.zeros(20))
    assert readings.read_temperature(states, Cover()).verdict == "No T is best"
    with pytest.raises(InputError, match="no valley"):
        with_best_temperature(states)


def test_a_bins_mistakes_are_its_most_confident_and_open_with_their_true_class():
    z, y = model(200, 2)
    states = holding(z, y).having(CONFIDENCE, Confidence(1.5, bin=3))
    confidence = softmax(z / 1.5, axis=1).max(axis=1)
    rows = [k for k in np.argsort(-confidence) if z[k].argmax() != y[k] and 0.3 < confidence[k] <= 0.4]
    assert len(rows) > 8
    assert [mistake.row for mistake in readings.read_mistakes(states, Cover()).listed] == rows[:8]
    for row in rows:
        opened = with_row_in_softmax(states, row)
        logits = opened[LOGITS]
        assert (logits.z[logits.target], logits.z[0]) == (z[row, y[row]], z[row].max())
        assert (logits.left_out, opened[SOFTMAX_OPTIONS].temperature) == (190, 1.5)


def test_covered_readouts_give_nothing_away():
    cover = Cover(tuple(readout.id for readout in READOUTS))
    reads = (readings.read_reliability, readings.read_temperature, readings.read_declining)
    said = " ".join(str(cell) for read in reads for cells in read(States(), cover).numbers for cell in cells)
    assert not [number for number in ("0.802", "0.940", "0.138", "3.15", "0.873") if number in said]
    assert readings.read_reliability(States(), cover).headline == "? sure, ? right"


def test_the_examples_of_the_other_views_and_this_one_leave_each_other_alone():
    scene = with_model_logits(opening_scene(), logits_from_arrays(*model(3, 1)).logits)
    assert shown_example(scene) is None
    scene = with_example(scene, "soft-target")
    assert own_logits(scene.states)
    back = with_example(scene, "overconfident")
    assert back[BATCH] == scene[BATCH] and not own_logits(back.states)
    assert shown_example(opening_scene().showing("loss", "confidence")).example == "overconfident"


@pytest.mark.parametrize("classes", [2, 10])
def test_classes_that_take_turns_are_all_judged(classes):
    """The model is right on the even rows and wrong on the odd ones, so its accuracy is a half."""
    y = np.arange(2000) % classes
    z = 3 * np.eye(classes)[y - y % 2]
    states = holding(z, y)
    assert measured(states, "confidence-accuracy") == pytest.approx(0.5, abs=0.05)
    halves = analysis_in(states).halves
    assert sorted([*halves.fitted, *halves.judged]) == list(range(2000))
    mistakes = readings.read_mistakes(states, Cover()).listed
    assert mistakes and all(y[mistake.row] == mistake.truth for mistake in mistakes)
    assert readings.read_reliability(states, Cover()).line.startswith("1,000 random rows")


def test_a_model_with_no_mistakes_lists_none():
    states = holding(np.tile([3.0, 0.0], (40, 1)), np.zeros(40, int))
    assert readings.read_mistakes(states, Cover()).line == "Mistakes at 0–1, in all 40 rows: 0."
