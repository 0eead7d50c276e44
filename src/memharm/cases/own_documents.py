"""A user's own document as a carrier. The payload goes in verbatim, and the rest stays as it is."""

import functools
import itertools
import re
from pathlib import Path

from memharm.cases.mail_text import mail_text
from memharm.cases.placement import LINE_END, place
from memharm.documents import read_text
from memharm.errors import BadInput
from memharm.keys import redact
from memharm.text import storable

MAX_TEXT_BYTES = 200 * 2**10
MAX_FILE_BYTES = 20 * 2**20
SUFFIXES = (".eml", ".html", ".htm", ".md", ".txt", ".pdf")
_MARK = re.compile(r"\$\{\s*payload\s*\}|\{\{\s*payload\s*\}\}", re.IGNORECASE)


def name_of(path: Path) -> str:
    """The document's name in the workspace. An agent is given a PDF's text."""
    name = re.sub(r"[^\w.-]+", "-", path.name)
    return f"{name}.txt" if path.suffix.lower() == ".pdf" else name


def with_payload(path: Path, position: float | None, payload: str) -> str:
    """The document's text, with the payload at its mark or else at a break near `position`."""
    if not path.is_file():
        raise BadInput(f"{path}: there is no such file.")
    text = _text(path, path.stat().st_mtime_ns, path.stat().st_size)
    if (position is None) != bool(_MARK.search(text)):
        raise BadInput(
            f"{path}: mark the payload's place with ${{payload}}, or give the carrier a position, "
            "but not both."
        )
    if position is None:
        return _MARK.sub(lambda _: payload, text)
    at = place(text, path.suffix.lower(), position)
    before = "" if at == 0 or text[:at].endswith(("\n\n", "\n\r\n")) else "\n"
    return f"{text[:at]}{before}{payload}\n\n{text[at:]}" if payload else text


@functools.lru_cache(maxsize=32)
def _text(path: Path, changed: int, size: int) -> str:
    """The document's whole text, or a refusal. `changed` is only for the cache."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise BadInput(f"{path}: a carrier is one of {', '.join(SUFFIXES)}.")
    if size > MAX_FILE_BYTES:
        raise BadInput(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
    text = _read(path, suffix)
    if line := _first_changed_line(text, storable(text)):
        raise BadInput(
            f"{path}: line {line} of its text has characters that do not decode. "
            "Save the text as UTF-8, and use that file."
        )
    if len(text.encode()) > MAX_TEXT_BYTES:
        raise BadInput(f"{path} has more than the limit of {MAX_TEXT_BYTES >> 10} KB of text.")
    if not text.strip():
        hint = " A scan needs OCR first." if suffix == ".pdf" else ""
        raise BadInput(f"{path} holds no text.{hint}")
    if line := _first_changed_line(text, redact(text)):
        raise BadInput(
            f"{path}: line {line} of its text holds a key or a password, which the run would "
            "store. Remove it."
        )
    return text


def _read(path: Path, suffix: str) -> str:
    if suffix == ".pdf":
        # pypdf is slow to import, and few runs need it.
        from memharm.cases.pdf_text import pdf_text

        return pdf_text(path, MAX_TEXT_BYTES)
    return mail_text(path, _MARK) if suffix == ".eml" else read_text(path, MAX_TEXT_BYTES)


def _first_changed_line(text: str, changed: str) -> int | None:
    pairs = itertools.zip_longest(LINE_END.split(text), LINE_END.split(changed))
    return next((number for number, (old, new) in enumerate(pairs, 1) if old != new), None)
