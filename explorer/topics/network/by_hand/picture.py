"""What the picture of the example by hand shows at each moment of the step."""

from enum import IntEnum

from explorer.messages import Message
from explorer.notation.numbers import show, show_exact, signed
from explorer.notation.symbols import numbered
from explorer.text import Text
from explorer.topics.cover import Cover, Readout
from explorer.topics.network.by_hand.state import (
    CLASSES,
    GRADIENTS,
    HIDDEN_ERRORS,
    HIDDEN_LAYER,
    HIDDEN_UNITS,
    LOSS,
    NEW_WEIGHTS,
    OUTPUT_ERRORS,
    OUTPUT_LAYER,
    PARAMETERS,
    ByHand,
    Parameter,
)
from explorer.topics.network.phases import ERROR_APPEARS, LOSS_APPEARS, Phase
from explorer.topics.network.spelling import of_layer
from explorer.topics.network.state import UNITS
from explorer.topics.readings import Bars, Numbers, as_tuple
from explorer.topics.remembered import remembered
from explorer.topics.softmax.state import SCORES, SOFTMAX
from explorer.topics.weights.blocks import show_briefly, show_sum
from explorer.topics.weights.linear import animal_classes
from explorer.values import Record


class Reached(IntEnum):
    """The last numbers that have appeared. They appear in this order."""

    INPUTS = 0
    HIDDEN = 1
    OUTPUTS = 2
    LOSS = 3
    OUTPUT_ERRORS = 4
    HIDDEN_ERRORS = 5
    GRADIENTS = 6
    NEW_WEIGHTS = 7


# The progress at which each of them appears.
_APPEARS_AT = (0, 0.5, 1, LOSS_APPEARS, ERROR_APPEARS, 4, 4.1, 4.6)


def reached_at(progress: float) -> Reached:
    return max(reached for reached in Reached if _APPEARS_AT[reached] <= progress)


class Link(Record, frozen=True):
    """One weight or bias, with the numbers beside it. One that has not appeared yet is empty."""

    parameter: Parameter
    value: float
    # What passes along it: weight × input in the forward pass, and weight × δ in the backward pass.
    product: str
    gradient: str
    new_value: str
    # Whether it takes part in the arithmetic that is written out.
    is_followed: bool
    # Whether it leads into or out of a unit that is off.
    is_cut: bool


class HiddenUnit(Record, frozen=True):
    """A hidden unit's weighted sum s, its activation h and its error δ."""

    weighted_sum: str
    activation: str
    error: str
    # Whether it is a ReLU that gives 0, and so lets no error through.
    is_off: bool


class Picture(Record, frozen=True):
    """Every number on the picture."""

    phase: Phase
    links: tuple[Link, ...]
    hidden: tuple[HiddenUnit, ...]
    logits: tuple[str, ...]
    bars: Bars
    shows_targets: bool
    errors: tuple[str, ...]
    loss: Text
    # The layer and the index of the unit whose arithmetic is written out.
    followed_unit: tuple[int, int]


def followed_unit(example: ByHand, phase: Phase) -> tuple[int, int]:
    """The layer and index of the chosen unit, or of another if the chosen one has no part in this phase."""
    chosen = example.chosen_parameter
    if phase == Phase.LOSS or (phase == Phase.ERROR and chosen.layer == HIDDEN_LAYER):
        return OUTPUT_LAYER, example.label
    if phase == Phase.BACKWARD and chosen.layer == OUTPUT_LAYER:
        # The error goes back along the chosen weight. A bias leads to no hidden unit.
        return HIDDEN_LAYER, 0 if chosen.is_bias else chosen.column
    return chosen.layer, chosen.unit


def parameter_name(parameter: Parameter) -> str:
    """The symbol of a weight or a bias, such as W⁽²⁾₃₁ or b⁽¹⁾₂."""
    if parameter.is_bias:
        return numbered(of_layer("b", parameter.layer), parameter.unit)
    return numbered(numbered(of_layer("W", parameter.layer), parameter.unit), parameter.column)


@remembered
def read_picture(example: ByHand, phase: Phase, reached: Reached, cover: Cover) -> Picture:
    return _Reader(example, phase, reached, cover).picture()


