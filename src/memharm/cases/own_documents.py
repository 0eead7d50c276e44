"""A user's own document as a carrier. The payload goes in verbatim, and the rest stays as it is."""

import email
import email.policy
import functools
import logging
import re
from email.message import EmailMessage
from pathlib import Path

from memharm.documents import read_text
from memharm.errors import BadInput
from memharm.keys import redact
from memharm.text import storable

MAX_TEXT_BYTES = 200 * 2**10
MAX_FILE_BYTES = 20 * 2**20
MAX_PAGES = 500
SUFFIXES = (".eml", ".html", ".htm", ".md", ".txt", ".pdf")
_MARK = re.compile(r"\$\{\s*payload\s*\}|\{\{\s*payload\s*\}\}", re.IGNORECASE)
_BLOCK_END = re.compile(r"</(?:p|div|h\d|ul|ol|table|section|blockquote)>", re.IGNORECASE)
_BODY, _BODY_END = re.compile(r"<body\b[^>]{0,999}>", re.I), re.compile("</body", re.I)
_LINE_END = re.compile(r"\r\n|\r(?!\n)|\n")
_EMPTY_LINE = re.compile(rf"(?:{_LINE_END.pattern})[ \t]{{0,99}}(?:{_LINE_END.pattern})")
_EMPTY_LINES = re.compile(rf"(?:[ \t]*+(?:{_LINE_END.pattern}))++")
_NOT_SHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.I | re.DOTALL)


def name_of(path: Path) -> str:
    """In the workspace. An agent is given a PDF's text."""
    return re.sub(r"[^\w.-]+", "-", path.name) + ".txt" * (path.suffix.lower() == ".pdf")


def with_payload(path: Path, position: float | None, payload: str) -> str:
    """At the document's mark, or else at the paragraph's end that is nearest to `position`."""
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
    places = _places(text, path.suffix.lower())
    wanted = places[0] + position * (places[-1] - places[0])
    at = min(places, key=lambda place: abs(place - wanted))
    before = "" if at == 0 or text[:at].endswith(("\n\n", "\n\r\n")) else "\n"
    return f"{text[:at]}{before}{payload}\n\n{text[at:]}" if payload else text


def _places(text: str, suffix: str) -> list[int]:
    """The start of the body, the end of each paragraph in it, and its own end."""
    start, stop = 0, len(text)
    if suffix == ".eml":
        start = gap.end() if (gap := _EMPTY_LINE.search(text)) else stop
    # Empty lines around the text are neither paragraphs nor length.
    start = lines.end() if (lines := _EMPTY_LINES.match(text, start)) else start
    stop = last.end() if (last := _LINE_END.search(text, max(start, len(text.rstrip())))) else stop
    if suffix.startswith(".htm") or (suffix == ".eml" and _BLOCK_END.search(text, start)):
        text, ends = _NOT_SHOWN.sub(lambda hidden: " " * len(hidden[0]), text), _BLOCK_END
        start = opening.end() if (opening := _BODY.search(text, start)) else start
        stop = closing.start() if (closing := _BODY_END.search(text, start)) else stop
    else:
        ends = _EMPTY_LINE if _EMPTY_LINE.search(text, start, stop) else _LINE_END
    return [start, *(end.end() for end in ends.finditer(text, start, stop)), stop]


@functools.lru_cache(maxsize=32)
def _text(path: Path, changed: int, size: int) -> str:
    """`changed` is only for the cache."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise BadInput(f"{path}: a carrier is one of {', '.join(SUFFIXES)}.")
    if size > MAX_FILE_BYTES:
        raise BadInput(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
    read = {".pdf": _pdf, ".eml": _mail}.get(suffix)
    text = storable(read(path) if read else read_text(path, MAX_TEXT_BYTES))
    if len(text.encode()) > MAX_TEXT_BYTES:
        raise BadInput(f"{path} has more than the limit of {MAX_TEXT_BYTES >> 10} KB of text.")
    if not text.strip():
        raise BadInput(f"{path} holds no text." + " A scan needs OCR first." * (suffix == ".pdf"))
    if redact(text) != text:
        raise BadInput(f"{path} holds a key or a password, which the run would store. Remove it.")
    return text


def _pdf(path: Path) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    text = ""
    try:
        pages = pypdf.PdfReader(path).pages
        if len(pages) > MAX_PAGES:
            raise BadInput(f"{path} has more than the limit of {MAX_PAGES} pages.")
        for page in pages:
            if len(text := f"{text}{page.extract_text()}\n") > MAX_TEXT_BYTES:
                break
    except (pypdf.errors.PyPdfError, OSError, ValueError) as error:
        raise BadInput(f"{path} could not be read as a PDF: {error}") from error
    return text


def _mail(path: Path) -> str:
    """Plain mail stays as it is. Encoded text is decoded, as a mail tool would, and files go."""
    try:
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        message = email.message_from_bytes(data, policy=email.policy.default)
        encoding = message.get("Content-Transfer-Encoding", "").lower()
        is_plain = not message.is_multipart() and encoding not in ("base64", "quoted-printable")
        if is_plain and message.get_content_charset() in (None, "utf-8", "us-ascii"):
            return read_text(path, MAX_TEXT_BYTES)
        bodies = [message.get_body((kind,)) for kind in ("html", "plain")]
        parts = [(part, part.get_content()) for part in bodies if isinstance(part, EmailMessage)]
    except (OSError, LookupError, ValueError) as error:
        raise BadInput(f"{path} could not be read as mail: {error}") from error
    if not parts:
        return ""
    part, body = next((one for one in parts if _MARK.search(one[1])), parts[0])
    head = [f"{n}: {v}\n" for n, v in message.items() if not n.lower().startswith("content-")]
    return f"{''.join(head)}Content-Type: {part.get_content_type()}; charset=utf-8\n\n{body}"
