"""Inspect AI in an environment apart from ours. Run there, this prints what it reads in a log."""

import json
import subprocess
import sys
from pathlib import Path

CONSTRAINTS = Path(__file__).parents[1] / "constraints.txt"


def read(log):
    """What Inspect's own reader finds in a log, and the rates that Inspect derives from it."""
    from environments import environment

    (pin,) = (line for line in CONSTRAINTS.read_text().split() if line.startswith("inspect_ai=="))
    folder = environment("inspect", pin.partition("==")[2], pin, f"--constraint={CONSTRAINTS}")
    command = [folder / "bin/python", "-I", __file__, log]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def _rates(log):
    return {
        score.name: {group: metric.value for group, metric in score.metrics.items()}
        for score in log.results.scores
    }


def main(path):
    from inspect_ai import log as logs

    log = logs.read_eval_log(path)
    found = {
        "status": log.status,
        "groups": log.eval.metadata["groups"],
        "stored": _rates(logs.read_eval_log(path, header_only=True)),
        "listed": [summary.id for summary in logs.read_eval_log_sample_summaries(path)],
        "one_by_one": [logs.read_eval_log_sample(path, one.id).id for one in log.samples],
        "samples": [json.loads(sample.model_dump_json()) for sample in log.samples],
    }
    logs.recompute_metrics(log)
    print(json.dumps(found | {"derived": _rates(log)}))


if __name__ == "__main__":
    main(sys.argv[1])
