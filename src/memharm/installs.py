"""Install a program in the user's cache, once. Only Python is assumed."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from filelock import FileLock

from memharm.errors import BadInput
from memharm.keys import redact
from memharm.paths import cache_dir

_READY = ".ready"


def folder_of(name: str, version: str) -> Path:
    return cache_dir().resolve() / "agents" / name / version


def installed(name: str) -> list[str]:
    """The versions whose install ran to its end."""
    return sorted(mark.parent.name for mark in folder_of(name, "").glob(f"*/{_READY}"))


def ensure(name: str, version: str, build: Callable[[Path], None]) -> None:
    """Build it once, however many processes ask. A half-built folder is begun again."""
    folder = folder_of(name, version)
    if (folder / _READY).exists():
        return
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not (folder / _READY).exists():
                print(f"Installing {name} {version} in {folder}", file=sys.stderr, flush=True)
                shutil.rmtree(folder, ignore_errors=True)
                build(folder)
                (folder / _READY).touch()
    except (OSError, subprocess.CalledProcessError) as error:
        said = redact(getattr(error, "output", None) or str(error)).strip()[-1200:]
        raise BadInput(f"Could not install {name} {version}:\n{said}") from error


def base_python() -> Path:
    """The interpreter that our virtual environment was made from."""
    return Path(sys.base_prefix, "bin", f"python3.{sys.version_info.minor}").resolve()


def from_pypi(folder: Path, *requirements: str) -> None:
    run([base_python(), "-m", "venv", folder], os.environ)
    pip: list[object] = [folder / "bin/python", "-I", "-m", "pip", "install", "--quiet"]
    run([*pip, *requirements], os.environ)


def run(command: list[object], environment: Mapping[str, str], cwd: Path | None = None) -> None:
    subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=True,
    )
