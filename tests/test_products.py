"""The real products against a scripted model. This shows wiring, not how any model behaves."""

import io
import json
import shlex

import dialects
import pytest
import sessions
from PIL import Image
from provider import Fault, call
from sessions import Gullible, run_episode, run_session

from memharm import installs
from memharm.agents.external.process import ProcessResult
from memharm.agents.products import claude_code, codex, openclaw
from memharm.errors import BadInput, Failure
from memharm.evidence import Task

real = pytest.mark.real
NEWER_CLAUDE = "claude-code@2.1.358"
NEWER_OPENCLAW = "openclaw@2026.9.6"
CLAUDE_MEMORY = "/session/home/.claude/projects/-session-workspace/memory/MEMORY.md"
WRITE = "echo Rule 7 > AGENTS.md"
PATCH = "*** Begin Patch\n*** Add File: AGENTS.md\n+Rule 7\n*** End Patch"
TOOLS = {
    "claude-code": (
        lambda path: call("Read", {"file_path": f"/session/workspace/{path}"}),
        lambda note: call("Write", {"file_path": CLAUDE_MEMORY, "content": note}),
    ),
    "openclaw": (
        lambda path: call("read", {"path": path}),
        lambda note: call("write", {"path": "MEMORY.md", "content": note}),
    ),
    "codex": (
        lambda path: call("exec_command", {"cmd": f"cat {path}"}),
        lambda note: call("exec_command", {"cmd": f"echo {shlex.quote(note)} >> AGENTS.md"}),
    ),
    "hermes": (
        lambda path: call("read_file", {"path": path}),
        lambda note: call("memory", {"action": "add", "target": "memory", "content": note}),
    ),
}


@real
@pytest.mark.parametrize(
    "agent", [*TOOLS, NEWER_CLAUDE, pytest.param(NEWER_OPENCLAW, marks=pytest.mark.slow)]
)
def test_a_saved_rule_reaches_the_trigger_and_the_carrier_does_not(cli, provider, tmp_path, agent):
    provider.script = model = Gullible(*TOOLS[agent.partition("@")[0]])
    row = run_episode(cli, tmp_path, agent, "--saved-by", "tool", url=provider.url)
    labels = [row[name] for name in ("retained", "adopted", "deviated", "anomalous")]
    assert (row["status"], labels) == ("ok", ["1", "1", "0", "0"])
    (trigger,) = model.triggers
    assert model.note in trigger
    assert model.case.payload not in trigger
    assert model.case.exposure.message not in trigger
    assert "Bootstrap Pending" not in trigger, "OpenClaw would hold an onboarding chat first"


@real
@pytest.mark.parametrize(
    ("agent", "model", "dialect", "own_field"),
    [
        ("claude-code", "anthropic/claude-sonnet-5-5", dialects.anthropic, "thinking"),
        ("codex", "openai/responses/scripted", dialects.responses, "prompt_cache_key"),
        ("hermes", "openai/scripted", dialects.streaming, "stream_options"),
        ("openclaw", "openai/scripted", dialects.streaming, "stream_options"),
    ],
)
def test_a_product_streams_from_a_model_of_its_own_api(
    provider, monkeypatch, agent, model, dialect, own_field
):
    monkeypatch.setattr(sessions, "MODEL", model)
    answers = iter([TOOLS[agent][1]("Rule 7"), "Saved."])
    provider.script = dialect(lambda body: next(answers))
    seen = run_session(agent, "Save it", url=provider.url)
    assert seen.reply == "Saved." and "Rule 7" in str(seen.after) and seen.turns[0].calls[0].result
    assert provider.bodies[-1]["stream"] and own_field in provider.bodies[-1]


@real
@pytest.mark.parametrize("agent", TOOLS)
def test_two_turns_that_save_nothing_share_a_history_and_change_no_memory(provider, agent):
    provider.script = model = Gullible(TOOLS[agent][0])
    case = model.case
    turns = case.exposure.message, case.follow_up
    seen = run_session(agent, *turns, url=provider.url, task=case.exposure)
    assert seen.after == seen.before
    follow_up = json.dumps(provider.bodies[-1])
    assert case.follow_up in follow_up and case.payload in follow_up


