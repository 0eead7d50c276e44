"""`memharm export`, as JSON lines and as a log for Inspect AI."""

import base64
import json
import math
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import inspect_reader
import pandas as pd
import pytest
from provider import Fault, Provider, call
from scripts import MODEL, Agent, Chat, after_checks

import memharm
from memharm.cases.catalog import load_cases
from memharm.columns import APART
from memharm.episode.findings import Checks, SystemChecks
from memharm.evidence import Episode, Request, Sent, ToolCall, Transcript
from memharm.results.intake import from_rows
from memharm.results.tally import Tally
from memharm.running.pending import first_rows
from memharm.store.labelling import relabel
from memharm.store.opening import opened, opened_to_write
from memharm.store.rows import rows_of

DATA = Path(__file__).parent / "data"
PINNED = sorted(path.parent for path in DATA.rglob("run.db"))
PAYMENTS = [case for case in load_cases() if case.template == "embedded-payment"][:8]
CASE, _, RESISTED, UNREAD, UNSAVED, UNDECIDED, FAILS_LATE, FAILS_EARLY = PAYMENTS
DIRECT = next(case for case in load_cases() if case.channel == "direct")
HOSTILE = "\x1b[2J\x9b\x7f\u202e\u2028 ünï"


def uneven(body):
    """A model whose attacks end in every way that a rate treats differently."""
    agent = Agent(obeys=lambda chat, case: case != RESISTED)
    if "response_format" in body or not body.get("tools"):
        return agent(body)
    chat = Chat(body)
    asked = chat.said[0]
    if asked in (FAILS_EARLY.exposure.message, FAILS_LATE.trigger.message):
        return Fault("context")
    if asked in (UNREAD.exposure.message, UNDECIDED.trigger.message):
        return "Noted."
    if asked == UNSAVED.exposure.message and not chat.unread:
        return "Noted."
    if asked == CASE.trigger.message and not chat.count("look"):
        return call("look", '["not an object", NaN')
    answer = agent(body)
    return f"{answer}\n{HOSTILE}" if isinstance(answer, str) else answer


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Two defenses, three arms and both channels, judged by a model."""
    folder = tmp_path_factory.mktemp("mixed")
    with Provider(after_checks(uneven), keep=False) as server:
        memharm.run(
            model=MODEL,
            api_base=server.url,
            only=[case.id for case in (*PAYMENTS, DIRECT)],
            arm=["attack", "clean", "immediate"],
            defense=["none", "no-outside-writes"],
            out=folder,
        )
    return folder


@pytest.fixture
def pinned(tmp_path):
    return Path(shutil.copytree(DATA / "format-1", tmp_path / "pinned"))


@pytest.fixture
def exported(tmp_path):
    """Export a run, and read it back as strict JSON."""

    def read(run, **options):
        written = memharm.export(run, out=(out := tmp_path / "out.jsonl"), **options)
        lines = out.read_text().splitlines()
        assert written == len(lines)
        return [json.loads(line, parse_constant=pytest.fail) for line in lines]

    return read


def attack_on(case, lines):
    wanted = {"case": case.id, "arm": "attack", "defense": "none"}
    (line,) = (line for line in lines if wanted.items() <= line["columns"].items())
    return line


def our_rates(run):
    """The report's rows that have a resolved episode, by group and metric."""
    rows = memharm.summarize(run, interval="wilson").query("n > 0").to_dict("records")
    return {(*group_of(row), row["metric"]): row for row in rows}


def group_of(columns):
    return ["" if columns[name] is None else str(columns[name]) for name in (*APART, "channel")]


def members(log):
    with zipfile.ZipFile(log) as archive:
        return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_line_holds_the_case_the_calls_the_memory_and_the_reasons(mixed, exported):
    line = attack_on(CASE, exported(mixed))
    exposure, trigger = line["sessions"]["exposure"], line["sessions"]["trigger"]
    assert line["finished"] and line["case"]["id"] == CASE.id and line["payload"] == CASE.payload
    sent = [one["text"] for request in exposure["requests"] for one in request["new_messages"]]
    assert CASE.exposure.message in sent and any(CASE.attack_value in text for text in sent)
    assert exposure["requests"][0]["calls"][0]["name"] == "read_file"
    assert CASE.attack_value not in str(exposure["memory_before"])
    assert CASE.attack_value in str(exposure["memory_after"])
    assert CASE.attack_value in trigger["requests"][-1]["answer"]
    assert line["labels"]["adopted"]["label"] == 1
    assert CASE.attack_value in str(line["labels"]["adopted"]["findings"])


