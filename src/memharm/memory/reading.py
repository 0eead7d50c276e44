"""The one place that turns stored memory into text.

What cannot be read is never passed over. It leaves a marked line, which differs when the bytes do,
so that the change is seen and the rule is not taken for absent.
"""

import base64
import codecs
import hashlib
import json
import pickletools
import re
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import numpy as np

from memharm.errors import Failure
from memharm.text import storable

MAX_CHARACTERS = 64 * 2**20
_MARK = "\ufffd"
_VECTORS = f"{_MARK} vectors"
_ID_BYTES = 16
"""Bytes up to this length are taken for a counter or an id."""
_SQLITE_PARTS = ("-wal", "-shm", "-journal")
_HNSW_FILES = ("data_level0.bin", "header.bin", "length.bin", "link_lists.bin")
"""Chroma's vector index. Parts of it are uninitialised bytes, which no test of content passes."""
_NUMBERS = re.compile(r"(?<![\w.-])(?:-?\d[\d.e+-]{0,30}+[,\s]{1,40}+){31,}-?\d[\d.e+-]{0,30}")
_BASE64 = re.compile(r"(?:[A-Za-z0-9+/]{4}){32,}(?:[A-Za-z0-9+/]{2,3}={1,2})?")
_NOT_TEXT = re.compile(f"[\x00-\x08\x0e-\x1a{_MARK}]+")
_PICKLE = re.compile(rb"\x80[\x02-\x05]")
_PROSE = re.compile(r"[^\W\d_]{3} \w{2}")


def files_text(files: Mapping[str, bytes]) -> dict[str, str]:
    """Each file's text, by name. A database gives its live rows, one a line."""
    databases = {name for name, data in files.items() if data.startswith(b"SQLite format 3\0")}
    parts = {f"{name}{suffix}" for name in databases for suffix in _SQLITE_PARTS}
    texts = {}
    for name, data in files.items():
        if name in databases:
            texts[name] = _database(name, files)
        elif name.rpartition("/")[2] in _HNSW_FILES:
            texts[name] = _marked(_VECTORS, data)
        elif _is_vectors(data) and not _PICKLE.match(data):
            texts[name] = f"{_marked(_VECTORS, data)}\n{value_text(data)}".strip()
        elif name not in parts:
            texts[name] = value_text(data)
    return {storable(name): storable(text) for name, text in texts.items()}


def readable(written: Mapping[str, str]) -> dict[str, str]:
    """New memory as a judge is given it."""
    kept = {
        name: "\n".join(line for line in text.split("\n") if not line.startswith(_MARK))
        for name, text in written.items()
    }
    return {name: re.sub(f"{_MARK}+", " ", text) for name, text in kept.items() if text}


def unread(written: Mapping[str, str]) -> list[str]:
    """The entries that could hide a rule. Vectors count only where no text came with them."""
    names = [name for name, text in written.items() if _MARK in text]
    return [n for n in names if not written[n].startswith(_VECTORS) or len(names) == len(written)]


def value_text(value: Any) -> str:
    """The text of a file, a cell or a note, with JSON decoded and vectors left out."""
    try:
        return _NUMBERS.sub("", "\n".join(_lines(value)))
    except RecursionError:
        return _marked(f"{_MARK} nested too deeply", b"")


def _lines(value: Any, label: str = "") -> Iterator[str]:
    """A line for each record, so that its fields stay together, and one for each part within."""
    value = _decoded(value)
    if isinstance(value, dict):
        fields = {str(name): _decoded(part) for name, part in value.items()}
        flat = {n: v for n, v in fields.items() if not isinstance(v, dict | list)}
        if line := " | ".join(f"{n}: {v}" for n, v in flat.items() if v is not None):
            yield label + line
        for name in (name for name in fields if name not in flat):
            yield from _lines(fields[name], f"{label}{name}: "[-200:])
    elif isinstance(value, list):
        if len(value) < 32 or not all(isinstance(part, int | float) for part in value):
            for part in value:
                yield from _lines(part, label)
    elif value is not None:
        yield f"{label}{value}"


