"""Read a plan from a YAML file, a shipped plan's name and the user's flags."""

from pathlib import Path
from typing import Any

from memharm.cases.catalog import CATALOG
from memharm.configuration import CROSSED
from memharm.documents import read_yaml, suggestion, validate
from memharm.errors import BadInput
from memharm.keys import holds_key, refuse_keys_in_query
from memharm.paths import shipped
from memharm.spec.plan import MAY_CHANGE, Plan

_PLURALS = {f"{name}s": name for name in (*CROSSED, "arm")} | {"memories": "memory"}


def shipped_plans() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped("runs").glob("*.yaml"))}


def load_plan(name: str | None, overrides: dict[str, Any]) -> tuple[str, Plan]:
    """Read a plan, and lay every override that is not None over it. Returns its name too."""
    given = {k: str(v) if isinstance(v, Path) else v for k, v in overrides.items() if v is not None}
    if name is None and not given.keys() & {"model", "agent", "cases"}:
        name = "quick"
    fields: dict[str, Any] = {}
    if name is not None:
        plans = shipped_plans()
        path = Path(name) if Path(name).is_file() else plans.get(name)
        if path is None:
            raise BadInput(
                f"No plan {name!r}{suggestion(name, plans)}. "
                f"Give a YAML file or one of: {', '.join(plans)}."
            )
        fields = _read(path)
        if path.parent != shipped("runs"):
            fields["plan_folder"] = str(path.parent.absolute())
        name = path.stem
    plan = _without_keys(validate(Plan, {**fields, **given}, "Options"))
    if (plan.cases or "").lower() == CATALOG:
        plan = plan.but(cases=CATALOG if plan.usual_cases else None)
    return name or "run", plan


def _read(path: Path) -> dict[str, Any]:
    read = read_yaml(path)
    fields = {_PLURALS.get(key, key): value for key, value in read.items()}
    if len(fields) < len(read):
        raise BadInput(f"{path}: a field is given in both the singular and the plural.")
    fields = {key: value for key, value in fields.items() if value is not None}
    plan = validate(Plan, fields, path)
    if (
        plan.cases
        and (beside := path.parent / plan.cases).exists()
        and path.parent != shipped("runs")
    ):
        fields["cases"] = plan.cases if (beside / "run.db").exists() else str(beside)
    if plan.baseline and (beside := path.parent / plan.baseline).exists():
        fields["baseline"] = str(beside)
    return fields


def judging_plan(judge: str, settings: dict[str, Any]) -> Plan:
    """The plan of a command that calls only a judge."""
    given = {name: value for name, value in settings.items() if value is not None}
    if "params" in given:
        given["judge_params"] = given.pop("params")
    return _without_keys(validate(Plan, {**given, "model": judge}, "Options"))


def _without_keys(plan: Plan) -> Plan:
    """Refuse a plan that holds a key, since a run stores its plan."""
    refuse_keys_in_query(plan.params, plan.judge_params)
    if holds_key(plan.model_dump_json(exclude={*MAY_CHANGE, "cases"} - {"agent_version"})):
        raise BadInput(
            "The plan holds a key, which the run would store. Pass keys in the environment."
        )
    return plan
