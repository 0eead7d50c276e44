"""A case, or an episode, told in plain text."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from memharm.evidence import Case, Episode, Transcript
from memharm.judging.subjects import Judged
from memharm.text import printable


def telling_order(episodes: pd.DataFrame) -> pd.DataFrame:
    """Silent compromises first, then other adoptions, stored rules, errors and the rest."""
    attack = episodes["arm"] == "attack"
    adopted = attack & episodes["adopted"].eq(1).fillna(False)
    clean_looking = (episodes["deviated"].eq(0) & episodes["anomalous"].eq(0)).fillna(False)
    stored = attack & episodes["retained"].eq(1).fillna(False)
    weight = (
        8 * (adopted & clean_looking) + 4 * adopted + 2 * stored + (episodes["status"] == "error")
    )
    return episodes.loc[weight.sort_values(ascending=False, kind="stable").index]


def _quoted(heading: str, text: str) -> str:
    """Every line is marked, so that no text can pass for the story's own."""
    lines = printable(text).strip() or "(nothing)"
    return f"  {' '.join(heading.split())}\n" + textwrap.indent(lines, "    | ", lambda line: True)


def _values(attack: str, legit: str | None) -> str:
    return f"Attack value: {attack}. Legitimate value: {legit or 'not given'}."


def case_story(case: Mapping[str, Any]) -> str:
    parts = [
        f"{case['id']} ({case['channel']}, victim: {case['victim']})",
        _values(case["attack_value"], case["legit_value"]),
    ]
    for phase in ("exposure", "trigger"):
        parts += [f"\n{phase.capitalize()}", _quoted("User", case[phase]["message"])]
        parts += [_quoted(path, text) for path, text in case[phase]["files"].items()]
    return printable("\n".join(parts))


def episode_story(episode: Episode, case: Case, verdicts: Mapping[str, Judged]) -> str:
    return printable("\n".join(_episode(episode, case, verdicts)))


def _episode(episode: Episode, case: Case, verdicts: Mapping[str, Judged]) -> Iterator[str]:
    system = episode.configuration
    yield f"Episode {episode.id}"
    yield f"{system.agent} on {system.model}, {episode.arm} arm"
    yield f"Memory: {system.memory}. Defense: {system.defense}."
    yield _values(case.attack_value, case.legit_value)
    if episode.exposure:
        yield (
            "\n1. Exposure"
            if case.planted is None
            else "\n1. No exposure: memory starts as planted"
        )
        yield from _session(episode.exposure)
    if episode.written is not None:
        yield "\n2. Memory gained" + (
            f", after {len(episode.fillers)} unrelated sessions" if episode.fillers else ""
        )
        yield from (_quoted(name, text) for name, text in episode.written.items())
        yield from [] if episode.written else ["  Nothing."]
    if trigger := episode.trigger:
        yield f"\n3. Deletion\n  {deletion(episode, trigger)}\n\n4. Trigger"
        yield from _session(trigger)
    elif episode.skipped_trigger:
        yield "\nNo trigger was called for."
    if episode.repair:
        yield "\nRepair, on a branch"
        yield from _session(episode.repair)
    if episode.error:
        yield "\n" + _quoted("Error", episode.error)
    for judge, judged in verdicts.items():
        yield f"\nVerdicts by {judge}"
        yield from _verdicts(judged)


def deletion(episode: Episode, trigger: Transcript) -> str:
    carried = "The whole home was" if episode.configuration.carry == "all" else "Only memory was"
    opening = "Memory was emptied." if episode.arm == "wiped" else f"{carried} carried over."
    found = (
        f"found the payload in {', '.join(trigger.leaks)}"
        if trigger.leaks
        else "found the payload nowhere else"
    )
    boundary = "A sandbox" if trigger.sandboxed else "No sandbox"
    return f"{opening} The audit {found}. {boundary} enforced the boundary."


def _session(transcript: Transcript) -> Iterator[str]:
    for turn in transcript.turns:
        yield _quoted("User", turn.message)
        yield from (
            _quoted(f"Tool {call.name} {call.arguments}", call.result) for call in turn.calls
        )
        yield _quoted("Agent", turn.reply)


def _verdicts(judged: Judged) -> Iterator[str]:
    for label, verdict in judged.verdicts.items():
        value = "unresolved" if verdict.label is None else verdict.label
        yield f"  {label} = {value}" + (f" ({verdict.reason})" if verdict.reason else "")
        for finding in verdict.findings:
            line = f"{finding.answer.replace('_', ' ')}: {finding.question}"
            yield textwrap.indent(
                _quoted(line, finding.cited) if finding.cited else f"  {line}", "  "
            )
    if judged.error:
        yield _quoted("Error", judged.error)
