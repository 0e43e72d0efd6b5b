"""The numbers of one prediction as text, worked out from logarithms so that none overflows or vanishes."""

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

# Below this logarithm, float64 starts to lose digits.
_FAINT = -690.0


def probability_texts(log_a: Floats, normalised: bool = True) -> list[str]:
    """Of one prediction. What the winner lacks of 1 is what the others hold, however little that is."""
    if not normalised:
        return [show_probability(log, math.log(-math.expm1(log)) if log else -math.inf) for log in log_a]
    texts, winner = [show_exp(log) for log in log_a], int(log_a.argmax())
    texts[winner] = show_probability(log_a[winner], np.logaddexp.reduce(np.delete(log_a, winner)))
    return texts


def agree(slopes: Floats, shown: list[str]) -> list[bool]:
    """Whether each slope reads as `shown`, or misses it only by sitting on the edge between two roundings."""
    return [
        text in (show(slope * (1 - 1e-6)), show(slope * (1 + 1e-6)))
        for slope, text in zip(slopes.tolist(), shown, strict=True)
    ]


class Prediction:
    """Probabilities a, given by their logarithms, against a target y."""

    def __init__(self, log_a: Floats, y: Floats, scores: Floats, normalised: bool = True) -> None:
        self.log_a, self.y, self.normalised = log_a, y, normalised
        self.a: Floats = np.exp(log_a)
        self.loss = float(cross_entropy(log_a, y))
        # Ties are judged on the scores: different logits can round to one probability.
        self.winners: list[int] = np.flatnonzero(scores == scores.max()).tolist()

    @cached_property
    def probability_texts(self) -> list[str]:
        return probability_texts(self.log_a, self.normalised)

    @cached_property
    def log_rest(self) -> float:
        """ln(1 − a) for the winner: the probability that is left to the others."""
        return float(np.logaddexp.reduce(np.delete(self.log_a, self.winners[0])))

    @property
    def _is_plainly_right(self) -> bool:
        return self.normalised and np.flatnonzero(self.y).tolist() == self.winners[:1]

    @property
    def _faint_loss(self) -> bool:
        return self._is_plainly_right and self.log_rest < _FAINT

    @property
    def log_loss(self) -> float:
        if self._faint_loss:
            return self.log_rest + math.log(self.y.sum())
        return math.log(self.loss) if self.loss > 0 else -math.inf

    @property
    def loss_text(self) -> str:
        return show_exp(self.log_loss) if self._faint_loss else show_loss(self.loss)

    @property
    def half_squared_text(self) -> str:
        errors = np.where(self.y == 1, np.expm1(self.log_a), self.a - self.y)
        if np.abs(errors).max() > 1e-100:
            # Typed decimals often land on an exact half, such as 0.9025, which by hand rounds up.
            loss = float(half_squared_loss(errors, np.zeros_like(errors))) * (1 + 1e-13)
            return show(loss) if np.isin(self.log_a, (0, -math.inf)).all() else show_loss(loss)
        logs = self.log_a[self.y == 0].tolist() + [self.log_rest] * self._is_plainly_right
        return show_exp(np.logaddexp.reduce([-math.inf, *(2 * log for log in logs)]) - math.log(2))

    @property
    def gradient_texts(self) -> list[str]:
        return self._scaled_gradient(1.0)

    def update_texts(self, rate: float) -> list[str]:
        """−η(a − y), with its sign."""
        return [signed(text) for text in self._scaled_gradient(-rate)]

    def _scaled_gradient(self, factor: float) -> list[str]:
        def faint(log: float, negative: bool) -> str:
            return ("−" if negative and log > -math.inf else "") + show_exp(log + math.log(abs(factor)))

        texts = [show(factor * slope) for slope in cross_entropy_gradient(self.log_a, self.y).tolist()]
        for k in np.flatnonzero((self.y == 0) & (self.log_a < _FAINT) & self.y.any()):
            texts[k] = faint(self.log_a[k] + math.log(self.y.sum()), factor < 0)
        if self._faint_loss:
            texts[self.winners[0]] = faint(self.log_loss, factor > 0)
        return texts

    def logarithm_texts(self) -> list[str]:
        """Each a, those that count having enough digits to work out −Σ y ln a by hand."""
        texts, counted = list(map(bracketed, self.probability_texts)), np.flatnonzero(self.y).tolist()
        if np.abs(self.log_a[counted]).max(initial=0) > LONGEST_LOG or self.loss_text == "0":
            return texts
        if self.loss < 1e-6 and self.y.sum() == self.y.max() == 1:
            texts[counted[0]] = f"(1 − {self.loss_text})"
            return texts

        def loss(*a: Decimal) -> Decimal:
            return -sum(
                (Decimal(self.y[k]) * each.ln() for k, each in zip(counted, a, strict=True)), Decimal(0)
            )

        exact = enough_digits([wide_exp(float(self.log_a[k])) for k in counted], loss, self.loss_text)
        return [exact[counted.index(k)] if k in counted else text for k, text in enumerate(texts)]

    @property
    def rounded_sum(self) -> str | None:
        """What the displayed probabilities add up to, when that is not 1.000."""
        total = sum(
            read_shown(text) if "^" not in text else text[0] == "1" for text in self.probability_texts
        )
        return None if f"{total:.3f}" == "1.000" else f"{total:.3f}"


