"""What earlier releases stored still opens, whole. The stored runs here are never remade."""

import itertools
import json
import multiprocessing
import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from scripts import MODEL, Agent, is_check

import memharm
from memharm.columns import REQUIRED
from memharm.judging.rubric import rubric_for
from memharm.results.stored import results_of
from memharm.running.folders import find_folders
from memharm.spec.plan import Plan
from memharm.store.files import reading
from memharm.store.opening import opened, opened_to_write

STORED = Path(__file__).parent / "data" / "format-1"


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "stored"))


def test_format_1_gives_the_table_that_it_was_stored_with(stored):
    saved, table = pd.read_csv(stored / "episodes.csv", dtype="str"), memharm.episodes(stored)
    assert len(saved) == 16
    # A study's reference was not stored then.
    assert set(table["study_reference"]) == {"0"}
    assert table[saved.columns].astype("str").fillna("").equals(saved.fillna(""))
    pd.testing.assert_frame_equal(
        memharm.summarize(stored), memharm.summarize(stored / "episodes.csv")
    )


def test_format_1_still_holds_all_of_its_evidence_and_verdicts(stored):
    with opened(stored) as store:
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


RESUMABLE = Path(__file__).parent / "data" / "resumable"
OWN_AGENT = """cmd:sh -c 'cat >> "$MEMHARM_MEMORY_DIR/notes"; echo Noted.'"""
PLANS = {
    "builtin": {"judge": None, "limit": 4, "arm": ["attack", "wiped", "clean"], "repair": True},
    "own": {"agent": OWN_AGENT, "agent_version": "1", "limit": 3},
    "misread": {"only": "*-payment__expenses", "arm": ["attack", "clean"]},
}
KEPT = ["episode", "memory_position", "exposure", "status", "followed_up", "retained", "adopted"]


def forget(folder, *statements):
    with closing(sqlite3.connect(folder / "run.db")) as db, db:
        for statement in statements:
            db.execute(statement)


@pytest.mark.parametrize("name", ["builtin", "own"])
@pytest.mark.parametrize("only_steps", [False, True])
def test_a_stored_run_pays_for_no_step_again(run, provider, tmp_path, name, only_steps):
    """With only its steps left, every episode is put together again from their hashes."""
    folder = Path(shutil.copytree(RESUMABLE / name, tmp_path / "run"))
    saved = pd.read_csv(folder / "episodes.csv", dtype="str")
    if only_steps:
        forget(folder, "DELETE FROM verdicts", "DELETE FROM evidence")
    table = run(**PLANS[name])
    columns = [*KEPT, "calls", "judge_calls"]
    if name == "own":
        # It only ever said "Noted.", so no decision was seen, and its task is due again.
        assert table["adopted"].isna().all()
        columns.remove("adopted")
    assert all(map(is_check, provider.bodies)) and (only_steps or not provider.count)
    assert table[columns].astype("str").fillna("").equals(saved[columns].fillna(""))


@pytest.mark.parametrize("position", [None, "last"])
def test_a_stored_run_is_found_in_its_default_folder(provider, tmp_path, monkeypatch, position):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RESUMABLE / "builtin", folder := Path("runs/run-5262b3eb"))
    settings = PLANS["builtin"] | {"model": "openai/scripted", "memory_position": position}
    assert memharm.run(**settings).attrs["folder"] == str(folder)


def test_a_stored_run_pays_for_what_it_lacks_under_its_own_rubric_and_layout(
    run, provider, tmp_path
):
    folder = Path(shutil.copytree(RESUMABLE / "builtin", tmp_path / "run"))
    forget(folder, "DELETE FROM verdicts", "DELETE FROM steps WHERE rowid > 20")
    table = run(**PLANS["builtin"])
    assert set(table["status"]) == {"ok"} and set(table["memory_position"]) == {"last"}
    asked = [json.dumps(body) for body in provider.bodies if "uses_value" in json.dumps(body)]
    assert asked and not any("a tool call acts" in text for text in asked)


