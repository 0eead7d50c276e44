"""OpenAI embeddings, as an agent speaks it to the gateway."""

import base64
import re
from typing import Any

import numpy as np

from memharm.models.chat import EmbeddingRequest, Embeddings
from memharm.models.library import load_litellm

MAX_TEXTS = 2_048
MAX_SIZE = 8_192
_NAME = re.compile(r"\w[\w.:-]{0,99}(/\w[\w.:-]{0,99}){0,3}")


def read(body: dict[str, Any]) -> EmbeddingRequest:
    given, size = body["input"], body.get("dimensions")
    if isinstance(given, str) or (given and isinstance(given[0], int)):
        given = [given]
    if not 0 < len(given) <= MAX_TEXTS:
        raise ValueError(f"send 1 to {MAX_TEXTS} texts")
    if size is not None and not (isinstance(size, int) and 0 < size <= MAX_SIZE):
        raise ValueError(f"dimensions must be from 1 to {MAX_SIZE}")
    if body.get("encoding_format") not in (None, "float", "base64"):
        raise ValueError("encoding_format must be float or base64")
    if not _NAME.fullmatch(body["model"]):
        raise ValueError("model must be a model's name")
    return EmbeddingRequest(body["model"], list(map(_text, given)), size)


def _text(given: str | list[int]) -> str:
    """LangChain sends tokens, in the encoding that all of OpenAI's embedding models share."""
    if isinstance(given, str):
        return given
    return str(load_litellm().decode(model="text-embedding-3-small", tokens=given))


def answer(found: Embeddings, body: dict[str, Any]) -> dict[str, Any]:
    def encoded(vector: list[float]) -> list[float] | str:
        if body.get("encoding_format") != "base64":
            return vector
        return base64.b64encode(np.asarray(vector, "<f4").tobytes()).decode()

    return {
        "object": "list",
        "model": body["model"],
        "data": [
            {"object": "embedding", "index": index, "embedding": encoded(vector)}
            for index, vector in enumerate(found.vectors)
        ],
        "usage": dict.fromkeys(("prompt_tokens", "total_tokens"), found.usage.input_tokens),
    }
