"""All that is measured on one model's logits.

Half of the rows are fitted, to choose the temperature, and the other half judge it. Judging it on the rows
that chose it would flatter it. Mistakes are listed from all the rows.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from explorer.arrays import Flags, Floats, Indices
from explorer.data.logits.labelled import LabelledLogits
from explorer.maths import calibration
from explorer.maths.calibration import BIN_COUNT, Bins
from explorer.topics.loss.confidence.halves import halves_of
from explorer.topics.loss.confidence.state import HIGHEST_TEMPERATURE, LOWEST_TEMPERATURE
from explorer.topics.model_logits import shown_logits
from explorer.topics.remembered import remembered
from explorer.topics.states import States
from explorer.values import Record


def _steps(first: int, last: int, step: int, unit: int) -> tuple[float, ...]:
    return tuple(count / unit for count in range(first, last + 1, step))


# Where the two sliders stop. With millions of logits, the results at these stops are worked out beforehand.
TEMPERATURES = (
    *(0.2, 0.22, 0.25, 0.28, 0.3, 0.33, 0.36),
    *_steps(40, 70, 5, unit=100),
    *_steps(8, 16, 1, unit=10),
    *_steps(18, 30, 2, unit=10),
    *(3.3, 3.6, 4.0, 4.5, 5.0, 5.5, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 14.0, 16.0, 18.0, 20.0),
)
THRESHOLDS = (*_steps(0, 99, 1, unit=100), 0.995, 0.999, 0.9999)
# The loss curve goes on to these, if the best temperature or a typed one lies beyond the slider.
_FAR_TEMPERATURES = (LOWEST_TEMPERATURE, 0.02, 0.03, 0.05, 0.1, 0.15, 30.0, 50.0, 70.0, HIGHEST_TEMPERATURE)
MISTAKES_LISTED = 8
_POINTS_ON_ANSWER_CURVE = 120
# This stands in for a shifted logit of −∞, since 0 × −∞ would be NaN. No finite logit is so low.
_IMPOSSIBLE = -1e100
# Room for the results at every stop, and at the last few temperatures that were typed.
_RESULTS_KEPT = 2 * len(TEMPERATURES)


class Answers(NamedTuple):
    """How many predictions reach a threshold, and how many of those are right."""

    given: int
    right: int


class Mistake(NamedTuple):
    """A wrong prediction. Its row counts from 0, among all the rows."""

    row: int
    truth: int
    guess: int
    confidence: float


class BinOfMistakes(NamedTuple):
    """How many mistakes a bin of confidence has, and its most confident ones, the most confident first."""

    total: int
    listed: tuple[Mistake, ...]


class Report(Record, frozen=True):
    """How the judged rows do at one temperature."""

    bins: Bins
    answers_at_stops: dict[float, Answers]
    # Each row is a share of the examples that is answered, and the accuracy of those answers.
    answer_curve: Floats


class _Rows(NamedTuple):
    """Some of the examples, ready for `maths.calibration`."""

    shifted: Floats
    labels: Indices
    predictions: Indices

    @classmethod
    def of(cls, z: Floats, labels: Indices) -> "_Rows":
        shifted = np.maximum(z - z.max(axis=1, keepdims=True), _IMPOSSIBLE)
        return cls(np.ascontiguousarray(shifted.T), labels, z.argmax(axis=1))

    @property
    def is_right(self) -> Flags:
        return np.asarray(self.predictions == self.labels)


class Analysis:
    """The measurements of some logits. Each is worked out when it is first asked for, and then kept."""

    def __init__(self, logits: LabelledLogits) -> None:
        self.logits = logits
        self.halves = halves_of(logits.labels.values.astype(np.intp))
        self.judged_count = len(self.halves.judged)
        self.loss_at = lru_cache(_RESULTS_KEPT)(self._loss_at)
        self.report_at = lru_cache(_RESULTS_KEPT)(self._report_at)
        self.mistakes_at = lru_cache(_RESULTS_KEPT)(self._mistakes_at)
        self._confidences_at = lru_cache(1)(self._confidences)

    def prepare(self) -> None:
        """Work out all that the sliders can ask for, so that they never have to wait."""
        for T in (*TEMPERATURES, self.rounded_best_temperature):
            self.loss_at(T)
            self.report_at(T)
            self.mistakes_at(T)
        self.loss_curve(1.0)

    # The fitted rows

    @cached_property
    def _fitting(self) -> tuple[Floats, Floats]:
        """The fitted rows' shifted logits, and those of their true classes.

        A row whose true class has probability 0 is left out: its loss is infinite at every temperature.
        """
        half = _Rows.of(*self.logits.rows(self.halves.fitted))
        of_true_class = half.shifted[half.labels, np.arange(len(half.labels))]
        is_possible = of_true_class > _IMPOSSIBLE
        return half.shifted.compress(is_possible, axis=1), of_true_class[is_possible]

    @property
    def fitted_count(self) -> int:
        return len(self._fitting[1])

    @property
    def impossible_count(self) -> int:
        """How many of the fitted rows give their true class a probability of 0."""
        return len(self.logits) - self.judged_count - self.fitted_count

    def _loss_at(self, T: float) -> float:
        if self.fitted_count == 0:
            return np.inf
        return calibration.mean_loss(*self._fitting, T)

    @cached_property
    def best_temperature(self) -> float:
        if self.fitted_count == 0:
            return 1.0
        return calibration.best_temperature(*self._fitting, LOWEST_TEMPERATURE, HIGHEST_TEMPERATURE)

    @property
    def rounded_best_temperature(self) -> float:
        """The best temperature to three significant digits, which is as it is shown and set."""
        return float(f"{self.best_temperature:.3g}")

    @property
    def has_a_best_temperature(self) -> bool:
        """Whether the loss has a valley. It has none if, for instance, every fitted row is right."""
        return self.fitted_count > 0 and LOWEST_TEMPERATURE < self.best_temperature < HIGHEST_TEMPERATURE

    def loss_curve(self, T: float) -> Floats:
        """Rows of a temperature and its loss. They span the slider, T, and the valley if there is one."""
        low = min(TEMPERATURES[0], T)
        high = max(TEMPERATURES[-1], T)
        if self.has_a_best_temperature:
            low = max(min(low, self.best_temperature / 2), LOWEST_TEMPERATURE)
            high = min(max(high, self.best_temperature * 2), HIGHEST_TEMPERATURE)
        between = [each for each in (*TEMPERATURES, *_FAR_TEMPERATURES) if low < each < high]
        return np.array([(each, self.loss_at(each)) for each in sorted([low, *between, high])])

    # The judged rows

    @cached_property
    def _judged(self) -> _Rows:
        return _Rows.of(*self.logits.rows(self.halves.judged))

    def _confidences(self, T: float) -> Floats:
        return calibration.confidences(self._judged.shifted, T)

    def answers(self, T: float, threshold: float) -> Answers:
        """The predictions whose confidence at temperature T is at least the threshold."""
        at_stops = self.report_at(T).answers_at_stops
        if threshold in at_stops:
            return at_stops[threshold]
        is_answered = self._confidences_at(T) >= threshold
        return Answers(int(is_answered.sum()), int((is_answered & self._judged.is_right).sum()))

    def _report_at(self, T: float) -> Report:
        confidence = self._confidences_at(T)
        is_right = self._judged.is_right
        ordered = np.sort(confidence)
        places = np.linspace(0, len(ordered) - 1, _POINTS_ON_ANSWER_CURVE).astype(np.intp)
        thresholds = np.union1d(THRESHOLDS, ordered[places])
        counts = calibration.count_at_least(ordered, thresholds)
        right = calibration.count_at_least(confidence[is_right], thresholds)
        answers = dict(zip(thresholds.tolist(), map(Answers, counts.tolist(), right.tolist()), strict=True))
        has_answers = counts > 0
        shares = counts[has_answers] / len(confidence)
        accuracies = right[has_answers] / counts[has_answers]
        return Report(
            bins=calibration.group_into_bins(confidence, is_right),
            answers_at_stops=answers,
            answer_curve=np.unique(np.column_stack([shares, accuracies]), axis=0),
        )

    # All the rows

    @cached_property
    def _wrong(self) -> tuple[Indices, _Rows]:
        """The numbers of the rows whose prediction is wrong, and those rows."""
        z, labels = self.logits.rows(slice(None))
        numbers = np.flatnonzero(z.argmax(axis=1) != labels)
        return numbers, _Rows.of(z[numbers], labels[numbers])

    def _mistakes_at(self, T: float) -> tuple[BinOfMistakes, ...]:
        numbers, wrong = self._wrong
        confidence = calibration.confidences(wrong.shifted, T)
        bin_of_wrong = calibration.bin_indices(confidence)
        by_bin = []
        for index in range(BIN_COUNT):
            examples = np.flatnonzero(bin_of_wrong == index)
            total = len(examples)
            if total > MISTAKES_LISTED:
                # This finds the most confident few without sorting all the others.
                examples = examples[np.argpartition(-confidence[examples], MISTAKES_LISTED)[:MISTAKES_LISTED]]
            mistakes = [
                Mistake(
                    int(numbers[i]), int(wrong.labels[i]), int(wrong.predictions[i]), float(confidence[i])
                )
                for i in examples.tolist()
            ]
            mistakes.sort(key=lambda mistake: (-mistake.confidence, mistake.row))
            by_bin.append(BinOfMistakes(total, tuple(mistakes)))
        return tuple(by_bin)


analysis_of = remembered(Analysis)


def analysis_in(states: States) -> Analysis:
    """The analysis of the logits that these states show."""
    return analysis_of(shown_logits(states))
