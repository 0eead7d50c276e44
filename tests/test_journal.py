from types import SimpleNamespace

import psutil
import pytest
from scripts import Agent, after_checks


@pytest.mark.parametrize(("kind", "has_log"), [("ext4", True), ("nfs4", False)])
def test_a_run_on_a_network_file_system_has_no_write_ahead_log(
    run, provider, tmp_path, monkeypatch, kind, has_log
):
    mounts = [
        SimpleNamespace(mountpoint=str(place), fstype=fstype, opts="rw")
        for place, fstype in ((tmp_path.anchor, "ext4"), (tmp_path.resolve(), kind))
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    seen = set()
    provider.script = after_checks(
        lambda body: seen.add((tmp_path / "run/run.db-wal").exists()) or Agent()(body)
    )
    assert (list(run(limit=1)["status"]), seen) == (["ok"], {has_log})
