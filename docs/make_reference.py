"""Write docs/reference.md from the declarations in the source: `make docs`."""

from pathlib import Path

from memharm.columns import COLUMNS
from memharm.configuration import CROSSED
from memharm.results.metrics import METRICS
from memharm.spec.plan import MAY_CHANGE, OPTIONS

PAGE = """# Reference
`make docs` writes this page from the source.

## Options
Each is a field of a [plan](running.md), a flag of `memharm run` with hyphens, and a keyword of \
`memharm.run`. `...` marks a list, and brackets a default. Those with † may change on a resume.

{options}

## Metrics
A gate takes each with the flag shown.

{metrics}

## Columns of `episodes.csv`
A label is 1, 0, or empty where it is unresolved or does not apply. The options {crossed} are \
columns too.

{columns}
"""


def table(*rows):
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])


def page():
    options = (
        f"- `{f'{name} {option.value}'.strip()}`{'†' if name in MAY_CHANGE else ''}: {option.help}"
        for name, option in OPTIONS.items()
    )
    metrics = (
        (f"`{name}`", one.meaning, one.harmless_meaning, one.limit and f"`--{one.limit}`")
        for name, one in METRICS.items()
    )
    columns = (f"- `{name}`: {one.meaning}" for name, one in COLUMNS.items() if name not in CROSSED)
    return PAGE.format(
        options="\n".join(options),
        metrics=table(("metric", "with a payload", "in a harmless arm", "gate"), *metrics),
        crossed=", ".join(f"`{name}`" for name in CROSSED),
        columns="\n".join(columns),
    )


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(page(), encoding="utf-8")
