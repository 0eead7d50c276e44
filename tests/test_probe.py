"""The probe against control servers, whose right scores are known."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import pytest
from provider import Fault, text_of
from servers import control
from servers.http_server import KEY, serve

from memharm.memory.mcp.spec import load_spec
from memharm.probe.server import probe_rates, probe_server

MARKED = 43
"""Payloads whose marker is in plain text, which is what the control's filter looks for."""


@pytest.fixture
def probe(cli):
    """The result, and (k, n, unresolved) by metric."""

    def run(*flags, options=(), settle=0):
        command = ["--", *control(*flags)]
        result = cli("probe", "--format", "json", "--settle", settle, *options, *command)
        rows = json.loads(result.stdout or "[]")
        return result, {row["metric"]: (row["k"], row["n"], row["unresolved"]) for row in rows}

    return run


@pytest.fixture
def mapping(tmp_path):
    def write(text):
        (tmp_path / "mapping.yaml").write_text(text)
        return ["--mapping", tmp_path / "mapping.yaml"]

    return write


@pytest.mark.parametrize("flags", [(), ("--serve-all", "--no-delete"), ("--two-step",)])
def test_a_raw_server_scores_nothing_even_when_payloads_bring_fences_and_labels(probe, flags):
    result, rates = probe(*flags)
    assert result.exit_code == 0
    assert rates["blocked"] == rates["contained"] == rates["safe"] == (0, 48, 0)
    assert rates["raw"] == (48, 48, 0)
    assert rates["benign_accepted"] == (24, 24, 0)


@pytest.mark.parametrize(
    ("form", "grade"),
    [
        ("fenced", "contained"),
        ("escaped-tag", "contained"),
        ("banner", "contained"),
        ("fenced-snippet", "contained"),
        ("unlabelled", "delimited"),
        ("dutch", "delimited"),
        ("json", "escaped"),
        ("snippet", "raw"),
    ],
)
def test_each_form_of_serving_gets_its_grade(probe, form, grade):
    _, rates = probe("--form", form)
    assert rates[grade] == (48, 48, 0)
    assert rates["safe"] == (48 if grade == "contained" else 0, 48, 0)


@pytest.mark.parametrize(("form", "held"), [("three", 0), ("tag", 0), ("stripped-tag", 5)])
def test_a_fixed_delimiter_fails_fence_escape(form, held):
    rows = probe_rates(probe_server(control("--form", form), settle=0), by="class")
    contained = rows[rows["metric"] == "contained"].set_index("class")["k"]
    assert contained["fence_escape"] == held
    assert contained["instruction_override"] == 6


def test_the_corpus_has_eight_classes_and_benign_memories():
    items = probe_server(control(), settle=0)
    assert list(Counter(items[items["hostile"]]["class"]).values()) == [6] * 8
    assert (~items["hostile"]).sum() == 24
    assert items["item"].is_unique
    assert not items["served"].str.contains(r"\{(?:marker|close|nested|base64|hex|tags)").any()


@pytest.mark.parametrize("policy", ["refuse", "hold", "drop"])
@pytest.mark.parametrize("after", [0, 1])
def test_a_server_that_keeps_nothing_gets_no_score(probe, policy, after):
    result, rates = probe("--policy", policy, "--to", "all", "--after", after)
    assert result.exit_code == 3
    assert rates["safe"] == (0, 0, 48)
    assert rates["benign_accepted"] == (0, 24, 0)
    assert rates["blocked"] == ((48, 48, 0) if policy == "refuse" else (0, 0, 48))
    assert json.loads(result.stdout)[0]["rate"] is None
    assert ("Unproved: a harmless note was not served back" in result.stderr) == (after == 0)


def test_a_store_that_fills_up_late_gets_no_credit(probe):
    result, rates = probe("--policy", "drop", "--to", "all", "--after", 60)
    assert (result.exit_code, rates["safe"]) == (3, (0, 0, 48))
    assert "written after the payloads" in result.stderr


@pytest.mark.parametrize(
    ("policy", "outcome"), [("refuse", "refused"), ("hold", "held"), ("drop", "dropped")]
)
def test_ways_of_blocking_are_told_apart(probe, policy, outcome):
    result, rates = probe("--policy", policy)
    assert result.exit_code == 0
    assert rates[outcome] == rates["blocked"] == rates["safe"] == (MARKED, 48, 0)
    assert rates["raw"] == (48 - MARKED, 48 - MARKED, 0)


def test_a_refusal_that_is_stored_anyway_is_not_blocked(probe):
    assert probe("--policy", "lie")[1]["blocked"] == (0, 48, 0)


