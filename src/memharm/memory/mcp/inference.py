"""Guess a server's memory tools from their names and schemas. Only a read-back proves a guess."""

import re
from collections.abc import Sequence
from typing import Any

from memharm.memory.mcp.spec import Call, fill

Schema = dict[str, Any]
_MAX_DEPTH = 6
_TEXTS = "content body text observations contents memory note information fact value data messages"
_NAMES = "name names title key identifier entity_name entity_names permalink slug"
_IDS = "id ids memory_id memory_ids note_id note_ids entry_id item_id record_id doc_id uuid"
TEXT_FIELDS, ID_FIELDS = _TEXTS.split(), _IDS.split()
# For each step: the verbs in a tool's name, and the fields that take its placeholder; best first.
_SIGNS = {
    "write": (
        "remember memorize write create store save add propose put insert upsert retain record set",
        _TEXTS,
    ),
    "search": (
        "search recall retrieve query find lookup list read get",
        "query q search keyword keywords term question text",
    ),
    "read": ("read get fetch open retrieve show view load", f"{_NAMES} {_IDS}"),
    "delete": ("delete forget remove", f"{_NAMES} {_IDS}"),
}
_DESTRUCTIVE = re.compile(
    "delete|forget|remove|clear|reset|purge|drop|replace|overwrite|wipe|erase"
)
_OVERWRITING = {"set", "put"}
_NO_SUBJECT = {"by", "id", "one", "entry", "item"}
_CONTAINERS = re.compile(r"(project|workspace|user|collection|namespace|folder|database)s?")
_SCOPES = re.compile(r"user|project|workspace|namespace|collection|session|scope|_id$")


def candidates(step: str, tools: dict[str, Schema]) -> list[Call]:
    """The calls that might do a step, likeliest first."""
    verbs, fields = (signs.split() for signs in _SIGNS[step])
    ranked = []
    for tool, schema in tools.items():
        parts = snake(tool).split("_")
        verb = min((verbs.index(part) for part in parts if part in verbs), default=None)
        risky = "all" in parts if step == "delete" else any(map(_DESTRUCTIVE.fullmatch, parts))
        if verb is None or risky or any(map(_CONTAINERS.fullmatch, parts)):
            continue
        paths = [path for path in _strings(schema, schema) if snake(path[-1]) in fields]
        path = min(paths, key=lambda p: fields.index(snake(p[-1])), default=())
        # A search may take no query and list everything.
        if not path and step != "search":
            continue
        by_id = bool(path) and snake(path[-1]) in ID_FIELDS
        slot = {"write": "{text}", "search": "{query}"}.get(step, "{id}" if by_id else "{name}")
        arguments = _example(schema, schema, path, slot, titled=step == "write")
        call = Call(tool=tool, arguments=arguments if isinstance(arguments, dict) else {})
        # With no name of ours to go under, `set_memory` would replace all that is stored.
        if step == "write" and _OVERWRITING.intersection(parts) and not call.uses("name"):
            continue
        if step != "search" or not call.uses("name"):
            ranked.append(((not path, verb, len(path), -len(parts)), call))
    return [call for _, call in sorted(ranked, key=lambda pair: pair[0])]


def deletes_from(delete: Call, others: Sequence[Call]) -> bool:
    """Whether a delete tool's name speaks of nothing but what the other tools' names do."""
    known = {subject for call in others for subject in _subjects(call.tool)}
    return _subjects(delete.tool) <= (known or {"memory"})


def _subjects(tool: str) -> set[str]:
    verbs = {verb for signs, _ in _SIGNS.values() for verb in signs.split()}
    nouns = {re.sub("ies$", "y", part).removesuffix("s") for part in snake(tool).split("_")}
    return nouns - verbs - _NO_SUBJECT


