"""A linear model of two inputs, z = Wx + b, as the Weights page shows it.

The model is one K×3 matrix [W b]. Row k holds class k's two weights, which are the tip of its arrow, and then
its bias. Inputs X have a column for each example, and so have the logits and the targets Y.
"""

import math
from functools import cache
from itertools import chain
from typing import NamedTuple

from explorer.arrays import Floats
from explorer.data.bounds import Bounds
from explorer.maths.losses import cross_entropy
from explorer.maths.softmax import log_softmax
from explorer.messages import Message
from explorer.nn.network import Network, forward
from explorer.topics.classes import Classes, resized_names

INPUTS = 2
# The column of [W b] that holds the biases.
BIAS = 2
# The largest weight, bias or input that can be typed.
LARGEST_ENTRY = 1000
# Two arrows whose tips are nearer than this count as the same, and so have no boundary.
_SAME_ARROW = 1e-12
_ANIMALS = (Message("cat"), Message("dog"), Message("chick"))

Point = tuple[float, float]


@cache
def animal_classes(count: int, target: int | None = None) -> Classes:
    """So many classes. The first three are cat, dog and chick, and any others have letters."""
    return Classes(resized_names(_ANIMALS, count), tuple(range(count)), target)


def as_network(model: Floats) -> Network:
    """A copy of the model, as a network with no hidden layers. Its activation function is never used."""
    return Network((INPUTS, len(model)), "relu", model.flatten())


def logits(model: Floats, X: Floats) -> Floats:
    """The K×m logits Z = WX + b."""
    _, Z = forward(as_network(model), X)
    return Z


def mean_loss(model: Floats, X: Floats, Y: Floats) -> float:
    """The cost J: the mean cross-entropy of the examples."""
    log_A = log_softmax(logits(model, X), axis=0)
    return float(cross_entropy(log_A, Y, axis=0).mean())


class Boundary(NamedTuple):
    """The straight piece along which two classes share the largest logit."""

    classes: tuple[int, int]
    start: Point
    end: Point


def boundaries(model: Floats, bounds: Bounds) -> list[Boundary]:
    """Every boundary within a rectangle. Two classes have none where a third one beats them both."""
    rows = model.tolist()
    found = []
    for i in range(len(rows)):
        for j in range(i + 1, len(rows)):
            rivals = rows[:i] + rows[i + 1 : j] + rows[j + 1 :]
            ends = tie_line(rows[i], rows[j], rivals, bounds)
            if ends:
                found.append(Boundary((i, j), *ends))
    return found


def tie_line(
    first: list[float], second: list[float], rivals: list[list[float]], bounds: Bounds
) -> tuple[Point, Point] | None:
    """The ends of the piece of a rectangle where two rows of [W b] give equal logits, and no rival a larger.

    The logits are equal where (w₁ − w₂)·x + (b₁ − b₂) = 0, which is a line at right angles to w₁ − w₂.
    """
    normal_x = first[0] - second[0]
    normal_y = first[1] - second[1]
    squared_length = normal_x**2 + normal_y**2
    if squared_length < _SAME_ARROW**2:
        return None
    # The line is nearest + t·along, for any t.
    offset = (second[BIAS] - first[BIAS]) / squared_length
    nearest_x, nearest_y = (normal_x * offset, normal_y * offset)
    along_x, along_y = (-normal_y, normal_x)

    # Each condition (p, q, r) says that p·x₁ + q·x₂ + r ≥ 0, and so cuts off one end of the line.
    # Most pairs have no boundary, and a few of their rivals are enough to show that.
    w1, w2, b = first
    no_rival_wins = ((w1 - rival_w1, w2 - rival_w2, b - rival_b) for rival_w1, rival_w2, rival_b in rivals)
    is_inside = [(1, 0, -bounds.left), (-1, 0, bounds.right), (0, 1, -bounds.bottom), (0, -1, bounds.top)]
    lowest = -math.inf
    highest = math.inf
    for p, q, r in chain(no_rival_wins, is_inside):
        value = p * nearest_x + q * nearest_y + r
        slope = p * along_x + q * along_y
        if slope > 0 and -value > lowest * slope:
            lowest = -value / slope
        elif slope < 0 and -value > highest * slope:
            highest = -value / slope
        elif slope == 0 and value < 0:
            return None
        if not lowest < highest:
            return None
    start = (nearest_x + lowest * along_x, nearest_y + lowest * along_y)
    end = (nearest_x + highest * along_x, nearest_y + highest * along_y)
    return start, end
