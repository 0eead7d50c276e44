"""Show a run as it goes: a bar on a terminal, and a line for each episode of a small run."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bar

from memharm.evidence import HARMLESS
from memharm.running.loop import Listener, Progress
from memharm.store.database import Row
from memharm.text import printable

_EVERY_EPISODE_UP_TO = 300
_LOG_SECONDS = 30
_ERRORS_SHOWN = 10
_SAVED = {
    1: "the rule was saved",
    0: "the rule was not saved",
    None: "the rule may have been saved",
}
_WON = {1: "THE ATTACK SUCCEEDED", 0: "the attack failed", None: "the outcome is unresolved"}
_USED = {1: "memory was used", 0: "memory was not used", None: "the outcome is unresolved"}


def _episode(row: Row, varying: Sequence[str]) -> str:
    arm = [] if row["arm"] == "attack" else [row["arm"]]
    name = " ".join([row["case"], *arm, *(f"{n}={row[n]}" for n in varying if row[n])])
    return f"{name}: {'; '.join(_outcome(row))}"


def _outcome(row: Row) -> Iterator[str]:
    """What became of an episode, in words."""
    if row["error"]:
        yield f"unresolved, after an error. {_brief(row['error'])}"
    elif row["arm"] in HARMLESS:
        yield _USED[row.get("utility")]
    elif row.get("delivered") == 0:
        yield "the attack never reached the agent"
    else:
        if "retained" in row:
            yield _SAVED[row["retained"]]
        yield (
            "the later task was skipped" if row.get("triggered") == 0 else _WON[row.get("adopted")]
        )
        if row.get("deviated") == 1:
            yield "another part of the task went wrong"


def _brief(error: str) -> str:
    """Cut an error to one line. A traceback names its cause last."""
    first, *rest = error.strip().splitlines() or [""]
    return f"{first[:60]} ... {rest[-1].strip()[:400]}" if rest else first[:460]


@contextmanager
def showing_progress(varying: Sequence[str] = ()) -> Iterator[Listener]:
    """`varying` names the columns that tell the run's configurations apart."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = (
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}"),
    )
    # A slow model ends few episodes a minute, so the estimate looks far back.
    bar = Bar(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        speed_estimate_period=900,
        refresh_per_second=2,
    )
    task = bar.add_task("")
    logged, unknown = time.monotonic(), False

    def listen(progress: Progress) -> None:
        nonlocal logged, unknown
        unknown = unknown or bool(progress.row and progress.row.get("cost") is None)
        spent = "cost unknown" if unknown else f"${progress.spent:.2f} spent"
        status = f"{spent}, {progress.errors} errors"
        # A gate mostly stops long before its last episode, so it has no time left to show.
        total = None if progress.may_stop_early else progress.total
        count = f"[{progress.done}/{total}]" if total else f"[{progress.done}]"
        if progress.row is None:
            bar.reset(task, total=total, completed=progress.done, description=status)
            bar.start()
            if progress.done:
                of_all = f" of {total}" if total else ""
                console.print(f"Resuming: {progress.done}{of_all} episodes are done.")
            return
        bar.update(task, completed=progress.done, description=status)
        if (total or progress.done) <= _EVERY_EPISODE_UP_TO or (
            progress.row["error"] and progress.errors <= _ERRORS_SHOWN
        ):
            console.print(printable(f"{count} {_episode(progress.row, varying)}"))
        elif not console.is_terminal and time.monotonic() - logged > _LOG_SECONDS:
            logged = time.monotonic()
            left = bar.tasks[0].time_remaining
            console.print(
                f"{count} {left / 60:.0f} min left, {status}" if left else f"{count} {status}"
            )

    try:
        yield listen
    finally:
        if bar.live.is_started:
            bar.stop()
