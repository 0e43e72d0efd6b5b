"""How much training a figure may ask for. The window has no such limit, since there it can be stopped."""

import math
from collections.abc import Iterable

from explorer.limits import MAX_REPLAY_STEPS, MAX_REPLAY_WORK
from explorer.messages import InputError, in_thousands
from explorer.nn.network import parameter_count
from explorer.runs.events import AddPoints, by_kind
from explorer.runs.experiment import MODELS, Experiment
from explorer.runs.run import layer_sizes

# Softmax and the loss cost a point about as much as this many weights do.
_LOSS_AS_WEIGHTS = 300


def check_replay(experiments: Iterable[Experiment]) -> None:
    """Refuse experiments that, all together, would take too long to replay from their checkpoints."""
    steps = 0
    work = 0
    for experiment in experiments:
        epochs = _epochs_to_replay(experiment)
        points = _most_points(experiment)
        weights = sum(parameter_count(layer_sizes(experiment, model)) for model in MODELS)
        steps += epochs * max(math.ceil(points / _smallest_batch(experiment)), 1)
        work += epochs * points * (weights + _LOSS_AS_WEIGHTS)
    if steps > MAX_REPLAY_STEPS or work > MAX_REPLAY_WORK:
        raise InputError(
            "Drawing this would replay more training than the limit of {steps} steps, or of {work} points × "
            "weights. Let it finish or stop it in the window, and save it: then it needs no replay",
            steps=in_thousands(MAX_REPLAY_STEPS),
            work=in_thousands(MAX_REPLAY_WORK),
        )


def _epochs_to_replay(experiment: Experiment) -> int:
    if experiment.checkpoint is None:
        return experiment.epoch
    return experiment.epoch - experiment.checkpoint.epoch


def _most_points(experiment: Experiment) -> int:
    """The number of points that there would be if none had been erased."""
    painted = sum(len(stroke.points) for stroke in experiment.strokes if isinstance(stroke, AddPoints))
    return len(experiment.data) + painted


def _smallest_batch(experiment: Experiment) -> float:
    """The smallest batch size at any epoch. It is infinite if every step takes all the points."""
    sizes = [experiment.settings.batch_size, *(tune.batch_size for tune in by_kind(experiment.events).tunes)]
    return min((size for size in sizes if size), default=math.inf)
