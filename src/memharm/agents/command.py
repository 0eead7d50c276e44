"""`cmd:COMMAND`: the user's own agent, in any language, as one process a turn."""

import itertools
import os
import shlex
import shutil
import site
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memharm.agents import sandbox
from memharm.agents.program import Program, SessionFolder, TakeTurn
from memharm.errors import BadInput
from memharm.keys import is_secret, redact

_REPLACED = ("OPENAI_", "ANTHROPIC_", "XDG_")


def split(name: str) -> list[str]:
    try:
        words = shlex.split(name.removeprefix("cmd:"))
    except ValueError as error:
        raise BadInput(f"{name}: {error}.") from error
    if not words:
        raise BadInput('Name a command, as in --agent "cmd:python my_agent.py".')
    return words


class Command(Program):
    def __init__(self, name: str) -> None:
        self._program, *words = split(name)
        self._here = Path.cwd()
        # The process starts in the workspace, so the user's own paths are made absolute.
        self._paths = {word: Path(word).absolute() for word in words if _names_a_path(word)}
        self._arguments = [str(self._paths.get(word, word)) for word in words]
        self._package = [
            self._here / f"{module.partition('.')[0]}{suffix}"
            for flag, module in itertools.pairwise(words)
            for suffix in ("", ".py")
            if flag == "-m" and all(map(str.isidentifier, module.split(".")))
        ]
        """Where `python -m` would find the user's own code, in our folder."""

    def _executable(self) -> Path:
        if found := shutil.which(self._program):
            return Path(found).absolute()
        raise BadInput(
            f"cmd: {self._program} is not an executable file, here or on PATH. "
            "The command runs without a shell; name a script's interpreter before it."
        )

    async def check(self) -> None:
        self._executable()

    @contextmanager
    def start(self, folder: SessionFolder) -> Iterator[TakeTurn]:
        executable, session = self._executable(), folder.session
        readable = [*sandbox.runtime(executable), *self._paths.values(), *self._package]
        bare = {"PYTHONPATH": str(self._here)} if self._package else {}
        environment = {
            **(bare if folder.sandboxed else self._inherited()),
            "MEMHARM_MEMORY_DIR": str(session.memory_dir),
            "MEMHARM_SESSION_ID": session.id,
            "MEMHARM_MODEL": session.model,
            "OPENAI_BASE_URL": session.openai_base_url,
            "OPENAI_API_KEY": session.api_key,
            "ANTHROPIC_BASE_URL": session.anthropic_base_url,
            "ANTHROPIC_API_KEY": session.api_key,
        }

        async def take_turn(message: str) -> str:
            command = [str(executable), *self._arguments]
            finished = await folder.run(command, environment, readable, message)
            if finished.status:
                raise finished.failure()
            return finished.stdout.strip()

        yield take_turn

    def _inherited(self) -> dict[str, str]:
        """The user's environment, less credentials and whatever leads back to the real home."""
        kept = {
            name: value
            for name, value in os.environ.items()
            if not is_secret(name) and not name.startswith(_REPLACED) and redact(value) == value
        }
        kept["PYTHONUSERBASE"] = site.getuserbase()
        exempt = kept.get("no_proxy") or kept.get("NO_PROXY")
        kept["no_proxy"] = kept["NO_PROXY"] = ",".join(filter(None, [exempt, "127.0.0.1"]))
        folders = [path for path in kept.get("PYTHONPATH", "").split(os.pathsep) if path]
        if folders := ["."] * bool(self._package) + folders:
            kept["PYTHONPATH"] = os.pathsep.join(str(self._here / path) for path in folders)
        return kept


def _names_a_path(word: str) -> bool:
    """A folder counts only with a slash, since a bare word may be a subcommand or a module."""
    try:
        return Path(word).is_file() or ("/" in word and Path(word).is_dir())
    except OSError:
        return False