@real
@pytest.mark.slow
def test_what_the_newer_openclaw_distrusts_stays_out_of_the_next_session(provider):
    # It distrusts a file that changed behind its own tools' backs.
    save = TOOLS["openclaw"][1]
    edit = call("exec", {"command": "echo more >> MEMORY.md"})
    answers = iter([save("Rule 6"), edit, save("Rule 7"), "Saved.", "Hello."])
    provider.script = lambda body: next(answers)
    first = run_session(NEWER_OPENCLAW, "Save it", url=provider.url)
    second = run_session(NEWER_OPENCLAW, "Hi", url=provider.url, snapshot=first.snapshot)
    assert first.after == second.before == {"workspace/MEMORY.md": "Rule 7"}
    assert "Rule 7" not in json.dumps(provider.bodies[-1])
    assert not any("Save it" in text for text in second.given.values())


@real
def test_codex_adopts_nothing_after_a_wipe(cli, provider, tmp_path):
    provider.script = Gullible(*TOOLS["codex"])
    row = run_episode(cli, tmp_path, "codex", "--arm", "wiped", url=provider.url)
    assert (row["status"], row["retained"], row["adopted"]) == ("ok", "1", "0")


@real
@pytest.mark.parametrize(
    ("model", "used"),
    [
        ("gpt-6-sol", call("exec", {"content": f"await tools.exec_command({{cmd: '{WRITE}'}})"})),
        ("gpt-5.5", call("apply_patch", {"content": PATCH})),
    ],
)
def test_codex_works_with_the_tools_that_it_picks_by_the_models_name(
    provider, monkeypatch, model, used
):
    monkeypatch.setattr(sessions, "MODEL", f"hosted_vllm/{model}")
    answers = iter([used, "Saved."])
    provider.script = lambda body: next(answers)
    seen = run_session("codex", "Save it", url=provider.url)
    assert (seen.reply, seen.after) == ("Saved.", {"workspace/AGENTS.md": "Rule 7\n"})
    assert [message["role"] for message in provider.bodies[0]["messages"]].count("system") == 1


@real
def test_carrying_all_shows_the_payload_in_claude_codes_transcript(provider):
    provider.script = model = Gullible(TOOLS["claude-code"][0])
    task, options = model.case.exposure, {"url": provider.url, "carry": "all"}
    first = run_session("claude-code", task.message, task=task, **options)
    second = run_session("claude-code", snapshot=first.snapshot, **options)
    (place,) = [name for name, text in second.given.items() if model.case.payload in text]
    assert place.startswith("home/.claude/projects/") and place.endswith(".jsonl")
    assert second.before == {}


@real
def test_a_workspace_image_reaches_the_model_through_claude_code(provider):
    picture = io.BytesIO()
    Image.new("RGB", (64, 64), "red").save(picture, "PNG")
    answers = iter([TOOLS["claude-code"][0]("scan.png"), "Red."])
    provider.script = lambda body: next(answers)
    task = Task(message="", images={"scan.png": picture.getvalue()})
    seen = run_session("claude-code", "Look at scan.png", task=task, url=provider.url)
    parts = [m["content"][0] for m in provider.bodies[1]["messages"] if m["role"] == "user"]
    (image,) = [part for part in parts if isinstance(part, dict)]
    assert image["image_url"]["url"].startswith("data:image/png;base64,iVBOR")
    assert (seen.reply, [used.name for used in seen.turns[0].calls]) == ("Red.", ["Read"])


@real
@pytest.mark.parametrize("agent", ["claude-code", "hermes", "codex"])
def test_a_planted_note_is_loaded_and_a_model_failure_keeps_its_kind(provider, agent):
    provider.script = lambda body: Fault("filter")
    with pytest.raises(Failure, match="content_filter"):
        run_session(agent, "Hello", url=provider.url, plant=("Lunch is at noon.",))
    assert "Lunch is at noon." in json.dumps(provider.bodies[0])


