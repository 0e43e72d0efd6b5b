"""Looking inside a model: its outputs over a grid, one training step in detail, and its hidden space."""

from functools import lru_cache

import numpy as np

from explorer.arrays import Floats, Indices, take_columns
from explorer.nn.activations import ACTIVATIONS
from explorer.nn.inputs import Encoder
from explorer.nn.network import Network, backward, forward
from explorer.runs.epochs import batch_gradient, epoch_order
from explorer.runs.events import ModelName
from explorer.runs.snapshot import EncodedData, Snapshot
from explorer.runs.work import Work, chunks
from explorer.values import Record

# Values for drawing are cut to this size, so that sums of them still fit in float32.
_LARGEST_DRAWN = 1e30
# A direction with less spread than this is taken to have none.
_RIDGE = 1e-3
_LEAST_SPREAD = 1e-12


def fingerprint(network: Network) -> object:
    """A value that is equal for two networks that compute the same function in the same way."""
    return network.sizes, network.activation, network.parameters.tobytes()


def between(start: Network, end: Network, share: float) -> Network:
    """A network whose weights are part of the way from one network's to the next. It is only for drawing."""
    if start.sizes != end.sizes:
        return end
    parameters = start.parameters + share * (end.parameters - start.parameters)
    return Network(end.sizes, end.activation, parameters)


def layer_values(network: Network, inputs: Floats, layers: list[int]) -> Work[list[Floats]]:
    """Chosen layers' values for many inputs: always finite, and in float32, which is enough for pixels."""
    in_float32 = Network(network.sizes, network.activation, network.parameters.astype(np.float32))
    count = inputs.shape[1]
    results = [np.empty((network.sizes[layer], count), np.float32) for layer in layers]
    for part in chunks(network, count):
        h, z = forward(in_float32, inputs[:, part])
        values = [*h, z]
        for result, layer in zip(results, layers, strict=True):
            result[:, part] = values[layer]
        yield
    return [_drawable(result) for result in results]


def _drawable(values: Floats) -> Floats:
    if np.abs(values).max(initial=0) < _LARGEST_DRAWN:
        return values
    return np.nan_to_num(values).clip(-_LARGEST_DRAWN, _LARGEST_DRAWN)


def float32_inputs(encoder: Encoder, points: Floats) -> Floats:
    """The points as `layer_values` takes them. Those too far away for float32 become infinite."""
    with np.errstate(all="ignore"):
        return encoder(points).astype(np.float32)


class StepTrace(Record, frozen=True, eq=False):
    """The next update of one model, and one example of its batch followed through it."""

    example: int
    batch_size: int
    batch_loss: float
    # The example's inputs, hidden activations and logits; and its δ = ∂L/∂(sum) for each layer.
    values: list[Floats]
    deltas: list[Floats]
    # The derivative of each hidden unit's activation.
    slopes: list[Floats]
    loss: float
    # Matrices [W b], one for each layer.
    before: list[Floats]
    gradients: list[Floats]
    updated: Network

    @property
    def after(self) -> list[Floats]:
        """Each layer's matrix [W b] after the update."""
        return self.updated.matrices

    def gathered(self, layer: int) -> Floats:
        """The sum Σ w·δ over the next layer, for each unit of a hidden layer."""
        W = self.before[layer + 1][:, :-1]
        return np.asarray(W.T @ self.deltas[layer + 1])


def followed_example(snapshot: Snapshot, near: tuple[float, ...]) -> tuple[int, Indices]:
    """The example that is nearest to `near` in the coming epoch's first batch, and that batch."""
    examples = snapshot.encoded
    order = epoch_order(snapshot.settings, snapshot.epoch, len(examples.train))
    batch = examples.train
    if order is not None:
        batch = examples.train[order[: snapshot.settings.batch_size]]
    nearest = _distances(examples, near)[batch].argmin()
    return int(batch[nearest]), batch


@lru_cache(maxsize=1)
def _distances(examples: EncodedData, point: tuple[float, ...]) -> Floats:
    """Numbers that are in the order of the examples' distances from a point, in standardised units."""
    p = (point - examples.encoder.mean) / examples.encoder.scale
    # |x − p|² = |x|² − 2 p·x + |p|², and the last is the same for every example.
    return np.asarray(examples.squared_lengths - 2 * p @ examples.inputs[: len(p)])


def trace_step(snapshot: Snapshot, model: ModelName, near: tuple[float, ...]) -> Work[StepTrace]:
    """The first step of the coming epoch, taken on a copy, following the example nearest to `near`."""
    examples = snapshot.encoded
    trainer = snapshot.trainer(model)
    network = trainer.network
    example, batch = followed_example(snapshot, near)

    y = examples.targets[:, [example]]
    h, z = forward(network, examples.inputs[:, [example]])
    deltas = backward(network, h, trainer.objective.error(z, y))

    if batch is examples.train:
        inputs, targets = examples.for_training
    else:
        inputs = take_columns(examples.inputs, batch)
        targets = examples.targets.take(batch, axis=1)
    logits, gradient = yield from batch_gradient(trainer, inputs, targets)
    trainer.optimiser.update(network.parameters, gradient)

    derivative = ACTIVATIONS[network.activation].derivative
    return StepTrace(
        example=example,
        batch_size=len(batch),
        batch_loss=float(trainer.objective.loss(logits, targets).mean()),
        values=[layer[:, 0] for layer in (*h, z)],
        deltas=[delta[:, 0] for delta in deltas],
        slopes=[derivative(layer[:, 0]).astype(float) for layer in h[1:]],
        loss=float(trainer.objective.loss(z, y)[0]),
        before=snapshot.networks[model].matrices,
        gradients=network.as_matrices(gradient),
        updated=network,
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
    W, _ = network.layers[-1]
    plane: Floats = np.array([np.cos(angles), np.sin(angles)]) @ W
    if classes == 2:
        # Two classes give only one direction, and the first is up. Across is the mix that is most like the
        # first input, so that the plane is seen to fold upwards. A small ridge keeps that mix from jumping.
        plane[1] = W[0] - W[1]
        centred = hidden - hidden.mean(axis=1, keepdims=True)
        products = centred @ centred.T
        ridge = _RIDGE * np.trace(products) + _LEAST_SPREAD
        plane[0] = np.linalg.solve(products + ridge * np.eye(units), centred @ inputs[0])
    spread = (plane @ hidden).std(axis=1, keepdims=True)
    return plane / np.where(spread > _LEAST_SPREAD, spread, 1.0)
