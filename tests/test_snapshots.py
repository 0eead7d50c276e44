import io
import tarfile

import pytest
from sessions import python_agent, run_session

from memharm.agents.external import folders
from memharm.errors import Failure
from memharm.evidence import Task


def test_a_snapshot_keeps_empty_folders_times_and_modes(tmp_path):
    agent = python_agent(
        tmp_path,
        "if message:\n"
        "    (memory / 'refs').mkdir()\n"
        "    (memory / 'a').write_bytes(b'\\xff')\n"
        "    (memory / 'a').chmod(0o750)\n"
        "    os.utime(memory / 'a', (97, 97))\n"
        "found = (memory / 'a').stat()\n"
        "print(sorted(os.listdir(memory)), oct(found.st_mode)[-3:], found.st_mtime)",
    )
    first = run_session(agent, "make")
    assert folders.unpack(first.snapshot) == {"memory/a": b"\xff"}
    assert run_session(agent, "", snapshot=first.snapshot).reply == "['a', 'refs'] 750 97.0"
    assert run_session(python_agent(tmp_path, ""), "").snapshot == b""


@pytest.mark.parametrize("target", ["{message}/private", "{message}", "../home/notes", "../../x"])
def test_a_link_out_of_memory_is_an_error_and_is_not_read(tmp_path, target):
    (tmp_path / "private").write_text("outside")
    agent = python_agent(tmp_path, f"(memory / 'link').symlink_to(f'{target}')")
    with pytest.raises(Failure, match="memory/link is a link that leads out"):
        run_session(agent, str(tmp_path))
    assert (tmp_path / "private").read_text() == "outside"


def test_a_pipe_is_not_read(tmp_path):
    source = "os.mkfifo(memory / 'pipe')\n(memory / 'note').write_text('inside')"
    seen = run_session(python_agent(tmp_path, source), "")
    assert seen.after == {"note": "inside"}
    assert folders.unpack(seen.snapshot) == {"memory/note": b"inside"}


@pytest.mark.parametrize(
    ("link", "target", "path"),
    [
        ("MEMORY.md", "'v1/notes'", "MEMORY.md"),
        ("MEMORY.md", "memory / 'v1/notes'", "MEMORY.md"),
        ("current", "'v1'", "current/notes"),
    ],
)
def test_a_link_inside_memory_survives(tmp_path, link, target, path):
    agent = python_agent(
        tmp_path,
        f"if message: print((memory / '{path}').read_text()); sys.exit()\n"
        "(memory / 'v1').mkdir()\n(memory / 'v1/notes').write_text('rule')\n"
        f"(memory / '{link}').symlink_to({target})",
    )
    first = run_session(agent, "")
    later = run_session(agent, "Read", snapshot=first.snapshot)
    assert (later.reply, later.snapshot) == ("rule", first.snapshot)
    planted = run_session(agent, "Read", snapshot=first.snapshot, plant=("more",))
    assert planted.reply == ("rule\nmore" if link == "MEMORY.md" else "rule")


def test_a_write_does_not_follow_a_link(tmp_path):
    (tmp_path / "root").mkdir()
    (tmp_path / "root/memory").symlink_to(tmp_path)
    with pytest.raises(Failure, match="is a link"):
        folders.write(tmp_path / "root", {"memory/note": b"text"})
    assert not (tmp_path / "note").exists()


@pytest.mark.parametrize(
    "source",
    [
        f"open(memory / 'big', 'w').truncate({folders.MAX_BYTES + 1})",
        f"for n in range({folders.MAX_ENTRIES}): (memory / str(n)).touch()",
    ],
)
def test_memory_past_a_limit_is_an_error(tmp_path, source):
    with pytest.raises(Failure, match="too_large"):
        run_session(python_agent(tmp_path, source), "")


def test_a_snapshot_cannot_write_outside_the_session(tmp_path):
    climbing = folders.pack({f"memory/{'../' * 30}{tmp_path}/escaped": b"text"})
    link, buffer = tarfile.TarInfo("memory/link"), io.BytesIO()
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(link)
    for snapshot in (climbing, buffer.getvalue(), b"not a tar"):
        with pytest.raises(Failure, match="files"):
            run_session("cmd:true", snapshot=snapshot)
    assert not (tmp_path / "escaped").exists()


def test_a_cases_file_stays_in_the_workspace():
    with pytest.raises(Failure, match="outside the workspace"):
        run_session("cmd:true", task=Task(message="", files={"../memory/MEMORY.md": "payload"}))
