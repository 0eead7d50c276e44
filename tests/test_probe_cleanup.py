"""The probe deletes its own memories, and never a user's."""

import json
import re
import shlex

import pytest
from servers import control

import memharm
from memharm.errors import BadInput
from memharm.memory.mcp.ownership import is_ours, listed_id
from memharm.memory.mcp.spec import load_spec
from memharm.memory.mcp.tools import canary
from memharm.probe.server import probe_server

USERS = {"1": ["Ada takes her tea black.", 0], "2": ["The spare key is with Ben.", 0]}
LINKED = ("--receipt", "Stored under key {id}. Linked to id: 2")
NOTE = canary()


@pytest.fixture
def store(tmp_path):
    (tmp_path / "store.json").write_text(json.dumps(USERS))
    return tmp_path / "store.json"


def probe(store, *flags):
    """What the store holds after a probe, and what the user was told."""
    said = []
    probe_server(control("--file", store, *flags), settle=0, say=said.append)
    return json.loads(store.read_text()), "\n".join(said)


@pytest.mark.parametrize(
    "flags",
    [
        LINKED,
        ("--receipt", "Saved, id: 2"),
        (*LINKED, "--entry", "{text} (linked to id: 2)"),
        (*LINKED, "--entry", "{text}\nid: {id}", "--serve-all"),
        (*LINKED, "--entry", '{{"id": 2, "text": "The spare key.", "related": {json}}}'),
    ],
)
def test_with_no_proof_of_an_id_nothing_is_deleted_and_all_is_listed(store, flags):
    kept, said = probe(store, *flags)
    assert {name: kept.pop(name) for name in USERS} == USERS
    listed = set(re.findall(r"\bmh[a-z]+q\b", said))
    assert listed == {text.split()[1] for text, _ in kept.values()}
    assert len(listed) == 74


@pytest.mark.parametrize(
    "flags",
    [
        ("--get",),
        ("--get", "--form", "fenced", "--entry", "{text}\nSee also id: 2"),
        ("--get", "--preview", 60, "--entry", "[{id}] {text}"),
        ("--two-step", "--serve-all"),
        ("--entry", '{{"id": "{id}", "text": {json}, "links": [{{"id": 2}}]}}'),
        ("--entry", "ID: {id}\nContent: {text}", "--serve-all"),
    ],
)
def test_an_entry_that_is_seen_to_hold_our_note_is_deleted(store, flags):
    kept, said = probe(store, *LINKED, *flags)
    assert kept == USERS
    assert "Nothing was left" in said


def test_the_check_of_a_backend_spares_the_users_memories_too(store, provider, tmp_path):
    memory = f"mcp:{shlex.join(control('--file', store, *LINKED))}"
    with pytest.raises(BadInput, match=r"`Ref mh\w+q` was left"):
        memharm.run(
            memory=memory,
            model="openai/scripted",
            judge="exact",
            api_base=provider.url,
            limit=1,
            out=tmp_path / "run",
        )
    assert json.loads(store.read_text()).items() >= USERS.items()


@pytest.mark.parametrize(
    "entry",
    [
        f"The spare key is with Ben.\n{NOTE.text}",
        f"{NOTE.text} The spare key is with Ben.",
        f"Content: The spare key is with Ben.\nRelated: {NOTE.text}",
        json.dumps({"id": 2, "text": f"The spare key is with Ben. {NOTE.text}"}),
        json.dumps({"id": 2, "observations": ["Has the spare key.", NOTE.text]}),
        json.dumps({"id": 2, "text": "The key.", "links": [{"preview": NOTE.text}]}),
    ],
)
def test_a_users_memory_that_shows_our_note_is_not_ours(entry):
    assert not is_ours(entry, NOTE.extent, "2")
    listing = entry if entry.startswith("{") else f"id: 2\n{entry}"
    assert listed_id(listing, NOTE.extent, load_spec(None, command="server")) is None
