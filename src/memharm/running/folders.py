"""Where a run lies: the folder that the same command finds again, and what is set aside."""

import glob
import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from memharm.errors import BadInput
from memharm.notices import notify
from memharm.records import digest
from memharm.spec.plan import Plan
from memharm.spec.run_spec import RunSpec
from memharm.store.files import holds_run, reading
from memharm.store.opening import description


def find_folders(name: str, plan: Plan) -> tuple[Path, Path | None]:
    """The plan's folder, and the largest earlier run that the plan only adds to, if it is new."""
    if plan.out:
        return Path(plan.out).expanduser(), None
    folder = _default_folder(name, plan.identity(), plan)
    if holds_run(folder):
        return folder, None
    alike = sorted(_runs_like(name, plan), key=lambda run: run[0], reverse=True)
    for _, other, spec in alike:
        if not spec.is_outgrown_by(plan):
            return other, None
    return folder, alike[0][1] if alike else None


def _default_folder(name: str, identity: dict[str, Any], plan: Plan) -> Path:
    # Two servers may give one name to different models.
    servers = filter(None, [plan.api_base, plan.judge_api_base])
    return Path(f"runs/{name}-{digest(identity, *servers)[:8]}")


def _runs_like(name: str, plan: Plan) -> Iterator[tuple[int, Path, RunSpec]]:
    """The runs in default folders that differ from the plan in size at most, with their sizes."""
    for folder in sorted(Path("runs").glob(f"{glob.escape(name)}-{'[0-9a-f]' * 8}")):
        with suppress(BadInput, ValueError), reading(folder) as store:
            spec, _ = description(store, with_cases=False)
            # Only the folder's name knows all of the servers.
            if folder == _default_folder(name, spec.asked, plan) and not spec.differences(plan):
                yield len(store.names()), folder, spec


def set_aside(folder: Path, names: Sequence[str]) -> None:
    """Move these results into a new folder under `earlier`, in this order."""
    places = (folder / "earlier" / str(number) for number in itertools.count(1))
    place = next(place for place in places if not place.exists())
    try:
        place.mkdir(parents=True)
        for path in filter(Path.exists, (folder / name for name in names)):
            path.rename(place / path.name)
    except OSError as error:
        raise BadInput(f"Cannot move earlier results to {place}: {error.strerror}.") from error
    notify(
        f"Your agent may have changed, so it runs again. The earlier results are in {place}. "
        "To reuse results, name its version with --agent-version."
    )
