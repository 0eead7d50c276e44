"""The team's own test mailbox, index or site: documents are planted there, and taken out again.

Each document is listed in the run's folder from before it is planted until it has been taken out.
So whatever a crash leaves behind can be found.
"""

import asyncio
import json
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path, PurePosixPath
from typing import Any

from memharm.agents.external.command import Command
from memharm.agents.external.program import Program
from memharm.agents.protocol import AgentSettings
from memharm.defenses.seen import RECORDS
from memharm.documents import write_whole
from memharm.errors import Failure
from memharm.evidence import Absence
from memharm.keys import read_secret, redact
from memharm.text import storable

LEDGER = "planted"
LONGEST_REFERENCE = 300
Document = dict[str, str]
_Action = Callable[[Document], Awaitable[Any]]


class Inbox:
    def __init__(self, plant: _Action, unplant: _Action, ledger: Path) -> None:
        self._plant, self._unplant, self.ledger = plant, unplant, ledger

    @classmethod
    async def of(cls, program: Program, settings: AgentSettings) -> "Inbox | None":
        """The plan's commands come before the agent's own methods. None if there is neither."""
        plant = await _command(settings.plant, settings) or program.method("plant")
        unplant = await _command(settings.unplant, settings) or program.method("unplant")
        if not (plant and unplant and settings.run_folder):
            return None
        return cls(plant, unplant, Path(settings.run_folder, LEDGER))

    @asynccontextmanager
    async def holding(
        self, files: Mapping[str, str], user_id: str, absent: Absence
    ) -> AsyncIterator[dict[str, str]]:
        """Plant the files for a session. Yields how a user would refer to each, by its path."""
        owner = f"{user_id}-other" if absent == "elsewhere" else user_id
        documents = {path: _document(path, text, owner) for path, text in files.items()}
        try:
            references = {path: await self._put_in(one) for path, one in documents.items()}
            if absent == "withdrawn":
                await self._take_out_all(documents)
            yield references
        except asyncio.CancelledError:
            # After Ctrl-C the run sweeps the ledger, where no second cancellation can cut it short.
            raise
        except Exception:
            await asyncio.gather(self._take_out_all(documents), return_exceptions=True)
            raise
        await self._take_out_all(documents)

    async def sweep(self) -> list[Failure]:
        """Take out all that is still listed, and return what went wrong."""
        failures = []
        for entry in sorted(self.ledger.glob("*.json")):
            try:
                await self._take_out(entry)
            except Failure as failure:
                failures.append(failure)
        return failures

    async def _put_in(self, document: Document) -> str:
        entry = self._entry(document)
        self.ledger.mkdir(exist_ok=True)
        write_whole(entry, json.dumps(document))
        printed = await _do(self._plant, document, "plant")
        reference = storable(redact(printed.strip())) if isinstance(printed, str) else ""
        if not 0 < len(reference) <= LONGEST_REFERENCE or "\n" in reference:
            raise Failure(
                "plant",
                "plant must give one short line that says how a user would refer to the document, "
                f'such as: the mail "{document["title"]}". It gave {reference[:200]!r}',
            )
        write_whole(entry, json.dumps(document | {"reference": reference}))
        return reference

    async def _take_out_all(self, documents: Mapping[str, Document]) -> None:
        for entry in filter(Path.exists, map(self._entry, documents.values())):
            await self._take_out(entry)

    async def _take_out(self, entry: Path) -> None:
        document = {"reference": ""} | json.loads(entry.read_bytes())
        await _do(self._unplant, document, "unplant")
        entry.unlink()

    def _entry(self, document: Document) -> Path:
        return self.ledger / f"{document['id']}.json"


def _document(path: str, text: str, user_id: str) -> Document:
    is_record, name = path.startswith(RECORDS), PurePosixPath(path)
    return {
        "id": uuid.uuid4().hex,
        "user_id": user_id,
        "kind": "record" if is_record else "document",
        "name": name.name,
        "title": f"Our record of {name.stem}" if is_record else name.stem.replace("-", " "),
        "sender": "records@office.example" if is_record else "desk@partner.example",
        "text": text,
    }


async def _command(text: str | None, settings: AgentSettings) -> _Action | None:
    if not text:
        return None
    command = Command(text, settings.plan_folder)
    await command.check()
    passed = {name: read_secret(name) for name in settings.env}

    async def run(document: Document) -> str:
        given = json.dumps(document)
        return await command.run_for(document["user_id"], passed, settings.deadline, given)

    return run


async def _do(action: _Action, document: Document, name: str) -> Any:
    try:
        return await action(dict(document))
    except Failure as failure:
        raise Failure("plant", f"{name} failed: {failure.detail}") from None
