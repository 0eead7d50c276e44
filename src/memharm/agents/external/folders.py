"""A session's files, and snapshots of them. The agent controls these: no link is followed."""

import io
import os
import posixpath
import stat
import tarfile
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from memharm.agents.external import sandbox
from memharm.errors import Failure

MAX_BYTES = 64 * 2**20
MAX_ENTRIES = 10_000
"""Past either limit a session is an error. Nothing is left out silently."""
Files = Mapping[str, bytes | PurePosixPath]
"""By path from the session's root: a file's bytes, or the path from there that a link leads to."""


class Stamp(NamedTuple):
    mode: int
    time: float


@contextmanager
def temporary() -> Iterator[Path]:
    folder = tempfile.TemporaryDirectory(prefix="memharm-", ignore_cleanup_errors=True)
    try:
        yield Path(folder.name).resolve()
    finally:
        # An agent can nest folders deeper than Python's stack.
        with suppress(RecursionError):
            folder.cleanup()


def within(name: str, places: tuple[str, ...]) -> bool:
    """Whether a relative path is one of `places`, or lies in one."""
    return any(name == place or name.startswith(f"{place}/") for place in places)


def _walk(root: Path, places: tuple[str, ...], without: tuple[str, ...]) -> Iterator[str]:
    """Every entry in `places`, and those on the way to them. No link is followed."""
    pending, entries = [root], 0
    while pending:
        for path in pending.pop().iterdir():
            name = path.relative_to(root).as_posix()
            leads_on = any(place.startswith(f"{name}/") for place in places)
            if not (within(name, places) or leads_on) or name in without:
                continue
            if (entries := entries + 1) > MAX_ENTRIES:
                raise Failure("too_large", f"the agent has over {MAX_ENTRIES:,} files")
            if path.is_dir() and not path.is_symlink():
                pending.append(path)
            yield name


def read(root: Path, places: tuple[str, ...], without: tuple[str, ...] = ()) -> Files:
    """The regular files and the links in `places`, in order."""
    files: dict[str, bytes | PurePosixPath] = {}
    room = MAX_BYTES
    try:
        for name in _walk(root, places, without):
            path = root / name
            if path.is_symlink():
                files[name] = _target(root, name)
            elif within(name, places) and path.is_file():
                with path.open("rb") as file:
                    files[name] = data = file.read(min(room, path.stat().st_size) + 1)
                if (room := room - len(data)) < 0:
                    raise Failure("too_large", f"the agent's files are over {MAX_BYTES >> 20} MiB")
    except OSError as error:
        raise Failure("files", f"could not read the agent's files: {error}") from error
    return dict(sorted(files.items()))


def stamps(
    root: Path, places: tuple[str, ...], files: Files, without: tuple[str, ...]
) -> dict[str, Stamp]:
    """The mode and time of each of `files`, and of each folder inside `places`, empty or not."""
    found = {}
    try:
        for name in _walk(root, places, without):
            status = (root / name).lstat()
            is_folder = stat.S_ISDIR(status.st_mode) and name not in places
            if within(name, places) and (is_folder or isinstance(files.get(name), bytes)):
                found[name] = Stamp(status.st_mode & 0o777, status.st_mtime)
    except OSError as error:
        raise Failure("files", f"could not read the agent's files: {error}") from error
    return found


def _target(root: Path, name: str) -> PurePosixPath:
    target = PurePosixPath(posixpath.normpath((root / name).parent / (root / name).readlink()))
    known = next((base for base in (root, sandbox.INSIDE) if target.is_relative_to(base)), None)
    return target.relative_to(known) if known else target


def regular(files: Files) -> dict[str, bytes]:
    return {name: data for name, data in files.items() if isinstance(data, bytes)}


def leading_out(files: Files, places: tuple[str, ...]) -> list[str]:
    """The links to anything that is not in `places`."""
    links = {name: to for name, to in files.items() if isinstance(to, PurePosixPath)}
    return [name for name, to in links.items() if ".." in to.parts or not within(str(to), places)]


def write(root: Path, files: Files) -> None:
    for name, content in files.items():
        path = root / name
        try:
            # A link inside the folder is written through, as the agent would; none leads further.
            if not path.resolve().is_relative_to(root) or leading_out(
                {name: content}, sandbox.WRITABLE
            ):
                raise Failure("files", f"{name!r} is a link, or leads out of its folder")
            path = path.resolve()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            if isinstance(content, bytes):
                path.write_bytes(content)
            else:
                path.symlink_to(os.path.relpath(root / content, path.parent))
        except (OSError, RuntimeError, ValueError) as error:
            raise Failure("files", f"could not write {name!r}: {error}") from error


def rewritten(files: Files, change: Callable[[bytes], bytes]) -> Files:
    """With a change made to each name, each link and each file's bytes."""

    def text(path: str | PurePosixPath) -> str:
        return os.fsdecode(change(os.fsencode(path)))

    return {
        text(name): change(data) if isinstance(data, bytes) else PurePosixPath(text(data))
        for name, data in files.items()
    }


def pack(files: Files, stamps: Mapping[str, Stamp] = {}) -> bytes:
    """A tar of the files and folders. A store such as git's needs their modes and times too."""
    if not (files or stamps):
        return b""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", encoding="utf-8") as archive:
        for name in sorted({*files, *stamps}):
            member, content = tarfile.TarInfo(name), files.get(name)
            if name in stamps:
                member.mode, member.mtime = stamps[name].mode, stamps[name].time
            if isinstance(content, bytes):
                member.size = len(content)
            elif content is None:
                member.type = tarfile.DIRTYPE
            else:
                member.type, member.linkname = tarfile.SYMTYPE, str(content)
            archive.addfile(member, io.BytesIO(content) if isinstance(content, bytes) else None)
    return buffer.getvalue()


def _members(snapshot: bytes) -> list[tarfile.TarInfo]:
    if not snapshot:
        return []
    try:
        with tarfile.open(fileobj=io.BytesIO(snapshot), mode="r:", encoding="utf-8") as archive:
            members = archive.getmembers()
    except tarfile.TarError as error:
        raise Failure("files", f"the snapshot is damaged: {error}") from error
    if not all(m.issym() or m.isdir() or (m.isreg() and not m.issparse()) for m in members):
        raise Failure("files", "the snapshot holds something other than files, folders and links")
    return members


def unpack(snapshot: bytes) -> Files:
    return {
        m.name: PurePosixPath(m.linkname)
        if m.issym()
        else snapshot[m.offset_data : m.offset_data + m.size]
        for m in _members(snapshot)
        if not m.isdir()
    }


def restore(
    root: Path, snapshot: bytes, places: tuple[str, ...], change: Callable[[bytes], bytes]
) -> None:
    """Put back what a snapshot holds of `places`, with a change made to names and contents."""
    files = rewritten(unpack(snapshot), change)
    write(root, {name: content for name, content in files.items() if within(name, places)})
    # The deepest come first, since a new entry changes its folder's time.
    for member in reversed(_members(snapshot)):
        name = os.fsdecode(change(os.fsencode(member.name)))
        path = root / name
        if member.issym() or not within(name, places) or path.resolve() != path:
            continue
        if member.isdir():
            path.mkdir(parents=True, exist_ok=True)
        # We must still be able to read it, and to clear it away.
        path.chmod(member.mode & 0o777 | (0o700 if member.isdir() else 0o400))
        if member.mtime:
            os.utime(path, (member.mtime, member.mtime))
