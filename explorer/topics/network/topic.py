"""The Network page, which looks inside a network."""

import math

from explorer.messages import Message
from explorer.topics.network.state import NETWORK_OPTIONS, SMALL_TRAINING, TRAININGS, UNITS, shown_training
from explorer.topics.network.step import PHASE_NAMES
from explorer.topics.softmax.state import SCORES, SOFTMAX
from explorer.topics.states import States
from explorer.topics.topic import Topic

_SECONDS_PER_PHASE = 1.6


def _describe_field(name: str, value: float) -> Message | None:
    if name != "progress" or not 0 < value <= len(PHASE_NAMES):
        return None
    return Message("Backpropagation → {phase}", phase=PHASE_NAMES[math.ceil(value) - 1])


def _glide_seconds(before: States, after: States) -> float:
    return _SECONDS_PER_PHASE * abs(after[NETWORK_OPTIONS].progress - before[NETWORK_OPTIONS].progress)


def _shows_example(states: States, example: States) -> bool:
    training = shown_training(example)
    return shown_training(states) is training and training.shows_example(states, example)


TOPIC = Topic(
    id="network",
    title=Message("Network"),
    question=Message("What happens inside, on this step?"),
    views={
        "diagram": Message("Diagram"),
        "backpropagation": Message("Backpropagation"),
        "matrices": Message("Matrices"),
        "hidden-space": Message("Hidden space"),
    },
    states=(NETWORK_OPTIONS, *(key for training in TRAININGS.values() for key in training.state_keys)),
    shows_example=_shows_example,
    readouts=(UNITS, SCORES, SOFTMAX),
    describe_field=_describe_field,
    glide_seconds=_glide_seconds,
    typed_words=SMALL_TRAINING.typed_words,
    trainings=tuple(TRAININGS.values()),
    choose_training=shown_training,
)
