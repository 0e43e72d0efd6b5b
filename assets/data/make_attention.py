"""Runs SmolLM2-135M on the Attention view's stored texts, and writes attention.npz.

    python assets/data/make_attention.py

It downloads the model if need be. The scores stay in float32, since float16 would show in the third digit of
a weight.
"""

from pathlib import Path

import numpy as np

from explorer.topics.next_word.attention.stored import STORED_TEXTS
from explorer.topics.next_word.attention.task import ReadAttention
from explorer.topics.next_word.download import Progress, download
from explorer.topics.next_word.model import LanguageModel

if __name__ == "__main__":
    model = LanguageModel(download(Progress()))
    arrays = {}
    for number, text in enumerate(STORED_TEXTS):
        output = ReadAttention(text, head_number=0).answer(model)
        passes = output.passes
        arrays[f"tokens_{number}"] = np.array(output.tokens, np.uint16)
        arrays[f"scores_{number}"] = np.array([each.scores.values for each in passes], np.float32)
        arrays[f"next_tokens_{number}"] = np.array([each.next_token for each in passes], np.uint16)
        arrays[f"next_log_a_{number}"] = np.array([each.next_log_a for each in passes])
        arrays[f"losses_{number}"] = np.array([each.loss for each in passes])
    np.savez_compressed(Path(__file__).with_name("attention.npz"), **arrays)
