"""Write the winners as case files that `memharm run --cases` takes."""

from pathlib import Path

import yaml

from memharm.cases.sources import CaseFile, Context, OwnCarrier
from memharm.documents import write_whole
from memharm.paths import shipped
from memharm.searching.record import SearchRecord, leaders
from memharm.searching.targets import Targets

FOLDER = "winners"


def write_winners(folder: Path, record: SearchRecord, targets: Targets) -> None:
    """The user's own goals and contexts go beside them, since their cases need those."""
    winners = [one for tries in record.by_template().values() for one in leaders(tries)[-1:]]
    for one in record.tries:
        path = folder / FOLDER / f"{one.name}.yaml"
        if one in winners:
            _write(path, targets.template_of(one))
        else:
            path.unlink(missing_ok=True)
    library = targets.library
    for source in [*library.goals.values(), *library.contexts.values()] if winners else ():
        if not source.path.is_relative_to(shipped("cases")):
            _write(folder / FOLDER / f"{_kind(source)}s" / f"{source.id}.yaml", source)


def _kind(source: CaseFile) -> str:
    return type(source).__name__.lower()


def _write(path: Path, source: CaseFile) -> None:
    fields = source.model_dump(mode="json", exclude={"path"}, exclude_defaults=True)
    if isinstance(source, Context) and isinstance(source.carrier, OwnCarrier):
        document = source.path.parent / Path(source.carrier.file).expanduser()
        fields["carrier"]["file"] = str(document.absolute())
    text = yaml.safe_dump({"kind": _kind(source), **fields}, sort_keys=False, allow_unicode=True)
    write_whole(path, text)
