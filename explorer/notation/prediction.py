"""The numbers of one prediction as text: its probabilities, its loss and its gradient.

They are worked out from logarithms, so that a probability of e^−1000 is shown with its digits and not as 0.
"""

import math
from decimal import Decimal
from functools import cached_property

import numpy as np

from explorer.arrays import Floats
from explorer.maths.losses import cross_entropy, cross_entropy_gradient, half_squared_loss, one_hot
from explorer.maths.softmax import at_temperature, log_softmax
from explorer.notation.numbers import (
    LONGEST_LOG,
    WIDE,
    bracketed,
    enough_digits,
    read_shown,
    show,
    show_exp,
    show_loss,
    show_probability,
    signed,
    wide_exp,
)

# A number is tiny if its logarithm is below this. Near there, float64 starts to lose digits.
_LOG_OF_TINY = -690.0
_TINY = math.exp(_LOG_OF_TINY)
# An error above this can be squared with no risk of underflow.
_SMALLEST_SQUARABLE = 1e-100
# Typed decimals often give an exact half, such as 0.9025. This factor makes it round up, as it does by hand.
_ROUND_HALVES_UP = 1 + 1e-13
# Below this loss, the true class's probability e^−L is 1 − L in every digit that is shown.
_NEARLY_NO_LOSS = 1e-6
# Two routes to one derivative may differ by this share of it.
_AGREEMENT = 1e-6


def probability_texts(log_a: Floats, normalised: bool = True) -> list[str]:
    """The K probabilities of one prediction as text. `normalised` says that they add up to 1."""
    if not normalised:
        return [show_probability(log, _log_of_complement(log)) for log in log_a]
    texts = [show_exp(log) for log in log_a.tolist()]
    # What the winner lacks of 1 is what the others hold, however little that is.
    winner = int(log_a.argmax())
    texts[winner] = show_probability(log_a[winner], _log_sum_of_others(log_a, winner))
    return texts


def _log_of_complement(log_a: float) -> float:
    """ln(1 − a), from ln a."""
    if log_a == 0:
        return -math.inf
    return math.log(-math.expm1(log_a))


def _log_sum_of_others(log_a: Floats, k: int) -> float:
    """The logarithm of the sum of every probability but class k's."""
    others = np.concatenate([log_a[:k], log_a[k + 1 :]])
    return float(np.logaddexp.reduce(others))


def agree(slopes: Floats, shown: list[str]) -> list[bool]:
    """Whether each derivative reads as `shown`, or misses it only by lying just between two roundings."""
    return [
        text in (show(slope * (1 - _AGREEMENT)), show(slope * (1 + _AGREEMENT)))
        for slope, text in zip(slopes.tolist(), shown, strict=True)
    ]


