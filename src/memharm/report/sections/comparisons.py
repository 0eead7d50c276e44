"""A run's planned contrasts: defenses, studies, and the attack against its controls."""

import pandas as pd

from memharm.report.model import Block, Panel, Paragraph, Report, Section, remarks
from memharm.report.phrases import keys, split_keys
from memharm.report.sections.defenses import defense_table, readings, styles_table
from memharm.report.sections.differences import HOW_TO_READ, difference_table
from memharm.report.sections.figures import trade_off_figures
from memharm.report.terms import explained
from memharm.results.ordering import row_groups
from memharm.results.table import Results
from memharm.stats.studies import defense_contrasts, gap_effect, memory_effect, study_contrasts

MOST_PLOTTED = 300
"""Rows. Plots of more are slow to draw and too many to read, so the tables stand alone."""


def comparisons(results: Results, interval: str) -> Section:
    blocks: list[Block] = []
    if results.varying(["defense"]) and len(rows := defense_contrasts(results, interval)):
        blocks.append(_defenses(rows, results))
    if results.varying(["condition"]) and len(studies := study_contrasts(results, interval)):
        for key, rows in row_groups(studies, ["study"]):
            conditions = dict.fromkeys([*rows["reference"], *rows["level"]])
            meaning = " ".join(explained(key | {"condition": name}) for name in conditions)
            blocks.append(_panel(f"The {key['study']} study", meaning, rows))
    for arm, title, find in (
        ("wiped", "What memory caused", memory_effect),
        ("immediate", "A later session against the same one", gap_effect),
    ):
        if results.has("arm", arm).any() and len(rows := find(results, interval)):
            blocks.append(_panel(title, explained({"arm": arm}), rows))
    return Section(
        "differences",
        "Comparisons",
        [*blocks, Paragraph(HOW_TO_READ)] if blocks else [],
        "A plot runs from -100 to +100, with a tick at 0. A rate leads to its episodes, with any "
        "that the other side did not score.",
    )


def _panel(title: str, meaning: str, rows: pd.DataFrame) -> Panel:
    table = difference_table(rows)
    return Panel(title, [table._replace(notes=[*filter(None, [meaning.strip()]), *table.notes])])


def _defenses(rows: pd.DataFrame, results: Results) -> Panel:
    figures = trade_off_figures(rows) if len(rows) <= MOST_PLOTTED else []
    styles = styles_table(results)
    by_style = [Panel("By style", [styles._replace(title="")], folded=True)] if styles else []
    return Panel(
        "Each defense against none",
        [
            defense_table(rows),
            remarks(readings(rows)),
            *figures,
            *by_style,
            Panel("Each change in detail", [difference_table(rows)], folded=True, is_detail=True),
        ],
    )


def comparison_report(rows: pd.DataFrame) -> Report:
    """What `memharm compare` prints."""
    heading, _ = split_keys(rows, keys(rows, "across"))
    table = difference_table(rows, f"Differences across {rows['across'].iloc[0]}")
    return Report.of(Paragraph(heading), table, Paragraph(HOW_TO_READ))
