"""The small problem of the One update view, its gradient, and the step of descent that follows from it."""

from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta, field

from explorer.arrays import Floats, Frozen
from explorer.checks import check_each, check_number, check_whole, consistent, require
from explorer.maths.losses import cross_entropy, cross_entropy_gradient, one_hot
from explorer.maths.softmax import log_softmax
from explorer.messages import InputError, Message
from explorer.nn.network import parameter_gradient
from explorer.topics.cover import Readout
from explorer.topics.states import StateKey
from explorer.topics.weights.linear import BIAS, INPUTS, LARGEST_ENTRY, Point, logits, mean_loss
from explorer.values import Index, Value, replace

CLASSES = 3
BATCH_SIZE = 3
MAX_STEPS = 1000
_HIGHEST_RATE = 100
# No step moves a weight by more than the rate times an input.
_LARGEST_STEPPED = LARGEST_ENTRY * (1 + MAX_STEPS * _HIGHEST_RATE)

LOGITS = Readout("update-logits", Message("Logits before the step"))
PREDICTION = Readout("update-prediction", Message("Prediction before the step"))
ERROR = Readout("update-error", Message("Error of each class"))
GRADIENT = Readout("weight-gradient", Message("Gradient of the weights"))
BIAS_GRADIENT = Readout("bias-gradient", Message("Gradient of the biases"))
NEW_WEIGHTS = Readout("updated-weights", Message("Weights after the step"))
LOSS = Readout("update-loss", Message("Loss before the step"))
NEXT_LOSS = Readout("updated-loss", Message("Loss after the step"))
READOUTS = (LOGITS, PREDICTION, ERROR, GRADIENT, BIAS_GRADIENT, NEW_WEIGHTS, LOSS, NEXT_LOSS)


class Steps(Value, frozen=True):
    """Steps of descent from one matrix [W b] to another. They hold only while the first is the chosen one."""

    start: Frozen
    end: Frozen
    count: Annotated[int, Meta(ge=1, le=MAX_STEPS)]


