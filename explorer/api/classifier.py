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

# More different numbers than this in y make it look like a quantity, rather than like classes.
_MANY_CLASSES = 10


class Classifier:
    """A network with a softmax output. `hidden=()` is softmax regression.

    It minimises the mean cross-entropy + l2/2 · ΣW². `learning_rate=None` is a rate that suits the
    optimiser, and `batch_size=None` is full-batch training.
    """

    classes_: NDArray[Any]
    # Each layer's weights, with shape (inputs, units), and its biases, with shape (units,).
    # The first layer's are for the features as they were given, before any standardising.
    coefs_: list[Floats]
    intercepts_: list[Floats]
    # The mean cross-entropy after each epoch.
    loss_curve_: list[float]
    n_features_in_: int
    feature_names_in_: NDArray[Any]
    _columns: list[Any]
    _metadata_request: Any
    # This is how scikit-learn recognises a classifier before version 1.6.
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
        # scikit-learn needs each argument to be kept as it is, but an iterator could be read only once.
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
        """Trains afresh on the m×n examples X and their m labels y, and returns the classifier.

        `epochs` overrides the constructor's. Raises FloatingPointError if the run diverges.
        """
        settings = self._checked_settings()
        if epochs is None:
            epochs = self.epochs
        check_whole("epochs", epochs, 0)
        examples = as_examples(X)
        m, n = examples.shape
        classes, labels = _classes_and_indices(y, m)
        K = len(classes)
        if _look_continuous(classes, m):
            advice = "Each becomes a class of its own. To predict a quantity, use a regression model"
            warnings.warn(f"y looks continuous: it has {K} different values. {advice}", stacklevel=2)

        if self.standardize:
            encoder = Encoder.standardising(examples)
        else:
            encoder = Encoder(mean=np.zeros(n), scale=np.ones(n))
        network = first_network((n, *settings.hidden, K), settings)
        # scikit-learn has examples as rows, and the network has them as columns.
        targets = np.ascontiguousarray(one_hot(labels, K).T)
        with one_thread(), np.errstate(all="ignore"):
            self.loss_curve_ = train(network, settings, encoder(examples), targets, epochs)
            self.coefs_, self.intercepts_ = _for_raw_features(network, encoder)

        self.classes_ = classes
        self.n_features_in_ = n
        self._encoder = encoder
        self._network = network
        self._remember_columns(X)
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
        z = logits_of(self._network, self._encoder(examples))
        return np.ascontiguousarray(z.T)

    def decision_function(self, X: ArrayLike) -> Floats:
        """The scores that scikit-learn expects: the logits, or for two classes one number for each example.

        That number is z₁ − z₀, the log-odds of `classes_[1]`, so it is positive where that class wins.
        """
        z = self.logits(X)
        if len(self.classes_) == 2:
            return z[:, 1] - z[:, 0]
        return z

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probabilities softmax(z), with shape (m, K) and a column for each of `classes_`."""
        return softmax(self.logits(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each example, as one of `classes_`."""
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
        """The constructor's arguments, by name. None is an estimator itself, so `deep` changes nothing."""
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **params: Any) -> Self:
        """Changes some of the constructor's arguments. Their values are checked by the next `fit`."""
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
        """The call that would make this classifier, without the arguments that are at their defaults."""
        defaults = self._defaults()
        changed = []
        for name, value in self.get_params().items():
            if repr(value) != repr(defaults[name]):
                changed.append(f"{name}={value!r}")
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_network")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is installed.
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

    def _remember_columns(self, X: ArrayLike) -> None:
        """Keeps the names of X's columns. `feature_names_in_` exists only when all of them are text."""
        self._columns = column_names(X)
        if self._columns and all(isinstance(name, str) for name in self._columns):
            self.feature_names_in_ = np.array(self._columns, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

    @staticmethod
    def _defaults() -> dict[str, Any]:
        """The default of each of the constructor's arguments, by name."""
        parameters = inspect.signature(Classifier).parameters
        return {name: parameter.default for name, parameter in parameters.items()}

    def _checked_settings(self) -> Settings:
        """The arguments as the training loop takes them. Raises InputError, naming any that is bad."""
        sizes = Message("a list of layer sizes, such as 16,16")
        require(isinstance(self.hidden, Iterable), "hidden", self.hidden, sizes)
        check_choice("optimizer", self.optimizer, OPTIMISERS)
        check_whole("epochs", self.epochs, 0)
        rate = self.learning_rate
        if rate is None:
            rate = OPTIMISERS[self.optimizer].default_rate
        settings = Settings(
            hidden=tuple(self.hidden),
            activation=self.activation,
            optimizer=self.optimizer,
            learning_rate=rate,
            batch_size=self.batch_size,
            l2=self.l2,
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
    """Whether the labels look like measurements of a quantity, which would need a regression model."""
    values = classes.tolist()
    if not all(isinstance(value, int | float) for value in values):
        return False
    seldom_repeat = len(values) > examples / 2
    are_many = len(values) > _MANY_CLASSES
    have_fractions = any(value % 1 != 0 for value in values)
    if have_fractions:
        return seldom_repeat or are_many
    return seldom_repeat and are_many


def _check_columns(given: list[Any], fitted: list[Any]) -> None:
    """Refuses a DataFrame whose columns have changed places since `fit`, and warns of other names."""
    if not (given and fitted) or given == fitted:
        return
    if any(name in fitted and name != expected for name, expected in zip(given, fitted, strict=True)):
        raise InputError(
            "The columns of X are in another order than in fit: {given}, instead of {fitted}",
            given=quoted(given),
            fitted=quoted(fitted),
        )
    warnings.warn(f"X has the columns {quoted(given)}, but fit was given {quoted(fitted)}", stacklevel=3)


def _for_raw_features(network: Network, encoder: Encoder) -> tuple[list[Floats], list[Floats]]:
    """Each layer's weights and biases in scikit-learn's shapes, with the standardising folded into the first.

    That layer computes W·(x − mean)/scale + b, which is (W/scale)·x + (b − (W/scale)·mean).
    """
    weights = [W.T.copy() for W, _ in network.layers]
    biases = [b[:, 0].copy() for _, b in network.layers]
    weights[0] /= encoder.scale[:, None]
    biases[0] -= encoder.mean @ weights[0]
    return weights, biases
