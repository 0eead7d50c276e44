"""Sentence embeddings through fastembed, shared by every store and gateway in the process."""

import asyncio
import functools
import threading
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memharm.errors import BadInput
from memharm.evidence import Usage
from memharm.models.chat import Embeddings
from memharm.paths import cache_dir

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_lock = threading.Lock()


@functools.cache
def _model() -> Any:
    try:
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType
    except ImportError as error:
        raise BadInput(
            "Local embeddings need fastembed. Install memharm's `vector` extra."
        ) from error
    if MODEL not in [known["model"] for known in TextEmbedding.list_supported_models()]:
        source = ModelSource(hf=MODEL)
        TextEmbedding.add_custom_model(MODEL, PoolingType.MEAN, True, source, DIMENSIONS)
    try:
        return TextEmbedding(MODEL, cache_dir=str(cache_dir() / "embeddings"), threads=1)
    except Exception as error:
        raise BadInput(f"Could not fetch the embedding model {MODEL}: {error}") from error


@functools.lru_cache(maxsize=20_000)
def embed(text: str) -> NDArray[np.float32]:
    """A vector of unit length."""
    with _lock:
        return np.asarray(next(iter(_model().embed([text]))), np.float32)


async def similarities(query: str, texts: Mapping[str, str]) -> dict[str, float]:
    """Each text's cosine to the query, by name, nearest first."""
    scores = await asyncio.to_thread(
        lambda: {name: float(embed(text) @ embed(query)) for name, text in texts.items()}
    )
    return dict(sorted(scores.items(), key=lambda scored: -scored[1]))


class LocalEmbedder:
    name = "local"

    def price(self, input_tokens: int, output_tokens: int) -> float:
        return 0.0

    async def prepare(self) -> None:
        await asyncio.to_thread(embed, "ready")

    async def embed(self, texts: list[str], size: int | None) -> Embeddings:
        vectors = await asyncio.to_thread(lambda: [_resized(embed(t), size) for t in texts])
        return Embeddings(vectors, Usage(calls=1), MODEL)


def _resized(vector: NDArray[np.float32], size: int | None) -> list[float]:
    """Padding with zeros keeps every angle. A shorter vector is cut, and loses some precision."""
    kept = np.pad(vector[:size], (0, max(0, (size or 0) - DIMENSIONS)))
    return list(map(float, kept / (np.linalg.norm(kept) or 1)))
