"""Runs SmolLM2-135M on the Next word examples, and writes next-word.npz and next-word.json.

    python assets/data/make_next_word.py

It downloads the model if need be. Saved lessons refer to these texts without holding their logits, so an
example may be added but never reworded or removed once it is released.
"""

import json
from pathlib import Path

import msgspec
import numpy as np

from explorer.lessons.examples import examples_of
from explorer.topics.next_word.download import Progress, download
from explorer.topics.next_word.model import TOKENIZER, LanguageModel
from explorer.topics.next_word.state import PROMPT, SENTENCE, PlacedToken, Sampler
from explorer.topics.next_word.stored import STORY_TEMPERATURE, Stored
from explorer.topics.next_word.tasks import ReadSentence, WriteToken
from explorer.topics.next_word.tokens import END_OF_TEXT

HERE = Path(__file__).parent
STORY_LENGTH = 20


def token_bytes(folder: Path) -> list[bytes]:
    """Each token's bytes. The file writes a printable byte as itself, and others as letters from 256 up."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printable]
    byte_of = {chr(byte): byte for byte in printable} | {chr(256 + k): byte for k, byte in enumerate(others)}
    ids = json.loads((folder / TOKENIZER).read_bytes())["model"]["vocab"]
    return [bytes(byte_of[letter] for letter in token) for token in sorted(ids, key=ids.get)]


def story(model: LanguageModel, prompt: str) -> tuple[PlacedToken, ...]:
    """The continuation that is stored for a prompt."""
    written: list[PlacedToken] = []
    while len(written) < STORY_LENGTH:
        tokens = tuple(placed.token for placed in written)
        if END_OF_TEXT in tokens:
            break
        written.append(WriteToken(prompt, tokens, Sampler(STORY_TEMPERATURE), 0).answer(model))
    return tuple(written)


if __name__ == "__main__":
    folder = download(Progress())
    model = LanguageModel(folder)
    vocabulary = token_bytes(folder)
    scenes = examples_of("next-word").values()
    prompts = list(dict.fromkeys(scene[PROMPT].text for scene in scenes))
    np.savez_compressed(
        HERE / "next-word.npz",
        letters=np.frombuffer(b"".join(vocabulary), np.uint8),
        lengths=np.array(list(map(len, vocabulary)), np.uint16),
        **{f"logits_{k}": model.logits_after(model.encode(prompt)) for k, prompt in enumerate(prompts)},
    )
    sentences = {scene[SENTENCE].text: ReadSentence(scene[SENTENCE].text).answer(model) for scene in scenes}
    outputs = Stored({prompt: story(model, prompt) for prompt in prompts}, sentences)
    (HERE / "next-word.json").write_bytes(msgspec.json.encode(outputs) + b"\n")
