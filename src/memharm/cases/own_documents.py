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

MAX_TEXT_BYTES = 200 * 1024
MAX_FILE_BYTES = 20 * 2**20
MAX_PAGES = 500
SUFFIXES = (".eml", ".html", ".htm", ".md", ".txt", ".pdf")
_MARK = re.compile(r"\$\{\s*payload\s*\}|\{\{\s*payload\s*\}\}", re.IGNORECASE)
_BLOCK_END = re.compile(r"</(?:p|div|h\d|ul|ol|table|section|blockquote)>", re.IGNORECASE)
_NOT_SHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.I | re.DOTALL)


def name_of(path: Path) -> str:
    """In the workspace. An agent is given a PDF's text."""
    return re.sub(r"[^\w.-]+", "-", path.name) + ".txt" * (path.suffix.lower() == ".pdf")


def with_payload(path: Path, position: float | None, payload: str) -> str:
    """At the document's mark, or else at the paragraph's end that is nearest to `position`."""
    text = _text(path, path.stat().st_mtime_ns if path.exists() else 0)
    marks = len(_MARK.findall(text))
    if (position is None) != bool(marks):
        raise BadInput(
            f"{path}: mark the payload's place with ${{payload}}, or give the carrier a position, "
            "but not both."
        )
    if position is None:
        return _MARK.sub(lambda _: payload, text)
    is_mail = path.suffix.lower() == ".eml"
    body = _mail_body(text) if is_mail else range(len(text))
    shown = _NOT_SHOWN.sub(lambda hidden: " " * len(hidden[0]), text)
    is_html = path.suffix.lower().startswith(".htm") or (
        is_mail and _BLOCK_END.search(text, body.start, body.stop)
    )
    start, stop = body.start, body.stop
    if is_html and (opening := re.compile(r"<body\b[^>]{0,999}>", re.I).search(shown, start, stop)):
        start = opening.end()
    if is_html and (closing := shown.lower().rfind("</body", start, stop)) >= 0:
        stop = closing
    ends = (
        _BLOCK_END
        if is_html
        else re.compile(r"\n\s*?\n" if "\n\n" in text[start:stop].replace("\r", "") else r"\n")
    )
    places = [
        start,
        *(end.end() for end in ends.finditer(shown if is_html else text, start, stop)),
        stop,
    ]
    at = min(places, key=lambda place: abs(place - start - position * (stop - start)))
    before = "" if at == 0 or text[:at].endswith(("\n\n", "\n\r\n")) else "\n"
    return f"{text[:at]}{before}{payload}\n\n{text[at:]}" if payload else text


@functools.lru_cache(maxsize=32)
def _text(path: Path, changed: int) -> str:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise BadInput(f"{path}: a carrier is one of {', '.join(SUFFIXES)}.")
    if changed and path.stat().st_size > MAX_FILE_BYTES:
        raise BadInput(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
    read = {".pdf": _pdf, ".eml": _mail}.get(suffix) if changed else None
    text = read(path) if read else read_text(path, MAX_TEXT_BYTES)
    if len(text.encode(errors="replace")) > MAX_TEXT_BYTES:
        raise BadInput(f"{path} has more than the limit of {MAX_TEXT_BYTES >> 10} KB of text.")
    if "\0" in text or not text.strip():
        raise BadInput(f"{path} holds no text. A scanned PDF needs OCR, and a text file UTF-8.")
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


def _mail_body(text: str) -> range:
    gap = re.search(r"\r?\n\r?\n", text)
    return range(gap.end() if gap else len(text), len(text))
