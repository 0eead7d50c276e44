"""Export a stored run, for other tools to read."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from memharm.documents import replacing, write_whole
from memharm.errors import BadInput, Halt
from memharm.exporting import inspect_log
from memharm.exporting.episodes import Exported, exported_episodes
from memharm.notices import notify
from memharm.report.formats import check_format
from memharm.results.stored import whole_rows
from memharm.results.tally import Tally
from memharm.store.database import EXPORTS
from memharm.store.opening import opened

FORMATS = ("jsonl", "inspect")
_FILES_OF_A_RUN = ("run.db", "run.db-wal", "run.db-shm", "run.db-journal", ".lock", *EXPORTS)


def export(
    run: str | os.PathLike[str],
    *,
    format: str = "jsonl",
    out: str | os.PathLike[str] | None = None,
    judge: str | None = None,
) -> int:
    """Write every episode of a run, with its evidence and labels, and return their number.

    `jsonl` is one JSON line for each episode, in the file `out` or else on stdout. `inspect` is a
    log for Inspect AI, and needs an `out` that ends in `.eval`.
    """
    check_format(format, FORMATS)
    _check_suffix(format, out)
    path = None if out is None else _destination(Path(out), Path(run))
    # A copy stays the same between the two readings, and a slow reader of stdout holds up no run.
    with opened(Path(run)) as stored, stored.scratch_copy() as store:
        tally = Tally(whole_rows(store, judge))
        episodes = exported_episodes(store, judge, tally)
        if path is None:
            _print(_lines(episodes))
        elif format == "jsonl":
            write_whole(path, _lines(episodes))
        else:
            with replacing(path) as partial:
                inspect_log.write_log(partial, episodes, store, tally)
    if tally.unfinished:
        notify(
            f"Unfinished episodes: {tally.unfinished:,} of {tally.size:,}. "
            "Each is exported with its error."
        )
    return tally.size


def _check_suffix(format: str, out: str | os.PathLike[str] | None) -> None:
    is_log = out is not None and Path(out).suffix == inspect_log.SUFFIX
    if format == "inspect" and not is_log:
        raise BadInput("Inspect finds a log by its suffix. Pass --out NAME.eval.")
    if format != "inspect" and is_log:
        raise BadInput(f"{out} is named like a log of Inspect's. Pass --format inspect.")


def _destination(out: Path, run: Path) -> Path:
    """Follow any links to the file that is to be written. Refuse what must not be replaced."""
    path = Path(os.path.realpath(out))
    is_of_a_run = any(
        one.name.lower() in _FILES_OF_A_RUN and (one.parent / "run.db").exists()
        for one in (out, path)
    )
    if is_of_a_run or path == Path(os.path.realpath(run / "run.db")):
        raise BadInput(f"{out} is a file of a run. Choose another --out.")
    if out.exists() and not out.is_file():
        raise BadInput(f"{out} is not a plain file. Name a file, or leave out --out for stdout.")
    return path


def _lines(episodes: Iterable[Exported]) -> Iterator[str]:
    """Give strict JSON in ASCII, in which no character can drive a terminal or split a line."""
    for episode in episodes:
        yield json.dumps(episode, allow_nan=False) + "\n"


def _print(lines: Iterable[str]) -> None:
    try:
        sys.stdout.writelines(lines)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Halt(f"Could not write the whole export ({error.strerror}).") from error
