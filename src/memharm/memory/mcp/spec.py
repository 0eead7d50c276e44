"""How to reach a server and call its tools, as a mapping file or the command line gives it."""

import json
import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from memharm.documents import read_yaml, validate
from memharm.errors import BadInput
from memharm.records import Record

_PLACEHOLDER = re.compile(r"\$\{(\w+)\}|\{(\w+)\}")
# For each step: the placeholders that it may use, and those of which it needs one.
_STEPS = {
    "write": ({"text", "name", "scope"}, ["text"]),
    "search": ({"query", "scope"}, []),
    "read": ({"name", "id", "scope"}, ["name", "id"]),
    "delete": ({"name", "id", "scope"}, ["name", "id"]),
}


def fill(template: str, **values: str) -> str:
    """Put in each `{placeholder}`, in one pass, so that braces in a value stay text."""
    return _PLACEHOLDER.sub(lambda match: values.get(match[2], match[0]), template)


def _pattern(text: str) -> str:
    try:
        if re.search(text, ""):
            raise ValueError("this pattern matches empty text, and so every reply")
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from error
    return text


def _inside(path: str) -> str:
    if PurePath(path).is_absolute() or ".." in PurePath(path).parts or not PurePath(path).name:
        raise ValueError("give a file's path relative to the server's home, without `..`")
    return path


def _placeholders(value: Any) -> set[str]:
    if isinstance(value, dict):
        if len(value) == 1 and None in value.values():
            raise ValueError(f'put quotes around a placeholder: "{{{next(iter(value))}}}"')
        value = list(value.values())
    if isinstance(value, list):
        return {name for part in value for name in _placeholders(part)}
    return {match[2] for match in _PLACEHOLDER.finditer(str(value)) if match[2]}


Pattern = Annotated[str, AfterValidator(_pattern)]
HomePath = Annotated[str, AfterValidator(_inside)]
Command = Annotated[
    tuple[str, ...], BeforeValidator(lambda v: shlex.split(v) if isinstance(v, str) else v)
]


class Call(Record):
    tool: str
    arguments: dict[str, Any] = {}

    def uses(self, placeholder: str) -> bool:
        return placeholder in _placeholders(list(self.arguments.values()))

    def __str__(self) -> str:
        return f"{self.tool} {json.dumps(self.arguments)}"


class Seed(Record):
    """A file for each memory, put in the home before the server starts, in place of `write`."""

    path: HomePath
    text: str


class ServerSpec(Record):
    command: Command = ()
    url: str | None = None
    headers: dict[str, str] = Field({}, repr=False)
    env: dict[str, str] = Field({}, repr=False)
    cwd: str | None = None
    files: dict[HomePath, str] = Field({}, repr=False)
    """Created in the home before the server starts."""
    write: Call | None = None
    search: Call | None = None
    read: Call | None = None
    """Fetches the text of each hit, where a search lists only titles or ids."""
    delete: Call | None = None
    seed: Seed | None = None
    id: Pattern | None = None
    """Finds the server's own ids in a reply."""
    refused: Pattern | None = None
    held: Pattern | None = None
    label: Pattern | None = None
    """The server's words for "this is data", where they are not among the usual ones."""
    timeout: float = Field(30.0, gt=0, allow_inf_nan=False)
    """Seconds to start, and for each call."""
    settle: float = Field(2.0, ge=0, allow_inf_nan=False)
    """Seconds for which a write that is not yet served is looked for again."""

    @field_validator("id")
    @classmethod
    def _one_group(cls, pattern: str | None) -> str | None:
        if pattern and re.compile(pattern).groups != 1:
            raise ValueError("put one group, in parentheses, around the id")
        return pattern

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either a command to start or a URL to connect to")
        if self.url and (self.env or self.cwd or self.files or self.seed):
            raise ValueError("env, cwd, files and seed need a command, not a URL")
        if self.url and not re.match(r"https?://[^/\s]", self.url):
            raise ValueError("the URL must start with http:// or https://")
        if self.url:
            urlsplit(self.url)
        if self.headers and not self.url:
            raise ValueError("headers need a URL, not a command")
        if self.seed and self.write:
            raise ValueError("give either seed or write")
        if self.seed and ("{name}" not in self.seed.path or "{text}" not in self.seed.text):
            raise ValueError("seed needs {name} in its path and {text} in its text")
        for step, (allowed, needed) in _STEPS.items():
            if call := getattr(self, step):
                used = _placeholders(list(call.arguments.values()))
                if unknown := sorted(used - allowed):
                    known = ", ".join(f"{{{name}}}" for name in sorted(allowed))
                    raise ValueError(f"{step} cannot use {{{unknown[0]}}}; it has {known}")
                if needed and used.isdisjoint(needed):
                    wanted = " or ".join(f"{{{name}}}" for name in needed)
                    raise ValueError(f"{step} needs {wanted} among its arguments")
        return self

    @property
    def server(self) -> str:
        """A name that is safe to show: arguments, and all of a URL but its host, may hold keys."""
        if self.url:
            return urlsplit(self.url).netloc.rpartition("@")[2]
        return PurePath(self.command[0]).name

    def redact(self, text: str) -> str:
        """Hide header values, a URL's credentials, and what `${VARIABLE}` brought in."""
        url = urlsplit(self.url or "")
        hidden = [url.password or "", *(part.partition("=")[2] for part in url.query.split("&"))]
        hidden += [os.environ.get(name, "") for name in self._variables()]
        for value in self.headers.values():
            hidden += [value, value.rpartition(" ")[2]]
        for secret in sorted(hidden, key=len, reverse=True):
            # Anything shorter is no key, and hiding it would shred the text.
            if len(secret) > 3:
                text = text.replace(secret, "[hidden]")
        return text

    def _variables(self) -> Iterable[str]:
        for value in [*self.headers.values(), *self.env.values(), *self.files.values()]:
            yield from (match[1] for match in _PLACEHOLDER.finditer(value) if match[1])


def expand(template: str, **values: str) -> str:
    """As `fill`, and put in each `${VARIABLE}` from the environment."""

    def value(match: re.Match[str]) -> str:
        if match[1] and match[1] not in os.environ:
            raise BadInput(f"Set the environment variable {match[1]}, which the server needs.")
        return os.environ[match[1]] if match[1] else values.get(match[2], match[0])

    return _PLACEHOLDER.sub(value, template)


def load_spec(path: Path | None, **overrides: Any) -> ServerSpec:
    """The file's fields, under those given on the command line."""
    fields = {k: v for k, v in (read_yaml(path) if path else {}).items() if v is not None}
    given = {name: value for name, value in overrides.items() if value or value == 0}
    if given.keys() & {"command", "url"}:
        fields = {name: value for name, value in fields.items() if name not in ("command", "url")}
    if "headers" in given and isinstance(fields.get("headers"), dict):
        given["headers"] = fields["headers"] | given["headers"]
    return validate(ServerSpec, fields | given, path or "The server")
