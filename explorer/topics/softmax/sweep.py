"""The readings of a sweep, in which one logit moves and the others stay. Two classes give the sigmoid."""

import math

import numpy as np

from explorer.arrays import Floats
from explorer.maths.losses import cross_entropy, one_hot
from explorer.maths.softmax import at_temperature, log_sigmoid, log_softmax, sigmoid
from explorer.messages import Message
from explorer.notation.formula import ABSENT
from explorer.notation.numbers import show_exp, show_logit, show_loss, show_probability
from explorer.text import Text
from explorer.topics.classes import Classes
from explorer.topics.cover import Cover
from explorer.topics.readings import Axis, Numbers, by_quantity, round_up
from explorer.topics.softmax.logits import LOGITS, Logits
from explorer.topics.softmax.state import HARDMAX, LOSS, SCORES, SIGMOID, SOFTMAX, SOFTMAX_OPTIONS
from explorer.topics.states import States
from explorer.values import Record

# The axis usually reaches this far to each side of its centre.
_USUAL_REACH = 8.0
# It is fitted to this many times the moved logit's distance from the centre.
_MARGIN = 1.05
_EVEN_POINTS = 81
# More points are put at these distances from the jump, where a low temperature makes the curve steep.
_AROUND_THE_JUMP = np.sinh(np.linspace(-7, 7, 50)) / 200
# Beyond this gap d, e^−d is too small for float64 to keep its digits.
_HUGE_GAP = 690


class Curve(Record, frozen=True, eq=False):
    """A function along a sweep, and its value at the logit's present place."""

    values: Floats
    now: float
    text: str


class Sweep(Record, frozen=True, eq=False):
    """The probabilities and the loss as functions of one logit."""

    classes: Classes
    # The index of the class whose logit moves.
    moved: int
    axis: Axis
    x_title: Text
    # The places along the axis at which the curves have their values.
    x: Floats
    # The logit's present place.
    now: float
    now_text: str
    # Where the moved class takes the lead, and hardmax jumps. None while that is covered, like the curves.
    jump: float | None
    probability: Curve | None
    loss: Curve | None
    # The other classes' probabilities, by class.
    others: dict[int, Floats]

    def numbers(self) -> Numbers:
        name = self.classes.short_name(self.moved)
        return by_quantity(
            [self.x_title, self.now_text],
            [Message("probability of {name}", name=name), _present_value(self.probability)],
            [Message("Loss L"), _present_value(self.loss)],
        )


def _present_value(curve: Curve | None) -> str:
    return curve.text if curve else ABSENT


def swept_class(states: States) -> int:
    """The index of the class whose logit moves. If the chosen class has gone, it is the last one."""
    return min(states[SOFTMAX_OPTIONS].swept, len(states[LOGITS].names) - 1)


def with_gap(logits: Logits, moved: int, gap: float) -> Logits:
    """The logits with one class put this far ahead of the strongest other."""
    rival = _rival_logit(logits.z, moved)
    if not math.isfinite(rival):
        return logits
    return logits.with_value(moved, round(rival + gap, 10))


def _rival_logit(z: Floats, moved: int) -> float:
    """The largest logit apart from the one that moves."""
    return float(np.delete(z, moved).max())


def _axis(z: Floats, moved: int) -> Axis:
    """An axis that holds the moved logit. Its centre is 0, or the rival if that is alone or far from 0."""
    rival = _rival_logit(z, moved)
    centre = 0.0
    if math.isfinite(rival) and (len(z) == 2 or abs(rival) > _USUAL_REACH / 2):
        centre = rival
    reach = _USUAL_REACH
    needed = abs(float(z[moved]) - centre) * _MARGIN
    if math.isfinite(needed) and needed > _USUAL_REACH * _MARGIN:
        reach = round_up(needed)
    # Around a huge centre the reach grows with it, or else it would be lost in rounding.
    reach = max(reach, abs(centre) * 1e-9)
    return Axis(centre - reach, centre + reach, spacing=round_up(reach / 4))


def _places(axis: Axis, jump: float) -> Floats:
    """The values of the moved logit at which the curves are worked out, from left to right."""
    even = np.linspace(axis.low, axis.high, _EVEN_POINTS)
    places = np.concatenate([even, jump + _AROUND_THE_JUMP])
    return np.unique(places.clip(axis.low, axis.high))


