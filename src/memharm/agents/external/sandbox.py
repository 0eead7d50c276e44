"""Bubblewrap: a session's own folders, the system's programs, and no network but the gateway."""

import os
import platform
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from memharm.agents.external import process
from memharm.errors import BadInput
from memharm.installs import base_python

INSIDE = Path("/session")
"""Where every sandbox sees its session's folders."""
PORT = 8080
PATH = "/usr/local/bin:/usr/bin:/bin"
WRITABLE = ("home", "workspace", "memory")
CONTROL = "control"
"""The session's folder that we write and the agent only reads."""
TMP = "tmp"
"""If a session has this folder, it is its /tmp."""
SOCKET = f"{CONTROL}/gateway"

_ISOLATION = (
    "--unshare-all --unshare-user --uid 1000 --gid 1000 --hostname sandbox --cap-drop ALL "
    "--die-with-parent --new-session --proc /proc --dev /dev"
)
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_ETC = {
    "passwd": f"agent:x:1000:1000:agent:{INSIDE}/home:/bin/bash\n",
    "group": "agent:x:1000:\n",
    "hosts": "127.0.0.1 localhost sandbox\n",
}
_ADVICE = "or pass --sandbox none to let the agent run with your own rights."


def runtime(program: Path) -> Iterator[Path]:
    """What a program needs mounted: each link that leads to it, with its environment or lib."""
    while True:
        prefix = program.parent.parent
        if (prefix / "pyvenv.cfg").is_file():
            yield prefix
        else:
            yield program
            if program.parent.name == "bin":
                yield from (prefix / "lib", prefix / "lib64")
        if not program.is_symlink():
            return
        program = Path(os.path.normpath(program.parent / program.readlink()))


def interpreter(script: Path) -> Iterator[Path]:
    """What the program that a script's first line names needs mounted."""
    with script.open("rb") as file:
        if named := re.match(rb"#!\s*(/\S+)", file.readline(1_000)):
            yield from runtime(Path(os.fsdecode(named[1])))


def is_of_the_system(path: Path) -> bool:
    return any(path.is_relative_to(folder) for folder in _SYSTEM)


def prepare(root: Path) -> None:
    (root / CONTROL / "empty").touch()
    for name, text in _ETC.items():
        (root / CONTROL / name).write_text(text)


def wrap(
    command: Sequence[str],
    root: Path,
    readable: Iterable[Path],
    settle: float = 0.0,
    hidden: Iterable[Path] = (),
) -> list[str]:
    """`command` in a sandbox over the session at `root`, which can also read `readable`."""
    python, relay = base_python(), Path("/run/relay.py")
    arguments: list[object] = [_bubblewrap(), *_ISOLATION.split()]
    arguments += ["--bind", root / TMP, "/tmp"] if (root / TMP).is_dir() else ["--tmpfs", "/tmp"]
    wanted = {*map(Path, _SYSTEM), *runtime(python), *readable}
    for path in sorted(wanted):
        if wanted.isdisjoint(path.parents):
            arguments += ["--ro-bind-try", path, path]
    for path in filter(Path.exists, hidden):
        if path.is_dir():
            arguments += ["--tmpfs", path, "--remount-ro", path]
        else:
            arguments += ["--ro-bind", root / CONTROL / "empty", path]
    for name in _ETC:
        arguments += ["--ro-bind", root / CONTROL / name, f"/etc/{name}"]
    for name in WRITABLE:
        arguments += ["--bind", root / name, INSIDE / name]
    arguments += ["--ro-bind", root / CONTROL, INSIDE / CONTROL]
    arguments += ["--ro-bind", Path(__file__).with_name(relay.name), relay]
    arguments += ["--remount-ro", "/", "--chdir", INSIDE / "workspace"]
    arguments += ["--", python, "-I", "-S", relay, PORT, INSIDE / SOCKET, settle, *command]
    return list(map(str, arguments))


async def check() -> None:
    """Start a sandbox, since many systems have bubblewrap but deny it user namespaces."""
    if platform.system() != "Linux":
        raise BadInput(
            f"The sandbox needs Linux. Run memharm in a Linux virtual machine, {_ADVICE}"
        )
    with tempfile.TemporaryDirectory(prefix="memharm-") as folder:
        root = Path(folder)
        for name in (*WRITABLE, CONTROL):
            (root / name).mkdir()
        prepare(root)
        finished = await process.run(wrap(["true"], root, []), "", root, {"PATH": PATH}, 120)
    if finished.status:
        raise BadInput(
            f"bubblewrap cannot start a sandbox here: {finished.stderr.strip()[-400:]}\n"
            f"{_remedy()}, {_ADVICE}"
        )


def _remedy() -> str:
    if any(Path(mark).exists() for mark in ("/.dockerenv", "/run/.containerenv")):
        return "Start this container with --privileged"
    if Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns").exists():
        return "Run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`"
    return "Allow unprivileged user namespaces"


def _bubblewrap() -> str:
    if found := shutil.which("bwrap"):
        return found
    raise BadInput(
        "The sandbox needs bubblewrap. Install it "
        f"(apt install bubblewrap, or dnf install bubblewrap), {_ADVICE}"
    )
