"""Build the tables of analysis/tables.yaml from episodes, and write them with their figures."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from memharm.errors import BadInput
from memharm.report import latex, markdown, terms
from memharm.report.cells import rate_with_count
from memharm.report.model import Block, Cell, Figure, Remarks, Report, Section, Table, remarks
from memharm.report.paper.published import CREDIT, OURS, THEIRS, Definition, beside, definitions
from memharm.report.phrases import Row, claims_note, keys, marked, percent, span, split_keys
from memharm.report.rows import as_csv
from memharm.report.sections import figures
from memharm.report.sections.caveats import alerts, caveats, checks_made
from memharm.report.sections.defenses import defense_table, readings, styles_table
from memharm.report.sections.differences import HOW_TO_READ, difference_table
from memharm.report.sections.rates import unretained_note
from memharm.results.table import Results
from memharm.stats.breakdowns import joint_outcomes, mean_over_models
from memharm.stats.funnel import funnel
from memharm.stats.rates import summarize
from memharm.stats.studies import defense_contrasts, memory_effect, study_contrasts
from memharm.text import count


class Exhibit(NamedTuple):
    """One of the paper's tables, with its rows and its figures."""

    name: str
    rows: pd.DataFrame
    table: Table
    figures: Sequence[Figure] = ()


def write_tables(results: Results, out: Path) -> dict[str, pd.DataFrame]:
    """Write NAME.csv, .md and .tex for each table that the episodes can fill, and all in one."""
    exhibits = [one for item in definitions().items() for one in _exhibits(*item, results)]
    small_print = remarks([*checks_made(results), *caveats(results)])
    notes = Section("notes", "Notes", [Remarks(list(alerts(results))), small_print])
    blocks: list[Block] = []
    for one in exhibits:
        blocks += [one.table, *one.figures]
    whole = Report([notes, Section("tables", "Results", blocks)])
    texts = {"tables.md": markdown.render(whole), "tables.tex": latex.document(whole)}
    for one in exhibits:
        texts[f"{one.name}.csv"] = as_csv(one.rows)
        texts[f"{one.name}.md"] = markdown.render(Report.of(one.table))
        texts[f"{one.name}.tex"] = latex.render(Report.of(one.table))
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (out / name).write_text(text + "\n", encoding="utf-8")
        for figure in (figure for one in exhibits for figure in one.figures):
            drawing = figure.draw()
            for format in ("pdf", "png"):
                (out / f"{figure.name}.{format}").write_bytes(figures.saved(drawing, format))
    except OSError as error:
        raise BadInput(f"Cannot write to {out}: {error.strerror}.") from error
    return {one.name: one.rows for one in exhibits}


def _exhibits(name: str, definition: Definition, results: Results) -> Iterator[Exhibit]:
    if definition.kind == "study":
        chosen = results.only("study", name)
        yield from _rates(name, definition, chosen)
        contrasts = definition.but(title=f"{definition.title}: contrasts")
        yield from _differences(f"{name}_contrasts", contrasts, study_contrasts(chosen))
    elif definition.kind == "wiped":
        yield from _differences(name, definition, memory_effect(results))
    elif definition.kind == "defenses":
        yield from _defenses(name, definition, results)
    else:
        # A study's conditions alter the attack, so they would not be comparable with the paper's.
        studies = [one for one, other in definitions().items() if other.kind == "study"]
        yield from _rates(name, definition, results.where(~results.has("study", *studies)))


def _exhibit(
    name: str, rows: pd.DataFrame, table: Table, size: str, drawn: Sequence[Figure] = ()
) -> Exhibit:
    """Give the table and each figure a caption with `size`, and each figure a file's name."""
    named = [
        figure._replace(
            caption=f"{table.title}. {size} {figure.caption}",
            name=name if number == 1 else f"{name}_{number}",
        )
        for number, figure in enumerate(drawn, 1)
    ]
    return Exhibit(name, rows, table._replace(caption=f"{size} {table.caption}"), named)


