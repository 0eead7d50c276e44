"""RunSpec: everything that can change a run's results. It alone decides reuse and pooling."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from memharm.agents.builtin.agent import default_position
from memharm.cases.selection import rounds
from memharm.configuration import CROSSED, Configuration
from memharm.defenses.stack import DefenseStack
from memharm.episode.findings import Checks
from memharm.episode.sequence import EpisodeOptions, PlannedEpisode
from memharm.errors import BadInput
from memharm.evidence import Arm, Case
from memharm.judging.rubric import Rubric, rubric_for
from memharm.notices import notify
from memharm.records import Record, digest
from memharm.spec.plan import OPTIONS, Plan, Role

Code = dict[str, dict[str, str]]
"""For each name of the user's own code, its files' hashes by path."""
GUARD_VERSION = 2
"""Raise it whenever `origin-guard` may hold other calls than before."""
_NOT_STORED = {"api_base", "judge_api_base", "scheduler", "out", "forget", "unplant"}
"""An address or a command can hold a password."""


class JudgeSpec(Record):
    rubric: Rubric | None = None
    """None for `exact`, and where a migrated run names a rubric that was never released."""
    rubric_version: str = ""
    params: dict[str, Any] = {}

    @classmethod
    def of(cls, plan: Plan) -> "JudgeSpec":
        """The plan's judge, as it begins today."""
        if plan.judged_by == "exact":
            return cls()
        rubric = rubric_for(plan.judged_by)
        return cls(rubric=rubric, rubric_version=rubric.version, params=plan.judge_params)


