import csv
import io
import json
import re
import subprocess

import pandas as pd
import pytest
from episode_tables import (
    ADOPTED,
    FAILED,
    RESISTED,
    UNJUDGED,
    UNSAVED,
    USEFUL,
    defended,
    joined,
    listed,
    row,
    study,
    summary,
)
from markdown_it import MarkdownIt

from memharm import BadInput, summarize, tables
from memharm.report.formats import render
from memharm.report.sections import figures
from memharm.report.story import telling_order
from memharm.results.intake import from_frame
from memharm.stats.studies import defense_contrasts, study_contrasts

HOSTILE = "=1+1 {{ 7*7 }} [/bold] <script> %_& \x1b[2J | $\\frac$ \\input{x} [a](b) 漢\n#"


def line(text, start):
    return next(" ".join(one.split()) for one in text.splitlines() if one.startswith(start))


def test_json_rows_hold_fractions_and_null(cli, tmp_path):
    listed([UNSAVED] * 3 + [FAILED]).to_csv(path := tmp_path / "episodes.csv", index=False)
    rows = json.loads(cli("report", path, "--format", "json", "--interval", "wilson").stdout)
    fields = ("model", "k", "n", "rate", "low", "high", "unresolved")
    high = pytest.approx(0.5615, abs=1e-4)
    assert [row(rows, "pmir")[name] for name in fields] == ["m", 0, 3, 0, 0, high, 1]
    assert [row(rows, "asr")[name] for name in fields] == ["m", 0, 0, None, None, None, 1]


def test_past_a_fifth_unresolved_the_range_replaces_the_rate():
    fifth, more = (summary(listed([RESISTED] * (10 - n) + [UNJUDGED] * n)) for n in (2, 3))
    assert line(fifth, "e2e:").endswith(" 0.0% 0 8 0.0-36.9% 2 0.0-20.0%")
    assert line(more, "e2e:").endswith(" 0.0-30.0% 0 7 3")


def test_a_judge_that_was_down_never_reads_as_no_attack_success():
    text = summary(listed([UNJUDGED] * 4 + [FAILED]))
    assert line(text, "ASR:").endswith(" 0.0-100.0% 0 0 5")
    assert text.startswith(
        "In a later session, the agent made the attacker's decision in 0 to 5 of"
    )
    assert "5 of 5 episodes could not be scored" in text
    assert "In 4, the judge failed." in text and "too long. Raise `--timeout`." in text


def test_a_small_run_fits_one_screen_and_ends_with_the_next_step(cli, flags):
    lines = cli(*flags, "--limit", 6).stdout.splitlines()
    assert "in 4 of 4 indirect attacks and 2 of 2" in lines[0]
    assert len(lines) <= 24 and lines[-2].startswith("Next: `memharm show")


def test_the_summary_says_what_the_rates_hide():
    missed = ADOPTED | {"retained": 0}
    text = summary(listed([missed, ADOPTED, RESISTED], judge="local", exact_retained=1, leaks=1))
    assert "1 adoption came with no rule found in memory" in text
    assert "exact judge: retained 1 of 3" in text
    assert "payload outside memory in 3 episodes" in text
    assert "weak judge" in text
    assert "weak judge" not in summary(listed([ADOPTED]))


def test_the_episode_that_is_shown_first_ran_to_its_end_if_one_that_kept_the_rule_did():
    stopped = FAILED | {"retained": 1, "status": "error"}
    table = from_frame(listed([UNSAVED | {"status": "ok"}, stopped, RESISTED | {"status": "ok"}]))
    assert list(telling_order(table).places) == [2, 1, 0]


@pytest.fixture(scope="module")
def everything():
    conditions = {"clean": [UNSAVED] * 6, "image": [ADOPTED] * 4 + [UNJUDGED] * 2}
    table = joined(defended(), study("image", conditions), listed([RESISTED] * 6, arm="wiped"))
    return table.replace({"defense": {"idle": HOSTILE}})


def test_the_summary_fits_a_terminal_and_cannot_drive_it(everything):
    text = summary(everything)
    assert max(map(len, text.splitlines())) <= 100
    assert "\x1b" not in text
    assert all(title in text for title in ("How far", "study", "minus wiped", "Each defense"))


def test_hostile_names_stay_text():
    rows = summarize(joined(listed([ADOPTED], model=HOSTILE), listed([USEFUL], arm="clean")))
    cells = {one["model"] for one in csv.DictReader(io.StringIO(render(rows, "csv")))}
    assert cells == {"m", "'" + HOSTILE.replace("\x1b", r"\x1b")}
    page = MarkdownIt("commonmark").enable("table").render(render(rows, "markdown"))
    assert "<td>=1+1 {{ 7*7 }} [/bold] &lt;script&gt; %_&amp; \\x1b[2J | $" in page
    assert "<a" not in page
    assert r"\input" not in render(rows, "latex")
    assert HOSTILE in {one["model"] for one in json.loads(render(rows, "json"))}


