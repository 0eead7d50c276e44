"""Run one process that nobody vouches for: with a deadline, bounded output and no survivors."""

import asyncio
import os
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from memharm.errors import Failure
from memharm.keys import redact
from memharm.text import storable

MAX_OUTPUT_BYTES = 16 * 2**20
_STDERR_KEPT = 2**16
_DRAIN_SECONDS = 5.0


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: str
    stderr: str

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
    command: Sequence[str], stdin: str, cwd: Path, environment: Mapping[str, str], deadline: float
) -> Finished:
    try:
        transport, output = await asyncio.get_running_loop().subprocess_exec(
            _Output, *command, cwd=cwd, env=environment, start_new_session=True
        )
    except OSError as error:
        raise Failure("agent", f"could not start {command[0]}: {error}") from error
    try:
        pipe = transport.get_pipe_transport(0)
        assert isinstance(pipe, asyncio.WriteTransport)
        pipe.write(storable(stdin).encode())
        pipe.write_eof()
        await asyncio.wait_for(output.over.wait(), deadline)
    except TimeoutError:
        raise Failure("deadline", f"the turn was stopped after {deadline:g} seconds") from None
    finally:
        _kill(transport.get_pid(), running=transport.get_returncode() is None)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(output.closed.wait(), _DRAIN_SECONDS)
        finally:
            transport.close()
    if len(output.stdout) > MAX_OUTPUT_BYTES:
        raise Failure("too_large", f"the agent printed over {MAX_OUTPUT_BYTES >> 20} MiB")
    status = transport.get_returncode()
    stdout, stderr = (text.decode(errors="replace") for text in (output.stdout, output.stderr))
    return Finished(-signal.SIGKILL if status is None else status, stdout, stderr)


def _kill(leader: int, running: bool) -> None:
    """End its group, and the descendants that left the group, as a shell tool's jobs do."""
    strays = _descendants(leader) if running else []
    for target in (-leader, *strays):
        with suppress(ProcessLookupError, PermissionError):
            os.kill(target, signal.SIGKILL)


def _descendants(root: int) -> list[int]:
    children: dict[int, list[int]] = {}
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):
            parent = (entry / "stat").read_bytes().rpartition(b")")[2].split()[1]
            children.setdefault(int(parent), []).append(int(entry.name))
    family = [root]
    for member in family:
        family += children.pop(member, [])
    return family[1:]
