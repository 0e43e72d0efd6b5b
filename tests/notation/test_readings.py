"""What is shown must be right to its last digit, and written sums must work on a calculator."""

import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.maths import pairs
from explorer.maths.gradients import finite_difference, long_way
from explorer.maths.pitfalls import divide_by_sum, naive_and_stable
from explorer.notation.formula import as_text
from explorer.notation.numbers import read_shown, show, show_exp, show_logit, show_percent
from explorer.notation.prediction import LogitPrediction, agree, product_texts
from explorer.notation.typed import parse_number, parse_numbers, parse_whole
from explorer.topics.cover import Cover
from explorer.topics.loss.batch import Batch
from explorer.topics.loss.readings import written_loss
from explorer.topics.loss.state import CROSS_ENTROPY
from explorer.topics.softmax.arithmetic import read_arithmetic
from explorer.topics.softmax.logits import Logits
from explorer.topics.softmax.state import SCORES, SOFTMAX, SUM

on_sliders = st.lists(st.integers(-100, 100).map(lambda n: n / 10), min_size=2, max_size=10).map(np.array)
typed = st.lists(st.floats(-3000, 3000), min_size=2, max_size=6).map(np.array)


def reads_as(text, exact):
    """Within half a unit of its last digit."""
    if text.startswith("1 − "):
        return reads_as(text.removeprefix("1 − "), 1 - exact)
    shown = read_shown(text.removeprefix("+"))
    if exact == 0 or shown == 0:
        return exact == shown == 0
    return abs(mpmath.mpf(str(shown)) - exact) <= mpmath.mpf(10) ** shown.as_tuple().exponent * 0.5001


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.5745, "0.575"),
        (2.1e-7, "2.1e-7"),
        (0.0, "0"),
        (-1.5, "−1.500"),
        (math.inf, "∞"),
        (2.688e43, "2.69e43"),
    ],
)
def test_show(value, text):
    assert show(value) == text


@pytest.mark.parametrize(
    ("z", "a", "loss"),
    [
        ([10, 0.1, 0.1, 0.1], "0.99985", "1.5e-4"),
        ([20, 0], "1 − 2.1e-9", "2.1e-9"),
        ([1000, 0], "1 − 5.1e-435", "5.1e-435"),
        ([0, -math.inf], "1", "0"),
        ([0, 0.5416], "0.368", "1.0002"),
    ],
)
def test_no_probability_or_loss_reads_0_or_1_unless_it_is(z, a, loss):
    prediction = LogitPrediction(np.array(z, float), 0)
    assert (prediction.probability_texts[0], prediction.loss_text) == (a, loss)


@pytest.mark.parametrize(
    ("z", "text"),
    [(2, "2.00"), (0.895384, "0.895384"), (-0.09864123456789, "−0.0986"), (3.3e-17 / 7, "4.71e-18")],
)
def test_typed_logits_show_in_full_and_computed_ones_rounded(z, text):
    assert show_logit(float(z)) == text


def test_every_typed_number_has_the_same_grammar():
    assert [parse_number(text) for text in ("５０％", "0,5", "5e-1", "−∞")] == [0.5, 0.5, 0.5, -math.inf]
    assert [parse_whole(text) for text in ("１２", "1e3", str(2**63 - 1))] == [12, 1000, 2**63 - 1]
    with pytest.raises(ValueError, match="not a whole number"):
        parse_whole("1，000")


def test_beyond_float64_and_percentages():
    assert (show_exp(1000), show_exp(-1000)) == ("1.97e434", "5.1e-435")
    assert [show_percent(share) for share in (0.98, 1, 0.999)] == ["98%", "100%", "99.9%"]


@given(typed)
def test_every_readout_matches_mpmath(z):
    prediction = LogitPrediction(z, 0)
    with mpmath.workdps(2700):
        terms = [mpmath.exp(value) for value in z]
        a = [term / sum(terms) for term in terms]
        slopes = [a[0] - 1, *a[1:]]
        assert all(map(reads_as, prediction.exponential_texts(), [*terms, sum(terms)]))
        assert all(map(reads_as, prediction.probability_texts, a))
        assert reads_as(prediction.loss_text, -mpmath.log(a[0]))
        assert all(map(reads_as, prediction.gradient_texts, slopes))
        assert all(map(reads_as, prediction.update_texts(2), [-2 * slope for slope in slopes]))
        assert reads_as(prediction.half_squared_text, sum(slope**2 for slope in slopes) / 2)


