"""Looking inside a model: its outputs over a grid, one training step in detail, and its hidden space."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Floats, Indices, take_columns
from explorer.nn.activations import ACTIVATIONS
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network, backward, forward
from explorer.runs.epochs import batch_gradient, epoch_order
from explorer.runs.events import ModelName
from explorer.runs.snapshot import Snapshot
from explorer.runs.work import Work, chunks


def fingerprint(network: Network) -> object:
    """Equal for two networks that compute the same function in the same way."""
    return network.sizes, network.activation, network.parameters.tobytes()


def between(start: Network, end: Network, share: float) -> Network:
    """For drawing only: the weights part of the way from one network to the next."""
    return Network(end.sizes, end.activation, start.parameters + share * (end.parameters - start.parameters))


def layer_values(network: Network, inputs: Floats, layers: list[int]) -> Work[list[Floats]]:
    """Chosen layers' values for many inputs: always finite, and in float32, which is enough for pixels."""
    fast = Network(network.sizes, network.activation, network.parameters.astype(np.float32))
    count = inputs.shape[1]
    results = [np.empty((network.sizes[layer], count), np.float32) for layer in layers]
    for part in chunks(network, count):
        h, z = forward(fast, inputs[:, part])
        for result, layer in zip(results, layers, strict=True):
            result[:, part] = (*h, z)[layer]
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
    updated: Network

    @property
    def after(self) -> list[Floats]:
        return self.updated.matrices

    def gathered(self, layer: int) -> Floats:
        """Σ w·δ over the next layer, for each unit of a hidden layer."""
        return np.asarray(self.before[layer + 1][:, :-1].T @ self.deltas[layer + 1])


def followed_example(snapshot: Snapshot, near: tuple[float, ...]) -> tuple[int, Indices]:
    """The coming epoch's first batch, after its example that is nearest to `near`."""
    examples = snapshot.encoded
    order = epoch_order(snapshot.settings, snapshot.epoch, len(examples.train))
    batch = examples.train if order is None else examples.train[order[: snapshot.settings.batch_size]]
    # |x − p|² = |x|² − 2 p·x + |p|², and the last is the same for every example.
    probe = (near - examples.encoder.mean) / examples.encoder.scale
    distances = (examples.squared_lengths - 2 * probe @ examples.inputs[: len(probe)])[batch]
    return int(batch[distances.argmin()]), batch


def trace_step(snapshot: Snapshot, model: ModelName, near: tuple[float, ...]) -> Work[StepTrace]:
    """Take the first step of the coming epoch on a copy, following the batch's example nearest to `near`."""
    examples, trainer = snapshot.encoded, snapshot.trainer(model)
    example, batch = followed_example(snapshot, near)
    network, objective, y = trainer.network, trainer.objective, examples.targets[:, [example]]
    h, z = forward(network, examples.inputs[:, [example]])
    deltas = backward(network, h, objective.error(z, y))

    targets = examples.targets.take(batch, axis=1)
    inputs = examples.for_training[0] if batch is examples.train else take_columns(examples.inputs, batch)
    logits, gradient = yield from batch_gradient(trainer, inputs, targets)
    trainer.optimiser.update(network.parameters, gradient)
    return StepTrace(
        example,
        len(batch),
        float(objective.loss(logits, targets).mean()),
        [layer[:, 0] for layer in (*h, z)],
        [delta[:, 0] for delta in deltas],
        [ACTIVATIONS[network.activation].slope(layer[:, 0]).astype(float) for layer in h[1:]],
        float(objective.loss(z, y)[0]),
        snapshot.networks[model].matrices,
        network.as_matrices(gradient),
        network,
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
    plane: Floats = np.array([np.cos(angles), np.sin(angles)]) @ network.matrices[-1][:, :-1]
    if classes == 2:
        # Two classes give only one direction. The other is the one that follows the second input.
        plane[1] = (hidden - hidden.mean(axis=1, keepdims=True)) @ inputs[1]
    spread = (plane @ hidden).std(axis=1, keepdims=True)
    return plane / np.where(spread > 1e-12, spread, 1.0)
