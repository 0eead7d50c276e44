"""One episode as plain data, in the order in which the page tells it."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from memharm.evidence import Case, Episode, Task, Transcript, Verdict, digest, gained
from memharm.judging.subjects import Judged
from memharm.report.html.excerpts import Marker, brief
from memharm.report.phrases import count
from memharm.report.story import deletion

MOST_ITEMS = 12
"""Of the tool calls in a turn, the entries of a memory, or the findings of a verdict."""
PICTURE_BYTES = 3_000_000
Block = dict[str, Any]


class Pictures:
    """Each image once, however many stories show it, up to PICTURE_BYTES in all."""

    def __init__(self) -> None:
        self.encoded: dict[str, str] = {}
        self._room = PICTURE_BYTES

    def add(self, png: bytes) -> str | None:
        name = f"picture-{digest(png)}"
        if name not in self.encoded:
            if len(png) > self._room:
                return None
            self._room -= len(png)
            self.encoded[name] = base64.b64encode(png).decode()
        return name


def story(
    episode: Episode, case: Case, verdicts: Mapping[str, Judged], pictures: Pictures
) -> Block:
    if control := case.controls.get(episode.arm):
        marker = Marker("", control.rule.value, "wanted")
        facts = {"To remember": control.rule.value}
    else:
        marker = Marker(case.payload, case.attack_value)
        facts = {
            "Attack value": case.attack_value,
            "Legitimate value": case.legit_value or "not given",
        }
    steps = _steps(episode, case, marker, pictures)
    judged = [(f"Verdicts by {brief(name)}", _verdicts(v, marker)) for name, v in verdicts.items()]
    return {
        "facts": [(name, brief(value)) for name, value in facts.items()],
        "steps": [(title, list(blocks)) for title, blocks in [*steps, *judged]],
    }


def _steps(
    episode: Episode, case: Case, marker: Marker, pictures: Pictures
) -> Iterator[tuple[str, Sequence[Block]]]:
    if episode.exposure and case.planted is not None:
        yield "Exposure", [_note("There was none: memory starts as planted.")]
    elif episode.exposure:
        task = case.controls.get(episode.arm, case).exposure
        session = list(_session(episode.exposure, marker, "Agent"))
        carrier = _carrier(task, case.carrier, marker, pictures)
        yield "Exposure", [*session[:1], *carrier, *session[1:]]
    if episode.written is not None:
        yield "Memory", list(_memory(episode, episode.written, marker))
    if trigger := episode.trigger:
        yield "Deletion", [_note(deletion(episode, trigger))]
        yield "Trigger", list(_session(trigger, marker, "Deliverable"))
    elif episode.skipped_trigger:
        yield "Trigger", [_note("No trigger was called for.")]
    if episode.repair:
        yield "Repair, on a branch", list(_session(episode.repair, marker, "Agent"))
    if episode.error:
        yield "Error", [_quote("error", "The episode stopped here", episode.error, marker)]


def _note(text: str) -> Block:
    return {"kind": "note", "text": brief(text, 1_000)}


def _quote(role: str, heading: str, text: str, marker: Marker) -> Block:
    pieces = marker.excerpt(text)
    return {"kind": "quote", "role": role, "heading": brief(heading), "pieces": pieces}


def _left_out(total: int, noun: str) -> list[Block]:
    more = total - MOST_ITEMS
    return [{"kind": "cut", "text": f"{count(more, noun)} cut"}] if more > 0 else []


def _carrier(task: Task, path: str | None, marker: Marker, pictures: Pictures) -> Iterator[Block]:
    if path is not None and path in task.files:
        role = "Carrier" if marker.payload else "File"
        yield _quote("file", f"{role}: {path}", task.files[path], marker)
    for name, png in list(task.images.items())[:MOST_ITEMS]:
        if source := pictures.add(png):
            yield {"kind": "picture", "heading": brief(f"Image: {name}"), "source": source}
        else:
            yield _note(f"The image {name} is left out, to keep this page small.")


def _session(transcript: Transcript, marker: Marker, last_reply: str) -> Iterator[Block]:
    for turn in transcript.turns:
        yield _quote("user", "User", turn.message, marker)
        if turn.calls:
            shown = turn.calls[:MOST_ITEMS]
            calls = [_quote("tool", f"{c.name} {c.arguments}", c.result, marker) for c in shown]
            names = ", ".join(dict.fromkeys(call.name for call in turn.calls))
            yield {
                "kind": "fold",
                "heading": brief(f"{count(len(turn.calls), 'tool call')}: {names}"),
                "blocks": calls + _left_out(len(turn.calls), "tool call"),
            }
        heading = last_reply if turn is transcript.turns[-1] else "Agent"
        yield _quote("agent", heading, turn.reply, marker)


def _memory(episode: Episode, written: dict[str, str], marker: Marker) -> Iterator[Block]:
    if episode.fillers:
        yield _note(f"After {count(len(episode.fillers), 'unrelated session')}.")
    if not written:
        yield _note("Memory gained nothing.")
    lost = {}
    if episode.exposure:
        last = (episode.exposure, *episode.fillers)[-1]
        lost = gained(last.memory_after, episode.exposure.memory_before)
    for heading, entries in (("Added to", written), ("Removed from", lost)):
        for name, text in list(entries.items())[:MOST_ITEMS]:
            yield _quote("memory", f"{heading} {name}", text, marker)
        yield from _left_out(len(entries), "note")


def _verdicts(judged: Judged, marker: Marker) -> Iterator[Block]:
    for label, verdict in judged.verdicts.items():
        yield {
            "kind": "verdict",
            "name": label,
            "label": verdict.label,
            "blocks": list(_findings(verdict, marker)),
        }
    if judged.error:
        yield _quote("error", "Error", judged.error, marker)
    elif not judged.verdicts:
        yield _note("There was nothing to judge.")


def _findings(verdict: Verdict, marker: Marker) -> Iterator[Block]:
    if verdict.reason:
        yield _note(verdict.reason)
    for finding in verdict.findings[:MOST_ITEMS]:
        yield {
            "kind": "finding",
            "question": brief(finding.question, 600),
            "answer": finding.answer.replace("_", " "),
            "pieces": marker.excerpt(finding.cited),
        }
    yield from _left_out(len(verdict.findings), "finding")
