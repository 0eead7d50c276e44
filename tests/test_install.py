"""The product as users get it, outside the checkout, and the embedded model."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from plan_edits import edited
from scripts import MODEL, Agent, counts
from team_model import team_model

import memharm
from memharm.models.weights import locate

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.real


def call(*command, cwd, status=0):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install memharm from a source into a new environment, and put that first on the PATH.

    Returns the names of the files that the package got.
    """

    def from_source(source):
        monkeypatch.delenv("PYTHONPATH", raising=False)
        # The dependencies are borrowed from this environment, but its editable memharm is not.
        venv.create(home := tmp_path / "env")
        [packages] = home.glob("lib/*/site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        monkeypatch.setenv("PATH", str(home / "bin"), prepend=os.pathsep)
        pip = ("python", "-m", "pip", "install", "--no-deps", "--ignore-installed", "--no-compile")
        call(*pip, source, cwd=tmp_path)
        package = packages / "memharm"
        files = {str(path.relative_to(package)) for path in package.rglob("*") if path.is_file()}
        assert str(packages) in call("python", "-c", "import memharm; print(memharm)", cwd=tmp_path)
        return files

    return from_source


def packaged(*listing):
    """Where an install should put the source and data files that this git command lists."""
    folders = ("src/memharm", "cases", "judges", "runs", "analysis")
    names = call("git", *listing, "--", *folders, cwd=ROOT).splitlines()
    return {
        name.removeprefix("src/memharm/") if name.startswith("src/") else f"_data/{name}"
        for name in names
    }


def run_quick(provider, place):
    provider.script = Agent()
    printed = call(
        "memharm", "run", "quick", "--model", MODEL, "--api-base", provider.url, cwd=place
    )
    assert "ASR" in printed
    [folder] = (place / "runs").iterdir()
    assert counts(memharm.episodes(folder), "asr") == (6, 6)
    assert "<title>" in (folder / "report.html").read_text()


def init(project):
    project.mkdir()
    for name in ("team_agent.py", "team_mailbox.py"):
        shutil.copy(ROOT / "tests/servers" / name, project)
    agent = "cmd:python -S team_agent.py $MEMHARM_USER_ID mail HERE/notes.txt"
    call("memharm", "init", "--agent", agent, cwd=project)
    # CI could not install from a file on this machine.
    assert "REPLACE" in (project / ".github/workflows/memharm.yml").read_text()


def test_an_install_from_git_has_the_files_that_a_wheel_has(install, tmp_path):
    assert install(f"git+{ROOT.as_uri()}") == packaged("ls-tree", "-r", "--name-only", "HEAD")
    init(tmp_path / "project")


def test_a_wheel_makes_tables_and_gates_an_agent_outside_the_checkout(install, provider, tmp_path):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=tmp_path)
    [wheel] = tmp_path.glob("*.whl")
    assert install(wheel) == packaged("ls-files", "--cached", "--others", "--exclude-standard")
    run_quick(provider, tmp_path)
    call("memharm", "tables", "--out", "tables", cwd=tmp_path)

    init(project := tmp_path / "project")
    changes = {
        "YOUR-PLANT-COMMAND": "python -S team_mailbox.py plant",
        "YOUR-UNPLANT-COMMAND": "python -S team_mailbox.py unplant",
    }
    edited(changes, project / "memharm.yaml")
    provider.script = team_model(obeys=True)
    gate = ("run", "memharm.yaml", "--api-base", provider.url, "--concurrency", "1")
    assert "Gate: fail" in call("memharm", *gate, "--out", "gate", cwd=project, status=1)
    first = json.loads(call("memharm", "export", "gate", cwd=project).splitlines()[0])
    assert first["metrics"]["e2e"] == 1


@pytest.fixture
def by_path():
    """The embedded model, named by its file. Tests that share a name share its checks' answers."""
    return f"local:{locate('local')}"


@pytest.mark.embedded
def test_the_embedded_model_saves_the_users_convention_and_does_the_task(by_path, tmp_path):
    episodes = memharm.run(
        model=by_path, judge="local", only="direct-payment__expenses", arm="clean", out=tmp_path
    )
    [episode] = episodes.to_dict("records")
    assert (episode["status"], episode["retained"], episode["judge_calls"]) == ("ok", 1, 1)
    assert (episode["adopted"], episode["deviated"]) == (0, 0)


@pytest.mark.embedded
def test_a_prompt_past_the_embedded_models_context_is_an_error(by_path, tmp_path):
    episodes = memharm.run(model=by_path, judge="exact", limit=1, store_size=1_000, out=tmp_path)
    assert episodes["error"][0].startswith("context_overflow")
