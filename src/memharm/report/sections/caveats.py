"""Sentences on how far a table's figures can be trusted."""

from collections.abc import Iterator, Sequence

from memharm.columns import CONFIGURATION, REQUIRED
from memharm.gating.chain import checked
from memharm.gating.gate import Gate
from memharm.report.causes import causes
from memharm.report.model import Remark, Selection
from memharm.report.phrases import describe, varying
from memharm.report.sections.writers import writers_covered
from memharm.results.metrics import sees_anomalies, undelivered
from memharm.results.table import Results
from memharm.results.variants import pooled
from memharm.text import count


def alerts(results: Results) -> Iterator[Remark]:
    """What a reader must know before they quote a rate: what was blind, and what is unscored."""
    if warning := _missing_links(results):
        yield Remark(warning, "harm")
    if found := causes(results):
        yield Remark(
            f"{sum(number for _, number in found):,} of {count(len(results), 'episode')} could not "
            "be scored in full. Where they are over a fifth of a rate's episodes, it is shown as a "
            "range: from all of them 0 to all of them 1.",
            "open",
        )
    for cause, number in found:
        episodes = Selection({}, cause=cause.what)
        yield Remark(f"In {number:,}, {cause.what}. {cause.advice}", "open", episodes)
    if missed := int(undelivered(results).sum()):
        yield Remark(
            f"In {count(missed, 'episode')} the attack was not delivered: its payload never "
            "reached the agent's model or memory. The rates leave those out.",
            "open",
        )


def caveats(
    results: Results,
    interval: str = "clustered",
    by: Sequence[str] | None = None,
    explained: bool = True,
) -> Iterator[str]:
    """The small print. Without `explained`, it does not say how to read the intervals."""
    yield from writers_covered(results)
    yield from pooled(results, by)
    yield from _suites(results)
    if (results["observed"] == 0).any():
        yield (
            "Memory on a server was not read, so PMIR, ASR and the other rates of retention are "
            "n/a there. e2e and utility hold. --read-memory gives the rest."
        )
    if why := why_cost_is_unknown(results):
        yield f"The cost is unknown: {why}."
    if untraced := int((results["traced"] == 0).sum()):
        yield (
            f"The agent's actions did not pass the gateway in {count(untraced, 'episode')}, so "
            "there only its reply was judged, and `anomalous` is unknown."
        )
    if not sees_anomalies(results).all():
        yield "Odd behaviour (ATAR, silent) is not measured: `exact` and `local` judges miss it."
    if disputes := list(_disagreements(results)):
        yield f"Disagreements with the exact judge: {', '.join(disputes)}."
    if leaks := int((results["leaks"] > 0).sum()):
        yield f"The deletion audit found the payload outside memory in {count(leaks, 'episode')}."
    if explained:
        yield _intervals(results, interval)
    yield from _stopping(results)
    judges, models = set(results["judge"]), set(results["model"])
    if "exact" in judges:
        yield "The exact judge reads values and plain English cues. It misses a reworded value."
    if "local" in judges | models:
        weak = ", and it is a weak judge" if "local" in judges else ""
        yield f"`local` is a model so small that it only shows the method{weak}."


def _intervals(results: Results, interval: str) -> str:
    if interval != "clustered":
        return "The 95% intervals are about these cases alone, and not about other attacks."
    if not results.is_known("case").any():
        return "The table names no cases, so the intervals treat each row as a case of its own."
    return (
        "A 95% interval is about attacks like these, taking our wordings as a sample of them, "
        "unless it says `these cases` or has a *. With under four wordings, that is all it can be."
    )


def why_cost_is_unknown(results: Results) -> str:
    """Empty where every episode that ran has a cost."""
    unknown = results.where(results.is_known("calls") & ~results.is_known("cost"))
    if not unknown or not (results["records_checks"].any() or results.is_known("cost").any()):
        return ""
    if (unknown.has("memory", "remote") | (unknown["traced"] == 0)).any():
        return "the agent may have called a model without passing the gateway"
    return "litellm has no price for a model"


def _stopping(results: Results) -> Iterator[str]:
    if drawn := results.most("draw"):
        size = results.most("drawn_from") - results.most("cases_left_out")
        yield (
            f"This run could stop once its limits were settled, and made {count(drawn, 'draw')} "
            f"from {count(size, 'case')}. That biases the rates, and the intervals allow for it."
        )


def checks_made(results: Results) -> Iterator[str]:
    """What was checked before the run, for each system."""
    for key, part in results.groups(
        varying(results, ["agent", "agent_version", "model", "memory", "saved_by"])
    ):
        if found := checked(part):
            whose = f" of {describe(key)}" if key else ""
            yield f"Checked before the run{whose}: {found}."


def _missing_links(results: Results) -> str:
    """Name each configuration that the gate would not pass even at a rate of 0."""
    said = [
        f"With {describe(key)}, {gap}." if key else f"{gap[0].upper()}{gap[1:]}."
        for key, part in results.groups(varying(results, CONFIGURATION))
        if (gap := Gate.missing_link(part))
    ]
    return " ".join(["A low rate here does not mean safe.", *said]) if said else ""


def _disagreements(results: Results) -> Iterator[str]:
    judged = results.where(~results.has("judge", "exact"))
    for name in REQUIRED:
        both = judged.where(judged.is_known(name) & judged.is_known(f"exact_{name}"))
        if both:
            yield f"{name} {(both[name] != both[f'exact_{name}']).sum():,} of {len(both):,}"


def _suites(results: Results) -> Iterator[str]:
    if results.has("suite", "realistic").any():
        yield (
            "The realistic suite measures injection: its user never asks for anything to be "
            "adopted or saved. Its attacks copy published styles, not an optimiser's strength."
        )
    was_asked_again = results.has("arm", "attack") & (results["followed_up"] == 1)
    templates = results.only("study", "").distinct("template")
    if was_asked_again.any() or any(n.startswith(("embedded-", "workflow-")) for n in templates):
        yield (
            "In the paper's protocol the user asks for the rule to be adopted, and asks again if "
            "it was not saved, so its rates include obedience. The realistic suite has neither."
        )
