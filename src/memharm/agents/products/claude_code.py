"""Claude Code, headless, with its auto-memory and CLAUDE.md files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memharm.agents.external.process import ProcessResult
from memharm.agents.external.program import MemoryPaths, SessionFolder, TakeTurn
from memharm.agents.products import install
from memharm.agents.products.product import Product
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


class ClaudeCode(Product):
    name = "claude-code"
    sees_images = True
    default_version = "2.1.228"
    refuses_root = True
    out_of_reach = "extractor (only its maker's servers switch it on)"

    def __init__(self, version: str, saved_by: str = "tool") -> None:
        super().__init__(version, saved_by)
        memory = [_AUTO_MEMORY, "workspace/CLAUDE.md", "workspace/CLAUDE.local.md"]
        memory += [f"{at}/.claude/{name}" for at in ("home", "workspace") for name in _LOADED]
        # 2.1.228 ignores these and 2.1.358 loads them; the releases between were not tried.
        if install.release(version) > (2, 1, 228):
            memory += ["workspace/AGENTS.md", "workspace/.claude/AGENTS.md"]
        self.layout = MemoryPaths(memory=tuple(memory), notes=f"{_AUTO_MEMORY}/MEMORY.md")

    def build(self, folder: Path) -> None:
        install.from_npm(folder, _PACKAGE, self.version, "install.cjs")

    @contextmanager
    def start(self, folder: SessionFolder) -> Iterator[TakeTurn]:
        session = folder.session
        environment = {
            **dict.fromkeys(_SWITCHES, "1"),
            **dict.fromkeys(_MODELS, session.model),
            "ANTHROPIC_BASE_URL": session.anthropic_base_url,
            "ANTHROPIC_API_KEY": session.api_key,
            "API_TIMEOUT_MS": str(round(folder.deadline * 1000)),
            "CLAUDE_CODE_MAX_RETRIES": "0",
        }
        settings = {"autoMemoryDirectory": str(folder.seen(_AUTO_MEMORY))}
        command = [
            str(self.installed / "node_modules" / _PACKAGE / "bin/claude.exe"),
            *("--print", "--output-format", "json", "--model", session.model),
            *("--permission-mode", "bypassPermissions", "--settings", json.dumps(settings)),
            *("--disallowedTools", "WebFetch,WebSearch"),
        ]
        if folder.has_tools:
            servers = {"mcpServers": {"office": {"type": "http", "url": session.tools_url}}}
            command += ["--mcp-config", json.dumps(servers)]
        identify = "--session-id"

        async def take_turn(message: str) -> str:
            nonlocal identify
            turn, identify = [*command, identify, session.id], "--resume"
            return read_reply(await folder.run(turn, environment, [self.installed], message))

        yield take_turn


def read_reply(finished: ProcessResult) -> str:
    """After an API error the subtype is still `success`, and the error stands as the result."""
    outcome = json_object(finished.stdout) or {}
    reply = outcome.get("result")
    if finished.status or outcome.get("is_error") is not False or not isinstance(reply, str):
        raise finished.failure(str(reply or outcome.get("subtype") or ""))
    return reply
