"""The Boundaries topic: its views, its states, and the quantities that exercises can ask about."""

import math

from explorer.messages import Message
from explorer.notation.numbers import show_exact, show_percent
from explorer.runs.events import ModelName, up_to
from explorer.topics.action import labelled_fields
from explorer.topics.boundaries.state import EXPERIMENT, MAPS, PINS, TRAINING
from explorer.topics.parts import matrix_parts
from explorer.topics.quantity import Attempt, Measure, Quantity
from explorer.topics.topic import Topic
from explorer.topics.training.options import RUN_READOUTS
from explorer.topics.training.quantities import RUN_QUANTITIES, confusion_quantities


def _accuracy(model: ModelName) -> Measure:
    """The measure of a model's accuracy. It is NaN until the model has been scored."""

    def measure(at: Attempt, _: int) -> float:
        if at.snapshot is None or at.snapshot.scores is None:
            return math.nan
        accuracy = at.snapshot.scores[model].accuracy(at.snapshot.encoded.judged)
        return math.nan if accuracy is None else accuracy

    return measure


def _epoch(at: Attempt, _: int) -> float:
    return at.now[EXPERIMENT].epoch


def _hidden_units(at: Attempt, _: int) -> float:
    return sum(at.now[EXPERIMENT].current_settings.hidden)


def _keeps_the_data(at: Attempt) -> bool:
    """Whether a student has left the exercise's points as they were."""
    now = at.now[EXPERIMENT]
    start = at.start[EXPERIMENT]
    return now.data == start.data and up_to(now.strokes, now.epoch) == up_to(start.strokes, start.epoch)


TOPIC = Topic(
    id="boundaries",
    title=Message("Boundaries"),
    question=Message("What can a hidden layer do that a linear model cannot?"),
    views={"side-by-side": Message("Side by side"), "curves": Message("Curves"), "errors": Message("Errors")},
    cards=(
        "linear",
        "hidden",
        "progress",
        "probe",
        "loss-curves",
        "accuracy-curves",
        "confusion",
        "inspected",
        "worst",
    ),
    states=(EXPERIMENT, MAPS, PINS),
    shows_example=TRAINING.shows_example,
    parts={"confusion": matrix_parts(TRAINING.by_class)},
    readouts=RUN_READOUTS,
    quantities={
        "accuracy-linear": Quantity(
            Message("Linear accuracy"),
            _accuracy("linear"),
            spell=show_percent,
            readouts=("linear",),
            of_the_models=True,
        ),
        "accuracy-hidden": Quantity(
            Message("Hidden-layer accuracy"),
            _accuracy("hidden"),
            spell=show_percent,
            readouts=("hidden",),
            of_the_models=True,
        ),
        "epoch": Quantity(Message("Epoch"), _epoch, spell=show_exact),
        "units": Quantity(Message("Hidden units"), _hidden_units, spell=show_exact),
        **RUN_QUANTITIES,
        **confusion_quantities(TRAINING, lambda states: states[EXPERIMENT].data.dataset.class_names),
    },
    keeps_the_problem=_keeps_the_data,
    describe_field=labelled_fields(learning_rate=Message("Learning rate")),
    typed_words=TRAINING.typed_words,
    trainings=(TRAINING,),
    edits_points=True,
)
