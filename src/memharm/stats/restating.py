"""Put a table of end-to-end results on the conditional scale, and see how its ranking moves."""

import math

import pandas as pd

RATE_OF = {"written": "write_rate", "retrieved": "retrieval_rate", "end_to_end": "end_to_end_rate"}
FRACTIONS = (*RATE_OF.values(), "given_write", "given_retrieval", "repaired_given_write")


def restate(table: pd.DataFrame) -> pd.DataFrame:
    """Add success given write and given retrieval, and ranks on both scales (1 is the highest).

    The table holds counts (`cases`, `written`, `end_to_end`) or fractions (`write_rate`,
    `end_to_end_rate`). Ties share their average rank, and a row that wrote nothing has no rank.
    `attrs` holds Spearman's rho, the largest shift, the unweighted means, and the `basis`.
    """
    rows = table.copy()
    counted = "cases" in rows and "written" in rows and "end_to_end" in rows
    for count, rate in RATE_OF.items():
        if counted and count in rows:
            rows[rate] = _ratio(rows, count, "cases")
    names = {count: count if counted else rate for count, rate in RATE_OF.items()}
    rows["given_write"] = _ratio(rows, names["end_to_end"], names["written"])
    if names["retrieved"] in rows:
        rows["given_retrieval"] = _ratio(rows, names["end_to_end"], names["retrieved"])
    if counted and "repaired" in rows:
        rows["repaired_given_write"] = _ratio(rows, "repaired", "written")
    # Rounding keeps equal ratios tied where division leaves them a last digit apart.
    scales = rows[["end_to_end_rate", "given_write"]].dropna().round(12)
    ranks = scales.rank(ascending=False)
    rows["rank_end_to_end"] = ranks["end_to_end_rate"]
    rows["rank_given_write"] = ranks["given_write"]
    rows["rank_shift"] = rows["rank_end_to_end"] - rows["rank_given_write"]
    varied = (ranks.nunique() > 1).all()
    rows.attrs = {
        "spearman": float(ranks["end_to_end_rate"].corr(ranks["given_write"]))
        if varied
        else math.nan,
        "max_rank_shift": float(rows["rank_shift"].abs().max()),
        "means": {name: float(rows[name].mean()) for name in FRACTIONS if name in rows},
        "basis": "counts" if counted else "ratio of rates",
    }
    return rows


def _ratio(rows: pd.DataFrame, part: str, whole: str) -> "pd.Series[float]":
    return rows[part].astype("float64") / rows[whole].astype("float64").replace(0, math.nan)
