"""How much training a figure may ask for. The window has no such limit, since there it can be stopped."""

import math
from collections.abc import Iterable

from explorer.limits import MAX_REPLAY_STEPS, MAX_REPLAY_WORK
from explorer.messages import InputError, in_thousands
from explorer.nn.network import parameter_count
from explorer.runs.events import AddPoints, sorted_out
from explorer.runs.experiment import MODELS, Experiment
from explorer.runs.run import layer_sizes


def check_replay(experiments: Iterable[Experiment]) -> None:
    steps = work = 0
    for each in experiments:
        epochs = each.epoch - (each.checkpoint.epoch if each.checkpoint else 0)
        points = len(each.data) + sum(
            len(stroke.points) for stroke in each.strokes if isinstance(stroke, AddPoints)
        )
        sizes = [each.settings.batch_size, *(tune.batch_size for tune in sorted_out(each.events).tunes)]
        batch = min(filter(None, sizes), default=math.inf)
        weights = sum(parameter_count(layer_sizes(each, model)) for model in MODELS)
        steps += epochs * max(math.ceil(points / batch), 1)
        # Softmax and the loss cost a point about as much as 300 weights do.
        work += epochs * points * (weights + 300)
    if steps > MAX_REPLAY_STEPS or work > MAX_REPLAY_WORK:
        raise InputError(
            "Drawing this would replay more training than the limit of {steps} steps, or of {work} points × "
            "weights. Let it finish or stop it in the window, and save it: then it needs no replay",
            steps=in_thousands(MAX_REPLAY_STEPS),
            work=in_thousands(MAX_REPLAY_WORK),
        )
