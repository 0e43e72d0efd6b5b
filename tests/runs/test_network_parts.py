"""The parts of `nn/` on their own: the losses, the inputs, and attention's rules."""

import dataclasses

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_softmax, softmax

from explorer.nn.attention_rules import RULES, attention_weights, read_with_rule, score_matrix
from explorer.nn.inputs import Encoder
from explorer.nn.objectives import OBJECTIVES, double_softmax_floor
from explorer.nn.transformer import Block, Transformer, read

Z = np.array([[2.0, -1], [1, 0], [0, 3]])
Y = np.array([[1.0, 0], [0, 1], [0, 0]])


@pytest.mark.parametrize(
    ("name", "losses"),
    [
        ("cross-entropy", -(Y * log_softmax(Z, axis=0)).sum(axis=0)),
        ("squared", ((softmax(Z, axis=0) - Y) ** 2).sum(axis=0) / 2),
        ("double-softmax", -(Y * log_softmax(softmax(Z, axis=0), axis=0)).sum(axis=0)),
    ],
)
def test_each_example_has_its_loss(name, losses):
    assert_allclose(OBJECTIVES[name].loss(Z, Y), losses)


@pytest.mark.parametrize("K", [2, 10])
def test_the_floor_of_a_double_softmax_is_the_loss_of_a_perfect_prediction(K):
    assert double_softmax_floor(K) == pytest.approx(-log_softmax(np.eye(K)[0])[0])


@pytest.mark.parametrize("size", [1e-200, 1, 1e200])
@pytest.mark.parametrize("features", [1, 20])
def test_features_of_any_size_are_standardised(size, features):
    points = np.tile([[0.0], [-1], [-5]], features)
    expected = (points - points.mean(axis=0)) / points.std(axis=0)
    assert_allclose(Encoder.standardising(size * points)(size * points), expected.T)


@pytest.mark.parametrize("rows", [1, 3])
def test_a_constant_feature_becomes_0_and_only_a_large_one_is_scaled(rows):
    constants = np.array([[0, 0.5, 8]])
    encoder = Encoder.standardising(constants.repeat(rows, axis=0))
    assert encoder(constants).T.tolist() == [[0, 0, 0]]
    assert encoder(constants + 1).T.tolist() == [[1, 1, 1 / 8]]


@pytest.mark.parametrize(("spread", "inputs"), [(2**-50, [0, 0]), (2**-49, [-1, 1])])
def test_a_feature_that_varies_only_in_its_last_digits_counts_as_constant(spread, inputs):
    points = np.array([[1 - 2 * spread], [1]])
    assert_allclose(Encoder.standardising(points)(points), [inputs], atol=1e-14)


def test_a_feature_that_varies_by_exactly_the_rounding_error_counts_as_constant(monkeypatch):
    monkeypatch.setattr("explorer.nn.inputs._ROUNDING_ERROR", 0.5)
    assert Encoder.standardising(np.array([[0.0], [4]])).scale.tolist() == [4]


def test_with_no_points_the_features_stay_as_they_are():
    encoder = Encoder.standardising(np.empty((0, 2)), ("product",))
    assert encoder(np.array([[2.0, 3]])).T.tolist() == [[2, 3, 6]]


def test_a_point_far_from_the_training_points_overflows_quietly():
    encoder = Encoder.standardising(np.array([[0], [1e-300]]))
    assert encoder(np.array([[1e100]])).tolist() == [[np.inf]]


@pytest.mark.parametrize(
    ("rule", "weights"),
    [("softmax", softmax([1, 3, -np.inf])), ("hardmax", [0, 1, 0]), ("equal", [0.5, 0.5, 0])],
)
def test_a_rule_weighs_along_the_given_axis_in_the_scores_precision(rule, weights):
    column = np.array([[1], [3], [-np.inf]], np.float32)
    a = attention_weights(column, rule, axis=0)
    assert a.dtype == np.float32
    assert_allclose(a[:, 0], weights, rtol=1e-6)


def one_block_model():
    """A model in float32 with 8 hidden values, and two heads of size 6 that share their keys."""
    rng = np.random.default_rng(0)

    def drawn(*shape):
        return rng.normal(0, 0.5, shape).astype(np.float32)

    attention = (drawn(8), drawn(12, 8), drawn(6, 8), drawn(6, 8), drawn(8, 12))
    block = Block(*attention, drawn(8), drawn(6, 8), drawn(6, 8), drawn(8, 6))
    return Transformer(drawn(5, 8), (block,), drawn(8), heads=2, longest_wave=100)


TOKENS = [3, 0, 4]


def test_unscaled_attention_is_that_of_queries_which_are_larger_by_the_root_of_the_head_size():
    model = one_block_model()
    [block] = model.blocks
    larger = dataclasses.replace(model, blocks=(block._replace(query=6**0.5 * block.query),))
    h, scores = read_with_rule(model, TOKENS, "unscaled")
    assert_allclose(h, read(larger, TOKENS)[0], atol=1e-5)
    assert_allclose(scores, 6**0.5 * read_with_rule(model, TOKENS, "softmax")[1], atol=1e-5)


def test_each_rule_changes_the_output_but_not_for_the_first_token_which_has_only_itself_to_look_at():
    model = one_block_model()
    plain, _ = read(model, TOKENS)
    for rule in RULES:
        h, scores = read_with_rule(model, TOKENS, rule)
        assert h.dtype == np.float32
        assert_allclose(h[:, 0], plain[:, 0], atol=1e-6)
        assert np.allclose(h, plain) == (rule == "softmax")
        assert_array_equal(np.isfinite(score_matrix(scores[1], 3)), np.tri(3))
