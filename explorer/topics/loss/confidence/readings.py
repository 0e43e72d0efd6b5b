"""What the Confidence view's four cards show."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.maths.calibration import BIN_COUNT, Bins, wilson_interval
from explorer.messages import Message, in_thousands
from explorer.notation.numbers import read_shown, show, show_exact, show_loss, show_percent, show_share
from explorer.text import Text, one_line
from explorer.topics.cover import Cover
from explorer.topics.loss.confidence.analysis import MISTAKES_LISTED, Analysis, Mistake, analysis_in
from explorer.topics.loss.confidence.state import (
    ANSWERED,
    BEST_TEMPERATURE,
    CONFIDENCE,
    ECE,
    MEAN_CONFIDENCE,
    RELIABILITY,
    bin_name,
)
from explorer.topics.model_logits import MODEL_LOGITS
from explorer.topics.readings import Axis, Numbers, by_quantity
from explorer.topics.states import States

# A bin with fewer predictions than this is drawn pale, since its accuracy is largely chance.
_THIN_BIN = 30
# The loss axis reaches at least this many times the lowest loss, so that the valley has sides.
_VALLEY_HEIGHT = 2.5
_LOWEST_LOSS_AXIS = 0.1
_LONGEST_NAME = 10
_ALMOST_1 = 1 - 1e-9


def _show_confidence(confidence: float) -> str:
    """A confidence. It has twelve decimals, which cannot tell just how near to 1 a very high one is."""
    if confidence > _ALMOST_1:
        return "≈1"
    text = show_share(confidence)
    if text.startswith("1 − "):
        # Beside the bins' ranges, such as 0.9–1, a difference would look like another range.
        return str(read_shown(text))
    return text


def describe_source(states: States) -> Text:
    """Whose logits are shown, and how many. The example says that itself."""
    given = states[MODEL_LOGITS].given
    if given is None:
        return ""
    rows = in_thousands(len(given))
    classes = in_thousands(len(given.names))
    if given.page:
        return Message("Your run's test logits: {rows} rows, {count} classes", rows=rows, count=classes)
    return Message("Your own logits: {rows} rows, {count} classes", rows=rows, count=classes)


@dataclass(frozen=True)
class Bar:
    """One bin that has predictions in it."""

    index: int
    count: int
    confidence: float
    accuracy: float
    # The 95% interval of the accuracy.
    interval: tuple[float, float]

    @property
    def is_thin(self) -> bool:
        return self.count < _THIN_BIN


@dataclass(frozen=True)
class Reliability:
    """The reliability diagram."""

    bars: tuple[Bar, ...]
    shows_accuracy: bool
    chosen: int | None
    line: Text
    headline: Text
    gap: Text
    numbers: Numbers


def _bars(bins: Bins) -> tuple[Bar, ...]:
    bars = []
    for index in np.flatnonzero(bins.counts).tolist():
        count = int(bins.counts[index])
        right = int(bins.right[index])
        confidence = float(bins.confidence_sums[index]) / count
        bars.append(Bar(index, count, confidence, right / count, wilson_interval(right, count)))
    return tuple(bars)


def read_reliability(states: States, cover: Cover) -> Reliability:
    analysis = analysis_in(states)
    options = states[CONFIDENCE]
    bins = analysis.report_at(options.temperature).bins
    bars = _bars(bins)
    sure = cover.text(MEAN_CONFIDENCE, show_percent(bins.mean_confidence))
    right = cover.text(RELIABILITY, show_percent(bins.accuracy))
    if cover.omits(MEAN_CONFIDENCE):
        sure = "?"
    if cover.omits(RELIABILITY):
        right = "?"
    ece = cover.text(ECE, show(bins.expected_calibration_error))

    def row(name: Text, count: int, confidence: float, accuracy: float, gap: str) -> list[Text]:
        shown_accuracy = cover.text(RELIABILITY, show_share(accuracy))
        return [name, str(count), _show_confidence(confidence), shown_accuracy, gap]

    header = [Message("Bin"), Message("Count"), MEAN_CONFIDENCE.label, Message("Accuracy"), Message("Gap")]
    numbers: list[list[Text]] = [[*header]]
    for bar in bars:
        gap = cover.text(RELIABILITY, show(abs(bar.confidence - bar.accuracy)))
        numbers.append(row(bin_name(bar.index), bar.count, bar.confidence, bar.accuracy, gap))
    total = row(Message("All"), analysis.judged_count, bins.mean_confidence, bins.accuracy, ece)
    total[2] = cover.text(MEAN_CONFIDENCE, str(total[2]))
    return Reliability(
        bars=bars,
        shows_accuracy=not cover.hides(RELIABILITY),
        chosen=options.bin,
        line=_reliability_line(analysis),
        headline=Message("{confidence} sure, {accuracy} right", confidence=sure, accuracy=right),
        gap="" if cover.omits(ECE) else Message("Mean gap (ECE) {value}", value=ece),
        numbers=[*numbers, total],
    )


def _reliability_line(analysis: Analysis) -> Message:
    count = in_thousands(analysis.judged_count)
    if analysis.halves.is_drawn:
        return Message(
            "{count} random rows, grouped by confidence. Pale bars have few rows. Click a bar.", count=count
        )
    return Message(
        "The {count} odd-numbered rows, grouped by confidence. Pale bars have few rows. Click a bar.",
        count=count,
    )


@dataclass(frozen=True)
class TemperatureFit:
    """The loss of the fitted rows against the temperature."""

    # Each row is a temperature and its loss.
    curve: Floats
    shows_curve: bool
    top: float
    temperature: float
    loss: float
    # None while it is covered, or if there is none.
    best: float | None
    verdict: Text
    line: Text
    remark: Text
    numbers: Numbers


def _verdict(analysis: Analysis, cover: Cover) -> Text:
    if cover.omits(BEST_TEMPERATURE):
        return ""
    if not analysis.has_a_best_temperature:
        return Message("No T is best")
    best = cover.text(BEST_TEMPERATURE, show_exact(analysis.rounded_best_temperature))
    return Message("Lowest at T = {value}", value=best)


def _fitting_line(analysis: Analysis) -> Message:
    count = in_thousands(analysis.fitted_count)
    if analysis.impossible_count:
        return Message(
            "T is fitted on {count} rows. Left out, with an infinite loss: {others}.",
            count=count,
            others=in_thousands(analysis.impossible_count),
        )
    if analysis.halves.is_drawn:
        return Message("T is fitted on {count} random rows, and judged on the others.", count=count)
    return Message("T is fitted on the {count} even-numbered rows, and judged on the others.", count=count)


def read_temperature(states: States, cover: Cover) -> TemperatureFit:
    analysis = analysis_in(states)
    T = states[CONFIDENCE].temperature
    curve = analysis.loss_curve(T)
    loss = analysis.loss_at(T)
    heights = (_VALLEY_HEIGHT * curve[:, 1].min(), 1.2 * analysis.loss_at(1.0), _LOWEST_LOSS_AXIS)
    is_covered = cover.hides(BEST_TEMPERATURE)
    best = analysis.rounded_best_temperature
    rows: list[list[Text]] = [[Message("Temperature T"), show_exact(T)], [Message("Loss"), show_loss(loss)]]
    if analysis.has_a_best_temperature:
        rows.append([Message("Best T"), cover.text(BEST_TEMPERATURE, show_exact(best))])
        rows.append([Message("Lowest loss"), cover.text(BEST_TEMPERATURE, show_loss(analysis.loss_at(best)))])
    remark = Message("No prediction changes.")
    if not cover.hides(RELIABILITY):
        accuracy = show_percent(analysis.report_at(T).bins.accuracy)
        remark = Message("No prediction changes: {accuracy} are right at every T.", accuracy=accuracy)
    return TemperatureFit(
        curve=curve,
        shows_curve=not is_covered and analysis.fitted_count > 0,
        top=float(max(height for height in heights if math.isfinite(height))),
        temperature=T,
        loss=loss,
        best=best if analysis.has_a_best_temperature and not is_covered else None,
        verdict=_verdict(analysis, cover),
        line=_fitting_line(analysis),
        remark=remark,
        numbers=by_quantity(*rows),
    )


@dataclass(frozen=True)
class Declining:
    """The accuracy of the answers that are given, against the share of the examples that get one."""

    # Each row is a share and its accuracy. It has no rows while it is covered.
    curve: Floats
    bottom: float
    # None while it is covered, or if nothing is answered.
    point: tuple[float, float] | None
    line: Text
    headline: Text
    remark: Text
    numbers: Numbers


def read_declining(states: States, cover: Cover) -> Declining:
    analysis = analysis_in(states)
    options = states[CONFIDENCE]
    report = analysis.report_at(options.temperature)
    answers = analysis.answers(options.temperature, options.threshold)
    share = answers.given / analysis.judged_count
    threshold = show_exact(options.threshold)
    rows: list[list[Text]] = [
        [Message("Threshold"), threshold],
        [Message("Answers"), cover.text(ANSWERED, str(answers.given))],
        [Message("Share answered"), cover.text(ANSWERED, show_share(share))],
    ]
    headline: Text = Message("Answers {share}", share=cover.text(ANSWERED, show_percent(share)))
    remark: Text = Message("No prediction is so confident.")
    point = None
    if answers.given:
        accuracy = answers.right / answers.given
        point = share, accuracy
        rows.append([Message("Accuracy of the answers"), cover.text(ANSWERED, show_share(accuracy))])
        remark = Message("{share} of those are right", share=cover.text(ANSWERED, show_percent(accuracy)))
    if cover.omits(ANSWERED):
        headline = ""
        remark = ""
    line = Message("Answer only if the confidence is at least {threshold}.", threshold=threshold)
    if cover.hides(ANSWERED):
        return Declining(np.empty((0, 2)), 0.0, None, line, headline, remark, by_quantity(*rows))
    # The overall accuracy is the same at every temperature, so an axis that starts below it seldom moves.
    lowest = min(float(report.answer_curve[:, 1].min()), report.bins.accuracy - 0.03)
    bottom = max(Axis.around(lowest, 1, marks=5).low, 0.0)
    return Declining(report.answer_curve, bottom, point, line, headline, remark, by_quantity(*rows))


@dataclass(frozen=True)
class Mistakes:
    """The most confident mistakes of the chosen bin, or of all the bins if none is chosen."""

    listed: tuple[Mistake, ...]
    line: Text
    # A header, and a row for each of the listed mistakes.
    numbers: Numbers


def read_mistakes(states: States, cover: Cover) -> Mistakes:
    analysis = analysis_in(states)
    options = states[CONFIDENCE]
    bins = analysis.mistakes_at(options.temperature)
    indices = list(reversed(range(BIN_COUNT))) if options.bin is None else [options.bin]
    listed = tuple(mistake for index in indices for mistake in bins[index].listed)[:MISTAKES_LISTED]
    line = Message(
        "Mistakes at {bin}, in all {count} rows: {wrong}.",
        bin="0–1" if options.bin is None else bin_name(options.bin),
        wrong="?" if cover.hides(RELIABILITY) else in_thousands(sum(bins[index].total for index in indices)),
        count=in_thousands(len(analysis.logits)),
    )
    if listed:
        line = Message("{first} {second}", first=line, second=Message("Click one to see its softmax."))
    names = analysis.logits.names
    numbers: list[list[Text]] = [
        [Message("Row"), Message("True"), Message("Predicted"), Message("Confidence")]
    ]
    for mistake in listed:
        truth = one_line(names[mistake.truth], _LONGEST_NAME)
        guess = one_line(names[mistake.guess], _LONGEST_NAME)
        numbers.append([str(mistake.row), truth, guess, _show_confidence(mistake.confidence)])
    return Mistakes(listed, line, numbers)
