"""The parts of the Softmax page's cards that a click can light."""

from explorer.topics.parts import CardParts, each, fixed
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.states import States


def by_class(states: States) -> tuple[int]:
    return (len(states[LOGITS].names),)


SCORES_PARTS = each(by_class, "class", "logit")
_BARS = each(by_class, "class", "probability")
PARTS: dict[str, CardParts] = {
    "scores": SCORES_PARTS,
    "loss": {"loss": fixed()},
    "steps": {**each(by_class, "class", "logit", "exponential", "probability"), "sum": fixed()},
    **dict.fromkeys(("shares", "naive", "stable", "softmax-way", "sigmoids", "division"), _BARS),
}
