"""What the Folds view shows of each unit, and what it says about them."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.arrays import Floats
from explorer.messages import Message
from explorer.nn.activations import ACTIVATIONS
from explorer.notation.arithmetic import shortest_operand_texts
from explorer.notation.formula import Line, Sub, Variable
from explorer.notation.numbers import bracketed, show, signed
from explorer.notation.symbols import numbered
from explorer.text import Text
from explorer.topics.cover import Cover
from explorer.topics.network.folds.edits import has_a_new_activation
from explorer.topics.network.folds.layer import GRID_SIDE, FirstLayer, Spot
from explorer.topics.network.state import UNITS
from explorer.topics.readings import Numbers
from explorer.topics.softmax.state import SCORES
from explorer.topics.training.readings import classes_of
from explorer.topics.training.regions import relative
from explorer.values import Record

_FUNCTION_NAMES = {"relu": "ReLU", "tanh": "tanh", "sigmoid": "σ"}
# A line's knob keeps this far from the edge of its picture, so that a line which has left can be fetched.
_KNOB_MARGIN = 0.05
# In a sum with more terms than this, each product is written as its value, to save room.
_MOST_FULL_TERMS = 3
_MIDDLE = np.array([0.5, 0.5])


class RampPicture(Record, frozen=True, eq=False):
    """What one hidden unit does over the plane."""

    # All that the picture follows from.
    subject: object
    # A grid of its h over the picture, as shares of the largest.
    ramp: Floats
    line: list[Floats]
    # Where the line is held, and the direction in which the ramp rises if the line can be turned.
    knob: Spot
    uphill: Spot | None


class Fold(Record, frozen=True):
    """One hidden unit as a picture, with its value at the selected point and its weight in the sum."""

    unit: int
    is_on: bool
    picture: RampPicture
    value: Text
    # None if the unit feeds another hidden layer.
    weight: float | None


def read_folds(layer: FirstLayer, units: range, cover: Cover, earlier: Sequence[Fold] = ()) -> list[Fold]:
    """The folds of some units. An `earlier` fold lends its picture to a unit that has not changed."""
    pictures = {fold.picture.subject: fold.picture for fold in earlier}
    folds = []
    for unit in units:
        weights = layer.snapshot.with_all_units.matrices[0][unit].tobytes()
        subject = (weights, layer.activation, layer.plane, layer.bounds)
        folds.append(
            Fold(
                unit=unit,
                is_on=unit not in layer.units_off,
                picture=pictures.get(subject) or _picture_of(layer, unit, subject),
                value=_value_of(layer, unit, cover),
                weight=float(layer.output_row[unit]) if layer.feeds_the_logits else None,
            )
        )
    return folds


def _picture_of(layer: FirstLayer, unit: int, subject: object) -> RampPicture:
    network = layer.snapshot.with_all_units
    (sums,) = layer.sums_over(network, layer.bounds, GRID_SIDE, [unit])
    line = layer.line_in(sums)
    h = ACTIVATIONS[layer.activation].function(sums)
    knob, uphill = _knob_of(sums) if layer.has_straight_lines else (_nearest_the_middle(line), None)
    ramp = relative(h.ravel()).reshape(h.shape)
    return RampPicture(subject, ramp, line, knob, uphill if layer.can_turn else None)


def _value_of(layer: FirstLayer, unit: int, cover: Cover) -> str:
    return cover.text(UNITS, show(float(layer.activations[unit])), unit)


def _knob_of(sums: Floats) -> tuple[Spot, Spot | None]:
    """The spot on a straight line that is nearest the middle, and the direction in which s rises."""
    rise_across = float(sums[0, -1]) - float(sums[0, 0])
    rise_up = float(sums[-1, 0]) - float(sums[0, 0])
    steepness = math.hypot(rise_across, rise_up)
    if not 0 < steepness < math.inf:
        return _as_spot(_MIDDLE), None
    across = rise_across / steepness
    up = rise_up / steepness
    farthest = (0.5 - _KNOB_MARGIN) / max(abs(across), abs(up))
    distance = -float(sums[GRID_SIDE // 2, GRID_SIDE // 2]) / steepness
    distance = min(max(distance, -farthest), farthest)
    return (0.5 + across * distance, 0.5 + up * distance), (across, up)


def _nearest_the_middle(line: list[Floats]) -> Spot:
    if not line:
        return _as_spot(_MIDDLE)
    spots = np.vstack(line)
    return _as_spot(spots[np.hypot(*(spots - _MIDDLE).T).argmin()])


def _as_spot(pair: Floats) -> Spot:
    return float(pair[0]), float(pair[1])


def unit_formula(layer: FirstLayer, unit: int) -> Line:
    """A unit's definition, such as h₁ = ReLU(w₁ · x + b₁)."""
    index = Sub(str(unit + 1))
    weighted_sum = (Variable("w"), index, " · ", Variable("x"), " + ", Variable("b"), index)
    if layer.activation not in _FUNCTION_NAMES:
        return (Variable("h"), index, " = ", *weighted_sum)
    return (Variable("h"), index, f" = {_FUNCTION_NAMES[layer.activation]}(", *weighted_sum, ")")


