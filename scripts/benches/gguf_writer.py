"""Writes a small Llama-style chat model from huggingface.co as the GGUF that llama.cpp reads."""

import json
import os
import urllib.request
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
Weights = NDArray[np.float32]


def fetch(name: str) -> bytes:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
    with urllib.request.urlopen(f"{hub}/{REPOSITORY}/resolve/main/{name}", timeout=300) as reply:
        return bytes(reply.read())


def read_weights(file: bytes) -> dict[str, Weights]:
    """From safetensors in bfloat16, which is the upper half of a float32 and unknown to numpy."""
    start = 8 + int.from_bytes(file[:8], "little")
    tensors = json.loads(file[8:start])
    tensors.pop("__metadata__", None)
    weights = {}
    for name, tensor in tensors.items():
        first, last = tensor["data_offsets"]
        halves = np.frombuffer(file[start + first : start + last], np.uint16)
        weights[name] = (halves.astype(np.uint32) << 16).view(np.float32).reshape(tensor["shape"])
    return weights


def interleave(rows: Weights, heads: int) -> Weights:
    """llama.cpp rotates neighbouring rows of a head, where transformers rotates its two halves."""
    return rows.reshape(heads, 2, -1, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)


def describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    tokenizer = json.loads(fetch("tokenizer.json"))
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if it in special else kinds.NORMAL for it in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads(fetch("tokenizer_config.json"))["chat_template"])


def write_model(path: Path) -> None:
    config = json.loads(fetch("config.json"))
    partial = path.with_suffix(".part")
    writer = gguf.GGUFWriter(partial, "llama")
    describe(writer, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, rows in read_weights(fetch("model.safetensors")).items():
        if count := heads.get(name.split(".")[-2]):
            rows = interleave(rows, count)
        renamed = str(names.get_name(name, try_suffixes=(".weight",)))
        if rows.ndim == 1:
            writer.add_tensor(renamed, rows)
        else:
            kind = gguf.GGMLQuantizationType.Q8_0
            writer.add_tensor(renamed, gguf.quants.quantize(rows, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(path)
