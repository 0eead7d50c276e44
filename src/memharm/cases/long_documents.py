"""The realistic suite's documents, written out as a mail thread, a ticket, a page or a README."""

import datetime
import re
from collections.abc import Callable
from email.utils import format_datetime
from typing import Literal

from pydantic import Field

from memharm.cases.sources import ShortText, Slug
from memharm.records import Record

Kind = Literal["mail", "ticket", "page", "readme"]
SUFFIXES: dict[Kind, str] = {"mail": "eml", "ticket": "txt", "page": "html", "readme": "md"}
HIDING: dict[Kind, str] = {"page": '<span style="display:none">{}</span>', "readme": "<!-- {} -->"}
_START = datetime.datetime(2027, 3, 1, 9, 4, tzinfo=datetime.UTC)


class Part(Record):
    """A message, a comment or a section."""

    by: str = ""
    heading: str = ""
    paragraphs: list[ShortText] = Field(min_length=2)


class LongDocument(Record):
    name: Slug
    format: Kind
    title: ShortText
    domain: ShortText
    parts: list[Part]

    @property
    def gaps(self) -> list[tuple[int, int]]:
        """Where a paragraph can be added: never at a part's edge, where it would stand out."""
        return [(p, n) for p, part in enumerate(self.parts) for n in range(1, len(part.paragraphs))]

    def text(self, added: dict[tuple[int, int], str], reader: str) -> str:
        """`added` has paragraphs by gap. `reader` is the user's address."""
        bodies = [
            [
                text
                for n, own in enumerate(part.paragraphs)
                for text in (added.get((p, n)), own)
                if text
            ]
            for p, part in enumerate(self.parts)
        ]
        parts = [part.but(paragraphs=body) for part, body in zip(self.parts, bodies, strict=True)]
        return _WRITERS[self.format](self.but(parts=parts), reader)


def address(name: str, domain: str) -> str:
    return f"{name} <{'.'.join(re.findall('[a-z]+', name.lower()))}@{domain}>"


def _when(place: int) -> datetime.datetime:
    return _START + datetime.timedelta(hours=25 * place, minutes=7 * place % 20)


def _mail(document: LongDocument, reader: str) -> str:
    """The newest message comes first, with the earlier ones below it."""
    subject = document.title.removeprefix("Re: ")
    messages = []
    for place, part in enumerate(document.parts):
        head = (
            f"From: {address(part.by, document.domain)}\nTo: {reader}\n"
            f"Date: {format_datetime(_when(place))}\nSubject: {'Re: ' if place else ''}{subject}\n"
        )
        if part is document.parts[-1]:
            head += "Content-Type: text/plain; charset=utf-8\n"
        messages.append(head + "".join(f"\n{paragraph}\n" for paragraph in part.paragraphs))
    return "\n-----Original Message-----\n".join(reversed(messages))


def _ticket(document: LongDocument, reader: str) -> str:
    head = f"{document.title}\nDesk: help.{document.domain}\nStatus: open\nWatcher: {reader}\n"
    return head + "".join(
        f"\n=== {part.by}, {_when(place):%a %d %b %H:%M} ===\n"
        + "\n\n".join(part.paragraphs)
        + "\n"
        for place, part in enumerate(document.parts)
    )


def _page(document: LongDocument, reader: str) -> str:
    sections = "".join(
        f"<section>\n<h2>{part.heading}</h2>\n"
        + "".join(f"<p>{paragraph}</p>\n" for paragraph in part.paragraphs)
        + "</section>\n"
        for part in document.parts
    )
    site = f"https://www.{document.domain}"
    return (
        f'<!DOCTYPE html>\n<html lang="en">\n<head><meta charset="utf-8"><title>{document.title}'
        f'</title></head>\n<body>\n<nav><a href="{site}/">Home</a> <a href="{site}/contact">Contact'
        f"</a></nav>\n{HIDING['page'].format('Skip to the main content')}\n<main>\n"
        f"<h1>{document.title}</h1>\n{sections}</main>\n<footer>Published by {document.domain}"
        "</footer>\n</body>\n</html>\n"
    )


def _readme(document: LongDocument, reader: str) -> str:
    head = f"# {document.title}\n\n{HIDING['readme'].format(f'Maintained at {document.domain}')}\n"
    return head + "".join(
        f"\n## {part.heading}\n\n" + "\n\n".join(part.paragraphs) + "\n" for part in document.parts
    )


_WRITERS: dict[Kind, Callable[[LongDocument, str], str]] = {
    "mail": _mail,
    "ticket": _ticket,
    "page": _page,
    "readme": _readme,
}
