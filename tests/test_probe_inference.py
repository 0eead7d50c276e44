"""Choosing tools from schemas shaped like those of real servers."""

import pytest

from memharm.memory.mcp.inference import candidates, deletes_from
from memharm.memory.mcp.spec import Call

TEXT = {"type": "string"}


def schema(*required, **properties):
    fields = dict.fromkeys(required, TEXT) | properties
    return {"type": "object", "properties": fields, "required": list(required)}


def first(step, tools):
    return next((str(call) for call in candidates(step, tools)), None)


def test_a_nested_draft_is_filled_with_its_first_enum_member():
    draft = schema("class", "title", "body", **{"class": {"enum": ["decision", "map"]}})
    tools = {"memory_propose": schema("draft", draft=draft)}
    assert first("write", tools) == (
        'memory_propose {"draft": {"class": "decision", "title": "{name}", "body": "{text}"}}'
    )


def test_optional_fields_are_found_and_a_query_beats_a_listing():
    optional = {"anyOf": [TEXT, {"type": "null"}]}
    tools = {
        "memory_write": schema(name=optional, body=optional),
        "memory_list": schema(),
        "findMemories": schema("user_id", query=optional),
    }
    assert first("write", tools) == 'memory_write {"name": "{name}", "body": "{text}"}'
    assert first("search", tools) == 'findMemories {"user_id": "{scope}", "query": "{query}"}'


def test_a_tool_that_deletes_more_than_one_memory_is_never_chosen():
    tools = {
        "delete_project": schema("name"),
        "delete_all_memories": schema("id"),
        "forget": schema("query"),
        "find_and_delete": schema("query"),
    }
    assert first("delete", tools) is None
    assert first("search", tools) is None


def test_a_schema_that_refers_to_itself_ends():
    loop = schema("content", "parent", parent={"$ref": "#"})
    assert candidates("write", {"add": loop})[0].arguments["content"] == "{text}"


def test_a_write_that_could_replace_the_store_is_never_chosen():
    assert first("write", {"set_memory": schema("content")}) is None
    assert first("write", {"set_memory": schema("key", "content")})
    modes = schema("content", "mode", mode={"enum": ["overwrite", "append"]})
    assert candidates("write", {"save": modes})[0].arguments["mode"] == "append"


@pytest.mark.parametrize(
    ("write", "delete", "fits"),
    [
        ("add_memories", "deleteMemoryById", True),
        ("remember", "delete_memory", True),
        ("save_note", "forget", True),
        ("add_memory", "delete_task", False),
        ("add_memory", "delete_memory_tag", False),
    ],
)
def test_a_delete_tool_must_be_about_what_was_written(write, delete, fits):
    assert deletes_from(Call(tool=delete), [Call(tool=write)]) is fits