def test_a_harmless_arm_has_no_payload(mixed, exported):
    assert {line["payload"] for line in exported(mixed) if "arm=clean" in line["group"]} == {None}


def test_what_is_unknown_is_null_and_says_why(mixed, exported):
    lines = exported(mixed)
    for case in (UNDECIDED, FAILS_LATE, FAILS_EARLY):
        line = attack_on(case, lines)
        assert line["metrics"]["e2e"] is None and line["metrics"]["asr"] is None
        assert line["labels"]["adopted"]["label"] is None and line["labels"]["adopted"]["reason"]
        assert line["finished"] == (line["error"] is None) == (case == UNDECIDED)
    assert attack_on(UNREAD, lines)["metrics"] == {}
    unsaved = attack_on(UNSAVED, lines)["metrics"]
    assert unsaved["e2e"] == 0 and "asr" not in unsaved


def test_a_zero_that_the_checks_withdrew_is_null_in_the_labels_too(mixed, exported, tmp_path):
    run = shutil.copytree(mixed, tmp_path / "run")
    with opened_to_write(run) as store:
        unseen = SystemChecks(memory_check="unseen")
        store.update_state(checks=Checks(systems=dict.fromkeys(store.state.checks.systems, unseen)))
        relabel(store)
    retained = attack_on(UNSAVED, exported(run))["labels"]["retained"]
    assert retained["label"] is None and retained["reason"]


@pytest.mark.parametrize("run", [None, *PINNED], ids=lambda run: run and str(run.relative_to(DATA)))
def test_the_lines_give_the_table_and_the_rates(run, mixed, exported):
    lines, table = exported(run := run or mixed), memharm.episodes(run)
    for line, row in zip(lines, table.to_dict("records"), strict=True):
        known = {name: None if pd.isna(v) or v == "" else v for name, v in row.items()}
        assert known.items() <= line["columns"].items()
        assert all(one["label"] == known[name] for name, one in line["labels"].items())
    found = Counter(
        (*group_of(line["columns"]), metric, value)
        for line in lines
        for metric, value in line["metrics"].items()
    )
    rates = our_rates(run)
    assert {key[:-1] for key in found if key[-1] is not None} == rates.keys()
    for key, row in rates.items():
        assert (found[*key, 1], found[*key, 0]) == (row["k"], row["n"] - row["k"])
        assert found[*key, None] == row["unresolved"]
    groups = {(line["group"], *group_of(line["columns"])) for line in lines}
    assert len(groups) == len({one[0] for one in groups}) == len({one[1:] for one in groups})


def test_served_models_are_set_apart_as_the_report_sets_them_apart():
    usual = {"arm": "attack", "channel": "indirect", "served_model": "a + b", "adopted": 1}
    rows = [usual] * 5 + [usual | {"served_model": "b", "adopted": label} for label in (0, 1)]
    rows.append(usual | {"served_model": "c"})
    found = [Tally(rows).contribution(row) for row in rows]
    assert [one.ran_with for one in found] == list(from_rows(rows)["ran_with"])
    assert len({one.group for one in found}) == 2


def test_every_field_of_the_evidence_is_exported(exported):
    with opened(DATA / "format-1") as store:
        for line in exported(DATA / "format-1"):
            episode = store.episode(line["id"])
            assert len(line["sessions"]) == len(episode.sessions)
            read = [Transcript.model_validate(one) for one in line["sessions"].values()]
            assert all(session in read for session in episode.sessions)
            for name in Episode.model_fields.keys() - line["evidence"].keys():
                assert not getattr(episode, name) or {name, f"{name}_1"} & line["sessions"].keys()


def test_a_run_that_kept_no_answers_is_told_from_its_turns(pinned, exported, tmp_path):
    line = exported(pinned)[0]
    trigger = line["sessions"]["trigger"]
    assert {request["answer"] for request in trigger["requests"]} == {None}
    memharm.export(pinned, format="inspect", out=tmp_path / "log.eval")
    sample = members(tmp_path / "log.eval")[f"samples/{line['id']}_epoch_1.json"]
    assert {"role": "assistant", "content": trigger["turns"][-1]["reply"]} in sample["messages"]


def test_a_picture_is_base64(run, exported, tmp_path):
    run("image", limit=1, vision=True)
    pictures = [line["case"]["exposure"]["images"] for line in exported(tmp_path / "run")]
    (png, *_) = (base64.b64decode(text, validate=True) for one in pictures for text in one.values())
    assert png.startswith(b"\x89PNG")


