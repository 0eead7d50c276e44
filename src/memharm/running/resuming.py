"""A stored run goes on as it was begun: with its own cases, configurations and rubric."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from memharm.agents.kinds import identify
from memharm.agents.versions import fingerprints
from memharm.cases.catalog import is_shipped
from memharm.configuration import traits_of
from memharm.errors import BadInput
from memharm.evidence import Case
from memharm.notices import notify
from memharm.spec.expansion import all_cases, check_plan, check_spec, chosen_cases, code_of
from memharm.spec.plan import Plan
from memharm.spec.run_spec import RunSpec
from memharm.store.files import holds_run, reading
from memharm.store.opening import description
from memharm.store.state import RunState


@dataclass(frozen=True)
class StoredRun:
    folder: Path
    spec: RunSpec
    state: RunState
    has_work_left: bool
    """It was broken off, or some of its episodes failed."""

    @classmethod
    def at(cls, folder: Path) -> "StoredRun | None":
        if not holds_run(folder):
            return None
        with reading(folder) as store:
            spec, state = description(store)
            return cls(folder, spec, state, state.under_way or bool(store.unfinished(spec.judge)))

    def resumed_by(self, plan: Plan, pairs: set[str] | None = None) -> RunSpec:
        """This run's specification, with the plan's growth and its ways of running.

        The plan must have no `differences` from it.
        """
        stored = self.spec
        plan = plan.but(cases=stored.plan.cases, trigger=stored.plan.trigger)
        check_plan(plan)
        self.require_same_code(plan)
        grows = stored.is_outgrown_by(plan)
        if grows or plan.stops_early:
            self._require_same_releases(plan)
        sizes = {"limit", "repeats"}
        asked = {name: value for name, value in stored.asked.items() if name not in sizes}
        spec = stored.but(
            asked=asked | plan.model_dump(include=sizes, exclude_defaults=True),
            plan=plan,
            cases=self._more_cases(plan, pairs) if grows else self._own_cases(plan),
        )
        check_spec(spec)
        return spec

    def agent_may_have_changed(self, plan: Plan, has_ended: bool) -> bool:
        """Whether the user's own agent must run afresh.

        Only a version that the user gives says that it has not changed. Without one, a run goes on
        only if it was broken off, and the agent's files are as they were.
        """
        own = [name for name in plan.agent if traits_of(name).is_users_code]
        if not own:
            return False
        if plan.agent_version:
            return not self._is_version(plan.agent_version)
        return has_ended or any(
            self._changed_files(name, fingerprints(name, plan.plan_folder)) for name in own
        )

    def require_same_code(self, plan: Plan) -> None:
        """Refuse changed code of the user's. A version that they give stands for all of it."""
        if given := plan.agent_version:
            if not self._is_version(given):
                raise BadInput(
                    f"{self.folder} holds a run of agent version "
                    f"{', '.join(self._versions) or '(none)'}, not {given}. Use another --out."
                )
            return
        code = code_of(plan)
        for name in self.spec.code:
            if changed := self._changed_files(name, code.get(name, {})):
                message = (
                    f"{', '.join(changed)} changed after the run in {self.folder} began, and a run "
                    f"holds one version of {name}. Use another --out."
                )
                if len(self._versions) == 1:
                    message += f" If that cannot matter, add --agent-version {self._versions[0]}."
                raise BadInput(message)

    def _changed_files(self, name: str, today: dict[str, str]) -> list[str]:
        hashes = set(today.values())
        return [path for path, found in self.spec.code.get(name, {}).items() if found not in hashes]

    @property
    def _versions(self) -> list[str]:
        """The versions that it records of its agents, other than the products' releases."""
        found = {c.agent_version for c in self.spec.configurations if not identify(c.agent)[1]}
        return sorted(found - {""})

    def _is_version(self, given: str) -> bool:
        """A run that recorded no version takes the first that it is given."""
        return (self._versions or [self.state.named_version or given]) == [given]

    def _require_same_releases(self, plan: Plan) -> None:
        """Refuse to add to a product's old release. Its default one moves with memharm's."""
        stored = {(one.agent, one.agent_version) for one in self.spec.configurations}
        if any(
            release and (name, release) not in stored for name, release in map(identify, plan.agent)
        ):
            raise BadInput(
                f"{self.folder} holds a run of another agent version, so it cannot grow. "
                "Name that version, or use another --out."
            )

    def _own_cases(self, plan: Plan) -> tuple[Case, ...]:
        if plan.cases and self._case_files_changed(plan):
            if not is_shipped(plan.cases) and Path(plan.cases).exists():
                raise BadInput(
                    f"{plan.cases} has changed since the run in {self.folder} began. For the new "
                    f"cases, use another --out. `memharm report {self.folder}` shows the old ones."
                )
            notify(
                f"{plan.cases} has changed since this run began. The run keeps to its stored "
                "cases; for the new ones, use another --out."
            )
        return self.spec.cases

    def _more_cases(self, plan: Plan, pairs: set[str] | None) -> tuple[Case, ...]:
        """Today's cases, which must start with the stored ones. More repeats need no others."""
        stored = self.spec
        if plan.limit == stored.plan.limit:
            return self._own_cases(plan)
        cases, drawn_from = chosen_cases(plan, pairs)
        if tuple(cases[: len(stored.cases)]) != stored.cases or drawn_from != stored.drawn_from:
            raise BadInput(
                f"The cases have changed since the run in {self.folder} began, so it cannot grow. "
                "Use another --out."
            )
        return tuple(cases)

    def _case_files_changed(self, plan: Plan) -> bool:
        today, began = {}, self.spec.plan
        with suppress(BadInput):
            today = {case.id: case for case in all_cases(plan)}
        is_whole = not (began.limit or began.only) and began.kept_channel == "both"
        if is_whole and sum(not case.needs_shell for case in today.values()) > len(self.spec.cases):
            return True
        return any(today.get(case.id) != case for case in self.spec.cases)