def sum_formula(layer: FirstLayer, units: range, cover: Cover) -> Line:
    """The units' weighted sum at the selected point. Those that are not in view make one term."""
    classes = classes_of(layer.snapshot.data)
    name: Line = (Variable("z"), Sub(classes.short_name(layer.raised_class)))
    if len(classes) == 2:
        name += (" − ", Variable("z"), Sub(classes.short_name(0)))
    result = show(layer.total)
    bias = float(layer.output_row[-1])
    ending = "" if cover.omits(SCORES) else f" ≈ {cover.text(SCORES, result)}"
    if cover.hides(UNITS):
        terms: Line = ()
        for unit in units:
            terms += (f"{bracketed(show(layer.output_row[unit]))} ", Variable("h"), Sub(str(unit + 1)), " + ")
        others = "… + " if len(units) < layer.count else ""
        return (*name, " = ", *terms, f"{others}{bracketed(show(bias))}")
    patterns = []
    operands = []
    for unit in units:
        if len(units) > _MOST_FULL_TERMS:
            patterns.append("{}")
            operands.append(float(layer.output_row[unit] * layer.activations[unit]) + 0.0)
        else:
            patterns.append("{} × {}")
            operands += [float(layer.output_row[unit]), float(layer.activations[unit])]
    if len(units) < layer.count:
        patterns.append("{}")
        operands.append(float(np.delete(layer.output_row[:-1] * layer.activations, units).sum()))
    pattern = " + ".join([*patterns, "{}"])
    texts = shortest_operand_texts(pattern, *operands, bias, result=result)
    return (*name, f" = {pattern.format(*map(bracketed, texts))}{ending}")


def unit_numbers(layer: FirstLayer, units: range, cover: Cover) -> Numbers:
    """A row for each unit in view, with its numbers at the selected point."""
    header = [Message("Unit"), Message("Weighted sum s"), Message("Activation h")]
    if layer.feeds_the_logits:
        header.append(Message("Output weight"))
    rows: list[list[Text]] = []
    for unit in units:
        name: Text = numbered("h", unit)
        if unit in layer.units_off:
            name = Message("{unit} (off)", unit=name)
        rows.append([name, show(float(layer.sums[unit])), _value_of(layer, unit, cover)])
        if layer.feeds_the_logits:
            rows[-1].append(signed(show(float(layer.output_row[unit]))))
    return [header, *rows]


def about_the_units(layer: FirstLayer) -> Message:
    if layer.activation == "none":
        return Message("With no activation, each unit is a flat slope: nothing folds at its line.")
    if layer.activation == "relu":
        return Message(
            "It is 0 on one side of its line and rises on the other. Drag a line, or switch a unit off."
        )
    return Message(
        "It rises across its line and levels off on both sides. Drag a line, or switch a unit off."
    )


def about_the_activation(layer: FirstLayer, can_be_chosen: bool) -> Message:
    if layer.activation == "none":
        return Message("A sum of flat slopes is one flat slope, so this network is only a linear model.")
    if not can_be_chosen:
        return Message("The activation makes the fold.")
    if has_a_new_activation(layer.snapshot.experiment):
        return Message(
            "These weights were trained with another activation. Press ▶ to train them with this one."
        )
    return Message("The activation makes the fold. Choose “no activation”, and watch the boundary.")


def about_the_boundary(layer: FirstLayer) -> Message:
    scores = layer.snapshot.scores
    if scores and np.count_nonzero(np.bincount(scores["hidden"].predictions)) == 1:
        return Message("Now one class wins at every data point.")
    if layer.activation == "none" and layer.has_straight_lines:
        return Message("With no activation, it cannot bend.")
    if not layer.feeds_the_logits:
        return Message("The later layers fold these folds again.")
    if layer.activation != "relu" or not layer.has_straight_lines:
        return Message("Curved ramps make a curved boundary.")
    if layer.snapshot.data.classes > 2:
        return Message("It bends at a unit's line, or where three classes meet.")
    return Message("It bends only where it crosses a unit's line.")
