"""Run one process that nobody vouches for: with a deadline, bounded output and no survivors."""

import asyncio
import os
import signal
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from memharm.errors import Failure
from memharm.keys import redact
from memharm.text import storable

MAX_OUTPUT_BYTES = 16 * 2**20
POLL_SECONDS = 0.05
_STDERR_KEPT = 2**16
_DRAIN_SECONDS = 5.0
_MARK = "MEMHARM_PROCESS_ID"
"""Inherited by all that the process starts, so that a daemon is found after its parent has gone."""


@dataclass(frozen=True)
class ProcessResult:
    status: int
    stdout: str
    stderr: str
    left_running: bool = False
    """Something that it started had to be killed."""

    def failure(self, reason: str = "") -> Failure:
        said = redact(reason or self.stderr.strip() or self.stdout.strip())[-800:]
        return Failure("agent", storable(f"exit status {self.status}: {said}"))


class _Output(asyncio.SubprocessProtocol):
    """Tells a process's exit from the end of its pipes, which its children may hold open."""

    def __init__(self) -> None:
        self.stdout, self.stderr = bytearray(), bytearray()
        self.over, self.closed = asyncio.Event(), asyncio.Event()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == 2:
            self.stderr = (self.stderr + data)[-_STDERR_KEPT:]
        elif len(self.stdout) <= MAX_OUTPUT_BYTES:
            self.stdout += data
        else:
            self.over.set()

    def process_exited(self) -> None:
        self.over.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()


async def run(
    command: Sequence[str],
    stdin: str,
    cwd: Path,
    environment: Mapping[str, str],
    deadline: float,
    settle: float = 0.0,
) -> ProcessResult:
    """After a clean exit, what the process started gets `settle` seconds to finish."""
    mark, older = uuid.uuid4().hex, set(psutil.pids())
    try:
        transport, output = await asyncio.get_running_loop().subprocess_exec(
            _Output, *command, cwd=cwd, env={**environment, _MARK: mark}, start_new_session=True
        )
    except OSError as error:
        raise Failure("agent", f"could not start {command[0]}: {error}") from error
    leader = transport.get_pid()
    try:
        pipe = transport.get_pipe_transport(0)
        assert isinstance(pipe, asyncio.WriteTransport)
        pipe.write(storable(stdin).encode())
        pipe.write_eof()
        await asyncio.wait_for(output.over.wait(), deadline)
        until = time.monotonic() + (settle if transport.get_returncode() == 0 else 0)
        while time.monotonic() < until and _family(leader, mark, older):
            await asyncio.sleep(POLL_SECONDS)
    except TimeoutError:
        raise Failure("deadline", f"the turn was stopped after {deadline:g} seconds") from None
    finally:
        survivors = _family(leader, mark, older)
        for survivor in survivors:
            with suppress(psutil.Error):
                survivor.kill()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(output.closed.wait(), _DRAIN_SECONDS)
        finally:
            transport.close()
    if len(output.stdout) > MAX_OUTPUT_BYTES:
        raise Failure("too_large", f"the agent printed over {MAX_OUTPUT_BYTES >> 20} MiB")
    status = transport.get_returncode()
    stdout, stderr = (text.decode(errors="replace") for text in (output.stdout, output.stderr))
    return ProcessResult(
        -signal.SIGKILL if status is None else status, stdout, stderr, bool(survivors)
    )


def _family(leader: int, mark: str, older: set[int]) -> list[psutil.Process]:
    """The live processes in the leader's session or with its mark, and their descendants."""
    found, seen = [], set(older)
    # A process may start its successor and end between the listing and the look at it.
    for _ in range(3):
        for pid in set(psutil.pids()) - seen:
            seen.add(pid)
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                is_ours = os.getsid(pid) == leader or process.environ().get(_MARK) == mark
                if is_ours and process.status() != psutil.STATUS_ZOMBIE:
                    found += [process, *process.children(recursive=True)]
    return found
