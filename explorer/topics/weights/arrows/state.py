"""The run of the Arrows view, what is chosen on its map, and their edits."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from explorer.checks import check_choice, check_number, check_whole, consistent
from explorer.data.split import Recipe, SplitData, make_data
from explorer.data.toys import TOYS
from explorer.limits import MAX_SHOWN_CLASSES
from explorer.messages import InputError, Message
from explorer.runs.events import SetWeight
from explorer.runs.experiment import Experiment
from explorer.runs.settings import Settings
from explorer.topics.classes import check_class_count
from explorer.topics.cover import Readout
from explorer.topics.states import StateKey
from explorer.topics.training.keys import Training
from explorer.topics.training.maps import check_drawable
from explorer.topics.training.options import RunOptions
from explorer.topics.training.pins import Pins
from explorer.topics.weights.linear import BIAS, INPUTS, LARGEST_ENTRY, Point
from explorer.values import Index, Value, replace

DATA_SETS = {"blobs": Message("Blobs"), "moons": Message("Moons"), "spiral": Message("Spiral")}
# Plain descent on all the points at once, so that each step follows the thin arrows.
SETTINGS = Settings(hidden=(), zero_start=True, learning_rate=0.5, l2=0.03)
# The classes share about so many points, but each has at least a few.
_POINTS = 24
_FEWEST_IN_A_CLASS = 4
_MOST_POINTS = _FEWEST_IN_A_CLASS * MAX_SHOWN_CLASSES
# The noise of the blobs times their number stays below this, so that many blobs still lie apart.
_ROOM_FOR_BLOBS = 0.7
# Each of the first arrows misses its blob by almost half the angle to the next, so many points are wrong.
_FIRST_MISS = 0.46
_FIRST_LENGTH = 1.6
# Among more than a few classes, the tips start nearer the origin, clear of the points.
_FEW_CLASSES = 4
_CROWDED_LENGTH = 0.9
_EPOCHS_IN_A_ROUND = 200

REGIONS = Readout("linear-regions", Message("Regions and boundaries"))
LOGITS = Readout("linear-logits", Message("Logits of the selected point"))
PROBABILITIES = Readout("linear-probabilities", Message("Probabilities of the selected point"))
COST = Readout("linear-cost", Message("Cost of the arrows"))
MISCLASSIFIED = Readout("misclassified", Message("Misclassified points"))
PULLS = Readout("pulls", Message("Where descent pulls"))
READOUTS = (REGIONS, LOGITS, PROBABILITIES, COST, MISCLASSIFIED, PULLS)


class ArrowOptions(RunOptions, frozen=True):
    """What is chosen on the map. None of it changes the model."""

    # The selected point x, in the standardised units that the model reads.
    point: Point = (-0.5, 2.0)
    # The class whose logit is written out.
    chosen: Index = 0
    # The two classes whose boundary is explained.
    boundary: tuple[Index, Index] | None = None

    def check(self) -> None:
        for coordinate in self.point:
            check_number("x", coordinate, -LARGEST_ENTRY, LARGEST_ENTRY)
        consistent(self.boundary is None or self.boundary[0] != self.boundary[1], "arrows.boundary")

    def class_among(self, count: int) -> int:
        """The chosen class, when there are so many."""
        return min(self.chosen, count - 1)

    def boundary_among(self, count: int) -> tuple[int, int] | None:
        """The chosen boundary, unless one of its classes is not among so many."""
        if self.boundary is None or max(self.boundary) >= count:
            return None
        return self.boundary


class Entry(NamedTuple):
    """A new value for one entry of the matrix [W b]."""

    row: int
    column: int
    value: float


def with_entries(experiment: Experiment, entries: Iterable[Entry]) -> Experiment:
    """The run with some weights or biases set by hand, at its present epoch."""
    for entry in entries:
        check_whole(Message("Class"), entry.row, 0, experiment.data.classes - 1)
        check_whole("column", entry.column, 0, BIAS)
        name = "b" if entry.column == BIAS else "w"
        check_number(name, entry.value, -LARGEST_ENTRY, LARGEST_ENTRY)
        edit = SetWeight(experiment.epoch, "linear", 0, entry.row, entry.column, float(entry.value))
        # A drag sets the same entry many times, and only its last value matters.
        kept = tuple(event for event in experiment.events if not _sets_the_same_entry(event, edit))
        experiment = replace(experiment, events=kept).after(edit)
    return experiment


def _sets_the_same_entry(event: Value, edit: SetWeight) -> bool:
    if not isinstance(event, SetWeight) or event.row != edit.row:
        return False
    return replace(event, value=edit.value) == edit


def with_tip(experiment: Experiment, index: int, tip: Point) -> Experiment:
    """The run with the tip of one class's arrow moved."""
    return with_entries(experiment, [Entry(index, column, value) for column, value in enumerate(tip)])


