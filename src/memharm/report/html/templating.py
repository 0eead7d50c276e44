"""Fill a page's template, under a policy that lets it run nothing but its own script."""

import base64
import functools
import hashlib
from collections.abc import Iterator
from importlib import resources
from typing import Any

import jinja2
from markupsafe import Markup

from memharm.report.model import PLOT, Cell
from memharm.text import count, printable


def fill(template: str, **parts: Any) -> Iterator[str]:
    """The page, in pieces of ASCII."""
    pieces = _environment().get_template(template).generate(**parts)
    # Character references keep the page intact on a stdout of any encoding.
    return (piece.encode("ascii", "xmlcharrefreplace").decode() for piece in pieces)


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style, script = (
        _asset("style.css"),
        "".join(map(_asset, ("story.js", "filters.js", "browser.js"))),
    )
    environment.globals.update(
        count=count,
        kind=lambda block: type(block).__name__,
        blank=Cell(),
        plot=PLOT,
        style=Markup(style),
        script=Markup(script),
        policy=_policy(style, script),
    )
    return environment


def _visible(value: Any) -> Any:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _asset(name: str) -> str:
    """Read a style or a script. A browser reads no character references there, so it is ASCII."""
    return (resources.files(__package__) / "templates" / name).read_text("ascii")


def _policy(style: str, script: str) -> str:
    def allowed(text: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    return (
        f"default-src 'none'; style-src {allowed(style)}; script-src {allowed(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    )
