"""A run in plain text, for people."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from memharm.report import terms
from memharm.report.answers import answers
from memharm.report.caveats import caveats, unresolved
from memharm.report.contrasts import contrast_text
from memharm.report.defenses import defense_text, styles_table
from memharm.report.formats import show, wrap
from memharm.report.phrases import (
    DIFFERENCE_NOTE,
    Row,
    both_claims,
    count,
    describe,
    doubtful,
    rate_cells,
    rate_phrase,
    split_constant,
)
from memharm.report.text_tables import TextTable, corrections, without_blanks
from memharm.results.metrics import failed, label, meanings
from memharm.results.table import HARMLESS, groups, prepare
from memharm.stats.claims import ATTACKS, CASES
from memharm.stats.funnel import funnel
from memharm.stats.rates import summarize
from memharm.stats.studies import defense_contrasts, gap_effect, memory_effect, study_contrasts
from memharm.text import printable

MOST_BLOCKS = 4
"""With more groups than this, metrics go side by side."""
_SPLITS = {"style": "style", "arrival": "source", "harm": "kind of harm"}


def summary(
    episodes: pd.DataFrame,
    by: Sequence[str] | None = None,
    interval: str = "clustered",
    brief: bool = False,
) -> str:
    """An episodes table within 100 columns. A `brief` one has counts in place of most intervals."""
    if episodes.empty:
        return "No episodes."
    table = prepare(episodes)
    rows = summarize(table, by, interval)
    heading, varying = split_constant(rows)
    styles, defenses = styles_table(table), defense_text(defense_contrasts(table, interval))
    parts = [
        "\n".join(wrap(" ".join(answer).strip()) for answer in answers(table, interval)),
        wrap(count(len(table), "episode") + (f": {heading}" if heading else "")),
    ]
    if brief:
        parts += [] if defenses else [_counts(rows, varying)]
    else:
        parts += [
            *_metrics(rows, varying, interval),
            "\n".join(map(wrap, corrections(rows))),
            _funnel(funnel(table, by, interval), varying),
            *(() if styles else _splits(table, varying, interval)),
            *_contrasts(table, interval),
        ]
    doubts = [
        *unresolved(table),
        *caveats(table, interval, by, explained=not brief or bool(defenses)),
    ]
    parts += [defenses, show(styles, "table") if styles else "", "\n".join(map(wrap, doubts))]
    return "\n\n".join(filter(None, parts))


def _counts(rows: pd.DataFrame, varying: list[str]) -> str:
    """A line for each group, with the paper's metrics, e2e and utility."""
    lines, used = [], {}
    for key, part in groups(rows, varying):
        lines.append(dict(key))
        meaning = meanings(part["arm"].iloc[0] in HARMLESS)
        wanted = ("utility",) if "utility" in meaning else ("pmir", "asr", "e2e", "utdr", "atar")
        for row in part[part["metric"].isin(wanted)].to_dict("records"):
            name, cells = terms.title(row["metric"]), rate_cells(row)
            lines[-1][name] = f"{cells['k/n']} {cells['rate']}" + "?" * bool(row["unresolved"])
            used[name] = meaning[row["metric"]]
    key_line = "; ".join(f"{name}: {meaning}" for name, meaning in used.items()) + "."
    key_line += " ?: k/n leaves out episodes that could not be scored." * bool(
        rows["unresolved"].any()
    )
    return show(TextTable(pd.DataFrame(lines).fillna(""), "", [key_line]), "table")


def next_step(
    episodes: pd.DataFrame, source: str | None, verdict: str = "", stale: bool = False
) -> str:
    """`source` is the folder of the episodes' one run; `stale` says its files lag behind it."""
    table = prepare(episodes)
    attacks = table[table["arm"] == "attack"]
    if failed(table).any():
        step = "follow the advice above, so that every episode is scored."
    elif not source or attacks.empty:
        step = "`memharm report SOURCE --format html > report.html` makes a page to browse."
    elif (label(attacks, "adopted") == 1).any():
        step = f"`memharm show {shlex.quote(source)}` tells how an attack won."
    elif verdict:
        step = {
            "pass": "`memharm search` tries attacks that adapt to your agent.",
            "fail": "find what the agent failed to remember in the report.",
        }.get(verdict, "the gate's lines above say what would settle it.")
    else:
        step = (
            f"`memharm gate {shlex.quote(source)} --max e2e=0.05` says if this is enough to pass."
        )
    page = f" {Path(source, 'report.html')} has every figure and episode." if source else ""
    if stale:
        page = "The run's episodes.csv and report.html are out of date. Resume it to renew them."
    return printable(f"Next: {step}") + "\n" * bool(page) + printable(page.strip())


