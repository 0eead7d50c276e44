"""Write the GitHub workflow that runs a plan on each pull request."""

import json
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from memharm.agents.external.command import split
from memharm.agents.external.project import holds_everything
from memharm.keys import redact
from memharm.onboarding.inert import names, scalar
from memharm.spec.plan import Plan

PATH = Path(".github/workflows/memharm.yml")
UNKNOWN_SOURCE = "git+https://REPLACE-WITH-THE-GIT-URL-OF-MEMHARM"
_WITHOUT_A_LOGIN = re.compile(r"(https://|ssh://git@)[\w.-]+(:\d+)?/[\w./~-]+", re.ASCII)
_HEAD = """\
# Tests the agent with memharm.yaml. The job fails unless the gate passes.
# A pull request from a fork gets no secrets, so it cannot pass.
name: memharm
on: [pull_request, workflow_dispatch]
permissions:
  contents: read
concurrency:
  group: memharm-${{ github.ref }}
  cancel-in-progress: true
jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
"""
_CHECKOUT = """\
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "{}.{}"
"""
_NODE = """\
      - uses: actions/setup-node@v6
        with:
          node-version: 24
"""
_SANDBOX = """\
      - name: Set up the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
"""
_RESULTS = """\
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: memharm-results
          path: ${{ runner.temp }}/memharm-results
"""


class WorkflowText(NamedTuple):
    text: str
    decisions: list[str]


def repository_of(folder: Path) -> Path:
    """Find the top of the git repository around a folder, where GitHub looks for workflows."""
    around = (one for one in (folder, *folder.parents) if not holds_everything(one))
    return next((one for one in around if (one / ".git").exists()), folder)


def workflow_text(given: Plan, folder: Path, keys: Sequence[str], sandboxed: bool) -> WorkflowText:
    """`folder` holds the plan, and `keys` are the variables that its models need."""
    secrets, source = list(dict.fromkeys([*keys, *(given.env or ())])), installed_from()
    installs = list(_installs(folder))
    text = _HEAD
    if inner := folder.relative_to(repository_of(folder)).parts:
        # GitHub would evaluate an expression even inside quotes.
        place = scalar("/".join(inner).replace("${{", "${{ '${{' }}"))
        text += f"    defaults:\n      run:\n        working-directory: {place}\n"
    text += _CHECKOUT.format(sys.version_info.major, sys.version_info.minor)
    if (folder / "package.json").exists():
        text += _NODE
    if sandboxed:
        text += _SANDBOX
    if installs:
        text += _step("Install the agent's dependencies", *installs)
    # A command needs nothing of memharm's, so their dependencies are kept apart.
    installer = "pipx" if given.agent[0].startswith("cmd:") else "pip"
    text += _step("Install memharm", f"{installer} install {shlex.quote(source or UNKNOWN_SOURCE)}")
    text += _step("Run the gate", 'memharm run memharm.yaml --out "$RUNNER_TEMP/memharm-results"')
    text += "        env:\n"
    text += "".join(f"          {scalar(name)}: ${{{{ secrets.{name} }}}}\n" for name in secrets)
    decisions = [f"For CI, add {names(secrets)} to the repository's secrets."]
    return WorkflowText(text + _RESULTS, [*decisions, *_decisions(given, source, installs)])


def installed_from() -> str | None:
    """Find the git URL and commit that pip recorded, if they hold no login and CI can use them."""
    with suppress(metadata.PackageNotFoundError, ValueError):
        match json.loads(metadata.distribution("memharm").read_text("direct_url.json") or "{}"):
            case {"url": str(url), "vcs_info": {"vcs": "git", "commit_id": str(commit)}}:
                if _WITHOUT_A_LOGIN.fullmatch(url) and commit.isalnum() and redact(url) == url:
                    return f"git+{url}@{commit}"
    return None


def _step(name: str, *commands: str) -> str:
    lines = "".join(f"          {command}\n" for command in commands)
    return f"      - name: {name}\n        run: |\n{lines}"


def _installs(folder: Path) -> Iterator[str]:
    if (folder / "requirements.txt").exists():
        yield "pip install -r requirements.txt"
    elif (folder / "pyproject.toml").exists():
        yield "pip install ."
    if (folder / "package.json").exists():
        yield "npm install"


def _decisions(given: Plan, source: str | None, installs: Sequence[str]) -> Iterator[str]:
    if not source:
        yield (
            f"In the workflow, replace {UNKNOWN_SOURCE}. memharm is on no package index, and this "
            "copy was not installed from a git URL that CI could use."
        )
    elif source.startswith("git+ssh"):
        yield "The workflow installs memharm over SSH, so give it a deploy key."
    if not installs:
        yield "In the workflow, add a step that installs your agent's dependencies."
    if given.agent[0].startswith("cmd:") and "/bin/" in (program := split(given.agent[0])[0]):
        yield f"CI may have no {program}. Name the program in `agent` without its folder."
    if given.memory or given.reach:
        yield "In the workflow, start the test servers that your agent needs."
