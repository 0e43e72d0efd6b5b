"""The models of the Boundaries page, for use from Python."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.api.functions import softmax
from explorer.arrays import Floats
from explorer.checks import check_choice, check_whole, require
from explorer.data.dataset import as_examples, as_labels, sorted_classes
from explorer.maths.losses import one_hot
from explorer.messages import InputError, Message
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network
from explorer.nn.optimisers import OPTIMISERS
from explorer.runs.blas import one_thread
from explorer.runs.epochs import first_network, is_stable, logits_of, make_trainer, train_epoch
from explorer.runs.settings import Settings
from explorer.runs.work import finish


class Classifier:
    """A network with a softmax output. `hidden=()` is softmax regression.

    It minimises the mean cross-entropy + l2/2 · ΣW². `learning_rate=None` is a rate that suits the
    optimiser, and `batch_size=None` is full-batch training.
    """

    classes_: NDArray[Any]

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
    ) -> None:
        require(
            isinstance(hidden, Iterable), "hidden", hidden, Message("a list of layer sizes, such as 16,16")
        )
        check_choice("optimizer", optimizer, OPTIMISERS)
        rate = OPTIMISERS[optimizer].default_rate if learning_rate is None else learning_rate
        self._settings = Settings(tuple(hidden), activation, optimizer, rate, batch_size, l2, seed=seed)
        self._settings.check()
        self._standardize = standardize
        self._fitted: tuple[Encoder, Network] | None = None

    def fit(self, X: ArrayLike, y: ArrayLike, epochs: int = 500) -> Self:
        """Train afresh on the rows of X. Raises FloatingPointError if the run diverges."""
        check_whole("epochs", epochs, 0)
        examples = as_examples(X)
        classes, labels = sorted_classes(y, len(examples))
        encoder = Encoder.standardising(examples if self._standardize else examples[:0])
        network = first_network((examples.shape[1], *self._settings.hidden, len(classes)), self._settings)
        targets = np.ascontiguousarray(one_hot(labels, len(classes)).T)
        with one_thread(), np.errstate(all="ignore"):
            _train(network, self._settings, encoder(examples), targets, epochs)
        self.classes_, self._fitted = classes, (encoder, network)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """The logits, with shape (examples, classes)."""
        if self._fitted is None:
            raise InputError("The classifier has not been trained: call fit first")
        encoder, network = self._fitted
        examples = as_examples(X)
        expected = Message("of shape {shape}", shape=(len(examples), network.sizes[0]))
        require(examples.shape[1] == network.sizes[0], "X", examples.shape, expected)
        return np.ascontiguousarray(logits_of(network, encoder(examples)).T)

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Probabilities, with one column for each of `classes_`."""
        return softmax(self.decision_function(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        winners = self.decision_function(X).argmax(axis=1)
        return np.asarray(self.classes_[winners])

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of examples whose label is predicted."""
        predicted = self.predict(X)
        return float(np.mean(predicted.astype(object) == as_labels(y, len(predicted)).astype(object)))


def _train(network: Network, settings: Settings, x: Floats, y: Floats, epochs: int) -> None:
    trainer = make_trainer(network, settings)
    for epoch in range(epochs):
        stable = finish(train_epoch(trainer, settings, x, y, epoch))
        # The losses met on the way say nothing of the very last update.
        if not stable or (epoch == epochs - 1 and not is_stable(trainer, logits_of(network, x), y)):
            raise FloatingPointError(f"Training diverged in epoch {epoch + 1}; try a lower learning rate")
