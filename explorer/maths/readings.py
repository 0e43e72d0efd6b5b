"""The numbers of one prediction as text, worked out from logarithms so that none overflows or vanishes."""

import math
from decimal import Decimal
from functools import cached_property

import numpy as np

from explorer.arrays import Floats
from explorer.maths.losses import cross_entropy_of_logs, gradient_of_logs
from explorer.maths.notation import LONGEST_LOG, enough_digits, read_shown, show, show_exp, wide_exp
from explorer.maths.softmax import log_softmax

# Below this logarithm, float64 starts to lose digits.
_FAINT = -690.0


class Prediction:
    """Probabilities a, given by their logarithms, against a target y."""

    def __init__(self, log_a: Floats, y: Floats, scores: Floats, normalised: bool = True) -> None:
        self.log_a, self.y, self.normalised = log_a, y, normalised
        self.a: Floats = np.exp(log_a)
        self.loss = float(cross_entropy_of_logs(log_a, y))
        # Ties are judged on the scores: different logits can round to one probability.
        self.winners: list[int] = np.flatnonzero(scores == scores.max()).tolist()

    @cached_property
    def probability_texts(self) -> list[str]:
        return [show_exp(log) for log in self.log_a]

    @cached_property
    def log_rest(self) -> float:
        """ln(1 − a) for the winner: the probability that is left to the others."""
        return float(np.logaddexp.reduce(np.delete(self.log_a, self.winners[0])))

    @property
    def _faint_loss(self) -> bool:
        only_winner = np.flatnonzero(self.y).tolist() == self.winners[:1]
        return self.normalised and only_winner and self.log_rest < _FAINT

    @property
    def log_loss(self) -> float:
        if self._faint_loss:
            return self.log_rest + math.log(self.y.sum())
        return math.log(self.loss) if self.loss > 0 else -math.inf

    @property
    def loss_text(self) -> str:
        return show_exp(self.log_loss) if self._faint_loss else show(self.loss)

    @property
    def gradient_texts(self) -> list[str]:
        texts = [show(slope) for slope in gradient_of_logs(self.log_a, self.y)]
        for k in np.flatnonzero((self.y == 0) & (self.log_a < _FAINT) & self.y.any()):
            texts[k] = show_exp(self.log_a[k] + math.log(self.y.sum()))
        if self._faint_loss and self.log_rest > -math.inf:
            texts[self.winners[0]] = "−" + self.loss_text
        return texts

    @property
    def rounded_sum(self) -> str | None:
        """What the displayed probabilities add up to, when that is not 1.000."""
        total = sum(read_shown(text) for text in self.probability_texts if "^" not in text)
        return None if f"{total:.3f}" == "1.000" else f"{total:.3f}"


class LogitPrediction(Prediction):
    """A prediction from logits, with the steps on the way to it."""

    def __init__(self, z: Floats, target: int, temperature: float = 1.0) -> None:
        super().__init__(log_softmax(z, temperature=temperature), np.eye(len(z))[target], z)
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
        if "^" in result or any(LONGEST_LOG < abs(log) < math.inf for log in logs):
            return None
        return enough_digits([wide_exp(log) for log in logs], Decimal.__truediv__, result)

    def logarithm(self) -> str:
        """The true class's a, with enough digits to take its logarithm by hand."""
        log = float(self.log_a[self.target])
        if abs(log) > LONGEST_LOG or self.loss_text == "0":
            return show_exp(log)
        if self.loss < 1e-6:
            return f"(1 − {self.loss_text})"
        return enough_digits([wide_exp(log)], lambda a: -a.ln(), self.loss_text)[0]


def mean_loss_text(predictions: list[Prediction]) -> str:
    """The cost J."""
    cost = math.fsum(prediction.loss / len(predictions) for prediction in predictions)
    if cost > math.exp(_FAINT):
        return show(cost)
    log_sum = np.logaddexp.reduce([prediction.log_loss for prediction in predictions])
    return show_exp(log_sum - math.log(len(predictions)))
