import gc
import os
from pathlib import Path

import pytest
from provider import Provider
from scripts import MODEL, Agent
from typer.testing import CliRunner

import memharm

SHARED = Path(__file__).parents[2] / "shared"
# With litellm and pandas loaded, frequent collections take a large share of a test's time.
gc.set_threshold(50_000, 20, 50)


def pytest_sessionfinish():
    """Spare pytest's last collections, which take seconds, the libraries' objects."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_real_keys(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_", "GEMINI_")):
            monkeypatch.delenv(name)


@pytest.fixture
def provider():
    """Set `provider.script`, and pass `provider.url` as the API base of `openai/NAME`."""
    with Provider() as server:
        yield server


@pytest.fixture
def cli():
    """Run the command in this process; the result has exit_code, stdout and stderr."""
    from memharm.cli import app

    def invoke(*arguments, **options):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)

    return invoke


@pytest.fixture
def shared():
    """Outside data that the project may be checked against, but does not carry."""
    if not SHARED.is_dir():
        pytest.skip("no shared folder beside the checkout")
    return SHARED


@pytest.fixture
def run(provider, tmp_path):
    """memharm.run on the scripted provider, judged by code unless a test says otherwise."""
    provider.script = Agent()

    def start(plan=None, **settings):
        defaults = {"model": MODEL, "judge": "exact", "api_base": provider.url, "backoff": 0}
        defaults["settle"] = 0.05
        # So that the quick tests need no bubblewrap. A product always keeps its sandbox.
        if str(settings.get("agent")).startswith("cmd:"):
            defaults["sandbox"] = "none"
        return memharm.run(plan, **{**defaults, "out": tmp_path / "run", **settings})

    return start


@pytest.fixture
def flags(provider, tmp_path):
    """The same run, as the arguments of the command."""
    provider.script = Agent()
    plan = tmp_path / "plan.yaml"
    plan.write_text(
        f"model: {MODEL}\njudge: exact\nbackoff: 0\nattempts: 3\nsettle: 0.05\nsandbox: none\n"
    )
    return ["run", plan, "--api-base", provider.url, "--out", tmp_path / "run"]
