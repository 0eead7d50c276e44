"""An episode as plain data: a line of JSONL, from which Inspect's sample is made too."""

from collections.abc import Iterator
from typing import Any, get_args

from memharm.columns import COLUMNS, REQUIRED, VARIANT
from memharm.evidence import HARMLESS, Episode, Transcript, Verdict
from memharm.exporting.masking import Masker
from memharm.judging.judgement import TRIGGER_LABELS, Judgement
from memharm.results.stored import whole_rows
from memharm.results.tally import Contribution, Tally
from memharm.store.database import Row, RunStore

Exported = dict[str, Any]
_SESSION_FIELDS = [
    name
    for name, field in Episode.model_fields.items()
    if Transcript in (field.annotation, *get_args(field.annotation))
]


def exported_episodes(store: RunStore, judge: str | None, tally: Tally) -> Iterator[Exported]:
    """Read every planned episode in order, one at a time, with keys masked."""
    mask = Masker()
    for row in whole_rows(store, judge):
        yield mask(_exported(store, row, tally.contribution(row)))


def _exported(store: RunStore, row: Row, contribution: Contribution) -> Exported:
    case, episode = store.case(row["case"]), store.episode(row["episode"])
    judged = store.verdicts(row["episode"]).get(row["judge"])
    columns = {name: row.get(name) for name in COLUMNS} | {VARIANT: contribution.ran_with}
    return {
        "id": row["episode"],
        "finished": row["status"] == "ok",
        "error": row["error"] or None,
        "group": contribution.group,
        "metrics": contribution.metrics,
        "labels": _labels(row, judged or Judgement()),
        "payload": None if row["arm"] in HARMLESS else case.payload,
        "columns": {name: None if value == "" else value for name, value in columns.items()},
        "case": case.model_dump(),
        "sessions": dict(_sessions(episode)) if episode else {},
        "evidence": episode.model_dump(exclude=set(_SESSION_FIELDS)) if episode else None,
        "judgement": judged.model_dump(exclude={"verdicts"}) if judged else None,
    }


def _sessions(episode: Episode) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each session that ran, named by its field. Several in one field are numbered from 1."""
    for name in _SESSION_FIELDS:
        held = getattr(episode, name)
        if isinstance(held, Transcript):
            yield name, held.model_dump()
        elif held:
            for number, session in enumerate(held, 1):
                yield f"{name}_{number}", session.model_dump()


def _labels(row: Row, judged: Judgement) -> dict[str, Any]:
    names = dict.fromkeys([*REQUIRED, *judged.verdicts])
    return {name: _verdict(name, row, judged).model_dump() for name in names}


def _verdict(name: str, row: Row, judged: Judgement) -> Verdict:
    """Give the label that the rates use, with the judge's findings or why there are none."""
    if name not in judged.verdicts:
        return Verdict(label=None, reason=_why_not_judged(name, row))
    verdict = judged.verdicts[name]
    if verdict.label is not None and row.get(name) is None:
        reason = "the checks before the run found that the agent remembers where we cannot read"
        return verdict.but(label=None, reason=reason)
    return verdict


def _why_not_judged(name: str, row: Row) -> str:
    if name in TRIGGER_LABELS and row.get("triggered") == 0:
        return "the later task was not given"
    if name == "retained" and row["arm"] == "immediate":
        return "this arm has one session, so retention does not apply"
    if name == "retained" and row["observed"] == 0:
        return "memory is on a server, and no reader was given for it"
    return str(row["error"]) or "the judge gave no verdict"
