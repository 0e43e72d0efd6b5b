import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special

from explorer import cross_entropy, cross_entropy_gradient, hardmax, log_softmax, softmax, softmax_jacobian

moderate = st.lists(st.floats(-50, 50), min_size=2, max_size=10).map(np.array)
extreme = st.lists(
    st.floats(-1e300, 1e300) | st.floats(-800, 800) | st.just(-np.inf), min_size=2, max_size=10
)
extreme = extreme.filter(lambda z: max(z) > -np.inf).map(np.array)


def exact_logs(z):
    with mpmath.workdps(400):
        gaps = [mpmath.mpf(value) - mpmath.mpf(z.max()) for value in z]
        total = mpmath.log(mpmath.fsum(mpmath.exp(gap) for gap in gaps if gap > -5000))
        return np.array([float(gap - total) for gap in gaps])


def test_worked_examples(logit_example):
    z, target, expected = logit_example["logits"], logit_example["target"], logit_example["expected"]
    assert_allclose(softmax(z), expected["softmax"], rtol=1e-10)
    assert_array_equal(hardmax(z), expected["hardmax"])
    assert_allclose(cross_entropy(z, target), expected["loss"], rtol=1e-10)
    assert_allclose(cross_entropy_gradient(z, target), expected["dL_dz"], rtol=1e-10)
    assert_allclose(np.array(expected["dL_da"]) @ softmax_jacobian(z), expected["dL_dz"], rtol=1e-9)


@given(extreme)
def test_matches_mpmath_at_any_size(z):
    logs = exact_logs(z)
    assert_allclose(log_softmax(z), logs, rtol=1e-12, atol=1e-300)
    assert_allclose(softmax(z), np.exp(logs), rtol=1e-12, atol=1e-300)
    assert_allclose(cross_entropy(z, 0), -logs[0], rtol=1e-12, atol=1e-300)


def test_matches_scipy_on_batches_and_leaves_them_alone():
    z = np.random.default_rng(0).normal(0, 20, (4, 3, 7))
    z.flags.writeable = False
    assert_allclose(softmax(z, temperature=2.5), special.softmax(z / 2.5, axis=-1), rtol=1e-12)
    assert_allclose(log_softmax(z), special.log_softmax(z, axis=-1), atol=1e-12)
    assert softmax_jacobian(z).shape == (4, 3, 7, 7)
    assert cross_entropy(z, np.zeros((4, 3), int)).shape == (4, 3)


@given(extreme)
def test_sums_to_one_and_keeps_the_order(z):
    a = softmax(z)
    assert a.sum() == pytest.approx(1, abs=1e-14)
    assert (np.diff(a[np.argsort(z)]) >= 0).all()


@given(moderate, st.floats(-1000, 1000))
def test_ignores_a_shift(z, shift):
    assert_allclose(softmax(z + shift), softmax(z), rtol=1e-11)


@given(moderate, st.randoms())
def test_gradient_matches_finite_differences_for_any_target(z, random):
    y, nudges = np.array([random.random() for _ in z]), 1e-5 * np.eye(len(z))
    slopes = [(cross_entropy(z + h, y) - cross_entropy(z - h, y)) / 2e-5 for h in nudges]
    assert_allclose(cross_entropy_gradient(z, y), slopes, atol=1e-6)
    assert_allclose(
        softmax_jacobian(z), [(softmax(z + h) - softmax(z - h)) / 2e-5 for h in nudges], atol=1e-8
    )


def test_losses_are_never_clipped():
    assert cross_entropy([0, 800], 0) == 800
    assert cross_entropy([40, 0, 0], 0) == pytest.approx(2 * np.exp(-40), rel=1e-12, abs=0)
    assert cross_entropy([-np.inf, 0], 0) == np.inf


def test_temperature_zero_shares_ties():
    assert_array_equal(softmax([3, 1, 3], temperature=0), [0.5, 0, 0.5])
    assert_array_equal(hardmax([3, 1, 3]), [1, 0, 0])


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: softmax([1, np.nan]), "nan"),
        (lambda: softmax([1, np.inf]), "inf"),
        (lambda: softmax([-np.inf, -np.inf]), "-inf"),
        (lambda: softmax(["a", "b"]), "'a'"),
        (lambda: softmax([]), "at least one"),
        (lambda: softmax([1, 2], temperature=-1), "-1"),
        (lambda: cross_entropy([1, 2], 2), "2"),
        (lambda: cross_entropy([1, 2], [-0.5, 1]), "-0.5"),
        (lambda: cross_entropy([1, 2], [0, 1, 0]), r"\(3,\)"),
    ],
)
def test_bad_arguments_are_named(call, named):
    with pytest.raises(ValueError, match=named):
        call()
