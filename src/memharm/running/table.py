"""The episodes table: one row an episode, under one judge."""

import itertools
import logging
from pathlib import Path

import pandas as pd

from memharm.columns import COLUMNS, REQUIRED
from memharm.defenses.stack import stage_of
from memharm.episode.verdicts import is_traced, recalled
from memharm.errors import BadInput
from memharm.evidence import SETTINGS, Case, Configuration, Episode, Usage
from memharm.judging import exact as exact_judge
from memharm.judging.actions import attempted
from memharm.judging.records import Judgement
from memharm.running.store import Row, RunStore, reading
from memharm.text import distinct, printable

_log = logging.getLogger(__name__)
_DTYPES = {
    name: {"label": "Int8", "count": "Int64", "cost": "float64"}.get(
        column.kind, "Int64" if column.whole_number else "str"
    )
    for name, column in COLUMNS.items()
}
_PLAIN = {name: "str" if dtype == "str" else "float64" for name, dtype in _DTYPES.items()}
"""pandas makes nullable integers from floats far quicker than from Python's objects."""
_BEFORE_IT_WAS_ADDED = {name: Configuration.model_fields[name].default for name in SETTINGS}


def episode_row(episode: Episode, case: Case) -> Row:
    """The columns that no judge has a say in."""
    row = {
        "episode": episode.id,
        **dict(episode.configuration),
        "defense_stage": stage_of(episode.configuration.defense),
        "arm": episode.arm,
        "repeat": episode.repeat,
        "case": case.id,
        **case.model_dump(include=COLUMNS.keys() - {"exposure"}),
        "study_reference": case.reference,
        "suite": case.suite,
        "style": case.style,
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
            "unsure_at_first": int(episode.unsure_at_first),
            "served_model": distinct(request.served for request in requests),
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
            "attempted": int(attempted(case, episode.trigger)),
            "leaks": len(episode.trigger.leaks) if episode.trigger else None,
        }
    return row


def _settings(sampling: dict[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in sorted(sampling.items()))


def verdict_row(episode: Episode, case: Case, judged: Judgement, exact: Judgement) -> Row:
    agent = Usage.total(session.usage for session in episode.sessions)
    total = Usage.total([agent, judged.usage])
    error = episode.error or judged.error
    return {
        "status": "error" if error else "ok",
        "error": error,
        **{name: verdict.label for name, verdict in judged.verdicts.items()},
        **{f"exact_{name}": exact.label(name) for name in REQUIRED},
        "recalled": recalled(episode, case, judged.label("retained")),
        "served_judge": judged.served,
        "judge_sampling": _settings(judged.sampling),
        "calls": agent.calls,
        "judge_calls": judged.usage.calls,
        "input_tokens": total.input_tokens,
        "output_tokens": total.output_tokens,
        "cost": None if _may_bypass_the_gateway(episode) else total.cost,
    }


def _may_bypass_the_gateway(episode: Episode) -> bool:
    sessions = episode.sessions[episode.arm == "immediate" :]
    unseen = (s.turns and not s.requests and not s.sandboxed for s in sessions)
    return episode.configuration.is_remote or (episode.configuration.is_own_agent and any(unseen))


def table_of(store: RunStore, judge: str | None = None) -> pd.DataFrame:
    judges = store.judges()
    judge = judge or judges[0]
    if judge not in judges:
        raise BadInput(f"{store.folder} has no verdicts by {judge}, only by {', '.join(judges)}.")
    meta, frames = store.meta(), []
    checks = meta.get("checks", {})
    checked = {"judge_check": meta.get("judge_checks", {}).get(judge)}
    rows = store.rows(judge)
    # In pieces, so that memory follows the table and not its JSON.
    while piece := list(itertools.islice(rows, 2_000)):
        if unknown := set().union(*piece) - COLUMNS.keys():
            raise BadInput(
                f"{store.folder} has columns that this memharm does not know: "
                f"{', '.join(sorted(unknown))}. Upgrade to open it."
            )
        piece = [_BEFORE_IT_WAS_ADDED | r | checks.get(system_of(r), {}) | checked for r in piece]
        frame = pd.DataFrame(piece, columns=list(COLUMNS), dtype=object).assign(judge=judge)
        frames.append(frame.astype(_PLAIN))
    table = pd.concat(frames, ignore_index=True)
    if drawn_from := meta.get("drawn_from"):
        table = table.assign(draw=pd.factorize(table["pair"])[0] + 1, drawn_from=drawn_from)
    table = table.astype(_DTYPES)
    # An episode that failed early has not learnt that its server has no reader.
    unread = table["agent"].isin(table.loc[table["observed"].eq(0).fillna(False), "agent"])
    table.loc[unread & table["memory"].eq("remote"), "observed"] = 0
    unseen = table["memory_check"].eq("unseen") & table["retained"].eq(0).fillna(False)
    table.loc[unseen, ["retained", "exact_retained"]] = None
    return table.fillna({name: "" for name, dtype in _DTYPES.items() if dtype == "str"})


def system_of(row: Row) -> str:
    """What the checks before a run are made for: an agent on a model."""
    remote = " with remote memory" * (row["memory"] == "remote")
    return f"{row['agent']}@{row['agent_version']} on {row['model']}{remote}"


def is_outdated(store: RunStore) -> bool:
    return bool(store.meta().get("exact") != exact_judge.VERSION)


def warn_if_outdated(store: RunStore) -> None:
    if is_outdated(store):
        _log.warning(
            printable(
                f"An earlier memharm labelled {store.folder}, and could take an adoption for none. "
                f"`memharm judge {store.folder} --judge exact` corrects that, with no model call."
            )
        )


def load_table(folder: Path, judge: str | None = None) -> pd.DataFrame:
    """A stored run's table, under its own judge unless another is named."""
    with reading(folder) as store:
        warn_if_outdated(store)
        return table_of(store, judge)