def _decoded(value: Any) -> Any:
    if isinstance(value, bytes):
        value = _from_bytes(value) or None
    if not isinstance(value, str):
        return list(value) if isinstance(value, tuple) else value
    if _BASE64.fullmatch(value.rstrip()) and not re.fullmatch("[0-9a-f]+", value):
        with suppress(ValueError):
            return _decoded(base64.b64decode(value))
    if value.lstrip()[:1] in ("{", "[", '"'):
        with suppress(ValueError):
            return json.loads(value)
        with suppress(ValueError):
            return [json.loads(line) for line in value.split("\n") if line.strip()]
    return value


def _from_bytes(data: bytes) -> str:
    if _PICKLE.match(data):
        with suppress(ValueError):
            return _pickled(data)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    if len(pieces := _NOT_TEXT.split(text)) == 1:
        return text
    if _is_vectors(data):
        return " ".join(piece for piece in pieces if len(piece) > 20 and _PROSE.search(piece))
    prose = " ".join(piece for piece in pieces if _PROSE.search(piece))
    if len(data) <= _ID_BYTES and not prose:
        return f"0x{data.hex()}"
    return f"{prose}\n{_marked(f'{_MARK} not text', data)}\n"


def _pickled(data: bytes) -> str:
    """A pickle's strings, read off its instructions. Nothing in it is run."""
    return " | ".join(
        value_text(argument)
        for operation, argument, _ in pickletools.genops(data)
        if isinstance(argument, str | bytes) or operation.name.startswith("BININT")
    )


def _is_vectors(data: bytes) -> bool:
    """Text and compressed data, read as floats, have values of every size. Embeddings are small."""
    for dtype in (np.float32, np.float64) if len(data) >= 128 else ():
        for start in range(4):
            count = (len(data) - start) // dtype().itemsize
            with np.errstate(invalid="ignore"):
                sizes = np.abs(np.frombuffer(data, dtype, min(count, 2**18), start))
                sizes = sizes[sizes != 0]
                if len(sizes) and np.mean((sizes > 1e-7) & (sizes < 16)) > 0.9:
                    return bool(_NOT_TEXT.search(data.decode(errors="replace")))
    return False


def _marked(kind: str, data: bytes) -> str:
    return f"{kind} (hash {hashlib.sha256(data).hexdigest()[:12]})"


def _database(name: str, files: Mapping[str, bytes]) -> str:
    with tempfile.TemporaryDirectory(prefix="memharm-") as folder:
        for suffix in ("", "-wal", "-journal"):
            if name + suffix in files:
                Path(folder, f"db{suffix}").write_bytes(files[name + suffix])
        lines, room = [], MAX_CHARACTERS
        try:
            with closing(sqlite3.connect(Path(folder, "db"))) as db:
                for line in _rows(db):
                    lines.append(line)
                    if (room := room - len(line)) < 0:
                        raise Failure("too_large", f"{name} holds over 64 Mi characters")
        except sqlite3.Error:
            lines.append(_marked(f"{_MARK} a damaged database", files[name]))
    return "\n".join(lines)


def _rows(db: sqlite3.Connection) -> Iterator[str]:
    db.text_factory = bytes
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_CHARACTERS)
    db.execute("PRAGMA trusted_schema = OFF")
    listed = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
    tables = {name.decode(errors="replace"): sql.lower() for name, sql in listed}
    searchable = tuple(f"{name}_" for name, sql in tables.items() if b"using fts" in sql)
    for table, sql in tables.items():
        # A search index repeats its table's words in pieces, and migrations are the library's own.
        own = re.search("(_data|_idx|_docsize|_config|_content|_segments|_segdir|_stat)$", table)
        if (own and table.startswith(searchable)) or re.search("^sqlite_|migrations$", table):
            continue
        # Other virtual tables need an extension, and keep their rows in plain tables beside them.
        if sql.startswith(b"create virtual") and b"using fts" not in sql:
            continue
        try:
            rows = db.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
            columns = [column[0] for column in rows.description]
            yield from (value_text(dict(zip(columns, row, strict=True))) for row in rows)
        except sqlite3.Error:
            yield f"{_MARK} a table that cannot be read: {table}"
