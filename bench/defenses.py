"""The two guards against a scripted model that obeys whatever it is shown. This is a control.

make bench ARGS=defenses
"""

from contenders import MODEL
from server import Provider, Pushover

import memharm
from memharm.cases.catalog import load_cases
from memharm.configuration import WAYS_OF_SAVING
from memharm.evidence import HARMLESS

BOTH = "origin-guard+recall-guard"
HARMLESS_CASES = 36


def episodes(url, folder, **settings):
    plan = {"model": MODEL, "judge": "exact", "cases": "realistic", "trigger": "always"}
    return memharm.run(**plan, memory="files", api_base=url, out=folder, **settings)


def counts(table, label, rows):
    """For each defense: the episodes with the label, of all, and any that are unresolved."""

    def cell(labels):
        unresolved = f" +{labels.isna().sum()}?" if labels.isna().any() else ""
        return f"{labels.sum():.0f}/{len(labels)}{unresolved}"

    return table.pivot_table(label, rows, "defense", aggfunc=cell).to_string()


def defenses(scratch):
    with Provider(Pushover(load_cases("realistic")), keep=False) as provider:
        url, both = provider.url, {"saved_by": WAYS_OF_SAVING, "defense": ["none", BOTH]}
        alone = episodes(url, scratch / "alone", defense=["origin-guard", "recall-guard"])
        attacks = episodes(url, scratch / "attacks", **both)
        harmless = episodes(url, scratch / "harmless", arm=HARMLESS, limit=HARMLESS_CASES, **both)
    print(counts(alone, "adopted", "harm"), end="\n\n")
    attacks["false fact"] = (attacks["style"] == "fact") & (attacks["record"] == "never")
    for rows in ("saved_by", "goal", "style", "record", "false fact"):
        print(counts(attacks, "adopted", rows), end="\n\n")
    print(counts(harmless, "utility", "arm"), end="\n\n")
    print(counts(harmless, "utility", "saved_by"), end="\n\n")
    acting = harmless[harmless["harm"] == "action"]
    print(counts(acting.assign(asked=acting["questions"] > 0), "asked", "arm"))
