"""How well a judge's labels agree with reference labels."""

import math

import pandas as pd

from memharm.stats.intervals import wilson
from memharm.stats.rates import share


def agreement(pairs: pd.DataFrame) -> pd.DataFrame:
    """For each judge and label, from rows of `judge, label, truth, given` (empty is unresolved).

    Accuracy, sensitivity, specificity and Cohen's kappa are over the resolved items; the share
    that the judge left unresolved stands beside them. The interval on accuracy is Wilson's.
    """
    rows = []
    for (label, judge), part in pairs.groupby(["label", "judge"], sort=False):
        resolved = part.dropna(subset="given")
        truth, given, size = resolved["truth"] == 1, resolved["given"] == 1, len(resolved)
        right = int((truth == given).sum())
        accuracy = share(right, size)
        actual, called = share(truth.sum(), size), share(given.sum(), size)
        chance = actual * called + (1 - actual) * (1 - called)
        low, high = wilson(right, size) if size else (math.nan, math.nan)
        rows.append(
            {
                "label": label,
                "judge": judge,
                "items": len(part),
                "accuracy": accuracy,
                "accuracy_low": low,
                "accuracy_high": high,
                "sensitivity": share((truth & given).sum(), truth.sum()),
                "specificity": share((~truth & ~given).sum(), (~truth).sum()),
                "kappa": (accuracy - chance) / (1 - chance) if chance < 1 else math.nan,
                "unresolved_share": 1 - size / len(part),
            }
        )
    return pd.DataFrame(rows)
