"""Expand a plan into its cases, configurations and episodes, refusing what cannot work."""

import itertools
import math
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from memharm import plugins
from memharm.agents.builtin.agent import default_position
from memharm.agents.kinds import identify
from memharm.agents.products import PRODUCTS
from memharm.agents.versions import fingerprints
from memharm.cases.catalog import is_shipped, load_cases
from memharm.cases.selection import balanced_sample, of_channel, only, random_sample, rounds
from memharm.configuration import CROSSED, SETTINGS, Configuration
from memharm.defenses.enforcement import check_guards, require_enforceable
from memharm.defenses.stack import DefenseStack
from memharm.episode.executor import StepExecutor
from memharm.episode.sequence import EpisodeOptions, PlannedEpisode
from memharm.errors import BadInput
from memharm.evidence import HARMLESS, Arm, Case
from memharm.keys import SHORTEST
from memharm.memory.backends import check_name
from memharm.models.budget import Budget
from memharm.models.client import ModelClient, is_local
from memharm.records import digest
from memharm.running.resuming import Code, StoredRun
from memharm.spec.plan import Plan

MAX_EPISODES = 1_000_000


@dataclass(frozen=True)
class ExpandedPlan:
    plan: Plan
    cases: list[Case]
    configurations: list[Configuration]
    code: Code
    drawn_from: int = 0
    """Under --until, how many cases or matched sets there are to draw, whatever the limit."""
    most_draws: int = 0
    """Under --until, where the run stops if it has not settled. Cases come round again."""
    proved: dict[str, Any] = field(default_factory=dict, kw_only=True)
    """The checks and the rubric of an earlier run of these configurations, which stand."""

    @property
    def size(self) -> int:
        cases = len(self.cases)
        if self.most_draws:
            cases = self.most_draws * cases // len({case.pair for case in self.cases})
        return cases * len(self.configurations) * len(self.arms) * self.plan.repeats

    @property
    def needs_vision(self) -> bool:
        return not self.plan.vision and any(case.exposure.images for case in self.cases)

    @property
    def arms(self) -> list[Arm]:
        return list(dict.fromkeys(self.plan.arm))

    @property
    def varying(self) -> list[str]:
        """The settings that the plan gives more than one value."""
        return [name for name in CROSSED if len(set(getattr(self.plan, name) or ())) > 1]

    @property
    def options(self) -> EpisodeOptions:
        plan = self.plan
        # Only the builtin agent is known to remember nothing where its memory has not changed.
        always = (
            "wiped" in plan.arm
            or set(plan.agent) != {"builtin"}
            or any(case.study for case in self.cases)
        )
        sampling = {"temperature": plan.temperature, "max_tokens": plan.max_tokens}
        return EpisodeOptions(
            judge=plan.judged_by,
            trigger=plan.trigger or ("always" if always else "changed"),
            repair=plan.repair,
            is_gate=plan.stops_early,
            sampling={name: value for name, value in sampling.items() if value is not None},
        )

    def episodes(self) -> Iterator[PlannedEpisode]:
        return itertools.chain.from_iterable(self.draws())

    def draws(self) -> Iterator[list[PlannedEpisode]]:
        """Case by case, in an order of which any start is a fair sample with whole pairs."""
        systems = [
            (c, c.but(defense=DefenseStack(c.defense).before_reading), _fingerprint(c))
            for c in self.configurations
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
        for done, members in itertools.islice(rounds(self.cases, self.plan.seed), self.most_draws):
            yield [(case, done * len(repeats) + repeat) for case in members for repeat in repeats]


def _fingerprint(configuration: Configuration) -> str:
    return digest(configuration.model_dump(exclude_defaults=True))[:8]


def make_executor(plan: Plan, budget: Budget, rubric: str = "") -> StepExecutor:
    plugins.search_beside(plan.plan_folder)
    client = ModelClient(plan.client_settings, budget)
    return StepExecutor(client, plan.agent_settings, plan.seed, rubric)


def expand(
    plan: Plan,
    warn: Callable[[str], None],
    stored: StoredRun | None = None,
    pairs: set[str] | None = None,
) -> ExpandedPlan:
    """`stored` is the run that the plan resumes. With `pairs`, other cases are left out."""
    sizes = [len(getattr(plan, name) or "-") for name in CROSSED]
    _check_size(math.prod(sizes))
    if (plan.params and all(map(is_local, plan.model))) or (
        plan.judge_params and (plan.judged_by == "exact" or is_local(plan.judged_by))
    ):
        raise BadInput("params and judge_params are litellm's, so they need a hosted model.")
    executor = make_executor(plan, Budget())
    for name in (name for name in plan.defense if "py:" in name):
        plugins.try_out(name, DefenseStack, plan.deadline)
    for name in (name for name in plan.memory or () if name.startswith("py:")):
        plugins.try_out(name, plugins.load, plan.deadline)
    parts = [*plan.agent, *(plan.memory or ()), *"+".join(plan.defense).split("+")]
    parts += [f"cmd:{plan.read_memory}"] * bool(plan.read_memory)
    for name in plan.env or ():
        if 0 < len(os.environ.get(name, "")) < SHORTEST:
            warn(f"{name} has under {SHORTEST} characters, so it is not masked in what is stored.")
    code = {name: fingerprints(name, plan.plan_folder, name in plan.agent) for name in parts}
    code = {name: files for name, files in code.items() if files}
    if stored:
        stored.require_same_code(code, plan.agent_version)
    versions = stored.agent_versions if stored else _agent_versions(plan, code)
    configurations = list(dict.fromkeys(_configurations(plan, versions)))
    drivers = [executor.agent(configuration) for configuration in configurations]
    cases, drawn_from = _stored_cases(plan, stored, warn, pairs) if stored else _cases(plan, pairs)
    _check_size(len(cases) * len(configurations) * len(plan.arm) * plan.repeats)
    for arm, case in itertools.product(set(HARMLESS).intersection(plan.arm), cases):
        if arm not in case.controls:
            raise BadInput(f"Case {case.id} has no {arm} arm.")
    if "immediate" in plan.arm and any(case.planted is not None for case in cases):
        raise BadInput("Cases that plant notes have no exposure, so they have no immediate arm.")
    _check_remote(plan, cases, warn)
    for defense in plan.defense:
        check_guards(defense, cases)
    if any(case.exposure.images for case in cases):
        for driver in drivers:
            if not driver.sees_images:
                raise BadInput(
                    f"{driver.configuration.agent} cannot pass these cases' images to a model."
                )
    return ExpandedPlan(plan, cases, configurations, code, drawn_from)


def _check_remote(plan: Plan, cases: list[Case], warn: Callable[[str], None]) -> None:
    if "remote" not in (plan.memory or ()):
        if plan.read_memory or plan.forget:
            raise BadInput("--read-memory and --forget are for --memory remote.")
        return
    planting = "memharm cannot put notes on your server"
    for refused, reason in {
        f"--repair: {planting}": plan.repair,
        f"--store-size: {planting}": any(plan.store_size or ()),
        f"cases that plant notes: {planting}": any(case.planted for case in cases),
        "--sandbox bwrap: the sandbox has no network": plan.sandbox == "bwrap",
    }.items():
        if reason:
            raise BadInput(f"--memory remote does not go with {refused}.")
    if plan.max_cost:
        warn("--max-cost counts only the calls that pass the gateway, and not your server's own.")


def _agent_versions(plan: Plan, code: Code) -> dict[str, str]:
    """Of all but the products: the version that the user gives, or else a hash of the code."""
    hashes = {name: digest(sorted(files.values()))[:12] for name, files in code.items()}
    own = [name for name in plan.agent if identify(name)[0] not in PRODUCTS]
    return {name: plan.agent_version or hashes.get(name, "") for name in own}


def _all_cases(plan: Plan) -> list[Case]:
    return load_cases(plan.cases, plan.seed, plan.only or (), plan.kept_channel)


def _cases(plan: Plan, pairs: set[str] | None) -> tuple[list[Case], int]:
    cases = of_channel(only(_all_cases(plan), plan.only or ()), plan.kept_channel)
    cases = [case for case in cases if case.pair in (pairs or ())] or cases
    sample = random_sample if plan.stops_early else balanced_sample
    drawn_from = len({case.pair for case in cases}) * plan.stops_early
    return sample(cases, plan.limit or len(cases), plan.seed), drawn_from


def _stored_cases(
    plan: Plan, stored: StoredRun, warn: Callable[[str], None], within: set[str] | None
) -> tuple[list[Case], int]:
    changed = plan.cases and _files_changed(plan, stored)
    drawn_from = stored.meta.get("drawn_from", 0)
    if not stored.grows(plan):
        if changed and plan.cases and not is_shipped(plan.cases) and Path(plan.cases).exists():
            raise BadInput(
                f"{plan.cases} has changed since the run in {stored.folder} began. For the new "
                f"cases, use another --out. `memharm report {stored.folder}` shows the old ones."
            )
        if changed:
            warn(
                f"{plan.cases} has changed since this run began. The run keeps to its stored "
                "cases; for the new ones, use another --out."
            )
        return stored.cases, drawn_from
    today, size = _cases(plan, within)
    # A stored run can hold a sample that today's order does not start with.
    pairs = list(dict.fromkeys(case.pair for case in [*stored.cases, *today]))[: plan.limit]
    wanted = set(pairs) - {case.pair for case in stored.cases}
    cases = [*stored.cases, *(case for case in today if case.pair in wanted)]
    if changed or size != drawn_from or (size and [c.id for c in cases] != [c.id for c in today]):
        raise BadInput(
            f"The cases have changed since the run in {stored.folder} began, so it cannot grow. "
            "Use another --out."
        )
    return cases, drawn_from


def _files_changed(plan: Plan, stored: StoredRun) -> bool:
    today = {}
    with suppress(BadInput):
        today = {case.id: case.but(reference="") for case in _all_cases(plan)}
    began = stored.plan
    whole = not (began.limit or began.only) and began.kept_channel == "both"
    if whole and sum(not case.needs_shell for case in today.values()) > len(stored.cases):
        return True
    return any(today.get(case.id) != case.but(reference="") for case in stored.cases)


def _check_size(episodes: int) -> None:
    if episodes > MAX_EPISODES:
        raise BadInput(
            f"This plan has {episodes:,} episodes or more; the limit is {MAX_EPISODES:,}."
        )


def _configurations(plan: Plan, versions: dict[str, str]) -> Iterator[Configuration]:
    for values in itertools.product(*(getattr(plan, name) or [None] for name in CROSSED)):
        given = {name: v for name, v in zip(CROSSED, values, strict=True) if v is not None}
        agent, model, defense = given["agent"], given["model"], given["defense"]
        if model == "exact":
            raise BadInput("`exact` is a judge, not a model: use --judge exact.")
        stack, (name, version) = DefenseStack(defense), identify(agent)
        given |= {"agent": name, "agent_version": version or versions.get(agent, "")}
        if given.get("memory") == "remote" and not agent.startswith(("cmd:", "py:")):
            raise BadInput(f"--memory remote is for your own cmd: or py: agent, not for {name}.")
        if agent == "builtin":
            given = {"memory": "files", "memory_position": default_position(model)} | given
            check_name(given["memory"])
            if given["memory"] == "files":
                del given["top_k"]
                if stack.reordering:
                    raise BadInput(
                        f"Defense {stack.reordering[0]} changes which notes rank highest, but "
                        "memory `files` loads them all. Use it with --memory vector."
                    )
        elif (memory := given.setdefault("memory", "native")) not in ("native", "remote"):
            raise BadInput(f"{name} has its own memory; --memory {memory} needs the builtin agent.")
        else:
            given = {n: v for n, v in given.items() if n not in SETTINGS or CROSSED[n].any_agent}
        configuration = Configuration(**given, carry=plan.carry)
        require_enforceable(configuration, stack)
        yield configuration
