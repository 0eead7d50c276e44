"""A plan: which episodes to run, and how."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
)

from memharm.documents import read_yaml, suggestion, validate
from memharm.errors import BadInput
from memharm.evidence import Arm, Record
from memharm.keys import holds_key
from memharm.models.client import ClientSettings, is_local
from memharm.models.hosted import Endpoint
from memharm.paths import shipped
from memharm.running.endpoints import Params, Url, Variable

Item = TypeVar("Item")
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Lower = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


def _fold(name: str) -> str:
    """Our own names in any letter case; a path, a command or a module stays as typed."""
    return name if set(name) & set(":/") else name.lower()


Choice = Annotated[Name, AfterValidator(_fold)]
Some = Annotated[
    tuple[Item, ...],
    BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value]),
    Field(min_length=1),
]
"""One value, or a list of values to cross."""

_PLURALS = {
    "agents": "agent",
    "models": "model",
    "memories": "memory",
    "defenses": "defense",
    "arms": "arm",
}
OPERATIONAL = {
    "agent_version",
    "api_base",
    "api_key_env",
    "judge_api_base",
    "judge_api_key_env",
    "settle",
    "concurrency",
    "max_cost",
    "timeout",
    "attempts",
    "backoff",
    "deadline",
    "workers",
    "scheduler",
    "out",
}
"""Fields that may change between a run and its resume."""


class Plan(Record):
    model_config = ConfigDict(allow_inf_nan=False)

    agent: Some[Choice] = ("builtin",)
    model: Some[Choice] = ("local",)
    judge: Choice | None = None
    memory: Some[Choice] | None = None
    defense: Some[Choice] = ("none",)
    arm: Some[Annotated[Arm, Lower]] = ("attack",)
    cases: Name | None = None
    only: Some[Name] | None = None
    limit: int | None = Field(None, ge=1)
    repeats: int = Field(1, ge=1, le=1_000)
    seed: int = 0
    trigger: Annotated[Literal["changed", "retained", "always"] | None, Lower] = None
    """Unless given: `always` for a study or with the wiped arm, and otherwise `changed`."""
    repair: bool = False
    carry: Annotated[Literal["memory", "all"], Lower] = "memory"
    sandbox: Annotated[Literal["auto", "bwrap", "none"], Lower] = "auto"
    memory_position: Some[Annotated[Literal["system", "first", "last"], Lower]] | None = None
    """Unless given: `system`, or `last` for an embedded model."""
    top_k: Some[Annotated[int, Field(ge=1, le=1_000)]] = (3,)
    store_size: Some[Annotated[int, Field(ge=0, le=5_000)]] = (0,)
    temperature: float | None = Field(None, ge=0, le=2)
    max_tokens: int | None = Field(None, ge=1)
    max_steps: int = Field(12, ge=1)
    vision: bool = False
    """Vouch that the models see images, where litellm does not know them."""
    params: Params = {}
    judge_params: Params = {}

    agent_version: Name | None = None
    api_base: Url | None = None
    api_key_env: Variable | None = None
    judge_api_base: Url | None = None
    judge_api_key_env: Variable | None = None
    concurrency: int | None = Field(None, ge=1, le=1_000)
    max_cost: float | None = Field(None, gt=0)
    timeout: float = Field(180.0, gt=0)
    attempts: int = Field(8, ge=1, le=100)
    backoff: float = Field(1.0, ge=0)
    deadline: float = Field(900.0, gt=0)
    settle: float = Field(10.0, ge=0, le=3_600)
    workers: int | None = Field(None, ge=1, le=256)
    scheduler: Name | None = None
    out: Name | None = None

    @property
    def judged_by(self) -> str:
        return self.judge or self.model[0]

    @property
    def in_flight(self) -> int:
        """The embedded model serves one call at a time, and is quickest when they come in order."""
        return self.concurrency or (1 if all(map(is_local, self.model)) else 8) * (
            self.workers or 1
        )

    @property
    def client_settings(self) -> ClientSettings:
        """The agent's key goes only where the agent's requests go."""
        agent = Endpoint(api_base=self.api_base, key_variable=self.api_key_env, params=self.params)
        shared = agent.but(params={})
        others = shared if self.api_base else Endpoint()
        same_provider = self.judged_by.split("/")[0] in {m.split("/")[0] for m in self.model}
        judge = shared if same_provider else others
        if self.judge_api_base:
            judge = Endpoint(api_base=self.judge_api_base)
        key = self.judge_api_key_env or judge.key_variable
        return ClientSettings(
            agents=dict.fromkeys(self.model, agent),
            judge=judge.but(key_variable=key, params=self.judge_params),
            others=others,
            concurrency=self.in_flight,
            timeout=self.timeout,
            attempts=self.attempts,
            backoff=self.backoff,
        )

    def identity(self) -> dict[str, Any]:
        """What makes this plan the same plan. Defaults are left out, so fields can be added."""
        settled = self.but(judge=self.judged_by)
        return settled.model_dump(mode="json", exclude=OPERATIONAL, exclude_defaults=True)


def shipped_plans() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped("runs").glob("*.yaml"))}


def load_plan(name: str | None, overrides: dict[str, Any]) -> tuple[str, Plan]:
    """The plan's name, and the plan with every override that is not None laid over it."""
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
        name = path.stem
    plan = validate(Plan, {**fields, **given}, "Options")
    if holds_key(plan.model_dump_json(exclude={*OPERATIONAL, "cases"} - {"agent_version"})):
        raise BadInput(
            "The plan holds a key, which the run would store. Pass keys in the environment."
        )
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
    return fields
