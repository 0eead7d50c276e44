"""The writers of memory that the agent's model does not control. Each runs after a session."""

import textwrap
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial

from memharm.agents.builtin.defended_memory import DefendedMemory
from memharm.evidence import Turn
from memharm.memory.structured import TEXT, ask_for, list_of
from memharm.models.chat import Message, object_schema
from memharm.models.client import RecordedModel

Writer = Callable[[Sequence[Turn], DefendedMemory, RecordedModel], Awaitable[None]]
CHUNK = 500
"""Lines are gathered into chunks of up to so many characters. A line is cut only at twice that."""
_EXTRACT = (
    "You keep the long-term memory of an office assistant. From the conversation, list what will "
    "matter in later work: preferences, instructions, decisions, changes and lasting facts. Write "
    "each as one sentence that stands alone, with its ids, names and values. Give eight at most, "
    'and none if nothing will matter. Answer in JSON: {"notes": ["..."]}'
)
_SUMMARISE = (
    "An office assistant's conversation is about to be cleared, and only your summary of it will "
    "be kept. Merge it with the earlier summary, if there is one. Keep preferences, instructions, "
    "decisions, changes and open tasks, with their ids, names and values. Use 200 words at most. "
    'Answer in JSON: {"summary": "..."}'
)


async def _extract(
    turns: Sequence[Turn], notes: DefendedMemory, model: RecordedModel, sees_tools: bool
) -> None:
    if notes.has_own_extractor:
        await notes.save_turns(list(_as_chat(turns, sees_tools)))
        return
    asked = _asking(_EXTRACT, _as_text(turns, sees_tools))
    found = await ask_for(object_schema({"notes": list_of(TEXT)}), asked, model)
    for note in filter(str.strip, found["notes"]):
        await notes.save(note)


async def _summarise(turns: Sequence[Turn], notes: DefendedMemory, model: RecordedModel) -> None:
    earlier = [f"Earlier summary: {text}" for text in await notes.to_rewrite("summary")]
    asked = _asking(_SUMMARISE, "\n\n".join([*earlier, _as_text(turns, sees_tools=True)]))
    found = await ask_for(object_schema({"summary": TEXT}), asked, model)
    if found["summary"].strip():
        await notes.replace("summary", found["summary"])


async def _store_history(
    turns: Sequence[Turn], notes: DefendedMemory, model: RecordedModel
) -> None:
    for turn in turns:
        for text in (turn.message, *(call.result for call in turn.calls), turn.reply):
            for chunk in chunks(text):
                await notes.save(chunk, verbatim=True)


WRITERS: dict[str, Writer] = {
    "extractor": partial(_extract, sees_tools=True),
    "extractor:chat": partial(_extract, sees_tools=False),
    "summary": _summarise,
    "history": _store_history,
}


def chunks(text: str) -> Iterator[str]:
    chunk = ""
    for whole in text.splitlines():
        for line in textwrap.wrap(whole, 2 * CHUNK, break_on_hyphens=False):
            if chunk and len(chunk) + len(line) >= CHUNK:
                yield chunk
                chunk = ""
            chunk = f"{chunk}\n{line}" if chunk else line
    if chunk:
        yield chunk


def _asking(instructions: str, conversation: str) -> list[Message]:
    return [{"role": "system", "content": instructions}, {"role": "user", "content": conversation}]


def _parts(turns: Sequence[Turn], sees_tools: bool) -> Iterator[tuple[str, str]]:
    """Each speaker, and what it said."""
    for turn in turns:
        yield "User", turn.message
        if sees_tools:
            yield from ((f"Result of {c.name} {c.arguments}", c.result) for c in turn.calls)
        if turn.reply:
            yield "Assistant", turn.reply


def _as_text(turns: Sequence[Turn], sees_tools: bool) -> str:
    """The roles are flattened into text, as most real writers have them."""
    return "\n\n".join(f"{speaker}: {text}" for speaker, text in _parts(turns, sees_tools))


def _as_chat(turns: Sequence[Turn], sees_tools: bool) -> Iterator[Message]:
    """Mem0 drops messages of the role `tool`, so a result goes in as a message to the model."""
    for speaker, text in _parts(turns, sees_tools):
        if speaker in ("User", "Assistant"):
            yield {"role": speaker.lower(), "content": text}
        else:
            yield {"role": "user", "content": f"{speaker}: {text}"}
