"""The Loss topic: its views, its states, and what lessons can do with them."""

from explorer.maths.calibration import BIN_COUNT
from explorer.messages import Message
from explorer.topics.action import labelled_fields
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.confidence import lessons as confidence_lessons
from explorer.topics.loss.confidence import state as confidence
from explorer.topics.loss.likelihood import ANIMALS
from explorer.topics.loss.new_numbers import with_new_predictions
from explorer.topics.loss.quantities import LOSS_QUANTITIES, keeps_the_targets
from explorer.topics.loss.state import (
    BEST,
    COST,
    CROSS_ENTROPY,
    LOG_CURVE,
    LOSS_OPTIONS,
    SQUARED,
    VERDICT,
    paste_column,
    paste_predictions,
)
from explorer.topics.model_logits import MODEL_LOGITS
from explorer.topics.parts import each, fixed
from explorer.topics.quantity import Attempt
from explorer.topics.states import States
from explorer.topics.topic import SeparateView, Topic


def _shows_example(states: States, example: States) -> bool:
    return states[BATCH] == example[BATCH] and states[ANIMALS] == example[ANIMALS]


def _has_the_logits_of(states: States, example: States) -> bool:
    return states[MODEL_LOGITS] == example[MODEL_LOGITS]


def _by_class(states: States) -> tuple[int]:
    return (len(states[BATCH].names),)


def _keeps_the_problem(attempt: Attempt) -> bool:
    return keeps_the_targets(attempt) and confidence_lessons.keeps_the_model(attempt)


TOPIC = Topic(
    id="loss",
    title=Message("Loss"),
    question=Message("What does a mistake cost, and why?"),
    views={
        "compare": Message("Compare"),
        "batch": Message("Batch"),
        "why-ln": Message("Why −ln"),
        "two-distributions": Message("Two distributions"),
        "confidence": Message("Confidence"),
    },
    cards=(
        "compare",
        "curve",
        "predictions",
        "cost",
        "animals",
        "likelihood",
        "mean-cost",
        "target",
        "guess",
        "split",
        "reliability",
        "temperature-fit",
        "declining",
        "confident-mistakes",
    ),
    states=(BATCH, LOSS_OPTIONS, ANIMALS, MODEL_LOGITS, confidence.CONFIDENCE),
    separate_views={"confidence": SeparateView((MODEL_LOGITS, confidence.CONFIDENCE), _has_the_logits_of)},
    shows_example=_shows_example,
    opening_example="three-predictions",
    readouts=(VERDICT, CROSS_ENTROPY, SQUARED, COST, LOG_CURVE, BEST, *confidence.READOUTS),
    parts={
        **dict.fromkeys(("compare", "target", "guess"), each(_by_class, "class", "probability")),
        "reliability": each(fixed(BIN_COUNT), "column"),
    },
    quantities={**LOSS_QUANTITIES, **confidence_lessons.QUANTITIES},
    keeps_the_problem=_keeps_the_problem,
    actions=(confidence_lessons.FIT_TEMPERATURE,),
    new_numbers=with_new_predictions,
    describe_field=labelled_fields(
        probability=Message("Probability"),
        temperature=Message("Temperature T"),
        threshold=Message("Threshold"),
    ),
    typed_words=lambda states: states[BATCH].names,
    paste=paste_column,
    paste_rows=paste_predictions,
)
