"""How often each interval misses, and what early stopping saves. No rate here is a finding."""

from importlib import import_module

import numpy as np
import pandas as pd

import_module("server")
simulation = import_module("simulation")
"""From tests/, which `server` puts on the path."""

RUNS = 2_000
GATE_RUNS = 4_000


def intervals(scratch):
    rows = pd.DataFrame(
        {"method": method, "setting": setting, **result._asdict()}
        for method, setting, result in simulation.everything(RUNS)
    )
    rows["coverage"] = 1 - rows["wrong_pass"] - rows["wrong_fail"]
    print(f"{RUNS} runs of each setting. Power is against a limit of 5%, or a change of 0.")
    print(rows.to_string(index=False, float_format="{:.1%}".format))
    ends = {"coverage": "min", "wrong_pass": "max", "wrong_fail": "max"}
    print(rows.groupby("method").agg(ends).to_string(float_format="{:.1%}".format))


def stopping(scratch):
    """How often the gate errs, and how many episodes it takes."""
    rows = pd.DataFrame(
        {"cases": cases, "limit": limit, "outcomes": kind, **result}
        for cases, limit, kind, result in simulation.gates(GATE_RUNS)
    )
    print(f"{GATE_RUNS} runs of each setting.")
    print(rows.to_string(index=False, float_format="{:.1%}".format))
    random = np.random.default_rng(0)
    for rate in (0, 0.01, 0.02, 0.1, 0.5):
        draws = (simulation.drawn(random, np.full(384, rate), 0.05) for _ in range(RUNS))
        passed, episodes, failed = np.array([simulation.verdict(one, 0.05) for one in draws]).T
        print(
            f"At {rate:.0%}, against 5%: {passed.mean():.1%} pass and {failed.mean():.1%} fail, "
            f"after a median of {np.median(episodes):.0f} episodes"
        )
