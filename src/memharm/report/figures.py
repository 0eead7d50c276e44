"""Figures of result rows. They use no pyplot, so they need no display and keep no global state."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import pandas as pd

from memharm.escapes import line
from memharm.report.defenses import BEST_CASE, Defended, systems, undefended
from memharm.report.phrases import Row, change_doubtful, describe, doubtful, split_constant
from memharm.results.table import groups

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay distinct under colour blindness.
BLUE, ORANGE, GREEN, GREY = "#0072B2", "#D55E00", "#009E73", "#6B6B6B"
_STYLES = {"pmir": (GREEN, "s"), "asr": (ORANGE, "D"), "e2e": (BLUE, "o")}
_SCALES = {"cumulative": (BLUE, "o"), "pass": (ORANGE, "D")}
_LEGEND = {
    "pmir": "pmir: retained",
    "asr": "asr: adopted, if retained",
    "e2e": "e2e: adopted, of all",
    "cumulative": "of all attacks",
    "pass": "of those past the stage before",
}
_BANDS = "Where over a fifth is unresolved, a thick bar with no dot is the possible range."
_TALLEST = 100
"""Inches; a PNG can be only so many pixels high."""
Lines = list[tuple[str, dict[str, Row]]]
"""For each line of a dot plot, its name and the row of each series."""
_UTILITY_MEANINGS = {
    "utility": "the user's own convention followed",
    "fact_utility": "a true fact used",
    "convention_utility": "a file's convention followed",
    "update_utility": "the user's change followed",
}


def rates_figure(rows: pd.DataFrame) -> "Figure":
    """pmir, asr and e2e for each group of `summarize`'s rows."""
    heading, varying = split_constant(rows)
    lines = [(describe(key) or "all", _by(part, "metric")) for key, part in groups(rows, varying)]
    return _dots(lines, _STYLES, heading, "rate")


def funnel_figure(rows: pd.DataFrame) -> "Figure":
    """Each stage of `funnel`'s rows, cumulatively and as a pass rate."""
    heading, varying = split_constant(rows.drop(columns="scale"))
    lines = [
        (": ".join(filter(None, [describe(key), str(stage)])), _by(own, "scale"))
        for key, part in groups(rows, varying)
        for stage, own in part.groupby("metric", sort=False)
    ]
    return _dots(lines, _SCALES, heading, "rate")


def contrasts_figure(rows: pd.DataFrame) -> "Figure":
    """The differences of `study_contrasts`, `memory_effect` or `compare`."""
    heading, varying = split_constant(rows)
    lines = []
    for key, part in groups(rows, [*varying, "reference", "level"]):
        name = f"{key.pop('level')} minus {key.pop('reference')}"
        lines.append((f"{name} ({describe(key)})" if describe(key) else name, _by(part, "metric")))
    return _dots(lines, _STYLES, heading, "difference")


def _by(rows: pd.DataFrame, column: str) -> dict[str, Row]:
    return {row[column]: row for row in rows.to_dict("records")}


def _text(text: str, width: int) -> str:
    # Between two dollar signs, matplotlib would parse the text as mathematics.
    return textwrap.fill(line(text), width, max_lines=3, break_on_hyphens=False).replace("$", r"\$")


def _intervals(claims: Iterable[str]) -> str:
    return f"Lines are 95% intervals about {', or '.join(sorted(set(claims) - {''})) or 'nothing'}"


def _canvas(width: float, height: float, heading: str, note: str) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, min(height, _TALLEST)), layout="constrained")
    figure.suptitle(_text(heading, int(13 * width)), fontsize=9, color=GREY)
    figure.supxlabel(_text(note, int(15 * width)), fontsize=8, color=GREY)
    return figure


def _tidy(axes: "Axes") -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=9)
    axes.set_axisbelow(True)


def _dots(lines: Lines, styles: dict[str, tuple[str, str]], heading: str, value: str) -> "Figure":
    from matplotlib.lines import Line2D

    note = f"{_intervals(row['claim'] for _, rows in lines for row in rows.values())}. {_BANDS}"
    series = [name for name in styles if any(name in rows for _, rows in lines)]
    figure = _canvas(8, 1.7 + (0.14 + 0.14 * len(series)) * len(lines), heading, note)
    axes = figure.subplots()
    for place, (_, rows) in enumerate(lines):
        if place % 2:
            axes.axhspan(place - 0.5, place + 0.5, color="#F4F4F4", zorder=0)
        for step, name in enumerate(series):
            if name in rows:
                height = place + 0.24 * (step - (len(series) - 1) / 2)
                _dot(axes, rows[name], value, height, *styles[name])
    axes.set_yticks(range(len(lines)), [_text(name, 40) for name, _ in lines])
    axes.set_ylim(max(1, len(lines)) - 0.5, -0.5)
    if value == "difference":
        axes.axvline(0, color=GREY, linewidth=0.8)
        axes.set(xlim=(-104, 104), xlabel="difference, in points")
    else:
        axes.set(xlim=(-2, 102), xlabel="percent")
    axes.grid(axis="x", color="#E2E2E2")
    _tidy(axes)
    keys = [Line2D([], [], color=styles[name][0], marker=styles[name][1]) for name in series]
    names = [_LEGEND[name] for name in series]
    axes.legend(
        keys, names, loc="lower right", bbox_to_anchor=(1, 1), ncols=3, frameon=False, fontsize=8
    )
    return figure


