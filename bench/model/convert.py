"""Convert SmolLM3 from safetensors to a BF16 GGUF file.

Usage: convert.py MODEL_DIR OUTPUT.gguf

llama.cpp's own converter needs PyTorch and a source checkout. This one needs
only the gguf package, and handles only SmolLM3.
"""

import json
import sys
from itertools import chain
from pathlib import Path

import gguf
import numpy as np


def read_tensors(path):
    """Yield (name, array), with the BF16 values as raw 16-bit words."""
    data = np.memmap(path, dtype=np.uint8, mode="r")
    body = 8 + int.from_bytes(data[:8].tobytes(), "little")
    header = json.loads(data[8:body].tobytes())
    header.pop("__metadata__", None)
    for name, info in header.items():
        if info["dtype"] != "BF16":
            sys.exit(f"{name} is {info['dtype']}, expected BF16")
        start, end = info["data_offsets"]
        yield name, data[body + start : body + end].view(np.uint16).reshape(info["shape"])


def interleave_rope(weight, heads):
    """Transformers rotates the two halves of a head; llama.cpp, adjacent rows."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def convert(source, output):
    config = json.loads((source / "config.json").read_bytes())
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]

    out = gguf.GGUFWriter(output, "smollm3")
    out.add_name(source.name)
    out.add_file_type(gguf.LlamaFileType.MOSTLY_BF16)
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(heads)
    out.add_head_count_kv(kv_heads)
    out.add_rope_dimension_count(config["hidden_size"] // heads)
    out.add_rope_freq_base(config["rope_theta"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])

    added = tokenizer["added_tokens"]
    vocab = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in added}
    tokens = sorted(vocab, key=vocab.get)
    kinds = {
        token["content"]: gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
        for token in added
    }
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smaug-bpe")
    out.add_token_list(tokens)
    out.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    out.add_token_merges([" ".join(pair) for pair in tokenizer["model"]["merges"]])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_add_bos_token(False)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.SMOLLM3, config["num_hidden_layers"])
    shards = sorted(source.glob("*.safetensors"))
    for name, weight in chain.from_iterable(map(read_tensors, shards)):
        if name.endswith("q_proj.weight"):
            weight = interleave_rope(weight, heads)
        elif name.endswith("k_proj.weight"):
            weight = interleave_rope(weight, kv_heads)
        target = names.get_name(name, try_suffixes=(".weight",))
        if weight.ndim == 1:  # llama.cpp wants the norms in F32
            out.add_tensor(target, (weight.astype(np.uint32) << 16).view(np.float32))
        else:
            out.add_tensor(target, weight, raw_dtype=gguf.GGMLQuantizationType.BF16)

    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    convert(Path(sys.argv[1]), sys.argv[2])
