"""The Loss topic: its views, its states, and what lessons can do with them."""

from explorer.messages import Message
from explorer.topics.action import labelled_fields
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.likelihood import ANIMALS
from explorer.topics.loss.new_numbers import with_new_predictions
from explorer.topics.loss.quantities import LOSS_QUANTITIES, keeps_the_targets
from explorer.topics.loss.state import BEST, COST, CROSS_ENTROPY, LOSS_OPTIONS, SQUARED, VERDICT, paste_column
from explorer.topics.parts import each
from explorer.topics.states import States
from explorer.topics.topic import Topic


def _shows_example(states: States, example: States) -> bool:
    return states[BATCH] == example[BATCH] and states[ANIMALS] == example[ANIMALS]


def _by_class(states: States) -> tuple[int]:
    return (len(states[BATCH].names),)


TOPIC = Topic(
    id="loss",
    title=Message("Loss"),
    question=Message("What does a mistake cost, and why?"),
    views={
        "compare": Message("Compare"),
        "batch": Message("Batch"),
        "why-ln": Message("Why −ln"),
        "two-distributions": Message("Two distributions"),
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
    ),
    states=(BATCH, LOSS_OPTIONS, ANIMALS),
    shows_example=_shows_example,
    opening_example="three-predictions",
    readouts=(VERDICT, CROSS_ENTROPY, SQUARED, COST, BEST),
    parts=dict.fromkeys(("compare", "target", "guess"), each(_by_class, "class", "probability")),
    quantities=LOSS_QUANTITIES,
    keeps_the_problem=keeps_the_targets,
    new_numbers=with_new_predictions,
    describe_field=labelled_fields(probability=Message("Probability")),
    typed_words=lambda states: states[BATCH].names,
    paste=paste_column,
)
