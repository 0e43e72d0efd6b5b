"""Looking inside a model: its outputs over a grid, one training step in detail, and its hidden space."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats
from explorer.training.activations import ACTIVATIONS
from explorer.training.experiment import ModelName
from explorer.training.inputs import Encoder
from explorer.training.learner import Work, epoch_order
from explorer.training.moment import Moment
from explorer.training.network import Network


def layer_values(network: Network, inputs: Floats, layers: list[int]) -> Work[list[Floats]]:
    """Chosen entries of `Network.forward` for many inputs, in float32 and always finite, for drawing."""
    fast = network.in_float32()
    count = inputs.shape[1]
    results = [np.empty((network.sizes[layer], count), np.float32) for layer in layers]
    for part in network.chunks(count):
        values = fast.forward(inputs[:, part])
        for result, layer in zip(results, layers, strict=True):
            result[:, part] = values[layer][: len(result)]
        yield
    return [r if np.abs(r).max(initial=0) < 1e30 else np.nan_to_num(r).clip(-1e30, 1e30) for r in results]


def float32_inputs(encoder: Encoder, points: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return encoder(points).astype(np.float32)


@dataclass(frozen=True, eq=False)
class StepTrace:
    """The next update of one model, and one example of its batch followed through it."""

    example: int
    batch_size: int
    batch_loss: float
    # The example's inputs, hidden activations and logits; and its δ = ∂L/∂(sum) for each layer.
    values: list[Floats]
    deltas: list[Floats]
    # The slope of each hidden unit's activation.
    slopes: list[Floats]
    loss: float
    # Matrices [W b], one for each layer.
    before: list[Floats]
    gradients: list[Floats]
    after: list[Floats]

    def gathered(self, layer: int) -> Floats:
        """Σ w·δ over the next layer, for each unit of a hidden layer."""
        return np.asarray(self.before[layer + 1][:, :-1].T @ self.deltas[layer + 1])


def trace_step(moment: Moment, model: ModelName, near: tuple[float, float]) -> Work[StepTrace]:
    """Take the first step of the coming epoch on a copy, following the batch's example nearest to `near`."""
    examples, learner = moment.examples, moment.learner(model)
    order = epoch_order(moment.settings, moment.epoch, len(examples.train))
    batch = examples.train if order is None else examples.train[order[: moment.settings.batch_size]]
    distances = (((moment.sample.points[batch] - near) / examples.encoder.scale) ** 2).sum(axis=1)
    example = int(batch[distances.argmin()])

    network = learner.network
    values = network.forward(examples.inputs[:, [example]])
    loss, loss_by_z = learner.objective(values[-1], examples.targets[:, [example]])
    deltas = network.backward(values, loss_by_z, network.as_layers(np.empty_like(network.parameters)))
    slopes: list[Floats] = [np.ones(units) for units in network.sizes[1:-1]]
    for slope, a in zip(slopes, values[1:], strict=False):
        ACTIVATIONS[network.activation].backward(a[:-1, 0], slope)

    total = yield from learner.differentiate(*next(learner.batches(*examples.for_training, moment.epoch)))
    learner.update()
    return StepTrace(
        example,
        len(batch),
        total / len(batch),
        [layer[:size, 0] for layer, size in zip(values, network.sizes, strict=True)],
        [delta[:, 0] for delta in reversed(deltas)],
        slopes,
        float(loss[0]),
        moment.networks[model].layers,
        network.as_layers(learner.gradient),
        network.layers,
    )


def hidden_plane(network: Network, hidden: Floats, inputs: Floats) -> Floats:
    """A 2×n matrix that takes the last hidden layer to the screen. With one or two units it loses nothing.

    Principal components would flip and swap from frame to frame. This is instead a smooth function of the
    weights: each class pulls towards its own point on a circle, as strongly as its logit.
    """
    units, classes = network.sizes[-2:]
    if units <= 2:
        return np.eye(2, units)
    angles = 2 * np.pi * np.arange(classes) / classes
    plane: Floats = np.array([np.cos(angles), np.sin(angles)]) @ network.layers[-1][:, :-1]
    if classes == 2:
        # Two classes give only one direction. The other is the one that follows the second input.
        plane[1] = (hidden - hidden.mean(axis=1, keepdims=True)) @ inputs[1]
    spread = (plane @ hidden).std(axis=1, keepdims=True)
    return plane / np.where(spread > 1e-12, spread, 1.0)
