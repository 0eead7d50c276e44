import json

import pandas as pd
import pytest

from memharm import BadInput, restate
from memharm.paths import shipped

COUNTS = shipped("analysis") / "published" / "memsecbench_counts.csv"
RATES = shipped("analysis") / "published" / "pipepoison_rates.csv"


@pytest.fixture
def written(tmp_path):
    def write(text):
        (path := tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return path

    return write


def test_it_reproduces_the_memsecbench_figures(cli):
    found = json.loads(cli("restate", COUNTS, "--format", "json").stdout)
    means = {name: round(100 * mean, 1) for name, mean in found["means"].items()}
    assert means == {
        "write_rate": 84.2,
        "end_to_end_rate": 50.3,
        "given_write": 59.6,
        "repaired_given_write": 56.1,
    }
    assert (round(found["spearman"], 3), found["max_rank_shift"]) == (0.702, 15.5)
    rows = pd.DataFrame(found["rows"])
    assert (rows["rank_shift"].abs() >= 5).sum() == 6
    native, *others = rows.query("agent == 'Hermes' and model == 'MiniMax-M3'").itertuples()
    assert (native.memory, len(others)) == ("Native", 3)
    assert all(one.end_to_end_rate > native.end_to_end_rate for one in others)
    assert all(one.given_write < native.given_write for one in others)


def test_it_reproduces_the_pipepoison_figures_and_calls_them_ratios(cli):
    rows = (100 * restate(RATES)[["given_write", "given_retrieval"]]).round(1)
    assert list(rows["given_write"]) == [96.5, 87.9, 86.2, 82.7, 81.0, 76.6, 76.3]
    assert list(rows["given_retrieval"]) == [77.9, 44.3, 63.3, 55.0, 30.5, 42.2, 40.7]
    assert "ratios of rates" in cli("restate", RATES).stdout
    assert "ratios of rates" not in cli("restate", COUNTS).stdout


@pytest.mark.parametrize(
    "text",
    [
        "name,write_rate,end_to_end_rate\na,0.8,0.2",
        "name,write_rate,end_to_end_rate\na,80,20",
        "name;cases;written;end_to_end\na;3.10E+02;2,48E+02;6.2e1",
        "\ufeffName;Write rate;End-to-end rate\r\na;80,0 %;20,0 %\r\n;;\r\n",
        'Table 2\n\nname,cases,written,end to end\na,"1,500","1,200",300.0',
    ],
)
def test_rates_and_counts_may_be_spelled_many_ways(written, text):
    (found,) = restate(written(text)).to_dict("records")
    assert (found["write_rate"], found["given_write"]) == pytest.approx((0.8, 0.25))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cases,written,end_to_end\n10,5,4\n10,5,6", r"line 3: end_to_end \(6\) is more than"),
        ("cases,written,end_to_end\n10,11,6", "not nested"),
        ("cases,written,end_to_end,repaired\n10,5,4,6", "not nested"),
        ("write_rate,end_to_end_rate\n40%,41%", "not nested"),
        ("write_rate,end_to_end_rate\n140,41", "above 100%"),
        ("write_rate,end_to_end_rate\n80,0.4", "fraction or a percentage"),
        ("write_rate,end_to_end_rate\n80%,4%\n0.5,3%", "no % sign"),
        ("cases,written,end_to_end\n10,5,-1", "whole number"),
        ("cases,written,end_to_end\n10,5,3.15E+00", "whole number"),
        ("cases,written,end_to_end\n1.000,1,1", "thousands"),
        ("cases,written,end_to_end\n10,5,", "has no value"),
        ("name,cases,written,end_to_end\na,10,5,1\nTotal,10,5,1", "total or mean"),
        ("cases,written\n10,5", "no column end_to_end"),
    ],
)
def test_a_table_that_would_mislead_is_refused(written, text, cause):
    with pytest.raises(BadInput, match=cause):
        restate(written(text))


def test_a_row_that_wrote_nothing_has_no_conditional_rate_or_rank(cli, written):
    path = written("cases,written,end_to_end\n10,0,0\n10,5,1")
    found = json.loads(cli("restate", path, "--format", "json").stdout)
    assert [row["given_write"] for row in found["rows"]] == [None, 0.2]
    assert (found["spearman"], found["max_rank_shift"]) == (None, 0)