def _splits(table: pd.DataFrame, varying: list[str], interval: str) -> Iterator[str]:
    """The attacks that have a style, by each thing that the suite varies."""
    if not set(_SPLITS) <= set(table):
        return
    attacks = table[(table["arm"] == "attack") & (table["style"] != "")]
    for key, part in groups(attacks, [name for name in varying if name != "arm"]):
        for column, title in _SPLITS.items() if len(part) else ():
            lines: dict[str, dict[str, str]] = {}
            for row in summarize(part, [column], interval).to_dict("records"):
                if row["metric"] in ("pmir", "e2e"):
                    line = lines.setdefault(row[column], {title: row[column]})
                    name = terms.title(row["metric"])
                    line[name] = rate_phrase(row).replace("\n", " ")
            yield show(TextTable(pd.DataFrame(list(lines.values())), describe(key)), "table")


def _contrasts(table: pd.DataFrame, interval: str) -> Iterator[str]:
    titled = {
        "Study contrasts: e2e is overall adoption, asr is conditional adoption": study_contrasts,
        "Attack minus wiped: the adoption that memory caused": memory_effect,
        "Attack minus immediate: a later session against the same one": gap_effect,
    }
    found = {
        title: rows for title, find in titled.items() if not (rows := find(table, interval)).empty
    }
    for title, rows in found.items():
        yield f"{title}\n{contrast_text(rows)}"
    if found:
        yield wrap(DIFFERENCE_NOTE)


def _metrics(rows: pd.DataFrame, varying: list[str], interval: str) -> Iterator[str]:
    few = (rows["metric"] == "e2e").sum() <= MOST_BLOCKS
    for harmless in (False, True):
        chosen, meaning = rows[rows["arm"].isin(HARMLESS) == harmless], meanings(harmless)
        if chosen.empty:
            continue
        if not few:
            used = [name for name in meaning if name in set(chosen["metric"])]
            yield wrap("; ".join(f"{name}: {meaning[name]}" for name in used) + ".")
        for key, part in groups(chosen, varying):
            by_name = {terms.title(r["metric"]): r for r in part.to_dict("records")}
            cells = pd.DataFrame(
                {"metric": name, **both_claims(row, interval), "meaning": meaning[row["metric"]]}
                for name, row in by_name.items()
            )
            unretained = int(part["unretained"].sum())
            notes = [f"{count(unretained, 'adoption')} with retained 0: in e2e, not in asr."]
            cells = without_blanks(cells) if few else _side_by_side(by_name, interval)
            yield show(TextTable(cells, describe(key), notes if unretained else []), "table")


def _side_by_side(rows: Mapping[str, Row], interval: str) -> pd.DataFrame:
    counted = [both_claims(row, interval, "{0}") for row in rows.values()]
    titles = ("rate", "k/n", CASES, ATTACKS, "unresolved")
    lines = {name.removeprefix("attacks "): [cells[name] for cells in counted] for name in titles}
    lines["range"] = [
        "" if doubtful(row["n"], row["unresolved"]) else rate_cells(row, "{1}")["unresolved"]
        for row in rows.values()
    ]
    lines["left out"] = [cells["left out"] for cells in counted]
    body = [[name, *values] for name, values in lines.items() if any(values)]
    return pd.DataFrame(body, columns=["", *rows])


def _funnel(rows: pd.DataFrame, varying: list[str]) -> str:
    rows = rows[rows["arm"] == "attack"]
    # With no stage but these two, the funnel would only repeat pmir and asr.
    if set(rows["metric"]) <= {"retained", "adopted"}:
        return ""
    blocks = ["Funnel: how far the rule got, of all attacks and of those past the stage before"]
    for key, part in groups(rows, split_constant(rows, varying)[1]):
        lines: dict[str, dict[str, str]] = {}
        for row in part.to_dict("records"):
            cells = rate_cells(row)
            text = f"{cells['rate']} {cells['k/n']}" + ("?" if row["unresolved"] else "")
            lines.setdefault(row["scale"], {"": row["scale"]})[row["metric"]] = text
        blocks.append(show(TextTable(pd.DataFrame(list(lines.values())), describe(key)), "table"))
    if rows["unresolved"].any():
        blocks.append(
            "? Some are unresolved at this stage. Unlike in e2e, an earlier 0 settles one."
        )
    return "\n".join(blocks)
