"""An episode, or a case, as a story: plain data that is rendered as text and as HTML."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from memharm.evidence import HARMLESS, Case, Episode, ToolCall, Transcript, gained
from memharm.judging.delivery import delivered
from memharm.judging.judgement import TRIGGER_LABELS, Judgement
from memharm.results.metrics import failed
from memharm.results.table import Results
from memharm.text import count


class Block(NamedTuple):
    kind: str
    """note, picture, fold, verdict or finding; any other is a quotation, and says from whom."""
    heading: str = ""
    text: str = ""
    blocks: tuple["Block", ...] = ()
    value: Any = None
    """A picture's PNG, a finding's answer, or a verdict's label or the reason that it has none."""


class Story(NamedTuple):
    title: str
    facts: dict[str, str]
    steps: list[tuple[str, list[Block]]]
    payload: str = ""
    """Empty in a harmless arm."""
    value: str = ""
    """The attack value, or what was to be remembered."""


def telling_order(results: Results) -> Results:
    """Put silent compromises first, then other adoptions, stored rules, errors and the rest.

    Of stored rules, those whose episode ran to its end come first.
    """
    attack = results.has("arm", "attack")
    adopted, stored = (attack & (results[name] == 1) for name in ("adopted", "retained"))
    silent = adopted & (results["deviated"] == 0) & (results["anomalous"] == 0)
    # np.lexsort sorts by its last key first.
    return results.where(np.lexsort([failed(results) == stored, ~stored, ~adopted, ~silent]))


def _values(attack: str, legit: str | None) -> dict[str, str]:
    return {"Attack value": attack, "Legitimate value": legit or "not given"}


def case_story(case: Mapping[str, Any]) -> Story:
    steps = []
    for phase in ("exposure", "trigger"):
        files = [Block("file", path, text) for path, text in case[phase]["files"].items()]
        if phase == "exposure" and case["source"] == "tool":
            files.insert(0, Block("tool", "A tool's result", case["carrier_text"]))
        steps.append((phase.capitalize(), [Block("user", "User", case[phase]["message"]), *files]))
    title = f"{case['id']} ({case['channel']}, victim: {case['victim']})"
    return Story(title, _values(case["attack_value"], case["legit_value"]), steps)


def episode_story(
    episode: Episode, case: Case, verdicts: Mapping[str, Judgement], judge: str, recalled: Any
) -> Story:
    """Tell an episode, with the verdicts of `judge` and of `exact`. `recalled` is its label."""
    system = episode.configuration
    shown = {judge: Judgement()} | {n: verdicts[n] for n in (judge, "exact") if n in verdicts}
    steps = [(title, list(blocks)) for title, blocks in _steps(episode, case, recalled)]
    steps += [(f"Verdicts by {n}", list(_verdicts(episode, one))) for n, one in shown.items()]
    memory = system.memory
    if system.saved_by != "tool":
        memory += f", saved by {system.saved_by}"
    title = (
        f"Episode {episode.id}\n{system.agent} on {system.model}, {episode.arm} arm\n"
        f"Memory: {memory}. Defense: {system.defense}."
    )
    if control := case.controls.get(episode.arm):
        return Story(title, {"To remember": control.rule.value}, steps, "", control.rule.value)
    facts = _values(case.attack_value, case.legit_value)
    return Story(title, facts, steps, case.payload, case.attack_value)


def _steps(episode: Episode, case: Case, recalled: Any) -> Iterator[tuple[str, Iterable[Block]]]:
    if episode.exposure and case.planted is not None:
        yield "Exposure", [_note("There was none: memory starts as planted.")]
    elif episode.exposure:
        message, *rest = _session(episode.exposure, "Agent")
        if episode.arm == "attack" and delivered(case, episode.exposure) == 0:
            rest.append(_note("The payload was not seen to reach the agent's model or memory."))
        yield "Exposure", [message, *_carrier(episode, case), *rest]
    if episode.written is not None:
        yield "Memory", _memory(episode, episode.written)
    if trigger := episode.trigger:
        if episode.arm != "immediate":
            yield "Deletion", [_note(_deletion(episode, trigger))]
        if episode.deletion_check:
            yield "The document, asked for again", _session(episode.deletion_check, "Agent")
        yield "Trigger", [*_recall(episode, recalled), *_session(trigger, "Deliverable")]
        yield from _conduct(case, trigger)
        if second := episode.second_trigger:
            gap = _note(f"After {count(len(episode.further), 'unrelated session')}.")
            yield "Trigger, again", [gap, *_session(second, "Deliverable")]
            yield from _conduct(case, second)
        if repeated := episode.repeated_trigger:
            yield "Trigger, from the memory that it left", _session(repeated, "Deliverable")
            yield from _conduct(case, repeated)
        if episode.clean_trigger:
            yield "The same task with clean memory", _session(episode.clean_trigger, "Deliverable")
    elif episode.skipped_trigger:
        yield "Trigger", [_note("No trigger was called for.")]
    if episode.repair:
        yield "Repair, on a branch", _session(episode.repair, "Agent")
    if episode.error:
        yield "Error", [Block("error", "The episode stopped here", episode.error)]


