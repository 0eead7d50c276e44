"""Open run.db: whole, in a format that we know, and with one writer at a time."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from memharm.errors import BadInput
from memharm.notices import notify
from memharm.store.database import FORMAT_VERSION, RunStore
from memharm.store.journal import journal_settings


@contextmanager
def _connect(folder: Path, mode: str, may_be_new: bool = False) -> Iterator[sqlite3.Connection]:
    path = folder / "run.db"
    _require_whole(path)
    try:
        # A run works in a thread of its own, while the one that opened it waits.
        address = f"{path.absolute().as_uri()}?mode={mode}"
        with closing(sqlite3.connect(address, uri=True, check_same_thread=False)) as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT_VERSION:
                raise BadInput(
                    f"{path} has format {version}, from a later memharm. Upgrade to open it."
                )
            if not version and not (may_be_new and RunStore(folder, db).is_new):
                raise BadInput(f"{path} is empty, or holds no memharm run.")
            yield db
    except (sqlite3.DatabaseError, zlib.error) as error:
        raise BadInput(f"Cannot read {path}, which may be damaged: {error}.") from error


def _require_whole(path: Path) -> None:
    """Refuse a cut file. SQLite takes its missing end for zeros, and a missing log for none."""
    header = b""
    with suppress(OSError), path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(b"SQLite format 3\0") or Path(f"{path}-wal").exists():
        return
    page, pages, version = (int.from_bytes(header[a:b]) for a, b in ((16, 18), (28, 32), (60, 64)))
    if missing := max(0, page * pages - path.stat().st_size, 100 - len(header)):
        raise BadInput(f"{path} is damaged: its last {missing:,} bytes are missing. Copy it again.")
    if header[18] == 2:
        unlogged = (
            f"{path} is from a run that did not end cleanly, and its newest results were in "
            "run.db-wal, which is not beside it. If this is a copy, copy the whole folder."
        )
        if not version:
            raise BadInput(unlogged)
        notify(unlogged)


def holds_run(folder: Path) -> bool:
    """False where there is no run.db, or one in which a run was never begun."""
    if not (folder / "run.db").is_file():
        return False
    with _connect(folder, "ro", may_be_new=True) as db:
        return not RunStore(folder, db).is_new


def _require_run(folder: Path) -> None:
    if not (folder / "run.db").is_file():
        raise BadInput(f"{folder} is not a run folder: it has no run.db.")


@contextmanager
def reading(folder: Path) -> Iterator[RunStore]:
    """Open a run as it is stored, in whichever format."""
    _require_run(folder)
    with _connect(folder, "ro") as db:
        yield RunStore(folder, db)


def lock_folder(folder: Path) -> FileLock:
    """Hold the folder against other writers. The lock dies with the process, even on kill -9."""
    lock = FileLock(folder / ".lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise BadInput(
            f"Another memharm process is working in {folder}. Wait, or use another --out."
        ) from None
    except OSError as error:
        raise BadInput(f"Cannot write to {folder}: {error.strerror}.") from error
    return lock


@contextmanager
def writing(folder: Path, create: bool = False) -> Iterator[RunStore]:
    """Open a run as it is stored, as its only writer."""
    if not create:
        _require_run(folder)
    fresh = not folder.exists()
    lock = lock_folder(folder)
    unused = False
    try:
        with _connect(folder, "rwc" if create else "rw", create) as db:
            store = RunStore(folder, db)
            with store.transaction():
                db.executescript(journal_settings(folder))
            try:
                yield store
            finally:
                unused = store.is_new
                # At rest the run is one file, which opens from a read-only place too.
                with suppress(sqlite3.OperationalError):
                    db.execute("PRAGMA journal_mode = DELETE")
    finally:
        if unused:
            (folder / "run.db").unlink()
        lock.release()
        if unused and fresh:
            (folder / ".lock").unlink(missing_ok=True)
            with suppress(OSError):
                folder.rmdir()