class Prediction:
    """One example's K probabilities a and its target y, with the texts of all that follows from them.

    `scores` decide which class wins. `normalised` says that the probabilities add up to 1.
    """

    def __init__(self, log_a: Floats, y: Floats, scores: Floats, normalised: bool = True) -> None:
        self.log_a = log_a
        self.y = y
        self.normalised = normalised
        self.a: Floats = np.exp(log_a)
        self.loss = float(cross_entropy(log_a, y))
        # Ties are judged on the scores, because different logits can round to one probability.
        self.winners: list[int] = np.flatnonzero(scores == scores.max()).tolist()

    @cached_property
    def probability_texts(self) -> list[str]:
        return probability_texts(self.log_a, self.normalised)

    @cached_property
    def log_rest(self) -> float:
        """ln(1 − a) for the winner, where 1 − a is the probability that is left to the others."""
        return _log_sum_of_others(self.log_a, self.winners[0])

    @property
    def _winner_is_the_only_target(self) -> bool:
        """Whether the winner is the one true class, so that its error is what the others hold."""
        return self.normalised and np.flatnonzero(self.y).tolist() == self.winners[:1]

    @property
    def _has_tiny_loss(self) -> bool:
        """Whether the loss is too small for a float, and so is known only by its logarithm."""
        return self._winner_is_the_only_target and self.log_rest < _LOG_OF_TINY

    @property
    def log_loss(self) -> float:
        """ln L, the logarithm of the cross-entropy."""
        if self._has_tiny_loss:
            # L = −y ln(1 − rest), which is y × rest when the rest is tiny.
            return self.log_rest + math.log(self.y.sum())
        if self.loss > 0:
            return math.log(self.loss)
        return -math.inf

    @property
    def loss_text(self) -> str:
        """The cross-entropy, L = −Σ y ln a."""
        if self._has_tiny_loss:
            return show_exp(self.log_loss)
        return show_loss(self.loss)

    @property
    def half_squared_text(self) -> str:
        """The squared loss, ½ Σ (a − y)²."""
        # For the true class, expm1 gives a − 1 with all its digits.
        errors = np.where(self.y == 1, np.expm1(self.log_a), self.a - self.y)
        if np.abs(errors).max() > _SMALLEST_SQUARABLE:
            loss = float(half_squared_loss(errors, np.zeros_like(errors))) * _ROUND_HALVES_UP
            # When every probability is 0 or 1, a loss of 1 is exact.
            is_exact = np.isin(self.log_a, (0, -math.inf)).all()
            return show(loss) if is_exact else show_loss(loss)
        log_errors = self.log_a[self.y == 0].tolist()
        if self._winner_is_the_only_target:
            log_errors.append(self.log_rest)
        log_squares = [2 * log_error for log_error in log_errors]
        log_sum = np.logaddexp.reduce(log_squares, initial=-math.inf)
        return show_exp(log_sum - math.log(2))

    @property
    def gradient_texts(self) -> list[str]:
        """The gradient ∂L/∂z = a − y, for each class."""
        return self._gradient_texts_times(1.0)

    def gradient_texts_over(self, temperature: float) -> list[str]:
        """(a − y)/T, which is the gradient for the logits as they were before the division by T."""
        return self._gradient_texts_times(1 / temperature)

    def update_texts(self, rate: float) -> list[str]:
        """The step −η(a − y) that gradient descent gives each logit, with its sign."""
        return [signed(text) for text in self._gradient_texts_times(-rate)]

    def _gradient_texts_times(self, factor: float) -> list[str]:
        gradient = cross_entropy_gradient(self.log_a, self.y)
        texts = [show(factor * derivative) for derivative in gradient.tolist()]
        if not self.y.any():
            return texts
        # A tiny derivative has rounded to 0, so it is taken from its logarithm instead.
        is_tiny_and_wrong = (self.y == 0) & (self.log_a < _LOG_OF_TINY)
        for k in np.flatnonzero(is_tiny_and_wrong):
            texts[k] = _show_multiple_of_exp(factor, self.log_a[k] + math.log(self.y.sum()))
        if self._has_tiny_loss:
            # The true class's derivative is then −L.
            texts[self.winners[0]] = _show_multiple_of_exp(-factor, self.log_loss)
        return texts

    def logarithm_texts(self) -> list[str]:
        """Each a as it is written after "ln". Those with a target have enough digits to give the loss."""
        texts = [bracketed(text) for text in self.probability_texts]
        targets = np.flatnonzero(self.y).tolist()
        if np.abs(self.log_a[targets]).max(initial=0) > LONGEST_LOG or self.loss_text == "0":
            return texts
        is_one_hot = self.y.sum() == self.y.max() == 1
        if is_one_hot and self.loss < _NEARLY_NO_LOSS:
            texts[targets[0]] = f"(1 − {self.loss_text})"
            return texts

        def loss_by_hand(*probabilities: Decimal) -> Decimal:
            terms = [Decimal(self.y[k]) * a.ln() for k, a in zip(targets, probabilities, strict=True)]
            return -sum(terms, Decimal(0))

        exact = [wide_exp(float(self.log_a[k])) for k in targets]
        for k, text in zip(targets, enough_digits(exact, loss_by_hand, self.loss_text), strict=True):
            texts[k] = text
        return texts

    @property
    def rounded_sum(self) -> str | None:
        """What the probabilities add up to as they are shown, or None if that is 1.000."""
        total = sum(map(_shown_probability, self.probability_texts))
        text = f"{total:.3f}"
        if text == "1.000":
            return None
        return text


