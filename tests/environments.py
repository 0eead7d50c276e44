"""Python environments apart from ours, for the libraries that the tests try memharm on."""

import os
import sys

from memharm import installs

_AT_START = "import atexit, gc; gc.set_threshold(50_000); atexit.register(gc.freeze)\n"
"""An agent starts anew for each turn, and would spend a quarter of that collecting garbage."""


def environment(name, version, *requirements):
    """Its folder, built once. uv takes seconds for this, where pip takes minutes."""

    def build(folder):
        uv = [sys.executable, "-m", "uv", "--quiet"]
        installs.run([*uv, "venv", "--python", installs.base_python(), folder], os.environ)
        install = ["pip", "install", "--python", folder, "--compile-bytecode"]
        installs.run([*uv, *install, *requirements], os.environ)
        [packages] = folder.glob("lib/*/site-packages")
        (packages / "quick_start.pth").write_text(_AT_START)

    installs.ensure(name, version, build)
    return installs.folder_of(name, version)
