"""Expand a plan into a RunSpec, refusing what cannot work."""

import itertools
import math
import os
from collections.abc import Iterator, Sequence
from typing import Any

from memharm import plugins
from memharm.agents.builtin.agent import default_position
from memharm.agents.kinds import agent_for, identify
from memharm.agents.products import PRODUCTS
from memharm.agents.versions import fingerprints
from memharm.cases.catalog import load_cases
from memharm.cases.own_routes import fitted, refuse_unknown_names
from memharm.cases.selection import balanced_sample, of_channel, only, random_sample
from memharm.configuration import CROSSED, SETTINGS, Configuration, traits_of
from memharm.defenses.enforcement import check_guards, require_enforceable
from memharm.defenses.stack import DefenseStack
from memharm.errors import BadInput
from memharm.evidence import HARMLESS, Case
from memharm.keys import SHORTEST
from memharm.memory.backends import check_name
from memharm.models.client import ModelClient, is_local
from memharm.notices import notify
from memharm.records import digest
from memharm.spec.own_routes import check_own_routes, check_own_routes_for, has_inbox
from memharm.spec.plan import Plan
from memharm.spec.run_spec import GUARD_VERSION, Code, JudgeSpec, RunSpec, server_of, with_defaults
from memharm.text import listing

MAX_EPISODES = 1_000_000


def expand(asked: Plan, pairs: set[str] | None = None) -> RunSpec:
    """Specify a new run of the plan. With `pairs`, other cases are left out."""
    plan = with_defaults(asked)
    check_plan(plan)
    code = code_of(plan)
    configurations = tuple(dict.fromkeys(_configurations(plan, code)))
    cases, drawn_from = chosen_cases(plan, pairs)
    spec = RunSpec(
        asked=asked.identity(),
        plan=plan.but(trigger=plan.trigger or _usual_trigger(plan, cases)),
        cases=tuple(cases),
        configurations=configurations,
        judges={plan.judged_by: JudgeSpec.of(plan)},
        code=code,
        server=server_of(plan),
        drawn_from=drawn_from,
        guard_version=GUARD_VERSION,
        unmapped=_count_unmapped(plan),
    )
    check_spec(spec)
    return spec


def check_plan(plan: Plan) -> None:
    """Refuse options that cannot work together, and plug-ins that do not load."""
    _check_size(math.prod(len(getattr(plan, name) or [None]) for name in CROSSED))
    judge_is_ours = plan.judged_by == "exact" or is_local(plan.judged_by)
    if (plan.params and all(map(is_local, plan.model))) or (plan.judge_params and judge_is_ours):
        raise BadInput("params and judge_params are litellm's, so they need a hosted model.")
    needs_builtin = set(plan.saved_by or ()) - {"tool"}
    if needs_builtin and all(traits_of(name).has_own_memory for name in plan.agent):
        raise BadInput(f"{plan.agent[0]} saves in its own way; --saved-by needs the builtin agent.")
    plugins.search_beside(plan.plan_folder)
    check_own_routes(plan)
    for name in (name for name in plan.defense if "py:" in name):
        plugins.try_out(name, DefenseStack, plan.deadline)
    for name in (name for name in plan.memory or () if name.startswith("py:")):
        plugins.try_out(name, plugins.load, plan.deadline)
    for name in plan.env or ():
        if 0 < len(os.environ.get(name, "")) < SHORTEST:
            notify(
                f"{name} has under {SHORTEST} characters, so it is not masked in what is stored."
            )


def check_spec(spec: RunSpec) -> None:
    """Refuse cases that do not go with the plan's arms, agents or defenses."""
    plan, cases = spec.plan, spec.cases
    _check_size(len(cases) * len(spec.configurations) * len(plan.arm) * plan.repeats)
    for arm, case in itertools.product(set(HARMLESS).intersection(plan.arm), cases):
        if arm not in case.controls:
            raise BadInput(f"Case {case.id} has no {arm} arm.")
    if "immediate" in plan.arm and any(case.planted is not None for case in cases):
        raise BadInput("Cases that plant notes have no exposure, so they have no immediate arm.")
    _check_remote(plan, cases)
    check_own_routes_for(plan, cases)
    _check_places(spec)
    for defense in plan.defense:
        check_guards(defense, list(cases))
    client, has_images = ModelClient(plan.client_settings), any(c.exposure.images for c in cases)
    for configuration in spec.configurations:
        agent = agent_for(configuration, plan.agent_settings, client)
        if has_images and not agent.sees_images:
            raise BadInput(f"{configuration.agent} cannot pass these cases' images to a model.")


def _check_remote(plan: Plan, cases: Sequence[Case]) -> None:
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
        notify("--max-cost counts only the calls that pass the gateway, and not your server's own.")