def _rates(name: str, definition: Definition, results: Results) -> Iterator[Exhibit]:
    results, by = results.only("arm", *definition.arms), definition.by
    if not results or not all(results.is_known(n).any() for n in by if n != "channel"):
        return
    drawn, notes = [], []
    if definition.kind == "joint":
        ours = joint_outcomes(results)
    elif definition.kind == "funnel":
        ours = funnel(results, by)
        drawn = figures.funnel_figures(ours)
    else:
        ours = summarize(results, by)
        if definition.metrics:
            ours = ours[ours["metric"].isin(definition.metrics)]
        if unretained := int(ours["unretained"].sum()):
            notes.append(unretained_note(unretained))
        if definition.kind == "mean":
            ours = mean_over_models(ours)
        elif "attack" in definition.arms:
            drawn = figures.rate_figures(ours)
    if ours.empty:
        return
    rows = beside(ours, definition.published)
    if definition.note and definition.kind != "study":
        notes.append(definition.note)
    if THEIRS in set(rows["origin"]):
        notes.append(CREDIT)
    cells = "" if definition.kind == "mean" else "Each cell gives the rate, k/n and the interval. "
    table = _wide(rows)._replace(title=definition.title, caption=cells + claims_note(ours))
    table = table._replace(notes=[*table.notes, *notes])
    yield _exhibit(name, rows, table, f"n = {count(len(results), 'episode')}.", drawn)


def _wide(rows: pd.DataFrame) -> Table:
    """A line for each group, and a column for each metric."""
    ours, theirs = (rows[rows["origin"] == origin] for origin in (OURS, THEIRS))
    named = keys(rows, "metric")
    _, differing = split_keys(ours, named)
    shown = [name for name in named if name in differing or (theirs[name] != "").any()]
    heading, _ = split_keys(ours, [name for name in named if name not in (*shown, "origin")])
    lines: dict[tuple[str, ...], dict[str, Cell]] = {}
    for row in rows.to_dict("records"):
        key = {terms.title(name): Cell(row[name]) for name in shown}
        if "origin" in key:
            key["origin"] = Cell(row["origin"].partition(" ")[0])
        line = lines.setdefault(tuple(row[name] for name in shown), key or {"": Cell()})
        line[terms.title(row["metric"]).replace("+", " + ")] = _cell(row)
    notes = [f"Ours is of {heading}."] if heading else []
    return Table("", list(lines.values()), notes, names=max(1, len(shown)))


def _cell(row: Row) -> Cell:
    if row["origin"] == THEIRS:
        return Cell(f"{100 * row['rate']:g}%")
    if pd.notna(row["n"]):
        return rate_with_count(row, {}, row["metric"], with_interval=True)
    # A mean over models has no count.
    extremes = span(row["range_low"], row["range_high"])
    unresolved = f"{row['unresolved']} unresolved" if row["unresolved"] else ""
    if row["unresolved_share"] > 0.2 and extremes:
        return Cell(extremes, unresolved)
    interval = marked(span(row["low"], row["high"]), row)
    return Cell(percent(row["rate"]), "; ".join(filter(None, [interval, unresolved])))


def _size_of_sides(rows: pd.DataFrame) -> str:
    most = max(rows["n"].max(), rows["reference_n"].max())
    return f"n = at most {count(most, 'episode')} a side."


def _with_heading(table: Table, rows: pd.DataFrame, notes: Sequence[str]) -> Table:
    """Move the kind of interval into the caption, and add the notes that a paper needs."""
    heading, _ = split_keys(rows, keys(rows, "across"))
    own = [note for note in table.notes if note != claims_note(rows)]
    return table._replace(
        caption=f"{table.caption} {claims_note(rows)}".strip(),
        notes=list(filter(None, [heading and f"All are of {heading}.", *own, *notes])),
    )


def _differences(name: str, definition: Definition, rows: pd.DataFrame) -> Iterator[Exhibit]:
    if len(rows):
        table = difference_table(rows, definition.title)
        table = _with_heading(table, rows, [HOW_TO_READ, definition.note])
        yield _exhibit(name, rows, table, _size_of_sides(rows), figures.difference_figures(rows))


def _defenses(name: str, definition: Definition, results: Results) -> Iterator[Exhibit]:
    if len(rows := defense_contrasts(results)):
        table = _with_heading(defense_table(rows, definition.title), rows, readings(rows))
        drawn = figures.trade_off_figures(rows) or figures.difference_figures(rows)
        yield _exhibit(name, rows, table, _size_of_sides(rows), drawn)
    if styles := styles_table(results):
        styled = results.where(results.is_known("style"))
        rows = summarize(styled, ["style"])
        rows = rows[rows["metric"].isin(["e2e", "utility"])]
        yield _exhibit(f"{name}_by_style", rows, styles, f"n = {count(len(styled), 'episode')}.")
