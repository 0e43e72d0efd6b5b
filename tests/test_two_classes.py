"""Classifier with two classes and inside scikit-learn's meta-estimators, against LogisticRegression."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
import sklearn
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import UnsetMetadataPassedError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer import Classifier, make_dataset

# Classes that overlap, so that the best unpenalised model is finite and both libraries must find it.
_random = np.random.default_rng(0)
THREE = np.arange(150) % 3
TWO = THREE % 2
X = _random.normal(size=(150, 2)) + np.array([[0, 0], [1, 0], [0, 1]])[THREE]
WEIGHTS = _random.random(150)


def ours():
    return Classifier(hidden=(), learning_rate=1, epochs=400)


def theirs():
    return LogisticRegression(C=1e12, tol=1e-10)


@pytest.fixture(params=[False, True], ids=["plain", "routing"])
def either_routing(request):
    with sklearn.config_context(enable_metadata_routing=request.param):
        yield


def test_the_decision_function_of_two_classes_is_the_log_odds():
    model = ours().fit(X, TWO)
    assert model.logits(X).shape == (150, 2)
    assert_allclose(model.decision_function(X), theirs().fit(X, TWO).decision_function(X), atol=1e-5)


def test_the_decision_function_of_more_classes_is_the_logits():
    model = ours().fit(X, THREE)
    assert_allclose(model.decision_function(X), model.logits(X))
    centred = model.logits(X) - model.logits(X).mean(axis=1, keepdims=True)
    assert_allclose(centred, theirs().fit(X, THREE).decision_function(X), atol=1e-5)


@pytest.mark.parametrize("names", [[0, 1], [True, False], ["yes", "no"], ["9", "10"]], ids=str)
@pytest.mark.parametrize("scoring", ["roc_auc", "neg_log_loss"])
def test_scores_are_the_same_whatever_the_classes_are_called(names, scoring):
    y = np.array(names)[TWO]
    scores = [cross_val_score(model, X, y, scoring=scoring, cv=2) for model in (ours(), theirs())]
    assert_allclose(*scores, atol=1e-5)


def test_a_grid_search_by_roc_auc_finds_the_better_model(either_routing):
    rings = make_dataset("rings", classes=2)
    search = GridSearchCV(Classifier(epochs=100), {"hidden": [(), (8,)]}, scoring="roc_auc", cv=2)
    assert search.fit(rings.points, rings.labels).best_params_ == {"hidden": (8,)}
    assert search.best_score_ > 0.95


@pytest.mark.parametrize("y", [TWO, THREE], ids=["two", "three"])
@pytest.mark.parametrize(
    ("wrap", "method"),
    [
        (OneVsRestClassifier, "predict_proba"),
        (OneVsRestClassifier, "decision_function"),
        (OneVsOneClassifier, "decision_function"),
        (lambda model: make_pipeline(StandardScaler(), model), "predict_proba"),
    ],
)
def test_inside_a_meta_estimator(either_routing, wrap, method, y):
    mine, oracle = (wrap(model).fit(X, y) for model in (ours(), theirs()))
    assert_allclose(getattr(mine, method)(X), getattr(oracle, method)(X), atol=1e-4)
    assert mine.score(X, y) == oracle.score(X, y)


def test_calibration(either_routing):
    mine, oracle = (CalibratedClassifierCV(model, cv=2).fit(X, TWO) for model in (ours(), theirs()))
    assert_allclose(mine.predict_proba(X), oracle.predict_proba(X), atol=1e-4)


def test_requested_arguments_are_routed_after_cloning_and_pickling():
    with sklearn.config_context(enable_metadata_routing=True):
        with pytest.raises(UnsetMetadataPassedError, match="set_fit_request"):
            make_pipeline(ours()).fit(X, TWO, epochs=3)
        model = ours().set_fit_request(epochs=True).set_score_request(sample_weight=True)
        pipeline = make_pipeline(pickle.loads(pickle.dumps(clone(model)))).fit(X, TWO, epochs=3)
        assert len(pipeline[-1].loss_curve_) == 3
        expected = accuracy_score(TWO, pipeline.predict(X), sample_weight=WEIGHTS)
        assert pipeline.score(X, TWO, sample_weight=WEIGHTS) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("weights", "cause"), [(WEIGHTS[1:], "shape"), (-WEIGHTS, "not negative"), (0 * WEIGHTS, "at least one")]
)
def test_bad_sample_weights_are_refused(weights, cause):
    with pytest.raises(ValueError, match=f"sample_weight must be .*{cause}"):
        ours().fit(X, TWO, epochs=1).score(X, TWO, weights)


def test_it_does_not_load_scikit_learn():
    program = """if True:
        import sys
        from explorer import Classifier
        model = Classifier(epochs=1).fit([[0], [1]], [0, 1])
        model.decision_function([[0]]), model.score([[0]], [0], [1])
        sys.exit("sklearn" in sys.modules)
    """
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
