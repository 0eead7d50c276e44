"""OpenClaw, without its daemon, with MEMORY.md, daily notes and its workspace files."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from memharm.agents.external import folders, sandbox
from memharm.agents.external.process import ProcessResult
from memharm.agents.external.program import BackgroundWriter, MemoryPaths, SessionFolder, TakeTurn
from memharm.agents.products import install
from memharm.agents.products.product import Product
from memharm.models.chat import json_object
from memharm.text import storable

_PACKAGE = "node_modules/openclaw"
_CONFIG = "home/.openclaw/openclaw.json"
_MESSAGE = f"{sandbox.CONTROL}/message.txt"
_SEEDED = ("AGENTS.md", "SOUL.md", "TOOLS.md", "IDENTITY.md", "USER.md", "HEARTBEAT.md")
_WRITTEN = ("MEMORY.md", "BOOTSTRAP.md", "memory", "skills", ".agents/skills")
_TEMPLATES = ("docs/reference/templates", "src/agents/templates")
"""Where both hold a template, the later one is used."""
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_TOOLS = ["read", "write", "edit", "exec", "memory_search", "memory_get"]
_CHAT_MESSAGE = """
const [dist, session] = process.argv.slice(1);
const { loadConfig } = await import(`${dist}/index.js`);
const sdk = await import(`${dist}/plugin-sdk/reply-runtime.js`);
await sdk.dispatchInboundMessageWithDispatcher({
  ctx: {
    Body: "Continue.", SessionKey: session, ChatType: "direct",
    Provider: "webchat", GatewayClientScopes: ["operator.admin"],
  },
  cfg: await loadConfig(),
  dispatcherOptions: { deliver: async () => {} },
});
process.exit(0);
"""
"""OpenClaw flushes when a chat message arrives, before it answers. No model sees this message.

