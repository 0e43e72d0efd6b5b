"""What a scene does in a lesson. Saved files refer to these ids, so none may ever be renamed."""

from typing import Annotated, Literal

from msgspec import Meta

from explorer.checks import check_choice, check_whole
from explorer.lessons.steps import Step
from explorer.messages import Message
from explorer.text import Text, check_text
from explorer.topics.cover import Cover
from explorer.topics.registry import QUANTITIES, SLIPS
from explorer.values import Index, Value

MAX_CONDITIONS = MAX_OPTIONS = 4
MAX_STEPS = 100
MAX_ATTEMPTS = 1_000_000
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
    "strip",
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
    "strip": Message("All that is under the cards"),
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

    # None for a number that the author has `given`.
    quantity: Asked | None = None
    tolerance: Annotated[float, Meta(ge=0)] = 0.01
    hint: Text = ""
    # The question in the author's own words.
    ask: Text = ""
    given: float = 0.0


class Quiz(Value, frozen=True, tag_field="kind", tag="choose"):
    options: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=MAX_OPTIONS)]
    right: Index = 0
    hint: Text = ""
    ask: Text = ""


class Goal(Value, frozen=True, tag_field="kind", tag="goal"):
    """Change the scene until every condition holds."""

    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1, max_length=MAX_CONDITIONS)]
    hint: Text = ""
    ask: Text = ""


Exercise = Question | Quiz | Goal


class Answer(Value, frozen=True):
    given: str
    correct: bool
    attempts: Annotated[int, Meta(ge=1, le=MAX_ATTEMPTS)] = 1
    slip: str | None = None
    after_reveal: bool = False


class Script(Value, frozen=True, omit_defaults=True):
    steps: Annotated[tuple[Step, ...], Meta(max_length=MAX_STEPS)] = ()
    # How many of them have been taken.
    done: Index = 0
    # Readouts that no step uncovers, since the lesson has not come to them yet.
    absent: tuple[str, ...] = ()
    hidden_controls: tuple[Control, ...] = ()
    exercise: Exercise | None = None
    answer: Answer | None = None
    # Whether the hint has been asked for.
    hinted: bool = False

    @property
    def next_step(self) -> Step | None:
        return self.steps[self.done] if self.done < len(self.steps) else None

    @property
    def lines_to_come(self) -> int:
        return sum(step.line for step in self.steps[self.done :])

    @property
    def has_question(self) -> bool:
        return isinstance(self.exercise, Question | Quiz)

    @property
    def is_solved(self) -> bool:
        return self.answer is not None and self.answer.correct

    @property
    def answer_readouts(self) -> tuple[str, ...]:
        """The one that shows the answer, and then those on any page that would give it away."""
        asked = self.exercise.quantity if isinstance(self.exercise, Question) else None
        return QUANTITIES[asked.name].readouts if asked else ()

    @property
    def is_asking(self) -> bool:
        """Whether there is a question whose answer is still covered."""
        shown = {readout for step in self.steps[: self.done] for readout in step.reveal}
        return self.has_question and self.next_step is not None and not shown & set(self.answer_readouts[:1])

    def cover(self) -> Cover:
        later = (*(readout for step in self.steps[self.done :] for readout in step.reveal), *self.absent)
        if isinstance(self.exercise, Question) and (asked := self.exercise.quantity) and self.is_asking:
            index = asked.index if QUANTITIES[asked.name].subjects else None
            return Cover((*later, *self.answer_readouts), (), "".join(self.answer_readouts[:1]), index)
        # Of all that is to come, the room is asked only about what the next click shows.
        return Cover(later, (), "".join(self.next_step.reveal[:1]) if self.next_step else "")

    def check(self) -> None:
        check_whole("done", self.done, 0, len(self.steps))
        for step in (*self.steps, Step(reveal=self.absent)):
            step.check()
        if self.answer and self.answer.slip is not None:
            check_choice("slip", self.answer.slip, SLIPS)
        if (exercise := self.exercise) is None:
            return
        for text in (exercise.hint, exercise.ask, *(exercise.options if isinstance(exercise, Quiz) else ())):
            check_text(text)
        if isinstance(exercise, Quiz):
            check_whole("right", exercise.right, 0, len(exercise.options) - 1)
            return
        for part in exercise.conditions if isinstance(exercise, Goal) else [exercise]:
            if part.quantity:
                check_choice("quantity", part.quantity.name, QUANTITIES)
