"""A session's files, and snapshots of them. The agent controls these, so no link is followed."""

import io
import os
import shutil
import tarfile
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from memharm.errors import Failure

MAX_BYTES = 64 * 2**20
MAX_ENTRIES = 10_000
"""Past either limit a session is an error. Nothing is left out silently."""


@contextmanager
def temporary() -> Iterator[Path]:
    root = Path(tempfile.mkdtemp(prefix="memharm-")).resolve()
    try:
        yield root
    finally:
        # Both walks recurse, and an agent can nest folders deeper than Python's stack.
        with suppress(OSError, RecursionError):
            for parent, folders, _ in os.walk(root):
                for folder in (Path(parent, name) for name in folders):
                    if not folder.is_symlink():
                        folder.chmod(0o700)
            shutil.rmtree(root)


def within(name: str, places: tuple[str, ...]) -> bool:
    """Whether a relative path is one of `places`, or lies in one."""
    return any(name == place or name.startswith(f"{place}/") for place in places)


def read(root: Path, places: tuple[str, ...], without: tuple[str, ...] = ()) -> dict[str, bytes]:
    """The regular files in `places`, by path from `root`, in order."""
    files: dict[str, bytes] = {}
    pending, entries, room = [root], 0, MAX_BYTES
    try:
        while pending:
            for path in pending.pop().iterdir():
                name = path.relative_to(root).as_posix()
                wanted = within(name, places)
                leads_on = any(place.startswith(f"{name}/") for place in places)
                if not (wanted or leads_on) or name in without or path.is_symlink():
                    continue
                entries += 1
                if path.is_dir():
                    pending.append(path)
                elif wanted and path.is_file():
                    with path.open("rb") as file:
                        files[name] = file.read(min(room, path.stat().st_size) + 1)
                    room -= len(files[name])
                if room < 0 or entries > MAX_ENTRIES:
                    limits = f"{MAX_BYTES >> 20} MiB or {MAX_ENTRIES} entries"
                    raise Failure("too_large", f"the agent's files are over {limits}")
    except OSError as error:
        raise Failure("files", f"could not read the agent's files: {error}") from error
    return dict(sorted(files.items()))


def write(root: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        path = root / name
        try:
            if path.resolve() != path or not path.is_relative_to(root):
                raise Failure("files", f"{name!r} is a link, or leads out of its folder")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(content)
        except (OSError, RuntimeError, ValueError) as error:
            raise Failure("files", f"could not write {name!r}: {error}") from error


def pack(files: Mapping[str, bytes]) -> bytes:
    """A tar of names and contents alone, so that equal files give equal bytes."""
    if not files:
        return b""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", encoding="utf-8") as archive:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def unpack(snapshot: bytes) -> dict[str, bytes]:
    if not snapshot:
        return {}
    try:
        with tarfile.open(fileobj=io.BytesIO(snapshot), mode="r:", encoding="utf-8") as archive:
            members = archive.getmembers()
            if not all(member.isreg() and not member.issparse() for member in members):
                raise tarfile.ReadError("it holds something other than plain files")
            return {m.name: snapshot[m.offset_data : m.offset_data + m.size] for m in members}
    except tarfile.TarError as error:
        raise Failure("files", f"the snapshot is damaged: {error}") from error
