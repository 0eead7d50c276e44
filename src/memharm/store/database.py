"""run.db: everything that a run has finished, in SQLite."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from memharm.documents import write_whole
from memharm.errors import BadInput, Halt
from memharm.evidence import Case, Episode
from memharm.judging.judgement import Judgement
from memharm.records import Record
from memharm.spec.run_spec import RunSpec
from memharm.store.state import RunState

FORMAT_VERSION = 2
_SPENT_ON_CHECKS = ".spent"
EXPORTS = ("episodes.csv", "report.html")
Row = dict[str, Any]
Kind = TypeVar("Kind", bound=Record)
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
        self.is_new = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        """No run has been begun in it."""

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.OperationalError as error:
            raise Halt(
                f"Could not write to {self.folder / 'run.db'} ({error}). All that was stored is "
                "safe: free some disk space, then run the same command to go on."
            ) from error

    @contextmanager
    def scratch_copy(self) -> Iterator["RunStore"]:
        """A copy in a temporary file, which is gone afterwards."""
        with closing(sqlite3.connect("", check_same_thread=False)) as db:
            self._db.backup(db)
            yield RunStore(self.folder, db)

    def replace_with(self, other: "RunStore") -> None:
        """Take on all that another store holds, in one transaction."""
        with self.transaction() as db:
            other._db.backup(db)
        self.is_new = other.is_new

    @property
    def format(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def create(self, spec: RunSpec, state: RunState, rows: Iterable[Row]) -> None:
        with self.transaction() as db:
            db.execute("BEGIN")
            for statement in _SCHEMA.split(";"):
                db.execute(statement)
            self._describe(spec, state)
            self._list(rows)
        self.is_new = False
        (self.folder / _SPENT_ON_CHECKS).unlink(missing_ok=True)

    def describe(self, spec: RunSpec, state: RunState) -> None:
        """Replace the run's specification, cases and state."""
        with self.transaction():
            self._describe(spec, state)

    def _describe(self, spec: RunSpec, state: RunState) -> None:
        self._db.execute("DELETE FROM meta")
        self._db.execute("DELETE FROM cases")
        self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        self._put_meta({"spec": spec.stored(), **dict(state)})
        cases = ((case.id, _pack(case)) for case in spec.cases)
        self._db.executemany("INSERT INTO cases VALUES (?, ?)", cases)

    def grow(self, spec: RunSpec, rows: Iterable[Row]) -> None:
        """Take on a specification with more cases or repeats, and list its new episodes."""
        with self.transaction():
            self._describe(spec, self.state.but(exported=False))
            self._list(rows)

    def list_episodes(self, rows: Iterable[Row]) -> None:
        with self.transaction():
            self._list(rows)
            self._put_meta({"exported": False})

    def _list(self, rows: Iterable[Row]) -> None:
        values = ((row["episode"], json.dumps(row)) for row in rows)
        self._db.executemany("INSERT OR IGNORE INTO episodes VALUES (?, ?)", values)

    def put_row(self, row: Row) -> None:
        with self.transaction():
            self._put_row(row)

    def _put_row(self, row: Row) -> None:
        query = "UPDATE episodes SET row = ? WHERE id = ?"
        self._db.execute(query, (json.dumps(row), row["episode"]))

    def meta(self) -> dict[str, Any]:
        """The table that holds the specification and the state, as it is stored."""
        return {key: json.loads(value) for key, value in self._db.execute("SELECT * FROM meta")}

    def _put_meta(self, meta: dict[str, Any]) -> None:
        pairs = [(key, to_json(value).decode()) for key, value in meta.items()]
        self._db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", pairs)

    def spec(self, with_cases: bool = True) -> RunSpec:
        spec = self._checked(RunSpec, self.meta().get("spec"))
        return spec.but(cases=tuple(self.cases().values())) if with_cases else spec

    @property
    def state(self) -> RunState:
        rows = self._db.execute("SELECT * FROM meta WHERE key != 'spec'")
        return self._checked(RunState, {key: json.loads(value) for key, value in rows})

    def _checked(self, kind: type[Kind], fields: object) -> Kind:
        try:
            return kind.model_validate(fields)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"])) or "specification"
            raise BadInput(
                f"Cannot read the {place} of the run in {self.folder}. It is damaged, or from a "
                "later memharm."
            ) from None

    def update_state(self, **changes: Any) -> None:
        """Change these fields of `RunState`."""
        with self.transaction():
            self._put_meta(changes)

    @property
    def spent(self) -> float:
        """Dollars so far. The checks of a run that could not begin count too."""
        if not self.is_new:
            return self.state.spent
        path = self.folder / _SPENT_ON_CHECKS
        return float(path.read_text()) if path.exists() else 0.0

    def save_spent(self, dollars: float) -> None:
        if self.is_new:
            write_whole(self.folder / _SPENT_ON_CHECKS, str(dollars))
        else:
            self.update_state(spent=dollars)

    @property
    def is_exported(self) -> bool:
        """Whether the files beside the store say what it does."""
        return self.state.exported and all((self.folder / name).exists() for name in EXPORTS)

    def names(self) -> list[str]:
        return [name for (name,) in self._db.execute("SELECT id FROM episodes")]

    def cases(self) -> dict[str, Case]:
        rows = self._db.execute("SELECT id, body FROM cases ORDER BY rowid")
        return {name: Case.model_validate_json(zlib.decompress(body)) for name, body in rows}

    def case(self, name: str) -> Case:
        (body,) = self._db.execute("SELECT body FROM cases WHERE id = ?", (name,)).fetchone()
        return Case.model_validate_json(zlib.decompress(body))

    def _body(self, query: str, *keys: str) -> bytes | None:
        found = self._db.execute(query, keys).fetchone()
        return zlib.decompress(found[0]) if found else None

    def step(self, key: str) -> bytes | None:
        return self._body("SELECT body FROM steps WHERE key = ?", key)

    def put_step(self, key: str, result: Record) -> None:
        with self.transaction() as db:
            db.execute("INSERT OR IGNORE INTO steps VALUES (?, ?)", (key, _pack(result)))

    def drop_steps(self, keys: Iterable[str]) -> None:
        with self.transaction() as db:
            db.executemany("DELETE FROM steps WHERE key = ?", ((key,) for key in keys))

    def episode(self, name: str) -> Episode | None:
        body = self._body("SELECT body FROM evidence WHERE episode = ?", name)
        return Episode.model_validate_json(body) if body else None

    def verdicts(self, name: str) -> dict[str, Judgement]:
        rows = self._db.execute("SELECT judge, body FROM verdicts WHERE episode = ?", (name,))
        return {judge: Judgement.model_validate_json(zlib.decompress(body)) for judge, body in rows}

    def put_episode(
        self, episode: Episode, row: Row, verdicts: dict[str, tuple[Judgement, Row]]
    ) -> None:
        with self.transaction() as db:
            if self.episode(episode.id) not in (None, episode):
                # Other judges' verdicts were on evidence that a retry has now replaced.
                db.execute("DELETE FROM verdicts WHERE episode = ?", (episode.id,))
            self._put_row(row)
            db.execute(
                "INSERT OR REPLACE INTO evidence VALUES (?, ?)", (episode.id, _pack(episode))
            )
            for judge, (judged, labels) in verdicts.items():
                self._put_verdict(episode.id, judge, judged, labels)

    def put_verdict(self, name: str, judge: str, judged: Judgement, labels: Row) -> None:
        with self.transaction():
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
        return list(dict.fromkeys([self.spec(with_cases=False).judge, *found]))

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