def read_sweep(
    logits: Logits, moved: int, temperature: float, cover: Cover, held: Logits | None = None
) -> Sweep:
    """The sweep of one class's logit.

    During a drag, the axis keeps to the `held` logits that it began with.
    """
    z = logits.z
    classes = logits.classes()
    axis = _axis((held or logits).z, moved)
    jump = min(max(_rival_logit(z, moved), axis.low), axis.high)
    x = _places(axis, jump)
    # Each row is the logits at one place along the sweep.
    swept = np.tile(z, (len(x), 1))
    swept[:, moved] = x
    log_a = log_softmax(at_temperature(swept, temperature))
    prediction = logits.predict(temperature)

    probability = None
    others = {}
    if not cover.hides(SOFTMAX):
        a = np.exp(log_a)
        probability = Curve(a[:, moved], float(prediction.a[moved]), prediction.probability_texts[moved])
        others = {k: a[:, k] for k in range(len(z)) if k != moved}
    loss = None
    if not cover.hides(LOSS):
        losses = cross_entropy(log_a, one_hot(logits.followed, len(z)))
        loss = Curve(losses, prediction.loss, prediction.loss_text)
    return Sweep(
        classes=classes,
        moved=moved,
        axis=axis,
        x_title=Message("logit of {name}", name=classes.short_name(moved)),
        x=x,
        now=float(z[moved]),
        now_text=cover.text(SCORES, show_logit(float(z[moved]))),
        jump=None if cover.hides(HARDMAX) else jump,
        probability=probability,
        loss=loss,
        others=others,
    )


def read_sigmoid(logits: Logits, sweep: Sweep, temperature: float, cover: Cover) -> Sweep:
    """The same sweep of two classes, worked out from their gap d alone, without softmax."""
    moved = sweep.moved
    classes = sweep.classes
    rival = max((k for k in range(len(classes)) if k != moved), key=logits.z.item)
    rival_logit = float(logits.z[rival])
    gap = sweep.now - rival_logit
    gaps = _scaled_gaps(sweep.x, rival_logit, temperature)
    d = float(_scaled_gaps(np.array(sweep.now), rival_logit, temperature))

    probability = None
    if not cover.hides(SIGMOID, SOFTMAX):
        probability = _sigmoid_curve(gaps, d)
    loss = None
    if not cover.hides(LOSS):
        # The loss depends on the true class's lead, which is −d if the moved class is the wrong one.
        sign = 1 if moved == logits.followed else -1
        loss = _logistic_loss_curve(sign * gaps, sign * d)

    # The axis now shows the gap, so its 0 is at the rival's logit.
    origin = rival_logit
    if not math.isfinite(origin):
        origin = (sweep.axis.low + sweep.axis.high) / 2
    x_title = Message(
        "gap d = {first} − {second}", first=classes.short_name(moved), second=classes.short_name(rival)
    )
    return Sweep(
        classes=classes,
        moved=moved,
        axis=Axis(sweep.axis.low - origin, sweep.axis.high - origin, sweep.axis.spacing),
        x_title=x_title,
        x=sweep.x - origin,
        now=gap,
        now_text=cover.text(SCORES, show_logit(round(gap, 12))),
        jump=None if sweep.jump is None else sweep.jump - origin,
        probability=probability,
        loss=loss,
        others={},
    )


def _scaled_gaps(z: Floats, rival_logit: float, temperature: float) -> Floats:
    """The gaps from the rival's logit to these logits, divided by the temperature."""
    with np.errstate(all="ignore"):
        gaps = (z - rival_logit) / temperature
    # At temperature 0 a tie gives 0 / 0, but it is still a tie.
    return np.nan_to_num(gaps, nan=0.0, posinf=np.inf, neginf=-np.inf)


def _sigmoid_curve(gaps: Floats, d: float) -> Curve:
    """The sigmoid of each gap, and of the present gap d."""
    log_a, log_complement = log_sigmoid(np.array([d, -d])).tolist()
    return Curve(sigmoid(gaps), math.exp(log_a), show_probability(log_a, log_complement))


def _logistic_loss_curve(leads: Floats, lead: float) -> Curve:
    """The logistic loss ln(1 + e^−d), for each lead d of the true class and for the present one."""
    # Subtracting from 0, unlike negating, never gives −0.
    loss = 0.0 - float(log_sigmoid(np.array(lead)))
    # For a huge lead the loss is e^−d itself, whose digits can be had from its exponent.
    text = show_exp(-lead) if lead > _HUGE_GAP else show_loss(loss)
    return Curve(-log_sigmoid(leads), loss, text)
