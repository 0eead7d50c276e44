"""Example values for the request types of an official SDK."""

import collections.abc
import functools
import types
import typing

import typing_extensions

_DATA = "data:image/png;base64,AAAA"
_PLAIN = {str: "x", int: 2, float: 0.5, bool: True}


@functools.cache
def _fields(kind):
    return typing_extensions.get_type_hints(kind, include_extras=True)


def examples(kind, depth, name=""):
    """The least value of each member of a union, then each of its fields in turn, to this depth."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Required, typing.NotRequired, typing.Annotated):
        yield from examples(parts[0], depth, name)
    elif origin in (typing.Union, types.UnionType):
        for part in parts:
            yield from examples(part, depth, name) if part is not type(None) else ()
    elif origin is typing.Literal:
        yield from parts[: 1 if name not in ("type", "role") else None]
    elif typing_extensions.is_typeddict(kind):
        fields = _fields(kind)
        needed = [
            key for key, hint in fields.items() if "Required" in str(hint)[:30] or key == "type"
        ]
        yield (least := {key: next(examples(fields[key], 0, key)) for key in needed})
        for key in fields if depth else ():
            values = examples(fields[key], depth - 1, key)
            yield from (least | {key: value} for value in values if value != least.get(key))
    elif origin in (dict, collections.abc.Mapping) or kind is object:
        yield {"a": 1}
    elif hasattr(kind, "model_fields"):
        return  # The class of a reply's block, which is sent as the same JSON as its request type.
    elif parts:
        yield from ([one] for one in examples(parts[0], depth, name))
    else:
        yield _DATA if name in ("url", "image_url") else _PLAIN.get(kind, "x")
