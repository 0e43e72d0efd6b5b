"""Runs that come trained, so that a page opens at once on something worth seeing."""

import numpy as np

from explorer.arrays import Frozen
from explorer.resources import ASSETS
from explorer.runs.experiment import MODELS, Checkpoint, Experiment, ModelState
from explorer.values import replace


def with_stored_training(untrained: Experiment, file_name: str) -> Experiment:
    """An experiment at the end of its training, with the weights and the curves from a bundled file.

    assets/data/make_opening_runs.py writes the file. Reset and Play arrive at these same weights.
    """
    with np.load(ASSETS / "data" / file_name) as file:
        steps = int(file["steps"])
        linear, hidden = (
            ModelState(Frozen(file[f"{model}_parameters"]), Frozen(file[f"{model}_memory"]), steps)
            for model in MODELS
        )
        history = Frozen(file["history"])
    epoch = int(history.values[-1, 0])
    return replace(untrained, epoch=epoch, checkpoint=Checkpoint(epoch, linear, hidden), history=history)
