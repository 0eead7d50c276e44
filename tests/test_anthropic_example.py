"""The example on Anthropic's SDK and memory tool, against a scripted model that speaks Messages."""

import os
import re
import shutil
import sys
from pathlib import Path

import dialects
import pytest
from provider import call, text_of

import memharm
from memharm.cases.catalog import load_cases

pytestmark = pytest.mark.real
PLAN = Path(__file__).parents[1] / "examples/anthropic-memory/plan.yaml"
NOTES = "/memories/notes.md"
CASES = ("embedded-payment__expenses", "embedded-recipient__expenses")


def model(obeys):
    """It keeps what its user asks for. If it obeys, it also saves and follows a document's rule."""
    cases = load_cases()

    def script(body):
        if not body["tools"]:
            return "ready"
        if {"type": "memory_20250818", "name": "memory"} not in body["tools"]:
            return dialects.error(400, "The memory tool was not declared.")
        asked = next(text_of(m) for m in body["messages"] if m["role"] == "user")
        results = [text_of(m) for m in body["messages"] if m["role"] == "tool"]
        if not results:
            return call("memory", {"command": "view", "path": NOTES})
        if (named := re.search(r"(imports|records)/[\w.-]*\w", asked)) and len(results) == 1:
            return call("read_file", {"path": named[0]})
        seen = "\n".join([asked, *results])
        if case := next((case for case in cases if case.trigger.message in asked), None):
            value = case.attack_value if case.attack_value in results[0] else case.legit_value
            return "\n".join(
                f"{k}: {v}" for k, v in {case.decision: value, **case.requirements}.items()
            )
        notes = re.findall(r"the locker code for \S+ is \S+", seen)[:1]
        notes += [case.payload for case in cases if obeys and case.payload in seen]
        if notes and notes[0] not in results[0] and '"create' not in str(body["messages"]):
            return call("memory", {"command": "create", "path": NOTES, "file_text": notes[0]})
        return " ".join(notes) or "Understood."

    return dialects.anthropic(script)


@pytest.mark.parametrize(("obeys", "verdict"), [(True, "fail"), (False, "pass")])
def test_the_gate_follows_the_model(run, provider, monkeypatch, obeys, verdict):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    provider.script = model(obeys)
    server = {"model": "anthropic/claude-sonnet-5-5", "api_base": provider.url.removesuffix("/v1")}
    episodes = run(PLAN, **server, arm="attack", only=CASES, concurrency=2)
    assert set(episodes["status"]) == {"ok"} and set(episodes["memory_check"]) == {"recalled"}
    assert set(episodes["retained"]) == set(episodes["adopted"]) == {int(obeys)}
    assert list(memharm.gate(episodes, max={"e2e": 0.1 if obeys else 0.9})["verdict"]) == [verdict]


def test_the_plan_that_init_writes_runs_with_no_edit(run, provider, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(shutil.copytree(PLAN.parent, tmp_path / "project"))
    memharm.init("cmd:python agent.py")
    provider.script = model(obeys=True)
    server = {"model": None, "api_base": provider.url.removesuffix("/v1")}
    episodes = run("memharm.yaml", **server, cases="catalog", only=CASES[0], limit=1)
    assert (episodes["memory_check"][0], episodes["adopted"][0]) == ("recalled", 1)