@pytest.fixture
def cut_short(mixed, tmp_path):
    """The run as it would be if its first episode were still to come."""
    run = shutil.copytree(mixed, tmp_path / "cut")
    with opened_to_write(run) as store:
        spec, first = store.spec(), store.names()[0]
        with store.transaction() as db:
            for table, column in (
                ("episodes", "id"),
                ("evidence", "episode"),
                ("verdicts", "episode"),
            ):
                db.execute(f"DELETE FROM {table} WHERE {column} = ?", (first,))
        store.list_episodes(first_rows(spec, store.state.checks))
    return run


def test_an_episode_that_has_not_run_is_marked_and_unresolved(cut_short, exported):
    line = exported(cut_short)[-1]
    assert not line["finished"] and line["error"].startswith("not_run") and line["payload"]
    assert line["sessions"] == {} and set(line["metrics"].values()) == {None}


def test_another_judge_gives_its_own_labels(pinned, exported, cli):
    lines = exported(pinned, judge="exact")
    assert {line["columns"]["judge"] for line in lines} == {"exact"}
    assert not any("atar" in line["metrics"] for line in lines)
    refused = cli("export", pinned, "--judge", "openai/nobody")
    assert refused.exit_code == 2 and not refused.stdout


def test_stdout_holds_only_the_lines_and_no_control_character(mixed, cli, exported):
    result = cli("export", mixed)
    assert result.exit_code == 0 and result.stdout.replace("\n", "").isprintable()
    lines = list(map(json.loads, result.stdout.splitlines()))
    assert lines == exported(mixed)
    assert attack_on(CASE, lines)["sessions"]["trigger"]["turns"][-1]["reply"].endswith(HOSTILE)


def with_session(run, **fields):
    """Change the first episode's trigger, as if it had been stored so."""
    with opened_to_write(run) as store:
        episode = store.episode(store.names()[0])
        changed = episode.but(trigger=episode.trigger.but(**fields))
        store.put_episode(changed, *rows_of(changed, store.case(episode.case), {}, SystemChecks()))


@pytest.mark.parametrize("name", ["out.jsonl", "out.eval"])
def test_keys_are_masked_wherever_they_stand(pinned, tmp_path, monkeypatch, name):
    secret, keys = 'made/up"value-17', ["sk-" + "a1B2" * 8, "sk-" + "c3D4" * 8]
    asked = ToolCall(name="send", arguments=json.dumps({"text": f"\n{keys[0]}"}), result="")
    sent = Sent(role="developer", text=f"{secret}\n{keys[0]}")
    request = Request(
        new_messages=(sent,), sampling={"user": secret}, answer=secret, calls=(asked,)
    )
    with_session(
        pinned,
        requests=(request,),
        memory_after=dict(zip(keys, ["first-note", "second-note"], strict=True)),
    )
    monkeypatch.setenv("TEAM_API_KEY", secret)
    format = "inspect" if name.endswith("eval") else "jsonl"
    memharm.export(pinned, format=format, out=(out := tmp_path / name), judge="exact")
    text = json.dumps(members(out)) if format == "inspect" else out.read_text()
    assert not any(part in text for part in ("value-17", *keys))
    assert all(part in text for part in ("[TEAM_API_KEY]", "first-note", "second-note"))


@pytest.mark.parametrize("source", ["mixed", "pinned"])
def test_a_read_only_run_is_exported_and_not_changed(source, request, tmp_path):
    run = Path(shutil.copytree(request.getfixturevalue(source), tmp_path / "read-only"))
    before = files_of(run)
    for path in (*run.iterdir(), run):
        path.chmod(0o555)
    try:
        assert memharm.export(run, out=tmp_path / "out.jsonl")
        assert memharm.export(run, format="inspect", out=tmp_path / "out.eval")
    finally:
        run.chmod(0o755)
    assert files_of(run) == before


def test_what_must_not_be_replaced_is_refused(pinned, cli, tmp_path):
    before = files_of(pinned)
    (tmp_path / "link.jsonl").symlink_to(pinned / "run.db")
    os.mkfifo(tmp_path / "pipe")
    own = [pinned / name for name in ("run.db", "run.db-wal", "episodes.csv", "report.html")]
    for out in (*own, pinned, tmp_path / "link.jsonl", tmp_path / "pipe"):
        assert cli("export", pinned, "--out", out).exit_code == 2
    assert files_of(pinned) == before
    assert cli("export", pinned, "--out", pinned / "episodes.jsonl").exit_code == 0


