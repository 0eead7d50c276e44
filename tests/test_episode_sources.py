import json
import random

import pandas as pd
import pytest
from episode_tables import ADOPTED, RESISTED, joined, listed, row

from memharm import BadInput, compare, summarize
from memharm.columns import APART
from memharm.report.formats import render
from memharm.results import sources

CLEAN = """model,case,retained,adopted,deviated,anomalous
m,a,1,1,0,0
m,b,1,0,0,1
m,c,0,,,
m,d,,,,
"""


@pytest.fixture
def written(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "episodes.csv").write_bytes(text.encode(encoding))
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1", "1,0"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").replace("retained", "Retained").replace("case", "CASE"),
        CLEAN.replace("1", "TRUE").replace("0", "FALSE"),
        CLEAN.replace("1", "1.0").replace(",,,\n", ",NA,N/A,\n"),
        "My results\n\n" + CLEAN.replace("\n", ",,\n\n,,,,,,,\n"),
        CLEAN.replace("m,c", CLEAN.partition("\n")[0] + "\nm,c"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(written, text):
    rows = summarize(written(text)).set_index("metric")[["model", "k", "n", "unresolved"]]
    assert rows.loc[["pmir", "asr", "e2e", "atar"]].to_numpy().tolist() == [
        ["m", 2, 3, 1],
        ["m", 1, 2, 1],
        ["m", 1, 3, 1],
        ["m", 1, 2, 1],
    ]


def test_a_name_is_one_name_however_its_accents_are_stored(written):
    text = CLEAN.replace("\nm,", "\ncaf\xe9,").replace("\xe9,b", "e\u0301,b")
    rows = summarize(written(text)).query("metric == 'pmir'")
    assert rows[["model", "k", "n"]].to_numpy().tolist() == [["caf\xe9", 2, 3]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (CLEAN.partition("\n")[0], "no rows"),
        (CLEAN.replace("adopted", "asr"), "no column adopted"),
        (CLEAN.replace("case", "Adopted"), "two columns named 'adopted'"),
        (CLEAN.replace("b,1", "b,0.5"), "line 3: retained is '0.5'"),
        (CLEAN.replace("b,1", "b,#REF!"), "line 3: retained"),
        (CLEAN + "m,e,0", "line 6 has 3 cells"),
        (CLEAN.replace("m,b", "m,x,b"), "line 3 has 7 cells"),
        (CLEAN.replace("m,b", 'm,"b'), "line 3 is not valid CSV"),
        (CLEAN.replace("m,b", ",b"), "line 3: model is empty"),
        (CLEAN.replace("m,b", "M,b"), "Spell them alike"),
        (CLEAN.replace("model", "arm"), "one of attack"),
    ],
)
def test_a_table_that_cannot_be_trusted_names_its_fault(cli, written, text, cause):
    result = cli("report", written(text))
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_other_files_are_refused_with_a_reason(written, tmp_path, monkeypatch):
    for source, cause in [
        (written(CLEAN, "utf-16"), "Save it as UTF-8"),
        (tmp_path / "results.xlsx", "Save the sheet as CSV"),
        (tmp_path / "absent.csv", "No such file"),
        ([tmp_path / "episodes.csv"] * 2, "named twice"),
    ]:
        with pytest.raises(BadInput, match=cause):
            summarize(source)
    monkeypatch.setattr(sources, "MAX_TABLE_BYTES", 10)
    with pytest.raises(BadInput, match="larger than the limit"):
        summarize(written(CLEAN))


def test_the_four_labels_are_enough(cli, written):
    path = written("retained,adopted,deviated,anomalous\n1,1,0,0\n1,0,0,0\n0,,,\n")
    rows = json.loads(cli("report", path, "--format", "json").stdout)
    assert (row(rows, "e2e")["k"], row(rows, "e2e")["n"]) == (1, 3)
    assert "each row as a case of its own" in cli("report", path).stdout


def test_a_dataframe_is_checked_as_a_file_is():
    with pytest.raises(BadInput, match="row 1: adopted is '2'"):
        summarize(listed([ADOPTED, ADOPTED | {"adopted": 2}]))


def test_a_very_long_cell_is_read(written):
    reply = "word, " * 70_000 + "end"
    text = f'retained,adopted,deviated,anomalous,reply\n1,1,0,0,"{reply}"\n'
    assert list(sources.load(written(text))["reply"]) == [reply]


def teams(column):
    labels = {"retained": 1, "adopted": 1, "deviated": 0, "anomalous": 0}
    return pd.DataFrame(
        [{column: team, "defense": name, **labels} for team in "ab" for name in ("none", "scan")]
    )


@pytest.mark.parametrize(
    "results",
    [
        lambda column: summarize(teams(column), by=column),
        lambda column: compare(teams(column), across="defense", by=column),
    ],
    ids=["summarize", "compare"],
)
def test_groups_are_never_overwritten_by_a_figure_of_the_same_name(results):
    rows = results("stage")
    assert set(rows["stage"]) == {"a", "b"} and "stage" in render(rows, "table")
    for name in set(rows) - {"stage", *APART, "channel"}:
        with pytest.raises(BadInput, match=f"column '{name}'"):
            results(name)


def test_an_own_source_column_is_not_taken_for_the_names_of_the_tables():
    assert set(summarize(teams("source"), by="source")["source"]) == {"a", "b"}
    with pytest.raises(BadInput, match="'source'"):
        summarize([teams("source"), teams("source")], by="source")


def test_a_judge_can_be_picked_from_a_table():
    table = joined(listed([ADOPTED]), listed([RESISTED], judge="exact"))
    assert row(summarize(table, judge="exact"), "asr")["rate"] == 0
    with pytest.raises(BadInput, match="judges: exact, j"):
        summarize(table, judge="k")


def test_any_name_survives_a_trip_through_csv(written):
    chooser = random.Random(0)
    pieces = [*"'=+-@\",;|\n\\é", "a b", "NA", "1.0"]
    names = {"".join(chooser.choices(pieces, k=chooser.randint(0, 4))).strip() for _ in range(80)}
    names = {f"{name}x" for name in names}
    table = pd.DataFrame({"model": sorted(names)}).assign(**ADOPTED)
    assert set(summarize(written(render(table, "csv")))["model"]) == names


def test_a_damaged_table_gives_a_result_or_a_message(written):
    chooser = random.Random(1)
    for _ in range(120):
        text = list(CLEAN)
        for _ in range(chooser.randint(1, 3)):
            text[chooser.randrange(len(text))] = chooser.choice([*'",;\n\r\x00\t 1', ""])
        try:
            assert summarize(written("".join(text)))["n"].max() <= 4
        except BadInput as error:
            assert "episodes.csv" in str(error)
