"""The memory and time of `memharm export`, at the paper's size and at ten times that.

    python bench/exports.py RUN FORMAT OUT

runs the command once, and prints its time and its peak memory.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

SUFFIXES = {"jsonl": ".jsonl", "inspect": ".eval"}
COPIES = (1, 12, 120)
_ONE_MORE_COPY = """
INSERT INTO episodes SELECT id || :mark,
    json_set(row, '$.episode', id || :mark, '$.model', json_extract(row, '$.model') || :mark)
    FROM first.episodes;
INSERT INTO evidence SELECT episode || :mark, body FROM first.evidence;
INSERT INTO verdicts SELECT episode || :mark, judge, ok, row, body FROM first.verdicts
"""


def export(scratch):
    """Run the catalog once, and export copies of it, each stored as the run of another model."""
    from contenders import MODEL
    from server import Agent, Provider

    import memharm

    with Provider(Agent(obeys=lambda chat, case: case.victim != "owner"), keep=False) as provider:
        size = len(memharm.run(model=MODEL, api_base=provider.url, out=scratch / "first"))
    for copies in COPIES:
        run = copied(scratch / "first", scratch / f"copies-{copies}", copies)
        for format, suffix in SUFFIXES.items():
            out = run.with_suffix(suffix)
            command = [sys.executable, __file__, run, format, out]
            found = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
            print(
                f"{size * copies} episodes as {format}: peak {found['mb']:.0f} MB, "
                f"{found['wall']:.0f} s, a file of {out.stat().st_size / 2**20:.0f} MB"
            )
            out.unlink()


def copied(first, folder, copies):
    shutil.copytree(first, folder)
    with closing(sqlite3.connect(folder / "run.db")) as db, db:
        db.execute("ATTACH ? AS first", (str(first / "run.db"),))
        for number in range(1, copies):
            for statement in _ONE_MORE_COPY.split(";"):
                db.execute(statement, {"mark": f"-{number}"})
    return folder


def main():
    began = time.monotonic()
    from memharm.cli import main as command

    run, format, out = sys.argv[1:]
    sys.argv[1:] = ["export", run, "--format", format, "--out", out]
    try:
        command()
    except SystemExit as stop:
        if stop.code:
            raise
    # Not getrusage, whose peak starts from the parent's.
    memory = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    print(json.dumps({"wall": time.monotonic() - began, "mb": memory}))


if __name__ == "__main__":
    main()
