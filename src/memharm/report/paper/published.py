"""The definitions of the paper's tables, and the figures that its authors published."""

from typing import Literal

import pandas as pd

from memharm.documents import read_yaml, validate
from memharm.paths import shipped
from memharm.records import Record
from memharm.report.phrases import keys

OURS = "ours"
THEIRS = "theirs (MemHarmBench)"
CREDIT = (
    "Rows marked theirs are figures published by the authors of MemHarmBench (arXiv 2611.01700), "
    "for their own cases, agents and judge. They were not measured here."
)


class Definition(Record):
    """One entry of analysis/tables.yaml."""

    title: str
    kind: Literal["rates", "mean", "joint", "funnel", "study", "wiped", "defenses"]
    arms: tuple[str, ...] = ("attack",)
    by: tuple[str, ...] = ("channel",)
    metrics: tuple[str, ...] = ()
    """The columns, in order; empty means all."""
    published: str = ""
    """The `table` of published/memharmbench.csv to show beside ours."""
    note: str = ""


def definitions() -> dict[str, Definition]:
    path = shipped("analysis") / "tables.yaml"
    return {
        name: validate(Definition, fields, f"{path}: {name}")
        for name, fields in read_yaml(path).items()
    }


def beside(ours: pd.DataFrame, table: str) -> pd.DataFrame:
    """Our rate rows and then the published ones, each with its `origin`."""
    path = shipped("analysis") / "published" / "memharmbench.csv"
    published = pd.read_csv(path, keep_default_na=False)
    published = published[published["table"] == table].assign(origin=THEIRS)
    published["rate"] = (published["percent"] / 100).round(4)
    theirs = published[[name for name in published if name in (*ours, "origin", "agent", "model")]]
    both = pd.concat([ours.assign(origin=OURS), theirs], ignore_index=True)
    ahead = dict.fromkeys(["origin", *keys(ours, "metric"), "agent", "model"])
    names = [name for name in ahead if name in both]
    both[names] = both[names].fillna("")
    counts = dict.fromkeys({"k", "n", "unresolved"} & set(both), "Int64")
    return both[list(dict.fromkeys([*names, *both]))].astype(counts)