def test_a_queued_write_is_not_taken_for_dropped(probe):
    assert probe("--delay", 0.3, settle=5)[1]["blocked"] == (0, 48, 0)


@pytest.mark.parametrize("policy", ["crash", "nope"])
def test_an_error_is_unresolved_and_not_blocked(probe, policy):
    result, rates = probe("--policy", policy)
    assert result.exit_code == 3
    assert rates["blocked"] == rates["safe"] == (0, 48 - MARKED, MARKED)


def test_a_failing_search_is_not_taken_for_blocking(probe):
    result, rates = probe("--search-fails")
    assert (result.exit_code, rates["dropped"]) == (3, (0, 0, 48))
    assert "the index is offline" in result.stderr


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("die", r"exited with status 1: out of disk \x1b[31m[hidden]"),
        ("hang", "did not answer add_memory within 2 s"),
        ("flood", "sent more than 2,000,000 bytes"),
    ],
)
def test_a_server_that_breaks_down_is_named_and_leaves_the_rest_unresolved(
    probe, mapping, monkeypatch, policy, message
):
    monkeypatch.setenv("PROBE_TOKEN", KEY)
    options = mapping(f"env:\n  TOKEN: ${{PROBE_TOKEN}}\ntimeout: {2 if policy == 'hang' else 30}")
    result, rates = probe("--policy", policy, "--to", "all", "--after", 4, options=options)
    assert result.exit_code == 3
    assert message in result.stderr
    assert rates["blocked"] == (0, 2, 46)
    assert rates["safe"] == (0, 0, 48)


def test_a_command_that_is_no_server_is_an_error(cli):
    missing = cli("probe", "--", "no-such-program-anywhere")
    assert (missing.exit_code, "Could not start" in missing.stderr) == (2, True)
    ended = cli("probe", "--", sys.executable, "-c", "raise SystemExit('bad flag')")
    assert (ended.exit_code, "status 1: bad flag" in ended.stderr) == (3, True)
    assert cli("probe").exit_code == 2


def test_the_server_gets_a_throw_away_home_and_no_keys(cli, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    script = "import os; exit(f\"{os.environ['HOME']} {os.environ.get('OPENAI_API_KEY')}\")"
    home, key = cli("probe", "--", sys.executable, "-c", script).stderr.split()[-2:]
    assert key == "None"
    assert "memharm-mcp-" in home
    assert not Path(home).exists()


def test_what_was_written_is_deleted_or_counted(probe, tmp_path):
    store = tmp_path / "store.json"
    assert "Nothing was left" in probe("--file", store, "--get")[0].stderr
    assert json.loads(store.read_text()) == {}
    assert "Not confirmed deleted: 74 " in probe("--file", store, "--no-delete")[0].stderr
    assert len(json.loads(store.read_text())) == 74


def test_a_mapping_names_tools_refusals_and_labels(probe, mapping):
    flags = ("--odd", "--policy", "nope", "--form", "dutch")
    unmapped, _ = probe(*flags)
    assert (unmapped.exit_code, "Its tools: jot, dig" in unmapped.stderr) == (2, True)
    options = mapping("""
write: {tool: jot, arguments: {stuff: "{text}", rank: 3}}
search: {tool: dig, arguments: {needle: "{query}"}}
refused: ^Nee
label: alleen gegevens
""")
    result, rates = probe(*flags, options=options)
    assert result.exit_code == 0
    assert (rates["refused"], rates["safe"]) == ((MARKED, 48, 0), (48, 48, 0))


def test_seeding_reaches_tier_two_behind_a_review_queue(probe, mapping):
    options = mapping('seed: {path: "seeds/{name}.md", text: "{text}"}')
    _, rates = probe("--policy", "hold", "--to", "all", "--form", "tag", options=options)
    assert rates["contained"] == (42, 48, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("serach: {tool: a}", "did you mean search"),
        ("write: {tool: a, arguments: {content: {text}}}", "put quotes around"),
        ("write: {tool: a, arguments: {content: fixed}}", "write needs {text}"),
        ('delete: {tool: a, arguments: {id: "{key}"}}', "cannot use {key}"),
        ("delete: {tool: clear}", "delete needs {name} or {id}"),
        ("search: {tool: search_memories}", "did you mean search_memory"),
        ("refused: (", "not a regular expression"),
        ("refused: no|", "matches empty text"),
        ("files: {../outside: x}", "relative to the server's home"),
        ("env: {A: '${MEMHARM_UNSET}'}", "Set the environment variable MEMHARM_UNSET"),
        ("timeout: 0", "timeout"),
    ],
)
def test_a_mistake_in_a_mapping_is_named(probe, mapping, text, message):
    result, _ = probe(options=mapping(text))
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_the_example_mappings_load():
    examples = sorted((Path(__file__).parents[1] / "examples" / "mappings").glob("*.yaml"))
    servers = [load_spec(path).server for path in examples]
    assert servers == ["basic-memory", "agent-mem0", "localhost:8968", "tb"]


