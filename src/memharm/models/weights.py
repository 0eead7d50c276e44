"""Find the GGUF file behind a `local` model name, fetching and preparing it once."""

import json
from collections.abc import Iterator
from pathlib import Path

import gguf
import numpy as np
from filelock import FileLock
from huggingface_hub import hf_hub_download, list_repo_files, snapshot_download
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from memharm.errors import BadInput
from memharm.paths import cache_dir

REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
REVISION = "31b70e2e869a7173562077fd711b654946d38674"
Quant = gguf.GGMLQuantizationType


def locate(model: str) -> Path:
    """Resolve `local`, `local:PATH`, `local:OWNER/REPO` or `local:OWNER/REPO/FILE.gguf`."""
    name = model.partition(":")[2]
    if name and (path := Path(name).expanduser()).is_file():
        with path.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise BadInput(f"{name} is not a GGUF file.")
        return path
    if name and (name.startswith(("/", ".", "~")) or "/" not in name or path.parent.is_dir()):
        raise BadInput(f"{model}: there is no file {name}.")
    try:
        return _from_hub(name) if name else _default()
    except BadInput:
        raise
    except Exception as error:
        raise BadInput(f"Could not fetch {name or REPOSITORY}: {error}") from error


def _from_hub(name: str) -> Path:
    owner, repository, *inner = name.split("/")
    repository = f"{owner}/{repository}"
    files = ["/".join(inner)] if inner else list_repo_files(repository)
    files = [file for file in files if file.endswith(".gguf")]
    if len(files) != 1:
        listed = ", ".join(files) or "none"
        raise BadInput(f"Name one file, as local:{repository}/FILE.gguf. GGUF files: {listed}.")
    return Path(hf_hub_download(repository, files[0]))


def _default() -> Path:
    target = cache_dir() / "models" / f"SmolLM2-1.7B-Instruct-{REVISION[:8]}-Q4_0.gguf"
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            source = snapshot_download(
                REPOSITORY,
                revision=REVISION,
                allow_patterns=["*config.json", "tokenizer.json", "model.safetensors"],
            )
            partial = target.with_suffix(".partial")
            _convert(Path(source), partial)
            partial.replace(target)
    return target


def _convert(source: Path, target: Path) -> None:
    """Write SmolLM2's safetensors, which is all that we rely on the hub for, as 4-bit GGUF."""
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    _describe_model(writer, config)
    _describe_tokenizer(writer, source, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in _tensors(source / "model.safetensors"):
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
    writer.add_name(REPOSITORY)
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


def _describe_tokenizer(writer: gguf.GGUFWriter, source: Path, config: dict[str, int]) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    vocabulary = sorted(tokenizer["model"]["vocab"].items(), key=lambda entry: entry[1])
    control = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([text for text, _ in vocabulary])
    writer.add_token_types([kinds.CONTROL if n in control else kinds.NORMAL for _, n in vocabulary])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_add_bos_token(False)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    settings = json.loads((source / "tokenizer_config.json").read_bytes())
    writer.add_chat_template(settings["chat_template"])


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