def restarted(experiment: Experiment) -> Experiment:
    """The run at epoch 0 with poor weights, which leave something to improve by hand."""
    experiment = experiment.reset()
    count = experiment.data.classes
    length = _FIRST_LENGTH if count <= _FEW_CLASSES else _CROWDED_LENGTH
    for index in range(count):
        angle = math.pi / 2 + math.tau * (index - _FIRST_MISS) / count
        across = round(length * math.cos(angle), 1)
        up = round(length * math.sin(angle), 1)
        # Adding 0.0 turns −0.0 into 0.0.
        experiment = with_tip(experiment, index, (across + 0.0, up + 0.0))
    return experiment


def small_data(name: str, classes: int) -> SplitData:
    """A toy set with so few points that each can be seen. All of them are for training."""
    check_choice("data", name, DATA_SETS)
    check_class_count(classes)
    noise = TOYS[name].noise
    if name == "blobs":
        noise = min(noise, _ROOM_FOR_BLOBS / classes)
    points = classes * max(_POINTS // classes, _FEWEST_IN_A_CLASS)
    return make_data(Recipe(name, classes, points, noise, test_fraction=0))


def with_data_set(experiment: Experiment, name: str) -> Experiment:
    """The run started again on another of the data sets."""
    return restarted(experiment.with_data(small_data(name, experiment.data.classes)))


def with_class_count(experiment: Experiment, count: int) -> Experiment:
    """The run started again with another number of classes."""
    return restarted(experiment.with_data(small_data(experiment.data.recipe.name, count)))


def _first_experiment() -> Experiment:
    return restarted(Experiment(small_data("blobs", 3), SETTINGS, epoch_limit=_EPOCHS_IN_A_ROUND))


def _check_experiment(experiment: Experiment) -> None:
    """Refuse a run whose steps would not follow the thin arrows, or whose points the map cannot show."""
    check_drawable(experiment)
    data = experiment.data
    check_choice("data", data.recipe.name, DATA_SETS)
    is_small = len(data) <= _MOST_POINTS and not experiment.strokes
    consistent(data.features == INPUTS and is_small and data.can_train, "arrows-run.data")
    consistent(not data.is_test.any(), "arrows-run.data")
    settings = experiment.current_settings
    if settings != replace(SETTINGS, learning_rate=settings.learning_rate, l2=settings.l2):
        raise InputError("Arrows uses plain gradient descent. Only its learning rate and L2 can be changed")


EXPERIMENT = StateKey("arrows-run", Experiment, _check_experiment, _first_experiment)
OPTIONS = StateKey("arrows", ArrowOptions, ArrowOptions.check)
PINS = StateKey("arrows-pins", Pins, Pins.check)
TRAINING = Training(
    experiment=EXPERIMENT,
    options=OPTIONS,
    pins=PINS,
    # The arrows swing round in the first ten steps, so those are slow enough to follow.
    epochs_per_second=lambda epoch: min(2.5 + 0.35 * epoch, 240),
    round_of_epochs=_EPOCHS_IN_A_ROUND * 5,
    restart=restarted,
)
