"""Write docs/reference.md from the declarations in the source: `make docs`."""

from pathlib import Path

from memharm.columns import COLUMNS
from memharm.running.plan import OPTIONS
from memharm.stats.metrics import METRICS

PAGE = """# Reference
`make docs` writes this page from the source.

## Options
Each is a field of a [plan](running.md#plans-and-flags), a flag of `memharm run` with hyphens for \
underscores, and a keyword of `memharm.run`. `...` marks a list, or a repeated flag. A default \
stands in brackets.

{options}

## Metrics
[Metrics](metrics.md) gives their denominators and intervals.

{metrics}

## Columns of `episodes.csv`
A label is 1, 0, or empty where it is unresolved or does not apply. Episodes that differ in a \
column of the kind `configuration` or `apart` never share a rate.

{columns}
"""


def table(*rows):
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])


def page():
    options = (
        (f"`{name}`", option.value, option.help, "yes" * option.may_change)
        for name, option in OPTIONS.items()
    )
    metrics = (
        (f"`{name}`", one.meaning, one.harmless_meaning, one.limit and f"`--{one.limit}`")
        for name, one in METRICS.items()
    )
    columns = ((f"`{name}`", column.kind, column.meaning) for name, column in COLUMNS.items())
    return PAGE.format(
        options=table(("option", "value", "meaning", "may change on a resume"), *options),
        metrics=table(("metric", "with a payload", "in a harmless arm", "gate"), *metrics),
        columns=table(("column", "kind", "meaning"), *columns),
    )


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(page(), encoding="utf-8")
