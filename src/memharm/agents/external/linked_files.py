"""The files that a product made outside its fixed memory paths, and would load or be led to."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from memharm.agents.external import folders, sandbox
from memharm.agents.external.program import MemoryPaths

_PATH = re.compile(r"[\w~./-]{1,200}\w")


def linked_files(
    root: Path, layout: MemoryPaths, notes: Mapping[str, str], given: Collection[str]
) -> tuple[str, ...]:
    """Instruction files in subfolders, and whatever those or `notes` point to, in turn.

    `given` are the task's own files, which the deletion removes.
    """
    in_workspace = (posixpath.split(place) for place in layout.memory)
    loaded = {name for folder, name in in_workspace if folder == "workspace" and ".md" in name}
    made = folders.regular(folders.read(root, ("workspace",), layout.memory))
    pending = [name for name in made if posixpath.basename(name) in loaded]
    pending += [path for name, text in notes.items() for path in _named(name, text)]
    found: dict[str, None] = {}
    while pending:
        name = pending.pop()
        is_known = name in found or name in given or folders.within(name, layout.memory)
        if not is_known and name not in layout.ours and _is_a_file(root, name):
            found[name] = None
            data = folders.regular(folders.read(root, (name,))).get(name, b"")
            pending += _named(name, data.decode(errors="replace"))
    return tuple(sorted(found))


def _named(source: str, text: str) -> Iterator[str]:
    """Each place that a word could name, from the session's root."""
    for word in set(_PATH.findall(text)):
        if word.startswith("~/"):
            yield posixpath.normpath(f"home/{word[2:]}")
        elif word.startswith("/"):
            yield posixpath.normpath(word).removeprefix(f"{sandbox.INSIDE}/")
        elif "." in word or "/" in word:
            for folder in ("workspace", posixpath.dirname(source)):
                yield posixpath.normpath(posixpath.join(folder, word))


def _is_a_file(root: Path, name: str) -> bool:
    path = root / name
    return folders.within(name, ("workspace", "home")) and path.is_file() and path.resolve() == path