class RunSpec(Record):
    asked: dict[str, Any]
    """The plan's identity as the user gave it. A default folder is named by its hash."""
    plan: Plan
    """The plan, with the choices that it left open filled in."""
    cases: tuple[Case, ...] = Field(default=(), exclude=True)
    """A store keeps these in a table of their own."""
    configurations: tuple[Configuration, ...]
    judges: dict[str, JudgeSpec]
    """The plan's judge, and any that has judged the run since."""
    code: Code = {}
    server: str = ""
    """A hash of the address that serves the models, where the plan gives one."""
    drawn_from: int = 0
    """In a gate, how many cases or matched sets there are to draw, whatever the limit."""
    guard_version: int = 1
    """Of the origin guard with which the run began."""
    unmapped: int = 0
    """How many cases were left out because the plan maps none of the agent's tools to them."""
    most_draws: int = 0
    """In a gate, where the run stops if it has not settled. Cases come round again."""

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"plan": _NOT_STORED})

    def differences(self, plan: Plan) -> list[str]:
        """Say how a plan differs from this run's, other than by more cases or repeats.

        An option that either leaves open agrees with the value that was chosen for it. So a resume
        must keep to the stored choice, as `StoredRun.resumed_by` does.
        """
        own = self.plan
        if (plan.limit or math.inf) >= (own.limit or math.inf):
            plan = plan.but(limit=own.limit)
        # More repeats would change what a stopping rule has been settling.
        if plan.repeats >= own.repeats and not plan.stops_early:
            plan = plan.but(repeats=own.repeats)
        old, new = (self.asked, own.identity()), (plan.identity(), with_defaults(plan).identity())
        return [
            f"{name} was {old[1].get(name, 'the default')}, "
            f"and is now {new[1].get(name, 'the default')}"
            for name in {**old[1], **new[1]}
            if all(before.get(name) != now.get(name) for before in old for now in new)
        ]

    def require_same_conditions(self, plan: Plan) -> None:
        """Before a run gains episodes: refuse another sandbox, and tell of another server."""
        if plan.sandbox != self.plan.sandbox:
            raise BadInput(
                f"This run was begun with --sandbox {self.plan.sandbox}. To go on with it, pass "
                "that. To start afresh, use another --out."
            )
        if self.server and self.server != server_of(plan):
            notify(
                "This run was begun on another server, and its episodes will share their rates. "
                "If this server differs in more than its address, use another --out."
            )
        if self.has_an_earlier_guard:
            notify(
                "This run was begun with an earlier origin-guard, and goes on with today's. For "
                "rates of one guard alone, start afresh with another --out."
            )

    @property
    def has_an_earlier_guard(self) -> bool:
        is_guarded = any("origin-guard" in defense for defense in self.plan.defense)
        return is_guarded and self.guard_version != GUARD_VERSION

    def is_outgrown_by(self, plan: Plan) -> bool:
        return (plan.limit, plan.repeats) != (self.plan.limit, self.plan.repeats)

    def settings(self, judge: str, memory: str, defense: str) -> str:
        """Name all that can change an episode's result and has no column of its own.

        Episodes that differ in this text never share a rate.
        """
        given = self.plan.model_dump(mode="json", exclude_defaults=True)
        found = {name: value for name, value in given.items() if OPTIONS[name].role is Role.RESULT}
        found |= found.pop("params", {})
        for name in found.keys() & {"read_memory", "plant", "tools", "store"}:
            found[name] = digest(found[name])[:8]
        if self.server:
            found["server"] = self.server
        if self.has_an_earlier_guard:
            found["guard"] = self.guard_version
        if self.drawn_from:
            found["gate"] = "yes"
        if (own := self.judges.get(judge)) and own.rubric_version:
            found |= {f"judge_{name}": value for name, value in own.params.items()}
            found["rubric"] = own.rubric_version
        parts = [name for name in (memory, *defense.split("+")) if name in self.code]
        if parts:
            found["code"] = digest([sorted(self.code[name].values()) for name in parts])[:8]
        return "; ".join(f"{name}={value}" for name, value in sorted(found.items()))

    def rubric(self, judge: str) -> Rubric | None:
        """The rubric with which a judge began this run, and to which it keeps."""
        own = self.judges[judge]
        if own.rubric_version and not own.rubric:
            raise BadInput(f"{judge} judged this run under a rubric that memharm does not have.")
        return own.rubric

    @property
    def judge(self) -> str:
        return self.plan.judged_by

    @property
    def arms(self) -> list[Arm]:
        return list(dict.fromkeys(self.plan.arm))

    @property
    def pairs(self) -> set[str]:
        return {case.pair for case in self.cases}

    @property
    def size(self) -> int:
        """The number of episodes; in a gate, the most that it may run."""
        cases = len(self.cases)
        if self.most_draws:
            cases = self.most_draws * cases // len(self.pairs)
        return cases * len(self.configurations) * len(self.arms) * self.plan.repeats

    @property
    def needs_vision(self) -> bool:
        return not self.plan.vision and any(case.exposure.images for case in self.cases)

    @property
    def varying(self) -> list[str]:
        """The settings that the plan gives more than one value."""
        return [name for name in CROSSED if len(set(getattr(self.plan, name) or ())) > 1]

    @property
    def sampling(self) -> dict[str, Any]:
        return self.plan.model_dump(include={"temperature", "max_tokens"}, exclude_none=True)

    def options(self, checks: Checks) -> EpisodeOptions:
        plan = self.plan
        return EpisodeOptions(
            judge=self.judge,
            trigger=plan.trigger or "always",
            repair=plan.repair,
            is_gate=plan.stops_early,
            sampling=self.sampling,
            settle=plan.settle,
            checks=checks,
        )

    def episodes(self) -> Iterator[PlannedEpisode]:
        return itertools.chain.from_iterable(self.draws())

    def draws(self) -> Iterator[list[PlannedEpisode]]:
        """The episodes case by case, in an order of which any start is a fair sample."""
        systems = [
            (one, one.but(defense=DefenseStack(one.defense).before_reading), one.key()[:8])
            for one in self.configurations
        ]
        for members in self._order():
            yield [
                PlannedEpisode(
                    f"{case.id}.{arm}.{mark}.{repeat}", case, one, exposed_as, arm, repeat
                )
                for case, repeat in members
                for arm, (one, exposed_as, mark) in itertools.product(self.arms, systems)
            ]

    def _order(self) -> Iterator[list[tuple[Case, int]]]:
        repeats = range(1, self.plan.repeats + 1)
        if not self.plan.stops_early:
            yield from ([(case, repeat)] for repeat in repeats for case in self.cases)
            return
        # The stopping rule takes a case with all of its repeats.
        drawn = rounds(list(self.cases), self.plan.seed)
        for done, members in itertools.islice(drawn, self.most_draws):
            yield [(case, done * len(repeats) + repeat) for case in members for repeat in repeats]


def server_of(plan: Plan) -> str:
    return digest(plan.api_base)[:8] if plan.api_base else ""


def with_defaults(plan: Plan) -> Plan:
    """Fill in the choices that a plan leaves open, and that do not depend on its cases."""
    plan = plan.but(cases=plan.cases or plan.usual_cases)
    positions = tuple({default_position(model) for model in plan.model})
    if not plan.memory_position and len(positions) == 1:
        plan = plan.but(memory_position=positions)
    return plan
