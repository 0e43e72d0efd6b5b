"""The Digits page: its views and states, and what a lesson can ask about on it."""

import math

from explorer.data.split import DIGITS
from explorer.maths.softmax import softmax
from explorer.messages import Message
from explorer.runs.events import ModelName
from explorer.topics.digits.readings import values_of
from explorer.topics.digits.state import DIGIT_OPTIONS, DIGIT_TRAINING, DRAWING
from explorer.topics.parts import each, matrix_parts
from explorer.topics.quantity import Attempt, Quantity
from explorer.topics.softmax.quantities import show_rounded_share
from explorer.topics.topic import Topic
from explorer.topics.training.options import MODEL_READOUTS, RUN_READOUTS
from explorer.topics.training.quantities import RUN_QUANTITIES, confusion_quantities


def _probability_of_a_digit(label: Message, model: ModelName) -> Quantity:
    """The probability that one model gives to a digit, for what is on the pad."""

    def measure(attempt: Attempt, digit: int) -> float:
        snapshot = attempt.snapshot
        drawing = attempt.now[DRAWING]
        if snapshot is None or snapshot.data.recipe.name != DIGITS or drawing.is_blank:
            return math.nan
        z = values_of(snapshot, model, drawing)[-1]
        return float(softmax(z)[digit])

    return Quantity(
        label,
        measure,
        subjects=lambda _: tuple("0123456789"),
        spell=show_rounded_share,
        readouts=(MODEL_READOUTS[model].id,),
        of_the_models=True,
    )


TOPIC = Topic(
    id="digits",
    title=Message("Digits"),
    question=Message("Does it work on my handwriting?"),
    views={
        "draw": Message("Draw"),
        "templates": Message("Templates"),
        "curves": Message("Curves"),
        "errors": Message("Errors"),
    },
    cards=(
        "pad",
        "guess-linear",
        "guess-hidden",
        "template-sum",
        "digit-templates",
        "unit-templates",
        "loss-curves",
        "accuracy-curves",
        "confusion",
        "worst-digits",
    ),
    states=(DRAWING, DIGIT_OPTIONS, DIGIT_TRAINING.experiment, DIGIT_TRAINING.pins),
    shows_example=lambda states, example: states[DRAWING] == example[DRAWING],
    parts={
        "confusion": matrix_parts(DIGIT_TRAINING.by_class),
        "guess-linear": each(DIGIT_TRAINING.by_class, "class", "probability"),
        "guess-hidden": each(DIGIT_TRAINING.by_class, "class", "probability"),
    },
    readouts=RUN_READOUTS,
    quantities={
        "digit-linear": _probability_of_a_digit(Message("A digit's probability, linear"), "linear"),
        "digit-hidden": _probability_of_a_digit(Message("A digit's probability, hidden layer"), "hidden"),
        **RUN_QUANTITIES,
        **confusion_quantities(DIGIT_TRAINING, lambda _: tuple("0123456789"), prefix="digit-"),
    },
    typed_words=DIGIT_TRAINING.typed_words,
    trainings=(DIGIT_TRAINING,),
    credits=(
        Message("MNIST: LeCun and Cortes, CC BY-SA 3.0. UCI pen digits: Alpaydin and Alimoglu, CC BY 4.0."),
    ),
)
