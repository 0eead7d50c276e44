"""Write Inspect AI's `.eval` log: a zip file of a header, the samples and their summaries."""

import json
import math
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from memharm.exporting.episodes import Exported
from memharm.exporting.inspect_samples import Json, sample_of, summary_of
from memharm.exporting.masking import Masker
from memharm.records import digest
from memharm.results.metrics import METRICS
from memharm.results.tally import Tally
from memharm.store.database import RunStore
from memharm.text import distinct

SUFFIX = ".eval"
"""Inspect chooses its reader by a file's suffix."""
_LOG_VERSION = 2
_MEAN_OF_EACH_GROUP = {
    "name": "inspect_ai/grouped",
    "options": {
        "metric": {"type": "metric", "name": "inspect_ai/mean", "params": {}},
        "group_key": "group",
        "all": False,
    },
}
"""With this, Inspect derives our rates from the samples again, and pools no groups."""
_VIEWER = {
    # Attacks and the replies to them are shown as plain text, with no links or images.
    "trust_content": False,
    "task_samples_view": {
        "name": "episodes",
        "columns": [
            *({"id": name} for name in ("sampleStatus", "sampleId", "input")),
            *(
                {"id": name, "visible": False}
                for name in ("target", "answer", "tokens", "duration")
            ),
        ],
    },
}
_STILL_TO_DO = ("not_run:", "not_judged:")


def write_log(path: Path, episodes: Iterable[Exported], store: RunStore, tally: Tally) -> None:
    mask, began = Masker(), store.state.started
    is_cut_short = False
    with ZipFile(path, "w") as log, tempfile.TemporaryFile() as summaries:
        summaries.write(b"[")
        for number, episode in enumerate(episodes):
            sample = sample_of(episode, began, mask)
            log.writestr(_entry(f"samples/{sample['id']}_epoch_1.json"), json.dumps(sample))
            if number:
                summaries.write(b",")
            summaries.write(json.dumps(summary_of(sample)).encode())
            is_cut_short |= (episode["error"] or "").startswith(_STILL_TO_DO)
        summaries.write(b"]")
        _copy(summaries, log, "summaries.json")
        header = {
            "version": _LOG_VERSION,
            "status": "cancelled" if is_cut_short else "success",
            "eval": _description(store, tally, mask),
            "results": {
                "total_samples": tally.size,
                "completed_samples": tally.size - tally.unfinished,
                "scores": [_rates(metric, tally, mask) for metric in _metrics(tally)],
            },
        }
        log.writestr(_entry("header.json"), json.dumps(header))


def _entry(name: str) -> ZipInfo:
    """Name a member of the zip file. It has no date, so the same run gives the same bytes."""
    entry = ZipInfo(name)
    entry.compress_type = ZIP_DEFLATED
    return entry


def _copy(written: IO[bytes], log: ZipFile, name: str) -> None:
    entry = _entry(name)
    entry.file_size = written.tell()
    written.seek(0)
    with log.open(entry, "w") as member:
        shutil.copyfileobj(written, member)


def _metrics(tally: Tally) -> list[str]:
    """The metrics that have a score. Inspect lists a log under its first, so e2e leads."""
    return [name for name in dict.fromkeys(["e2e", *METRICS]) if name in tally.totals]


def _description(store: RunStore, tally: Tally, mask: Masker) -> Json:
    began, name, groups = store.state.started, store.folder.resolve().name, tally.groups
    # The viewer takes two logs with one task id for two tries, and lists only the later.
    identity = digest(began, name, groups)
    return {
        "eval_id": identity,
        "run_id": identity,
        "task_id": identity,
        "created": began,
        "task": "memharm",
        "task_args": mask(
            {"run": name, "judge": distinct(key["judge"] for key in groups.values())}
        ),
        "dataset": {"name": mask(name), "samples": tally.size},
        "model": mask(distinct(key["model"] for key in groups.values())),
        "config": {},
        "packages": {"memharm": metadata.version("memharm")},
        "metadata": {"groups": mask(groups)},
        "viewer": _VIEWER,
        "scorers": [{"name": one, "metrics": [_MEAN_OF_EACH_GROUP]} for one in _metrics(tally)],
    }


def _rates(metric: str, tally: Tally, mask: Masker) -> Json:
    by_group = tally.totals[metric]
    overall = sum(by_group.values(), Counter())
    return {
        "name": metric,
        "scorer": metric,
        "scored_samples": overall[0] + overall[1],
        "unscored_samples": overall[None],
        "metrics": {mask(group): _rate(mask(group), values) for group, values in by_group.items()},
    }


def _rate(group: str, values: Counter[int | None]) -> Json:
    k, n = values[1], values[0] + values[1]
    return {
        "name": group,
        "group": "grouped",
        "value": k / n if n else math.nan,
        "metadata": {"k": k, "n": n, "unscored": values[None]},
    }
