"""The run of the Boundaries page, which the Network page can show too."""

from explorer.runs.experiment import Experiment
from explorer.runs.settings import DEFAULT_EPOCHS
from explorer.topics.states import StateKey
from explorer.topics.training.keys import Training
from explorer.topics.training.maps import MapOptions, check_drawable
from explorer.topics.training.pins import Pins
from explorer.topics.training.stored import with_stored_training

TRAINED_SPIRAL = "spiral-trained.npz"


def _trained_spiral() -> Experiment:
    return with_stored_training(Experiment(), TRAINED_SPIRAL)


EXPERIMENT = StateKey("experiment", Experiment, check_drawable, _trained_spiral)
MAPS = StateKey("maps", MapOptions, MapOptions.check)
PINS = StateKey("pins", Pins, Pins.check)
TRAINING = Training(
    experiment=EXPERIMENT,
    options=MAPS,
    pins=PINS,
    # Slow at first, when each step changes the most. A boundary forms in about ten seconds.
    epochs_per_second=lambda epoch: min(4 + 0.4 * epoch, 240),
    round_of_epochs=DEFAULT_EPOCHS,
    replays_opening=True,
)
