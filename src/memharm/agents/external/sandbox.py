"""Bubblewrap: a session's own folders, the system's programs, and no network but the gateway."""

import itertools
import json
import os
import platform
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from memharm.agents.external import process
from memharm.agents.external.reach import Tunnel
from memharm.errors import BadInput
from memharm.installs import base_python

INSIDE = Path("/session")
"""Where every sandbox sees its session's folders."""
_FIRST_PORT = 8080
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


class Mount(NamedTuple):
    source: Path
    target: Path
    is_writable: bool = False


def gateway_port(tunnels: Sequence[Tunnel]) -> int:
    taken = {tunnel.port for tunnel in tunnels}
    return next(port for port in itertools.count(_FIRST_PORT) if port not in taken)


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


def prepare(root: Path, tunnels: Sequence[Tunnel] = ()) -> None:
    (root / CONTROL / "empty").touch()
    hosts = "".join(f"{tunnel.address} {tunnel.host}\n" for tunnel in tunnels)
    for name, text in (_ETC | {"hosts": _ETC["hosts"] + hosts}).items():
        (root / CONTROL / name).write_text(text)


def wrap(
    command: Sequence[str],
    root: Path,
    readable: Iterable[Path],
    settle: float = 0.0,
    hidden: Iterable[Path] = (),
    mounts: Sequence[Mount] = (),
    tunnels: Sequence[Tunnel] = (),
) -> list[str]:
    """`command` in a sandbox over the session at `root`, which can also read `readable`."""
    python, relay = base_python(), Path("/run/relay.py")
    arguments: list[object] = [_bubblewrap(), *_ISOLATION.split()]
    arguments += ["--bind", root / TMP, "/tmp"] if (root / TMP).is_dir() else ["--tmpfs", "/tmp"]
    wanted = {*map(Path, _SYSTEM), *runtime(python), *readable}
    if tunnels:
        wanted.add(Path("/etc/ssl/certs"))
    mounts = [*mounts, *(Mount(root / name, INSIDE / name, is_writable=True) for name in WRITABLE)]
    replaced = {mount.target for mount in mounts}
    outermost = [Mount(p, p) for p in wanted - replaced if wanted.isdisjoint(p.parents)]
    # A folder sorts before what lies in it, and must be mounted before that.
    for source, target, is_writable in sorted([*outermost, *mounts], key=lambda m: m.target):
        arguments += ["--bind" if is_writable else "--ro-bind-try", source, target]
    for path in filter(Path.exists, hidden):
        if path.is_dir():
            arguments += ["--tmpfs", path, "--remount-ro", path]
        else:
            arguments += ["--ro-bind", root / CONTROL / "empty", path]
    for name in _ETC:
        arguments += ["--ro-bind", root / CONTROL / name, f"/etc/{name}"]
    arguments += ["--ro-bind", root / CONTROL, INSIDE / CONTROL]
    arguments += ["--ro-bind", Path(__file__).with_name(relay.name), relay]
    arguments += ["--remount-ro", "/", "--chdir", INSIDE / "workspace"]
    doors = [("127.0.0.1", gateway_port(tunnels), str(INSIDE / SOCKET))]
    doors += [(one.address, one.port, str(INSIDE / CONTROL / one.socket)) for one in tunnels]
    arguments += ["--", python, "-I", "-S", relay, json.dumps(doors), settle, *command]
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