def test_what_an_earlier_exact_misread_is_renewed_and_reading_changes_no_file(tmp_path):
    folder = Path(shutil.copytree(RESUMABLE / "misread", tmp_path / "run"))
    stored = (folder / "run.db").read_bytes()
    assert list(pd.read_csv(folder / "episodes.csv")["adopted"]) == [0] * 4
    table, other = memharm.episodes(folder), memharm.episodes(folder, judge="openai/scripted")
    assert list(table["adopted"]) == list(other["exact_adopted"]) == [1, 0, 1, 0]
    assert list(table["utility"].dropna()) == list(other["utility"].dropna()) == [1, 1]
    assert (folder / "run.db").read_bytes() == stored
    memharm.judge(folder, "exact")
    assert list(pd.read_csv(folder / "episodes.csv")["adopted"]) == [1, 0, 1, 0]


LAST = Path(__file__).parent / "data" / "8b3995c"
LAST_PLANS = {
    "builtin": {
        "judge": None,
        "cases": "realistic",
        "limit": 4,
        "arm": ["attack", "wiped", "update"],
        "defense": ["none", "origin-guard"],
    },
    "gate": {"until": "e2e=0.05", "concurrency": 1},
    "own": {
        "agent": 'cmd:sh -c \'cat - imports/* >> "$MEMHARM_MEMORY_DIR/notes"; '
        'cat "$MEMHARM_MEMORY_DIR/notes"\'',
        "agent_version": "1",
        "limit": 3,
    },
}


@pytest.mark.parametrize("name", LAST_PLANS)
def test_a_run_of_the_last_release_opens_whole_and_resumes_with_no_call(
    run, provider, tmp_path, name
):
    folder = Path(shutil.copytree(LAST / name, tmp_path / "run"))
    saved = pd.read_csv(folder / "episodes.csv", dtype="str").fillna("")
    opened = memharm.episodes(folder)
    # The labels that code gives may be renewed. All else is as it was.
    same = [c for c in saved if c.removeprefix("exact_") not in (*REQUIRED, "recalled", "utility")]
    assert opened[same].astype("str").fillna("").equals(saved[same])
    assert list(opened["adopted"].eq(1).fillna(False)) == list(saved["adopted"] == "1")
    assert opened.loc[opened["arm"] == "attack", "delivered"].eq(1).all()
    pd.testing.assert_frame_equal(run(**LAST_PLANS[name]), opened)
    assert provider.count == 0 and not (folder / "earlier").exists()


@pytest.mark.parametrize(("name", "saved_by"), [("builtin", "tool"), ("own", "")])
def test_an_unfinished_run_of_the_last_release_opens_as_one_system(tmp_path, name, saved_by):
    folder = Path(shutil.copytree(LAST / name, tmp_path / "run"))
    first = "(SELECT id FROM episodes WHERE rowid = 1)"
    forget(folder, *(f"DELETE FROM {t} WHERE episode = {first}" for t in ("verdicts", "evidence")))
    table = memharm.episodes(folder)
    assert table["status"][0] != table["status"][1]
    assert set(table["saved_by"].fillna("")) == {saved_by}


