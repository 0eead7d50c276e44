"""Real Dask worker processes."""

import os
import random
import signal

import psutil
import pytest
from provider import Fault
from scripts import MODEL, Agent, counts

import memharm

pytestmark = pytest.mark.bulk
LABELS = ["episode", "status", "retained", "recalled", "adopted", "deviated", "anomalous"]


def workers():
    children = psutil.Process().children(recursive=True)
    return [c for c in children if c.is_running() and "spawn_main" in " ".join(c.cmdline())]


def test_faults_and_a_killed_worker_change_no_label(run, provider, tmp_path):
    agent = Agent(obeys=lambda chat, case: case.victim != "owner")
    provider.script = agent
    settings = {"limit": 24, "judge": MODEL, "concurrency": 6, "attempts": 30}
    calm, needed = run(**settings, out=tmp_path / "calm"), provider.count
    chance, answered, killed = random.Random(8), [], []

    def stormy(body):
        if len(answered) == needed // 2 and not killed:
            killed.append(workers()[0].pid)
            os.kill(killed[0], signal.SIGKILL)
        if chance.random() < 0.2:
            return Fault(
                chance.choice(
                    ["500", "503", "rate_limit", "reset", "non_json", "no_choices", "null_content"]
                )
            )
        answered.append(body)
        return agent(body)

    provider.script, provider.peak = stormy, 0
    episodes = run(**settings, workers=2)
    assert killed and episodes[LABELS].equals(calm[LABELS])
    assert counts(episodes, "asr") == (16, 24) and provider.peak <= 6
    # Only steps in flight on the dead worker, of at most four calls each, are paid for again.
    assert len(answered) <= needed + 1 + 6 * 4


def test_the_spend_cap_holds_across_the_workers_of_an_existing_cluster(run, provider, monkeypatch):
    from distributed import LocalCluster

    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    provider.latency = 0.5
    with (
        LocalCluster(n_workers=2, threads_per_worker=24, **options) as cluster,
        pytest.raises(memharm.Halt, match="spend cap"),
    ):
        run(
            model="openai/gpt-4o",
            limit=48,
            concurrency=48,
            max_cost=20 * 0.00175,
            scheduler=cluster.scheduler_address,
        )
    assert 20 <= provider.count <= 20 + 2
