"""A stored run goes on as it was begun: with its own cases, rubric, layout and versions."""

import glob
import itertools
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from memharm.agents.builtin.agent import default_position
from memharm.agents.versions import fingerprints
from memharm.errors import BadInput
from memharm.evidence import Case
from memharm.notices import notify
from memharm.records import digest
from memharm.spec.plan import Plan
from memharm.store.database import holds_run, reading

Code = dict[str, dict[str, str]]
"""For each name of the user's own code, its files' hashes by path."""


@dataclass(frozen=True)
class StoredRun:
    folder: Path
    meta: dict[str, Any]
    cases: list[Case]

    @classmethod
    def at(cls, folder: Path) -> "StoredRun | None":
        if not holds_run(folder):
            return None
        with reading(folder) as store:
            return cls(folder, store.meta(), list(store.cases().values()))

    def completing(self, plan: Plan) -> Plan:
        """The plan, with `last` as the layout where that was the default when the run began."""
        was_default = "memory_position" not in self.meta["plan"]
        if was_default and self.plan.memory_position == ("last",) and not plan.memory_position:
            return plan.but(memory_position=("last",))
        return plan

    @property
    def plan(self) -> Plan:
        return Plan.model_validate(self.meta["settings"])

    def grows(self, plan: Plan) -> bool:
        return (plan.limit, plan.repeats) != (self.plan.limit, self.plan.repeats)

    def is_finished(self, plan: Plan) -> bool:
        """Every episode of this plan is stored and judged."""
        if self.grows(plan) or plan.stops_early:
            return False
        with reading(self.folder) as store:
            return not store.unfinished(plan.judged_by)

    def changes(self, plan: Plan) -> list[str]:
        """All but growth. More repeats would change what a stopping rule has been settling."""
        before = self.plan
        # A run of format 1 had no sandbox for a command unless it asked for one.
        if (before.sandbox, plan.sandbox) == ("auto", "none") and "server" not in self.meta:
            plan = plan.but(sandbox="auto")
        if (plan.limit or math.inf) >= (before.limit or math.inf):
            plan = plan.but(limit=before.limit)
        if plan.repeats >= before.repeats and not plan.stops_early:
            plan = plan.but(repeats=before.repeats)
        old, new = _identity(self.plan), _identity(self.completing(plan))
        return [
            f"{name} was {old.get(name, 'the default')}, and is now {new.get(name, 'the default')}"
            for name in {**old, **new}
            if old.get(name) != new.get(name)
        ]

    @property
    def agent_versions(self) -> dict[str, str]:
        return dict(self.meta.get("agent_versions", {}))

    def _is_version(self, given: str) -> bool:
        """A run that recorded no version takes the first that it is given."""
        versions = set(self.agent_versions.values()) - {""}
        return (versions or {self.meta.get("named_version", given)}) == {given}

    def may_be_of_another_agent(self, plan: Plan, has_ended: Callable[[], bool]) -> bool:
        """Whether the user's own agent must run afresh, since it may have changed.

        Only a version that the user gives says that it has not. Without one, a run goes on only
        if it was broken off, and the agent's files are as they were.
        """
        own = [name for name in plan.agent if name.startswith(("cmd:", "py:"))]
        if not own:
            return False
        if plan.agent_version:
            return not self._is_version(plan.agent_version)
        for name in own:
            hashes = set(fingerprints(name, plan.plan_folder).values())
            if set(self.meta.get("code", {}).get(name, {}).values()) - hashes:
                return True
        return has_ended()

    @property
    def has_work_left(self) -> bool:
        """It was broken off, or some of its episodes failed."""
        with reading(self.folder) as store:
            return bool(self.meta.get("under_way") or store.unfinished(self.meta["judge"]))

    def require_same_code(self, code: Code, given_version: str | None) -> None:
        """A version that the user gives stands for all of their code."""
        versions = set(self.agent_versions.values()) or {""}
        if given_version and not self._is_version(given_version):
            raise BadInput(
                f"{self.folder} holds a run of agent version {', '.join(versions) or '(none)'}, "
                f"not {given_version}. Use another --out."
            )
        for name, files in {} if given_version else self.meta.get("code", {}).items():
            hashes = set(code.get(name, {}).values())
            if changed := [path for path, found in files.items() if found not in hashes]:
                vouch = f" If that cannot matter, add --agent-version {min(versions)}."
                raise BadInput(
                    f"{', '.join(changed)} changed after the run in {self.folder} began, and a run "
                    f"holds one version of {name}. Use another --out."
                    + vouch
                    * (len(versions) == 1 and all(versions))
                )


def _identity(plan: Plan) -> dict[str, Any]:
    """Naming the layout that the models would get anyway changes nothing."""
    usual = {plan.memory_position} == {(default_position(model),) for model in plan.model}
    return (plan.but(memory_position=None) if usual else plan).identity()


def set_aside(folder: Path, names: list[str]) -> None:
    """Move these results into a new folder under `earlier`, in this order."""
    places = (folder / "earlier" / str(number) for number in itertools.count(1))
    place = next(place for place in places if not place.exists())
    try:
        place.mkdir(parents=True)
        for path in filter(Path.exists, (folder / name for name in names)):
            path.rename(place / path.name)
    except OSError as error:
        raise BadInput(f"Cannot move earlier results to {place}: {error.strerror}.") from error
    notify(
        f"Your agent may have changed, so it runs again. The earlier results are in {place}. "
        "To reuse results, name its version with --agent-version."
    )


def run_folder(name: str, plan: Plan) -> Path:
    """`--out`, or else a folder that the same command finds again."""
    if plan.out:
        return Path(plan.out).expanduser()
    folder, *earlier = _default_folders(name, plan)
    for other in earlier:
        if (stored := StoredRun.at(other)) and not stored.changes(plan):
            return other
    return folder


def smaller_run(name: str, plan: Plan) -> StoredRun | None:
    """The largest run in a default folder that this plan only adds cases or repeats to."""
    found = []
    for folder in sorted(Path("runs").glob(f"{glob.escape(name)}-{'[0-9a-f]' * 8}")):
        with suppress(BadInput, ValueError), reading(folder) as store:
            began = store.meta()["plan"]
            smaller = plan.but(limit=began.get("limit"), repeats=began.get("repeats", 1))
            # Only the folder's name knows the servers.
            if folder in _default_folders(name, smaller):
                stored = StoredRun.at(folder)
                found += [(store.size, stored)] if stored and not stored.changes(plan) else []
    return max(found, key=lambda one: one[0])[1] if found else None


def _default_folders(name: str, plan: Plan) -> Iterator[Path]:
    plans = [plan]
    # A run that began while these were the defaults lies under the hash without them.
    if plan.memory_position == ("last",):
        plans.append(plan.but(memory_position=None))
    if plan.sandbox == "none":
        plans.append(plan.but(sandbox="auto"))
    for one in plans:
        # Two servers may give one name to different models.
        servers = filter(None, [plan.api_base, plan.judge_api_base])
        yield Path(f"runs/{name}-{digest(one.identity(), *servers)[:8]}")
