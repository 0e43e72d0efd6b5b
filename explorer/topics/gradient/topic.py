from explorer.maths.losses import cross_entropy_gradient
from explorer.messages import Message
from explorer.topics.gradient import state
from explorer.topics.gradient.actions import DESCEND
from explorer.topics.quantity import Attempt, Quantity, Slip
from explorer.topics.softmax.actions import with_new_logits
from explorer.topics.softmax.logits import LOGITS, paste_logits, same_logits
from explorer.topics.softmax.quantities import class_names, probability
from explorer.topics.softmax.state import LOSS
from explorer.topics.topic import Topic


def _slope(at: Attempt, k: int) -> float:
    prediction = at.now[LOGITS].predict()
    return float(cross_entropy_gradient(prediction.log_a, prediction.y)[k])


_NEED_A_TRUE_CLASS = (LOSS, state.LOSS_BY_A, state.LONG_WAY, state.SHORT_WAY, state.FINITE_DIFFERENCE)
_FROM_THE_GRADIENT = ("short-way", "long-way", "finite-difference")
_SLIPS = (
    Slip("y-minus-a", Message("That is y − a. The gradient is a − y."), lambda at, k: -_slope(at, k)),
    Slip("no-target", Message("That is a alone. Subtract y."), probability),
)

TOPIC = Topic(
    id="gradient",
    title=Message("Gradient"),
    question=Message("Which way should the scores move?"),
    views={
        "push": Message("Push"),
        "chain-rule": Message("Chain rule"),
        "matched-pairs": Message("Matched pairs"),
    },
    states=(LOGITS, state.GRADIENT_OPTIONS),
    shows_example=same_logits,
    readouts=(state.LOSS_BY_A, state.JACOBIAN, state.LONG_WAY, state.SHORT_WAY, state.FINITE_DIFFERENCE),
    unknown=lambda states: () if states[LOGITS].has_truth else _NEED_A_TRUE_CLASS,
    quantities={
        "gradient": Quantity(Message("Gradient"), _slope, _SLIPS, class_names, readouts=_FROM_THE_GRADIENT)
    },
    new_numbers=with_new_logits,
    actions=(DESCEND,),
    paste=paste_logits,
)
