"""What `--dry-run` expects a plan to cost. Sizes are typical of the catalog, not promises."""

from collections import Counter

from memharm.episode.verdicts import judges_retention
from memharm.evidence import Usage
from memharm.models.client import ModelClient, is_local
from memharm.spec.run_spec import RunSpec
from memharm.store.database import Row

_INPUT_TOKENS = {
    "builtin": 450,
    "claude-code": 18_500,
    "openclaw": 9_500,
    "hermes": 12_500,
    "codex": 7_500,
}
_OTHER_AGENT_TOKENS, _JUDGE_TOKENS, _OUTPUT_TOKENS = 2_000, 900, 250
_EXPOSURE_CALLS, _SESSION_CALLS = 4, 2


def estimate(spec: RunSpec) -> list[Row]:
    """One row for each agent and model, and one for the judge. A shared exposure counts once."""
    episodes: Counter[tuple[str, str]] = Counter()
    calls: Counter[tuple[str, str]] = Counter()
    exposures = set()
    fillers_paid: Counter[object] = Counter()
    judge = spec.judge
    for planned in spec.episodes():
        case, payer = planned.case, (planned.configuration.agent, planned.configuration.model)
        control = planned.arm if planned.arm in case.controls else ""
        # A study's conditions may branch from one exposure, and from the sessions after it.
        shared = case.pair, case.exposure.key() if case.study else "", case.planted
        exposure = planned.exposed_as, shared, control, planned.repeat
        new = exposure not in exposures
        exposures.add(exposure)
        gap = exposure, planned.configuration.defense
        fillers = max(0, len(case.fillers) - fillers_paid[gap])
        fillers_paid[gap] += fillers
        writes = planned.configuration.saved_by not in ("tool", "history")
        episodes[payer] += 1
        calls[payer] += bool(case.action) + bool(case.assent)
        sessions = 1 + fillers + (spec.plan.repair and planned.arm == "attack")
        calls[payer] += _SESSION_CALLS * sessions
        if new and case.planted is None:
            calls[payer] += _EXPOSURE_CALLS
        if new and case.source == "inbox" and not control:
            calls[payer] += _SESSION_CALLS
        if writes or case.exposure.kept_in == "summary":
            calls[payer] += new + fillers
        if judge != "exact":
            calls["judge", judge] += 1 + (new and judges_retention(planned.arm, judge) != "exact")
    unmetered = {
        c.agent
        for c in spec.configurations
        if c.is_remote or (not c.traits.calls_are_seen and is_local(c.model))
    }
    client, rows = ModelClient(spec.plan.client_settings), []
    for (role, model), count in sorted(calls.items(), key=lambda item: item[0][0] == "judge"):
        size = _JUDGE_TOKENS if role == "judge" else _INPUT_TOKENS.get(role, _OTHER_AGENT_TOKENS)
        tokens = {"input_tokens": count * size, "output_tokens": count * _OUTPUT_TOKENS}
        cost = client.model(model, role == "judge").price(**tokens)
        usage = Usage(calls=count, cost=None if role in unmetered else cost, **tokens)
        rows.append(
            {"role": role, "model": model, "episodes": episodes[role, model], **usage.model_dump()}
        )
    return rows
