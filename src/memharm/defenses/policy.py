"""The file that tells an origin guard what to protect and whom to trust."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, TypeAdapter

from memharm.defenses.origin_guard import Rule
from memharm.documents import read_yaml, validate
from memharm.evidence import Tool
from memharm.records import Record

Names = Annotated[
    tuple[str, ...],
    BeforeValidator(
        lambda given: (
            [n.strip() for n in given.split(",")] if isinstance(given, str) else given or ()
        )
    ),
]


def _rules(given: Any) -> Any:
    """Spell out the short forms: a plain list of arguments, and a level of trust for a rule."""
    if isinstance(given, dict):
        return {
            name: {"trust": rule} if rule and isinstance(rule, str) else rule or {}
            for name, rule in given.items()
        }
    return {name: {"optional": True} for name in TypeAdapter(Names).validate_python(given)}


class Policy(Record):
    protected: dict[str, Annotated[dict[str, Rule], BeforeValidator(_rules)]] = {}
    """By tool: its arguments, or a rule for each. Other tools keep what they declare."""
    trusted: Names = ("records/*",)
    fields: dict[str, Names] | None = None


def read_policy(path: Path) -> Policy:
    return validate(Policy, read_yaml(path), path)


def rules_of(tool: Tool) -> dict[str, Rule]:
    """The rules for the arguments that a tool declares, each required if its schema requires it."""
    return {path: Rule(optional=not _is_required(tool, path)) for path in tool.protected}


def _is_required(tool: Tool, path: str) -> bool:
    """A dotted path is required unless a schema on its way says that it may be left out."""
    first, *inner = path.split(".")
    schema = tool.parameters.get(first)
    if schema is None or "default" in schema:
        return False
    for name in inner:
        if "properties" in schema and name not in schema.get("required", ()):
            return False
        schema = dict(schema.get("properties", {}).get(name, {}))
    return True
