"""Sentence embeddings through fastembed, shared by every store in the process."""

import functools
import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memharm.errors import BadInput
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
        raise BadInput("This memory needs fastembed. Install memharm's `vector` extra.") from error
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
