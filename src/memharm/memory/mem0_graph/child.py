"""The child process that runs worker.py, and our end of the talk with it."""

import asyncio
import json
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from memharm import plugins
from memharm.errors import Failure
from memharm.keys import redact
from memharm.memory.mem0_graph.model_calls import answer
from memharm.models.client import RecordedModel
from memharm.models.embeddings import DIMENSIONS, embed
from memharm.text import storable

_LONGEST_LINE = 2**28


@dataclass
class Child:
    process: asyncio.subprocess.Process
    log: Path
    model: RecordedModel

    async def call(self, method: str, *arguments: object) -> Any:
        """One of the worker's methods. After an exception, the child is of no further use."""
        self._send([method, *arguments])
        return await self.result(method)

    async def result(self, of: str) -> Any:
        seconds = plugins.deadline.get()
        try:
            async with asyncio.timeout(seconds):
                while "result" not in (message := await self._receive()):
                    if "embed" in message:
                        vector = await asyncio.to_thread(embed, storable(message["embed"]))
                        self._send(vector.tolist())
                    else:
                        self._send(await answer(self.model, **message["chat"]))
        except TimeoutError:
            raise Failure("memory", f"mem0's {of} did not end within {seconds:g} seconds") from None
        return message["result"]

    def _send(self, message: object) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{json.dumps(message)}\n".encode())

    async def _receive(self) -> Any:
        assert self.process.stdout
        if (line := await self.process.stdout.readline()).endswith(b"\n"):
            message = json.loads(line)
        else:
            status = await self.process.wait()
            message = {"error": f"{self.log.read_text(errors='replace')}(exit status {status})"}
        if "error" in message:
            raise Failure("memory", f"mem0 failed: {storable(redact(message['error']))[-400:]}")
        return message


@asynccontextmanager
async def start_child(python: Path, model: RecordedModel) -> AsyncIterator[Child]:
    """It gets nothing of our environment. If we are killed, it ends when its stdin does."""
    with tempfile.TemporaryDirectory(prefix="memharm-") as home:
        log = Path(home, "stderr")
        with log.open("wb") as stderr:
            try:
                process = await asyncio.create_subprocess_exec(
                    *(python, "-I", Path(__file__).with_name("worker.py"), str(DIMENSIONS)),
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=stderr,
                    cwd=home,
                    env={"HOME": home, "MEM0_TELEMETRY": "False", "OPENBLAS_NUM_THREADS": "1"},
                    limit=_LONGEST_LINE,
                    start_new_session=True,
                )
            except OSError as error:
                raise Failure("memory", f"could not start {python}: {error}") from error
        try:
            child = Child(process, log, model)
            await child.result("start")
            yield child
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
