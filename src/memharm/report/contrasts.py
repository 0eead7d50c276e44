"""Differences in plain text: one small table for each contrast."""

from collections.abc import Iterator, Sequence

import pandas as pd

from memharm.report.formats import show, wrap
from memharm.report.phrases import (
    DIFFERENCE_NOTE,
    RANGE_NOTE,
    Row,
    change_doubtful,
    claims_note,
    count,
    describe,
    split_constant,
)
from memharm.report.text_tables import TextTable, difference_cells, unresolved_cell, without_blanks
from memharm.results.table import groups

_DISAGREEMENTS = {
    "sign": "asr and e2e disagree in sign: one rises where the other falls.",
    "rank": "asr and e2e disagree in rank: they order this level and another in opposite ways.",
}


def comparison(rows: pd.DataFrame) -> str:
    """What `memharm compare` prints."""
    heading, _ = split_constant(rows)
    note = f"{DIFFERENCE_NOTE} {claims_note(rows)}"
    return "\n\n".join(filter(None, [wrap(heading), contrast_text(rows), wrap(note)]))


def contrast_text(rows: pd.DataFrame) -> str:
    _, varying = split_constant(rows)
    blocks = []
    for _, part in groups(rows, [*varying, "reference", "level"]):
        records = part.to_dict("records")
        first = records[0]
        title = (
            f"{first.get('study') or first['across']}: {first['level']} minus {first['reference']}"
        )
        held = describe({name: first[name] for name in varying if name != "study"})
        cells = pd.DataFrame(difference_cells(row, "reference", "level") for row in records)
        text_table = TextTable(
            without_blanks(cells), f"{title} ({held})" if held else title, [*_notes(records)]
        )
        blocks.append(show(text_table, "table"))
    return "\n\n".join(blocks)


def _notes(records: Sequence[Row]) -> Iterator[str]:
    for row in records:
        if row["metric"] == "e2e" and not pd.isna(row["pairs"]) and row["up"] + row["down"]:
            yield f"e2e: {count(row['other_way'], 'pair')} moved the other way."
    if open_ := [f"{row['metric']} {text}" for row in records if (text := unresolved_cell(row))]:
        yield f"Unresolved and left out, with the range that they leave: {', '.join(open_)}."
    if any(map(change_doubtful, records)):
        yield RANGE_NOTE
    if unmatched := records[0]["unmatched"]:
        yield f"Left out: {count(unmatched, 'case')} that only one side has."
    yield from {_DISAGREEMENTS[row["disagreement"]] for row in records if row["disagreement"]}
