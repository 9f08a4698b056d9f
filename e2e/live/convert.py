"""Downloads a Llama-shaped model and writes it as GGUF: convert.py REPOSITORY OUTPUT

llama.cpp's own converter needs PyTorch, which is ten times the size of the model.
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (teaches NumPy bfloat16)
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

repository, output = sys.argv[1], Path(sys.argv[2])


def download(name: str) -> Path:
    return Path(hf_hub_download(repository, name, cache_dir=output.parent / "hub"))


def interleave(weights: np.ndarray, heads: int) -> np.ndarray:
    """llama.cpp rotates neighbouring dimensions, where transformers rotates a head's two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


config = json.loads(download("config.json").read_bytes())
tokenizer = json.loads(download("tokenizer.json").read_bytes())
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

# Written under another name first, so that an interrupted run leaves no half of a model.
partial = output.with_suffix(".partial")
writer = gguf.GGUFWriter(partial, "llama")
writer.add_name(repository)
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_block_count(config["num_hidden_layers"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(heads["q_proj"])
writer.add_head_count_kv(heads["k_proj"])
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
writer.add_token_merges(tokenizer["model"]["merges"])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
writer.add_chat_template(Path(__file__).with_name("tools.jinja").read_text())

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
for name, tensor in load_file(download("model.safetensors")).items():
    weights = tensor.astype(np.float16 if tensor.ndim == 2 else np.float32)
    if count := heads.get(name.split(".")[-2]):
        weights = interleave(weights, count)
    writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
partial.rename(output)
