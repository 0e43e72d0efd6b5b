"""What the rest of the app knows of the Softmax page: its views, states, readouts and quantities."""

from explorer.messages import Message
from explorer.text import Text
from explorer.topics.action import labelled_fields
from explorer.topics.cover import Readout
from explorer.topics.softmax import state
from explorer.topics.softmax.actions import SET_LOGITS, with_new_logits
from explorer.topics.softmax.logits import LOGITS, SET_ASIDE, paste_logits, same_logits
from explorer.topics.softmax.parts import PARTS
from explorer.topics.softmax.quantities import SOFTMAX_QUANTITIES, keeps_the_classes
from explorer.topics.states import States
from explorer.topics.topic import Topic


def _unknown_readouts(states: States) -> tuple[Readout, ...]:
    """The readouts that have no value. With no true class there is no loss."""
    if states[LOGITS].has_truth:
        return ()
    return (state.LOSS,)


def _typed_words(states: States) -> tuple[Text, ...]:
    """The names that the user may have typed."""
    return (*states[LOGITS].names, *states[SET_ASIDE].names)


TOPIC = Topic(
    id="softmax",
    title=Message("Softmax"),
    question=Message("How do scores become probabilities?"),
    views={
        "bars": Message("Bars"),
        "step-by-step": Message("Step by step"),
        "table": Message("Table"),
        "triangle": Message("Triangle"),
        "sweep": Message("Sweep"),
        "overflow": Message("Overflow"),
        "other-ways": Message("Other ways"),
    },
    cards=(
        "scores",
        "shares",
        "loss",
        "steps",
        "table",
        "triangle",
        "sweep",
        "sigmoid",
        "lift",
        "naive",
        "stable",
        "softmax-way",
        "sigmoids",
        "division",
    ),
    states=(LOGITS, SET_ASIDE, state.SOFTMAX_OPTIONS),
    shows_example=same_logits,
    opening_example="four-animals",
    readouts=(
        state.SCORES,
        state.EXPONENTIALS,
        state.SUM,
        state.SOFTMAX,
        state.HARDMAX,
        state.LOSS,
        state.NAIVE,
        state.STABLE,
        state.SIGMOID,
        state.DIVISION,
    ),
    parts=PARTS,
    unknown=_unknown_readouts,
    quantities=SOFTMAX_QUANTITIES,
    keeps_the_problem=keeps_the_classes,
    new_numbers=with_new_logits,
    actions=(SET_LOGITS,),
    describe_field=labelled_fields(temperature=Message("Temperature")),
    typed_words=_typed_words,
    paste=paste_logits,
)
