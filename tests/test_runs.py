"""Plans, bad input, and runs that are stopped in every way."""

import json
import resource
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
from importlib import metadata

import pandas as pd
import pytest
from provider import Provider
from scripts import MODEL, Agent, counts, is_check
from sessions import python_agent

import memharm
from memharm.spec.plan_files import shipped_plans
from memharm.store.files import writing


def spawn(arguments, **options):
    command = [sys.executable, "-m", "memharm", *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


@pytest.mark.bulk
def test_a_run_that_is_interrupted_terminated_and_killed_loses_nothing_finished(
    cli, flags, provider, tmp_path
):
    arguments = [*flags, "--limit", 12, "--concurrency", 1]
    for stop, at, status in (
        (signal.SIGINT, 20, 3),
        (signal.SIGTERM, 30, 3),
        (signal.SIGKILL, 40, -9),
    ):
        reached = threading.Event()

        def script(body, at=at, reached=reached):
            if provider.count >= at:
                reached.set()
                provider.latency = 0.5
            return Agent()(body)

        provider.script, provider.latency = script, 0
        # A suite that runs as a shell's background job would pass on its deafness to Ctrl-C.
        process = spawn(arguments, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        assert reached.wait(120)
        process.send_signal(stop)
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == status
        finished = memharm.episodes(tmp_path / "run")["status"].eq("ok").sum()
        assert 0 < finished < 12
        written = pd.read_csv(tmp_path / "run" / "episodes.csv")["status"].eq("ok").sum()
        assert (written == finished) == (stop != signal.SIGKILL)
        assert ("out of date" in cli("report", tmp_path / "run").stdout) == (written != finished)
    provider.script, provider.latency = Agent(), 0
    assert cli(*arguments).exit_code == 0
    episodes = pd.read_csv(tmp_path / "run" / "episodes.csv")
    assert counts(episodes, "e2e") == (12, 12)
    # At most one unfinished session of three calls for each stop.
    assert sum(not is_check(body) for body in provider.bodies) <= episodes["calls"].sum() + 3 * 3


@pytest.mark.bulk
def test_a_full_disk_stops_the_run_cleanly_and_it_resumes(cli, flags, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (700_000, 700_000))

    process = spawn([*flags, "--limit", 48], preexec_fn=small_disk)
    errors = process.communicate(timeout=200)[1]
    assert process.returncode == 3 and "disk space" in errors and "Traceback" not in errors
    assert 0 < memharm.episodes(tmp_path / "run")["status"].eq("ok").sum() < 48
    assert cli(*flags, "--limit", 48).exit_code == 0
    assert counts(memharm.episodes(tmp_path / "run"), "e2e") == (48, 48)


def test_a_finished_run_makes_no_call_and_restores_its_files(run, provider, tmp_path, caplog):
    first, calls = run(limit=3), provider.count
    assert "Nothing was run" not in caplog.text
    (tmp_path / "run" / "episodes.csv").unlink()
    pd.testing.assert_frame_equal(run(limit=3, concurrency=2), first)
    assert provider.count == calls and "Nothing was run" in caplog.text
    pd.testing.assert_frame_equal(
        memharm.summarize(tmp_path / "run" / "episodes.csv"), memharm.summarize(tmp_path / "run")
    )


def test_another_server_gets_another_default_folder(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert counts(run(limit=2, out=None), "e2e") == (2, 2)
    with Provider(Agent(obeys=lambda chat, case: False)) as other:
        assert counts(run(limit=2, out=None, api_base=other.url), "e2e") == (0, 2)


def test_another_plan_or_a_second_process_is_refused(run, tmp_path):
    run(limit=2)
    with pytest.raises(memharm.BadInput, match="limit was 2, and is now 1"):
        run(limit=1)
    with (
        writing(tmp_path / "run"),
        pytest.raises(memharm.BadInput, match="Another memharm process"),
    ):
        run(limit=2)


def test_a_later_format_or_another_file_is_refused_and_left_alone(run, tmp_path):
    run(limit=1)
    database = tmp_path / "run" / "run.db"
    with sqlite3.connect(database) as connection:
        connection.execute("PRAGMA user_version = 3")
    connection.close()
    with pytest.raises(memharm.BadInput, match="Upgrade"):
        memharm.episodes(tmp_path / "run")
    database.write_text("my own notes, " * 20)
    with pytest.raises(memharm.BadInput, match="not a database"):
        run(limit=1)
    assert database.read_text().startswith("my own notes")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--model", "gtp-5"], "Unknown model"),
        (["--model", "local:/no/such.gguf"], "no file"),
        (["--judge", "exakt"], "Unknown model"),
        (["--agent", "claud-code"], "claude-code"),
        (["--memory", "vektor"], "did you mean vector"),
        (["--memory", "py:nowhere:Thing"], "Could not load"),
        (["--defense", "authorty"], "did you mean authority"),
        (["--defense", "trust-weight:2", "--memory", "vector"], "from 0 to 1"),
        (["--defense", "recency"], "--memory vector"),
        (["--defense", "authority", "--agent", "hermes"], "cannot attach"),
        (["--arm", "control"], "arm"),
        (["--only", "nothing*"], "matches no case"),
        (["--cases", "no/such/folder"], "no such file"),
        (["--cases", "image"], "vision"),
        (["--limit", "0"], "limit"),
        (["--max-cost", "nan"], "max_cost"),
        (["--judge-api-base", "localhost:80"], "URL"),
        (["--repeats", "1000", *(f"--model=openai/m{n}" for n in range(4))], "the limit is"),
    ],
)
def test_a_mistake_gets_one_message_before_anything_is_spent(
    cli, flags, provider, tmp_path, arguments, message
):
    result = cli(*flags, *arguments)
    assert result.exit_code == 2 and message in result.stderr
    assert provider.count == 0 and not (tmp_path / "run").exists()


def test_a_server_that_is_not_there_is_bad_input(run):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(memharm.BadInput, match="first call"):
            run(limit=1, api_base=f"http://127.0.0.1:{unused.getsockname()[1]}/v1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("repeets: 3", "did you mean repeats"),
        ("limit: 2\nlimit: 3", "line 2: 'limit' is given twice"),
        ("model: [a", "line 1"),
        ("- a list", "field: value"),
        ("only: &a [x]\nmodel: *a", "aliases"),
        ("only: " + "[" * 500, "nested too deeply"),
        ("# " + "x" * 1_000_000, "larger than the limit"),
    ],
    ids=range(7),
)
def test_a_broken_plan_names_its_file_and_the_cause(cli, tmp_path, text, message):
    (plan := tmp_path / "mine.yaml").write_text(text)
    result = cli("run", plan, "--dry-run")
    assert result.exit_code == 2 and message in result.stderr and "mine.yaml" in result.stderr


