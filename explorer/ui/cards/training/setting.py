"""Binding a control to one of a run's training settings."""

from collections.abc import Callable
from typing import TypeVar

from explorer.runs.experiment import Experiment
from explorer.runs.settings import Settings
from explorer.ui.live.binding import Binding, of_experiment, setter

T = TypeVar("T")


def setting(
    field: Callable[[Settings], T], edit: Callable[[Settings, T], Settings] | None = None
) -> Binding[T]:
    """The binding of one field of the settings. `edit` is for a field whose change affects others.

    A change of a live setting, such as the learning rate, joins the run. Any other starts the run again.
    """
    with_value = edit or setter(Settings, field)

    def read(experiment: Experiment) -> T:
        return field(experiment.current_settings)

    def write(experiment: Experiment, value: T) -> Experiment:
        return experiment.with_settings(with_value(experiment.current_settings, value))

    return of_experiment(read, write)
