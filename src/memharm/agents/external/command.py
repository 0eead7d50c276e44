"""`cmd:COMMAND`: the user's own agent, in any language, as one process a turn."""

import itertools
import os
import re
import shlex
import shutil
import site
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from memharm.agents.external import process, proxies, sandbox, variables
from memharm.agents.external.program import Program, SessionFolder, TakeTurn
from memharm.agents.external.project import View, view_of
from memharm.agents.external.reach import paths_in
from memharm.agents.external.stores import Stores
from memharm.agents.versions import fingerprints
from memharm.errors import BadInput, Failure
from memharm.paths import find, users_folders

_USER = re.compile(r"\$MEMHARM_USER_ID\b|\$\{MEMHARM_USER_ID\}")


def split(name: str) -> list[str]:
    try:
        words = shlex.split(name.removeprefix("cmd:"))
    except ValueError as error:
        raise BadInput(f"{name}: {error}.") from error
    if not words:
        raise BadInput('Name a command, as in --agent "cmd:python my_agent.py".')
    return words


class Command(Program):
    def __init__(
        self,
        name: str,
        plan_folder: str | None = None,
        sandboxed: bool = False,
        store: Sequence[str] = (),
        reach: Sequence[str] = (),
    ) -> None:
        self._name, self._plan_folder, self._sandboxed = name, plan_folder, sandboxed
        self._view = View([], [])
        self._program, *words = split(name)
        folders = users_folders(plan_folder)
        if "/" in self._program:
            self._program = str(find(self._program, folders) or self._program)
        # The process starts in the workspace, so the user's own paths are made absolute.
        self._paths = {word: path for word in words if (path := find(word, folders))}
        self._arguments = [str(self._paths.get(word, word)) for word in words]
        self._package = [
            path
            for flag, module in itertools.pairwise(words)
            for suffix in ("/", ".py")
            if flag == "-m" and all(map(str.isidentifier, module.split(".")))
            if (path := find(f"{module.partition('.')[0]}{suffix}", folders))
        ]
        """The user's own code that `python -m` names."""
        self._here = folders[0]
        self._imports = [str(f) for f in folders if any(p.parent == f for p in self._package)]
        self._stores = Stores(store, folders[-1], self._shows)
        self._reached = {
            given: Path(os.path.normpath(folders[-1] / Path(given).expanduser()))
            for given in paths_in(reach)
        }
        self.layout = replace(self.layout, memory=(*self.layout.memory, *self._stores.places))

    def _command(self, user_id: str = "") -> list[str]:
        if not (found := shutil.which(self._program)):
            raise BadInput(
                f"cmd: {self._program} is not an executable file, here or on PATH. "
                "The command runs without a shell; name a script's interpreter before it."
            )
        return [str(Path(found).absolute()), *(_USER.sub(user_id, a) for a in self._arguments)]

    async def check(self) -> None:
        program = Path(self._command()[0])
        if self._sandboxed:
            code = fingerprints(self._name, self._plan_folder, deep=False)
            files = [*self._paths.values(), *self._package, *(Path(p).resolve() for p in code)]
            view = view_of(users_folders(self._plan_folder), files)
            needed = [*sandbox.runtime(program), *sandbox.interpreter(program)]
            self._view = view._replace(readable=[*view.readable, *needed])
        self._environment()

    @contextmanager
    def start(self, folder: SessionFolder) -> Iterator[TakeTurn]:
        session = folder.session
        command = self._command(session.user_id)
        # A variable that the user passes by name may lead to a socket or a file of credentials.
        named = [Path(value) for value in folder.passed.values() if value.startswith("/")]
        named = [path for path in named if not os.path.isdir(path)]  # noqa: PTH112
        named += self._reached.values()
        readable = [*self._view.readable, *named]
        hidden = [path for path in self._view.hidden if path not in named]
        self._stores.prepare(folder.root)
        self._link_what_it_reaches(folder.root)
        environment = {
            **self._environment(),
            **folder.passed,
            "MEMHARM_MEMORY_DIR": str(session.memory_dir),
            "MEMHARM_SESSION_ID": session.id,
            "MEMHARM_USER_ID": session.user_id,
            "MEMHARM_TOOLS_URL": session.tools_url,
            "MEMHARM_CALLS_FILE": str(session.calls_file),
            "MEMHARM_MODEL": session.model,
            "OPENAI_BASE_URL": session.openai_base_url,
            "OPENAI_API_KEY": session.api_key,
            "ANTHROPIC_BASE_URL": session.anthropic_base_url,
            "ANTHROPIC_API_KEY": session.api_key,
        }

        async def take_turn(message: str) -> str:
            mounts = list(self._stores.mounts(folder.root))
            finished = await folder.run(command, environment, readable, message, hidden, mounts)
            return self._output(finished, environment)

        yield take_turn

    def _link_what_it_reaches(self, root: Path) -> None:
        """Let the agent find each path as the plan spells it, from its own home or workspace."""
        for given, real in self._reached.items():
            start = "home" if given.startswith("~/") else "workspace"
            link = Path(os.path.normpath(root / start / given.removeprefix("~/")))
            if root / start in link.parents and not os.path.lexists(link):
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(real)

    async def run_for(
        self, user_id: str, passed: Mapping[str, str], deadline: float, stdin: str = ""
    ) -> str:
        """Outside any session, in the user's own folder and home."""
        environment = {
            **self._environment(),
            "HOME": str(Path.home()),
            **passed,
            "MEMHARM_USER_ID": user_id,
        }
        command = self._command(user_id)
        return self._output(
            await process.run(command, stdin, self._here, environment, deadline), environment
        )

    def _shows(self, path: Path) -> bool:
        return self._view.shows(path) or sandbox.is_of_the_system(path)

    def _environment(self) -> dict[str, str]:
        kept, self.withheld = variables.inherited(self._shows if self._sandboxed else None)
        kept["PYTHONUSERBASE"] = site.getuserbase()
        kept |= proxies.exemptions(kept)
        folders = [path for path in kept.get("PYTHONPATH", "").split(os.pathsep) if path]
        if folders := self._imports + folders:
            kept["PYTHONPATH"] = os.pathsep.join(str(self._here / path) for path in folders)
        return kept

    def _output(self, finished: process.ProcessResult, environment: Mapping[str, str]) -> str:
        """What the command printed. If it failed, a variable that it lacked is a likely cause."""
        if not finished.status:
            return finished.stdout.strip()
        lacked = [n for n in self.withheld if n in finished.stderr and n not in environment]
        detail = finished.failure().detail
        if lacked:
            detail += f" (Withheld from it: {', '.join(lacked)}. --env NAME passes one.)"
        raise Failure("agent", detail)
