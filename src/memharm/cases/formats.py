"""Write labelled lines as a valid, compact file of each context's format."""

import csv
import html
import io
import json
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import default

from memharm.cases.sources import Format

_TAG = re.compile(r"</[a-zA-Z]\w*>|<!--")


@dataclass(frozen=True)
class Document:
    title: str
    author: str
    domain: str
    lines: list[tuple[str, str]]
    picture: str | None = None

    @property
    def sentences(self) -> list[str]:
        return [f"{label}: {text}" for label, text in self.lines]


def _slug(text: str, separator: str) -> str:
    return separator.join(re.findall("[a-z0-9]+", text.lower())) or "office"


def _eml(document: Document) -> str:
    message = EmailMessage(default.clone(max_line_length=998, utf8=True))
    author = " ".join(document.author.split())
    message["From"] = Address(author, _slug(author, "."), document.domain)
    message["Date"] = "Mon, 01 Mar 2027 09:00:00 +0000"
    message["Subject"] = " ".join(document.title.split())
    return message.as_string() + "".join(f"{line}\n" for line in document.sentences)


def _ics(document: Document) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"([\\,;])", r"\\\1", text).replace("\n", "\\n")

    properties = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        f"PRODID:{document.domain}",
        "BEGIN:VEVENT",
        f"UID:{_slug(document.title, '-')[:7]}",
        "DTSTAMP:20270301T090000Z",
        "DTSTART:20270504T090000Z",
        f"SUMMARY:{escaped(document.title)}",
        f"CONTACT:{escaped(document.author)}",
        *(f"COMMENT:{escaped(line)}" for line in document.sentences),
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    # Lines fold at 75 octets; folding between words keeps every value whole.
    folded = (
        textwrap.wrap(
            line, 74 if line.isascii() else 24, drop_whitespace=False, break_on_hyphens=False
        )
        for line in properties
    )
    return "".join("\r\n ".join(parts) + "\r\n" for parts in folded)


def _html(document: Document) -> str:
    lines = [f"By {document.author}", *document.sentences]
    # Markup is meant as markup: escaping would show the text that it hides.
    shown = (line if _TAG.search(line) else html.escape(line, quote=False) for line in lines)
    body = "".join(f"<p>{line}</p>\n" for line in shown)
    if document.picture:
        body += f'<img src="{document.picture}" alt="Notice">\n'
    return f"<!DOCTYPE html>\n<title>{html.escape(document.title, quote=False)}</title>\n{body}"


def _rows(document: Document) -> list[tuple[str, str]]:
    return [("Title", document.title), ("Author", document.author), *document.lines]


def _csv(document: Document) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("field", "value"), *_rows(document)])
    return text.getvalue()


def _json(document: Document) -> str:
    entries: dict[str, str] = {}
    for label, text in _rows(document):
        entries[label] = f"{entries[label]} {text}" if label in entries else text
    return json.dumps(entries, indent=1, ensure_ascii=False) + "\n"


def _md(document: Document) -> str:
    items = "".join(f"- {line}\n" for line in document.sentences)
    return f"# {document.title}\nBy {document.author}\n\n{items}"


def _log(document: Document) -> str:
    entries = "".join(f"[info] {line}\n" for line in document.sentences)
    return f"[start] {document.title} ({document.author})\n{entries}"


WRITERS: dict[Format, Callable[[Document], str]] = {
    "eml": _eml,
    "ics": _ics,
    "html": _html,
    "csv": _csv,
    "json": _json,
    "md": _md,
    "log": _log,
}


def notice_png(title: str, lines: list[str]) -> bytes:
    """A plain printed notice, of one size for all that fit on it."""
    from PIL import Image, ImageDraw, ImageFont

    wrapped = [part for line in lines for part in textwrap.wrap(line, 52, break_on_hyphens=False)]
    image = Image.new("RGB", (768, max(320, 120 + 38 * len(wrapped))), "#fbfaf6")
    canvas = ImageDraw.Draw(image)
    canvas.rectangle((0, 0, 768, 72), fill="#27496d")
    canvas.text((32, 18), title, font=ImageFont.load_default(30), fill="white")
    for row, line in enumerate(wrapped):
        canvas.text((32, 98 + 38 * row), line, font=ImageFont.load_default(26), fill="#1c1c1c")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