@given(on_sliders)
def test_written_arithmetic_works_on_a_calculator(z):
    prediction = LogitPrediction(z, 0)
    if prediction.a[0] < 0.99999:
        above, below = map(read_shown, prediction.fraction())
        assert reads_as(prediction.probability_texts[0], mpmath.mpf(str(above / below)))
    a = prediction.logarithm_texts()[0]
    assert "(1 −" in a or reads_as(prediction.loss_text, -mpmath.log(a))
    first, second, product = product_texts(-1 / prediction.a[0], prediction.a[0] * prediction.a[1])
    assert show(read_shown(first) * read_shown(second)) == product


@given(on_sliders)
def test_three_ways_agree_over_the_sliders_range(z):
    short_way = LogitPrediction(z, 1).gradient_texts
    assert all(agree(long_way(z, 1).product, short_way))
    assert all(agree(finite_difference(z, 1), short_way))


@pytest.mark.parametrize("target", [0, 1])
def test_slow_ways_break_down_at_extremes(target):
    z = np.array([0.0, 720, 0])
    short_way = LogitPrediction(z, target).gradient_texts
    assert not all(agree(long_way(z, target).product, short_way))
    assert not all(agree(finite_difference(z, target), short_way))


@pytest.mark.parametrize("y", [0, 1])
def test_matched_pairs_give_a_minus_y(y):
    z = np.linspace(-10, 10, 21)
    for pair in (pairs.sigmoid_cross_entropy, pairs.linear_squared, pairs.softmax_cross_entropy):
        np.testing.assert_allclose(pair(z, y).gradient, pair(z, y).a - y, atol=1e-14)
        np.testing.assert_allclose(pair(z, y).error, pair(z, y).a - y, atol=1e-14)
    assert np.abs(pairs.sigmoid_squared(z, y).gradient[[0, -1]]).max() < 1e-4


def test_naive_softmax_overflows_where_numpy_does():
    z = np.array([100.0, 10])
    assert np.isnan(naive_and_stable(z, 0, "float32")[0].probabilities[0])
    assert naive_and_stable(z, 0, "float64")[0].probabilities[0] == 1
    naive, stable = naive_and_stable(z, 1000, "float64")
    assert naive.total == math.inf
    assert stable.probabilities[0] == 1
    assert np.isinf(divide_by_sum(np.array([0.1, 0.2, -0.3]))).all()


@pytest.mark.parametrize(
    "text", ["[2, 1, 0.1]", "2 1 0.1", "2\t1\t0,1", "array([2. , 1. , 0.1])", "2;1;0,1", "２，１，０.１"]
)
def test_pasted_lists(text):
    assert parse_numbers(text) == [2, 1, 0.1]


@pytest.mark.parametrize("text", ["", "abc", "nan", "1,2,3", "1e999", "2²", "1_0"])
def test_text_that_is_no_number(text):
    with pytest.raises(ValueError, match=r"not a number|beyond"):
        parse_number(text)


def spelt(line):
    return as_text(line, str)


@pytest.mark.parametrize(
    ("cover", "probability", "loss"),
    [
        (Cover(), "a_A = (e^2.00)/(Σ e^z) ≈ (7.389)/(11.107) ≈ 0.665", "L = −ln 0.665 ≈ 0.408"),
        (
            Cover(("loss",), asked="loss"),
            "a_A = (e^2.00)/(Σ e^z) ≈ (7.389)/(11.107) ≈ 0.665",
            "L = −ln 0.665 ≈ ?",
        ),
        (Cover((SOFTMAX.id,)), "a_A = (e^2.00)/(Σ e^z) ≈ (7.389)/(11.107)", ""),
        (Cover((SUM.id, SOFTMAX.id)), "a_A = (e^2.00)/(Σ e^z)", ""),
        (Cover((SCORES.id, SOFTMAX.id)), "", ""),
    ],
)
def test_written_arithmetic_goes_as_far_as_the_lesson_has_come(cover, probability, loss):
    arithmetic = read_arithmetic(Logits(), 1, cover)
    assert (spelt(arithmetic.probability), spelt(arithmetic.loss)) == (probability, loss)


def test_a_long_sum_keeps_its_second_line_while_its_result_is_covered():
    prediction = Batch().with_classes(4).with_target(0, [0.7, 0.1, 0.1, 0.1]).predictions()[0]
    _, second = written_loss(prediction, 0, Cover((CROSS_ENTROPY.id,)))
    assert spelt(second).strip() == "+ 0.1·ln 0.200 + 0.1·ln 0.100 + 0.1·ln 0)"
