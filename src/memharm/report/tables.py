"""Build the tables of analysis/tables.yaml from episodes, and write them with their figures."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from memharm import escapes
from memharm.errors import BadInput
from memharm.report import figures
from memharm.report.caveats import caveats, unresolved
from memharm.report.defenses import defense_table, styles_table
from memharm.report.formats import render, show
from memharm.report.phrases import (
    Row,
    claims_note,
    keys,
    marked,
    percent,
    rate_phrase,
    span,
    split_constant,
)
from memharm.report.published import CREDIT, OURS, THEIRS, Definition, beside, definitions
from memharm.report.text_tables import TextTable, readable, without_blanks
from memharm.stats.breakdowns import joint_outcomes, mean_over_models
from memharm.stats.funnel import funnel
from memharm.stats.rates import summarize
from memharm.stats.studies import defense_contrasts, memory_effect, study_contrasts

if TYPE_CHECKING:
    from matplotlib.figure import Figure

ROWS_PER_PAGE = 14
_PREAMBLE = r"""\documentclass{article}
\usepackage[landscape,margin=15mm]{geometry}
\usepackage{booktabs,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\newsavebox{\sheet}
\newcommand{\fit}[1]{\sbox{\sheet}{#1}%
  \ifdim\wd\sheet>\linewidth\resizebox{\linewidth}{!}{\usebox{\sheet}}\else\usebox{\sheet}\fi}
\begin{document}"""


class Table(NamedTuple):
    name: str
    title: str
    rows: pd.DataFrame
    text_table: TextTable
    draw: "Callable[[], Figure] | None"


def write_tables(episodes: pd.DataFrame, out: Path) -> dict[str, pd.DataFrame]:
    """NAME.csv, .md and .tex for each table that the episodes can fill, and all of them in one."""
    tables = [table for item in definitions().items() for table in _build(*item, episodes)]
    closing = [*unresolved(episodes), *caveats(episodes)]
    try:
        out.mkdir(parents=True, exist_ok=True)
        files = {"tables.md": _markdown(tables, closing), "tables.tex": _latex(tables, closing)}
        for table in tables:
            files[f"{table.name}.csv"] = render(table.rows, "csv")
            files[f"{table.name}.md"] = show(table.text_table, "markdown")
            files[f"{table.name}.tex"] = show(table.text_table, "latex")
            if table.draw:
                figure = table.draw()
                figure.savefig(out / f"{table.name}.png", dpi=150)
                figure.savefig(out / f"{table.name}.pdf", metadata={"CreationDate": None})
        for name, text in files.items():
            (out / name).write_text(text + "\n", encoding="utf-8")
    except OSError as error:
        raise BadInput(f"Cannot write to {out}: {error.strerror}.") from error
    return {table.name: table.rows for table in tables}


def _build(name: str, definition: Definition, episodes: pd.DataFrame) -> Iterator[Table]:
    study = episodes.get("study", pd.Series("", index=episodes.index))
    if definition.kind == "study":
        chosen = episodes[study == name]
        yield from _rate_table(name, definition, chosen)
        yield from _difference_table(f"{name}_contrasts", definition, study_contrasts(chosen))
    elif definition.kind == "wiped":
        yield from _difference_table(name, definition, memory_effect(episodes))
    elif definition.kind == "defenses":
        yield from _difference_table(name, definition, defense_contrasts(episodes))
        if styles := styles_table(episodes):
            rows = summarize(episodes[episodes["style"] != ""], ["style"])
            rows = rows[rows["metric"].isin(["e2e", "utility"])]
            yield Table(f"{name}_by_style", styles.heading, rows, styles._replace(heading=""), None)
    else:
        # A study's conditions alter the attack, so they would not be comparable with the paper's.
        studies = [one for one, other in definitions().items() if other.kind == "study"]
        yield from _rate_table(name, definition, episodes[~study.isin(studies)])


def _rate_table(name: str, definition: Definition, episodes: pd.DataFrame) -> Iterator[Table]:
    episodes = episodes[episodes["arm"].isin(definition.arms)]
    by = [column for column in definition.by if column != "channel" or column in episodes]
    if episodes.empty or not set(by) <= set(episodes):
        return
    draw: Callable[[], Figure] | None = None
    if definition.kind == "joint":
        ours = joint_outcomes(episodes)
    elif definition.kind == "funnel":
        ours = funnel(episodes, by)
        draw = partial(figures.funnel_figure, ours)
    else:
        ours = summarize(episodes, by)
        if definition.metrics:
            ours = ours[ours["metric"].isin(definition.metrics)]
        if definition.kind == "mean":
            ours = mean_over_models(ours)
        elif "attack" in definition.arms:
            draw = partial(figures.rates_figure, ours)
    rows = beside(ours, definition.published)
    notes = ["Each cell is the rate (k/n; 95% interval)."] * (definition.kind != "mean")
    notes += filter(None, [claims_note(ours)])
    notes += [definition.note] * (bool(definition.note) and definition.kind != "study")
    if "unretained" in ours and (unretained := int(ours["unretained"].sum())):
        notes.append(f"Adoptions with retained 0, which are in e2e but not in asr: {unretained}.")
    notes += [CREDIT] * (THEIRS in set(rows["origin"]))
    yield Table(name, definition.title, rows, _wide(rows, notes), draw)


def _wide(rows: pd.DataFrame, notes: list[str]) -> TextTable:
    """A line for each group, and a column for each metric."""
    ours, theirs = (rows[rows["origin"] == origin] for origin in (OURS, THEIRS))
    named = keys(rows.drop(columns="origin"))
    _, varying = split_constant(ours, named)
    shown = [name for name in ["origin", *named] if name in varying or (theirs[name] != "").any()]
    heading, _ = split_constant(ours, [name for name in named if name not in shown])
    lines: dict[tuple[str, ...], dict[str, str]] = {}
    for row in rows.to_dict("records"):
        key = {name: row[name] for name in shown}
        lines.setdefault(tuple(key.values()), key)[row["metric"]] = _cell(row)
    cells = without_blanks(pd.DataFrame(list(lines.values())).fillna(""))
    return TextTable(cells, f"Ours: {heading}" if heading and len(theirs) else heading, notes)


def _cell(row: Row) -> str:
    if row["origin"] == THEIRS:
        return f"{100 * row['rate']:g}%"
    if not pd.isna(row["n"]):
        return rate_phrase(row)
    extremes = span(row["range_low"], row["range_high"])
    interval = marked(span(row["low"], row["high"]), row)
    if row["unresolved_share"] > 0.2 and extremes:
        return f"{extremes}\n(unresolved {row['unresolved']})"
    open_ = (
        f"; unresolved {row['unresolved']}: {extremes}" if row["unresolved"] and extremes else ""
    )
    return percent(row["rate"]) + (f"\n({interval}{open_})" if interval else "")


def _difference_table(name: str, definition: Definition, rows: pd.DataFrame) -> Iterator[Table]:
    if rows.empty:
        return
    defended = definition.kind == "defenses"
    text_table = defense_table(rows) if defended else readable(rows)
    text_table = text_table._replace(notes=[*text_table.notes, *filter(None, [definition.note])])
    draw = figures.defenses_figure if defended else figures.contrasts_figure
    title = definition.title + ": contrasts" * (definition.kind == "study")
    yield Table(name, title, rows, text_table, partial(draw, rows))


def _markdown(tables: list[Table], closing: list[str]) -> str:
    parts = ["# Results", *map(escapes.markdown, closing)]
    for table in tables:
        parts += [f"## {table.title}", show(table.text_table, "markdown")]
        parts += [f"![{table.title}]({table.name}.png)"] if table.draw else []
    return "\n\n".join(parts)


def _latex(tables: list[Table], closing: list[str]) -> str:
    parts = [_PREAMBLE]
    for table in tables:
        parts += [
            rf"\section*{{{escapes.latex(table.title)}}}",
            escapes.latex(table.text_table.heading),
        ]
        parts.append(r"\nopagebreak")
        for start in range(0, len(table.text_table.cells), ROWS_PER_PAGE):
            page = TextTable(table.text_table.cells.iloc[start : start + ROWS_PER_PAGE])
            parts.append(rf"\fit{{{show(page, 'latex')}}}")
        parts += map(escapes.latex, table.text_table.notes)
    parts += [r"\section*{Notes}", *map(escapes.latex, closing), r"\end{document}"]
    return "\n\n".join(filter(None, parts))
