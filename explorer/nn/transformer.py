"""A language model's forward pass: a transformer in the Llama design.

Each token is a column of d numbers, so the hidden values h of a text have shape (d, tokens). They pass
through a stack of blocks. In each, attention lets a token gather from the tokens before it, and then a
hidden layer works on each token alone.

It ends as every classifier here does: a matrix turns the last hidden values into one logit for each class.
The K classes are the tokens that could come next.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.arrays import Floats, Indices
from explorer.maths.softmax import softmax
from explorer.nn.activations import sigmoid

# The ε of the normalisation, which prevents a division by zero. The model was trained with this value.
_NORMALISATION_EPSILON = 1e-5
# A function that turns attention's scores into its weights. See `softmax_of_columns`.
Weighing = Callable[[Floats], Floats]


class Block(NamedTuple):
    """The weights of one block: those of its attention, and then those of its hidden layer."""

    # (d,), for the normalisation before attention.
    attention_gain: Floats
    # (heads × head size, d)
    query: Floats
    # Each is (key heads × head size, d). Several query heads share each key head.
    key: Floats
    value: Floats
    # (d, heads × head size)
    output: Floats
    # (d,), for the normalisation before the hidden layer.
    layer_gain: Floats
    # Each is (units, d).
    gate: Floats
    up: Floats
    # (d, units)
    down: Floats


@dataclass(frozen=True)
class Transformer:
    """A whole model: its weights, and the two settings that their shapes do not reveal."""

    # (K, d), with a row for each token. The same rows turn the last hidden values into logits.
    embedding: Floats
    blocks: tuple[Block, ...]
    # (d,), for the normalisation after the last block.
    last_gain: Floats
    # The number of query heads in each block.
    heads: int
    # The base of the rotary position embedding. See `rotated`.
    longest_wave: float

    @property
    def head_size(self) -> int:
        """How many numbers a query, a key or a value has."""
        return len(self.blocks[0].query) // self.heads


class Memory(NamedTuple):
    """One block's key-value cache, which saves reading the earlier tokens again.

    Both arrays have shape (key heads, 1, head size, tokens).
    """

    keys: Floats
    values: Floats

    def first(self, count: int) -> "Memory":
        """The memory of only the first `count` tokens."""
        return Memory(self.keys[..., :count], self.values[..., :count])


def softmax_of_columns(z: Floats) -> Floats:
    """Attention's weights, from scores with a column for each token that looks. Each column sums to 1."""
    return softmax(z, axis=-2)


def read(
    model: Transformer,
    tokens: Sequence[int],
    earlier: Sequence[Memory] = (),
    weigh: Weighing = softmax_of_columns,
) -> tuple[Floats, list[Memory]]:
    """The forward pass over `tokens`, which follow those that each block remembers in `earlier`.

    Another `weigh` can watch each block's attention, or try something else in place of its softmax.
    Returns their last hidden values, with shape (d, tokens), and each block's memory of the whole text.
    """
    h = model.embedding[list(tokens)].T
    memories = []
    for depth, block in enumerate(model.blocks):
        remembered = earlier[depth] if earlier else None
        gathered, memory = attend(model, block, normalised(h, block.attention_gain), remembered, weigh)
        memories.append(memory)
        # These are residual connections: each part adds to h, rather than replacing it.
        h = h + gathered
        h = h + hidden_layer(block, normalised(h, block.layer_gain))
    return normalised(h, model.last_gain), memories


def next_logits(model: Transformer, h: Floats) -> Floats:
    """The logits z = embedding·h of the next token. (d, tokens) becomes (K, tokens), and (d,) (K,)."""
    return np.asarray(model.embedding @ h)


def normalised(h: Floats, gain: Floats) -> Floats:
    """RMS normalisation of each column: h / √(mean(h²) + ε), times a learnt gain for each row."""
    root_mean_square = np.sqrt((h**2).mean(axis=0) + _NORMALISATION_EPSILON)
    return np.asarray(h / root_mean_square * gain[:, None])


def hidden_layer(block: Block, x: Floats) -> Floats:
    """A gated hidden layer (SwiGLU), down·(s·σ(s) ⊙ up·x) with s = gate·x. It keeps the shape (d, tokens)."""
    s = block.gate @ x
    gates = s * sigmoid(s)
    activations = gates * (block.up @ x)
    return np.asarray(block.down @ activations)


def attend(
    model: Transformer, block: Block, x: Floats, earlier: Memory | None, weigh: Weighing
) -> tuple[Floats, Memory]:
    """Causal self-attention: each token takes a weighted mean of the values of the tokens up to itself.

    In each head, the weights are a = softmax(keysᵀ·query / √(head size)).
    Returns what the tokens have gathered, with x's shape (d, tokens), and the memory that includes them.
    """
    token_count = x.shape[1]
    head_size = model.head_size
    key_heads = len(block.key) // head_size
    first_position = earlier.keys.shape[-1] if earlier else 0
    positions = first_position + np.arange(token_count)

    # The second axis counts the query heads that share a key head. For keys and values its length is 1.
    by_head = (key_heads, -1, head_size, token_count)
    queries = rotated((block.query @ x).reshape(by_head), positions, model.longest_wave)
    keys = rotated((block.key @ x).reshape(by_head), positions, model.longest_wave)
    values = (block.value @ x).reshape(by_head)
    if earlier:
        keys = np.concatenate([earlier.keys, keys], axis=-1)
        values = np.concatenate([earlier.values, values], axis=-1)

    # Each head's scores have a row for each token that is looked at, and a column for each that looks.
    z = keys.swapaxes(-1, -2) @ queries / head_size**0.5
    key_positions = np.arange(keys.shape[-1])
    is_future = key_positions[:, None] > positions
    a = weigh(np.where(is_future, -np.inf, z))
    all_heads = (values @ a).reshape(-1, token_count)
    return block.output @ all_heads, Memory(keys, values)


def rotated(x: Floats, positions: Indices, longest_wave: float) -> Floats:
    """The rotary position embedding of queries or keys x, with shape (..., head size, tokens).

    The rows are paired, and pair i of n turns by the angle position × longest_wave^(−i/n). The product of
    a query and a key then depends on how far apart their tokens are, which is how the model knows order.
    """
    first, second = np.split(x, 2, axis=-2)
    pair_count = first.shape[-2]
    frequencies = longest_wave ** -np.linspace(0, 1, pair_count, endpoint=False)
    angles = np.outer(frequencies, positions)
    cos = np.cos(angles).astype(x.dtype)
    sin = np.sin(angles).astype(x.dtype)
    return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-2)
