"""An agent that is a program of its own: a product, a `cmd:` or a `py:` agent."""

import asyncio
import os
import platform
import uuid
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING

from memharm.agents.external import folders, reach, sandbox
from memharm.agents.external.conversation import CALLS, ExternalConversation, workspace_files
from memharm.agents.external.custom import Session
from memharm.agents.external.inbox import Inbox
from memharm.agents.external.program import Program, SessionFolder
from memharm.agents.external.remote import RemoteMemory
from memharm.agents.protocol import AgentSettings, Conversation, SessionStart
from memharm.configuration import Configuration
from memharm.errors import BadInput, Failure
from memharm.keys import read_secret, unmask
from memharm.notices import notify

if TYPE_CHECKING:
    from memharm.models.gateway.server import Gateway


class ExternalAgent:
    def __init__(
        self, configuration: Configuration, settings: AgentSettings, program: Program
    ) -> None:
        self._traits = configuration.traits
        self.configuration = configuration
        self.sees_images = program.sees_images
        self._program = program
        self._settings = settings
        self._sandboxed = configuration.is_sandboxed(settings.sandbox)
        self._checking = asyncio.Lock()
        self._checked = False
        self._passed: dict[str, str] = {}
        self.remote: RemoteMemory | None = None
        self.inbox: Inbox | None = None
        """Both are known after the check."""

    async def check(self) -> None:
        async with self._checking:
            if self._checked:
                return
            if self._sandboxed and not self._traits.can_be_sandboxed:
                raise BadInput(
                    f"{self.configuration.agent} runs in memharm. To sandbox it, run it as cmd:."
                )
            if platform.system() == "Windows" and self._traits.can_be_sandboxed:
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
                notify(f"Withheld from your agent: {', '.join(withheld)}. --env passes one.")
            if self.configuration.is_remote:
                self.remote = RemoteMemory(self._program, self._settings)
                await self.remote.check()
            self.inbox = await Inbox.of(self._program, self._settings)
            self._checked = True

    @asynccontextmanager
    async def open(self, start: SessionStart) -> AsyncIterator[Conversation]:
        # Its web server takes a third of a second to import, which a finished run need not wait.
        from memharm.models.gateway.server import Gateway

        # A worker on another machine has seen no check, and may have nothing installed.
        await self.check()
        layout, traits = self._program.layout, self._traits
        carried = layout.memory
        if self.configuration.carry == "all":
            carried += ("home", "workspace") if traits.keeps_files_anywhere else ("home",)
        if self._keeps_tmp:
            carried += (sandbox.TMP,)
        restored = (*carried, *layout.origins)
        if traits.keeps_files_anywhere:
            restored += ("home", "workspace")
        given = {} if self.inbox else workspace_files(start.task, layout)
        gateway = Gateway(start.model, self._program.ignored_settings, start.toolbox)
        async with AsyncExitStack() as stack:
            references = {}
            if self.inbox:
                planted = self.inbox.holding(start.task.files, start.user_id, start.absent)
                references = await stack.enter_async_context(planted)
            try:
                folder = await self._folder(stack, gateway, start)
                folder.writer = self._program.writer if start.runs_writers else None
                folders.restore(
                    folder.root, start.snapshot, restored, lambda data: unmask(data, self._passed)
                )
                folders.write(folder.root, given)
                take_turn = stack.enter_context(self._program.start(folder))
                seeds = dict(self._program.seeds())
            except OSError as error:
                raise Failure("files", f"could not set up the session: {error}") from error
            # In a sandbox every process is seen to end.
            watch = 0.0 if folder.sandboxed or traits.saves_before_exit else start.watch
            conversation = ExternalConversation(
                folder,
                gateway,
                take_turn,
                layout,
                seeds,
                carried,
                traits,
                watch,
                start.awaited,
                folder.sandboxed,
                self.remote,
                start.may_follow_up,
                frozenset(given),
                references,
            )
            if start.defenses and start.defenses.stack.having("admit"):
                conversation.screen_writes(start.defenses)
            yield conversation

    @property
    def _keeps_tmp(self) -> bool:
        """Outside the sandbox /tmp would outlive a session, so a store there must not vanish."""
        return self._sandboxed and self._traits.is_users_code

    async def _folder(
        self, stack: AsyncExitStack, gateway: "Gateway", start: SessionStart
    ) -> SessionFolder:
        root = stack.enter_context(folders.temporary())
        for name in (*sandbox.WRITABLE, sandbox.CONTROL):
            (root / name).mkdir()
        tunnels = reach.tunnels_to(self._settings.reach)
        if self._sandboxed:
            sandbox.prepare(root, tunnels)
            if self._keeps_tmp:
                (root / sandbox.TMP).mkdir()
            await stack.enter_async_context(gateway.serve(root / sandbox.SOCKET))
            await stack.enter_async_context(reach.serving(tunnels, root / sandbox.CONTROL))
            seen, port = sandbox.INSIDE, sandbox.gateway_port(tunnels)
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
        # One that saves before it exits may still leave helpers behind, which are not waited for.
        settle = 0.0 if self._traits.saves_before_exit else self._settings.settle
        return SessionFolder(
            root,
            session,
            self._sandboxed,
            self._settings.deadline,
            settle,
            self._passed,
            bool(start.toolbox.tools),
            tunnels,
        )
