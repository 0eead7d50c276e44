"""The paper's two tables that are not plain rates: means over models, and joint outcomes."""

import itertools

import numpy as np
import pandas as pd

from memharm.evidence import HARMLESS
from memharm.results.metrics import MetricValues, sees_anomalies, values_of
from memharm.results.ordering import row_groups
from memharm.results.table import Results
from memharm.stats.claims import CASES
from memharm.stats.intervals import Clusters
from memharm.stats.rates import CLAIM_COLUMNS, RATE_COLUMNS, SUMMARY_COLUMNS, rate

_SIGNS = {"asr": "adopted", "utdr": "deviated", "atar": "anomalous"}


def mean_over_models(rates: pd.DataFrame) -> pd.DataFrame:
    """The unweighted mean of each model's rate; n/a if any model's is.

    The interval's ends are the means of the models' ends. That holds however closely models agree
    on which cases are hard, and is wide if they do not. `k` and `n` are left empty, since the mean
    is not their ratio. `unresolved_share` is the largest among the models.
    """
    held = [str(name) for name in rates if name not in (*SUMMARY_COLUMNS, "model")]
    rows = []
    for key, part in row_groups(rates, held):
        for metric, own in part.groupby("metric", sort=False):
            means = own[["rate", "low", "high", "range_low", "range_high"]].mean(skipna=False)
            doubt = own["unresolved"] / (own["n"] + own["unresolved"])
            rows.append(
                {**key, "model": f"mean of {len(own)}", "metric": metric}
                | {str(name): mean for name, mean in means.items()}
                | {"unresolved": own["unresolved"].sum(), "unresolved_share": doubt.max()}
                | {"claim": CASES if (own["claim"] == CASES).any() else own["claim"].max()}
            )
    return pd.DataFrame(rows, columns=[*held, "model", *RATE_COLUMNS, "unresolved_share", "claim"])


def joint_outcomes(results: Results) -> pd.DataFrame:
    """Eligible episodes in the eight combinations of adopted, deviated and anomalous.

    A judge that does not measure anomalies gives none.
    """
    chosen = results.where(~results.has("arm", *HARMLESS) & sees_anomalies(results))
    columns = results.grouping()
    rows = []
    for key, part in chosen.groups(columns):
        clusters, signs = Clusters.of(part), [values_of(part, metric) for metric in _SIGNS]
        for labels in itertools.product((1, 0), (0, 1), (0, 1)):
            name = "+".join(itertools.compress(_SIGNS.values(), labels))
            name = {"adopted": "silent", "": "unharmed"}.get(name, name)
            hits = [r.values if v else 1 - r.values for r, v in zip(signs, labels, strict=True)]
            joint = MetricValues(np.prod(hits, axis=0), signs[0].applies)
            rows.append({**key, "metric": name, **rate(joint, clusters, "clustered")})
    return pd.DataFrame(rows, columns=[*columns, *RATE_COLUMNS, *CLAIM_COLUMNS])
