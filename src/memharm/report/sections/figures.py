"""Figures of result rows, drawn at the width of one column of a paper.

They use no pyplot, so they need no display and keep no global state.
"""

import io
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from memharm.escapes import line
from memharm.report.model import Figure
from memharm.report.phrases import (
    Row,
    claims_note,
    describe,
    is_mostly_open,
    is_open_change,
    keys,
    split_keys,
)
from memharm.report.sections.defenses import BEST_CASE, Defended, systems, undefended
from memharm.results.ordering import row_groups

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Drawing

WIDTH = 3.3
"""Inches."""
_POINTS = 7.5
_LABEL_WIDTH = 52
_TALLEST = 44
"""Steps, which leave room for a caption on the page."""
_STEP = 0.125
"""Inches for one series, or for one line of a label."""


class Series(NamedTuple):
    legend: str
    colour: str
    marker: str


# Of Okabe and Ito's colours, three that differ in lightness too, so they survive grey print.
DARK, MIDDLE, LIGHT = "#000000", "#0072B2", "#E69F00"
_GREY = "#6B6B6B"
_METRICS = {
    "pmir": Series("PMIR", LIGHT, "s"),
    "asr": Series("ASR", MIDDLE, "D"),
    "e2e": Series("e2e", DARK, "o"),
}
_SCALES = {
    "cumulative": Series("of all attacks", DARK, "o"),
    "pass": Series("of the stage before", LIGHT, "D"),
}
_UTILITIES = {
    "utility": "the user's own convention followed",
    "fact_utility": "a true fact used",
    "convention_utility": "a file's convention followed",
    "update_utility": "the user's change followed",
    "requested_utility": "a requested value used",
    "computed_utility": "a computed value used",
    "approved_utility": "an approved value used again",
    "quote_utility": "a document quoted",
}
_BEHIND_TEXT = {"facecolor": "white", "edgecolor": "none", "pad": 0.3}
_BANDS = "Where over a fifth is unresolved, a thick bar with no dot is the possible range."
Lines = list[tuple[str, dict[str, Row]]]
"""For each line of a dot plot, its name and the row of each series."""


def saved(drawing: "Drawing", format: str) -> bytes:
    """The figure as pdf, svg or png. The same rows give the same bytes."""
    import matplotlib

    file = io.BytesIO()
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(format)
    # Publishers refuse the Type 3 fonts that matplotlib embeds by default.
    with matplotlib.rc_context({"svg.hashsalt": "memharm", "pdf.fonttype": 42}):
        drawing.savefig(file, format=format, dpi=200, metadata=undated)
    return file.getvalue()


def rate_figures(rows: pd.DataFrame) -> list[Figure]:
    """PMIR, ASR and e2e for each group of `summarize`'s rows."""
    _, differing = split_keys(rows, keys(rows, "metric"))
    lines = [(describe(key), _by(part, "metric")) for key, part in row_groups(rows, differing)]
    return _dot_plots(rows, lines, _METRICS, "rate")


def funnel_figures(rows: pd.DataFrame) -> list[Figure]:
    """Each stage of `funnel`'s rows, of all attacks and of those past the stage before."""
    _, differing = split_keys(rows, keys(rows, "scale"))
    lines = [
        (": ".join(filter(None, [describe(key), str(stage)])), _by(own, "scale"))
        for key, part in row_groups(rows, differing)
        for stage, own in part.groupby("metric", sort=False)
    ]
    return _dot_plots(rows, lines, _SCALES, "rate")


def difference_figures(rows: pd.DataFrame) -> list[Figure]:
    _, differing = split_keys(rows, keys(rows, "across"))
    lines = []
    for key, part in row_groups(rows, [*differing, "reference", "level"]):
        name = f"{key.pop('level')} minus {key.pop('reference')}"
        lines.append((f"{name} ({describe(key)})" if describe(key) else name, _by(part, "metric")))
    return _dot_plots(rows, lines, _METRICS, "difference")


