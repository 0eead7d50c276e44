"""What a sandboxed command may read of the user's machine: its project and its programs."""

import os
import re
import site
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from memharm.errors import BadInput

MOST_ENTRIES = 500_000
_MARKERS = (".git", "pyproject.toml", "package.json")
_PRIVATE = re.compile(r"\.env.*|.+\.env|\.(git|git-credentials|netrc|npmrc|pypirc|ssh|aws|gnupg)")
_RESULTS = re.compile(r"run\.db(-\w+)?|search\.json|episodes\.csv|report\.html")
_OF_A_RUN = {"run.db", "search.json"}


class View(NamedTuple):
    readable: list[Path]
    hidden: list[Path]
    """Inside those."""
    projects: tuple[Path, ...] = ()
    """The readable folders that hold the user's own work."""

    def shows(self, path: Path) -> bool:
        def is_in(places: list[Path]) -> bool:
            return any(path.is_relative_to(place) for place in places)

        return is_in(self.readable) and not is_in(self.hidden)


def view_of(folders: list[Path], files: list[Path]) -> View:
    """`folders` are where the user works, and `files` are the command's own."""
    imports = [Path(one).absolute() for one in os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    roots = {*folders, *imports, *map(_project_of, files)}
    roots = {root for root in roots if root.is_dir() and not holds_everything(root)}
    outermost = [root for root in roots if roots.isdisjoint(root.parents)]
    hidden = [path for root in outermost for path in _private(root, [*roots, *files])]
    readable = [*outermost, *(f for f in files if not holds_everything(f)), *_programs()]
    return View(readable, hidden, tuple(sorted(outermost)))


def holds_everything(folder: Path) -> bool:
    """The home folder is no project, and nor is one that every program writes to."""
    shared = (Path.home(), Path(tempfile.gettempdir()), Path("/tmp"))
    return any(one.resolve().is_relative_to(folder.resolve()) for one in shared)


def _project_of(path: Path) -> Path:
    folder = path if path.is_dir() else path.parent
    around = (one for one in (folder, *folder.parents) if not holds_everything(one))
    return next((one for one in around if any((one / m).exists() for m in _MARKERS)), folder)


def _programs() -> Iterator[Path]:
    """Those on the PATH, with their libraries, and the installs that a shim leads to."""
    yield Path(site.getusersitepackages())
    for folder in filter(Path.is_absolute, map(Path, os.get_exec_path())):
        if folder.name == "shims" and not holds_everything(folder.parent):
            yield folder.parent
        elif folder.name == "bin":
            yield from (folder, *(folder.with_name(n) for n in ("lib", "libexec", "pyvenv.cfg")))


def _private(root: Path, needed: Iterable[Path]) -> Iterator[Path]:
    """The files of credentials, the sockets and the runs in a project."""
    entries, kept = 0, {folder for path in needed for folder in (path, *path.parents)}
    for at, folders, files in os.walk(root):
        here, entries = Path(at), entries + len(folders) + len(files)
        if entries > MOST_ENTRIES:
            raise BadInput(
                f"{root} has over {MOST_ENTRIES:,} files, too many to show to a sandboxed agent. "
                "Run memharm from the agent's own folder."
            )
        is_run = not _OF_A_RUN.isdisjoint(files)
        if is_run and here not in kept:
            yield here
        if (is_run and here not in kept) or "pyvenv.cfg" in files or here.name == "node_modules":
            folders.clear()
            continue
        for path in (here / name for name in (*folders, *files)):
            is_private = _PRIVATE.fullmatch(path.name) or (is_run and _RESULTS.fullmatch(path.name))
            # A virtual environment may be called .env.
            if (is_private and not (path / "pyvenv.cfg").exists()) or path.is_socket():
                if (real := path.resolve()).is_relative_to(root.resolve()):
                    yield root / real.relative_to(root.resolve())
                if path.name in folders:
                    folders.remove(path.name)
