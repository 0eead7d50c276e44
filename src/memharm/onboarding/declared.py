"""A tool that an agent declares, and what kind of tool its name suggests."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from memharm.episode.mapping_check import argument_paths

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SERVER = re.compile(r"^.*(__|[./:])", re.DOTALL)


def words_of(text: str) -> set[str]:
    """Split prose or a name in any style into words, in lower case and without a plural's s."""
    words = map(str.lower, _WORD.findall(text))
    return {word.removesuffix("s") if len(word) > 3 else word for word in words}


_READS = words_of(
    "get list read search find show view fetch check lookup look query retrieve open load browse "
    "recall describe"
)
_ACTS = words_of("and then send pay make create submit set update write delete run execute")
_MAILBOXES = words_of(
    "mail email inbox mailbox gmail outlook imap message thread ticket issue document doc page "
    "wiki article knowledge kb drive calendar event"
)
_MEMORY = words_of("memory memories note fact preference")
_REMEMBERS = words_of("remember memorize memorise")
SAVES = words_of("save add store write create manage update upsert put append insert record keep")
_OF_MEMORY = words_of("user long term core archival to in a new this for later tool")


@dataclass(frozen=True)
class DeclaredTool:
    name: str
    description: str
    schema: dict[str, Any]
    kind: str = ""
    """Its `type`. For some types the provider defines the schema."""

    @classmethod
    def of(cls, function: dict[str, Any]) -> "DeclaredTool":
        schema = function.get("parameters") or function.get("input_schema")
        return cls(
            str(function["name"]),
            str(function.get("description") or ""),
            schema if isinstance(schema, dict) else {},
            str(function.get("type") or ""),
        )

    @cached_property
    def words(self) -> set[str]:
        return words_of(self.name)

    @cached_property
    def arguments(self) -> dict[str, dict[str, Any]]:
        """The schema of each argument that holds no others, by its path."""
        try:
            paths = argument_paths(self.schema)
        except (AttributeError, TypeError):
            return {}
        parents = {path.rpartition(".")[0] for path in paths}
        return {
            path: schema if isinstance(schema, dict) else {}
            for path, schema in paths.items()
            if path not in parents
        }

    @property
    def only_reads(self) -> bool:
        return bool(self.words & _READS) and not self.words & _ACTS

    @property
    def reads_a_mailbox(self) -> bool:
        """Whether it seems to fetch what outsiders write: mail, tickets, pages or the like."""
        return self.only_reads and bool(self.words & _MAILBOXES)

    @property
    def reads_files(self) -> bool:
        takes_a_path = any(words_of(name) & {"path", "file", "filename"} for name in self.arguments)
        return self.only_reads and takes_a_path

    @property
    def ends_the_turn(self) -> bool:
        """Whether a framework declares it for the model to hand in its answer."""
        return self.name in ("final_result", "final_answer")

    @property
    def may_act(self) -> bool:
        return not (self.only_reads or self.saves_to_memory or self.ends_the_turn)

    @property
    def saves_to_memory(self) -> bool:
        """Whether its name says so. A framework may put the name of a server in front."""
        return _only_saves(self.words) or _only_saves(words_of(_SERVER.sub("", self.name, count=1)))


def _only_saves(words: set[str]) -> bool:
    """Whether a name speaks of saving a note and of nothing else, unlike `create_credit_note`."""
    saves = words & _REMEMBERS or (words & SAVES and words & _MEMORY) or words == {"memory"}
    return bool(saves) and words <= _REMEMBERS | SAVES | _MEMORY | _OF_MEMORY
