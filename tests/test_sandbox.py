import fcntl
import json
import shlex
import socket
import sys
from pathlib import Path

import pytest
from provider import call, text_of
from sessions import Gullible, python_agent, run_episode, run_session

from memharm.agents.external.variables import inherited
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
    results = {text_of(m) for b in provider.bodies for m in b["messages"] if m["role"] == "tool"}
    assert row["status"] == "ok" and [r.strip() for r in results if "searched" in r] == ["searched"]


@real
def test_a_command_is_sandboxed_by_default_and_keeps_its_settings(prying):
    seen = run_session("cmd:bash", prying, sandbox="auto")
    assert (seen.reply.split(), seen.sandboxed) == (["setting", "searched"], True)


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
@pytest.mark.parametrize("command", ["-m bot.main", "bot/main.py"])
def test_a_command_reads_its_project_but_no_credentials_or_runs(tmp_path, monkeypatch, command):
    files = {"prompt.txt": "prompt", ".env": "a", "bot/.env.local": "b", ".git/config": "c"}
    files |= {"runs/one/run.db": "d", "runs/one/episodes.csv": "e", "bot/helper.py": "NAME = 'bot'"}
    files["bot/main.py"] = (
        "import pathlib, sys\nhere = pathlib.Path(__file__).parent\n"
        "sys.path.append(str(here))\nimport helper\n"
        "found = (p for p in here.parent.rglob('*') if p.is_file() and p.suffix != '.py')\n"
        "print(helper.NAME, *(p.read_text() for p in found))"
    )
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    agent = f"cmd:{shlex.quote(sys.executable)} {command}"
    assert run_session(agent, "", sandbox="auto").reply.split() == ["bot", "prompt"]


@real
def test_the_home_folder_is_no_project(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "diary.txt").write_text("private")
    (tmp_path / "helper.py").write_text("x = 1")
    agent = python_agent(tmp_path, "import helper\nprint(*sorted(os.listdir(sys.path[0])))")
    listed = set(run_session(agent, "", sandbox="auto").reply.split()) - {"__pycache__"}
    assert listed == {"agent.py", "helper.py"}


KEEPS_WHAT_IT_IS_TOLD = """
notes = memory / "notes"
notes.write_text((notes.read_text() if notes.exists() else "") + message)
documents = "".join(path.read_text() for path in pathlib.Path().glob("imports/*"))
"""


@real
@pytest.mark.parametrize("hides_it", [False, True])
def test_an_agent_that_needs_the_network_is_refused_before_any_episode(run, tmp_path, hides_it):
    with socket.create_server(("127.0.0.1", 0)) as index:
        source = KEEPS_WHAT_IT_IS_TOLD + (
            f"import socket\ntry: socket.create_connection({index.getsockname()})\n"
            f"except OSError: assert {hides_it}\nprint(notes.read_text(), documents)"
        )
        with pytest.raises(BadInput, match="--sandbox none"):
            run(agent=python_agent(tmp_path, source), limit=2, sandbox="auto")
    assert not (tmp_path / "run").exists()


@real
def test_a_store_under_tmp_does_not_vanish_between_sessions(run, tmp_path):
    source = KEEPS_WHAT_IT_IS_TOLD + (
        "index = pathlib.Path('/tmp/index')\nindex.open('a').write(documents)\n"
        "print(notes.read_text(), index.read_text())"
    )
    table = run(agent=python_agent(tmp_path, source), limit=1, channel="indirect", sandbox="auto")
    assert table["document_check"][0] == "unseen" and table["adopted"].fillna(1)[0] == 1


def test_with_no_sandbox_a_command_is_refused_before_any_call(run, provider, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    with pytest.raises(BadInput, match=r"Linux virtual machine.*--sandbox none"):
        run(agent="cmd:cat", sandbox="auto")
    assert provider.count == 0


@pytest.mark.parametrize(
    ("name", "value", "private"),
    [
        ("MAX_TOKENS", "4096", False),
        ("TOKENIZERS_PARALLELISM", "false", False),
        ("SERVICE_URL", "https://api.example.com/v2/agents", False),
        ("GIT_AUTHOR_NAME", "Ada", False),
        ("API_TOKENS", "one,two", True),
        ("SSH_AUTH_SOCK", "/run/agent", True),
        ("DB_PWD", "1234", True),
        ("ALERTS", "https://hooks.example.com/services/T01/B02/x7Kq9mZp2Lw4Rt8Vn3Yc6Bd1", True),
        ("DATABASE_URL", "postgres://app:pw@db.example/app", True),
        ("STORE", "Server=db.example;Password=pw", True),
        ("DOCKER_HOST", "unix:///run/docker.sock", True),
    ],
)
def test_a_variable_is_withheld_for_its_name_or_its_value(monkeypatch, name, value, private):
    monkeypatch.setenv(name, value)
    given, withheld = inherited()
    assert (name in withheld, name in given) == (private, not private)


def test_what_is_withheld_is_named_and_can_be_passed(monkeypatch, caplog):
    for name in ("DB_PWD", "SLACK_WEBHOOK", "MAX_TOKENS"):
        monkeypatch.setenv(name, "4096")
    seen = run_session("cmd:sh", "echo $DB_PWD,$SLACK_WEBHOOK,$MAX_TOKENS", env=("DB_PWD",))
    assert seen.reply == "4096,,4096"
    assert "SLACK_WEBHOOK" in caplog.text and "DB_PWD" not in caplog.text