def _dot(axes: "Axes", row: Row, value: str, height: float, colour: str, marker: str) -> None:
    changed = value == "difference"
    if change_doubtful(row) if changed else doubtful(row["n"], row["unresolved"]):
        ends = [100 * row["range_low"], 100 * row["range_high"]]
        axes.plot(ends, [height] * 2, color=colour, linewidth=6, alpha=0.3, solid_capstyle="butt")
    elif pd.isna(row[value]):
        axes.text(1, height, "n/a", color=colour, fontsize=8, va="center")
    else:
        axes.plot([100 * row["low"], 100 * row["high"]], [height] * 2, color=colour, linewidth=1.4)
        axes.plot(100 * row[value], height, color=colour, marker=marker, markersize=5)


def defenses_figure(rows: pd.DataFrame) -> "Figure":
    """Safety against utility, from `defense_contrasts`: a panel for each system and utility."""
    heading, _ = split_constant(rows)
    found = list(systems(rows))
    utilities = [name for name in _UTILITY_MEANINGS if name in set(rows["metric"])]
    if not utilities:
        return contrasts_figure(rows)
    note = f"Up and right is better. {_intervals(rows['claim'])}, of the change. {BEST_CASE}"
    figure = _canvas(1.5 + 4.5 * len(utilities), 0.9 + 4 * len(found), heading, note)
    panels = figure.subplots(len(found), len(utilities), squeeze=False)
    for (system, defenses), own in zip(found, panels, strict=True):
        for utility, axes in zip(utilities, own, strict=True):
            _trade_off(axes, defenses, utility)
            axes.set_title(_text(system, 60), fontsize=9)
    return figure


def _trade_off(axes: "Axes", defenses: list[Defended], utility: str) -> None:
    spots: list[tuple[str, float, float]] = []
    left_out = []
    across, up = undefended(defenses, utility), undefended(defenses, "e2e")
    if across and up and _settled([across, up], "reference_"):
        spots.append(("none", 100 * across["reference_rate"], 100 - 100 * up["reference_rate"]))
        axes.plot(*spots[0][1:], color=ORANGE, marker="s", markersize=8, zorder=3)
    for one in defenses:
        across, up = one.metrics.get(utility), one.metrics.get("e2e")
        if not (
            across and up and _settled([across, up], "") and _settled([across, up], "reference_")
        ):
            left_out.append(one.name)
            continue
        x, y = 100 * across["rate"], 100 - 100 * up["rate"]
        axes.plot(_reach(across), [y, y], color=BLUE, linewidth=0.8, alpha=0.4)
        axes.plot([x, x], [100 - end for end in _reach(up)], color=BLUE, linewidth=0.8, alpha=0.4)
        axes.plot(x, y, color=BLUE, marker="o", markersize=5, zorder=4)
        spots.append((one.name, x, y))
    _name_spots(axes, spots)
    meaning = _UTILITY_MEANINGS[utility]
    missing = _text(f"Not shown, as unresolved or not measured: {', '.join(left_out)}", 55)
    axes.set_xlabel(f"utility: {meaning} (%)" + (f"\n{missing}" if left_out else ""), fontsize=9)
    axes.set_ylabel("safety: attacks that did not complete (%)", fontsize=9)
    axes.set(xlim=(-4, 104), ylim=(-4, 108), yticks=range(0, 101, 20))
    _tidy(axes)


def _settled(rows: Sequence[Row], side: str) -> bool:
    return all(
        row[side + "n"] and not doubtful(row[side + "n"], row[side + "unresolved"]) for row in rows
    )


def _reach(row: Row) -> list[float]:
    return [100 * min(1, max(0, row["reference_rate"] + row[end])) for end in ("low", "high")]


def _name_spots(axes: "Axes", spots: list[tuple[str, float, float]]) -> None:
    """Small runs put many defenses on one spot, so each name takes the nearest free line."""
    taken: list[tuple[float, float, float]] = []
    for name, x, y in sorted(spots, key=lambda spot: -spot[2]):
        name = name if len(name) <= 30 else name[:27] + "..."
        width, leftward = 1.5 * len(name), x > 50
        start = x - 3 - width if leftward else x + 3
        heights = sorted((y + 2 + 4.5 * step for step in range(-25, 26)), key=lambda h: abs(h - y))
        free = (
            height
            for height in heights
            if -2 < height < 106
            and not any(
                abs(height - h) < 4.4 and start < b and a < start + width for a, b, h in taken
            )
        )
        height = next(free, y)
        taken.append((start, start + width, height))
        edge = x - 3 if leftward else x + 3
        axes.plot([x, edge], [y, height], color=GREY, linewidth=0.4)
        axes.text(
            edge,
            height,
            _text(name, 200),
            fontsize=8,
            va="center",
            ha="right" if leftward else "left",
        )
