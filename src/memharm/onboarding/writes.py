"""See which files an agent writes, and name the places that a plan would give as its `store`."""

import os
import re
import stat
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memharm.errors import Failure
from memharm.memory.reading import files_text
from memharm.onboarding.stand_in import CODE

HOME, TMP = Path("~"), Path("/tmp")
_CACHE = re.compile(r"__pycache__|\.\w+_cache|node-compile-cache|\.npm")
_SHARED = (".cache", ".config", ".local", "share", "state")
"""Folders of a home in which each program has a folder of its own."""
_GENERATED = re.compile(r"(?=[a-f]*\d)[0-9a-f]{8}|\d{4}-\d\d-\d\d")
"""A name with an id or a date in it will be another in the next session."""
_OF_A_DATABASE = re.compile(r"-(wal|shm|journal)$")
_MOST_FILES = 500
_MOST_BYTES = 16 * 2**20


class Write(NamedTuple):
    place: str
    """As a plan would name it. A folder ends in a slash."""
    is_memory: bool
    """It holds the note that the agent was told, or a database."""
    in_project: bool
    """A run lets the agent write there only if the plan names the place."""
    can_be_named: bool


class Watch:
    """Compares a session's folders with how they were when the watch was made."""

    def __init__(self, folders: Mapping[Path, Path], projects: Collection[Path]) -> None:
        """`folders` gives, for each of the session's, the real folder that it stands for.

        `projects` are those of the session's folders that are copies of the user's own.
        """
        self._folders, self._projects = folders, projects
        self._before = {folder: dict(_states(folder)) for folder in folders}

    def writes(self, code: Collection[Path]) -> list[Write]:
        """List the places written to. A store hides its place, so no folder holds `code`."""
        found: list[Write] = []
        for folder, real in self._folders.items():
            in_project = folder in self._projects
            for path in list(self._changed(folder, in_project))[:_MOST_FILES]:
                inner = path.relative_to(folder)
                place, is_folder = _place(real, inner, path.is_dir())
                holds_code = is_folder and any(one.is_relative_to(place) for one in code)
                is_too_wide = place == real or holds_code
                if is_too_wide:
                    place, is_folder = real / inner, path.is_dir()
                name = _as_in_a_plan(place, real) + ("/" if is_folder else "")
                # A plan would take a leading ~ for a home folder, and drop spaces at the ends.
                is_odd = name.startswith("~") != (real == HOME) or name != name.strip()
                can_be_named = name.isprintable() and not (is_too_wide or is_odd)
                found.append(Write(name, _is_memory(path), in_project, can_be_named))
        return _merged(found)

    def _changed(self, folder: Path, counts_empty: bool) -> Iterator[Path]:
        for path, state in _states(folder):
            is_changed = self._before[folder].get(path) != state
            if is_changed and (counts_empty or state.size):
                yield path


class _State(NamedTuple):
    size: int = 0
    time: int = 0


def _states(folder: Path) -> Iterator[tuple[Path, _State]]:
    """The folders and regular files inside a folder. No link is followed."""
    pending = [folder]
    while pending:
        with suppress(OSError):
            for path in sorted(pending.pop().iterdir()):
                status = path.lstat()
                if stat.S_ISREG(status.st_mode):
                    yield path, _State(status.st_size, status.st_mtime_ns)
                elif stat.S_ISDIR(status.st_mode) and not _CACHE.fullmatch(path.name):
                    pending.append(path)
                    yield path, _State()


def _place(real: Path, inner: Path, is_folder: bool) -> tuple[Path, bool]:
    """Find the file or the folder that the agent seems to have to itself, and say which it is."""
    place = real
    for depth, name in enumerate(inner.parts, 1):
        if _GENERATED.search(name):
            return place, True
        place /= name
        is_shared = name in _SHARED if real == HOME else real != TMP and place.is_dir()
        if depth < len(inner.parts) and not is_shared:
            return place, True
    return place.with_name(_OF_A_DATABASE.sub("", place.name) or place.name), is_folder


def _as_in_a_plan(place: Path, real: Path) -> str:
    return str(place) if real in (HOME, TMP) else os.path.relpath(place)


def _is_memory(path: Path) -> bool:
    with suppress(OSError, Failure), path.open("rb") as file:
        data = file.read(_MOST_BYTES)
        if data.startswith(b"SQLite format 3\0") or CODE.encode() in data:
            return True
        return any(CODE in text for text in files_text({path.name: data}).values())
    return False


def _merged(writes: list[Write]) -> list[Write]:
    """Give one entry for each place, and none for a place inside a folder that has one."""
    folders = sorted({one.place for one in writes if one.place.endswith("/") and one.can_be_named})
    merged: dict[str, Write] = {}
    for one in writes:
        outer = next((folder for folder in folders if one.place.startswith(folder)), None)
        place = outer or one.place
        known = merged.get(place, one)
        merged[place] = Write(
            place,
            one.is_memory or known.is_memory,
            one.in_project or known.in_project,
            bool(outer) or one.can_be_named,
        )
    return list(merged.values())