def _show_multiple_of_exp(factor: float, log: float) -> str:
    """The number factor × e^log, however small it is."""
    size = show_exp(log + math.log(abs(factor)))
    if factor < 0 and log > -math.inf:
        return "−" + size
    return size


def _shown_probability(text: str) -> Decimal:
    """The value of a probability's text. The forms e^−2000000 and 1 − e^−2000000 count as 0 and 1."""
    if "^" not in text:
        return read_shown(text)
    if text.startswith("1"):
        return Decimal(1)
    return Decimal(0)


class LogitPrediction(Prediction):
    """The prediction softmax(z / T) for K logits z and a true class, with the steps on the way to it."""

    def __init__(self, z: Floats, target: int, temperature: float = 1.0) -> None:
        log_a = log_softmax(at_temperature(z, temperature))
        super().__init__(log_a, one_hot(target, len(z)), scores=z)
        self.target = target
        # z / T. At temperature 0 there is only the limit, and no exponentials.
        self.exponents = z / temperature if temperature > 0 else None

    def exponential_texts(self) -> list[str]:
        """Each class's e^z, and then their sum."""
        if self.exponents is None:
            return ["—"] * (len(self.a) + 1)
        texts = [show_exp(exponent) for exponent in self.exponents]
        return [*texts, _show_sum_of_exponentials(self.exponents)]

    def fraction(self) -> list[str] | None:
        """The true class's e^z and the sum, with enough digits to divide by hand. None if nobody could."""
        if self.exponents is None:
            return None
        logs = [self.exponents[self.target], np.logaddexp.reduce(self.exponents)]
        result = self.probability_texts[self.target]
        is_plain_result = "−" not in result and "^" not in result
        if not is_plain_result or any(LONGEST_LOG < abs(log) < math.inf for log in logs):
            return None
        return enough_digits([wide_exp(log) for log in logs], Decimal.__truediv__, result)


def _show_sum_of_exponentials(exponents: Floats) -> str:
    largest = float(exponents.max())
    if abs(largest) <= LONGEST_LOG:
        return show_exp(np.logaddexp.reduce(exponents))
    # The sum is too long for a power of ten, so it is written as a multiple of its largest term.
    multiple = show(float(np.exp(exponents - largest).sum()))
    if multiple == "1.000":
        return show_exp(largest)
    return f"{multiple}·{show_exp(largest)}"


def mean_loss_text(predictions: list[Prediction]) -> str:
    """The cost J, which is the mean of the m losses."""
    m = len(predictions)
    cost = math.fsum(prediction.loss / m for prediction in predictions)
    if cost > _TINY:
        return show_loss(cost)
    log_sum = np.logaddexp.reduce([prediction.log_loss for prediction in predictions])
    return show_exp(log_sum - math.log(m))


def summand_texts(predictions: list[Prediction]) -> list[str]:
    """The losses, with enough digits to work out their mean by hand."""
    losses = [prediction.loss for prediction in predictions]
    if not all(_TINY < loss < math.inf for loss in losses):
        return [prediction.loss_text for prediction in predictions]
    return enough_digits(losses, _mean, mean_loss_text(predictions))


def _mean(*values: Decimal) -> Decimal:
    return sum(values) / Decimal(len(values))


def product_texts(first: float, second: float) -> list[str]:
    """Two factors with enough digits to multiply by hand, and then their product."""
    product = show(first * second)
    if not math.isfinite(first * second):
        return [show(first), show(second), product]
    first_text, second_text = enough_digits([first, second], Decimal.__mul__, product)
    # Usually only the second factor, which is the small one, needs the extra digits.
    with_short_first = WIDE.multiply(read_shown(show(first)), read_shown(second_text))
    if show(with_short_first) == product:
        first_text = show(first)
    return [first_text, second_text, product]
