"""The API among numpy, pandas and scikit-learn."""

import pickle
import re
import warnings

import numpy as np
import pandas as pd
import pytest
import scipy.special
from numpy.testing import assert_allclose
from sklearn.base import clone, is_classifier
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import explorer
from explorer import Classifier, cross_entropy, cross_entropy_gradient, hardmax, log_softmax, softmax

IRIS = explorer.make_dataset("iris")
FRAME, Y = pd.DataFrame(IRIS.points, columns=["length", "width"]), IRIS.labels


@pytest.mark.parametrize("axis", [0, 1, -1, -3])
def test_the_classes_can_be_on_any_axis(axis):
    z = np.random.default_rng(0).normal(size=(3, 4, 5))
    a, indices = scipy.special.softmax(z, axis), z.argmin(axis)
    y = (z == z.min(axis, keepdims=True)) * 1.0
    assert_allclose(softmax(z, axis=axis), a)
    assert_allclose(log_softmax(z, axis=axis), np.log(a))
    assert_allclose(hardmax(-z, axis=axis), y)
    for target in (indices, y):
        assert_allclose(cross_entropy(z, target, axis=axis), -np.log(a.min(axis)))
        assert_allclose(cross_entropy_gradient(z, target, axis=axis), a - y)


def test_a_column_of_logits_warns_unless_an_axis_is_named():
    column = [[2], [1], [0.1]]
    for function in (softmax, log_softmax, hardmax, lambda z: cross_entropy(z, [0] * 3)):
        with pytest.warns(UserWarning, match="axis=0") as caught:
            function(column)
        assert [each.filename for each in caught] == [__file__]
    assert (softmax(column, axis=-1).tolist(), softmax([[2]]).tolist()) == ([[1]] * 3, [[1]])
    with pytest.raises(ValueError, match="axis"):
        softmax(column, axis=2)


def test_it_works_in_scikit_learn_and_pickles():
    model = Classifier(hidden=[4], epochs=60)
    assert is_classifier(model) and repr(clone(model)) == "Classifier(hidden=[4], epochs=60)"
    assert (
        cross_val_score(make_pipeline(StandardScaler(), model), FRAME, Y, scoring="neg_log_loss").mean()
        > -0.4
    )
    search = GridSearchCV(model, {"epochs": [1, 100]}).fit(FRAME, Y)
    assert search.best_params_ == {"epochs": 100}
    assert_allclose(
        pickle.loads(pickle.dumps(search.best_estimator_)).predict_proba(FRAME), search.predict_proba(FRAME)
    )


@pytest.mark.parametrize("batch_size", [None, 32])
def test_what_it_has_learnt_is_on_show(batch_size):
    model = Classifier(hidden=(5,), batch_size=batch_size, epochs=9).fit(FRAME, Y, epochs=20)
    (W, V), (b, c) = model.coefs_, model.intercepts_
    assert_allclose(np.maximum(IRIS.points @ W + b, 0) @ V + c, model.logits(FRAME), atol=1e-12)
    assert (model.n_features_in_, model.feature_names_in_.tolist(), len(model.loss_curve_)) == (
        2,
        ["length", "width"],
        20,
    )
    for fitted in (model, clone(model).fit(FRAME, Y)):
        assert model.loss_curve_[len(fitted.loss_curve_) - 1] == pytest.approx(
            log_loss(Y, fitted.predict_proba(FRAME))
        )
    assert not hasattr(model.fit(IRIS.points, Y), "feature_names_in_")


@pytest.mark.parametrize(("far", "least_loss"), [(1, 0), (3000, 746)])
def test_the_loss_curve_is_right_for_many_points_and_for_a_hopeless_one(far, least_loss):
    """Past a loss of 745, the probability rounds to 0."""
    X, y = np.tile([[-1.0], [1.0]], (4000, 1)), np.tile([0, 1], 4000)
    X[0] = far
    model = Classifier(hidden=(), learning_rate=1, standardize=False)
    curve = model.fit(X, y, epochs=4).loss_curve_
    z = model.fit(X, y, epochs=1).logits(X)
    losses = np.logaddexp(*z.T) - z[np.arange(len(y)), y]
    assert losses.max() > least_loss
    assert curve[0] == pytest.approx(losses.mean(), rel=1e-12)


def failed_checks(model):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return {
            each["check_name"] for each in check_estimator(model, on_fail=None) if each["status"] == "failed"
        }


def test_each_failed_check_of_scikit_learn_is_listed_with_its_reason(pytestconfig):
    docs = (pytestconfig.rootpath / "docs" / "api.md").read_text("utf-8")
    listed = set(re.findall(r"`(check_\w+)`", docs)) - {"check_estimator"}
    assert failed_checks(Classifier(epochs=50)) == listed


def test_columns_in_another_order_are_refused_and_other_names_warn():
    for frame in (FRAME, pd.DataFrame(IRIS.points)):
        with pytest.raises(ValueError, match="another order"):
            Classifier(epochs=1).fit(frame, Y).predict(frame.iloc[:, ::-1])
    with pytest.warns(UserWarning, match="'x', 'y'"):
        Classifier(epochs=1).fit(FRAME, Y).predict(FRAME.set_axis(["x", "y"], axis=1))


@pytest.mark.parametrize("dtype", ["Float64", "Int64"])
def test_a_gap_in_a_pandas_array_is_refused_by_its_place(dtype):
    with pytest.raises(ValueError, match=r"missing value .* at \[1\]"):
        explorer.softmax(pd.array([1, None], dtype=dtype))


def test_missing_values_are_refused_by_their_place():
    gap = np.zeros(FRAME.shape, bool)
    gap[7, 1] = True
    for X in (np.ma.array(IRIS.points, mask=gap), FRAME.astype("Float64").mask(gap), FRAME.mask(gap)):
        for call in (Classifier().fit, Classifier(epochs=1).fit(FRAME, Y).score, explorer.show):
            with pytest.raises(ValueError, match=r"X has a missing value.*row 7, column 1"):
                call(X, Y)
    for y in (
        np.ma.array(Y, mask=gap[:, 1]),
        *(pd.Series(Y).astype(kind).mask(gap[:, 1]) for kind in ("Int64", "string")),
    ):
        with pytest.raises(ValueError, match=r"y has a missing value.*\[7\]"):
            Classifier().fit(FRAME, y)
    with pytest.raises(ValueError, match=r"z has a missing value.*\[1\]"):
        softmax(np.ma.array([1, 2], mask=[0, 1]))


def test_a_y_that_looks_continuous_warns():
    with pytest.warns(UserWarning, match="continuous"):
        Classifier(epochs=1).fit(FRAME, FRAME.length)
    assert Classifier(epochs=1).fit(FRAME, Y + 0.5).classes_.tolist() == [0.5, 1.5, 2.5]
