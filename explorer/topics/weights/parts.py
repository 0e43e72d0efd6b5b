"""The parts of the Weights page's cards that a click can light."""

from explorer.topics.parts import CardParts, Shape, each, fixed
from explorer.topics.weights.arrows.state import TRAINING
from explorer.topics.weights.linear import INPUTS
from explorer.topics.weights.one_update.state import CLASSES


def _model_parts(by_class: Shape) -> dict[str, Shape]:
    """The parts of W and b, or of their gradients."""
    return {**each(by_class, "class", "bias"), "weight": lambda states: (*by_class(states), INPUTS)}


def _map_parts(by_class: Shape) -> dict[str, Shape]:
    """A class's arrow stands for both its weights, and a point for both its inputs."""
    return {"class": by_class, "weight": lambda states: (*by_class(states), INPUTS), "input": fixed(INPUTS)}


_THREE = fixed(CLASSES)
PARTS: dict[str, CardParts] = {
    "arrows": _map_parts(TRAINING.by_class),
    "weight-rows": {
        **_model_parts(TRAINING.by_class),
        **each(TRAINING.by_class, "logit", "probability"),
        "input": fixed(INPUTS),
    },
    "update-predict": {**_model_parts(_THREE), **each(_THREE, "logit", "probability", "error")},
    "update-gradient": {**_model_parts(_THREE), "error": _THREE, "input": fixed(INPUTS)},
    "update-step": _map_parts(_THREE),
}