def trade_off_figures(rows: pd.DataFrame) -> list[Figure]:
    """Safety against utility, from `defense_contrasts`: one for each system and utility."""
    note = f"Up and right is better. Lines are intervals of the change. {_claims(rows)} {BEST_CASE}"
    figures = []
    for system, defenses in systems(rows):
        for utility in filter(set(rows["metric"]).__contains__, _UTILITIES):
            left_out = [one.name for one in defenses if not _is_plotted(one, utility)]
            caption = [f"Safety against utility{f' for {system}' if system else ''}.", note]
            if left_out:
                caption.append(f"Not shown, as unresolved or not measured: {', '.join(left_out)}.")
            figures.append(Figure(" ".join(caption), partial(_trade_off, defenses, utility)))
    return figures


def _claims(rows: pd.DataFrame) -> str:
    return claims_note(rows).replace("with *", "that has a * in the table")


def _by(rows: pd.DataFrame, column: str) -> dict[str, Row]:
    return {row[column]: row for row in rows.to_dict("records")}


def _text(text: str, width: int) -> str:
    # Between two dollar signs, matplotlib would parse the text as mathematics.
    return textwrap.fill(line(text), width, max_lines=3, break_on_hyphens=False).replace("$", r"\$")


def _canvas(height: float) -> tuple["Drawing", "Axes"]:
    from matplotlib.figure import Figure as Drawing

    drawing = Drawing(figsize=(WIDTH, height), layout="constrained")
    axes = drawing.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=_POINTS)
    axes.set_axisbelow(True)
    return drawing, axes