class Update(Value, frozen=True, dict=True):
    """A linear model with three classes, the examples that it learns from, and what is chosen on the view."""

    # The weights W and the biases b, before any step.
    weights: Frozen = field(default_factory=lambda: Frozen([[0.5, 1.0], [1.0, -1.0], [2.0, -1.0]]))
    biases: Frozen = field(default_factory=lambda: Frozen([0, 0, 0]))
    # A row for each example, and its true class. Without `batch`, only the first is used.
    inputs: Frozen = field(default_factory=lambda: Frozen([[2, 1], [-1, -2], [-2, -1]]))
    labels: tuple[Index, Index, Index] = (2, 1, 0)
    batch: bool = False
    rate: float = 0.1
    steps: Steps | None = None
    # The entry of [W b] whose arithmetic is written out, and the example whose prediction is shown.
    row: Annotated[int, Meta(ge=0, lt=CLASSES)] = 2
    column: Annotated[int, Meta(ge=0, le=BIAS)] = 0
    example: Annotated[int, Meta(ge=0, lt=BATCH_SIZE)] = 0

    def check(self) -> None:
        _check_matrix("W", self.weights, (CLASSES, INPUTS), LARGEST_ENTRY)
        _check_matrix("b", self.biases, (CLASSES,), LARGEST_ENTRY)
        _check_matrix("x", self.inputs, (BATCH_SIZE, INPUTS), LARGEST_ENTRY)
        for label in self.labels:
            check_whole("labels", label, 0, CLASSES - 1)
        check_number("η", self.rate, 0, _HIGHEST_RATE)
        require(self.rate > 0, "η", self.rate, Message("above 0"))
        if self.steps:
            _check_matrix("steps.start", self.steps.start, (CLASSES, INPUTS + 1), LARGEST_ENTRY)
            _check_matrix("steps.end", self.steps.end, (CLASSES, INPUTS + 1), _LARGEST_STEPPED)

    @cached_property
    def first_model(self) -> Floats:
        """The matrix [W b] before any step."""
        return np.column_stack([self.weights.values, self.biases.values])

    @cached_property
    def steps_taken(self) -> int:
        if self.steps is None or self.steps.start != Frozen(self.first_model):
            return 0
        return self.steps.count

    @cached_property
    def model(self) -> Floats:
        """The matrix [W b] now."""
        if self.steps and self.steps_taken:
            return self.steps.end.values
        return self.first_model

    @property
    def m(self) -> int:
        """The number of examples in use."""
        return BATCH_SIZE if self.batch else 1

    @property
    def shown_example(self) -> int:
        return min(self.example, self.m - 1)

    @property
    def X(self) -> Floats:
        """The 2×m inputs."""
        return self.inputs.values[: self.m].T

    @cached_property
    def Y(self) -> Floats:
        """The 3×m one-hot targets."""
        return one_hot(np.array(self.labels[: self.m]), CLASSES).T

    @cached_property
    def log_probabilities(self) -> Floats:
        """ln A, with a column for each example."""
        return log_softmax(logits(self.model, self.X), axis=0)

    @cached_property
    def errors(self) -> Floats:
        """A − Y, with a column for each example."""
        return cross_entropy_gradient(self.log_probabilities.T, self.Y.T).T

    @cached_property
    def gradient(self) -> Floats:
        """The gradient of the mean loss, laid out like [W b]: (A − Y)Xᵀ/m, and then the mean error."""
        summed = parameter_gradient([self.X], [self.errors])
        return summed.reshape(CLASSES, INPUTS + 1) / self.m

    @cached_property
    def next_model(self) -> Floats:
        """The matrix [W b] after one more step of gradient descent."""
        return self.model - self.rate * self.gradient

    def loss(self) -> float:
        return float(cross_entropy(self.log_probabilities, self.Y, axis=0).mean())

    def next_loss(self) -> float:
        return mean_loss(self.next_model, self.X, self.Y)

    def stepped(self) -> "Update":
        """After one more step."""
        if self.steps_taken == MAX_STEPS:
            raise InputError("The limit is {limit} steps. Press Reset to start again", limit=MAX_STEPS)
        steps = Steps(Frozen(self.first_model), Frozen(self.next_model), self.steps_taken + 1)
        return replace(self, steps=steps)

    def before_the_steps(self) -> "Update":
        return replace(self, steps=None)

    def with_model(self, model: Floats) -> "Update":
        """With a matrix [W b] that was set by hand. Reset comes back to this one from then on."""
        weights = Frozen(model[:, :INPUTS])
        return self._checked(replace(self, weights=weights, biases=Frozen(model[:, BIAS]), steps=None))

    def with_entry(self, row: int, column: int, value: float) -> "Update":
        return self.with_model(Frozen(self.model).replaced((row, column), value).values)

    def with_tip(self, index: int, tip: Point) -> "Update":
        model = self.model.copy()
        model[index, :INPUTS] = tip
        return replace(self.with_model(model), row=index)

    def with_input(self, example: int, point: Point) -> "Update":
        return self._checked(replace(self, inputs=self.inputs.replaced(example, point), example=example))

    def with_label(self, label: int) -> "Update":
        """With another true class for the example that is shown."""
        labels = list(self.labels)
        labels[self.shown_example] = label
        first, second, third = labels
        return replace(self, labels=(first, second, third))

    @staticmethod
    def _checked(update: "Update") -> "Update":
        update.check()
        return update


def _check_matrix(name: str, matrix: Frozen, shape: tuple[int, ...], largest: float) -> None:
    consistent(matrix.values.shape == shape, f"update.{name}")
    expected = Message("from {low} to {high}", low=-largest, high=largest)
    check_each(name, matrix.values, np.abs(matrix.values) <= largest, expected)


UPDATE = StateKey("update", Update, Update.check)
