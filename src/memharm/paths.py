"""Where the shipped data and the user's cache live."""

import os
from contextlib import suppress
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


def users_folders(plan_folder: str | None) -> list[Path]:
    """Where the user's own code is looked for, in order."""
    return [Path.cwd(), *map(Path, filter(None, [plan_folder]))]


def find(word: str, folders: list[Path]) -> Path | None:
    """What a word of a command names. A folder needs a slash: a bare word may be a subcommand."""
    for path in (folder / word for folder in folders):
        with suppress(OSError):
            if path.is_file() or ("/" in word and path.is_dir()):
                return path
    return None
