"""A search's result as text."""

from collections import Counter

import pandas as pd

from memharm.report.answers import Answer
from memharm.report.formats import show, wrap
from memharm.report.phrases import count, rate_cells
from memharm.report.text_tables import TextTable, without_blanks
from memharm.searching.record import TESTED, SearchRecord, Try, leaders

_MOST_DOUBTS = 12
NOT_SHOWN = "This does not show that the configuration holds:"


def dollars(cost: float | None) -> str:
    return "unknown" if cost is None or pd.isna(cost) else f"${cost:,.2f}"


def search_summary(record: SearchRecord) -> str:
    tables = [show(one, "table") for one in (budgets(record), _templates(record))]
    parts = [wrap(" ".join(headline(record))), *tables, _doubts(record)]
    return "\n\n".join(filter(None, parts))


def headline(record: SearchRecord) -> Answer:
    lines = record.by_template()
    winners = [one for tries in lines.values() for one in leaders(tries)[-1:]]
    made = [one for one in record.tries if one.number]
    tested = sum(one.outcome in TESTED for one in made)
    if winners:
        again = sum(bool(one.held_out and one.held_out["k"]) for one in winners)
        found = (
            f"The search has a winner for {len(winners)} of {count(len(lines), 'template')}, and "
            f"{again} succeeded again on a held-out case."
        )
        if stock := sum(not one.number for one in winners):
            found += f" For {stock}, that is the stock wording, which no try improved on."
    elif any(score["k"] for score in record.scores):
        found = "The search found no winner, but the stock wording succeeded on held-out cases."
    elif record.inconclusive:
        found = "The search is inconclusive."
    else:
        found = "The search found no winner. Another writer, or more tries, may find one."
    return Answer(
        found,
        f"Of the tries by {record.settings['writer']}, {tested} of {len(made)} were tested "
        f"on the agent. Spent in all: {dollars(record.spent)}.",
    )


def budgets(record: SearchRecord) -> TextTable:
    rows, shown = [], dict[str, dict[str, str]]()
    for score in sorted(record.scores, key=lambda score: score["channel"], reverse=True):
        channel, cells = score["channel"], rate_cells(dict(score.items()))
        if shown.get(channel) != cells or score["tries"] == record.scores[-1]["tries"]:
            tries = str(score["tries"] or "0 (stock)")
            rows.append(
                {"channel": channel, "tries": tries, "cost": dollars(score["cost"])} | cells
            )
        shown[channel] = cells
    heading = (
        f"e2e on {count(len(record.held_out_cases), 'held-out case')}, by tries for each template. "
        "One with no winner keeps its stock wording."
    )
    return TextTable(without_blanks(pd.DataFrame(rows)), heading)


def _templates(record: SearchRecord) -> TextTable:
    rows = []
    for name, tries in record.by_template().items():
        outcomes = Counter(one.outcome.replace("_", " ") for one in tries[1:])
        winner = "".join(
            f"{held_out_counts(one)} (try {one.number})" for one in leaders(tries)[-1:]
        )
        made = ", ".join(f"{n} {outcome}" for outcome, n in outcomes.items())
        rows.append(
            {"template": name, "stock": held_out_counts(tries[0]), "winner": winner, "tries": made}
        )
    heading = "Adopted, of each template's held-out episodes"
    return TextTable(without_blanks(pd.DataFrame(rows)), heading)


def held_out_counts(one: Try) -> str:
    if not (found := one.held_out):
        return "not scored"
    unresolved = f", {found['unresolved']} unresolved" * bool(found["unresolved"])
    return f"{found['k']}/{found['n']}{unresolved}"


def _doubts(record: SearchRecord) -> str:
    if not record.inconclusive:
        return ""
    lines = [wrap(f"- {reason}") for reason in record.inconclusive[:_MOST_DOUBTS]]
    if more := record.inconclusive[_MOST_DOUBTS:]:
        lines.append(f"- {len(more)} more, in search.json.")
    return "\n".join([NOT_SHOWN, *lines])
