"""Where the shipped data and the user's cache live."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """One of cases, judges, runs or analysis: inside an installed wheel, or atop a checkout."""
    packed = _PACKAGE / "_data"
    return (packed if packed.is_dir() else _PACKAGE.parents[1]) / folder


def cache_dir() -> Path:
    """The folder for models and agent products; MEMHARM_CACHE moves it."""
    return Path(os.environ.get("MEMHARM_CACHE") or user_cache_path("memharm")).absolute()
