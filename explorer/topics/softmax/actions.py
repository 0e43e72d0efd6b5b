"""What a lesson can do with the logits: set some of them on a click, or draw new ones for a second try."""

import numpy as np

from explorer.messages import InputError, Message
from explorer.notation.numbers import show_exact
from explorer.text import Text, one_line
from explorer.topics.action import Action, Guess
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.states import States
from explorer.values import Index

# New logits are drawn from these, which are easy to type into a calculator.
_ROUND_LOGITS = np.arange(-2, 3.5, 0.5)


def _set_logits(states: States, values: dict[int, float]) -> States:
    """The states with some logits changed. `values` gives each new logit by its class's index."""
    logits = states[LOGITS]
    for index, value in values.items():
        if index >= len(logits.z):
            raise InputError(
                "There is no logit {index}: the {count} logits are counted from 0",
                index=index,
                count=len(logits.z),
            )
        logits = logits.with_value(index, value)
    return states.having(LOGITS, logits)


def _describe(states: States, values: dict[int, float]) -> list[Text]:
    """A line for each logit that a click sets, for the lesson editor's list."""
    names = states[LOGITS].names
    lines: list[Text] = []
    for index, value in values.items():
        # A click can outlive its class, and then a number stands for the name.
        name = names[index] if index < len(names) else str(index + 1)
        lines.append(Message("Logit z ({name}) → {value}", name=one_line(name), value=show_exact(value)))
    return lines


def _guess(before: States, after: States) -> Guess[dict[int, float]] | None:
    """The click that would repeat an author's change to the logits, or None if no click would."""
    old = before[LOGITS].z
    new = after[LOGITS].z
    if old.shape != new.shape:
        return None
    moved = np.flatnonzero((new != old) & np.isfinite(new)).tolist()
    if not moved:
        return None
    values = {index: float(new[index]) for index in moved}
    return Guess(values, after.having(LOGITS, before[LOGITS]))


SET_LOGITS: Action[dict[int, float]] = Action(
    name="logits",
    argument_type=dict[Index, float],
    changes=(LOGITS,),
    check=_set_logits,
    apply=_set_logits,
    describe=_describe,
    guess=_guess,
    glides=True,
)


def with_new_logits(states: States, generator: "np.random.Generator") -> States:
    """The same classes with other round logits, no two of them equal."""
    values = generator.choice(_ROUND_LOGITS, len(states[LOGITS].z), replace=False)
    return states.having(LOGITS, states[LOGITS].with_values(values))
