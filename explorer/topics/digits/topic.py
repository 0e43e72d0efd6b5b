import math

from explorer.data.split import DIGITS
from explorer.maths.softmax import softmax
from explorer.messages import Message
from explorer.runs.events import ModelName
from explorer.topics.digits.readings import values_of
from explorer.topics.digits.state import DIGIT_OPTIONS, DIGIT_TRAINING, DRAWING
from explorer.topics.quantity import Attempt, Measure, Quantity
from explorer.topics.softmax.quantities import show_rounded_share
from explorer.topics.topic import Topic
from explorer.topics.training.options import MODEL_READOUTS


def _probability(model: ModelName) -> Measure:
    def measure(at: Attempt, digit: int) -> float:
        if at.snapshot is None or at.snapshot.data.recipe.name != DIGITS or at.now[DRAWING].is_blank:
            return math.nan
        return float(softmax(values_of(at.snapshot, model, at.now[DRAWING])[-1])[digit])

    return measure


def _digits(_: object) -> tuple[str, ...]:
    return tuple("0123456789")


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
    states=(DRAWING, DIGIT_OPTIONS, DIGIT_TRAINING.experiment, DIGIT_TRAINING.pins),
    shows_example=lambda states, example: states[DRAWING] == example[DRAWING],
    readouts=tuple(MODEL_READOUTS.values()),
    quantities={
        "digit-linear": Quantity(
            Message("A digit's probability, linear"),
            _probability("linear"),
            (),
            _digits,
            show_rounded_share,
            ("linear",),
            True,
        ),
        "digit-hidden": Quantity(
            Message("A digit's probability, hidden layer"),
            _probability("hidden"),
            (),
            _digits,
            show_rounded_share,
            ("hidden",),
            True,
        ),
    },
    typed_words=DIGIT_TRAINING.typed_words,
    training=DIGIT_TRAINING,
    credits=(
        Message("MNIST: LeCun and Cortes, CC BY-SA 3.0. UCI pen digits: Alpaydin and Alimoglu, CC BY 4.0."),
    ),
)
