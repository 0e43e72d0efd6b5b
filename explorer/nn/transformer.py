"""A language model's forward pass, in the Llama design. Each token is a column.

It ends as every classifier here does: a matrix turns the last hidden values into one logit for each class,
and the classes are the tokens that could come next.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.maths.softmax import softmax
from explorer.nn.activations import sigmoid


class Block(NamedTuple):
    attention_gain: Floats
    query: Floats
    key: Floats
    value: Floats
    output: Floats
    layer_gain: Floats
    gate: Floats
    up: Floats
    down: Floats


@dataclass(frozen=True)
class Transformer:
    # A row for each token. The same rows turn the last hidden values into logits.
    embedding: Floats
    blocks: tuple[Block, ...]
    last_gain: Floats
    heads: int
    longest_wave: float


class Memory(NamedTuple):
    """One block's keys and values for the tokens so far, as (key heads, 1, head size, tokens)."""

    keys: Floats
    values: Floats

    def first(self, count: int) -> "Memory":
        return Memory(self.keys[..., :count], self.values[..., :count])


def read(
    model: Transformer, tokens: Sequence[int], earlier: Sequence[Memory] = ()
) -> tuple[Floats, list[Memory]]:
    """The last hidden values of each new token, and the memory with which the next ones can be read."""
    h, memories = model.embedding[list(tokens)].T, []
    for depth, block in enumerate(model.blocks):
        heard, memory = attend(
            model, block, normalised(h, block.attention_gain), earlier[depth] if earlier else None
        )
        h = h + heard
        h = h + hidden_layer(block, normalised(h, block.layer_gain))
        memories.append(memory)
    return normalised(h, model.last_gain), memories


def next_logits(model: Transformer, h: Floats) -> Floats:
    return np.asarray(model.embedding @ h)


def normalised(h: Floats, gain: Floats) -> Floats:
    return np.asarray(h / np.sqrt((h**2).mean(axis=0) + 1e-5) * gain[:, None])


def hidden_layer(block: Block, x: Floats) -> Floats:
    s = block.gate @ x
    return np.asarray(block.down @ (s * sigmoid(s) * (block.up @ x)))


def attend(model: Transformer, block: Block, x: Floats, earlier: Memory | None) -> tuple[Floats, Memory]:
    """Each token takes a mix of the values of the tokens up to it. The shares of the mix are a softmax."""
    size, count = len(block.query) // model.heads, x.shape[1]
    positions = np.arange(count) + (earlier.keys.shape[-1] if earlier else 0)
    # Several query heads share each key head.
    shape = len(block.key) // size, -1, size, count
    queries, keys = (
        rotated((W @ x).reshape(shape), positions, model.longest_wave) for W in (block.query, block.key)
    )
    values = (block.value @ x).reshape(shape)
    if earlier:
        keys, values = np.concatenate([earlier.keys, keys], -1), np.concatenate([earlier.values, values], -1)
    z = keys.swapaxes(-1, -2) @ queries / size**0.5
    is_future = np.arange(keys.shape[-1])[:, None] > positions
    a = softmax(np.where(is_future, -np.inf, z), axis=-2)
    return block.output @ (values @ a).reshape(-1, count), Memory(keys, values)


def rotated(x: Floats, positions: Indices, longest_wave: float) -> Floats:
    """Pairs of numbers turn by an angle that grows with the position, which is how order is known."""
    first, second = np.split(x, 2, axis=-2)
    angles = np.outer(longest_wave ** -np.linspace(0, 1, first.shape[-2], endpoint=False), positions)
    cos, sin = np.cos(angles).astype(x.dtype), np.sin(angles).astype(x.dtype)
    return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-2)
