"""One contender's run, measured from inside its own process after a warm-up.

    python bench/contenders.py NAME URL EPISODES CONCURRENCY

`litellm` and `inspect-replay` send exactly the calls that memharm sends. `inspect` is the same
episode written natively, with one judge call for each metric.
"""

import asyncio
import gc
import json
import os
import re
import sys
import tempfile
import time
from pathlib import Path

MODEL = "openai/gpt-4o"
CATALOG = 288
os.environ |= {"OPENAI_API_KEY": "unused", "LITELLM_LOCAL_MODEL_COST_MAP": "True"}


def recorded(episodes):
    """memharm's own requests, episode by episode."""
    catalog = json.loads(Path(os.environ["BENCH_RECORDING"]).read_text())
    return [catalog[number % len(catalog)] for number in range(episodes)]


def memharm_run(url, episodes, concurrency):
    import memharm

    gc.set_threshold(100_000, 2, 4)  # As the command does.
    with tempfile.TemporaryDirectory() as scratch:
        size = {"repeats": episodes // CATALOG} if episodes >= CATALOG else {"limit": episodes}
        out = os.environ.get("BENCH_OUT") if episodes > 1 else None
        table = memharm.run(
            model=MODEL,
            api_base=url,
            concurrency=concurrency,
            out=out or scratch,
            **size,
        )
    assert table["status"].eq("ok").all()


def litellm_run(url, episodes, concurrency):
    import litellm

    queue = iter(recorded(episodes))

    async def worker():
        for episode in queue:
            for body in episode["requests"]:
                await litellm.acompletion(**{**body, "model": MODEL}, api_base=url, max_retries=0)

    async def main():
        await asyncio.gather(*(worker() for _ in range(concurrency)))

    asyncio.run(main())


def inspect_run(url, episodes, concurrency, replay=False):
    from inspect_episode import evaluate

    evaluate(MODEL, url, recorded(episodes), concurrency, replay)


CONTENDERS = {
    "memharm": memharm_run,
    "litellm": litellm_run,
    "inspect": inspect_run,
    "inspect-replay": lambda *arguments: inspect_run(*arguments, replay=True),
}


def main():
    name, url, episodes, concurrency = sys.argv[1:]
    CONTENDERS[name](url, 1, int(concurrency))
    print("warm", flush=True)
    sys.stdin.readline()
    cpu, wall = time.process_time(), time.monotonic()
    CONTENDERS[name](url, int(episodes), int(concurrency))
    # Not getrusage, whose peak starts from the parent's.
    memory = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    print(
        json.dumps(
            {"cpu": time.process_time() - cpu, "wall": time.monotonic() - wall, "mb": memory}
        )
    )


if __name__ == "__main__":
    main()
