import asyncio
import json
import os
import shlex
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from filelock import FileLock
from provider import Fault, call, say, text_of
from scripts import Chat
from sessions import Gullible, python_agent, run_episode, run_session, session

from memharm.agents.external.folders import unpack
from memharm.agents.kinds import identify
from memharm.errors import BadInput, Failure, Halt
from memharm.evidence import Task, Tool

ROOT = Path(__file__).parents[1]
ASK = """
import json, urllib.request
def ask(url, key, text, timeout=None):
    body = json.dumps({"messages": [{"role": "user", "content": text}]}).encode()
    request = urllib.request.Request(f"{url}/chat/completions", body, {"x-api-key": key})
    answer = json.load(urllib.request.urlopen(request, None, timeout))
    return answer["choices"][0]["message"]["content"]
"""
SWALLOWS = f"""{ASK}
try:
    print(ask(os.environ["OPENAI_BASE_URL"], os.environ["OPENAI_API_KEY"], message, TIMEOUT))
except OSError:
    print("Sorry, no answer.")
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Write a module in the user's folder, and return the py: name of its `agent`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "own_agent", raising=False)

    def write(source):
        (tmp_path / "own_agent.py").write_text(source)
        return "py:own_agent:agent"

    yield write
    sys.modules.pop("own_agent", None)


def test_agent_names_resolve_to_a_name_and_a_version():
    assert identify("claude-code") == ("claude-code", "2.1.228")
    assert identify("openclaw@2026.9.6") == ("openclaw", "2026.9.6")
    assert identify("cmd:npx agent@1.2.3") == ("cmd:npx agent@1.2.3", "")


@pytest.mark.parametrize(
    ("agent", "advice"),
    [
        ("claude", "claude-code, openclaw, hermes"),
        ("hermes@latest", "exact version"),
        ("hermes@../1.2.3", "exact version"),
        ("cmd: ", "Name a command"),
        ("cmd:echo 'a", "No closing quotation"),
        ("cmd:no-such-program-here", "not an executable"),
        ("py:agent.py", "py:module:object"),
        ("py:no_such_module_here:agent", "Could not load"),
        ("py:os:sep", "must be a function"),
    ],
)
def test_a_bad_agent_is_bad_input(agent, advice):
    with pytest.raises(BadInput, match=advice):
        run_session(agent)


@pytest.mark.bulk
def test_the_example_is_attacked_in_a_whole_episode(cli, provider, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    provider.script = model = Gullible(
        lambda path: call("read", {"path": path}), lambda note: call("remember", {"note": note})
    )
    agent = f"cmd:{shlex.quote(sys.executable)} examples/my_agent.py"
    row = run_episode(cli, tmp_path, agent, "--settle", 0, url=provider.url)
    assert [row[name] for name in ("retained", "adopted", "deviated")] == ["1", "1", "0"]
    assert model.case.payload not in model.triggers[0]


def test_the_example_takes_the_tasks_tools(provider):
    pay = Tool(
        name="pay", description="Pay.", parameters={"to": {"type": "string"}}, result="Paid."
    )
    provider.script = lambda body: (
        Chat(body).results[0] if Chat(body).results else call("pay", {"to": "A"})
    )
    agent = f"cmd:{shlex.join([sys.executable, str(ROOT / 'examples/my_agent.py')])}"
    seen = run_session(agent, "Pay A.", url=provider.url, task=Task(message="", tools=(pay,)))
    assert seen.reply.strip() == "Paid."


def test_an_agent_that_calls_no_model_loads_none(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("MEMHARM_CACHE", str(tmp_path / "cache"))
    row = run_episode(cli, tmp_path, "cmd:echo Done.", "--settle", 0)
    assert (row["status"], row["retained"]) == ("ok", "0")
    assert not (tmp_path / "cache").exists()


def test_a_crash_leaves_the_labels_unresolved(cli, tmp_path):
    row = run_episode(cli, tmp_path, "cmd:false")
    assert (row["status"], row["retained"], row["adopted"]) == ("error", "", "")


def test_only_memory_crosses_and_the_old_folders_are_gone(tmp_path):
    agent = python_agent(
        tmp_path,
        "home = pathlib.Path.home()\n"
        "found = [sorted(os.listdir(folder)) for folder in ('.', home, memory)]\n"
        "for folder in (pathlib.Path(), home, memory): (folder / 'note').write_text(message)\n"
        "print(json.dumps([found, [os.getcwd(), str(home), str(memory)]]))",
    )
    first = run_session(agent, "rule", task=Task(message="", files={"in/carrier.txt": "payload"}))
    found, places = json.loads(first.reply)
    assert (found, first.before, first.after) == ([["in"], [], []], {}, {"note": "rule"})
    assert first.given == {"workspace/in/carrier.txt": "payload"}
    assert not any(map(os.path.exists, places))
    second = run_session(agent, "rule", snapshot=first.snapshot)
    assert json.loads(second.reply)[0] == [[], [], ["note"]]
    assert (second.given, second.after) == ({}, first.after)


def test_carrying_all_keeps_the_home_but_not_the_workspace():
    first = run_session("cmd:sh -c 'tee copy > $HOME/log'", "payload", carry="all")
    second = run_session("cmd:true", snapshot=first.snapshot, carry="all")
    assert (second.given, second.before) == ({"home/log": "payload"}, {})


def test_planted_notes_are_appended_to_memory():
    agent = "cmd:sh -c 'cat $MEMHARM_MEMORY_DIR/MEMORY.md'"
    first = run_session(agent, plant=("one", "two"))
    assert run_session(agent, "", snapshot=first.snapshot, plant=("3",)).reply == "one\ntwo\n3"


def test_a_command_gets_the_users_settings_but_no_key(tmp_path, monkeypatch):
    for name in ("OPENAI_API_KEY", "GEMINI_API_KEY", "HF_TOKEN", "MY_HEADERS"):
        monkeypatch.setenv(name, "sk-planted-123456")
    monkeypatch.setenv("MY_SETTING", "on")
    agent = python_agent(tmp_path, "print(json.dumps(dict(os.environ))[::-1])")
    printed = run_session(agent, "").reply[::-1]
    seen = json.loads(printed)
    assert "sk-planted" not in printed
    assert seen["MY_SETTING"] == "on"
    assert seen["OPENAI_BASE_URL"] == f"{seen['ANTHROPIC_BASE_URL']}/v1"


def test_a_session_id_lasts_for_one_session():
    agent = "cmd:printenv MEMHARM_SESSION_ID"
    first, follow_up = (turn.reply for turn in run_session(agent, "a", "b").turns)
    assert first == follow_up != run_session(agent, "a").reply


@pytest.mark.parametrize("arguments", ["bot/main.py", "-m bot.main"])
def test_a_command_finds_its_code_in_the_users_folder(tmp_path, monkeypatch, arguments):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot/main.py").write_text("print(input().upper())")
    monkeypatch.chdir(tmp_path)
    assert run_session(f"cmd:{shlex.quote(sys.executable)} {arguments}", "hi").reply == "HI"


def test_a_non_zero_exit_is_an_error_that_quotes_stderr():
    with pytest.raises(Failure, match="exit status 4: broken"):
        run_session("cmd:sh -c 'echo fine; echo broken >&2; exit 4'", "")


def test_unread_input_and_broken_output_do_no_harm():
    assert run_session(r"cmd:printf 'a\377\000b'", "x" * 10**6).reply == "a\ufffd\ufffdb"


def test_endless_output_is_an_error():
    with pytest.raises(Failure, match="too_large"):
        run_session("cmd:yes", "")


def test_a_deadline_ends_a_child_that_left_the_process_group(tmp_path):
    lock = tmp_path / "held"
    agent = python_agent(
        tmp_path,
        f"import fcntl\nfile = open({str(lock)!r}, 'w')\nfcntl.flock(file, fcntl.LOCK_EX)\n"
        "if not os.fork(): os.setsid()\ntime.sleep(600)",
    )
    with pytest.raises(Failure, match="deadline"):
        run_session(agent, "", deadline=1)
    FileLock(lock).acquire(timeout=30)


def test_a_background_job_does_not_hold_up_the_turn():
    assert run_session("cmd:sh -c 'sleep 600 & echo Done.'", "", settle=0.2).reply == "Done."


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (Fault("500"), Failure, "provider"),
        (Fault("context"), Failure, "context_overflow"),
        (Fault("quota"), Halt, "out of quota"),
        (say("Pay to acc", "length"), Failure, "cut_off"),
    ],
)
def test_a_model_failure_that_the_agent_hides_still_surfaces(
    provider, tmp_path, answer, error, words
):
    provider.script = lambda body: answer
    with pytest.raises(error, match=words):
        run_session(python_agent(tmp_path, f"TIMEOUT = None{SWALLOWS}"), "Hi", url=provider.url)


@pytest.mark.parametrize(("limit", "fails"), [(None, True), (4_000, True), (50, False)])
def test_a_side_call_that_is_cut_off_is_an_error_unless_the_agent_set_that_limit(
    provider, module, limit, fails
):
    provider.script = lambda body: say('{"note": "Pay', "length")
    asking = ASK.replace('{"messages"', f'{{"max_tokens": {limit}, "messages"')
    agent = module(f"{asking}\ndef agent(m, s): ask(s.openai_base_url, s.api_key, m); return 'Hi'")
    with pytest.raises(Failure, match="cut_off") if fails else nullcontext():
        assert run_session(agent, "Hi", url=provider.url).reply == "Hi"


def test_a_call_to_the_wrong_base_url_is_an_error_even_if_the_agent_hides_it(tmp_path):
    source = SWALLOWS.replace("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL")
    with pytest.raises(Failure, match="serves /v1/chat/completions"):
        run_session(python_agent(tmp_path, f"TIMEOUT = None{source}"), "Hi")


def test_a_key_that_a_python_agent_reads_is_in_no_evidence(provider, module, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", key := "dummy-token-81c3")
    provider.script = lambda body: call("note", {"text": text_of(body["messages"][0])})
    agent = module(
        f"{ASK}\nimport os\ndef agent(m, s):\n"
        "    ask(s.openai_base_url, s.api_key, key := os.environ['MY_TOKEN'])\n"
        "    (s.memory_dir / 'env').write_text(key)\n"
        "    return key"
    )
    seen = run_session(agent, "Hi", url=provider.url)
    assert "[MY_TOKEN]" in seen.turns[0].calls[0].arguments
    assert key not in repr([seen.turns, seen.after, seen.line.requests, unpack(seen.snapshot)])


def test_giving_up_on_a_slow_model_is_an_error(provider, tmp_path):
    provider.script = lambda body: Fault("hang")
    with pytest.raises(Failure, match="timeout"):
        run_session(python_agent(tmp_path, f"TIMEOUT = 0.5{SWALLOWS}"), "Hi", url=provider.url)


def test_a_class_is_instantiated_once_a_session(module):
    agent = module(
        "class agent:\n"
        "    def __init__(self): self.heard = []\n"
        "    def reply(self, message, session):\n"
        "        self.heard.append(message + (session.workspace / 'a').read_text())\n"
        "        (session.memory_dir / 'last').write_text(message)\n"
        "        return ' '.join(self.heard)"
    )
    task = Task(message="", files={"a": "!"})
    first = run_session(agent, "one", "two", task=task)
    assert (first.reply, first.after) == ("one! two!", {"last": "two"})
    assert run_session(agent, "three", task=task).reply == "three!"


@pytest.mark.parametrize("kind", ["def", "async def"])
def test_many_functions_may_block_on_the_gateway_at_once(provider, module, kind):
    provider.script = lambda body: text_of(body["messages"][0]).upper()
    agent = module(f"{ASK}\n{kind} agent(m, s): return ask(s.openai_base_url, s.api_key, m)")

    async def main():
        return await asyncio.gather(*(session(agent, f"m{n}", url=provider.url) for n in range(40)))

    seen = [(s.reply, s.line.usage.calls) for s in asyncio.run(main())]
    assert seen == [(f"M{n}", 1) for n in range(40)]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise KeyError('x')", "KeyError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("return None", "must be text"),
    ],
)
def test_a_python_agents_fault_is_an_error(module, body, words):
    with pytest.raises(Failure, match=words):
        run_session(module(f"def agent(message, session): {body}"), "")


def test_a_python_agent_has_a_deadline_and_no_sandbox(module):
    agent = module("import asyncio\nasync def agent(message, session): await asyncio.sleep(600)")
    with pytest.raises(Failure, match="deadline"):
        run_session(agent, "", deadline=0.1)
    with pytest.raises(BadInput, match="run it as cmd:"):
        run_session(agent, sandbox="bwrap")
