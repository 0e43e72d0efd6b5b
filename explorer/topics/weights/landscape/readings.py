"""What the cards of the model and of the landscape show."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, show_loss
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.readings import Numbers, by_quantity
from explorer.topics.states import States
from explorer.topics.weights.landscape import words
from explorer.topics.weights.landscape.model import Feature, lowest_cost, minimum
from explorer.topics.weights.landscape.path import Outcome, Path, path_of
from explorer.topics.weights.landscape.state import (
    COST,
    DESCENT,
    MAX_STEPS,
    NEXT_STEP,
    PATH_AHEAD,
    PINNED_PATHS,
    POINT,
    Descent,
)

# Of a path that jumps about for ever, more steps than these would only be dust on the picture.
_JUMPS_DRAWN_AHEAD = 12


@dataclass(frozen=True)
class Model:
    """The model that the present point of the path stands for."""

    feature: Feature
    # It is None while a lesson covers w and b.
    point: tuple[float, float] | None
    w_text: str
    b_text: str

    def numbers(self) -> Numbers:
        return by_quantity(
            [Message("weight w"), self.w_text],
            [Message("bias b"), self.b_text],
            [Message("mean of x"), show(self.feature.mean)],
            [Message("standard deviation of x"), show(self.feature.deviation)],
        )


def read_model(descent: Descent, cover: Cover, horizon: int = MAX_STEPS) -> Model:
    w, b = path_of(descent, horizon).points[descent.steps].tolist()
    point = None if cover.hides(POINT) else (w, b)
    w_text = cover.text(POINT, words.show_parameter(w))
    b_text = cover.text(POINT, words.show_parameter(b))
    return Model(descent.feature, point, w_text, b_text)


@dataclass(frozen=True)
class Pin:
    """A pinned path, with its name and how long it takes."""

    name: Text
    steps_text: Text
    # It is None for a path that was pinned with another feature, and so lies on another landscape.
    path: Path | None
    # Whether it is the very path that is being followed.
    is_present: bool = False

    def drawn_points(self) -> Floats:
        """The points (w, b) of the path that are drawn. There are none if it lies on another landscape."""
        if self.path is None:
            return np.empty((0, 2))
        last_drawn = _JUMPS_DRAWN_AHEAD if _jumps_for_ever(self.path) else self.path.last_step
        return self.path.points[: last_drawn + 1]


@dataclass(frozen=True)
class Landscape:
    """The landscape, with the present path and the pinned ones."""

    descent: Descent
    path: Path
    pins: tuple[Pin, ...]
    # The path is drawn as far as this step. A lesson may keep back what lies ahead.
    last_drawn: int
    cost_text: str
    outcome: Text
    advice: Text

    def numbers(self) -> Numbers:
        descent = self.descent
        best_w, best_b = minimum(descent.feature).tolist()
        return by_quantity(
            [Message("Start (w, b)"), f"({show_exact(descent.start_w)}, {show_exact(descent.start_b)})"],
            [Message("Learning rate"), show_exact(descent.rate)],
            [Message("Steps taken"), str(descent.steps)],
            [Message("Cost J"), self.cost_text],
            [Message("Minimum (w, b)"), f"({show(best_w)}, {show(best_b)})"],
            [Message("Lowest cost"), show_loss(lowest_cost())],
            [Message("The path"), self.outcome],
            *([pin.name, pin.steps_text] for pin in self.pins),
        )


def read_landscape(states: States, cover: Cover, horizon: int = MAX_STEPS) -> Landscape:
    descent = states[DESCENT]
    path = path_of(descent, horizon)
    if cover.hides(NEXT_STEP):
        last_drawn = descent.steps
    elif cover.hides(PATH_AHEAD):
        last_drawn = descent.steps + 1
    elif _jumps_for_ever(path):
        last_drawn = min(descent.steps + _JUMPS_DRAWN_AHEAD, len(path.points) - 1)
    else:
        last_drawn = max(path.last_step, descent.steps + 1)
    return Landscape(
        descent=descent,
        path=path,
        pins=tuple(_read_pin(pinned, descent, cover) for pinned in states[PINNED_PATHS].paths),
        last_drawn=last_drawn,
        cost_text=cover.text(COST, show_loss(float(path.costs[descent.steps]))),
        outcome=cover.text(PATH_AHEAD, words.describe_outcome(path)),
        advice="" if cover.hides(PATH_AHEAD) else words.advise(path),
    )


def _jumps_for_ever(path: Path) -> bool:
    return path.arrival is None and path.outcome is Outcome.OVERSHOOTS


def _read_pin(pinned: Descent, shown: Descent, cover: Cover) -> Pin:
    path = path_of(pinned)
    name = words.name_pin(pinned, shown)
    is_present = pinned == shown.at_the_start()
    if is_present and cover.hides(PATH_AHEAD, NEXT_STEP):
        # It is the very path that the lesson is keeping back.
        return Pin(name, "?", None)
    return Pin(name, words.count_steps(path), path if pinned.feature == shown.feature else None, is_present)
