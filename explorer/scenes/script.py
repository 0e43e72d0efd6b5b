"""What a scene does in a lesson. Saved files refer to these ids, so none may ever be renamed."""

from typing import Annotated, Literal

from msgspec import Meta

from explorer.messages import Message
from explorer.scenes.views import Index
from explorer.text import Text
from explorer.values import Value

MAX_CONDITIONS = 4
Page = Literal["softmax", "loss", "gradient", "boundaries", "network"]
PAGES: dict[Page, Message] = {
    "softmax": Message("Softmax"),
    "loss": Message("Loss"),
    "gradient": Message("Gradient"),
    "boundaries": Message("Boundaries"),
    "network": Message("Network"),
}

# The readouts that a scene can cover, by page.
READOUTS: dict[Page, dict[str, Message]] = {
    "softmax": {
        "logits": Message("Logit z"),
        "exp": Message("Exponentials"),
        "sum": Message("Sum"),
        "softmax": Message("Softmax a"),
        "hardmax": Message("Hardmax"),
        "loss": Message("Loss"),
        "naive": Message("Naive softmax"),
        "stable": Message("Subtract the maximum"),
        "sigmoid": Message("Sigmoid per class"),
        "division": Message("Divide by the sum"),
    },
    "loss": {
        "verdict": Message("Verdict"),
        "loss": Message("Cross-entropy"),
        "squared": Message("Half squared loss"),
        "cost": Message("Cost J"),
    },
    "gradient": {
        "loss-by-a": Message("Slope of the loss against a"),
        "jacobian": Message("Jacobian"),
        "long-way": Message("Long way"),
        "short-way": Message("Short way"),
        "finite-difference": Message("Finite difference"),
    },
    "boundaries": {"linear": Message("Linear"), "hidden": Message("Hidden layer")},
    "network": {
        "units": Message("Hidden units"),
        "logits": Message("Logit z"),
        "softmax": Message("Softmax a"),
    },
}

# The controls that a scene can hide.
CONTROLS = {
    "examples": Message("Examples"),
    "classes": Message("Classes"),
    "options": Message("More, and view options"),
    "timeline": Message("Timeline"),
    "speed": Message("Speed"),
    "learning-rate": Message("Learning rate"),
    "architecture": Message("Layers and units"),
    "data": Message("Data"),
}


class Quantity(Value, frozen=True):
    """A number that can be read from a scene. `index` is its class or its prediction, where it has one."""

    name: str
    index: Index = 0


class Condition(Value, frozen=True):
    quantity: Quantity
    at_least: float | None = None
    at_most: float | None = None


class Question(Value, frozen=True, tag_field="kind", tag="predict"):
    """Predict a number, then see it revealed."""

    quantity: Quantity
    tolerance: Annotated[float, Meta(ge=0)] = 0.01
    hint: Text = ""


class Goal(Value, frozen=True, tag_field="kind", tag="goal"):
    """Change the scene until every condition holds."""

    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1, max_length=MAX_CONDITIONS)]
    hint: Text = ""


class Answer(Value, frozen=True):
    given: str
    correct: bool
    attempts: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    slip: str | None = None


class Script(Value, frozen=True):
    reveals: tuple[str, ...] = ()
    revealed: Index = 0
    # After the reveals, one more click starts training.
    play: bool = False
    hidden_controls: tuple[str, ...] = ()
    exercise: Question | Goal | None = None
    answer: Answer | None = None

    @property
    def covered(self) -> tuple[str, ...]:
        return self.reveals[self.revealed :]
