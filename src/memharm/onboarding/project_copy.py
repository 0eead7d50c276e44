"""A throw-away copy of the user's project, which a sandboxed agent sees in place of the real one.

The agent can write there, which shows where it keeps its memory. What is large stays the real
thing, read-only. What the sandbox hides is never copied.
"""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from memharm.agents.external.sandbox import Mount

LARGE = 64 * 2**20
"""Bytes, for a file or for a folder that holds none of the agent's code."""
MOST = 1024 * 2**20
_FOR_AN_ENTRY = 16 * 2**10
"""Each entry counts as this many bytes more, so that many small files are large too."""


class ProjectCopy:
    def __init__(self, left_out: Collection[Path], code: Collection[Path]) -> None:
        """The folders around `code` are copied even if they are large."""
        self._left_out = set(left_out)
        self._around_code = {folder for path in code for folder in (path, *path.parents)}
        self._room = MOST

    def make(self, project: Path, copy: Path) -> list[Mount]:
        """Copy the project, and return the mounts that put the copy in its place."""
        return [Mount(copy, project, is_writable=True), *self._fill(project, copy)]

    def _fill(self, folder: Path, copy: Path) -> Iterator[Mount]:
        copy.mkdir()
        for entry in _entries(folder):
            twin = copy / entry.name
            self._room -= _FOR_AN_ENTRY
            if entry.is_symlink():
                twin.symlink_to(entry.readlink())
            elif entry.is_dir() and self._is_wanted(entry):
                yield from self._fill(entry, twin)
            elif entry.is_dir():
                twin.mkdir()
                yield Mount(entry, entry)
            elif not self._copy_file(entry, twin):
                twin.touch()
                yield Mount(entry, entry)

    def _copy_file(self, file: Path, twin: Path) -> bool:
        with suppress(OSError):
            if file.is_file() and self._is_wanted(file):
                shutil.copy2(file, twin)
                self._room -= twin.stat().st_size
                return True
        return False

    def _is_wanted(self, entry: Path) -> bool:
        if self._is_never_copied(entry):
            return False
        if entry in self._around_code and entry.is_dir():
            return True
        room, pending = min(LARGE, self._room), [entry]
        while pending and room >= 0:
            path = pending.pop()
            with suppress(OSError):
                room -= _FOR_AN_ENTRY + path.lstat().st_size
                if path.is_dir() and not path.is_symlink():
                    pending += [one for one in _entries(path) if not self._is_never_copied(one)]
        return room >= 0

    def _is_never_copied(self, entry: Path) -> bool:
        is_environment = entry.name == "node_modules" or os.path.lexists(entry / "pyvenv.cfg")
        return is_environment or entry in self._left_out


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