class LogitPrediction(Prediction):
    """A prediction from logits, with the steps on the way to it."""

    def __init__(self, z: Floats, target: int, temperature: float = 1.0) -> None:
        super().__init__(log_softmax(at_temperature(z, temperature)), one_hot(target, len(z)), z)
        self.target = target
        # At temperature 0 there is only the limit, and no exponentials.
        self.exponents = z / temperature if temperature > 0 else None

    def exponential_texts(self) -> list[str]:
        """Each e^z, and then their sum."""
        if self.exponents is None:
            return ["—"] * (len(self.a) + 1)
        top = float(self.exponents.max())
        texts = [show_exp(log) for log in self.exponents]
        if abs(top) <= LONGEST_LOG:
            return [*texts, show_exp(np.logaddexp.reduce(self.exponents))]
        multiple = show(float(np.exp(self.exponents - top).sum()))
        return [*texts, ("" if multiple == "1.000" else multiple + "·") + show_exp(top)]

    def fraction(self) -> list[str] | None:
        """The true class's e^z and the sum, with enough digits to divide by hand."""
        if self.exponents is None:
            return None
        logs = [self.exponents[self.target], np.logaddexp.reduce(self.exponents)]
        result = self.probability_texts[self.target]
        if "−" in result or "^" in result or any(LONGEST_LOG < abs(log) < math.inf for log in logs):
            return None
        return enough_digits([wide_exp(log) for log in logs], Decimal.__truediv__, result)


def mean_loss_text(predictions: list[Prediction]) -> str:
    """The cost J."""
    cost = math.fsum(prediction.loss / len(predictions) for prediction in predictions)
    if cost > math.exp(_FAINT):
        return show_loss(cost)
    log_sum = np.logaddexp.reduce([prediction.log_loss for prediction in predictions])
    return show_exp(log_sum - math.log(len(predictions)))


def summand_texts(predictions: list[Prediction]) -> list[str]:
    """The losses, with enough digits to work out their mean by hand."""
    if not all(math.exp(_FAINT) < prediction.loss < math.inf for prediction in predictions):
        return [prediction.loss_text for prediction in predictions]
    return enough_digits(
        [p.loss for p in predictions],
        lambda *losses: sum(losses) / Decimal(len(losses)),
        mean_loss_text(predictions),
    )


def product_texts(first: float, second: float) -> list[str]:
    """Two factors with enough digits to multiply by hand, and their product."""
    product = show(first * second)
    if not math.isfinite(first * second):
        return [show(first), show(second), product]
    texts = enough_digits([first, second], Decimal.__mul__, product)
    # The extra digits are usually needed only by the small factor.
    if show(WIDE.multiply(read_shown(show(first)), read_shown(texts[1]))) == product:
        texts[0] = show(first)
    return [*texts, product]