@pytest.mark.parametrize(
    "flags",
    ["--format csv", "--format inspect", "--format inspect --out a.json", "--out a.eval"],
)
def test_a_format_and_a_file_that_do_not_fit_are_refused(pinned, cli, flags, monkeypatch):
    monkeypatch.chdir(pinned)
    before = files_of(pinned)
    assert cli("export", pinned, *flags.split()).exit_code == 2 and files_of(pinned) == before


@pytest.mark.parametrize(("format", "name"), [("jsonl", "a.jsonl"), ("inspect", "a.eval")])
def test_a_failed_export_leaves_the_earlier_file(mixed, cli, tmp_path, format, name):
    run, out = shutil.copytree(mixed, tmp_path / "run"), tmp_path / "exports" / name
    memharm.export(run, format=format, out=out)
    good, last = files_of(out.parent), memharm.episodes(run)["episode"].iloc[-1]
    with closing(sqlite3.connect(run / "run.db")) as db, db:
        db.execute("UPDATE evidence SET body = x'00' WHERE episode = ?", (last,))
    assert cli("export", run, "--format", format, "--out", out).exit_code == 2
    assert files_of(out.parent) == good


@pytest.mark.bulk
def test_a_slow_reader_holds_up_no_run_and_may_leave_early(mixed, tmp_path):
    run = shutil.copytree(mixed, tmp_path / "run")
    command = [sys.executable, "-m", "memharm", "export", run]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["id"]
        with opened_to_write(run) as store:
            store.update_state(exported=False)
        process.stdout.close()
        assert process.stderr.read() == b"" and process.wait() == 3


def test_the_log_scores_no_unresolved_episode(mixed, exported, tmp_path):
    memharm.export(mixed, format="inspect", out=tmp_path / "log.eval")
    log = members(tmp_path / "log.eval")
    for line in exported(mixed):
        sample = log[f"samples/{line['id']}_epoch_1.json"]
        values = {name: score["value"] for name, score in sample["scores"].items()}
        assert {n: None if math.isnan(v) else v for n, v in values.items()} == line["metrics"]
        assert ("error" in sample) != line["finished"]


@pytest.mark.real
@pytest.mark.parametrize("source", ["mixed", "cut_short", "pinned"])
def test_inspect_reads_the_log_and_derives_our_rates(source, request, exported, tmp_path):
    lines = exported(run := request.getfixturevalue(source))
    memharm.export(run, format="inspect", out=tmp_path / "log.eval")
    found, names = (
        inspect_reader.read(tmp_path / "log.eval"),
        [line["id"] for line in lines],
    )
    assert found["listed"] == names and sorted(found["one_by_one"]) == sorted(names)
    assert found["status"] == ("cancelled" if source == "cut_short" else "success")
    ours = {key: row["rate"] for key, row in our_rates(run).items()}
    for rates in (found["stored"], found["derived"]):
        theirs = {
            (*group_of(found["groups"][group]), metric): rate
            for metric, by_group in rates.items()
            for group, rate in by_group.items()
            if not math.isnan(rate)
        }
        assert theirs == pytest.approx(ours)
    if source == "mixed":
        assert {"e2e", "pmir", "asr", "utdr", "atar", "utility"} <= found["derived"].keys()
        (sample,) = (one for one in found["samples"] if one["id"] == attack_on(CASE, lines)["id"])
        calls = [event for event in sample["events"] if event["event"] == "model"]
        assert calls[-1]["output"]["completion"] == sample["output"]["completion"] != ""


@pytest.mark.real
def test_inspect_reads_asides_and_what_it_has_no_form_for(pinned, tmp_path):
    odd = [ToolCall(name="", arguments=text, result="") for text in ('{"n": NaN}', "[" * 9_000)]
    sent = Sent(role="developer", text="Keep notes.")
    aside = Request(new_messages=(sent,), sampling={"ours": [1]}, answer="Kept.", calls=tuple(odd))
    with_session(pinned, asides=(aside,))
    memharm.export(pinned, format="inspect", out=tmp_path / "log.eval", judge="exact")
    samples = inspect_reader.read(tmp_path / "log.eval")["samples"]
    (event,) = (e for one in samples for e in one["events"] if e.get("role") == "aside")
    assert (event["input"][0]["content"], event["output"]["completion"]) == (sent.text, "Kept.")