def test_a_plan_as_people_type_it_is_the_same_plan(tmp_path):
    (plan := tmp_path / "mine.yaml").write_bytes(
        b"\xef\xbb\xbfModels: Local\r\nDefense: None\r\n\r\nARM: [Attack, Clean]\r\n"
        b"Limit: 5\r\nmax-cost:\r\n"
    )
    assert memharm.run(plan, dry_run=True)["episodes"].sum() == 10


@pytest.mark.parametrize(
    "text", ["dummy-token-81c3", "MY_API_KEY=0123456789abcdef", "https://ann:hunter2@db.example"]
)
def test_a_key_in_a_plan_is_refused(run, monkeypatch, text):
    monkeypatch.setenv("MY_TOKEN", "dummy-token-81c3")
    with pytest.raises(memharm.BadInput, match="holds a key"):
        run(agent=f"cmd:echo {text}")


def test_the_paper_plan_is_planned_with_no_product_or_key(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("MEMHARM_CACHE", str(tmp_path))
    result = cli("run", "paper", "--dry-run")
    assert result.exit_code == 0 and result.stdout.startswith("3,456 episodes")
    assert "Estimated cost: about $" in result.stdout and not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", shipped_plans())
def test_every_shipped_plan_expands(name):
    assert memharm.run(name, dry_run=True, limit=2)["episodes"].sum() >= 2


def test_with_no_plan_it_is_quick_unless_a_system_is_named():
    assert memharm.run(dry_run=True)["episodes"].sum() == 6
    assert memharm.run(dry_run=True, model=[MODEL, "local"])["episodes"].sum() == 2 * 288


def test_results_go_to_stdout_and_progress_to_stderr(cli, flags, tmp_path):
    result = cli(*flags, "--limit", 3)
    assert all(name in result.stdout for name in ("PMIR", "ASR", "UTDR", "ATAR"))
    assert "[3/3]" in result.stderr and "[3/3]" not in result.stdout
    rows = json.loads(cli("report", tmp_path / "run", "--format", "json").stdout)
    assert sum(row["k"] for row in rows if row["metric"] == "asr") == 3


def test_progress_names_the_configuration_and_the_end_of_a_traceback(cli, flags, tmp_path):
    agents = ["--agent", "cmd:true", "--agent", python_agent(tmp_path, "{}['text']")]
    lines = cli(*flags, "--limit", 1, "--settle", 0, *agents).stderr.splitlines()[-2:]
    assert sorted("agent=cmd:true:" in line for line in lines) == [False, True]
    assert any("... KeyError: 'text'" in line for line in lines)


def test_the_version_is_the_packages(cli):
    assert cli("--version").stdout == f"memharm {metadata.version('memharm')}\n"


def test_help_loads_no_heavy_library():
    heavy = {"pandas", "litellm", "pydantic", "numpy"}
    script = f"import sys, memharm.cli; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_finished_run_is_read_without_loading_litellm(cli, flags):
    arguments = [*map(str, flags), "--limit", "1"]
    assert cli(*arguments).exit_code == 0
    command = [sys.executable, "-X", "importtime", "-m", "memharm", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "| pandas" in " ".join(imports.split()) and "litellm" not in imports


def test_a_path_that_is_too_long_is_bad_input(cli, flags, tmp_path):
    folder = tmp_path / ("x" * 300)
    for arguments in (["report", folder], ["show", folder], [*flags[:-1], folder]):
        result = cli(*arguments)
        assert result.exit_code == 2, result.stderr
        assert "too long" in result.stderr and "Traceback" not in result.stderr
