"""Converts a folder of Granite 3 weights for llama.cpp: granite_to_gguf.py FOLDER OUT.gguf."""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401 - it teaches numpy bfloat16
import numpy as np
from safetensors import safe_open


def add_architecture(out: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_attention_scale(config["attention_multiplier"])
    out.add_embedding_scale(config["embedding_multiplier"])
    out.add_residual_scale(config["residual_multiplier"])
    out.add_logit_scale(config["logits_scaling"])


def add_vocabulary(out: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    tokens = {n: (text, gguf.TokenType.NORMAL) for text, n in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("refact")
    out.add_token_list([tokens[n][0] for n in sorted(tokens)])
    out.add_token_types([tokens[n][1] for n in sorted(tokens)])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(out)
    out.add_add_bos_token(False)


def add_tensors(out: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.GRANITE, config["num_hidden_layers"])
    for shard in sorted(folder.glob("*.safetensors")):
        with safe_open(shard, "numpy") as weights:
            for name in weights.keys():  # noqa: SIM118 - it is no dict
                tensor = weights.get_tensor(name)
                count = heads.get(name.split(".")[-2])
                if count:
                    # llama.cpp wants each head's rotary pairs side by side.
                    tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
                tensor = tensor.astype(np.float32 if tensor.ndim == 1 else np.float16)
                out.add_tensor(names.get_name(name, try_suffixes=(".weight",)) or name, tensor)


def convert(folder: Path, path: str) -> None:
    config = json.loads((folder / "config.json").read_text())
    out = gguf.GGUFWriter(path, "granite")
    add_architecture(out, config)
    add_vocabulary(out, folder)
    add_tensors(out, folder, config)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    convert(Path(sys.argv[1]), sys.argv[2])
