"""How a page tells the shared code where its run is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from explorer.runs.experiment import Experiment
from explorer.text import Text
from explorer.topics.states import StateKey, States
from explorer.topics.training.maps import MapOptions
from explorer.topics.training.pins import Pins


class MappedRun(NamedTuple):
    """An experiment, with the options of the maps that show it. A change of data changes both."""

    experiment: Experiment
    maps: MapOptions


@dataclass(frozen=True, kw_only=True)
class Training:
    """The keys of the states that hold a page's run, and the pace at which Play shows it."""

    experiment: StateKey[Experiment]
    # The key of a RunOptions, or of a kind that adds to it, such as MapOptions.
    options: StateKey[Any]
    pins: StateKey[Pins]
    # The pace of Play at an epoch.
    epochs_per_second: Callable[[int], float]
    # How much further Play goes when it is pressed at the epoch limit.
    round_of_epochs: int
    # What Reset does to the run.
    restart: Callable[[Experiment], Experiment] = Experiment.reset
    # Whether Play starts again from the trained run that the page opens with, to show how it was learnt.
    replays_opening: bool = False

    @property
    def state_keys(self) -> tuple[StateKey[Any], ...]:
        return self.experiment, self.options, self.pins

    def by_class(self, states: States) -> tuple[int]:
        """How many there are of a part that a click can light, such as a row, when each class has one."""
        return (states[self.experiment].data.classes,)

    def starts_again(self, experiment: Experiment) -> bool:
        """Whether Play goes back to the first weights, because nobody has seen this run being trained.

        A run that was reset and played to the same epoch has a previous history, and so it goes on.
        """
        if not self.replays_opening or experiment.events or len(experiment.previous_history):
            return False
        opening = self.experiment.default
        is_same_start = experiment.data == opening.data and experiment.settings == opening.settings
        return is_same_start and experiment.epoch == experiment.epoch_limit == opening.epoch

    @property
    def has_maps(self) -> bool:
        """Whether the run's points lie on a map. Such a run can take a person's own data."""
        return issubclass(self.options.kind, MapOptions)

    def mapped_run(self, states: States) -> MappedRun:
        """The experiment and its maps' options. The run must have maps."""
        return MappedRun(states[self.experiment], states[self.options])

    def with_mapped_run(self, states: States, run: MappedRun) -> States:
        return states.having(self.experiment, run.experiment).having(self.options, run.maps)

    def typed_words(self, states: States) -> list[Text]:
        """The names of the pinned runs and of the classes. It avoids building the default run."""
        names = [pin.name for pin in states[self.pins].runs]
        if self.experiment in states.changed:
            names += states[self.experiment].data.dataset.class_names
        return names

    def shows_example(self, states: States, example: States) -> bool:
        """Whether the run has the example's data and settings, and has not been changed on the way."""
        now = states[self.experiment]
        start = example[self.experiment]
        return now.data == start.data and now.settings == start.settings and not now.events
