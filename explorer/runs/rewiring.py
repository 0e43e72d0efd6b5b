"""What adding a unit, or switching one off, does to a network's parameters and to its training."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from explorer.arrays import Flags, Floats
from explorer.nn.network import Network
from explorer.nn.training import Trainer


def widened(flat: Floats, sizes: Sequence[int], new_sizes: Sequence[int]) -> Floats:
    """A copy of a vector that is laid out like a network's parameters, with zeros for the units added."""
    if sizes == new_sizes:
        return flat.copy()
    wider = Network(new_sizes, "none")
    for (W, b), (new_W, new_b) in zip(Network(sizes, "none", flat).layers, wider.layers, strict=True):
        units, inputs = W.shape
        new_W[:units, :inputs] = W
        new_b[:units] = b
    return wider.parameters


def parameters_of(units: Sequence[int], sizes: Sequence[int]) -> Flags:
    """Which parameters lead into or out of these units of the first hidden layer."""
    marks = Network(sizes, "none")
    marks.matrices[0][list(units), :] = 1
    marks.matrices[1][:, list(units)] = 1
    return marks.parameters > 0


def without_units(network: Network, units: Sequence[int]) -> Network:
    """The network with some units of its first hidden layer switched off: all their weights are 0."""
    if not units:
        return network
    parameters = np.where(parameters_of(units, network.sizes), 0, network.parameters)
    return Network(network.sizes, network.activation, parameters)


@dataclass(frozen=True)
class PartialTrainer(Trainer):
    """A trainer that does not train the `held` parameters."""

    held: Flags = field(kw_only=True)

    def cost_gradient(self, summed_gradient: Floats, m: int) -> Floats:
        return np.where(self.held, 0, super().cost_gradient(summed_gradient, m))