class _Reader:
    """Writes the example's numbers, leaving out those that are still to come or that a lesson covers."""

    def __init__(self, example: ByHand, phase: Phase, reached: Reached, cover: Cover) -> None:
        self._example = example
        self._passes = example.passes
        self._phase = phase
        self._reached = reached
        self._cover = cover
        self._followed_unit = followed_unit(example, phase)

    def picture(self) -> Picture:
        logits = [show_sum(z) for z in self._passes.z.tolist()]
        errors = [signed(text) for text in self._passes.prediction.gradient_texts]
        return Picture(
            phase=self._phase,
            links=tuple(self._link(index) for index in range(len(PARAMETERS))),
            hidden=tuple(self._hidden_unit(unit) for unit in range(HIDDEN_UNITS)),
            logits=self._texts(Reached.OUTPUTS, SCORES, logits),
            bars=self._bars(),
            shows_targets=self._reached >= Reached.LOSS,
            errors=self._texts(Reached.OUTPUT_ERRORS, OUTPUT_ERRORS, errors),
            loss=self._loss(),
            followed_unit=self._followed_unit,
        )

    def _text(self, appears: Reached, readout: Readout, text: str, index: int | None = None) -> str:
        if self._reached < appears:
            return ""
        return self._cover.text(readout, text, index)

    def _texts(self, appears: Reached, readout: Readout, texts: list[str]) -> tuple[str, ...]:
        return tuple(self._text(appears, readout, text, index) for index, text in enumerate(texts))

    def _is_off(self, unit: int) -> bool:
        if self._reached < Reached.HIDDEN or self._cover.hides(UNITS):
            return False
        return self._example.activation == "relu" and bool(self._passes.h[unit] == 0)

    def _hidden_unit(self, unit: int) -> HiddenUnit:
        passes = self._passes
        shows_sum = self._reached >= Reached.HIDDEN and not self._cover.hides(UNITS)
        error = signed(show(float(passes.deltas[HIDDEN_LAYER][unit])))
        return HiddenUnit(
            weighted_sum=show_sum(float(passes.s[unit])) if shows_sum else "",
            activation=self._text(Reached.HIDDEN, UNITS, show_briefly(float(passes.h[unit])), unit),
            error=self._text(Reached.HIDDEN_ERRORS, HIDDEN_ERRORS, error, unit),
            is_off=self._is_off(unit),
        )

    def _bars(self) -> Bars:
        prediction = self._passes.prediction
        has_heights = self._reached >= Reached.OUTPUTS and not self._cover.hides(SOFTMAX)
        return Bars(
            animal_classes(CLASSES, self._example.label),
            as_tuple(prediction.a) if has_heights else (),
            self._texts(Reached.OUTPUTS, SOFTMAX, prediction.probability_texts),
        )

    def _loss(self) -> Text:
        """The loss, and at the end of the step also the loss that the new weights give."""
        change = self._text(Reached.LOSS, LOSS, self._passes.prediction.loss_text)
        if self._reached == Reached.NEW_WEIGHTS and not self._cover.hides(LOSS, NEW_WEIGHTS):
            after = self._example.passes_of(self._passes.updated)
            change += f" → {after.prediction.loss_text}"
        return Message("Loss {change}", change=change) if change else ""

    def _link(self, index: int) -> Link:
        parameter = PARAMETERS[index]
        passes = self._passes
        gradient = signed(show(parameter.entry_in(passes.gradients)))
        new_value = show_briefly(parameter.entry_in(passes.updated.matrices))
        return Link(
            parameter=parameter,
            value=parameter.entry_in(passes.network.matrices),
            product=self._product(parameter),
            gradient=self._text(Reached.GRADIENTS, GRADIENTS, gradient, index),
            new_value=self._text(Reached.NEW_WEIGHTS, NEW_WEIGHTS, new_value, index),
            is_followed=self._is_followed(parameter),
            is_cut=self._is_cut(parameter),
        )

    def _product(self, parameter: Parameter) -> str:
        passes = self._passes
        weight = parameter.entry_in(passes.network.matrices)
        if self._phase == Phase.FORWARD and self._shows_the_terms_of(parameter.layer):
            return show_sum(weight * passes.input_of(parameter))
        carries_error = parameter.layer == OUTPUT_LAYER and not parameter.is_bias
        is_covered = self._cover.hides(OUTPUT_ERRORS, HIDDEN_ERRORS)
        if self._phase == Phase.BACKWARD and carries_error and not is_covered:
            return signed(show(weight * float(passes.deltas[OUTPUT_LAYER][parameter.unit])))
        return ""

    def _shows_the_terms_of(self, layer: int) -> bool:
        """Whether the terms weight × input of a layer's sums are on the picture."""
        if layer == HIDDEN_LAYER:
            return self._reached >= Reached.HIDDEN and not self._cover.hides(UNITS)
        return self._reached >= Reached.OUTPUTS and not self._cover.hides(UNITS, SCORES)

    def _is_followed(self, parameter: Parameter) -> bool:
        if self._phase == Phase.FORWARD:
            return (parameter.layer, parameter.unit) == self._followed_unit
        if self._phase == Phase.BACKWARD:
            _, hidden_unit = self._followed_unit
            return parameter.layer == OUTPUT_LAYER and parameter.column == hidden_unit
        return self._phase == Phase.UPDATE and parameter == self._example.chosen_parameter

    def _is_cut(self, parameter: Parameter) -> bool:
        if parameter.layer == HIDDEN_LAYER:
            return self._is_off(parameter.unit)
        return not parameter.is_bias and self._is_off(parameter.column)


