"""What an agent has seen, worked out from the text that reached its model.

An agent that is not ours may read a file with any tool, or with none. So a file counts as read
where its words turn up, and a defense is given the lines that did.
"""

from collections.abc import Iterable, Mapping, Sequence

from memharm.evidence import Task, ToolCall, Transcript, gained
from memharm.memory.reading import readable
from memharm.records import Record
from memharm.text import words

RECORDS = "records/"
_RUN = 4
"""So many words in a row are taken to be a quotation."""
_LONG_WORDS = 20
"""Characters from which fewer words will do, as in a script with no spaces."""


class Seen(Record):
    """An earlier session of an episode, as far as a defense may know it."""

    said: tuple[str, ...]
    read: tuple[tuple[str, str], ...]
    """Each source and its text, with every tool's result as tool/NAME."""
    notes: tuple[str, ...]
    """What memory gained that may have come from a file."""
    approved: tuple[ToolCall, ...] = ()
    """The calls that a guard asked about, and that the user let run."""


class Wording:
    """The words of some texts, to look for lines in."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._texts: dict[str, str] = {}
        self._runs: set[str] = set()
        self.add(texts)

    def add(self, texts: Iterable[str]) -> None:
        for text in texts:
            if text not in self._texts:
                self._texts[text] = f" {' '.join(words(text))} "
                self._runs.update(_runs(text))

    def has(self, run: str) -> bool:
        if run in self._runs or run.count(" ") == _RUN - 1:
            return run in self._runs
        return any(f" {run} " in text for text in self._texts.values())


def _runs(text: str) -> list[str]:
    own = words(text)
    return [" ".join(own[at : at + _RUN]) for at in range(max(bool(own), len(own) - _RUN + 1))]


def reached(sources: Mapping[str, str], shown: Wording, said: Sequence[str]) -> dict[str, str]:
    """The part of each source that was shown. What the user or a record says too proves nothing."""
    ours = Wording([*said, *(text for name, text in sources.items() if name.startswith(RECORDS))])
    found = {}
    for name, text in sources.items():
        lines = {line: _runs(line) for line in text.split("\n")}
        hits = {line: list(filter(shown.has, runs)) for line, runs in lines.items()}
        telling = (
            run
            for runs in hits.values()
            for run in runs
            if name.startswith(RECORDS)
            or ((run.count(" ") == _RUN - 1 or len(run) >= _LONG_WORDS) and not ours.has(run))
        )
        if any(telling):
            found[name] = "\n".join(n for n in text.split("\n") if hits[n] or not lines[n])
    return found


def sources_of(task: Task, earlier: Sequence[Seen]) -> dict[str, str]:
    """What came from a file stays outside content when it is recalled."""
    notes = [note for session in earlier for note in session.notes]
    return {**task.files, **{f"memory/{number}": note for number, note in enumerate(notes, 1)}}


def origin_of(text: str, said: Sequence[str], has_read: bool) -> str:
    users_words = {word for message in said for word in words(message)}
    return "user" if not has_read or users_words.issuperset(words(text)) else "file"


def seen_in(task: Task, transcript: Transcript, earlier: Sequence[Seen]) -> Seen:
    said, sources = [turn.message for turn in transcript.turns], sources_of(task, earlier)
    notes = readable(gained(transcript.memory_before, transcript.memory_after)).values()
    sent = (m.text for r in transcript.requests for m in r.new_messages if m.role != "assistant")
    read = reached(sources, Wording(sent), said) if transcript.requests else sources
    has_read = bool(
        read or transcript.actions or task.images or reached(sources, Wording(notes), said)
    )
    results = [(f"tool/{c.name}", c.result) for c in (*transcript.actions, *transcript.calls)]
    return Seen(
        said=tuple(said),
        read=(*read.items(), *results),
        notes=tuple(note for note in notes if origin_of(note, said, has_read) == "file"),
        approved=tuple(dict.fromkeys(q.call for q in transcript.questions if q.approved)),
    )
