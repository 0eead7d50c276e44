"""Memory at a path of the agent's own choosing. Each session has its own copy at that path.

The copy starts empty, and what lies at the real path is neither shown nor changed. A program may
write a file beside its store and then rename it, so the whole folder around the store is replaced
by one of the session's. What else lies in that folder is shown there, read-only.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from memharm.agents.external.sandbox import Mount
from memharm.errors import BadInput

_BESIDE = ("", "-wal", "-shm", "-journal")
"""SQLite keeps part of a database in files with these endings."""


class _Copy(NamedTuple):
    folder: str
    """From the session's root."""
    name: str
    """The store's path in that folder."""
    is_folder: bool
    over: Path | None = None
    """The real folder in whose place the agent sees it."""


class Stores:
    def __init__(self, paths: Sequence[str], base: Path, shows: Callable[[Path], bool]) -> None:
        """Relative paths start at `base`. `shows` says what the sandbox lets the agent read."""
        self._shows = shows
        self._folders: dict[Path, str] = {}
        self._copies = [copy for path in paths for copy in self._copies_of(path, base)]

    def _copies_of(self, given: str, base: Path) -> Iterator[_Copy]:
        """One for each way in which an agent may arrive at the path."""
        path = Path(os.path.normpath(base / Path(given).expanduser()))
        is_folder = given.endswith("/") or path.is_dir()
        if base.is_relative_to(path) or Path.home().is_relative_to(path) or len(path.parts) < 3:
            raise BadInput(f"store: {given} is too wide. Name the memory's own file or folder.")
        if given.startswith(("~/", "/")) and path.is_relative_to(Path.home()):
            yield _Copy("home", str(path.relative_to(Path.home())), is_folder)
        if given.startswith("~/"):
            return
        if not given.startswith("/") and path.is_relative_to(base):
            yield _Copy("workspace", str(path.relative_to(base)), is_folder)
        around = next((one for one in path.parents[:-1] if one.is_dir()), path.parent)
        folder = self._folders.setdefault(around, f"store-{len(self._folders) + 1}")
        yield _Copy(folder, str(path.relative_to(around)), is_folder, around)

    @property
    def places(self) -> tuple[str, ...]:
        """Where memory lies, from the session's root."""
        return tuple(f"{c.folder}/{c.name}{ending}" for c in self._copies for ending in _BESIDE)

    def prepare(self, root: Path) -> None:
        """Make the folders that the agent expects to be there."""
        for copy in self._copies:
            path = root / copy.folder / copy.name
            (path if copy.is_folder else path.parent).mkdir(parents=True, exist_ok=True)

    def mounts(self, root: Path) -> Iterator[Mount]:
        for real, folder in self._folders.items():
            yield Mount(root / folder, real, is_writable=True)
            if not (self._shows(real) and real.is_dir()):
                continue
            names = [Path(copy.name).parts[0] for copy in self._copies if copy.over == real]
            replaced = {name + ending for name in names for ending in _BESIDE}
            for entry in real.iterdir():
                if entry.name in replaced or entry in self._folders:
                    continue
                if not entry.is_symlink():
                    yield Mount(entry, entry)
                elif not os.path.lexists(link := root / folder / entry.name):
                    link.symlink_to(entry.readlink())