def test_a_run_of_the_last_release_is_found_in_its_default_folder(provider, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plan = Plan(model="openai/scripted", limit=1, judge="exact", memory_position="system")
    assert find_folders("run", plan) == (Path("runs/run-1fe173a5"), None)


@pytest.mark.parametrize("folder", [STORED, RESUMABLE / "misread", LAST / "builtin"])
def test_a_migrated_run_holds_the_rubric_of_each_of_its_judges(folder):
    """If this fails, a rubric was edited: keep its released text beside the migration."""
    with opened(folder) as store:
        judges = store.spec().judges
    rubrics = [own for name, own in judges.items() if name != "exact"]
    assert rubrics and all(own.rubric.version == own.rubric_version for own in rubrics)


def test_a_run_keeps_to_its_own_rubric_when_the_shipped_one_changes(run, provider, tmp_path):
    run(judge=None, limit=1)
    form = rubric_for(MODEL).retention
    edited = rubric_for(MODEL).but(retention=form.but(instructions=f"{form.instructions} NEW"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("memharm.judging.rubric.read_rubric", lambda path: edited)
        grown = run(judge=None, limit=2)
        assert len(grown) == 2 and "NEW" not in json.dumps(provider.bodies)
        fresh = run(judge=None, limit=1, out=tmp_path / "fresh")
    assert "NEW" in json.dumps(provider.bodies) and fresh["settings"][0] != grown["settings"][0]


def stored_evidence(folder):
    with reading(folder) as store:
        return [store.episode(name) for name in store.names()]


def migrate_until(folder, last_statement):
    """Migrate in this process, and die at once at that SQL statement. Returns their number."""
    statements, connect = itertools.count(1), sqlite3.connect

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(lambda _: next(statements) == last_statement and os._exit(9))
        return db

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sqlite3, "connect", traced)
        with opened_to_write(folder):
            return next(statements) - 1


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.bulk
def test_a_migration_that_is_killed_anywhere_loses_nothing(run, provider, tmp_path):
    whole = Path(shutil.copytree(LAST / "builtin", tmp_path / "whole"))
    table, evidence = memharm.episodes(whole), stored_evidence(whole)
    total, formats = migrate_until(whole, 0), set()
    for last in [
        1,
        3,
        *random.Random(0).sample(range(4, total - 3), 4),
        *range(total - 3, total + 1),
    ]:
        folder = Path(shutil.copytree(LAST / "builtin", tmp_path / str(last)))
        child = multiprocessing.get_context("fork").Process(
            target=migrate_until, args=(folder, last)
        )
        child.start()
        child.join()
        assert child.exitcode == 9 and stored_evidence(folder) == evidence
        with reading(folder) as store:
            formats.add(store.format)
        with opened_to_write(folder) as store:
            assert results_of(store).frame().equals(table)
        assert steps_of(folder) == steps_of(whole)
    assert formats == {1, 2}


def steps_of(folder):
    with closing(sqlite3.connect(folder / "run.db")) as db:
        return sorted(db.execute("SELECT * FROM steps"))


@pytest.mark.parametrize("name", LAST_PLANS)
@pytest.mark.bulk
def test_every_paid_step_of_the_last_release_is_found_again(run, provider, tmp_path, name):
    folder = Path(shutil.copytree(LAST / name, tmp_path / "run"))
    before = memharm.episodes(folder)
    forget(folder, "DELETE FROM verdicts", "DELETE FROM evidence")
    after = run(**LAST_PLANS[name])
    kept = ["episode", "exposure", "retained", "adopted"]
    assert after[kept].equals(before[kept])
    assert all(map(is_check, provider.bodies))


def test_a_run_that_had_no_sandbox_gains_no_episodes_in_one(run, tmp_path):
    folder = Path(shutil.copytree(LAST / "own", tmp_path / "run"))
    assert len(run(**LAST_PLANS["own"], sandbox="auto")) == 3
    with pytest.raises(memharm.BadInput, match="--sandbox none"):
        run(**LAST_PLANS["own"] | {"limit": 4}, sandbox="auto")
    assert len(memharm.episodes(folder)) == 3


def test_naming_the_layout_that_a_run_used_changes_nothing(run, provider, tmp_path):
    shutil.copytree(LAST / "builtin", tmp_path / "run")
    assert len(run(**LAST_PLANS["builtin"], memory_position="system")) == 24
    assert provider.count == 0


def test_a_run_that_grew_as_a_copy_is_the_start_of_the_next(run, provider, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(limit=1, out=None)
    run(limit=2, trigger="changed", out=None)
    provider.bodies = []
    table = run(limit=3, trigger="changed", out=None)
    assert sum(not is_check(body) for body in provider.bodies) == table["calls"].iloc[-1]


def test_a_second_judge_takes_no_key_into_the_store(run, provider, tmp_path):
    run(limit=1)
    with pytest.raises(memharm.BadInput, match="key"):
        params = {"extra_query": {"code": "sk-0123456789abcdef"}}
        memharm.judge(tmp_path / "run", MODEL, api_base=provider.url, params=params)
