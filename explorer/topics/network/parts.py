"""The parts of the Network page's cards that a click can light."""

from explorer.topics.network.by_hand.state import CLASSES, HIDDEN_UNITS, INPUTS
from explorer.topics.network.state import shown_training
from explorer.topics.parts import CardParts, each, fixed
from explorer.topics.states import States


def _by_unit(states: States) -> tuple[int]:
    """The shape of a part that each unit of the first hidden layer has."""
    hidden = states[shown_training(states).experiment].current_settings.hidden
    return (hidden[0] if hidden else 0,)


PARTS: dict[str, CardParts] = {
    "folds": {"unit": _by_unit},
    # These are the parts of the example by hand.
    "step": {
        "input": fixed(INPUTS),
        "hidden-weight": fixed(HIDDEN_UNITS, INPUTS),
        **each(fixed(HIDDEN_UNITS), "hidden-bias", "unit"),
        "weight": fixed(CLASSES, HIDDEN_UNITS),
        **each(fixed(CLASSES), "bias", "class", "logit", "probability", "error"),
    },
}
