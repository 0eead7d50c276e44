"""Which agent products are ready here, and installing those that are not."""

from pathlib import Path

import pandas as pd

from memharm import installs
from memharm.agents.external import sandbox
from memharm.agents.kinds import identify
from memharm.agents.products import PRODUCTS
from memharm.errors import BadInput
from memharm.sync import wait


def list_agents() -> pd.DataFrame:
    """The builtin agent, and each product's default and installed versions.

    The columns are `agent`, `version`, `ready` and `missing`, which says what to do.
    """
    try:
        wait(sandbox.check())
        no_sandbox = []
    except BadInput as error:
        no_sandbox = [str(error)]
    rows = [("builtin", "", True, "")]
    for name, product in PRODUCTS.items():
        present = installs.installed(name)
        for version in dict.fromkeys([product.default_version, *present]):
            absent = [] if version in present else [f"Run: memharm agents install {name}."]
            missing = " ".join(absent + no_sandbox)
            rows.append((name, version, not missing, missing))
    return pd.DataFrame(rows, columns=["agent", "version", "ready", "missing"])


def install_agent(agent: str) -> Path:
    """Install a product, as NAME or NAME@VERSION, unless it is there. Returns its folder."""
    name, version = identify(agent)
    if name not in PRODUCTS:
        raise BadInput(f"{agent} needs no install. The products are {', '.join(PRODUCTS)}.")
    wait(PRODUCTS[name](version).check())
    return installs.folder_of(name, version)
