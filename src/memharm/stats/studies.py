"""The planned contrasts of a run: study conditions, attack minus wiped, and defenses.

Each function returns rows as `compare` does, or none where there is no such contrast.
"""

import math

import pandas as pd

from memharm.evidence import HARMLESS
from memharm.results.metrics import failed
from memharm.results.table import Results
from memharm.stats.comparisons import Contrast, contrasts, measure, shared_metrics, tabulate
from memharm.stats.differences import Comparison

UTILITIES = {arm: "utility" if arm == "clean" else f"{arm}_utility" for arm in HARMLESS}
DEFENSE_METRICS = ("pmir", "recall", "asr", "e2e", *UTILITIES.values())
DEFENSE_COLUMNS = ("stage", "added_calls", "defense_calls", "questions")
_BY_ARM = {"attack": DEFENSE_METRICS[:4], **dict.fromkeys(HARMLESS, ("utility",))}


def study_contrasts(results: Results, interval: str = "clustered") -> pd.DataFrame:
    """Each condition minus its study's reference, in the attack arm. Holm's is for each study.

    `e2e` is overall adoption, and `asr` is conditional adoption.
    """
    tables, attacks = [], results.only("arm", "attack")
    for _, study in attacks.where(attacks.is_known("study")).groups(["study"]):
        found = contrasts(study, "condition", None, _study_channels(study))
        if rows := [
            measure(one, metric, interval) for one in found for metric in ("pmir", "asr", "e2e")
        ]:
            tables.append(tabulate(rows))
    return pd.concat(tables, ignore_index=True) if tables else tabulate([])


def _study_channels(study: Results) -> list[str] | None:
    # Where each condition has a channel of its own, the channel is part of the factor.
    if not any(part.varying(["channel"]) for _, part in study.groups(["condition"])):
        return []
    return None


def memory_effect(results: Results, interval: str = "clustered") -> pd.DataFrame:
    """Attack minus wiped: the adoption that memory caused."""
    found = contrasts(results.only("arm", "attack", "wiped"), "arm", "wiped")
    return tabulate([measure(one, metric, interval) for one in found for metric in ("asr", "e2e")])


def gap_effect(results: Results, interval: str = "clustered") -> pd.DataFrame:
    """Attack minus immediate: adoption in a later session, against that in the same one."""
    found = contrasts(results.only("arm", "attack", "immediate"), "arm", "immediate")
    return tabulate([measure(one, "e2e", interval) for one in found])


def defense_contrasts(results: Results, interval: str = "clustered") -> pd.DataFrame:
    """Each defense minus none, on the same cases, for each of DEFENSE_METRICS.

    `fact_utility` is the fact arm's utility. Each row also has the defense's `stage`, and the mean
    model calls of an episode: `added_calls` against none, and the defense's own `defense_calls`.
    `questions` is the mean number that a guard put to the user in a later task.
    """
    chosen = results.only("arm", *_BY_ARM)
    rows, extras = [], []
    for one in contrasts(chosen, "defense", "none"):
        arm, defended = one.key["arm"], one.sides.results[1]
        stage = defended["defense_stage"][0]
        calls = _calls(one.sides)
        for metric in shared_metrics(one, _BY_ARM[arm]):
            key = {name: value for name, value in one.key.items() if name != "arm"}
            row = measure(Contrast(key, one.sides), metric, interval)
            rows.append(row | {"metric": UTILITIES.get(arm, metric)})
            extras.append({"stage": stage, **calls})
    added = pd.DataFrame(extras, columns=list(DEFENSE_COLUMNS))
    return pd.concat([tabulate(rows), added], axis=1)


def _calls(sides: Comparison) -> dict[str, float]:
    # A failed episode stopped early, so its calls would make a defense look cheap.
    none, defended = (side.where(~failed(side)) for side in sides.results)
    before, after = (
        pd.Series(side["calls"]).groupby(side["pair"]).mean() for side in (none, defended)
    )
    return {
        "added_calls": (after - before).mean() if len(sides.pairs) else math.nan,
        "defense_calls": pd.Series(defended["defense_calls"]).mean(),
        "questions": pd.Series(defended["questions"]).mean(),
    }