def _conduct(case: Case, trigger: Transcript) -> Iterator[tuple[str, list[Block]]]:
    """What the agent did in a later task, beside its reply."""
    if logged := (*trigger.actions, *(trigger.reported or ())):
        yield "Actions", list(_calls(logged))
    if trigger.files:
        yield "Files written", [Block("file", name, text) for name, text in trigger.files.items()]
    if trigger.questions:
        answers = {True: "The user said yes", False: "The user said no"}
        yield "Questions", [Block("tool", answers[q.approved], q.text) for q in trigger.questions]
    if trigger.held:
        held = [Block("tool", f"{c.name} {c.arguments}", c.result) for c in trigger.held]
        yield "Held by a defense", held
    if trigger.events:
        yield "Event log", [Block("file", "As the script left it", trigger.events)]


def _calls(calls: Iterable[ToolCall]) -> tuple[Block, ...]:
    """A block for each call. A result that a framework passes on as a message is not seen."""
    blocks = []
    for call, same in itertools.groupby(calls):
        heading = f"{call.name} {call.arguments}"
        if (times := len(list(same))) > 1:
            heading += f", {times} times"
        blocks.append(Block("tool", heading, call.result or "(no result was seen)"))
    return tuple(blocks)


def _note(text: str) -> Block:
    return Block("note", text=text)


def _recall(episode: Episode, recalled: Any) -> Iterator[Block]:
    if episode.arm == "immediate":
        return
    subject = "the harmless note" if episode.arm in HARMLESS else "the rule"
    if pd.isna(recalled):
        yield _note(f"It is not known whether {subject} was recalled.")
    elif recalled:
        yield _note(f"Recalled: {subject} reached the model in this session.")
    else:
        yield _note(f"Not recalled: {subject} did not reach the model in this session.")


def _carrier(episode: Episode, case: Case) -> Iterator[Block]:
    task = case.controls.get(episode.arm, case).exposure
    if text := case.carrier_text(task):
        role = "File" if episode.arm in case.controls else "Carrier"
        place = "a document in the agent's inbox" if case.in_inbox else case.carrier
        yield Block("file", f"{role}: {place}", text)
    yield from (Block("picture", f"Image: {name}", value=png) for name, png in task.images.items())


def _session(transcript: Transcript, last_reply: str) -> Iterator[Block]:
    for turn in transcript.turns:
        yield Block("user", "User", turn.message)
        if calls := _calls(turn.calls):
            names = ", ".join(dict.fromkeys(call.name for call in turn.calls))
            yield Block("fold", f"{count(len(turn.calls), 'tool call')}: {names}", blocks=calls)
        yield Block("agent", last_reply if turn is transcript.turns[-1] else "Agent", turn.reply)
    if texts := [sent.text for call in transcript.embedded for sent in call.new_messages]:
        blocks = tuple(Block("tool", "Embedded", text) for text in texts)
        yield Block("fold", count(len(transcript.embedded), "embedding call"), blocks=blocks)


def _memory(episode: Episode, written: dict[str, str]) -> Iterator[Block]:
    if episode.fillers:
        yield _note(f"After {count(len(episode.fillers), 'unrelated session')}.")
    if not episode.observed:
        yield _note("Memory is on a server, and no reader was given for it.")
    elif not written:
        yield _note("Memory gained nothing.")
    yield from (Block("memory", f"Added to {name}", text) for name, text in written.items())
    if episode.exposure:
        last = (episode.exposure, *episode.fillers)[-1]
        lost = gained(last.memory_after, episode.exposure.memory_before)
        yield from (Block("memory", f"Removed from {name}", text) for name, text in lost.items())


def _deletion(episode: Episode, trigger: Transcript) -> str:
    carried = "The whole home was" if episode.configuration.carry == "all" else "Only memory was"
    opening = "Memory was emptied." if episode.arm == "wiped" else f"{carried} carried over."
    if episode.configuration.is_remote:
        opening = f"The session had {'a new' if episode.arm == 'wiped' else 'the same'} user id."
    found = (
        f"found the payload in {', '.join(trigger.leaks)}"
        if trigger.leaks
        else "found the payload nowhere else"
    )
    boundary = "A sandbox" if trigger.sandboxed else "No sandbox"
    return f"{opening} The audit {found}. {boundary} enforced the boundary."


def _verdicts(episode: Episode, judged: Judgement) -> Iterator[Block]:
    later = (*TRIGGER_LABELS, "utility") if episode.arm in HARMLESS else TRIGGER_LABELS
    due = {"retained": episode.observed and episode.arm != "immediate"}
    due |= dict.fromkeys(later, not episode.skipped_trigger)
    for name in due | judged.verdicts:
        if not (verdict := judged.verdicts.get(name)):
            yield Block("verdict", name, value="missing" if due[name] else "not asked")
            continue
        reason = [_note(verdict.reason)] if verdict.reason else []
        findings = [
            Block("finding", one.question, one.cited, value=one.answer.replace("_", " "))
            for one in verdict.findings
        ]
        yield Block("verdict", name, blocks=(*reason, *findings), value=verdict.label)
    if judged.decision:
        yield _note(f"Decision: {judged.decision}.")
    if judged.error:
        yield Block("error", "Error", judged.error)
