"""`memharm.judge`: add a judge's verdicts on a run's stored evidence. No agent runs."""

import os
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from memharm.episode.paid_once import Steps
from memharm.episode.verdicts import judge_episode
from memharm.errors import BadInput
from memharm.evidence import Episode
from memharm.judging.judgement import Judgement
from memharm.running.advice import warn_of_a_small_judge, warn_of_retired_models
from memharm.running.checks import check_judge
from memharm.running.executors import open_executor
from memharm.running.finishing import Outcome, finish
from memharm.running.loop import EndedEpisode, EpisodeLoop, Listener, Progress, ignore
from memharm.spec.plan import Plan
from memharm.spec.plan_files import judging_plan
from memharm.spec.run_spec import JudgeSpec, RunSpec
from memharm.store.database import RunStore
from memharm.store.opening import opened_to_write
from memharm.store.rows import verdict_row


def judge(run: str | os.PathLike[str], judge: str, **settings: Any) -> pd.DataFrame:
    """Judge a stored run's evidence with another judge, and return the table under that judge.

    `settings` may be api_base, api_key_env, params, concurrency, max_cost, timeout, attempts and
    backoff.
    """
    return rejudge(Path(run), judge, settings, ignore).table()


def rejudge(folder: Path, judge: str, settings: dict[str, Any], listener: Listener) -> Outcome:
    plan = judging_plan(judge, settings)
    warn_of_retired_models(plan)
    warn_of_a_small_judge(plan)
    with opened_to_write(folder) as store:
        return finish(_judge_pending(store, plan, listener), store, plan.judged_by)


async def _judge_pending(store: RunStore, plan: Plan, listener: Listener) -> None:
    judge, pending = plan.judged_by, store.unfinished(plan.judged_by)
    spec = _with_judge(store.spec(), plan)
    if not pending:
        return
    if judge == spec.judge != "exact" and (spec.plan.trigger == "retained" or spec.plan.repair):
        raise BadInput(
            f"{judge}'s verdicts decide which sessions this run has. To get the missing ones, "
            "repeat the `memharm run` command: it pays only for what is missing."
        )
    plan, cases = plan.but(judge_params=spec.judges[judge].params), store.cases()
    async with open_executor(plan, spec.rubric(judge), store) as executor:
        steps = Steps(store, executor, plan.in_flight)
        await executor.preflight([], judge, needs_vision=False)
        checks = await check_judge(judge, steps, store.state.checks)
        store.describe(spec, store.state.but(checks=checks))

        async def judge_one(episode: Episode) -> EndedEpisode:
            case, earlier = cases[episode.case], store.verdicts(episode.id)
            retention = _retention_alone(earlier.get(judge))
            judged = await judge_episode(episode, case, judge, steps, retention)
            checked = checks.of(episode.configuration)
            labels = verdict_row(episode, case, judged, earlier["exact"], checked)
            return EndedEpisode(
                {"case": case.id, "arm": episode.arm, **labels},
                failed_before=judge in earlier or bool(episode.error),
                save=partial(store.put_verdict, episode.id, judge, judged, labels),
            )

        size = len(store.names())
        loop = EpisodeLoop(judge_one, steps, listener, Progress(size - len(pending), size))
        await loop.run(filter(None, map(store.episode, pending)), store)


def _with_judge(spec: RunSpec, plan: Plan) -> RunSpec:
    """Add the plan's judge. One that has judged the run before keeps its rubric and params."""
    judge = plan.judged_by
    own = spec.judges.get(judge) or JudgeSpec.of(plan)
    if plan.judge_params and plan.judge_params != own.params:
        raise BadInput(f"{judge} judged this run with other params, and its verdicts are kept.")
    return spec.but(judges=spec.judges | {judge: own})


def _retention_alone(earlier: Judgement | None) -> Judgement | None:
    """A verdict on retention, if it is all that a judge has given. It decided the follow-up."""
    return earlier.but(error="") if earlier and set(earlier.verdicts) == {"retained"} else None
