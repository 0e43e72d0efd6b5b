"""What happens as one logit moves and the others stay. With two classes that is the sigmoid."""

import math
from dataclasses import dataclass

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

_REACH = 8.0


@dataclass(frozen=True, eq=False)
class Curve:
    """A function along a sweep, and its value at the logit's present place."""

    values: Floats
    now: float
    text: str


@dataclass(frozen=True, eq=False)
class Sweep:
    classes: Classes
    moved: int
    axis: Axis
    x_title: Text
    x: Floats
    now: float
    now_text: str
    # Where the moved class takes the lead, and hardmax jumps. None while that is covered, like the curves.
    jump: float | None
    probability: Curve | None
    loss: Curve | None
    # The other classes' probabilities, by class.
    others: dict[int, Floats]

    def numbers(self) -> Numbers:
        probability, loss = (curve.text if curve else ABSENT for curve in (self.probability, self.loss))
        name = Message("probability of {name}", name=self.classes.short_name(self.moved))
        rows: Numbers = [[self.x_title, self.now_text], [name, probability], [Message("Loss L"), loss]]
        return by_quantity(*rows)


def swept_class(states: States) -> int:
    return min(states[SOFTMAX_OPTIONS].swept, len(states[LOGITS].names) - 1)


def with_gap(logits: Logits, moved: int, gap: float) -> Logits:
    """Put one class so far ahead of the strongest other."""
    rival = _rival(logits.z, moved)
    return logits.with_value(moved, round(rival + gap, 10)) if math.isfinite(rival) else logits


def _rival(z: Floats, moved: int) -> float:
    return float(np.delete(z, moved).max())


def _axis(z: Floats, moved: int) -> Axis:
    rival, now = _rival(z, moved), float(z[moved])
    centre = rival if math.isfinite(rival) and (len(z) == 2 or abs(rival) > _REACH / 2) else 0.0
    distance = abs(now - centre) * 1.05 if math.isfinite(now) else 0
    reach = max(_REACH if distance <= _REACH * 1.05 else round_up(distance), abs(centre) * 1e-9)
    return Axis(centre - reach, centre + reach, round_up(reach / 4))


def read_sweep(
    logits: Logits, moved: int, temperature: float, cover: Cover, held: Logits | None = None
) -> Sweep:
    z, classes, axis = logits.z, logits.classes(), _axis((held or logits).z, moved)
    jump = min(max(_rival(z, moved), axis.low), axis.high)
    # Closer together near the jump, where a low temperature makes the curve steep.
    near = jump + np.sinh(np.linspace(-7, 7, 50)) / 200
    x = np.unique(np.concatenate([np.linspace(axis.low, axis.high, 81), near]).clip(axis.low, axis.high))
    swept = np.tile(z, (len(x), 1))
    swept[:, moved] = x
    log_a, now = log_softmax(at_temperature(swept, temperature)), logits.predict(temperature)
    a, losses = np.exp(log_a), cross_entropy(log_a, one_hot(logits.followed, len(z)))
    shown = not cover.hides(SOFTMAX)
    return Sweep(
        classes,
        moved,
        axis,
        Message("logit of {name}", name=classes.short_name(moved)),
        x,
        float(z[moved]),
        cover.text(SCORES, show_logit(float(z[moved]))),
        None if cover.hides(HARDMAX) else jump,
        Curve(a[:, moved], float(now.a[moved]), now.probability_texts[moved]) if shown else None,
        None if cover.hides(LOSS) else Curve(losses, now.loss, now.loss_text),
        {k: a[:, k] for k in range(len(z)) if k != moved and shown},
    )


def read_sigmoid(logits: Logits, sweep: Sweep, temperature: float, cover: Cover) -> Sweep:
    """The same sweep of two classes, worked out from their gap d alone, without softmax."""
    moved, classes = sweep.moved, sweep.classes
    centre = (sweep.axis.low + sweep.axis.high) / 2
    rival, sign = _rival(logits.z, moved), 1 if moved == logits.followed else -1
    gap, second = sweep.now - rival, max((k for k in range(len(classes)) if k != moved), key=logits.z.item)
    with np.errstate(all="ignore"):
        # At temperature 0 a gap of 0 is still a tie.
        *along, d = np.nan_to_num(
            np.append(sweep.x - rival, gap) / temperature, posinf=np.inf, neginf=-np.inf
        )
    gaps, (log_a, log_rest, log_true) = np.array(along), log_sigmoid(np.array([d, -d, sign * d])).tolist()
    # ln(1 + e^−d) is e^−d itself once that is too small for float64.
    loss_text = show_exp(-sign * d) if sign * d > 690 else show_loss(0.0 - log_true)
    probability = Curve(sigmoid(gaps), math.exp(log_a), show_probability(log_a, log_rest))
    origin = rival if math.isfinite(rival) else centre
    return Sweep(
        classes,
        moved,
        Axis(sweep.axis.low - origin, sweep.axis.high - origin, sweep.axis.spacing),
        Message(
            "gap d = {first} − {second}",
            first=classes.short_name(moved),
            second=classes.short_name(second),
        ),
        sweep.x - origin,
        gap,
        cover.text(SCORES, show_logit(round(gap, 12))),
        None if sweep.jump is None else sweep.jump - origin,
        None if cover.hides(SIGMOID, SOFTMAX) else probability,
        None if cover.hides(LOSS) else Curve(-log_sigmoid(sign * gaps), -log_true, loss_text),
        {},
    )
