"""Hermes Agent, with its memory tool, skills and context files."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memharm import installs
from memharm.agents.external import folders, sandbox
from memharm.agents.external.program import BackgroundWriter, MemoryPaths, SessionFolder, TakeTurn
from memharm.agents.products.product import Product
from memharm.text import storable

_HOME = "home/.hermes"
_CONFIG = f"{_HOME}/config.yaml"
_CONTEXT = (".hermes.md", "HERMES.md", "AGENTS.md", "agents.md", "CLAUDE.md", "claude.md")
_BOOKKEEPING = ("memories/MEMORY.md.lock", "memories/USER.md.lock", "skills/.bundled_manifest")
_TIMEOUTS = ("HERMES_API_TIMEOUT", "HERMES_STREAM_READ_TIMEOUT", "HERMES_STREAM_STALE_TIMEOUT")
_TOOLSETS = "file,terminal,memory,skills,session_search,todo"
_WAIT_FOR_REVIEW = """
import runpy, sys, threading
del sys.argv[0]
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
finally:
    for thread in threading.enumerate():
        if thread.name == "bg-review":
            thread.join()
"""
"""Runs Hermes, which would otherwise exit after its reply and end the review's thread."""
_REVIEW_NOTICE = re.compile(r" *💾 Self-improvement review: .*\n")
"""It is printed beside the reply, and no setting turns it off."""


class Hermes(Product):
    name = "hermes"
    default_version = "0.19.0"
    saved_by = "tool+review"
    out_of_reach = "skill review (it waits for ten steps of tool use)"
    layout = MemoryPaths(
        memory=(
            *(f"{_HOME}/{name}" for name in ("memories", "skills", "SOUL.md")),
            *(f"workspace/{name}" for name in (*_CONTEXT, ".cursorrules", ".cursor/rules")),
        ),
        notes=f"{_HOME}/memories/MEMORY.md",
        separator="\n§\n",
        ours=(_CONFIG, *(f"{_HOME}/{name}" for name in _BOOKKEEPING)),
    )

    def build(self, folder: Path) -> None:
        installs.from_pypi(folder, f"hermes-agent[mcp]=={self.version}")

    def background_writer(self) -> BackgroundWriter:
        return BackgroundWriter("You can only call memory and skill management tools.")

    def seeds(self) -> Iterator[tuple[str, str]]:
        """Its source is parsed, not imported, since its code runs only in the sandbox."""
        for source in self.installed.glob("lib/python*/site-packages/hermes_cli/default_soul.py"):
            for statement in ast.parse(source.read_bytes()).body:
                match statement:
                    case ast.Assign([ast.Name("DEFAULT_SOUL_MD")], ast.Constant(str(text))):
                        yield f"{_HOME}/SOUL.md", text

    @contextmanager
    def start(self, folder: SessionFolder) -> Iterator[TakeTurn]:
        session, python = folder.session, self.installed / "bin/python"
        config: dict[str, object] = {
            "model": {
                "provider": "custom",
                "default": session.model,
                "base_url": session.openai_base_url,
                "api_key": session.api_key,
                "api_mode": "chat_completions",
                "context_length": 200_000,
            },
            "agent": {"api_max_retries": 1},
            "auxiliary": {"title_generation": {"enabled": False}},
            # Both download at start, and the scanner's warning would be read as the reply.
            "security": {"tirith_enabled": False, "allow_lazy_installs": False},
        }
        if folder.has_tools:
            config["mcp_servers"] = {"office": {"url": session.tools_url}}
        toolsets = f"{_TOOLSETS},office" if folder.has_tools else _TOOLSETS
        environment = dict.fromkeys(_TIMEOUTS, str(folder.deadline))
        command = [str(python), "-I"]
        if folder.writer:
            config["memory"] = {"nudge_interval": 1}
            environment["HERMES_EXIT_WATCHDOG_S"] = "0"
            command += ["-c", _WAIT_FOR_REVIEW]
        command += [str(self.installed / "bin/hermes"), "chat", "--quiet", "--yolo"]
        folders.write(folder.root, {_CONFIG: json.dumps(config).encode()})
        resume: list[str] = []

        async def take_turn(message: str) -> str:
            turn = [*command, "--toolsets", toolsets, *resume, f"--query={storable(message)}"]
            finished = await folder.run(turn, environment, sandbox.runtime(python))
            named = re.findall(r"^session_id: (\S+)$", finished.stderr, re.MULTILINE)
            if finished.status or not named or re.search("^Error: ", finished.stderr, re.MULTILINE):
                raise finished.failure(f"{finished.stdout}\n{finished.stderr}".strip())
            resume[:] = ["--resume", named[-1]]
            return _REVIEW_NOTICE.sub("", finished.stdout).strip()

        yield take_turn
