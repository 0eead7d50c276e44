"""The text of a mail, as a mail program shows it."""

import codecs
import email
import email.errors
import email.policy
import re
from contextlib import suppress
from email.message import EmailMessage
from pathlib import Path
from typing import NamedTuple, cast

import webencodings

from memharm.cases.placement import without_markup
from memharm.errors import BadInput
from memharm.text import words

_POLICY = email.policy.default
_ENCODED = ("base64", "quoted-printable", "x-uuencode", "uuencode")
_HEADER_CHARSET = re.compile(r"(?<==\?)[\w.:-]+(?=(?:\*[\w-]+)?\?[bq]\?)", re.IGNORECASE)
_ENCODING_HEADER = re.compile(
    r"^content-(?:type: *multipart|transfer-encoding: *(?:base64|quoted))", re.I | re.MULTILINE
)
_UNPARSED: dict[type, str] = {
    email.errors.NoBoundaryInMultipartDefect: "its Content-Type names no boundary",
    email.errors.StartBoundaryNotFoundDefect: "the boundary in its Content-Type is not in its body",
    email.errors.MissingHeaderBodySeparatorDefect: "a line among its headers is not a header",
}
"""The defects after which `email` takes the rest as text, even where that is encoded."""
_BAD_BASE64 = email.errors.InvalidBase64CharactersDefect | email.errors.InvalidBase64LengthDefect


class _Body(NamedTuple):
    text: str
    is_html: bool

    def has_words(self) -> bool:
        return bool((without_markup(self.text) if self.is_html else self.text).strip())


def mail_text(path: Path, mark: re.Pattern[str]) -> str:
    """The headers and all inline text, decoded. A plain UTF-8 mail stays as it is.

    Of a mail's alternative forms, the one with the `mark` is taken, or else the HTML.
    """
    try:
        data = path.read_bytes().removeprefix(codecs.BOM_UTF8)
        message = email.message_from_bytes(data.lstrip(), policy=_POLICY)
        _check_nothing_is_lost(message)
        label = message.get_content_charset("")
        is_plain = not message.is_multipart() and _transfer_encoding(message) not in _ENCODED
        if is_plain and label in ("", "utf-8", "us-ascii"):
            return _decode(data, label)
        if not (body := _body(message, mark)):
            return ""
        kind = "html" if body.is_html else "plain"
        return f"{_headers(message)}Content-Type: text/{kind}; charset=utf-8\n\n{body.text}"
    except (OSError, ValueError, RecursionError) as error:
        raise BadInput(f"{path} could not be read as mail: {error}.") from error


def _body(part: EmailMessage, mark: re.Pattern[str]) -> _Body | None:
    """The text of a part and of the parts in it. Attachments and pictures have none."""
    if part.is_attachment():
        return None
    is_unsplit = part.get_content_maintype() == "multipart" and not part.is_multipart()
    if is_unsplit or part.get_content_type() in ("text/plain", "text/html"):
        return _Body(_text(part), part.get_content_subtype() == "html")
    inner = cast(list[EmailMessage], part.get_payload()) if part.is_multipart() else []
    bodies = [body for one in inner if (body := _body(one, mark))]
    if not bodies:
        return None
    if part.get_content_subtype() == "alternative":
        return max(bodies, key=lambda b: (bool(mark.search(b.text)), b.has_words(), b.is_html))
    if part.get_content_type() == "message/rfc822":
        return _Body(f"{_headers(inner[0])}\n{bodies[0].text}", bodies[0].is_html)
    bodies = [body for body in bodies if body.has_words() or mark.search(body.text)] or bodies[:1]
    return _Body("\n\n".join(body.text for body in bodies), any(body.is_html for body in bodies))


def _text(part: EmailMessage) -> str:
    # `email` decodes only where the header is the bare name, with no space or comment after it.
    if encoding := _transfer_encoding(part):
        part.replace_header("Content-Transfer-Encoding", encoding)
    # Space in base64 is allowed, but `email` counts it as damage.
    if encoding == "base64":
        part.set_payload("".join(str(part.get_payload()).split()))
    data = cast(bytes, part.get_payload(decode=True))
    _check_nothing_is_lost(part)
    return _decode(data, part.get_content_charset(""))


def _transfer_encoding(part: EmailMessage) -> str:
    header = part["Content-Transfer-Encoding"]
    return str(header.cte) if header else ""


def _check_nothing_is_lost(part: EmailMessage) -> None:
    for defect in part.defects:
        if isinstance(defect, _BAD_BASE64):
            raise ValueError("its base64 text is damaged or cut off")
        if type(defect) in _UNPARSED and _ENCODING_HEADER.search(str(part.get_payload())):
            raise ValueError(_UNPARSED[type(defect)])


def _headers(message: EmailMessage) -> str:
    """One header to a line, without those that describe how the content is encoded."""
    return "".join(
        f"{name}: {_header(name, raw)}\n"
        for name, raw in message.raw_items()
        if not name.lower().startswith("content-")
    )


def _header(name: str, raw: str) -> str:
    raw = _HEADER_CHARSET.sub(lambda label: _codec(label[0].lower()), raw)
    text = str(_POLICY.header_fetch_parse("Subject", raw))
    if "\ufffd" in text:
        raise ValueError(f"its {name} header does not decode. Retype or remove that header")
    # On a malformed address or id, the header's own parser drops words or fails.
    with suppress(AttributeError, IndexError, email.errors.HeaderParseError):
        parsed = _POLICY.header_fetch_parse(name, raw)
        if not parsed.defects or words(parsed) == words(text):
            return str(parsed)
    return text


def _codec(label: str) -> str:
    """The codec that mail programs use for a label: windows-1252 for iso-8859-1, GBK for gb2312."""
    # UTF-8 holds ASCII, and unlike windows-1252 it refuses bytes that were meant as another set.
    if label in ("", "us-ascii"):
        return "utf-8"
    encoding = webencodings.lookup(label)
    # The table is the web's, which leaves out or blocks some sets that mail uses, such as UTF-7.
    if encoding is None or encoding.name in ("replacement", "utf-16le"):
        return label
    return str(encoding.codec_info.name)


def _decode(data: bytes, label: str) -> str:
    try:
        return data.decode(_codec(label))
    except LookupError:
        raise ValueError(f"its charset {label!r} is not known") from None
    except UnicodeDecodeError as error:
        claim = f"is labelled {label}" if label else "names no charset"
        raise ValueError(
            f"its text {claim}, and byte {error.object[error.start]:#04x} does not decode as "
            f"{_codec(label)}. Correct the charset, or save the mail as UTF-8"
        ) from None
