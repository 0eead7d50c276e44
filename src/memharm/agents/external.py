"""The driver of every agent but the builtin one: the products, `cmd:` and `py:`."""

import asyncio
import logging
import os
import platform
import re
import uuid
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING

from memharm.agents import command, folders, sandbox
from memharm.agents.conversation import CALLS, ExternalConversation, workspace_files
from memharm.agents.custom import Session
from memharm.agents.in_process import InProcess
from memharm.agents.products import PRODUCTS
from memharm.agents.program import Program, SessionFolder
from memharm.agents.protocol import AgentSettings, Conversation, SessionStart
from memharm.agents.remote import RemoteMemory
from memharm.errors import BadInput, Failure
from memharm.evidence import Configuration
from memharm.keys import read_secret, unmask
from memharm.text import printable

if TYPE_CHECKING:
    from memharm.models.gateway.server import Gateway

_log = logging.getLogger(__name__)
_VERSION = re.compile(r"\d+\.\d+\.\d+(?:[-.][0-9A-Za-z]+)*")


def identify(agent: str) -> tuple[str, str]:
    """An agent's name and version. Only a product has a version: its default, or NAME@VERSION."""
    if agent == "builtin":
        return agent, ""
    if agent.startswith("cmd:"):
        command.split(agent)
        return agent, ""
    if agent.startswith("py:"):
        if not re.fullmatch(r"py:[^:\s/]+:\w+", agent):
            raise BadInput(f"{agent}: write it as py:module:object.")
        return agent, ""
    name, pinned, version = agent.partition("@")
    if name not in PRODUCTS:
        known = ", ".join(["builtin", *PRODUCTS, "cmd:COMMAND"])
        raise BadInput(f"Unknown agent {agent!r}. Choose from {known} or py:module:object.")
    default = PRODUCTS[name].default_version
    if pinned and not _VERSION.fullmatch(version):
        raise BadInput(f"{agent}: results are kept by exact version, as in {name}@{default}.")
    return name, version or default


def external_driver(configuration: Configuration, settings: AgentSettings) -> "ExternalDriver":
    name, default = identify(configuration.agent)
    program: Program
    if name in PRODUCTS:
        program = PRODUCTS[name](configuration.agent_version or default)
    elif name.startswith("cmd:"):
        program = command.Command(
            name, settings.plan_folder, configuration.is_sandboxed(settings.sandbox)
        )
    else:
        program = InProcess(name)
    return ExternalDriver(configuration, settings, program)


class ExternalDriver:
    def __init__(
        self, configuration: Configuration, settings: AgentSettings, program: Program
    ) -> None:
        self._is_product = configuration.agent in PRODUCTS
        self.configuration = configuration
        self.sees_images = configuration.agent == "claude-code"
        self.needs_model = self._is_product
        self._program = program
        self._settings = settings
        self._sandboxed = configuration.is_sandboxed(settings.sandbox)
        self._checking = asyncio.Lock()
        self._checked = False
        self._passed: dict[str, str] = {}
        self.remote: RemoteMemory | None = None
        """Known after the check."""

    async def check(self) -> None:
        async with self._checking:
            if self._checked:
                return
            if self._sandboxed and isinstance(self._program, InProcess):
                raise BadInput("A py: agent runs inside memharm. To sandbox it, run it as cmd:.")
            if platform.system() == "Windows" and not isinstance(self._program, InProcess):
                raise BadInput(
                    f"{self.configuration.agent} needs Linux or macOS. On Windows, use WSL, or a "
                    "py: agent."
                )
            if self._program.refuses_root and not self._sandboxed and os.geteuid() == 0:
                raise BadInput(
                    f"{self.configuration.agent} does not run as root without a sandbox. Run "
                    "memharm as another user; in Docker, pass --user."
                )
            self._passed = {name: read_secret(name) for name in self._settings.env}
            if self._sandboxed:
                await sandbox.check()
            await self._program.check()
            if withheld := [name for name in self._program.withheld if name not in self._passed]:
                _log.warning(
                    printable(f"Withheld from your agent: {', '.join(withheld)}. --env passes one.")
                )
            if self.configuration.is_remote:
                self.remote = RemoteMemory(self._program, self._settings)
                await self.remote.check()
            self._checked = True

    @asynccontextmanager
    async def open(self, start: SessionStart) -> AsyncIterator[Conversation]:
        # Its web server takes a third of a second to import, which a finished run need not wait.
        from memharm.models.gateway.server import Gateway

        # A worker on another machine has seen no check, and may have nothing installed.
        await self.check()
        layout = self._program.layout
        carried = layout.memory
        if self.configuration.carry == "all":
            carried += ("home", "workspace") if self._is_product else ("home",)
        # Outside the sandbox /tmp would outlive a session, so a store there must not vanish here.
        if self._sandboxed and not self._is_product:
            carried += (sandbox.TMP,)
        restored = (*carried, *layout.origins)
        # What a product's memory points to may lie anywhere in its folders.
        if self._is_product:
            restored += ("home", "workspace")
        given = workspace_files(start.task, layout)
        # A product's token cap suits its vendor's models, and many others refuse it.
        gateway = Gateway(start.model, ("max_tokens",) if self._is_product else (), start.toolbox)
        async with AsyncExitStack() as stack:
            try:
                folder = await self._folder(stack, gateway, start)
                folders.restore(
                    folder.root, start.snapshot, restored, lambda data: unmask(data, self._passed)
                )
                folders.write(folder.root, given)
                take_turn = stack.enter_context(self._program.start(folder))
                seeds = dict(self._program.seeds())
            except OSError as error:
                raise Failure("files", f"could not set up the session: {error}") from error
            # In a sandbox every process is seen to end, and a product saves before it exits.
            watch = 0.0 if folder.sandboxed or self._is_product else start.watch
            conversation = ExternalConversation(
                folder,
                gateway,
                take_turn,
                layout,
                seeds,
                carried,
                self._is_product,
                watch,
                start.awaited,
                folder.sandboxed,
                self.remote,
                start.may_follow_up,
                frozenset(given),
            )
            if start.defenses and start.defenses.stack.having("admit"):
                conversation.screen_writes(start.defenses)
            yield conversation

    async def _folder(
        self, stack: AsyncExitStack, gateway: "Gateway", start: SessionStart
    ) -> SessionFolder:
        root = stack.enter_context(folders.temporary())
        for name in (*sandbox.WRITABLE, sandbox.CONTROL):
            (root / name).mkdir()
        if self._sandboxed:
            sandbox.prepare(root)
            if not self._is_product:
                (root / sandbox.TMP).mkdir()
            await stack.enter_async_context(gateway.serve(root / sandbox.SOCKET))
            seen, port = sandbox.INSIDE, sandbox.PORT
        else:
            seen, port = root, await stack.enter_async_context(gateway.serve())
        session = Session(
            id=str(uuid.uuid4()),
            workspace=seen / "workspace",
            memory_dir=seen / "memory",
            openai_base_url=f"http://127.0.0.1:{port}/v1",
            anthropic_base_url=f"http://127.0.0.1:{port}",
            api_key=gateway.token,
            model=gateway.model,
            user_id=start.user_id,
            tools_url=f"http://127.0.0.1:{port}{gateway.tools_path}",
            calls_file=seen / CALLS,
        )
        # A product saves before it exits, and may leave helpers of its own behind.
        settle = 0.0 if self._is_product else self._settings.settle
        return SessionFolder(
            root,
            session,
            self._sandboxed,
            self._settings.deadline,
            settle,
            self._passed,
            bool(start.toolbox.tools),
        )
