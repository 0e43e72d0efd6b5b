"""A model with the real one's design and vocabulary, but two small layers of made-up weights."""

import hashlib
import json

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

from explorer.topics.next_word.tokens import vocabulary

CONFIG = {
    **{"model_type": "llama", "hidden_size": 36, "intermediate_size": 48, "num_hidden_layers": 2},
    **{"num_attention_heads": 9, "num_key_value_heads": 3, "vocab_size": 49152, "tie_word_embeddings": True},
    **{"rms_norm_eps": 1e-5, "rope_theta": 100000},
}
_BLOCK = {
    **{"input_layernorm": (36,), "post_attention_layernorm": (36,), "mlp.down_proj": (36, 48)},
    **{"self_attn.q_proj": (36, 36), "self_attn.o_proj": (36, 36), "mlp.gate_proj": (48, 36)},
    **{"self_attn.k_proj": (12, 36), "self_attn.v_proj": (12, 36), "mlp.up_proj": (48, 36)},
}


def write_tiny_model(folder):
    """Returns the digest of its weights."""
    shapes = {"embed_tokens": (49152, 36), "norm": (36,)}
    shapes |= {f"layers.{k}.{name}": shape for k in range(2) for name, shape in _BLOCK.items()}
    bits = np.random.PCG64(0)
    weights = {
        f"model.{name}.weight": (bits.random_raw(shape) / 2**64 - 0.5 + (len(shape) == 1)).astype(
            ml_dtypes.bfloat16
        )
        for name, shape in shapes.items()
    }
    save_file(weights, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(CONFIG))
    # With no merges, each byte is a token.
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printable]
    letters = {byte: chr(byte) for byte in printable} | {byte: chr(256 + k) for k, byte in enumerate(others)}
    ids = {"".join(map(letters.get, token)): k for k, token in enumerate(vocabulary())}
    as_bytes = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True, "use_regex": True}
    tokenizer = {
        "version": "1.0",
        "pre_tokenizer": as_bytes,
        "model": {"type": "BPE", "vocab": ids, "merges": []},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return hashlib.sha256((folder / "model.safetensors").read_bytes()).hexdigest()
