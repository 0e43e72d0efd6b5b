"""Trains the runs that the Boundaries and Network pages open with, and stores their weights and curves.

    python assets/data/make_opening_runs.py

Saved lessons refer to both files without holding them, so neither may change once it is released.
"""

from pathlib import Path

import numpy as np

from explorer.runs.experiment import MODELS, Experiment
from explorer.runs.run import Run
from explorer.runs.work import finish
from explorer.topics.boundaries.state import TRAINED_SPIRAL
from explorer.topics.network.state import TRAINED_RINGS, untrained_rings

HERE = Path(__file__).parent


def train_and_store(untrained: Experiment, file_name: str) -> None:
    """Train an experiment up to its epoch limit, and write the result beside this script."""
    assert untrained.epoch_limit is not None
    experiment = untrained.at(untrained.epoch_limit)
    snapshot = finish(Run(experiment).reach(experiment))
    states = {model: snapshot.checkpoint.of(model) for model in MODELS}
    np.savez_compressed(
        HERE / file_name,
        history=snapshot.experiment.history.values,
        steps=states["linear"].steps,
        **{f"{model}_parameters": state.parameters.values for model, state in states.items()},
        **{f"{model}_memory": state.memory.values for model, state in states.items()},
    )


if __name__ == "__main__":
    train_and_store(Experiment(), TRAINED_SPIRAL)
    train_and_store(untrained_rings(), TRAINED_RINGS)
