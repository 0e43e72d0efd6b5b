"""The language model itself: reading its files, and asking it for logits. Its libraries load only then."""

import hashlib
import math
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
import numpy as np

from explorer.arrays import Floats
from explorer.messages import InputError, quoted
from explorer.nn.attention_rules import Rule, read_with_rule
from explorer.nn.transformer import Block, Memory, Transformer, next_logits, read
from explorer.runs.work import slices
from explorer.topics.next_word.tokens import VOCABULARY

MODEL_NAME = "HuggingFaceTB/SmolLM2-135M"
CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
WEIGHTS = "model.safetensors"
FILES = (CONFIG, TOKENIZER, WEIGHTS)
# The page calls its numbers this model's, so it takes no other weights, and no damaged ones.
WEIGHTS_SHA256 = "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1"
# What the file calls each block's weights, in the order of the fields of Block.
_BLOCK_NAMES = (
    "input_layernorm",
    "self_attn.q_proj",
    "self_attn.k_proj",
    "self_attn.v_proj",
    "self_attn.o_proj",
    "post_attention_layernorm",
    "mlp.gate_proj",
    "mlp.up_proj",
    "mlp.down_proj",
)
_PLACES_AT_A_TIME = 32
_BFLOAT16_BYTES = 2


class _Config(msgspec.Struct):
    """The one field of config.json that is checked."""

    model_type: str = "?"


class LanguageModel:
    """The tokenizer and the transformer of SmolLM2-135M, read from a folder.

    It remembers the last text that it read, so that one more token costs only that token.
    """

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        try:
            _check_files(folder)
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
            if self._tokenizer.get_vocab_size() != VOCABULARY:
                raise _not_this_model(TOKENIZER)
            self._transformer = _read_weights(folder / WEIGHTS)
        except InputError:
            raise
        except Exception as error:  # the tokenizer's library raises nothing narrower
            raise InputError("The model's files cannot be read: {cause}", cause=quoted(error)) from error
        self._tokens: Sequence[int] = ()
        self._memories: list[Memory] = []

    def encode(self, text: str) -> list[int]:
        """The text's tokens."""
        return list(self._tokenizer.encode(text).ids)

    def logits_after(self, tokens: Sequence[int]) -> Floats:
        """The logits of the token that comes after these."""
        # The last token is always read, since the logits come from it.
        known = min(_shared_length(self._tokens, tokens), len(tokens) - 1)
        memories = [memory.first(known) for memory in self._memories]
        h, self._memories = read(self._transformer, tokens[known:], memories)
        self._tokens = tokens
        return next_logits(self._transformer, h[:, -1])

    def logits_along(self, tokens: Sequence[int]) -> Iterator[Floats]:
        """The logits after each token in turn."""
        h, _ = read(self._transformer, tokens)
        return self._logits_of_each(h)

    def attention_along(self, tokens: Sequence[int], rule: Rule) -> tuple[Floats, Iterator[Floats]]:
        """Every head's scores under a rule (see `read_with_rule`), and the logits after each token."""
        h, scores = read_with_rule(self._transformer, tokens, rule)
        return scores, self._logits_of_each(h)

    def _logits_of_each(self, h: Floats) -> Iterator[Floats]:
        # Each place has a logit for every token there is, so only a few are held at a time.
        for part in slices(h.shape[1], _PLACES_AT_A_TIME):
            yield from next_logits(self._transformer, h[:, part]).T


def _shared_length(tokens: Sequence[int], others: Sequence[int]) -> int:
    """How many tokens two texts have in common at their start."""
    for place, (token, other) in enumerate(zip(tokens, others, strict=False)):
        if token != other:
            return place
    return min(len(tokens), len(others))


def _check_files(folder: Path) -> None:
    """Refuse a folder that lacks a file, or that holds another model."""
    if (folder / CONFIG).is_file():
        kind = msgspec.json.decode((folder / CONFIG).read_bytes(), type=_Config).model_type
        if kind != "llama":
            raise InputError(
                "That model has another architecture, {kind}. This page runs only {name}",
                kind=quoted(kind),
                name=MODEL_NAME,
            )
    for name in FILES:
        if not (folder / name).is_file():
            raise InputError("The folder {folder} has no {file}", folder=folder, file=name)
    with (folder / WEIGHTS).open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != WEIGHTS_SHA256:
            raise _not_this_model(WEIGHTS)


def _not_this_model(file: str) -> InputError:
    return InputError(
        "{file} is damaged, or belongs to a model other than {name}", file=file, name=MODEL_NAME
    )


def _read_weights(path: Path) -> Transformer:
    weights = _read_arrays(path)
    depth = len(weights) // len(_BLOCK_NAMES)
    blocks = tuple(Block(*(weights[f"layers.{k}.{name}"] for name in _BLOCK_NAMES)) for k in range(depth))
    return Transformer(weights["embed_tokens"], blocks, weights["norm"], heads=9, longest_wave=100_000)


def _read_arrays(path: Path) -> dict[str, Floats]:
    """The file's arrays by name, in float32.

    They are stored in bfloat16, which numpy lacks, and loading `ml_dtypes` would stall the window. A bfloat16
    is the upper half of a float32, so shifting its bits converts it.
    """
    from safetensors import safe_open

    with safe_open(path, "numpy") as file:
        shapes = {name: file.get_slice(name).get_shape() for name in file.offset_keys()}
    arrays = {}
    with path.open("rb") as content:
        # The arrays lie one after another at the end of the file.
        total = sum(math.prod(shape) for shape in shapes.values())
        content.seek(-_BFLOAT16_BYTES * total, os.SEEK_END)
        for name, shape in shapes.items():
            halves = np.fromfile(content, "<u2", math.prod(shape))
            bits = np.left_shift(halves, 16, dtype=np.uint32)
            short_name = name.removeprefix("model.").removesuffix(".weight")
            arrays[short_name] = bits.view(np.float32).reshape(shape)
    return arrays
