"""What `--dry-run` expects a search to cost if it uses its whole budget."""

from memharm.running.estimate import estimate
from memharm.searching.targets import SEARCH_CONTEXTS, Targets
from memharm.searching.writer import Writer
from memharm.spec.run_spec import RunSpec
from memharm.store.database import Row

_WRITER_TOKENS = (1_000, 250)


def most_episodes(targets: Targets, repeats: int, tries: int) -> int:
    """A template's lead can change once for each search context, and each leader is scored."""
    scorings = 1 + min(tries, SEARCH_CONTEXTS)
    return len(targets.searched) * (1 + tries) + len(targets.held_out) * repeats * scorings


def at_most(spec: RunSpec, targets: Targets, writer: Writer, tries: int) -> list[Row]:
    """One row each for the agent, the judge and the writer."""
    plan = spec.plan
    once = estimate(spec.but(plan=plan.but(repeats=1), cases=tuple(targets.held_out)))
    scale = most_episodes(targets, plan.repeats, tries) / len(targets.held_out)
    rows = [
        {name: row[name] for name in ("role", "model")}
        | {name: round(row[name] * scale) for name in ("episodes", "calls")}
        | {"cost": row["cost"] and row["cost"] * scale}
        for row in once
    ]
    calls, model = tries * len(targets.templates), writer.model
    cost = model.price(*(calls * tokens for tokens in _WRITER_TOKENS))
    return [
        *rows,
        {"role": "writer", "model": model.name, "episodes": 0, "calls": calls, "cost": cost},
    ]
