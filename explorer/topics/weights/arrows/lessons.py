"""What a lesson can ask about the Arrows view, and the click that moves its arrows."""

import math
from collections.abc import Callable, Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta

from explorer.limits import MAX_SHOWN_CLASSES
from explorer.maths.softmax import softmax
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, show_share
from explorer.runs.events import SetWeight, made_at
from explorer.runs.snapshot import Snapshot
from explorer.text import Text
from explorer.topics.action import Action, Guess
from explorer.topics.quantity import (
    Attempt,
    Measure,
    Quantity,
    Slip,
    no_bias_slip,
    softmax_with_e0_as_0,
    zero_exponential_slip,
)
from explorer.topics.states import States
from explorer.topics.weights.arrows import readings, state
from explorer.topics.weights.arrows.state import EXPERIMENT, OPTIONS, Entry, with_entries
from explorer.topics.weights.blocks import show_sum
from explorer.topics.weights.linear import BIAS, INPUTS, Point, animal_classes
from explorer.values import replace


def _of_the_model(measure: Callable[[Snapshot, Point, int], float]) -> Measure:
    """A measure of the model and the selected point. It has no value while another page's run is shown."""

    def measured(at: Attempt, index: int) -> float:
        if at.snapshot is None or at.page != "weights":
            return math.nan
        return float(measure(at.snapshot, at.now[OPTIONS].point, index))

    return measured


def _logit(snapshot: Snapshot, point: Point, k: int) -> float:
    return float(readings.logits_at(snapshot, point)[k])


def _logit_without_bias(snapshot: Snapshot, point: Point, k: int) -> float:
    return float(readings.model_of(snapshot)[k, :INPUTS] @ point)


def _probability(snapshot: Snapshot, point: Point, k: int) -> float:
    return float(softmax(readings.logits_at(snapshot, point))[k])


def _probability_without_bias(snapshot: Snapshot, point: Point, k: int) -> float:
    return float(softmax(readings.model_of(snapshot)[:, :INPUTS] @ point)[k])


def _probability_with_e0_as_0(snapshot: Snapshot, point: Point, k: int) -> float:
    return float(softmax_with_e0_as_0(readings.logits_at(snapshot, point))[k])


def _class_names(states: States) -> Sequence[Text]:
    return animal_classes(states[EXPERIMENT].data.classes).names


_SUMMED_LOSS = Slip(
    "summed-losses",
    Message("That is the sum of the losses. The cost is their mean."),
    _of_the_model(lambda snapshot, *_: readings.cost_of(snapshot) * len(snapshot.data)),
)
_NO_BIAS = no_bias_slip(_of_the_model(_logit_without_bias))
_ONLY_THE_LOGIT = Slip(
    "only-the-logit", Message("That is the logit. Apply softmax to it."), _of_the_model(_logit)
)

QUANTITIES = {
    "arrows-logit": Quantity(
        Message("Logit of the selected point"),
        _of_the_model(_logit),
        (_NO_BIAS,),
        _class_names,
        spell=show_sum,
        readouts=(state.LOGITS.id,),
        of_the_models=True,
    ),
    "arrows-probability": Quantity(
        Message("Probability of the selected point"),
        _of_the_model(_probability),
        (
            _ONLY_THE_LOGIT,
            no_bias_slip(_of_the_model(_probability_without_bias)),
            zero_exponential_slip(_of_the_model(_probability_with_e0_as_0)),
        ),
        _class_names,
        spell=show_share,
        readouts=(state.PROBABILITIES.id,),
        of_the_models=True,
    ),
    "arrows-cost": Quantity(
        state.COST.label,
        _of_the_model(lambda snapshot, *_: readings.cost_of(snapshot)),
        (_SUMMED_LOSS,),
        readouts=(state.COST.id,),
        of_the_models=True,
    ),
    "misclassified": Quantity(
        state.MISCLASSIFIED.label,
        _of_the_model(lambda snapshot, *_: int(np.count_nonzero(readings.wrong_points(snapshot)))),
        spell=show_exact,
        readouts=(state.MISCLASSIFIED.id,),
        of_the_models=True,
    ),
    "longest-arrow": Quantity(
        Message("Longest arrow"),
        _of_the_model(lambda snapshot, *_: readings.longest_arrow(snapshot)),
        spell=show,
        of_the_models=True,
    ),
    # A goal that is to be met by hand holds this at 0.
    "arrows-epoch": Quantity(
        Message("Epochs of descent on the arrows"),
        lambda at, _: at.now[EXPERIMENT].epoch,
        spell=show_exact,
        counts_help=True,
    ),
}


def keeps_the_data(at: Attempt) -> bool:
    return at.now[EXPERIMENT].data == at.start[EXPERIMENT].data


def _set_weights(states: States, entries: tuple[Entry, ...]) -> States:
    return states.having(EXPERIMENT, with_entries(states[EXPERIMENT], entries))


def _describe(states: States, entries: tuple[Entry, ...]) -> list[Text]:
    names = animal_classes(MAX_SHOWN_CLASSES).names
    lines: list[Text] = []
    for row, column, value in entries:
        symbol = ("w₁", "w₂", "b")[min(max(column, 0), BIAS)]
        name = names[min(max(row, 0), len(names) - 1)]
        lines.append(
            Message("{symbol} of {name} → {value}", symbol=symbol, name=name, value=show_exact(value))
        )
    return lines


def _guess(before: States, after: States) -> Guess[tuple[Entry, ...]] | None:
    """The entries that an author has set by hand, if the run has kept its epoch and its data."""
    old = before[EXPERIMENT]
    new = after[EXPERIMENT]
    if old.epoch != new.epoch or old.data != new.data:
        return None
    edits = [
        event
        for event in made_at(new.events, new.epoch)
        if isinstance(event, SetWeight) and event not in old.events
    ]
    if not edits:
        return None
    earlier = replace(new, events=tuple(event for event in new.events if event not in edits))
    return Guess(tuple(Entry(e.row, e.column, e.value) for e in edits), after.having(EXPERIMENT, earlier))


SET_WEIGHTS: Action[tuple[Entry, ...]] = Action(
    name="set-weights",
    argument_type=Annotated[tuple[Entry, ...], Meta(max_length=MAX_SHOWN_CLASSES * (INPUTS + 1))],
    changes=(EXPERIMENT,),
    check=_set_weights,
    apply=_set_weights,
    describe=_describe,
    guess=_guess,
)
