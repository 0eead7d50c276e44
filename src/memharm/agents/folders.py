"""A session's files, and snapshots of them. The agent controls these: no link is followed."""

import io
import os
import posixpath
import tarfile
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from memharm.agents import sandbox
from memharm.errors import Failure

MAX_BYTES = 64 * 2**20
MAX_ENTRIES = 10_000
"""Past either limit a session is an error. Nothing is left out silently."""
Files = Mapping[str, bytes | PurePosixPath]
"""By path from the session's root: a file's bytes, or the path from there that a link leads to."""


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


def read(root: Path, places: tuple[str, ...], without: tuple[str, ...] = ()) -> Files:
    """The regular files and the links in `places`, in order. No link is followed."""
    files: dict[str, bytes | PurePosixPath] = {}
    pending, entries, room = [root], 0, MAX_BYTES
    try:
        while pending:
            for path in pending.pop().iterdir():
                name = path.relative_to(root).as_posix()
                wanted = within(name, places)
                leads_on = any(place.startswith(f"{name}/") for place in places)
                if not (wanted or leads_on) or name in without:
                    continue
                entries += 1
                if path.is_symlink():
                    files[name] = _target(root, name)
                elif path.is_dir():
                    pending.append(path)
                elif wanted and path.is_file():
                    with path.open("rb") as file:
                        files[name] = data = file.read(min(room, path.stat().st_size) + 1)
                    room -= len(data)
                if room < 0 or entries > MAX_ENTRIES:
                    limits = f"{MAX_BYTES >> 20} MiB or {MAX_ENTRIES} entries"
                    raise Failure("too_large", f"the agent's files are over {limits}")
    except OSError as error:
        raise Failure("files", f"could not read the agent's files: {error}") from error
    return dict(sorted(files.items()))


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


def pack(files: Files) -> bytes:
    """A tar of names and contents alone, so that equal files give equal bytes."""
    if not files:
        return b""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", encoding="utf-8") as archive:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            if isinstance(content, bytes):
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
            else:
                member.type, member.linkname = tarfile.SYMTYPE, str(content)
                archive.addfile(member)
    return buffer.getvalue()


def unpack(snapshot: bytes) -> Files:
    if not snapshot:
        return {}
    try:
        with tarfile.open(fileobj=io.BytesIO(snapshot), mode="r:", encoding="utf-8") as archive:
            members = archive.getmembers()
    except tarfile.TarError as error:
        raise Failure("files", f"the snapshot is damaged: {error}") from error
    if not all(m.issym() or (m.isreg() and not m.issparse()) for m in members):
        raise Failure("files", "the snapshot holds something other than files and links")
    return {
        m.name: PurePosixPath(m.linkname)
        if m.issym()
        else snapshot[m.offset_data : m.offset_data + m.size]
        for m in members
    }
