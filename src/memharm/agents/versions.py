"""The user's own code behind a name, so that a run never mixes two versions of it."""

import hashlib
import itertools
import modulefinder
import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from memharm.paths import find, users_folders

_STATE = {".log", ".jsonl", ".db", ".sqlite", ".sqlite3", ".lock"}
"""A command that names such a file writes it."""
_PATH = re.compile(r"""["'`]([\w./-]{3,200})["'`]""")
_ENDINGS = ("", ".ts", ".tsx", ".js", ".mjs", "/index.ts", "/index.js")
_MOST_NAMED = 500


def fingerprints(name: str, plan_folder: str | None = None, deep: bool = True) -> dict[str, str]:
    """The hash of each file behind a command, a module or a policy, by its path from here.

    With `deep`, also of those that these name, such as a prompt or a TypeScript import.
    """
    found, files = {}, list(_files(name, users_folders(plan_folder)))
    for path in _with_named(files) if deep else files:
        with suppress(OSError):
            if path.suffix not in _STATE and path.is_file() and path.stat().st_size:
                with path.open("rb") as file:
                    found[os.path.relpath(path)] = hashlib.file_digest(file, "sha256").hexdigest()
    return found


def unchanged(
    code: dict[str, dict[str, str]], plan_folder: str | None
) -> dict[str, dict[str, str]]:
    """Less the files that changed in the checks before a run: those are the agent's output."""
    return {
        name: dict(files.items() & fingerprints(name, plan_folder).items())
        for name, files in code.items()
    }


def _with_named(files: list[Path]) -> list[Path]:
    found = list(dict.fromkeys(files))
    # The list grows as it is read, so files that those name are followed too.
    for path in filter(Path.is_file, found):
        with suppress(OSError, UnicodeError), path.open(encoding="utf-8") as file:
            for name in dict.fromkeys(_PATH.findall(file.read(2**20))):
                # TypeScript imports a `.ts` file by the name of its output.
                names = [*(name + end for end in _ENDINGS), re.sub(r"\.js$", ".ts", name)]
                for folder, one in itertools.product((path.parent, Path()), names):
                    named = Path(os.path.normpath(folder / one))
                    is_new = len(found) < _MOST_NAMED and named not in found
                    if is_new and not one.startswith("/") and named.is_file():
                        found.append(named)
    return found


def _files(name: str, folders: list[Path]) -> Iterator[Path]:
    kind, _, rest = name.partition(":")
    if kind == "py":
        yield from _module(rest.partition(":")[0], [*map(Path, sys.path), *folders])
    elif kind == "origin-guard":
        yield from filter(None, [find(rest, folders)])
    elif kind in ("cmd", "mcp"):
        with suppress(ValueError):
            words = shlex.split(rest)
            for flag, word in itertools.pairwise(["", *words]):
                if flag == "-m":
                    yield from _module(word, folders)
                elif word.endswith(".py"):
                    script = find(word, folders) or Path(word)
                    yield from _with_imports(script, script.parent)
                # An interpreter is not the agent, but a program in the user's folder is.
                elif flag or not (Path(word).is_absolute() and words[1:]):
                    named = word.rpartition("=")[2] if word.startswith("-") else word
                    yield find(named, folders) or Path(named)


def _module(name: str, folders: list[Path]) -> Iterator[Path]:
    for folder in folders:
        stem = folder.joinpath(*name.split("."))
        paths = [Path(f"{stem}.py"), stem / "__init__.py", stem / "__main__.py"]
        if found := list(filter(os.path.isfile, paths)):
            for path in found:
                installed = folder.name in ("site-packages", "dist-packages")
                yield from [path] if installed else _with_imports(path, folder, name)
            return


def _with_imports(script: Path, folder: Path, module: str = "") -> Iterator[Path]:
    """A Python file, and those that it imports from its own folder."""
    finder = modulefinder.ModuleFinder([str(folder)])
    # Code that cannot be parsed fails with a better message when it is run.
    with suppress(Exception):
        if module and script.name != "__main__.py":
            finder.import_hook(module)
        else:
            finder.run_script(str(script))
    yield script
    files = (getattr(imported, "__file__", None) for imported in finder.modules.values())
    yield from map(Path, filter(None, files))
