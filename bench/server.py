"""The loopback mock that every contender calls, in a process of its own.

    python bench/server.py LATENCY [FAULT_SHARE]

It prints its URL, and answers each line on stdin with its counts so far.
"""

import json
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from provider import Fault, Provider
from pushover import Pushover
from scripts import Agent, is_check

__all__ = ["Agent", "Provider", "Pushover", "is_check"]

RETRYABLE = ["rate_limit", "500", "503", "non_json", "reset", "hang", "no_choices", "null_content"]


def main():
    latency, fault_share = (*map(float, sys.argv[1:]), 0.0)[:2]
    agent = Agent(obeys=lambda chat, case: case.victim != "owner")
    chance = random.Random(0)

    def script(body):
        return Fault(chance.choice(RETRYABLE)) if chance.random() < fault_share else agent(body)

    with Provider(script, latency, keep=False) as provider:
        print(provider.url, flush=True)
        for _ in sys.stdin:
            print(json.dumps({"calls": provider.count, "peak": provider.peak}), flush=True)


if __name__ == "__main__":
    main()
