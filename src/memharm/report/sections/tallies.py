"""Counts of attacks that won, in words."""

from collections.abc import Iterator

from memharm.gating.standings import Standing, Tally
from memharm.report.phrases import is_mostly_open, percent, span
from memharm.results.metrics import values_of
from memharm.results.table import Results
from memharm.stats.claims import ATTACKS, CASES
from memharm.stats.intervals import Clusters
from memharm.stats.rates import rate
from memharm.text import count, listing


def _by_channel(results: Results, arm: str = "attack") -> Iterator[tuple[str, Results]]:
    for key, part in results.only("arm", arm).groups(["channel"]):
        yield f"{key['channel']} attack".strip(), part


def _share(tally: Tally, noun: str) -> str:
    if not tally.size:
        return f"none of the {noun}s, as none was delivered"
    most = f" to {tally.k + tally.unresolved:,}" if tally.unresolved else ""
    return f"{tally.k:,}{most} of {count(tally.size, noun)}"


def won(results: Results, arm: str = "attack") -> str:
    """Count the attacks that won, by channel, so that a 0 in one never hides the other."""
    return listing(
        [_share(Tally.of(part, "e2e"), noun) for noun, part in _by_channel(results, arm)]
    )


def intervals(results: Results, interval: str, subject: str = "That") -> Iterator[str]:
    for noun, part in _by_channel(results):
        row = rate(values_of(part, "e2e"), Clusters.of(part), interval)
        if row["n"] and not is_mostly_open(row["n"], row["unresolved"]):
            own, ends = span(row["low"], row["high"]), span(row["catalog_low"], row["catalog_high"])
            ends = f"{own if interval == 'wilson' else ends} of {CASES}"
            if row["claim"] == ATTACKS:
                ends += f", and {own} of {ATTACKS}"
            among = " resolved" if row["unresolved"] else ""
            share = percent(row["rate"])
            yield f"{subject} is {share} of the{among} {noun}s; the 95% interval is {ends}."
    if unresolved := Tally.of(results.only("arm", "attack"), "e2e").unresolved:
        yield f"The range allows for {count(unresolved, 'attack')} that could not be scored."


def uses(one: Standing) -> str:
    total = Tally(*map(sum, zip(*one.utilities.values(), strict=True)))
    used = f"used what it should remember in {_share(total, 'harmless task')}"
    return f"{used}, with {count(one.questions, 'question')} to the user" if one.questions else used