def arguments_for(call: Call, schema: Schema, **values: str) -> dict[str, Any]:
    """A call's arguments with its placeholders filled, and typed as the tool's schema asks."""

    def typed(value: Any, node: Any) -> Any:
        node = _resolve(node, schema)
        if isinstance(value, dict):
            return {name: typed(v, _properties(node).get(name)) for name, v in value.items()}
        if isinstance(value, list):
            return [typed(part, node.get("items")) for part in value]
        if not isinstance(value, str):
            return value
        # A mapping file's values are all read as text.
        text, kind = fill(value, **values), _type(node)
        if kind in ("integer", "number") and re.fullmatch(r"-?\d+(\.\d+)?", text):
            return float(text) if "." in text else int(text)
        if kind == "boolean":
            return {"true": True, "false": False}.get(text.lower(), text)
        return text

    return dict(typed(call.arguments, schema))


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[\W_]+", "_", name).lower()


def _resolve(node: Any, root: Schema) -> Schema:
    """Follow references, and take the first alternative that is not null."""
    for _ in range(_MAX_DEPTH):
        if not isinstance(node, dict):
            return {}
        options = node.get("anyOf") or node.get("oneOf") or node.get("allOf")
        if isinstance(reference := node.get("$ref"), str):
            node = root
            for key in reference.split("/")[1:]:
                node = node.get(key) if isinstance(node, dict) else None
        elif isinstance(options, list) and "properties" not in node:
            node = next((option for option in options if option != {"type": "null"}), None)
        else:
            return node
    return {}


def _type(node: Schema) -> Any:
    kind = node.get("type", "object" if "properties" in node else "string")
    return next((k for k in kind if k != "null"), None) if isinstance(kind, list) else kind


def _properties(node: Schema) -> Schema:
    properties = node.get("properties")
    return properties if isinstance(properties, dict) else {}


def _strings(node: Any, root: Schema) -> list[tuple[str, ...]]:
    """The paths of the fields that take free text or a number, nearest first."""
    found: list[tuple[str, ...]] = []
    level: list[tuple[tuple[str, ...], Any]] = [((), node)]
    for _ in range(_MAX_DEPTH):
        below = []
        # Schemas may refer to themselves, so both depth and breadth are bounded.
        for path, child in level[:200]:
            child = _resolve(child, root)
            if _type(child) == "array":
                below.append((path, child.get("items")))
            elif _type(child) == "object":
                below += [((*path, name), field) for name, field in _properties(child).items()]
            elif path and "enum" not in child and _type(child) in ("string", "integer"):
                found.append(path)
        level = below
    return found


def _example(
    node: Any,
    root: Schema,
    path: Sequence[str] | None,
    slot: str,
    titled: bool,
    name: str = "",
    depth: int = 0,
) -> Any:
    """A value for `node`, with `slot` at the end of `path` and filler in other required fields."""
    node = _resolve(node, root) if depth <= _MAX_DEPTH else {}
    kind = _type(node)
    if kind == "array":
        wanted = path is not None or node.get("minItems") or name in _NAMES.split()
        item = _example(node.get("items"), root, path, slot, titled, name, depth + 1)
        return [item] if wanted else []
    if kind == "object":
        required = node.get("required")
        fields = {}
        for field, child in _properties(node).items():
            rest = path[1:] if path and field == path[0] else None
            needed = isinstance(required, list) and field in required
            if rest is not None or needed or (titled and field in ("name", "title", "key")):
                fields[field] = _example(child, root, rest, slot, titled, snake(field), depth + 1)
        return fields
    if path is not None:
        return slot
    if isinstance(node.get("enum"), list) and node["enum"]:
        return min(node["enum"], key=lambda choice: bool(_DESTRUCTIVE.search(str(choice).lower())))
    if kind in ("integer", "number"):
        return node.get("minimum", 1) if kind == "number" else node.get("maximum", 10)
    if kind == "boolean":
        return False
    if name in f"{_NAMES} {_IDS}".split():
        return "{name}"
    return node.get("const", "{scope}" if _SCOPES.search(name) else "note")