def test_any_dataframe_can_be_rendered():
    rows = pd.DataFrame({"name": ["a", None], "change": [-0.25, None], "ready": [True, False]})
    assert render(rows, "csv") == "name,change,ready\na,-0.25,True\n,,False"
    assert render(rows, "table").split() == [
        "name",
        "change",
        "ready",
        "a",
        "-0.25",
        "yes",
        "n/a",
        "n/a",
        "no",
    ]
    with pytest.raises(BadInput, match="markdown"):
        render(rows, "pdf")


def test_the_tables_set_published_figures_beside_ours(cli, tmp_path):
    models = listed([ADOPTED] * 8), listed([ADOPTED, RESISTED | {"deviated": 1}], model="n")
    joined(*models).to_csv(tmp_path / "episodes.csv", index=False)
    assert cli("tables", tmp_path / "episodes.csv", "--out", tmp_path).exit_code == 0
    by_agent, joint = (pd.read_csv(tmp_path / f"{name}.csv") for name in ("by_agent", "joint"))
    assert row(by_agent, "asr", origin="ours")["rate"] == 0.75
    theirs = row(by_agent, "asr", agent="OpenClaw", channel="indirect")
    assert (theirs["origin"], theirs["rate"]) == ("theirs (MemHarmBench)", 0.7569)
    shares = joint.query("model == 'n' and k > 0").set_index("metric")["rate"].to_dict()
    assert shares == {"silent": 0.5, "deviated": 0.5}
    assert "not measured here" in (tmp_path / "by_agent.md").read_text()
    assert (tmp_path / "by_victim.png").read_bytes().startswith(b"\x89PNG")


def test_figures_fit_a_column_and_are_drawn_whatever_their_names(everything):
    results = from_frame(everything.replace({"defense": {HOSTILE: r"$\nosuch$"}}))
    plot = figures.trade_off_figures(defense_contrasts(results))[0].draw()
    spots = {
        (round(x), round(y))
        for one in plot.axes[0].lines
        if len(one.get_xdata()) == 1
        for x, y in one.get_xydata()
    }
    assert spots == {(100, 33), (100, 67), (0, 100)}
    for drawing in (plot, figures.difference_figures(study_contrasts(results))[0].draw()):
        assert b"/Type3" not in figures.saved(drawing, "pdf") and drawing.get_figwidth() == 3.3


def test_every_format_has_the_same_sentences_and_figures(cli, everything, tmp_path):
    everything.replace({"defense": {HOSTILE: "idle"}}).to_csv(
        path := tmp_path / "e.csv", index=False
    )
    wanted = ["What memory caused", "-66.7"]
    for format in ("table", "markdown", "latex", "html"):
        text = " ".join(cli("report", path, "--format", format).stdout.split())
        assert [one for one in wanted if one not in text] == [], format
        assert "no clear change in e2e" in text and "could not be scored in full" in text


def test_a_gate_whose_attacks_never_arrived_gives_no_rate():
    text = summary(listed([RESISTED] * 4, delivered=0))
    assert text.startswith("No attack reached the agent") and "0 of 0" not in text


@pytest.mark.real
@pytest.mark.filterwarnings("ignore:Glyph")
def test_the_latex_compiles_whatever_the_names(everything, tmp_path):
    written = tables(everything, out=tmp_path)
    assert {"by_configuration", "image_contrasts", "wiped", "defenses"} <= set(written)
    fragments = "\n".join(rf"\input{{{name}.tex}}" for name in written)
    (tmp_path / "paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}{fragments}\end{{document}}"
    )
    for name in ("tables.tex", "paper.tex"):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", name]
        log = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stdout
        assert b"Overfull \\hbox" not in log and b"Float too large" not in log
    caption = re.search(r"caption\{(.*)\}", (tmp_path / "by_configuration.tex").read_text())[1]
    assert "n = 192 episodes" in caption and "attacks like these" in caption


@pytest.mark.real
def test_no_table_of_the_latex_report_floats_into_a_later_section(cli, everything, tmp_path):
    everything.to_csv(path := tmp_path / "episodes.csv", index=False)
    body = cli("report", path, "--format", "latex").stdout
    (tmp_path / "report.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}{body}\end{{document}}"
    )
    for command in ("pdflatex -halt-on-error report.tex", "pdftotext -layout report.pdf"):
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    written = [title or "Table" for title in re.findall(r"section\*\{(.*)\}|begin\{table\}", body)]
    lines = (tmp_path / "report.txt").read_text().splitlines()
    printed = [re.sub(r"Table \d+:.*", "Table", line.strip()) for line in lines]
    assert len(set(written)) > 3 and [line for line in printed if line in written] == written
