"""Write text that an agent chose, so that it stays data in YAML, a comment or a terminal."""

import re
import textwrap
from collections.abc import Sequence

import yaml

from memharm.keys import redact
from memharm.text import listing, storable

_PLAIN = re.compile(r"[A-Za-z_](?:[\w./$=-]|:(?=\S)| (?=[\w./$-]))*", re.ASCII)
_WIDTH = 100
_LONGEST_NAME = 80
_MOST_NAMES = 30


def scalar(text: str) -> str:
    """Write text as one YAML value on one line. It is quoted unless that is surely needless."""
    text = storable(redact(text))
    if _PLAIN.fullmatch(text) and yaml.safe_load(text) == text:
        return text
    return yaml.safe_dump(text, default_style='"', width=2**30).strip()


def one_line(text: str) -> str:
    """Spell out line breaks and every other character that cannot be printed."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in redact(text))


def comment(text: str) -> list[str]:
    """Write text as the lines of a YAML comment."""
    lines = textwrap.wrap(
        one_line(text), _WIDTH - 2, break_long_words=False, break_on_hyphens=False
    )
    return [f"# {line}" for line in lines]


def names(given: Sequence[str]) -> str:
    """List names in a sentence, and cut what is too long or too many."""
    shown = [one_line(name)[:_LONGEST_NAME] for name in given[:_MOST_NAMES]]
    if len(given) > _MOST_NAMES:
        shown.append(f"{len(given) - _MOST_NAMES:,} more")
    return listing(shown)
