"""Find the GGUF file behind a `local` model name, fetching and preparing it once."""

from pathlib import Path

from filelock import FileLock
from huggingface_hub import hf_hub_download, list_repo_files, snapshot_download

from memharm.documents import suggestion
from memharm.errors import BadInput
from memharm.models.conversion import Checkpoint, convert
from memharm.paths import cache_dir

_SMOLLM3_TEMPLATE = (
    "{{ '<|im_start|>system\\n## Metadata\\n\\nKnowledge Cutoff Date: June 2025\\n"
    "Reasoning Mode: /no_think\\n\\n## Custom Instructions\\n\\n' }}"
    "{{ messages[0].content if messages[0].role == 'system' else '' }}"
    "{{ '\\n\\n<|im_end|>\\n' }}"
    "{% set thought = '<|im_start|>assistant\\n<think>\\n\\n</think>\\n' %}"
    "{% for message in messages if message.role != 'system' %}"
    "{{ thought if message.role == 'assistant' else '<|im_start|>user\\n' }}"
    "{{ message.content + '<|im_end|>\\n' }}"
    "{% endfor %}"
    "{{ thought if add_generation_prompt else '' }}"
)
"""The model's layout with thinking off. Its own template adds the date, so draws would vary."""
CHECKPOINTS = {
    "local": Checkpoint(
        "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        "31b70e2e869a7173562077fd711b654946d38674",
        pre_tokenizer="smollm",
    ),
    "local:smollm3": Checkpoint(
        "HuggingFaceTB/SmolLM3-3B",
        "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
        pre_tokenizer="llama-bpe",
        chat_template=_SMOLLM3_TEMPLATE,
    ),
}


def locate(model: str) -> Path:
    """Resolve one of CHECKPOINTS, `local:PATH`, `local:OWNER/REPO` or `local:OWNER/REPO/FILE`."""
    name, checkpoint = model.partition(":")[2], CHECKPOINTS.get(model.removesuffix(":"))
    path = Path(name).expanduser()
    if not checkpoint and path.is_file():
        with path.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise BadInput(f"{name} is not a GGUF file.")
        return path
    is_path = name.startswith(("/", ".", "~")) or "/" not in name or path.parent.is_dir()
    if is_path and not checkpoint:
        raise BadInput(f"{model}: there is no file {name}{suggestion(model, CHECKPOINTS)}.")
    try:
        return _converted(checkpoint) if checkpoint else _from_hub(name)
    except BadInput:
        raise
    except Exception as error:
        source = checkpoint.repository if checkpoint else name
        raise BadInput(f"Could not fetch {source}: {error}") from error


def _from_hub(name: str) -> Path:
    owner, repository, *inner = name.split("/")
    repository = f"{owner}/{repository}"
    files = ["/".join(inner)] if inner else list_repo_files(repository)
    files = [file for file in files if file.endswith(".gguf")]
    if len(files) != 1:
        listed = ", ".join(files) or "none"
        raise BadInput(f"Name one file, as local:{repository}/FILE.gguf. GGUF files: {listed}.")
    return Path(hf_hub_download(repository, files[0]))


def _converted(checkpoint: Checkpoint) -> Path:
    stem = f"{checkpoint.repository.partition('/')[2]}-{checkpoint.revision[:8]}"
    target = cache_dir() / "models" / f"{stem}-Q4_0.gguf"
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            source = snapshot_download(
                checkpoint.repository,
                revision=checkpoint.revision,
                allow_patterns=["*config.json", "tokenizer.json", "model*.safetensors"],
            )
            partial = target.with_suffix(".partial")
            convert(checkpoint, Path(source), partial)
            partial.replace(target)
    return target
