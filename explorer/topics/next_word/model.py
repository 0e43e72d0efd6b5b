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
from explorer.nn.transformer import Block, Memory, Transformer, next_logits, read
from explorer.runs.work import slices
from explorer.topics.next_word.tokens import VOCABULARY

MODEL_NAME = "HuggingFaceTB/SmolLM2-135M"
CONFIG, TOKENIZER, WEIGHTS = FILES = "config.json", "tokenizer.json", "model.safetensors"
# The page calls its numbers this model's, so it takes no other weights, and no damaged ones.
WEIGHTS_SHA256 = "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1"
_BLOCK_NAMES = (
    *("input_layernorm", "self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj", "self_attn.o_proj"),
    *("post_attention_layernorm", "mlp.gate_proj", "mlp.up_proj", "mlp.down_proj"),
)


class _Config(msgspec.Struct):
    model_type: str = "?"


class LanguageModel:
    """It remembers the last text that it read, so that one more token costs only that token."""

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
        return list(self._tokenizer.encode(text).ids)

    def logits_after(self, tokens: Sequence[int]) -> Floats:
        differences = (
            k for k, (old, new) in enumerate(zip(self._tokens, tokens, strict=False)) if old != new
        )
        known = min(next(differences, len(self._tokens)), len(tokens) - 1)
        h, self._memories = read(
            self._transformer, tokens[known:], [each.first(known) for each in self._memories]
        )
        self._tokens = tokens
        return next_logits(self._transformer, h[:, -1])

    def logits_along(self, tokens: Sequence[int]) -> Iterator[Floats]:
        """After each token in turn. A few at a time, since each has a logit for every token there is."""
        h, _ = read(self._transformer, tokens)
        for part in slices(len(tokens), 32):
            yield from next_logits(self._transformer, h[:, part]).T


def _check_files(folder: Path) -> None:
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
    """numpy has no bfloat16, which is the upper half of a float32. Loading `ml_dtypes` stalls the window."""
    from safetensors import safe_open

    with safe_open(path, "numpy") as file:
        shapes = {name: file.get_slice(name).get_shape() for name in file.offset_keys()}
    arrays = {}
    with path.open("rb") as content:
        content.seek(-2 * sum(map(math.prod, shapes.values())), os.SEEK_END)
        for name, shape in shapes.items():
            bits = np.left_shift(np.fromfile(content, "<u2", math.prod(shape)), 16, dtype=np.uint32)
            arrays[name.removeprefix("model.").removesuffix(".weight")] = bits.view(np.float32).reshape(shape)
    return arrays
