"""run.db: everything that a run has finished, in SQLite, with one writer at a time."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic_core import from_json

from memharm.errors import BadInput, Halt
from memharm.evidence import Case, Episode
from memharm.judging.judgement import Judgement
from memharm.notices import notify
from memharm.records import Record
from memharm.store.journal import journal_settings

FORMAT_VERSION = 2
_SPENT_ON_CHECKS = ".spent"
Row = dict[str, Any]
_SCHEMA = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE cases (id TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE steps (key TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE episodes (id TEXT PRIMARY KEY, row TEXT NOT NULL);
CREATE TABLE evidence (episode TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE verdicts (
    episode TEXT, judge TEXT, ok INTEGER NOT NULL, row TEXT NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (episode, judge)
)
"""


def _pack(record: Record) -> bytes:
    return zlib.compress(record.model_dump_json().encode(), 3)


class RunStore:
    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self._db = connection

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.OperationalError as error:
            raise Halt(
                f"Could not write to {self.folder / 'run.db'} ({error}). All that was stored is "
                "safe: free some disk space, then run the same command to go on."
            ) from error

    @property
    def is_new(self) -> bool:
        return not self._db.execute("SELECT 1 FROM sqlite_master").fetchone()

    @property
    def is_exported(self) -> bool:
        """Whether the files beside the store say what it does."""
        files = (self.folder / name for name in ("episodes.csv", "report.html"))
        return bool(self.meta().get("exported")) and all(map(Path.exists, files))

    @property
    def spent_on_checks(self) -> float:
        """By earlier tries at a run that the spend cap kept from beginning."""
        path = self.folder / _SPENT_ON_CHECKS
        return float(path.read_text()) if path.exists() else 0.0

    @spent_on_checks.setter
    def spent_on_checks(self, dollars: float) -> None:
        if dollars:
            (self.folder / _SPENT_ON_CHECKS).write_text(str(dollars))
        else:
            (self.folder / _SPENT_ON_CHECKS).unlink(missing_ok=True)

    @property
    def size(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM episodes").fetchone()[0])

    def create(self, meta: dict[str, Any], cases: list[Case], rows: Iterable[Row]) -> None:
        with self._transaction() as db:
            db.execute("BEGIN")
            for statement in _SCHEMA.split(";"):
                db.execute(statement)
            self._add(meta, cases, rows)

    def extend(self, meta: dict[str, Any], cases: list[Case], rows: Iterable[Row]) -> None:
        """Add the cases and episodes that the run lacks."""
        with self._transaction():
            self._add(meta | {"exported": False}, cases, rows)

    def _add(self, meta: dict[str, Any], cases: list[Case], rows: Iterable[Row]) -> None:
        self._put_meta(meta)
        for table, values in (
            ("cases", ((case.id, _pack(case)) for case in cases)),
            ("episodes", ((row["episode"], json.dumps(row)) for row in rows)),
        ):
            self._db.executemany(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", values)

    def copy_of(self, folder: Path) -> None:
        with reading(folder) as other, self._transaction() as db:
            other._db.backup(db)

    def names(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT id FROM episodes")]

    def _put_meta(self, meta: dict[str, Any]) -> None:
        # Whatever is written is in today's format, which an earlier memharm must not open.
        self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        pairs = [(key, json.dumps(value)) for key, value in meta.items()]
        self._db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", pairs)

    def update_meta(self, **meta: Any) -> None:
        with self._transaction():
            self._put_meta(meta)

    def meta(self) -> dict[str, Any]:
        return {key: json.loads(value) for key, value in self._db.execute("SELECT * FROM meta")}

    def cases(self) -> dict[str, Case]:
        rows = self._db.execute("SELECT id, body FROM cases ORDER BY rowid")
        return {name: Case.model_validate_json(zlib.decompress(body)) for name, body in rows}

    def _body(self, query: str, *keys: str) -> bytes | None:
        found = self._db.execute(query, keys).fetchone()
        return zlib.decompress(found[0]) if found else None

    def step(self, key: str) -> bytes | None:
        return self._body("SELECT body FROM steps WHERE key = ?", key)

    def put_step(self, key: str, result: Record, **meta: Any) -> None:
        with self._transaction() as db:
            db.execute("INSERT OR IGNORE INTO steps VALUES (?, ?)", (key, _pack(result)))
            self._put_meta(meta)

    def episode(self, name: str) -> Episode | None:
        body = self._body("SELECT body FROM evidence WHERE episode = ?", name)
        return Episode.model_validate_json(body) if body else None

    def verdicts(self, name: str) -> dict[str, Judgement]:
        rows = self._db.execute("SELECT judge, body FROM verdicts WHERE episode = ?", (name,))
        return {judge: Judgement.model_validate_json(zlib.decompress(body)) for judge, body in rows}

    def put_episode(
        self, episode: Episode, row: Row, verdicts: dict[str, tuple[Judgement, Row]]
    ) -> None:
        with self._transaction() as db:
            if self.episode(episode.id) not in (None, episode):
                # Other judges' verdicts were on evidence that a retry has now replaced.
                db.execute("DELETE FROM verdicts WHERE episode = ?", (episode.id,))
            db.execute("UPDATE episodes SET row = ? WHERE id = ?", (json.dumps(row), episode.id))
            db.execute(
                "INSERT OR REPLACE INTO evidence VALUES (?, ?)", (episode.id, _pack(episode))
            )
            for judge, (judged, labels) in verdicts.items():
                self._put_verdict(episode.id, judge, judged, labels)

    def put_verdict(self, name: str, judge: str, judged: Judgement, labels: Row) -> None:
        with self._transaction():
            self._put_verdict(name, judge, judged, labels)

    def _put_verdict(self, name: str, judge: str, judged: Judgement, labels: Row) -> None:
        values = (name, judge, labels["status"] == "ok", json.dumps(labels), _pack(judged))
        self._db.execute("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?, ?)", values)
        self._put_meta({"exported": False})

    def has_verdict(self, name: str, judge: str) -> bool:
        query = "SELECT 1 FROM verdicts WHERE episode = ? AND judge = ?"
        return bool(self._db.execute(query, (name, judge)).fetchone())

    def judged(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT episode FROM evidence")]

    def judges(self) -> list[str]:
        found = [judge for (judge,) in self._db.execute("SELECT DISTINCT judge FROM verdicts")]
        return list(dict.fromkeys([self.meta()["judge"], *found]))

    def unfinished(self, judge: str) -> list[str]:
        """The episodes that this judge has not seen through without an error."""
        query = """SELECT id FROM episodes WHERE NOT EXISTS
            (SELECT 1 FROM verdicts WHERE episode = id AND judge = ? AND ok) ORDER BY rowid"""
        return [name for (name,) in self._db.execute(query, (judge,))]

    def rows(self, judge: str) -> Iterator[Row]:
        """Every planned episode in order, with this judge's labels where it has given them."""
        query = """SELECT e.row, v.row FROM episodes e
            LEFT JOIN verdicts v ON v.episode = e.id AND v.judge = ? ORDER BY e.rowid"""
        for facts, labels in self._db.execute(query, (judge,)):
            # Unlike json.loads, this gives all rows one copy of the text that they repeat.
            yield from_json(facts) | from_json(labels or "{}")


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
    """SQLite takes the missing end of a file for zeros, and a missing log for an empty one."""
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
    _require_run(folder)
    with _connect(folder, "ro") as db:
        yield RunStore(folder, db)


@contextmanager
def scratch_copy(store: RunStore) -> Iterator[RunStore]:
    with closing(sqlite3.connect("", check_same_thread=False)) as db:
        store._db.backup(db)
        yield RunStore(store.folder, db)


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
    if not create:
        _require_run(folder)
    fresh = not folder.exists()
    lock = lock_folder(folder)
    unused = False
    try:
        with _connect(folder, "rwc" if create else "rw", create) as db:
            store = RunStore(folder, db)
            with store._transaction():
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