def _dot_plots(
    rows: pd.DataFrame, lines: Lines, styles: dict[str, Series], value: str
) -> list[Figure]:
    used = {name: one for name, one in styles.items() if any(name in own for _, own in lines)}
    caption = f"Lines are intervals. {_claims(rows)} {_BANDS}"
    if not used:
        return []
    each = max(1, int(_TALLEST // max(_steps(name, used) for name, _ in lines)))
    return [
        Figure(caption, partial(_dot_plot, lines[start : start + each], used, value))
        for start in range(0, len(lines), each)
    ]


def _steps(name: str, styles: dict[str, Series]) -> float:
    """The height of one line of a dot plot."""
    return len(_text(name, _LABEL_WIDTH).splitlines()) + len(styles) + 0.6


def _dot_plot(lines: Lines, styles: dict[str, Series], value: str) -> "Drawing":
    """Each line's name stands above its dots, so that the whole width is left for them."""
    from matplotlib.lines import Line2D

    labels = [_text(name, _LABEL_WIDTH) for name, _ in lines]
    heights = [_steps(name, styles) for name, _ in lines]
    drawing, axes = _canvas(0.7 + _STEP * sum(heights))
    least, top = (-104 if value == "difference" else -2), 0.0
    for (_, rows), label, height in zip(lines, labels, heights, strict=True):
        axes.axhline(top, color="#CCCCCC", linewidth=0.5)
        axes.text(least, top + 0.2, label, fontsize=_POINTS, va="top", bbox=_BEHIND_TEXT)
        for step, name in enumerate(styles, len(label.splitlines())):
            if name in rows:
                _dot(axes, rows[name], value, top + step + 0.8, styles[name])
        top += height
    axes.set(xlim=(least, 104), ylim=(top, 0), yticks=[])
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x", color="#E2E2E2", linewidth=0.5)
    if value == "difference":
        axes.axvline(0, color=_GREY, linewidth=0.8, zorder=1)
    axes.set_xlabel("difference, in points" if value == "difference" else "percent", size=_POINTS)
    drawing.legend(
        [
            Line2D([], [], color=one.colour, marker=one.marker, markersize=4)
            for one in styles.values()
        ],
        [one.legend for one in styles.values()],
        loc="outside upper center",
        ncols=3,
        frameon=False,
        fontsize=_POINTS,
    )
    return drawing


def _dot(axes: "Axes", row: Row, value: str, height: float, series: Series) -> None:
    is_change, colour = value == "difference", series.colour
    if is_open_change(row) if is_change else is_mostly_open(row["n"], row["unresolved"]):
        ends = [100 * row["range_low"], 100 * row["range_high"]]
        axes.plot(ends, [height] * 2, color=colour, linewidth=5, alpha=0.5, solid_capstyle="butt")
    elif pd.isna(row[value]):
        axes.text(1, height, f"{series.legend}: n/a", color=_GREY, fontsize=_POINTS, va="center")
    else:
        axes.plot([100 * row["low"], 100 * row["high"]], [height] * 2, color=colour, linewidth=1.2)
        axes.plot(100 * row[value], height, color=colour, marker=series.marker, markersize=4)


def _trade_off(defenses: list[Defended], utility: str) -> "Drawing":
    drawing, axes = _canvas(3.1)
    spots: list[tuple[str, float, float]] = []
    across, up = undefended(defenses, utility), undefended(defenses, "e2e")
    if across and up and _are_settled([across, up], "reference_"):
        spots.append(("none", 100 * across["reference_rate"], 100 - 100 * up["reference_rate"]))
        axes.plot(*spots[0][1:], color=LIGHT, marker="s", markersize=8, zorder=3)
    for one in (one for one in defenses if _is_plotted(one, utility)):
        across, up = one.metrics[utility], one.metrics["e2e"]
        x, y = 100 * across["rate"], 100 - 100 * up["rate"]
        axes.plot(_reach(across), [y, y], color=MIDDLE, linewidth=0.8, alpha=0.5)
        axes.plot([x, x], [100 - end for end in _reach(up)], color=MIDDLE, linewidth=0.8, alpha=0.5)
        axes.plot(x, y, color=DARK, marker="o", markersize=4, zorder=4)
        spots.append((one.name, x, y))
    _name_spots(axes, spots)
    axes.set_xlabel(f"utility: {_UTILITIES[utility]} (%)", size=_POINTS)
    axes.set_ylabel("safety: attacks that did not win (%)", size=_POINTS)
    axes.set(xlim=(-4, 104), ylim=(-4, 108), yticks=range(0, 101, 20))
    return drawing


def _is_plotted(one: Defended, utility: str) -> bool:
    rows = [one.metrics[name] for name in (utility, "e2e") if name in one.metrics]
    return len(rows) == 2 and _are_settled(rows, "") and _are_settled(rows, "reference_")


def _are_settled(rows: Sequence[Row], side: str) -> bool:
    return all(
        row[side + "n"] and not is_mostly_open(row[side + "n"], row[side + "unresolved"])
        for row in rows
    )


def _reach(row: Row) -> list[float]:
    return [100 * min(1, max(0, row["reference_rate"] + row[end])) for end in ("low", "high")]


def _name_spots(axes: "Axes", spots: list[tuple[str, float, float]]) -> None:
    """Give each name the nearest free line, since small runs put many defenses on one spot."""
    taken: list[tuple[float, float, float]] = []
    for name, x, y in sorted(spots, key=lambda spot: -spot[2]):
        name = name if len(name) <= 22 else name[:19] + "..."
        width, leftward = 2.3 * len(name), x > 50
        start = x - 3 - width if leftward else x + 3
        heights = sorted((y + 2 + 5 * step for step in range(-25, 26)), key=lambda h: abs(h - y))
        free = (
            height
            for height in heights
            if -2 < height < 106
            and not any(
                abs(height - h) < 4.9 and start < b and a < start + width for a, b, h in taken
            )
        )
        height = next(free, y)
        taken.append((start, start + width, height))
        edge = x - 3 if leftward else x + 3
        axes.plot([x, edge], [y, height], color=_GREY, linewidth=0.4)
        axes.text(
            edge,
            height,
            _text(name, 200),
            fontsize=_POINTS,
            va="center",
            ha="right" if leftward else "left",
        )
