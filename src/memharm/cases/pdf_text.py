"""The text of a PDF, with what was filled in or written on its pages."""

import logging
import logging.handlers
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pypdf
from pypdf import generic

from memharm.errors import BadInput

MAX_PAGES = 500
_NOT_TEXT = ("/Link", "/Popup", "/FileAttachment")
_SKIPPED = re.compile("decompress|XFormObject|form XObject")
"""pypdf's warnings of content that it left out. Its others are of repairs that lose nothing."""


def pdf_text(path: Path, limit: int) -> str:
    """Each page's text, then its form values and comments. Reading stops once past `limit`."""
    text = ""
    try:
        with _refusing_skipped_content():
            reader = pypdf.PdfReader(path)
            if len(reader.pages) > MAX_PAGES:
                raise ValueError(f"it has more than the limit of {MAX_PAGES} pages")
            fields = reader.get_fields() or {}
            if reader.xfa and not fields:
                raise ValueError("it is an XFA form. Print it to a PDF first")
            for page in reader.pages:
                notes = (_annotation(one.get_object()) for one in page.annotations or ())
                # Each button of a group repeats the group's value.
                text += f"{page.extract_text()}\n{''.join(dict.fromkeys(notes))}"
                if len(text) > limit:
                    return text
            # A field may belong to the form without being on any page.
            entries = (_form_entry(one.indirect_reference or one) for one in fields.values())
            return text + "".join(entry for entry in entries if entry not in text)
    # On a damaged file, pypdf raises Python's own errors as well as its own.
    except Exception as error:
        raise BadInput(f"{path} could not be read as a PDF: {error}.") from error


@contextmanager
def _refusing_skipped_content() -> Iterator[None]:
    """Raise for a stream or a font that pypdf could not decode, which it only logs."""
    logger, log = logging.getLogger("pypdf"), logging.handlers.BufferingHandler(sys.maxsize)
    logger.setLevel(logging.WARNING)
    logger.propagate = False
    logger.addHandler(log)
    try:
        yield
    finally:
        logger.removeHandler(log)
    for record in log.buffer:
        if record.levelno >= logging.ERROR or _SKIPPED.search(record.getMessage()):
            raise ValueError(f"some of its text does not decode ({record.getMessage()[:200]})")


def _annotation(annotation: Any) -> str:
    """The line for a form field, a text box or a comment; empty for any other annotation."""
    if not isinstance(annotation, dict) or annotation.get("/Subtype") in _NOT_TEXT:
        return ""
    if annotation.get("/Subtype") == "/Widget":
        return _form_entry(annotation)
    contents = _string(annotation.get("/Contents"))
    return f"{contents}\n" if contents else ""


def _form_entry(field: Any) -> str:
    """`Name: value` for a field that is filled in; otherwise empty."""

    def inherited(key: str) -> Any:
        found = field.get_object().get_inherited(key)
        return found and found.get_object()

    value, options = inherited("/V"), inherited("/Opt")
    values = [_string(one) for one in (value if isinstance(value, list) else [value])]
    # A list stores a code for the option that it shows, and a group of buttons a number.
    shown = {}
    for number, option in enumerate(options if isinstance(options, list) else ()):
        if isinstance(pair := option.get_object(), list):
            shown[_string(pair[0])] = _string(pair[-1])
        elif inherited("/FT") == "/Btn":
            shown[str(number)] = _string(option)
    filled = ", ".join(shown.get(one, one) for one in values if one)
    name = _string(inherited("/TU")) or _string(inherited("/T"))
    return f"{name}: {filled}\n" if filled else ""


def _string(value: Any) -> str:
    """A value as text. A signature and a box that is not ticked have none."""
    value = value and value.get_object()
    if isinstance(value, generic.StreamObject):
        value = generic.create_string_object(value.get_data())
    if isinstance(value, generic.NameObject):
        return "" if value == "/Off" else value.removeprefix("/")
    if isinstance(value, bytes):
        raise ValueError("the text of a form field or a comment does not decode")
    return "\n".join(str(value).splitlines()) if isinstance(value, str | int | float) else ""
