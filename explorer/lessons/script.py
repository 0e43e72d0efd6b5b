"""What a scene does in a lesson. Saved files refer to these ids, so none may ever be renamed."""

from typing import Annotated, Literal

from msgspec import Meta

from explorer.checks import check_choice
from explorer.messages import Message
from explorer.text import Text, check_text
from explorer.topics.registry import QUANTITIES, READOUTS, SLIPS
from explorer.values import Index, Value

MAX_CONDITIONS = 4
Control = Literal[
    "examples",
    "classes",
    "options",
    "temperature",
    "timeline",
    "speed",
    "learning-rate",
    "architecture",
    "data",
]
# The controls that a scene can hide.
CONTROLS: dict[Control, Message] = {
    "examples": Message("Examples"),
    "classes": Message("Classes"),
    "options": Message("Views and options"),
    "temperature": Message("Temperature"),
    "timeline": Message("Timeline"),
    "speed": Message("Speed"),
    "learning-rate": Message("Learning rate"),
    "architecture": Message("Layers and units"),
    "data": Message("Data"),
}


class Asked(Value, frozen=True):
    """Which quantity an exercise is about. `index` is its class or its prediction, where it has one."""

    name: str
    index: Index = 0


class Condition(Value, frozen=True):
    quantity: Asked
    at_least: float | None = None
    at_most: float | None = None


class Question(Value, frozen=True, tag_field="kind", tag="predict"):
    """Predict a number, then see it revealed."""

    quantity: Asked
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
    hidden_controls: tuple[Control, ...] = ()
    exercise: Question | Goal | None = None
    answer: Answer | None = None

    def check(self) -> None:
        for readout in self.reveals:
            check_choice("reveals", readout, READOUTS)
        if self.answer and self.answer.slip is not None:
            check_choice("slip", self.answer.slip, SLIPS)
        if self.exercise:
            check_text(self.exercise.hint)
            for part in self.exercise.conditions if isinstance(self.exercise, Goal) else [self.exercise]:
                check_choice("quantity", part.quantity.name, QUANTITIES)
