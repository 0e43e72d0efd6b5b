"""A scene's clicks and its exercise. Saved files refer to these ids, so none may ever be renamed."""

from typing import Annotated, Literal

from msgspec import Meta

from explorer.checks import check_choice, check_whole
from explorer.lessons.slips import EXPLANATIONS
from explorer.lessons.steps import Step
from explorer.messages import Message
from explorer.text import Text, check_text
from explorer.topics.cover import Cover
from explorer.topics.parts import Part, parse_part
from explorer.topics.registry import QUANTITIES
from explorer.values import Index, Value, replace

MAX_CONDITIONS = 4
MAX_OPTIONS = 4
MAX_STEPS = 100
MAX_VARIANTS = 20
MAX_WRONG_ANSWERS = 10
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
    """One part of a goal: a quantity, and the bounds that it must lie within."""

    quantity: Asked
    at_least: float | None = None
    at_most: float | None = None


class Variant(Value, frozen=True):
    """The same question with other numbers, and its answer, for a student who has seen the first answer."""

    ask: Text
    given: float


class WrongAnswer(Value, frozen=True, omit_defaults=True):
    """A wrong number that students are likely to give, and what they are then told."""

    value: float
    # The author's own words, or else the id of one of the usual slips, whose words are used.
    reason: Text = ""
    slip: str = ""


class Question(Value, frozen=True, tag_field="kind", tag="predict"):
    """An exercise in which the student works out a number, and then sees it revealed."""

    # None for a number that the author has `given`.
    quantity: Asked | None = None
    tolerance: Annotated[float, Meta(ge=0)] = 0.01
    hint: Text = ""
    # The question in the author's own words.
    ask: Text = ""
    given: float = 0.0
    # Only a given number needs them. For a quantity, the app draws new numbers itself.
    variants: Annotated[tuple[Variant, ...], Meta(max_length=MAX_VARIANTS)] = ()
    # These belong to the question's own numbers. A quantity brings its usual slips besides.
    wrong_answers: Annotated[tuple[WrongAnswer, ...], Meta(max_length=MAX_WRONG_ANSWERS)] = ()


class Quiz(Value, frozen=True, tag_field="kind", tag="choose"):
    """An exercise in which the student chooses one of a few options."""

    options: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=MAX_OPTIONS)]
    right: Index = 0
    hint: Text = ""
    ask: Text = ""
    # What a student is told on choosing each option, in the options' order. Any may be empty or left out.
    reasons: Annotated[tuple[Text, ...], Meta(max_length=MAX_OPTIONS)] = ()

    def reason_for(self, index: int) -> Text:
        """Why the option at this index is wrong, or right. It is empty if the author has not said."""
        return self.reasons[index] if index < len(self.reasons) else ""


class Goal(Value, frozen=True, tag_field="kind", tag="goal"):
    """An exercise in which the student changes the scene until every condition holds."""

    conditions: Annotated[tuple[Condition, ...], Meta(min_length=1, max_length=MAX_CONDITIONS)]
    hint: Text = ""
    ask: Text = ""


Exercise = Question | Quiz | Goal


class Script(Value, frozen=True, omit_defaults=True):
    """What a scene does in a lesson: its steps, what it hides, and its exercise."""

    steps: Annotated[tuple[Step, ...], Meta(max_length=MAX_STEPS)] = ()
    # In a working copy: how many of the steps have been taken.
    done: Index = 0
    # Readouts that no step uncovers, since the lesson has not come to them yet.
    absent: tuple[str, ...] = ()
    hidden_controls: tuple[Control, ...] = ()
    exercise: Exercise | None = None
    # In a working copy: whether the hint has been asked for.
    hinted: bool = False

    @property
    def next_step(self) -> Step | None:
        return self.steps[self.done] if self.done < len(self.steps) else None

    @property
    def lit_parts(self) -> tuple[Part, ...]:
        """The parts of the cards that are lit now, which the latest click to name any has chosen."""
        for step in reversed(self.steps[: self.done]):
            if step.light is not None:
                return tuple(map(parse_part, step.light))
        return ()

    @property
    def has_question(self) -> bool:
        """Whether the exercise has an answer to reveal. A goal has none."""
        return isinstance(self.exercise, Question | Quiz)

    @property
    def answer_readouts(self) -> tuple[str, ...]:
        """The readout that shows the answer, and then those on any page that would give it away."""
        asked = self.exercise.quantity if isinstance(self.exercise, Question) else None
        return QUANTITIES[asked.name].readouts if asked else ()

    @property
    def is_asking(self) -> bool:
        """Whether there is a question whose answer is still covered."""
        shown = {readout for step in self.steps[: self.done] for readout in step.reveal}
        return self.has_question and self.next_step is not None and not shown & set(self.answer_readouts[:1])

    def with_answer_covered(self) -> "Script":
        """This script with a click that shows the answer, if it has none and the cards would give it away."""
        if self.steps or not self.answer_readouts:
            return self
        return replace(self, steps=(Step(reveal=self.answer_readouts[:1]),))

    def cover(self) -> Cover:
        """The readouts that are still kept back, and the one that is marked with a question mark."""
        later = (*(readout for step in self.steps[self.done :] for readout in step.reveal), *self.absent)
        asked = self.exercise.quantity if isinstance(self.exercise, Question) else None
        if asked and self.is_asking:
            index = asked.index if QUANTITIES[asked.name].subjects else None
            marked = next(iter(self.answer_readouts), "")
            return Cover((*later, *self.answer_readouts), asked=marked, asked_index=index)
        # Of all that is to come, the room is asked only about what the next click shows.
        next_readouts = self.next_step.reveal if self.next_step else ()
        return Cover(later, asked=next(iter(next_readouts), ""))

    def texts(self) -> list[Text]:
        """Every text of the exercise."""
        exercise = self.exercise
        if exercise is None:
            return []
        texts = [exercise.ask, exercise.hint]
        if isinstance(exercise, Quiz):
            texts += exercise.options + exercise.reasons
        if isinstance(exercise, Question):
            texts += [variant.ask for variant in exercise.variants]
            texts += [wrong.reason for wrong in exercise.wrong_answers]
        return texts

    def check(self) -> None:
        check_whole("done", self.done, 0, len(self.steps))
        for step in (*self.steps, Step(reveal=self.absent)):
            step.check()
        for text in self.texts():
            check_text(text)
        exercise = self.exercise
        if isinstance(exercise, Question):
            for wrong in exercise.wrong_answers:
                check_choice("slip", wrong.slip, ["", *EXPLANATIONS])
        if isinstance(exercise, Quiz):
            check_whole("right", exercise.right, 0, len(exercise.options) - 1)
        elif isinstance(exercise, Goal):
            for condition in exercise.conditions:
                check_choice("quantity", condition.quantity.name, QUANTITIES)
        elif exercise and exercise.quantity:
            check_choice("quantity", exercise.quantity.name, QUANTITIES)
