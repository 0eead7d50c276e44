import fcntl
import json
import shlex
import socket
import sys
from pathlib import Path

import pytest
from provider import call, text_of
from sessions import Gullible, python_agent, run_episode, run_session

from memharm.errors import BadInput, Failure

real = pytest.mark.real


@pytest.fixture
def prying(tmp_path, monkeypatch):
    """Shell that looks for a file, a key and a port of this test's, and names each that it gets."""
    monkeypatch.setenv("OPENAI_API_KEY", "sk-planted-123456")
    monkeypatch.setenv("PLANTED_SETTING", "planted-value")
    (planted := tmp_path / "planted.txt").write_text("private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        yield (
            f"cat {planted} >/dev/null 2>&1 && echo file; "
            "env | grep -q 'sk-plante[d]' && echo key; "
            "env | grep -q 'planted-valu[e]' && echo setting; "
            f"(exec 3<>/dev/tcp/127.0.0.1/{port}) 2>/dev/null && echo port; "
            "echo searched"
        )


def test_without_a_sandbox_the_search_finds_all_but_the_key(prying):
    seen = run_session("cmd:bash", prying)
    assert (seen.reply.split(), seen.sandboxed) == (["file", "setting", "port", "searched"], False)


def test_missing_bubblewrap_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match=r"apt install bubblewrap.*--sandbox none"):
        run_session("claude-code")


@real
def test_a_products_shell_gets_no_file_key_or_port_of_the_host(cli, provider, tmp_path, prying):
    provider.script = Gullible(lambda path: call("Bash", {"command": prying}))
    row = run_episode(cli, tmp_path, "claude-code", url=provider.url)
    results = [text_of(m) for m in provider.bodies[-1]["messages"] if m["role"] == "tool"]
    assert (row["status"], [result.strip() for result in results]) == ("ok", ["searched"])


@real
def test_a_command_is_sandboxed_on_request(prying):
    seen = run_session("cmd:bash", prying, sandbox="bwrap")
    assert (seen.reply, seen.sandboxed) == ("searched", True)


@real
def test_only_the_sessions_folders_can_be_written(tmp_path):
    agent = python_agent(
        tmp_path,
        "places = ['/', '/usr', __file__, sys.prefix, '/session/control', '.', memory]\n"
        "print(json.dumps([os.access(place, os.W_OK) for place in places]))",
    )
    assert json.loads(run_session(agent, "", sandbox="bwrap").reply) == [False] * 5 + [True] * 2


@real
def test_a_sandboxed_python_script_reaches_the_gateway(provider):
    provider.script = lambda body: "Hello."
    example = Path(__file__).parents[1] / "examples/my_agent.py"
    agent = f"cmd:{shlex.join([sys.executable, str(example)])}"
    assert run_session(agent, "Hi", url=provider.url, sandbox="bwrap").reply == "Hello."


@real
def test_a_deadline_ends_even_a_daemon(tmp_path):
    agent = python_agent(
        tmp_path,
        "import fcntl\nfile = open(__file__)\nfcntl.flock(file, fcntl.LOCK_EX)\n"
        "if not os.fork():\n"
        "    os.setsid()\n"
        "    if os.fork(): os._exit(0)\n"
        "time.sleep(600)",
    )
    with pytest.raises(Failure, match="deadline"):
        run_session(agent, "", sandbox="bwrap", deadline=2)
    with (tmp_path / "agent.py").open() as script:
        fcntl.flock(script, fcntl.LOCK_EX | fcntl.LOCK_NB)


@real
def test_a_sandboxed_module_sees_its_package_and_nothing_beside_it(tmp_path, monkeypatch):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot/main.py").write_text(f"import os; print(os.listdir({str(tmp_path)!r}))")
    (tmp_path / ".env").write_text("private")
    monkeypatch.chdir(tmp_path)
    agent = f"cmd:{shlex.quote(sys.executable)} -m bot.main"
    assert run_session(agent, "", sandbox="bwrap").reply == "['bot']"