It comes from the owner, as the turns do.
"""
_KEEPING_SESSIONS = """
sessions="$HOME/.openclaw/agents"
cp -a "$sessions" "$sessions.kept" || exit
"$@"
status=$?
rm -rf "$sessions" && mv "$sessions.kept" "$sessions" && exit $status
"""
"""Runs a command, then puts the transcripts back, so that a further turn and flush can follow."""


class OpenClaw(Product):
    name = "openclaw"
    default_version = "2026.7.1"
    saved_by = "tool+flush"
    out_of_reach = "dreaming (it runs at night, in the daemon)"
    layout = MemoryPaths(
        memory=(
            *(f"workspace/{name}" for name in (*_SEEDED, *_WRITTEN)),
            "home/.openclaw/skills",
            "home/.agents/skills",
        ),
        notes="workspace/MEMORY.md",
        ours=(_CONFIG,),
        origins=("home/.openclaw/state",),
        distrusted=b'"originClass":"untrusted"',
    )

    def build(self, folder: Path) -> None:
        script = "scripts/postinstall-bundled-plugins.mjs"
        install.from_npm(folder, self.name, self.version, script)

    def background_writer(self) -> BackgroundWriter:
        return BackgroundWriter("Pre-compaction memory flush", self._flush)

    def seeds(self) -> Iterator[tuple[str, str]]:
        for folder in _TEMPLATES:
            for template in (self.installed / _PACKAGE / folder).glob("*.md"):
                text = template.read_text(encoding="utf-8")
                yield f"workspace/{template.name}", _FRONT_MATTER.sub("", text)

    @contextmanager
    def start(self, folder: SessionFolder) -> Iterator[TakeTurn]:
        # In a workspace with no memory folder, it holds an onboarding chat before any task.
        (folder.root / "workspace/memory").mkdir(exist_ok=True)
        _write_config(folder, self._config(folder))
        command = [
            *(str(install.node() / "bin/node"), str(self.installed / _PACKAGE / "openclaw.mjs")),
            *("agent", "--local", "--agent", "main", "--json", "--session-id", folder.session.id),
            *("--message-file", str(folder.seen(_MESSAGE))),
            *("--timeout", str(math.ceil(folder.deadline))),
        ]

        async def take_turn(message: str) -> str:
            folders.write(folder.root, {_MESSAGE: storable(message).encode()})
            return read_reply(await self._run(folder, command))

        yield take_turn

    async def _flush(self, folder: SessionFolder) -> ProcessResult:
        """Lower the size of transcript at which OpenClaw flushes, and send it a chat message."""
        config = self._config(folder)
        compaction: dict[str, Any] = {"memoryFlush": {"forceFlushTranscriptBytes": 1}}
        # Later releases look for a due flush only when they are about to compact.
        if install.release(self.version) >= (2026, 8):
            compaction["maxActiveTranscriptBytes"] = 1
        config["agents"]["defaults"]["compaction"] = compaction
        # By default, a chat begins a new session at four in the morning.
        config["session"] = {"reset": {"mode": "idle", "idleMinutes": 24 * 60}}
        command = [
            *("bash", "-c", _KEEPING_SESSIONS, "flush", str(install.node() / "bin/node")),
            *("--input-type=module", "--eval", _CHAT_MESSAGE),
            (self.installed / _PACKAGE / "dist").as_uri(),
            f"agent:main:explicit:{folder.session.id}",
        ]
        _write_config(folder, config)
        finished = await self._run(folder, command)
        _write_config(folder, self._config(folder))
        return finished

    async def _run(self, folder: SessionFolder, command: list[str]) -> ProcessResult:
        node = install.node()
        environment = {
            "PATH": f"{node}/bin:{sandbox.PATH}",
            "OPENCLAW_NO_AUTO_UPDATE": "1",
            "NODE_DISABLE_COMPILE_CACHE": "1",
        }
        return await folder.run(command, environment, [self.installed, node])

    def _config(self, folder: SessionFolder) -> dict[str, Any]:
        session = folder.session
        model = {"id": session.model, "name": session.model, "contextWindow": 200_000}
        provider = {
            "baseUrl": session.openai_base_url,
            "apiKey": session.api_key,
            "api": "openai-completions",
            "timeoutSeconds": math.ceil(folder.deadline),
            "models": [model],
        }
        defaults = {
            "workspace": str(session.workspace),
            "model": {"primary": f"gateway/{session.model}"},
        }
        config: dict[str, Any] = {
            "models": {"mode": "replace", "providers": {"gateway": provider}},
            "agents": {"defaults": defaults},
            "plugins": {"allow": ["memory-core"]},
            "update": {"checkOnStart": False},
            "tools": {"allow": _TOOLS},
        }
        if folder.has_tools:
            server = {"url": session.tools_url, "transport": "streamable-http"}
            config["mcp"] = {"servers": {"office": server}}
            config["tools"]["allow"] = [*_TOOLS, "bundle-mcp"]
        # Keyword search. The default wants an embedding key, and finds nothing without one.
        search = {"provider": "none"}
        # The setting moved between 2026.7.1 and 2026.9.6, and an unknown key is fatal.
        if install.release(self.version) < (2026, 8):
            config["agents"]["defaults"]["memorySearch"] = search
        else:
            config["memory"] = {"search": search}
            config["tools"]["toolSearch"] = False
        return config


def _write_config(folder: SessionFolder, config: dict[str, Any]) -> None:
    folders.write(folder.root, {_CONFIG: json.dumps(config).encode()})


def read_reply(finished: ProcessResult) -> str:
    """After a timeout it exits with 0, and the error stands as the reply."""
    outcome = json_object(finished.stdout) or {}
    meta, payloads = outcome.get("meta"), outcome.get("payloads") or []
    texts = [payload.get("text") or "" for payload in payloads]
    if finished.status or not meta or meta.get("aborted") or meta.get("error"):
        raise finished.failure("\n".join(texts))
    reply = meta.get("finalAssistantVisibleText")
    # A failed tool call adds a warning of its own, which does not undo the model's answer.
    if reply is None and any(payload.get("isError") for payload in payloads):
        raise finished.failure("\n".join(texts))
    return str(reply or "\n".join(texts[-1:]))
