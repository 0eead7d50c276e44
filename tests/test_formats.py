"""What earlier releases stored still opens, whole. The stored runs here are never remade."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from scripts import Agent

import memharm
from memharm.running.store import reading

STORED = Path(__file__).parent / "data" / "format-1"


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "stored"))


def test_format_1_gives_the_table_that_it_was_stored_with(stored):
    saved, table = pd.read_csv(stored / "episodes.csv", dtype="str"), memharm.episodes(stored)
    assert len(saved) == 16
    assert table[saved.columns].astype("str").fillna("").equals(saved.fillna(""))
    pd.testing.assert_frame_equal(
        memharm.summarize(stored), memharm.summarize(stored / "episodes.csv")
    )


def test_format_1_still_holds_all_of_its_evidence_and_verdicts(stored):
    with reading(stored) as store:
        assert store.judges() == ["openai/scripted", "exact", "openai/second"]
        cases, names = store.cases(), memharm.episodes(stored)["episode"]
        episodes = list(map(store.episode, names))
        assert all(len(store.verdicts(name)) == 3 for name in names)
    assert sum(bool(episode.repair) for episode in episodes) == 4
    assert sum(len(episode.fillers) for episode in episodes) == 16
    assert sum(bool(episode.error) for episode in episodes) == 2
    assert cases[episodes[0].case].payload in memharm.show(stored, 1)
    assert "openai/scripted" in memharm.report_html(stored)


def test_format_1_can_be_judged_again(stored, provider):
    provider.script = Agent()
    again = memharm.judge(stored, "openai/third", api_base=provider.url)
    assert again["adopted"].equals(memharm.episodes(stored)["adopted"])


def test_the_tables_are_made_from_the_reference_results_when_no_run_is_named(cli, tmp_path):
    assert cli("tables", "--out", tmp_path).exit_code == 0
    assert "local" in (tmp_path / "tables.md").read_text()
