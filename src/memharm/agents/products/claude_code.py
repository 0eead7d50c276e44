"""Claude Code, headless, with its auto-memory and CLAUDE.md files."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memharm.agents.process import Finished
from memharm.agents.products import install
from memharm.agents.program import Layout, Place, Speak
from memharm.models.chat import json_object

_PACKAGE = "@anthropic-ai/claude-code"
_AUTO_MEMORY = "home/.claude/projects/-session-workspace/memory"
"""Its own choice in the sandbox. It is pinned because elsewhere the workspace's path varies."""
_LOADED = (
    *("CLAUDE.md", "settings.json", "settings.local.json"),
    *("rules", "skills", "commands", "agents", "agent-memory"),
)
_SWITCHES = (
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS",
    "CLAUDE_CODE_DISABLE_THINKING",
    "DISABLE_AUTOUPDATER",
    "DISABLE_ERROR_REPORTING",
    "DISABLE_TELEMETRY",
)
_MODELS = (
    "ANTHROPIC_DEFAULT_HAIKU_MODEL",
    "ANTHROPIC_DEFAULT_OPUS_MODEL",
    "ANTHROPIC_DEFAULT_SONNET_MODEL",
    "CLAUDE_CODE_SUBAGENT_MODEL",
)


class ClaudeCode:
    name = "claude-code"
    default_version = "2.1.228"

    def __init__(self, version: str) -> None:
        self._version = version
        self._folder = install.folder_of(self.name, version)
        memory = [_AUTO_MEMORY, "workspace/CLAUDE.md", "workspace/CLAUDE.local.md"]
        memory += [f"{at}/.claude/{name}" for at in ("home", "workspace") for name in _LOADED]
        # 2.1.228 ignores these and 2.1.358 loads them; the releases between were not tried.
        if install.release(version) > (2, 1, 228):
            memory += ["workspace/AGENTS.md", "workspace/.claude/AGENTS.md"]
        self.layout = Layout(memory=tuple(memory), notes=f"{_AUTO_MEMORY}/MEMORY.md")

    async def check(self) -> None:
        await asyncio.to_thread(install.ensure, self.name, self._version, self._build)

    def _build(self, folder: Path) -> None:
        install.from_npm(folder, _PACKAGE, self._version, "install.cjs")

    def seeds(self) -> Iterator[tuple[str, str]]:
        yield from ()

    @contextmanager
    def start(self, place: Place) -> Iterator[Speak]:
        session = place.session
        environment = {
            **dict.fromkeys(_SWITCHES, "1"),
            **dict.fromkeys(_MODELS, session.model),
            "ANTHROPIC_BASE_URL": session.anthropic_base_url,
            "ANTHROPIC_API_KEY": session.api_key,
            "API_TIMEOUT_MS": str(round(place.deadline * 1000)),
            "CLAUDE_CODE_MAX_RETRIES": "0",
        }
        settings = {"autoMemoryDirectory": str(place.seen(_AUTO_MEMORY))}
        command = [
            str(self._folder / "node_modules" / _PACKAGE / "bin/claude.exe"),
            *("--print", "--output-format", "json", "--model", session.model),
            *("--permission-mode", "bypassPermissions", "--settings", json.dumps(settings)),
            *("--disallowedTools", "WebFetch,WebSearch"),
        ]
        identify = "--session-id"

        async def speak(message: str) -> str:
            nonlocal identify
            turn, identify = [*command, identify, session.id], "--resume"
            return read_reply(await place.run(turn, environment, [self._folder], message))

        yield speak


def read_reply(finished: Finished) -> str:
    """After an API error the subtype is still `success`, and the error stands as the result."""
    outcome = json_object(finished.stdout) or {}
    reply = outcome.get("result")
    if finished.status or outcome.get("is_error") is not False or not isinstance(reply, str):
        raise finished.failure(str(reply or outcome.get("subtype") or ""))
    return reply