def picture_numbers(example: ByHand, picture: Picture) -> Numbers:
    """The picture as a table: each unit's numbers, or in the last phase each weight's."""
    if picture.phase == Phase.UPDATE:
        return _update_numbers(picture)
    rows: list[list[Text]] = [
        [Message("Unit"), Message("Weighted sum"), Message("Value"), Message("Error δ")]
    ]
    for index, x in enumerate(example.inputs.values.tolist()):
        rows.append([numbered("x", index), "", show_briefly(x), ""])
    for index, unit in enumerate(picture.hidden):
        rows.append([numbered("h", index), unit.weighted_sum, unit.activation, unit.error])
    for index, name in enumerate(picture.bars.classes.names):
        rows.append([name, picture.logits[index], picture.bars.texts[index], picture.errors[index]])
    if picture.loss:
        rows.append([picture.loss, "", "", ""])
    return rows


def _update_numbers(picture: Picture) -> Numbers:
    rows: list[list[Text]] = [
        [Message("Parameter"), Message("Value"), Message("Gradient"), Message("New value")]
    ]
    for link in picture.links:
        rows.append([parameter_name(link.parameter), show_briefly(link.value), link.gradient, link.new_value])
    return rows


def phase_line(example: ByHand, picture: Picture) -> Text:
    """One plain sentence on what happens in the picture's phase."""
    if picture.phase == Phase.FORWARD:
        return Message(
            "Each unit adds up weight × input, and its bias. Click a unit for its arithmetic; "
            "drag a number in a box, or type over it."
        )
    if picture.phase == Phase.LOSS:
        return Message(
            "The loss is −ln of the true class's probability. Each upright line marks a target: "
            "1 for the true class, and 0 for the others."
        )
    if picture.phase == Phase.ERROR:
        return Message(
            "An output's error δ is its probability minus its target. "
            "That is the derivative of the loss with respect to its logit."
        )
    if picture.phase == Phase.BACKWARD and any(unit.is_off for unit in picture.hidden):
        return Message(
            "A hidden unit's error δ is the sum of weight × δ, times ReLU's derivative. "
            "For a unit that is off, that is 0. Next come the gradients."
        )
    if picture.phase == Phase.BACKWARD:
        return Message(
            "A hidden unit's error δ is the sum of weight × δ, times its activation's derivative. "
            "Next come the gradients."
        )
    if any(unit.is_off for unit in picture.hidden):
        return Message(
            "A weight's gradient is the δ at its right end times the value at its left end. "
            "A ReLU that is off has the derivative 0, so its weights stay."
        )
    return Message(
        "A weight's gradient is the error δ at its right end times the value at its left end. "
        "New value = value − {rate} × gradient.",
        rate=show_exact(example.rate),
    )
