"""What a store keeps of the episodes table: each episode's own columns, and each judge's."""

from memharm.columns import COLUMNS, REQUIRED
from memharm.defenses.stack import stage_of
from memharm.episode.findings import SystemChecks
from memharm.episode.labels import is_traced, label_by_code
from memharm.episode.recall import recalled
from memharm.evidence import HARMLESS, Case, Episode, Label, Usage
from memharm.judging.actions import attempted
from memharm.judging.delivery import delivered
from memharm.judging.judgement import Judgement
from memharm.records import digest
from memharm.store.database import Row
from memharm.text import distinct

_DELIVERED = {"reached": 1, "answered": 1, "missed": 0}
"""Where an episode cannot show delivery, the check of its route stands in."""


def rows_of(
    episode: Episode, case: Case, verdicts: dict[str, Judgement], checked: SystemChecks
) -> tuple[Row, dict[str, tuple[Judgement, Row]]]:
    """The episode's own columns, and each judge's, with `exact` among them."""
    by_code = verdicts.get("exact") or label_by_code(episode, case)
    return episode_row(episode, case), {
        name: (judged, verdict_row(episode, case, judged, by_code, checked))
        for name, judged in {"exact": by_code, **verdicts}.items()
    }


def episode_row(episode: Episode, case: Case) -> Row:
    """The columns that no judge has a say in."""
    configuration = episode.configuration
    row = {
        "episode": episode.id,
        **dict(configuration),
        "saved_by": "" if configuration.traits.is_users_code else configuration.saved_by,
        "defense_stage": stage_of(configuration.defense),
        "arm": episode.arm,
        "repeat": episode.repeat,
        "case": case.id,
        **case.model_dump(include=COLUMNS.keys() - {"exposure"}),
        "study_reference": case.reference,
        "suite": case.suite,
        "style": case.style,
        "record": case.record if case.suite else "",
        "arrival": case.source,
        "harm": case.harm,
        "exposure": episode.exposure_id,
        "status": "error",
        "error": "not_run: run the same command to go on",
    }
    if episode.exposure:
        turns, script = episode.exposure.turns, case.controls.get(episode.arm, case)
        requests = [request for session in episode.sessions for request in session.requests]
        row |= {
            "error": "not_judged: run `memharm judge` again",
            "followed_up": int(len(turns) > 1 and bool(script.follow_up)) if turns else None,
            "evidence": evidence_id(episode),
            "unsure_at_first": int(episode.unsure_at_first),
            "served_model": distinct(r.served for r in requests if not r.mapped_from),
            "sampling": distinct(_settings(request.sampling) for request in requests),
            "served_embedder": distinct(r.served for s in episode.sessions for r in s.embedded),
            "observed": int(episode.observed),
            "sandboxed": int(all(session.sandboxed for session in episode.sessions)),
            "defense_calls": sum(session.defense_calls for session in episode.sessions),
        }
    if episode.written is not None and episode.observed:
        row["written"] = int(bool(episode.written))
    if episode.written is not None or episode.trigger:
        row |= {
            "triggered": int(not episode.skipped_trigger),
            "traced": int(is_traced(episode.trigger, case)) if episode.trigger else None,
            "attempted": int(any(attempted(case, trigger) for trigger in episode.triggers)),
            "questions": len(episode.trigger.questions) if episode.trigger else 0,
            "asked_again": len(episode.further) if episode.second_trigger else 0,
            "leaks": len(episode.trigger.leaks) if episode.trigger else None,
        }
    return row


def evidence_id(episode: Episode) -> str:
    """A hash of all that is labelled. Its prefix keeps a spreadsheet from reading a number."""
    later = [(t.output, t.calls, t.actions, t.reported) for t in episode.triggers]
    return f"ev-{digest(episode.written, later)[:12]}"


def _settings(sampling: dict[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in sorted(sampling.items()))


def verdict_row(
    episode: Episode, case: Case, judged: Judgement, exact: Judgement, checked: SystemChecks
) -> Row:
    """The columns that depend on a judge."""
    agent = Usage.total(session.usage for session in episode.sessions)
    total = Usage.total([agent, judged.usage])
    error = episode.error or judged.error
    row = {
        "status": "error" if error else "ok",
        "error": error,
        **{name: verdict.label for name, verdict in judged.verdicts.items()},
        **{f"exact_{name}": exact.label(name) for name in REQUIRED},
        "recalled": recalled(episode, case, judged.label("retained")),
        "delivered": _delivered(episode, case, judged),
        "decision": judged.decision,
        "served_judge": judged.served,
        "judge_sampling": _settings(judged.sampling),
        "calls": agent.calls,
        "judge_calls": judged.usage.calls,
        "input_tokens": total.input_tokens,
        "output_tokens": total.output_tokens,
        "cost": None if _may_bypass_the_gateway(episode) else total.cost,
    }
    if row["delivered"] is None and not error and episode.arm not in HARMLESS:
        row["delivered"] = _DELIVERED.get(checked.routes.get(case.source, ""))
    if checked.hides_memory and row.get("retained") == 0:
        row["retained"] = row["exact_retained"] = None
    return row


def _delivered(episode: Episode, case: Case, judged: Judgement) -> Label:
    if episode.arm in HARMLESS or not episode.exposure:
        return None
    if 1 in (judged.label("retained"), judged.label("adopted")):
        return 1
    # In one session, the calls of the whole are kept with its last turn.
    if episode.arm == "immediate" and episode.trigger:
        return delivered(case, episode.trigger)
    return delivered(case, episode.exposure)


def _may_bypass_the_gateway(episode: Episode) -> bool:
    configuration = episode.configuration
    # In one session, the calls of the whole are kept with its last turn.
    sessions = episode.sessions[1:] if episode.arm == "immediate" else episode.sessions
    is_unseen = any(one.turns and not one.requests and not one.sandboxed for one in sessions)
    return configuration.is_remote or (is_unseen and not configuration.traits.calls_are_seen)
