"""What is on the pad, and the two models that read it."""

from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from explorer.arrays import Floats, Frozen
from explorer.checks import consistent
from explorer.data.digits import SIDE, as_picture
from explorer.data.split import DIGITS, Recipe, SplitData, make_data
from explorer.messages import InputError
from explorer.resources import ASSETS
from explorer.runs.events import ModelName
from explorer.runs.experiment import MODELS, Checkpoint, Experiment, ModelState
from explorer.runs.settings import Settings
from explorer.runs.validation import check_experiment
from explorer.topics.states import StateKey
from explorer.topics.training.keys import Training
from explorer.topics.training.options import RunOptions
from explorer.topics.training.pins import Pins
from explorer.values import Index, Value, replace

EPOCHS = 20
MAX_PAD_POINTS = 1000
# A point nearer than this to the last adds nothing that the models could see.
_LEAST_STEP = 0.012
Share = Annotated[float, Meta(ge=0, le=1)]
# From the pad's top left corner, in shares of its side.
Point = tuple[Share, Share]
Stroke = Annotated[tuple[Point, ...], Meta(min_length=1)]
# The stroke that is on the pad at first.
A_THREE = (
    *((0.33, 0.27), (0.35, 0.22), (0.40, 0.185), (0.46, 0.168), (0.53, 0.166), (0.59, 0.18), (0.635, 0.21)),
    *((0.65, 0.26), (0.645, 0.32), (0.62, 0.38), (0.58, 0.43), (0.53, 0.46), (0.46, 0.475), (0.53, 0.465)),
    *((0.59, 0.49), (0.64, 0.53), (0.67, 0.59), (0.68, 0.66), (0.665, 0.73), (0.62, 0.79), (0.56, 0.825)),
    *((0.49, 0.838), (0.42, 0.83), (0.37, 0.805), (0.33, 0.76)),
)


class PadContent(Value, frozen=True, omit_defaults=True):
    """Either some strokes or one of the test digits."""

    strokes: tuple[Stroke, ...] = ()
    # Its place among the test digits.
    test_digit: Index | None = None
    # What one did not draw oneself gives way to one's first stroke.
    is_own: bool = False


class Drawing(Value, frozen=True):
    """What is on the pad. It is one field, so that whatever is put there replaces all that was there."""

    content: PadContent = PadContent((A_THREE,))

    @classmethod
    def of_test_digit(cls, place: int) -> "Drawing":
        return cls(PadContent(test_digit=place))

    @classmethod
    def by_hand(cls, strokes: tuple[Stroke, ...]) -> "Drawing":
        drawing = cls(PadContent(strokes, is_own=True))
        drawing.check()
        return drawing

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        return self.content.strokes

    @property
    def test_digit(self) -> int | None:
        return self.content.test_digit

    @property
    def is_blank(self) -> bool:
        return not self.strokes and self.test_digit is None

    def cleared(self) -> "Drawing":
        return Drawing.by_hand(())

    def beginning(self, point: Point) -> "Drawing":
        """The drawing with a new stroke that begins at this point."""
        earlier = self.strokes if self.content.is_own else ()
        return Drawing.by_hand((*earlier, (point,)))

    def going_on(self, point: Point) -> "Drawing":
        """The drawing with its last stroke continued to this point."""
        if not (self.content.is_own and self.strokes):
            return self.beginning(point)
        *earlier, stroke = self.strokes
        if np.hypot(*np.subtract(point, stroke[-1])) < _LEAST_STEP:
            return self
        return Drawing.by_hand((*earlier, (*stroke, point)))

    def check(self) -> None:
        consistent(self.test_digit is None or not self.strokes, "drawing.content.test_digit")
        if sum(map(len, self.strokes)) > MAX_PAD_POINTS:
            raise InputError(
                "The pad is full: it holds {limit} points. Clear it to go on", limit=MAX_PAD_POINTS
            )

    def picture(self, data: SplitData) -> Floats:
        """The pixels that the models see."""
        index = self.index_in(data)
        if index is None:
            return _picture_of(self.strokes)
        picture: Floats = data.points[index].reshape(SIDE, SIDE)
        return picture

    def index_in(self, data: SplitData) -> int | None:
        """The test digit's index among all the digits, or None for strokes."""
        if self.test_digit is None:
            return None
        tests = np.flatnonzero(data.is_test)
        return int(tests[self.test_digit % len(tests)])


@lru_cache(maxsize=2)
def _picture_of(strokes: tuple[tuple[Point, ...], ...]) -> Floats:
    return as_picture([np.array(stroke) for stroke in strokes])


class DigitOptions(RunOptions, frozen=True):
    """The Digits page's own options, besides those of every page that trains."""

    # Whose sum is written out: a digit's in the linear model, or a unit's in the first hidden layer.
    template_model: ModelName = "linear"
    # None is the one with the largest sum.
    template: Index | None = None
    # How many test digits have been tried.
    tried: Index = 0

    def choosing(self, model: ModelName, template: int) -> "DigitOptions":
        return replace(self, template_model=model, template=template)


def untrained() -> Experiment:
    """The page's run before its first epoch."""
    settings = Settings(
        hidden=(64,),
        activation="relu",
        optimizer="adam",
        learning_rate=0.003,
        batch_size=128,
        # The penalty keeps the templates clean.
        l2=0.001,
        # The wide start makes the noise that the templates grow from visible.
        output_spread=0.7,
    )
    return Experiment(make_data(Recipe(DIGITS)), settings, epoch_limit=EPOCHS)


def _trained() -> Experiment:
    """The page's run at its end, as stored, so that it opens at once. Reset and Play give these weights."""
    with np.load(ASSETS / "data" / "digits-trained.npz") as file:
        states = {}
        for model in MODELS:
            parameters = Frozen(file[f"{model}_parameters"])
            states[model] = ModelState(parameters, Frozen(file[f"{model}_memory"]), int(file["steps"]))
        history = Frozen(file["history"])
    checkpoint = Checkpoint(EPOCHS, states["linear"], states["hidden"])
    return replace(untrained(), epoch=EPOCHS, checkpoint=checkpoint, history=history)


def _check(experiment: Experiment) -> None:
    """Refuse a run on anything but the digits' own pixels."""
    consistent(experiment.data.recipe.name == DIGITS, "digits")
    consistent(not experiment.strokes and not experiment.settings.features, "digits")
    check_experiment(experiment)


DRAWING = StateKey("drawing", Drawing, Drawing.check)
DIGIT_OPTIONS = StateKey("digits", DigitOptions)
DIGIT_TRAINING = Training(
    experiment=StateKey("digits_experiment", Experiment, _check, _trained),
    options=DIGIT_OPTIONS,
    pins=StateKey("digits_pins", Pins, Pins.check),
    # Most of the learning is in the first three epochs. All twenty take about a quarter of a minute.
    epochs_per_second=lambda epoch: min(0.2 + 0.25 * epoch, 4),
    round_of_epochs=EPOCHS,
)
