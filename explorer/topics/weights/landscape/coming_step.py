"""The cost along the line of the coming step: a slice through the landscape.

A place on that line is named by the learning rate that would land there. So 0 is the present point.
"""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.notation.numbers import show, show_loss
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.readings import Numbers, by_quantity
from explorer.topics.weights.landscape.model import Examples, all_examples, lowest_cost
from explorer.topics.weights.landscape.path import CLOSE_ENOUGH, path_of
from explorer.topics.weights.landscape.state import COST, GRADIENT, MAX_STEPS, NEXT_STEP, POINT, Descent
from explorer.topics.weights.landscape.words import show_parameter
from explorer.values import Record

# The lowest point of the slice is looked for among these rates. Each is twice the last.
_ROUGH_RATES = 2.0 ** np.arange(-10, 11)
# It is then looked for among these multiples of the best of those.
_REFINEMENTS = np.geomspace(0.5, 2, 35)
# A step lands near the lowest point if its rate is within this factor of the best one.
_NEAR = 1.1
# The slice reaches this many times as far as the step, and as its lowest point.
_ROOM_PAST_THE_STEP = 1.25
_ROOM_PAST_THE_LOWEST = 1.7
# Along a valley's floor the lowest point can be hundreds of steps away. It is followed only to this rate.
_FARTHEST_LOWEST = 15


@dataclass(frozen=True, eq=False)
class Slice:
    """The line θ − η·direction through the present point θ, and the cost along it."""

    examples: Examples
    point: Floats
    # For plain gradient descent, this is the gradient.
    direction: Floats

    def costs(self, rates: Floats) -> Floats:
        """The cost after a step at each of these rates."""
        return self.examples.cost(self.point - np.outer(rates, self.direction))

    def derivative(self) -> float:
        """How fast the cost changes with the rate at the present point. It is the tangent's slope."""
        return float(-self.examples.gradient(self.point) @ self.direction)

    def best_rate(self) -> float:
        """Roughly the rate that lands on the lowest point of the line."""
        rates = _REFINEMENTS * _ROUGH_RATES[self.costs(_ROUGH_RATES).argmin()]
        return float(rates[self.costs(rates).argmin()])


class ComingStep(Record, frozen=True):
    """The slice, with the present point and the one where the step lands."""

    slice: Slice
    rate: float
    # The highest rate worth plotting.
    reach: float
    cost: float
    next_cost: float
    # The slope of the tangent.
    derivative: float
    # Which parts a lesson has not covered.
    shows_costs: bool
    shows_tangent: bool
    shows_landing: bool
    cost_text: str
    next_cost_text: str
    point_text: str
    gradient_text: str
    next_point_text: str
    # What the step is made of, and how it turns out.
    step_name: Text
    verdict: Text

    def numbers(self) -> Numbers:
        return by_quantity(
            [Message("Cost J"), self.cost_text],
            [Message("now (w, b)"), self.point_text],
            [Message("gradient"), self.gradient_text],
            [Message("next (w, b)"), self.next_point_text],
            [Message("Cost after the step"), self.next_cost_text],
            [Message("The step"), self.verdict],
        )


def read_coming_step(descent: Descent, cover: Cover, horizon: int = MAX_STEPS) -> ComingStep:
    path = path_of(descent, horizon)
    now = descent.steps
    point, next_point = path.points[now : now + 2]
    cost, next_cost = path.costs[now : now + 2].tolist()
    line = Slice(all_examples(descent.feature), point, (point - next_point) / descent.rate)
    best_rate = line.best_rate()
    derivative = line.derivative()
    is_plain = descent.optimiser == "sgd"
    shows_landing = not cover.hides(NEXT_STEP)
    return ComingStep(
        slice=line,
        rate=descent.rate,
        reach=max(
            _ROOM_PAST_THE_STEP * descent.rate, _ROOM_PAST_THE_LOWEST * min(best_rate, _FARTHEST_LOWEST)
        ),
        cost=cost,
        next_cost=next_cost,
        derivative=derivative,
        shows_costs=not cover.hides(COST),
        shows_tangent=not cover.hides(GRADIENT, COST),
        shows_landing=shows_landing,
        cost_text=cover.text(COST, show_loss(cost)),
        next_cost_text=cover.text(NEXT_STEP, show_loss(next_cost)),
        point_text=cover.text(POINT, _show_point(point)),
        gradient_text=cover.text(GRADIENT, _show_pair(path.gradients[now])),
        next_point_text=cover.text(NEXT_STEP, _show_point(next_point)),
        step_name=Message("step = −rate × gradient") if is_plain else Message("the optimiser's step"),
        verdict=_judge(derivative, descent.rate / best_rate, cost, next_cost) if shows_landing else "",
    )


def _show_point(point: Floats) -> str:
    w, b = point.tolist()
    return f"({show_parameter(w)}, {show_parameter(b)})"


def _show_pair(pair: Floats) -> str:
    first, second = pair.tolist()
    return f"({show(first)}, {show(second)})"


def _judge(derivative: float, share_of_best: float, cost: float, next_cost: float) -> Message:
    """How the step turns out. `share_of_best` is its rate divided by the best rate."""
    if max(cost, next_cost) - lowest_cost() <= CLOSE_ENOUGH:
        return Message("It is at the minimum.")
    if derivative > 0:
        return Message("This step points uphill.")
    if next_cost > cost:
        return Message("This step raises the cost.")
    if share_of_best > _NEAR:
        return Message("This step passes the lowest point.")
    if share_of_best < 1 / _NEAR:
        return Message("This step stops short.")
    return Message("This step lands near the bottom.")
