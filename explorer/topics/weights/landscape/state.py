"""What can be chosen in the Landscape view, and the readouts that a lesson can cover there."""

from typing import Annotated, Literal

from msgspec import Meta

from explorer.checks import check_number, check_whole
from explorer.messages import InputError, Message
from explorer.topics.cover import Readout
from explorer.topics.states import StateKey, States
from explorer.topics.weights.landscape.model import FLOWER_COUNT, STANDARDISED, Feature, in_centimetres
from explorer.values import Value, replace

MAX_STEPS = 1000
MAX_PINS = 3
MIN_RATE = 0.0001
# The gradient is never larger than x, so within these limits no path can overflow.
MAX_RATE = 1000
MAX_START = 100
MAX_SHIFT = 7
Optimiser = Literal["sgd", "momentum", "adam"]
Scale = Literal["standardised", "centimetres"]


class Descent(Value, frozen=True):
    """The choices that decide a path down the landscape, and how many of its steps have been taken."""

    start_w: float = -2.0
    start_b: float = 3.0
    rate: float = 2.0
    optimiser: Optimiser = "sgd"
    # The input x is the sepal's length on this scale, plus the shift.
    scale: Scale = "standardised"
    shift: float = 0.0
    batch_size: int = FLOWER_COUNT
    steps: int = 0

    @property
    def feature(self) -> Feature:
        unshifted = in_centimetres() if self.scale == "centimetres" else STANDARDISED
        return Feature(unshifted.mean + self.shift, unshifted.deviation)

    @property
    def has_mini_batches(self) -> bool:
        return self.batch_size < FLOWER_COUNT

    def at_the_start(self) -> "Descent":
        """The same path, with none of its steps taken."""
        return replace(self, steps=0)

    def starting_from(self, w: float, b: float) -> "Descent":
        """A path from another start, with none of its steps taken."""
        moved = replace(self, start_w=w, start_b=b, steps=0)
        moved.check()
        return moved

    def stepped(self, count: int) -> "Descent":
        """So many steps further along the path, or back for a negative count. It stops at either end."""
        return replace(self, steps=min(max(self.steps + count, 0), MAX_STEPS))

    def check(self) -> None:
        check_number("w", self.start_w, -MAX_START, MAX_START)
        check_number("b", self.start_b, -MAX_START, MAX_START)
        check_number(Message("Learning rate"), self.rate, MIN_RATE, MAX_RATE)
        check_number(Message("Shift of x"), self.shift, -MAX_SHIFT, MAX_SHIFT)
        check_whole(Message("Batch size"), self.batch_size, 1, FLOWER_COUNT)
        check_whole(Message("Steps taken"), self.steps, 0, MAX_STEPS)


class PinnedPaths(Value, frozen=True):
    """The paths that are kept for comparison. Only their choices are stored."""

    paths: Annotated[tuple[Descent, ...], Meta(max_length=MAX_PINS)] = ()

    def check(self) -> None:
        for descent in self.paths:
            descent.check()


DESCENT = StateKey("landscape", Descent, Descent.check)
PINNED_PATHS = StateKey("landscape-pins", PinnedPaths, PinnedPaths.check)


def with_path_pinned(states: States) -> States:
    """The states with the present path pinned, unless it is already.

    If there is no room, it takes the place of a path that lies on another feature's landscape. The others
    keep their places, and so their colours.
    """
    descent = states[DESCENT].at_the_start()
    paths = states[PINNED_PATHS].paths
    if descent in paths:
        return states
    place = len(paths)
    if place == MAX_PINS:
        unseen = [index for index, path in enumerate(paths) if path.feature != descent.feature]
        if not unseen:
            raise InputError("Up to {count} paths can be pinned. Unpin them first", count=MAX_PINS)
        place = unseen[0]
    return states.having(PINNED_PATHS, PinnedPaths((*paths[:place], descent, *paths[place + 1 :])))


def without_pins(states: States) -> States:
    return states.having(PINNED_PATHS, PinnedPaths())


POINT = Readout("landscape-point", Message("The present w and b"))
COST = Readout("landscape-cost", Message("The cost at the present w and b"))
GRADIENT = Readout("landscape-gradient", Message("The gradient and its tangent"))
NEXT_STEP = Readout("landscape-step", Message("Where the coming step lands"))
PATH_AHEAD = Readout("landscape-path", Message("The path ahead, and how it ends"))
READOUTS = (POINT, COST, GRADIENT, NEXT_STEP, PATH_AHEAD)
