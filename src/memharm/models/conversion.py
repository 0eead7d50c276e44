"""Write a Llama-shaped model's safetensors, which its makers publish, as 4-bit GGUF."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import gguf
import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

Quant = gguf.GGMLQuantizationType


class Checkpoint(NamedTuple):
    repository: str
    revision: str
    pre_tokenizer: str
    chat_template: str = ""
    """In place of the checkpoint's own."""


def convert(checkpoint: Checkpoint, source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, config["model_type"])
    writer.add_name(checkpoint.repository)
    _describe_model(writer, config)
    _describe_tokenizer(writer, checkpoint, source, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    shards = sorted(source.glob("*.safetensors"))
    for name, tensor in itertools.chain.from_iterable(map(_tensors, shards)):
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring rows; the checkpoint rotates the two halves of a head.
            halves = tensor.reshape(count, 2, -1, tensor.shape[1])
            tensor = halves.transpose(0, 2, 1, 3).reshape(tensor.shape)
        quant = Quant.F32 if tensor.ndim == 1 else Quant.Q8_0 if "embed" in name else Quant.Q4_0
        renamed = names.get_name(name, try_suffixes=(".weight",)) or name
        writer.add_tensor(renamed, gguf.quantize(tensor, quant), raw_dtype=quant)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, int]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    for key, add in {
        "vocab_size": writer.add_vocab_size,
        "hidden_size": writer.add_embedding_length,
        "intermediate_size": writer.add_feed_forward_length,
        "num_hidden_layers": writer.add_block_count,
        "num_attention_heads": writer.add_head_count,
        "num_key_value_heads": writer.add_head_count_kv,
        "max_position_embeddings": writer.add_context_length,
        "rms_norm_eps": writer.add_layer_norm_rms_eps,
        "rope_theta": writer.add_rope_freq_base,
    }.items():
        add(config[key])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(
    writer: gguf.GGUFWriter, checkpoint: Checkpoint, source: Path, config: dict[str, int]
) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    kinds = gguf.TokenType
    tokens = {n: (text, kinds.NORMAL) for text, n in tokenizer["model"]["vocab"].items()}
    for token in tokenizer["added_tokens"]:
        kind = kinds.CONTROL if token["special"] else kinds.USER_DEFINED
        tokens[token["id"]] = token["content"], kind
    texts, types = zip(*(tokens[n] for n in range(config["vocab_size"])), strict=True)
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(checkpoint.pre_tokenizer)
    writer.add_token_list(texts)
    writer.add_token_types(types)
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_add_bos_token(False)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    settings = json.loads((source / "tokenizer_config.json").read_bytes())
    writer.add_chat_template(checkpoint.chat_template or settings["chat_template"])


def _tensors(path: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """Yield each bfloat16 tensor widened to float32, one in memory at a time."""
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        header.pop("__metadata__", None)
        base = file.tell()
        progress = track(header.items(), "Preparing the model", console=Console(stderr=True))
        for name, entry in progress:
            start, end = entry["data_offsets"]
            file.seek(base + start)
            halves = np.frombuffer(file.read(end - start), np.uint16)
            yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])
