"""The models of the Boundaries page, for use from Python. It follows scikit-learn, without needing it."""

import inspect
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.api.fitting import train
from explorer.api.functions import softmax
from explorer.arrays import Floats, Indices
from explorer.checks import as_floats, check_choice, check_each, check_whole, require
from explorer.data.dataset import as_examples, as_labels, column_names, sorted_classes
from explorer.maths.losses import one_hot
from explorer.messages import InputError, Message, quoted
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network
from explorer.nn.optimisers import OPTIMISERS
from explorer.runs.blas import one_thread
from explorer.runs.epochs import first_network, logits_of
from explorer.runs.settings import Settings


class Classifier:
    """A network with a softmax output. `hidden=()` is softmax regression.

    It minimises the mean cross-entropy + l2/2 · ΣW². `learning_rate=None` is a rate that suits the
    optimiser, and `batch_size=None` is full-batch training.
    """

    classes_: NDArray[Any]
    # For each layer, (inputs, units) and (units,). The first layer's are for the features as they were given.
    coefs_: list[Floats]
    intercepts_: list[Floats]
    # The mean cross-entropy after each epoch.
    loss_curve_: list[float]
    n_features_in_: int
    feature_names_in_: NDArray[Any]
    _metadata_request: Any
    # How scikit-learn told a classifier before version 1.6.
    _estimator_type = "classifier"

    def __init__(
        self,
        *,
        hidden: Iterable[int] = (16,),
        activation: str = "relu",
        optimizer: str = "sgd",
        learning_rate: float | None = None,
        batch_size: int | None = None,
        l2: float = 0.0,
        standardize: bool = True,
        seed: int = 0,
        epochs: int = 500,
    ) -> None:
        self.hidden = tuple(hidden) if isinstance(hidden, Iterator) else hidden
        self.activation = activation
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.l2 = l2
        self.standardize = standardize
        self.seed = seed
        self.epochs = epochs
        self._checked_settings()

    def fit(self, X: ArrayLike, y: ArrayLike, epochs: int | None = None) -> Self:
        """Train afresh on the rows of X. Raises FloatingPointError if the run diverges."""
        settings, epochs = self._checked_settings(), self.epochs if epochs is None else epochs
        check_whole("epochs", epochs, 0)
        examples = as_examples(X)
        classes, labels = _classes_and_indices(y, len(examples))
        if _look_continuous(classes, len(labels)):
            advice = "Each becomes a class of its own. To predict a quantity, use a regression model"
            warnings.warn(
                f"y looks continuous: it has {len(classes)} different values. {advice}", stacklevel=2
            )
        encoder = Encoder.standardising(examples if self.standardize else examples[:0])
        network = first_network((examples.shape[1], *settings.hidden, len(classes)), settings)
        targets = np.ascontiguousarray(one_hot(labels, len(classes)).T)
        with one_thread(), np.errstate(all="ignore"):
            self.loss_curve_ = train(network, settings, encoder(examples), targets, epochs)
            self.coefs_, self.intercepts_ = _unstandardised(network, encoder)
        self.classes_, self.n_features_in_ = classes, examples.shape[1]
        self._encoder, self._network, self._columns = encoder, network, column_names(X)
        vars(self).pop("feature_names_in_", None)
        if self._columns and all(isinstance(name, str) for name in self._columns):
            self.feature_names_in_ = np.array(self._columns, dtype=object)
        return self

    def logits(self, X: ArrayLike) -> Floats:
        """The logits z, with shape (m, K): a row for each example and a column for each of `classes_`."""
        if not self.__sklearn_is_fitted__():
            raise InputError("The classifier has not been trained: call fit first")
        examples = as_examples(X)
        if examples.shape[1] != self.n_features_in_:
            raise InputError(
                "X has {found} features, but Classifier is expecting {expected} features as input",
                found=examples.shape[1],
                expected=self.n_features_in_,
            )
        _check_columns(column_names(X), self._columns)
        return np.ascontiguousarray(logits_of(self._network, self._encoder(examples)).T)

    def decision_function(self, X: ArrayLike) -> Floats:
        """The scores that scikit-learn expects: the logits, or for two classes one number for each example.

        That number is z₁ − z₀, the log-odds of `classes_[1]`, so it is positive where that class wins.
        """
        z = self.logits(X)
        if len(self.classes_) == 2:
            return z[:, 1] - z[:, 0]
        return z

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Probabilities, with one column for each of `classes_`."""
        return softmax(self.logits(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        winners = self.logits(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy: the share of examples whose label is predicted, or their share of `sample_weight`."""
        predicted = self.predict(X)
        is_right = predicted.astype(object) == as_labels(y, len(predicted)).astype(object)
        if sample_weight is None:
            return float(np.mean(is_right))
        return float(np.average(is_right, weights=_as_sample_weights(sample_weight, len(predicted))))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **params: Any) -> Self:
        """Their values are checked by the next `fit`."""
        for name, value in params.items():
            check_choice("parameter", name, self._defaults())
            setattr(self, name, value)
        return self

    def get_metadata_routing(self) -> Any:
        """The arguments besides X and y that scikit-learn may pass on, when its metadata routing is on."""
        # Whoever routes metadata has scikit-learn installed.
        from sklearn.utils.metadata_routing import MetadataRequest, get_routing_for_object

        # scikit-learn's `clone` copies the attribute of this name.
        if hasattr(self, "_metadata_request"):
            return get_routing_for_object(self._metadata_request)
        request = MetadataRequest(owner=type(self).__name__)
        # None makes it an error to pass an argument before it has been requested or declined.
        request.fit.add_request(param="epochs", alias=None)
        request.score.add_request(param="sample_weight", alias=None)
        return request

    def set_fit_request(self, *, epochs: bool | str | None) -> Self:
        """Says whether scikit-learn passes `epochs` on to `fit`, or gives the name that it goes by."""
        return self._request("fit", "epochs", epochs)

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Says whether scikit-learn passes `sample_weight` on to `score`, or gives the name it goes by."""
        return self._request("score", "sample_weight", sample_weight)

    def _request(self, method: str, argument: str, alias: bool | str | None) -> Self:
        request = self.get_metadata_routing()
        getattr(request, method).add_request(param=argument, alias=alias)
        self._metadata_request = request
        return self

    def __repr__(self) -> str:
        given = {name: repr(value) for name, value in self.get_params().items()}
        changed = (f"{name}={text}" for name, text in given.items() if text != repr(self._defaults()[name]))
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_network")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is installed.
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

    @staticmethod
    def _defaults() -> dict[str, Any]:
        return {name: each.default for name, each in inspect.signature(Classifier).parameters.items()}

    def _checked_settings(self) -> Settings:
        sizes = Message("a list of layer sizes, such as 16,16")
        require(isinstance(self.hidden, Iterable), "hidden", self.hidden, sizes)
        check_choice("optimizer", self.optimizer, OPTIMISERS)
        check_whole("epochs", self.epochs, 0)
        rate = OPTIMISERS[self.optimizer].default_rate if self.learning_rate is None else self.learning_rate
        settings = Settings(
            tuple(self.hidden),
            self.activation,
            self.optimizer,
            rate,
            self.batch_size,
            self.l2,
            seed=self.seed,
        )
        settings.check()
        return settings


def _classes_and_indices(y: ArrayLike, count: int) -> tuple[NDArray[Any], Indices]:
    """The distinct labels in scikit-learn's order, and each example's index among them."""
    classes, indices = sorted_classes(y, count)
    if not all(isinstance(label, str) for label in classes):
        return classes, indices
    # scikit-learn's metrics take the columns to be in the order of text, where "10" comes before "9".
    in_text_order, new_index = np.unique(classes, return_inverse=True)
    return in_text_order, new_index[indices]


def _as_sample_weights(sample_weight: ArrayLike, count: int) -> Floats:
    """One weight for each of `count` examples. None may be negative, and at least one must be positive."""
    weights = as_floats("sample_weight", sample_weight)
    shape = (count,)
    require(weights.shape == shape, "sample_weight", weights.shape, Message("of shape {shape}", shape=shape))
    is_valid = np.isfinite(weights) & (weights >= 0)
    check_each("sample_weight", weights, is_valid, Message("finite and not negative"))
    require(weights.any(), "sample_weight", weights, Message("positive for at least one example"))
    return weights


def _look_continuous(classes: NDArray[Any], examples: int) -> bool:
    values = classes.tolist()
    if not all(isinstance(value, int | float) for value in values):
        return False
    seldom_repeat, are_many = len(values) > examples / 2, len(values) > 10
    return (seldom_repeat or are_many) if any(value % 1 for value in values) else (seldom_repeat and are_many)


def _check_columns(given: list[Any], fitted: list[Any]) -> None:
    if not (given and fitted) or given == fitted:
        return
    if any(name in fitted and name != expected for name, expected in zip(given, fitted, strict=True)):
        raise InputError(
            "The columns of X are in another order than in fit: {given}, instead of {fitted}",
            given=quoted(given),
            fitted=quoted(fitted),
        )
    warnings.warn(f"X has the columns {quoted(given)}, but fit was given {quoted(fitted)}", stacklevel=3)


def _unstandardised(network: Network, encoder: Encoder) -> tuple[list[Floats], list[Floats]]:
    weights, biases = [W.T.copy() for W, _ in network.layers], [b[:, 0].copy() for _, b in network.layers]
    weights[0] /= encoder.scale[:, None]
    biases[0] -= encoder.mean @ weights[0]
    return weights, biases
