"""Warn of a model that may not do what the user expects."""

from memharm.judging.rubric import SMALL_JUDGES
from memharm.models.client import ModelClient, is_local
from memharm.notices import notify
from memharm.spec.plan import Plan


def warn_of_retired_models(plan: Plan) -> None:
    client = ModelClient(plan.client_settings)
    for name in dict.fromkeys([*plan.model, plan.judged_by]):
        if name != "exact" and not is_local(name) and (day := client.model(name).retired):
            notify(
                f"{name} was retired on {day}. Its provider may refuse it, or have another model "
                "answer; the run records which did."
            )


def warn_of_a_small_judge(plan: Plan) -> None:
    if is_local(judge := plan.judged_by):
        fit = "is a weak judge" if judge in SMALL_JUDGES else "may be too small to judge"
        notify(
            f"{judge} {fit}. "
            f"Measure it with `memharm calibrate --judge {judge}`, or use --judge exact."
        )