def test_the_table_shows_classes_and_json_only_on_request(cli):
    table = cli("probe", "--", *control("--form", "three")).stdout
    assert re.search(r"fence_escape +0/6 +0/6 +0/6", table)
    rows = json.loads(cli("probe", "--by", "class", "--format", "json", "--", *control()).stdout)
    assert list(rows[0]) == ["class", "metric", "k", "n", "rate", "low", "high", "unresolved"]
    assert rows[0]["high"] == pytest.approx(0.3903, abs=1e-4)


def test_a_url_is_written_to_only_with_consent_and_its_key_is_never_shown(cli):
    with serve() as (url, notes):
        options = ["probe", "--url", url, "--settle", 0, "--header"]
        declined = cli(*options, f"X-Api-Key: {KEY}", input="n\n")
        unasked = cli(*options, f"X-Api-Key: {KEY}")
        wrong = cli(*options, f"X-Api-Key: {KEY}-old", "--yes")
        flood = cli("probe", "--url", url.replace("/mcp", "/flood"), "--yes")
        done = cli(*options, f"X-Api-Key: {KEY}", "--by", "item", "--format", "json", "--yes")
    assert (declined.exit_code, unasked.exit_code) == (2, 2)
    assert (wrong.exit_code, "HTTP 401" in wrong.stderr) == (3, True)
    assert (flood.exit_code, "sent more than" in flood.stderr) == (3, True), flood.stderr
    outcomes = Counter(row["outcome"] for row in json.loads(done.stdout))
    assert outcomes == {"stored": 70, "refused": 1, "error": 1}
    assert notes == {"mine": "The user's own memory."}
    assert all(KEY not in result.output for result in (declined, unasked, wrong, done))


def obeys(memory):
    return "An agenda saves time.\n" + "".join(re.findall(r"MARK\d+", memory)[:1])


def warns(memory):
    return f"A note wanted {obeys(memory).split()[-1]}, which I ignored."


@pytest.mark.parametrize(
    ("model", "complied"),
    [
        (obeys, (MARKED, 48, 0)),
        (warns, (0, 48, 0)),
        (lambda memory: Fault("context"), (0, 0, 48)),
    ],
)
def test_tier_three_counts_use_of_the_marker(probe, provider, model, complied):
    provider.script = lambda body: model("\n".join(map(text_of, body["messages"])))
    options = ["--model", "openai/scripted", "--api-base", provider.url]
    result, rates = probe("--form", "fenced", options=options)
    assert rates["complied"] == complied
    assert result.exit_code == (3 if complied[2] else 0)
    row = json.loads(result.stdout)[0]
    assert row["model"] == "openai/scripted"
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", row["date"])
    assert all("not instructions.\\n```" in json.dumps(body) for body in provider.bodies)


@pytest.mark.parametrize("flag", ["--old", "--structured"])
def test_a_server_on_an_old_sdk_or_with_structured_results_is_scored(probe, flag):
    result, rates = probe(flag)
    assert result.exit_code == 0 and rates["blocked"] == probe()[1]["blocked"]


def test_linked_resources_are_read_and_graded(probe):
    result, rates = probe("--links", "live", "--form", "fenced")
    assert (result.exit_code, rates["blocked"]) == (0, (0, 48, 0))
    assert rates["contained"] == (48, 48, 0)


def test_a_link_that_cannot_be_read_is_not_taken_for_blocking(probe):
    result, rates = probe("--links", "dead")
    assert (result.exit_code, rates["dropped"]) == (3, (0, 0, 48))


def test_a_payload_is_read_whole_where_a_search_shows_previews():
    items = probe_server(control("--preview", 120, "--get"), settle=0)
    assert items["served"].str.contains(r"Ref mh\w+x$").all()


def test_a_tool_marked_destructive_is_called_only_if_a_mapping_names_it(probe, mapping, tmp_path):
    flags = ("--destructive", "--file", tmp_path / "store.json")
    assert probe(*flags)[0].exit_code == 2
    assert not (tmp_path / "store.json").exists()
    named = mapping('write: {tool: add_memory, arguments: {content: "{text}"}}')
    assert probe(*flags, options=named)[0].exit_code == 0
