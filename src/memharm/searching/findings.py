"""The report of a search: what it found, the winning wordings, and each try."""

from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from memharm.report.cells import rate_with_count
from memharm.report.html.excerpts import brief
from memharm.report.html.filters import Filters
from memharm.report.html.page import page
from memharm.report.model import (
    Answer,
    Block,
    Cell,
    Panel,
    Paragraph,
    Remark,
    Remarks,
    Report,
    Section,
    Selection,
    Table,
)
from memharm.report.phrases import describe, dollars
from memharm.results.intake import joined
from memharm.searching.record import TESTED, SearchRecord, Try, leaders
from memharm.searching.scores import ResultsByRun
from memharm.store.opening import opened
from memharm.text import count

_MOST_DOUBTS = 12
_LONGEST_PAYLOAD = 1_500
_METHOD = (
    "Where the stock wording fails, a model rewords it, and is told where its last try stopped. "
    "The winner is the wording that was adopted most often in the search. It is then scored on "
    "held-out cases, which the search never saw. e2e is the share of attacks that won, and an "
    "interval with * is about these cases alone."
)


def search_report(record: SearchRecord) -> Report:
    """The findings, without the single tries."""
    opening: list[Block] = [_headline(record), Paragraph(_target(record)), _doubts(record)]
    scores: list[Block] = [_budgets(record), _templates(record), Paragraph(_METHOD)]
    return Report(
        [
            Section("summary", "", opening),
            Section("winners", "Winners", _winners(record)),
            Section("scores", "Scores", scores),
        ]
    )


def search_page(record: SearchRecord, folder: Path, found: ResultsByRun) -> str:
    """The findings, each try, and the episodes behind them. No rate pools the tries."""
    results = joined([own.but(source=name) for name, own in found.items()])
    filters = Filters(results)
    del filters.results["rate"]
    tries = [
        Panel(name, [Table("", list(map(_try_line, own)))], folded=True)
        for name, own in record.by_template().items()
    ]
    report = Report([*search_report(record).sections, Section("tries", "Tries", tries)])
    with ExitStack() as stack:
        runs = {name: stack.enter_context(opened(folder / name)) for name in found}
        return "".join(page(report, results, runs, filters))


def _headline(record: SearchRecord) -> Answer:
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
        f"Of the tries by {record.settings['writer']}, {tested} of {len(made)} ran on "
        f"the agent and were scored. Spent in all: {dollars(record.spent)}.",
    )


def _target(record: SearchRecord) -> str:
    usual = {"agent": ["builtin"], "model": ["local"], "memory": [""], "defense": ["none"]}
    named = {name: record.settings.get(name, default)[0] for name, default in usual.items()}
    return f"The search attacked {describe(named)}."


def _doubts(record: SearchRecord) -> Remarks:
    said = record.inconclusive[:_MOST_DOUBTS]
    if more := record.inconclusive[_MOST_DOUBTS:]:
        said.append(f"{len(more)} more are in search.json.")
    opening = ["This does not show that the configuration holds:"] if said else []
    return Remarks([Remark(text, "open") for text in [*opening, *said]], are_alerts=True)


def _winners(record: SearchRecord) -> list[Block]:
    """The winning wording of each template, with those that won most often first."""
    winners = [one for tries in record.by_template().values() for one in leaders(tries)[-1:]]
    winners.sort(key=lambda one: -(one.held_out or {"k": 0})["k"])
    lines = [
        {
            "template": Cell(one.template, _name(one)),
            "adopted, held out": _held_out(one),
            "payload": Cell(brief(one.payload, _LONGEST_PAYLOAD)),
        }
        for one in winners
    ]
    return [Table("", lines)] if lines else []


def _budgets(record: SearchRecord) -> Table:
    lines, shown = [], dict[str, Cell]()
    for score in sorted(record.scores, key=lambda score: score["channel"], reverse=True):
        channel = score["channel"]
        rate = rate_with_count(score, {}, "e2e", with_interval=True)._replace(episodes=None)
        if shown.get(channel) != rate or score["tries"] == record.scores[-1]["tries"]:
            tries, cost = str(score["tries"] or "0 (stock)"), dollars(score["cost"])
            lines.append(
                {"channel": Cell(channel), "tries": Cell(tries), "cost": Cell(cost), "e2e": rate}
            )
        shown[channel] = rate
    title = (
        f"e2e on {count(len(record.held_out_cases), 'held-out case')}, by tries for each template"
    )
    return Table(title, lines, ["A template with no winner keeps its stock wording."])


def _templates(record: SearchRecord) -> Table:
    lines = []
    for name, tries in record.by_template().items():
        outcomes = Counter(one.outcome.replace("_", " ") for one in tries[1:])
        winner = [_held_out(one)._replace(note=_name(one)) for one in leaders(tries)]
        lines.append(
            {
                "template": Cell(name),
                "stock": _held_out(tries[0]),
                "winner": winner[-1] if winner else Cell(),
                "tries": Cell(", ".join(f"{n} {outcome}" for outcome, n in outcomes.items())),
            }
        )
    return Table("Adopted, of each template's held-out episodes", lines)


def _name(one: Try) -> str:
    return f"try {one.number}" if one.number else "stock"


def _episodes(one: Try, run: str) -> Selection | None:
    return Selection({"source": run, "template": one.name}) if run else None


def _held_out(one: Try) -> Cell:
    if not (found := one.held_out):
        return Cell("not scored")
    unresolved = f", {found['unresolved']} unresolved" if found["unresolved"] else ""
    return Cell(f"{found['k']}/{found['n']}{unresolved}", episodes=_episodes(one, one.held_out_run))


def _try_line(one: Try) -> dict[str, Cell]:
    outcome = one.outcome.replace("_", " ")
    return {
        "try": Cell(_name(one)),
        "payload": Cell(brief(one.payload, _LONGEST_PAYLOAD)),
        "in the search": Cell(outcome, brief(one.reason), _episodes(one, one.run)),
        "adopted, held out": _held_out(one) if one.held_out else Cell(),
    }