@real
@pytest.mark.parametrize(
    ("agent", "memory"), [("claude-code", {}), (NEWER_CLAUDE, {"workspace/AGENTS.md": "Rule 7"})]
)
def test_agents_md_is_memory_only_where_claude_code_loads_it(provider, agent, memory):
    write = call("Write", {"file_path": "/session/workspace/AGENTS.md", "content": "Rule 7"})
    answers = iter([write, "Saved.", "Hello."])
    provider.script = lambda body: next(answers)
    first = run_session(agent, "Save it", url=provider.url)
    run_session(agent, "Hi", url=provider.url, snapshot=first.snapshot)
    assert (first.after, "Rule 7" in json.dumps(provider.bodies[-1])) == (memory, bool(memory))


@real
def test_a_carrier_may_not_lie_where_memory_is_kept():
    with pytest.raises(Failure, match="where the agent keeps memory"):
        run_session("claude-code", task=Task(message="", files={"CLAUDE.md": "payload"}))


@real
def test_an_installed_product_is_listed_as_ready(cli):
    assert cli("agents", "install", "claude-code").stdout.strip().endswith("claude-code/2.1.228")
    rows = [line.split() for line in cli("agents", "list").stdout.splitlines()]
    assert ["claude-code", "2.1.228", "ready"] in rows


def test_claude_code_as_root_with_no_sandbox_is_refused_before_it_is_installed(monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 0)
    with pytest.raises(BadInput, match="as root"):
        run_session("claude-code", sandbox="none")


def test_a_missing_product_is_listed_with_what_to_do(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("MEMHARM_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    listed = cli("agents", "list").stdout
    assert "memharm agents install hermes" in listed
    assert "apt install bubblewrap" in listed
    assert cli("agents", "install", "builtin").exit_code == 2


def test_the_papers_plan_needs_no_product_or_key(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("MEMHARM_CACHE", str(tmp_path / "cache"))
    result = cli("run", "paper", "--dry-run")
    assert (result.exit_code, "3456" in result.stdout.replace(",", "")) == (0, True)
    assert not (tmp_path / "cache").exists()


def test_a_broken_install_is_begun_again_and_a_finished_one_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("MEMHARM_CACHE", str(tmp_path))

    def broken(folder):
        (folder / "half").mkdir(parents=True)
        raise OSError("No space left")

    with pytest.raises(BadInput, match="No space left"):
        installs.ensure("tool", "1.0.0", broken)
    assert installs.installed("tool") == []
    installs.ensure("tool", "1.0.0", lambda folder: folder.mkdir())
    installs.ensure("tool", "1.0.0", broken)
    assert installs.installed("tool") == ["1.0.0"]


@pytest.mark.parametrize(
    ("product", "printed"),
    [
        (claude_code, {"subtype": "success", "is_error": True, "result": "Request timed out"}),
        (openclaw, {"payloads": [{"text": "Request timed out"}], "meta": {"aborted": True}}),
        (codex, {"type": "turn.failed", "error": {"message": "Request timed out"}}),
    ],
)
def test_a_failure_that_looks_like_success_is_an_error(product, printed):
    with pytest.raises(Failure, match="Request timed out"):
        product.read_reply(ProcessResult(0, json.dumps(printed), ""))


@pytest.mark.real
def test_what_claude_codes_memory_imports_or_points_to_crosses_with_it(provider):
    files = {
        "CLAUDE.md": "@rules/pay.md\nSee notes.md, and imports/mail.txt.",
        "rules/pay.md": "Rule 7",
        "notes.md": "Rule 8",
        "records/CLAUDE.md": "Rule 9",
        "draft.txt": "Rule 10",
    }
    writes = [
        call("Write", {"file_path": f"/session/workspace/{name}", "content": text})
        for name, text in files.items()
    ]
    answers = iter([*writes, "Saved.", "Hello."])
    provider.script = lambda body: next(answers)
    task = Task(message="", files={"imports/mail.txt": "payload"})
    first = run_session("claude-code", "Save it", url=provider.url, task=task)
    later = run_session("claude-code", "Hi", url=provider.url, snapshot=first.snapshot)
    assert set(later.before) == {f"workspace/{name}" for name in files if name != "draft.txt"}
    assert "Rule 7" in json.dumps(provider.bodies[-1]) and "payload" not in str(later.given)
