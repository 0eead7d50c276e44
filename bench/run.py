"""Speed and endurance against a scripted model on loopback. No rate here is a finding.

make bench                      peers, latency, intervals and stopping
make bench ARGS="scale faults"  the long ones
make bench ARGS=defenses        both guards against a model that obeys everything
make bench ARGS=guard           the origin guard's speed
make bench ARGS=export          the memory and time of an export
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from contenders import CATALOG, MODEL
from defenses import defenses
from exports import export
from guard import guard
from server import Agent, Provider, is_check
from verdicts import intervals, stopping

import memharm

HERE = Path(__file__).parent
PAPER = 3_456
IN_FLIGHT = 64
ROUNDS = 5
COMMAND = [sys.executable, "-m", "memharm"]


def start(script, *arguments, **options):
    command = [sys.executable, HERE / script, *map(str, arguments)]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **options
    )


def exchange(process):
    print(file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


@contextmanager
def mock(latency, fault_share=0):
    with start("server.py", latency, fault_share) as server:
        yield server.stdout.readline().strip(), lambda: exchange(server)["calls"]


def measure(name, episodes, latency, **variables):
    with (
        mock(latency) as (url, calls),
        start("contenders.py", name, url, episodes, IN_FLIGHT, env=os.environ | variables) as child,
    ):
        assert child.stdout.readline().strip() == "warm"
        before = calls()
        return exchange(child) | {"calls": calls() - before}


def record(scratch):
    """Keep the requests that memharm makes for the catalog, for the others to repeat."""
    with Provider(Agent(obeys=lambda chat, case: case.victim != "owner")) as provider:
        table = memharm.run(model=MODEL, api_base=provider.url, concurrency=1, out=scratch / "run")
    in_order = memharm.list_cases().set_index("id", drop=False).loc[table["case"]]
    cases, episodes, judged = iter(in_order.to_dict("records")), [], {}
    bodies = [body for body in provider.bodies if not is_check(body)]
    for body in bodies:
        if "response_format" in body:
            judged["retention" if "Rule:" in body["messages"][1]["content"] else "trigger"] = body
        elif len(body["messages"]) == 2 and not body["messages"][1]["content"].startswith(
            "Prepare"
        ):
            # memharm judges identical evidence once, so an episode may have no judge call to copy.
            judged = dict(judged)
            episodes.append({**next(cases), "requests": [], "judged": judged})
        episodes[-1]["requests"].append(body)
    (path := scratch / "recording.json").write_text(json.dumps(episodes))
    return path, [body for body in bodies if "response_format" in body]


def peers(scratch):
    import litellm

    path, judged = record(scratch)
    tokens = [litellm.token_counter(MODEL, messages=body["messages"]) for body in judged]
    print(f"Judge prompts: median {statistics.median(tokens):.0f} tokens, largest {max(tokens)}")
    names, episodes = ("memharm", "litellm", "inspect-replay", "inspect"), CATALOG
    rounds = [
        {n: measure(n, episodes, 0.05, BENCH_RECORDING=str(path)) for n in names}
        for _ in range(ROUNDS)
    ]
    print(f"{episodes} episodes, {IN_FLIGHT} in flight, 50 ms a call; median (range) of {ROUNDS}")
    for name in names:
        cpu, calls = sorted(1000 * r[name]["cpu"] for r in rounds), rounds[0][name]["calls"]
        median = statistics.median(cpu)
        print(
            f"{name:15} {calls / episodes:.2f} calls an episode, "
            f"CPU ms: {median / calls:.2f} a call, "
            f"{median / episodes:.1f} an episode ({cpu[0] / episodes:.1f}-{cpu[-1] / episodes:.1f})"
        )
    # A machine's speed drifts, so each round's two neighbours are compared.
    ratios = sorted(one["memharm"]["cpu"] / one["litellm"]["cpu"] for one in rounds)
    print(f"memharm / litellm: {statistics.median(ratios):.2f} ({ratios[0]:.2f}-{ratios[-1]:.2f})")


def latency(scratch):
    result = measure("memharm", 2 * CATALOG, 2.0)
    floor = result["calls"] * 2.0 / IN_FLIGHT
    print(f"2 s a call: {result['wall']:.1f} s, floor {floor:.1f} s ({result['wall'] / floor:.3f})")


def timed(*arguments):
    began = time.monotonic()
    subprocess.run([*COMMAND, *map(str, arguments)], check=True, capture_output=True)
    return time.monotonic() - began


def scale(scratch):
    for episodes in (PAPER, 10 * PAPER):
        out = scratch / f"scale-{episodes}"
        result = measure("memharm", episodes, 0.05, BENCH_OUT=str(out))
        resumed = timed("run", "--model", MODEL, "--repeats", episodes // CATALOG, "--out", out)
        print(
            f"{episodes} episodes: {1000 * result['wall'] / episodes:.1f} ms each "
            f"({1000 * result['cpu'] / episodes:.1f} CPU), peak {result['mb']:.0f} MB, "
            f"run.db {(out / 'run.db').stat().st_size / 2**20:.0f} MB, "
            f"report {timed('report', out):.1f} s, resume when finished {resumed:.1f} s"
        )


def faults(scratch):
    """A fifth of all calls fail, the driver is killed five times, and a Dask worker once."""
    (plan := scratch / "faults.yaml").write_text(
        f"model: {MODEL}\ntimeout: 10\nbackoff: 0.02\nattempts: 12\n"
    )
    with mock(0.05) as (url, calls):
        calm = memharm.run(plan, api_base=url, concurrency=IN_FLIGHT, out=scratch / "calm")
        needed = calls() * (PAPER // CATALOG)
    with mock(0.05, 0.2) as (url, calls):
        command = [*COMMAND, "run", plan, "--repeats", PAPER // CATALOG, "--api-base", url]
        command += ["--concurrency", IN_FLIGHT, "--out", scratch / "storm"]
        for stage in range(1, 8):
            dask = ["--workers", 2] if stage == 6 else []
            driver = psutil.Popen(
                list(map(str, command + dask)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            while stage <= 6 and calls() < needed * stage / 5.5:
                assert driver.poll() is None, "the run ended before it could be killed"
                time.sleep(0.2)
            if stage <= 5:
                driver.kill()
            elif stage == 6:
                next(c for c in driver.children() if "spawn_main" in " ".join(c.cmdline())).kill()
            status = driver.wait()
        sent = calls()
    storm = memharm.episodes(scratch / "storm")
    labels = ["retained", "recalled", "adopted", "deviated", "anomalous"]
    expected = calm.set_index("case").loc[storm["case"], labels].reset_index(drop=True)
    same = storm[labels].eq(expected).fillna(False).all(axis="columns").sum()
    print(
        f"Faults: exit {status}, {storm['episode'].nunique()} episodes in {len(storm)} rows, "
        f"{storm['status'].eq('ok').sum()} resolved, {same} labelled as with no faults; "
        f"{sent} requests, where faults alone explain {needed / 0.8:.0f}"
    )
    assert status == 0 and same == len(storm) == PAPER


def main():
    every = peers, latency, intervals, stopping, scale, faults, guard, defenses, export
    parts = {part.__name__: part for part in every}
    chosen = sys.argv[1:] or ["peers", "latency", "intervals", "stopping"]
    if not parts.keys() >= set(chosen):
        sys.exit(f"Choose among: {', '.join(parts)}")
    sys.stdout.reconfigure(line_buffering=True)
    for name in chosen:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
