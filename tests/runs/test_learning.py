import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import log_softmax, softmax
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from explorer import Classifier, make_dataset
from explorer.nn.network import Network
from explorer.runs import work
from explorer.runs.epochs import batch_gradient, make_trainer
from explorer.runs.settings import Settings
from explorer.runs.work import finish

ACTIVATIONS = {
    "relu": lambda s: s.clip(0),
    "tanh": np.tanh,
    "sigmoid": lambda s: 1 / (1 + np.exp(-s)),
    "none": lambda s: s,
}
LOSSES = {
    "cross-entropy": lambda z, y: -(y * log_softmax(z, axis=0)).sum(axis=0),
    "double-softmax": lambda z, y: -(y * log_softmax(softmax(z, axis=0), axis=0)).sum(axis=0),
    "squared": lambda z, y: ((softmax(z, axis=0) - y) ** 2).sum(axis=0) / 2,
}


@pytest.mark.parametrize("penalties", [(0, 0), (0.3, 0), (0.1, 0.2)])
@pytest.mark.parametrize("objective", LOSSES)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_gradients_match_finite_differences(activation, objective, penalties, monkeypatch):
    rng, (l2, l1) = np.random.default_rng(0), penalties
    network = Network((2, 5, 4, 3), activation)
    network.parameters[:] = rng.normal(0, 0.7, len(network.parameters))
    monkeypatch.setattr(work, "_WIDEST_CHUNK", 4)
    x, y = rng.normal(size=(2, 9)), np.eye(3)[rng.integers(0, 3, 9)].T

    def cost(parameters):
        layers, a = network.as_matrices(parameters), x
        for layer in layers:
            z = layer[:, :-1] @ a + layer[:, -1:]
            a = ACTIVATIONS[activation](z)
        penalty = sum((l2 / 2 * layer[:, :-1] ** 2 + l1 * abs(layer[:, :-1])).sum() for layer in layers)
        return LOSSES[objective](z, y).mean() + penalty

    trainer = make_trainer(network, Settings(objective=objective, l2=l2, l1=l1))
    _, gradient = finish(batch_gradient(trainer, x, y))
    nudges = 1e-6 * np.eye(len(network.parameters))
    slopes = [(cost(network.parameters + h) - cost(network.parameters - h)) / 2e-6 for h in nudges]
    assert_allclose(gradient, slopes, atol=1e-7)


@pytest.mark.parametrize(
    ("optimizer", "theirs"),
    [
        ("sgd", {"solver": "sgd", "momentum": 0}),
        ("momentum", {"solver": "sgd", "nesterovs_momentum": False}),
        ("adam", {}),
    ],
)
def test_optimisers_take_the_same_steps_as_scikit_learn(optimizer, theirs):
    data = make_dataset("blobs", points=60)
    oracle = MLPClassifier((4,), "tanh", alpha=0, learning_rate_init=0.05, random_state=0, **theirs)
    oracle.partial_fit(data.points, data.labels, classes=[0, 1, 2])
    del oracle._optimizer
    network = Network((2, 4, 3), "tanh")
    for layer, weights, biases in zip(network.matrices, oracle.coefs_, oracle.intercepts_, strict=True):
        layer[:] = np.column_stack([weights.T, biases])
    trainer = make_trainer(network, Settings(optimizer=optimizer, learning_rate=0.05))
    for _ in range(10):
        oracle.partial_fit(data.points, data.labels)
        trainer.step(data.points.T, np.eye(3)[data.labels].T)
    assert_allclose(network.matrices[0][:, :-1], oracle.coefs_[0].T, atol=1e-4)


def test_linear_model_matches_logistic_regression_on_iris():
    X, y = load_iris(return_X_y=True)
    ours = Classifier(hidden=(), optimizer="momentum", learning_rate=0.5, l2=1 / len(X)).fit(
        X, y, epochs=1500
    )
    scaled = StandardScaler().fit_transform(X)
    # Its default penalty is ΣW²/2 on the summed loss, which is l2 = 1/m on the mean.
    oracle = LogisticRegression(tol=1e-12, max_iter=5000).fit(scaled, y)
    assert_allclose(ours.predict_proba(X), oracle.predict_proba(scaled), atol=1e-6)


def test_classifier_takes_any_labels_and_starts_afresh():
    data = make_dataset("blobs")
    y = np.array(["10", "9", "cat"])[data.labels]
    model = Classifier(batch_size=32).fit(data.points, y, epochs=20)
    first = model.decision_function(data.points)
    assert model.classes_.tolist() == ["10", "9", "cat"]
    assert model.score(data.points, y) == np.mean(model.predict(data.points) == y) > 0.95
    assert_array_equal(model.fit(data.points, y, epochs=20).decision_function(data.points), first)


def test_wild_scales_constant_features_and_duplicates():
    data = make_dataset("blobs")
    X = np.column_stack([data.points * (1e-30, 1e30), np.full(300, 7.0)]).repeat(2, axis=0)
    assert Classifier().fit(X, data.labels.repeat(2), 100).score(X, data.labels.repeat(2)) > 0.95


def test_divergence_and_bad_arguments():
    data = make_dataset("spiral")
    with pytest.raises(FloatingPointError, match="diverged"):
        Classifier(learning_rate=1e4).fit(data.points, data.labels)
    for arguments, named in (({"activation": "gelu"}, "gelu"), ({"hidden": (0,)}, "0"), ({"l2": -1}, "-1")):
        with pytest.raises(ValueError, match=named):
            Classifier(**arguments)
    with pytest.raises(ValueError, match="fit first"):
        Classifier().predict([[0, 0]])
