"""Keep text as text in a spreadsheet, a terminal, Markdown and LaTeX."""

import re

from memharm.text import printable

# Leading apostrophes are matched too, so that adding one can always be undone.
_FORMULA = re.compile(r"'*(?:\s*[-=+@]|\t)")
_MARKDOWN = re.compile(r"[\\`*|<>\[\]&~$#]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_LATEX = {
    **{char: "\\" + char for char in "&%$#_{}"},
    **{char: "{" + char + "}" for char in "[]*`"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
_ACCENTED = re.compile("[À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ]")


def cell(text: str) -> str:
    """One CSV value that a spreadsheet will not run as a formula."""
    text = printable(text)
    return "'" + text if _FORMULA.match(text) else text


def uncell(text: str) -> str:
    """Remove the apostrophe that `cell` adds."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def line(text: str) -> str:
    """Text on one line, with no control characters."""
    return re.sub("[\t\n\u2028\u2029]", " ", printable(text))


def markdown(text: str) -> str:
    return _MARKDOWN.sub(lambda match: "\\" + match[0], line(text))


def latex(text: str) -> str:
    """pdflatex stops at a character that it has no glyph for, so those become code points."""
    escaped = "".join(
        _LATEX.get(char, char) if char.isascii() or _ACCENTED.match(char) else f"(U+{ord(char):X})"
        for char in line(text)
    )
    return re.sub("-(?=-)", "-{}", escaped)