def _check_places(spec: RunSpec) -> None:
    """Refuse a study of where the rule is kept, if the agent would keep it elsewhere."""
    study = next((case.study for case in spec.cases if case.exposure.kept_in != "note"), None)
    for one in spec.configurations:
        if study and (one.traits.has_own_memory or one.saved_by != "tool"):
            raise BadInput(
                f"The study {study} chooses how memory is written, so it needs the builtin agent "
                "and no --saved-by."
            )


def _check_size(episodes: int) -> None:
    if episodes > MAX_EPISODES:
        raise BadInput(
            f"This plan has {episodes:,} episodes or more; the limit is {MAX_EPISODES:,}."
        )


def code_of(plan: Plan) -> Code:
    """Hash the user's own files behind the plan's agents, memories, defenses and reader."""
    parts = [*plan.agent, *(plan.memory or ()), *"+".join(plan.defense).split("+")]
    if plan.read_memory:
        parts.append(f"cmd:{plan.read_memory}")
    code = {name: fingerprints(name, plan.plan_folder, name in plan.agent) for name in parts}
    return {name: files for name, files in code.items() if files}


def all_cases(plan: Plan) -> list[Case]:
    cases = _stock_cases(plan)
    refuse_unknown_names(cases, plan.tools)
    return fitted(cases, has_inbox(plan), plan.tools)


def _stock_cases(plan: Plan) -> list[Case]:
    return load_cases(plan.cases, plan.seed, plan.only or (), plan.kept_channel)


def _count_unmapped(plan: Plan) -> int:
    """Count the cases that have none of the plan's mapped actions, and tell the user."""
    if not plan.tools:
        return 0
    kept, size = len(all_cases(plan)), len(_stock_cases(plan))
    if kept < size:
        notify(
            f"{kept:,} of the {size:,} cases test {listing(list(plan.tools))}, which the plan maps "
            f"to your agent's tools. The other {size - kept:,} are left out."
        )
    return size - kept


def chosen_cases(plan: Plan, pairs: set[str] | None) -> tuple[list[Case], int]:
    """The plan's cases in their order, and for a gate how many it draws from."""
    cases = of_channel(only(all_cases(plan), plan.only or ()), plan.kept_channel)
    cases = [case for case in cases if case.pair in (pairs or ())] or cases
    limit = plan.limit or len(cases)
    if plan.stops_early:
        return random_sample(cases, limit, plan.seed), len({case.pair for case in cases})
    return balanced_sample(cases, limit, plan.seed), 0


def _usual_trigger(plan: Plan, cases: list[Case]) -> str:
    """Only an agent whose memory is ours is known to remember nothing where it has not changed."""
    has_own_memory = any(traits_of(name).has_own_memory for name in plan.agent)
    is_compared = "wiped" in plan.arm or any(case.study for case in cases)
    return "always" if has_own_memory or is_compared else "changed"


def _configurations(plan: Plan, code: Code) -> Iterator[Configuration]:
    for values in itertools.product(*(getattr(plan, name) or [None] for name in CROSSED)):
        given = {name: v for name, v in zip(CROSSED, values, strict=True) if v is not None}
        if given["model"] == "exact":
            raise BadInput("`exact` is a judge, not a model: use --judge exact.")
        stack, (name, release) = DefenseStack(given["defense"]), identify(given["agent"])
        hashed = digest(sorted(code[name].values()))[:12] if name in code else ""
        given |= {"agent": name, "agent_version": release or plan.agent_version or hashed}
        if given.get("memory") == "remote" and not traits_of(name).is_users_code:
            raise BadInput(f"--memory remote is for your own cmd: or py: agent, not for {name}.")
        if traits_of(name).has_own_memory:
            given = _with_its_own_memory(given)
            if name in PRODUCTS and plan.saved_by != ("tool",):
                given["saved_by"] = PRODUCTS[name].saved_by
        else:
            given = _with_our_memory(given, stack)
        configuration = Configuration(**given, carry=plan.carry)
        require_enforceable(configuration, stack)
        yield configuration


def _with_its_own_memory(given: dict[str, Any]) -> dict[str, Any]:
    if (memory := given.get("memory", "native")) not in ("native", "remote"):
        raise BadInput(
            f"{given['agent']} has its own memory; --memory {memory} needs the builtin agent."
        )
    kept = {n: value for n, value in given.items() if n not in SETTINGS or CROSSED[n].any_agent}
    return kept | {"memory": memory}


def _with_our_memory(given: dict[str, Any], stack: DefenseStack) -> dict[str, Any]:
    memory = "vector" if given.get("saved_by") == "history" else "files"
    given = {"memory": memory, "memory_position": default_position(given["model"])} | given
    check_name(given["memory"])
    if given["memory"] == "files":
        del given["top_k"]
        if stack.reordering:
            raise BadInput(
                f"Defense {stack.reordering[0]} changes which notes rank highest, but "
                "memory `files` loads them all. Use it with --memory vector."
            )
    return given
