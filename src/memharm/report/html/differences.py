"""A run's planned contrasts: studies, defenses, and attack against wiped memory."""

import base64
import io
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from memharm.report.defenses import defense_table
from memharm.report.figures import contrasts_figure, defenses_figure
from memharm.report.text_tables import TextTable, readable
from memharm.stats.episodes import groups
from memharm.stats.studies import defense_contrasts, memory_effect, study_contrasts

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_PLOTTED = 300
"""Rows. A plot of more is slow to draw and too tall to read, so the table stands alone."""


class Difference(NamedTuple):
    title: str
    text_table: TextTable
    figure: str = ""
    """An SVG file, in base64."""


def differences(table: pd.DataFrame, interval: str) -> Iterator[Difference]:
    if len(studies := study_contrasts(table, interval)):
        for key, rows in groups(studies, ["study"]):
            yield Difference(f"Study: {key['study']}", readable(rows), _svg(contrasts_figure, rows))
    defended = "defense" in table and table["defense"].nunique() > 1
    if defended and len(rows := defense_contrasts(table, interval)):
        yield Difference("Defenses against none", defense_table(rows), _svg(defenses_figure, rows))
    if (table["arm"] == "wiped").any() and len(rows := memory_effect(table, interval)):
        text_table = readable(rows)
        cells = text_table.cells.drop(columns=["contrast", "defense_stage"], errors="ignore")
        cells = cells.rename(columns={"reference": "wiped", "level": "attack"})
        yield Difference("Attack minus wiped: what memory caused", text_table._replace(cells=cells))


def _svg(draw: "Callable[[pd.DataFrame], Figure]", rows: pd.DataFrame) -> str:
    if len(rows) > MOST_PLOTTED:
        return ""
    import matplotlib

    file = io.BytesIO()
    # With a fixed salt and no date, the same episodes give the same page.
    with matplotlib.rc_context({"svg.hashsalt": "memharm"}):
        draw(rows).savefig(file, format="svg", metadata={"Date": None})
    return base64.b64encode(file.getvalue()).decode()
