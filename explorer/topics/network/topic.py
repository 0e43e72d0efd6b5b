"""The Network page, which looks inside a network."""

import math

from explorer.messages import Message
from explorer.topics.network import layers
from explorer.topics.network.by_hand import lessons as by_hand
from explorer.topics.network.by_hand.state import BY_HAND
from explorer.topics.network.by_hand.state import READOUTS as BY_HAND_READOUTS
from explorer.topics.network.folds import lessons as folds
from explorer.topics.network.folds.state import FOLD_OPTIONS
from explorer.topics.network.parts import PARTS
from explorer.topics.network.phases import PHASE_NAMES
from explorer.topics.network.state import NETWORK_OPTIONS, SMALL_TRAINING, TRAININGS, UNITS, shown_training
from explorer.topics.quantity import Attempt
from explorer.topics.softmax.state import SCORES, SOFTMAX
from explorer.topics.states import States
from explorer.topics.topic import SeparateView, Topic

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


def _shows_example_by_hand(states: States, example: States) -> bool:
    return layers.steps_by_hand(states) and states[BY_HAND].has_the_numbers_of(example[BY_HAND])


def _keeps_the_run(at: Attempt) -> bool:
    """Whether a goal that was set on this page is met by the same run, on the same points."""
    if at.page != "network":
        return True
    training = shown_training(at.start)
    has_same_data = at.now[training.experiment].data == at.start[training.experiment].data
    return shown_training(at.now) is training and has_same_data and by_hand.keeps_the_example(at)


TOPIC = Topic(
    id="network",
    title=Message("Network"),
    question=Message("What happens inside a network?"),
    views={
        "folds": Message("Folds"),
        "diagram": Message("Diagram"),
        "backpropagation": Message("Backpropagation"),
        "matrices": Message("Matrices"),
        "hidden-space": Message("Hidden space"),
    },
    cards=("folds", "fold-map", "diagram", "map", "unit-sum", "step", "bending-map", "matrices", "space"),
    states=(
        NETWORK_OPTIONS,
        FOLD_OPTIONS,
        BY_HAND,
        *(key for training in TRAININGS.values() for key in training.state_keys),
    ),
    shows_example=_shows_example,
    separate_views={"backpropagation": SeparateView((BY_HAND,), _shows_example_by_hand)},
    common_states=(NETWORK_OPTIONS,),
    readouts=(UNITS, SCORES, SOFTMAX, layers.PARAMETER_COUNT, *BY_HAND_READOUTS),
    parts=PARTS,
    quantities={**folds.QUANTITIES, **by_hand.QUANTITIES, **layers.QUANTITIES},
    new_numbers=by_hand.with_new_numbers,
    keeps_the_problem=_keeps_the_run,
    actions=(folds.REFOLD,),
    describe_field=_describe_field,
    glide_seconds=_glide_seconds,
    typed_words=SMALL_TRAINING.typed_words,
    trainings=tuple(TRAININGS.values()),
    choose_training=shown_training,
)
