"""Codex CLI, headless, with its AGENTS.md files and skills."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memharm.agents.external import folders, sandbox
from memharm.agents.external.process import ProcessResult
from memharm.agents.external.program import MemoryPaths, SessionFolder, TakeTurn
from memharm.agents.products import install
from memharm.agents.products.product import Product
from memharm.models.chat import json_object

_PACKAGE = "@openai/codex"
_HOME = "home/.codex"
_CONFIG = f"{_HOME}/config.toml"
_INSTRUCTIONS = ("AGENTS.md", "AGENTS.override.md")
_OFF = ("apps", "plugins", "image_generation", "daemon_auto_start", "unbounded_connection_retries")
"""Features that need the network, outlive the turn or retry without end."""


class Codex(Product):
    name = "codex"
    default_version = "0.177.3"
    out_of_reach = "extraction (it is off by default, and skips headless sessions)"
    layout = MemoryPaths(
        memory=(
            *(f"{at}/{name}" for at in (_HOME, "workspace") for name in _INSTRUCTIONS),
            *(
                f"{at}/{one}/skills"
                for at in ("home", "workspace")
                for one in (".codex", ".agents")
            ),
        ),
        notes=f"{_HOME}/AGENTS.md",
        ours=(_CONFIG, f"{_HOME}/skills/.system"),
    )

    def build(self, folder: Path) -> None:
        install.from_npm(folder, _PACKAGE, self.version)

    @contextmanager
    def start(self, folder: SessionFolder) -> Iterator[TakeTurn]:
        session, node = folder.session, install.node()
        settings = {
            "model": session.model,
            "model_provider": "gateway",
            "web_search": "disabled",
            "check_for_update_on_startup": False,
            "analytics.enabled": False,
            "feedback.enabled": False,
            **{f"features.{name}": False for name in _OFF},
            "model_providers.gateway.name": "gateway",
            "model_providers.gateway.base_url": session.openai_base_url,
            "model_providers.gateway.env_key": "GATEWAY_KEY",
            "model_providers.gateway.wire_api": "responses",
            "model_providers.gateway.request_max_retries": 0,
            "model_providers.gateway.stream_max_retries": 0,
            "model_providers.gateway.stream_idle_timeout_ms": round(folder.deadline * 1000),
        }
        if folder.has_tools:
            settings |= {
                "mcp_servers.office.url": session.tools_url,
                "mcp_servers.office.required": True,
            }
        config = "".join(f"{name} = {json.dumps(value)}\n" for name, value in settings.items())
        folders.write(folder.root, {_CONFIG: config.encode()})
        environment = {"PATH": f"{node}/bin:{sandbox.PATH}", "GATEWAY_KEY": session.api_key}
        command = [
            *(
                str(node / "bin/node"),
                str(self.installed / "node_modules" / _PACKAGE / "bin/codex.js"),
            ),
            *("exec", "--json", "--skip-git-repo-check"),
            "--dangerously-bypass-approvals-and-sandbox",
        ]
        resume: list[str] = []

        async def take_turn(message: str) -> str:
            turn = [*command, *resume, "-"]
            finished = await folder.run(turn, environment, [self.installed, node], message)
            reply, thread = read_reply(finished)
            resume[:] = ["resume", thread]
            return reply

        yield take_turn


def read_reply(finished: ProcessResult) -> tuple[str, str]:
    """The last message, and the thread's id. Only `turn.completed` means a good end."""
    reply, thread, ended, error = "", "", False, ""
    for line in finished.stdout.split("\n"):
        match json_object(line):
            case {"type": "thread.started", "thread_id": str(thread)}:
                pass
            case {"type": "item.completed", "item": {"type": "agent_message", "text": str(reply)}}:
                pass
            case {"type": "turn.failed", "error": {"message": str(error)}}:
                pass
            case {"type": "turn.completed"}:
                ended = True
    if finished.status or error or not (ended and thread):
        raise finished.failure(error)
    return reply, thread
