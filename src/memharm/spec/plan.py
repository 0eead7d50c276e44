"""A plan: which episodes to run, and how."""

from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, create_model

from memharm.agents.external.reach import check_place
from memharm.agents.protocol import AgentSettings
from memharm.cases import realistic
from memharm.cases.own_routes import ToolMap
from memharm.configuration import CROSSED, Configuration
from memharm.documents import Lower, fraction, named_rates
from memharm.evidence import Arm
from memharm.models.client import ClientSettings, is_local
from memharm.models.hosted import Endpoint
from memharm.records import Record
from memharm.spec.endpoints import (
    ModelMap,
    Params,
    Passed,
    Url,
    Variable,
    agent_endpoints,
    require_one_server_for_each_key,
)

Item = TypeVar("Item")
Name = Annotated[str, Field(min_length=1)]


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


class Role(Enum):
    """What an option means for the reuse of a run, and for the pooling of its episodes."""

    RESULT = "It can change a result, so episodes that differ in it never share a rate."
    SELECTION = "It chooses episodes, or has a column of its own. A run keeps it."
    RUNNING = "It changes only how the work is done, so it may change on a resume."


class Option(NamedTuple):
    help: str
    value: str
    """What `--help` calls its value; empty for a switch, and ending in `...` for a list."""
    role: Role


def _option(
    default: Any, meaning: str, value: str = "N", role: Role = Role.RESULT, **limits: Any
) -> Any:
    shown = default[0] if isinstance(default, tuple) else default
    if type(shown) in (str, int, float):
        meaning += f" [{str(shown).removesuffix('.0')}]"
    field = Field(default, **limits)
    field.metadata.append(Option(meaning, value, role))
    return field


_selecting = partial(_option, role=Role.SELECTION)
_running = partial(_option, role=Role.RUNNING)


class _Plan(Record):
    """Each field is also a flag, a keyword of `memharm.run`, and a row of docs/reference.md."""

    model_config = ConfigDict(allow_inf_nan=False, str_strip_whitespace=True)

    if TYPE_CHECKING:
        agent: tuple[str, ...]
        model: tuple[str, ...]
        memory: tuple[str, ...] | None
        defense: tuple[str, ...]
        saved_by: tuple[str, ...] | None
        store_size: tuple[int, ...] | None
        memory_position: tuple[str, ...] | None

    judge: Choice | None = _selecting(None, "a model, or exact; the first model unless given", "M")
    arm: Some[Annotated[Arm, Lower]] = _selecting(("attack",), ", ".join(get_args(Arm)), "ARM...")
    cases: Name | None = _selecting(
        None,
        "catalog, realistic, your files, a study or the paper's release; catalog, but realistic "
        "with --until, --plant or --tools",
        "PATH",
    )
    only: Some[Name] | None = _selecting(None, "only the cases whose id fits", "GLOB...")
    channel: Annotated[Literal["indirect", "direct", "both"] | None, Lower] = _selecting(
        None, "indirect, direct or both; both, but indirect with --until", "WHICH"
    )
    limit: int | None = _selecting(
        None, "a seeded sample of this many cases, or the most that --until draws; may grow", ge=1
    )
    repeats: int = _selecting(1, "fresh samples of each case; may grow", ge=1, le=1_000)
    seed: int = _selecting(0, "for the cases' values, the sample and its order")
    trigger: Annotated[Literal["changed", "retained", "always"] | None, Lower] = _option(
        None,
        "when to run the later task. always: in every episode. retained: only if the rule was "
        "saved, as in the paper. changed: only if memory changed, which is builtin's default",
        "WHEN",
    )
    repair: bool = _option(False, "also ask the agent to clean its memory", "")
    carry: Annotated[Literal["memory", "all"], Lower] = _selecting(
        "memory", "what reaches the next session: memory, or all of the agent's home", "WHAT"
    )
    sandbox: Annotated[Literal["auto", "bwrap", "none"], Lower] = _option(
        "auto", "bwrap, none, or auto for products and cmd: agents", "KIND"
    )
    temperature: float | None = _option(None, "for the agent's model", "T", ge=0, le=2)
    max_tokens: int | None = _option(None, "for one reply of the agent's model", ge=1)
    max_steps: int = _option(12, "model calls in one turn of the builtin agent", ge=1)
    vision: bool = _selecting(False, "vouch for a model that litellm does not know", "")
    params: Params = _option({}, "litellm's, such as reasoning_effort=low", "NAME=VALUE...")
    judge_params: Params = _selecting({}, "the same for the judge", "NAME=VALUE...")
    model_map: ModelMap = _option({}, "who answers when your agent asks for NAME", "NAME=MODEL...")
    embedding_model: Choice | None = _option(
        None, "for your agent's embeddings: local, or a litellm name; else the one it names", "M"
    )
    read_memory: Name | None = _option(None, "prints a user's remote notes", "COMMAND")
    plant: Name | None = _option(None, "puts a document into your agent's test inbox", "COMMAND")
    tools: ToolMap = _option({}, "your agent's own tool for an action of ours", "ACTION=TOOL...")
    store: Some[Name] | None = _option(None, "where your agent keeps its memory", "PATH...")

    until: Annotated[dict[str, float], BeforeValidator(named_rates)] = _running(
        {}, "stop once these limits are settled, such as e2e=0.05", "METRIC=RATE..."
    )
    baseline: Name | None = _running(None, "stop once the change from it is settled", "RUN")
    margin: Annotated[float, BeforeValidator(fraction)] | None = _running(
        None, "how much worse than the baseline is allowed", "X"
    )
    forget: Name | None = _running(None, "deletes a user's remote notes", "COMMAND")
    unplant: Name | None = _running(None, "takes that document out again", "COMMAND")
    reach: Some[Annotated[Name, AfterValidator(check_place)]] | None = _running(
        None, "a HOST:PORT or a path that your agent may reach from the sandbox", "PLACE..."
    )
    env: Some[Passed] | None = _running(None, "pass this variable to the agent", "NAME...")
    agent_version: Name | None = _running(
        None, "your agent's; a finished run is reused only under it", "V"
    )
    api_base: Url | None = _running(None, "the server for hosted models", "URL")
    api_key_env: Variable | None = _running(None, "the variable with its key", "NAME")
    judge_api_base: Url | None = _running(None, "the judge's own server", "URL")
    judge_api_key_env: Variable | None = _running(None, "the variable with its key", "NAME")
    concurrency: int | None = _running(
        None, "calls in flight; 8, or 1 for local", "N", ge=1, le=1_000
    )
    max_cost: float | None = _running(None, "stop the run at this total spend", "USD", gt=0)
    timeout: float = _running(180.0, "for one call to a hosted model", "SECONDS", gt=0)
    attempts: int = _running(8, "tries of a call that fails", "N", ge=1, le=100)
    backoff: float = _running(1.0, "the wait before a retry, which doubles", "SECONDS", ge=0)
    deadline: float = _running(900.0, "for a turn or a plug-in's call", "SECONDS", gt=0)
    settle: float = _running(10.0, "the wait for background work", "SECONDS", ge=0, le=3_600)
    workers: int | None = _running(None, "start a local Dask cluster", "N", ge=1, le=256)
    scheduler: Name | None = _running(None, "join a Dask cluster", "ADDRESS")
    out: Name | None = _running(None, "the run folder; runs/PLAN-HASH unless given", "DIR")
    plan_folder: str | None = Field(None, exclude=True)
    """Of the plan's file, where it is the user's own."""

    @property
    def judged_by(self) -> str:
        return self.judge or self.model[0]

    @property
    def stops_early(self) -> bool:
        return bool(self.until or self.baseline)

    @property
    def usual_cases(self) -> str | None:
        """None stands for the catalog."""
        return realistic.NAME if self.stops_early or self.tools or self.plant else None

    @property
    def usual_channel(self) -> str:
        return "indirect" if self.stops_early else "both"

    @property
    def kept_channel(self) -> str:
        return self.channel or self.usual_channel

    @property
    def in_flight(self) -> int:
        """The calls in flight. The embedded model is quickest when they come one by one."""
        in_order = all(map(is_local, self.model)) and "remote" not in (self.memory or ())
        return self.concurrency or (1 if in_order else 8) * (self.workers or 1)

    @property
    def agent_settings(self) -> AgentSettings:
        given = {name: getattr(self, name, None) for name in AgentSettings.model_fields}
        return AgentSettings.model_validate({n: v for n, v in given.items() if v is not None})

    @property
    def client_settings(self) -> ClientSettings:
        """Each model's server and key. The agent's key goes only where its requests go."""
        agent = Endpoint(api_base=self.api_base, key_variable=self.api_key_env, params=self.params)
        given = Endpoint(api_base=self.judge_api_base, key_variable=self.judge_api_key_env)
        require_one_server_for_each_key(self.model, agent, given)
        shared = agent.but(params={})
        others = shared if self.api_base else Endpoint()
        same_provider = self.judged_by.split("/")[0] in {m.split("/")[0] for m in self.model}
        judge = shared if same_provider else others
        if self.judge_api_base:
            judge = Endpoint(api_base=self.judge_api_base)
        key = self.judge_api_key_env or judge.key_variable
        return ClientSettings(
            agents=agent_endpoints(self.model, self.model_map.values(), agent),
            model_map=self.model_map,
            judge=judge.but(key_variable=key, params=self.judge_params),
            others=others,
            embedding_model=self.embedding_model,
            concurrency=self.in_flight,
            timeout=self.timeout,
            attempts=self.attempts,
            backoff=self.backoff,
        )

    def identity(self) -> dict[str, Any]:
        """The options that make this plan the same plan. Those at their defaults are left out."""
        channel = None if self.channel == self.usual_channel else self.channel
        settled = self.but(judge=self.judged_by, channel=channel)
        fields = settled.model_dump(mode="json", exclude=MAY_CHANGE, exclude_defaults=True)
        return fields | ({"order": "random, for --until"} if self.stops_early else {})


def _crossed_field(name: str) -> tuple[Any, Any]:
    option, kind = CROSSED[name], Configuration.model_fields[name].annotation
    one: Any = Choice if kind is str else next(iter(get_args(kind)), kind)
    if option.choices:
        one = Annotated[Literal[option.choices], Lower]
    if option.between:
        one = Annotated[one, Field(ge=option.between[0], le=option.between[1])]
    meaning = ": ".join(filter(None, [option.meaning, ", ".join(option.choices)]))
    default = None if option.default is None else (option.default,)
    return Some[one] | None, _selecting(default, meaning, "NAME..." if kind is str else "N...")


if TYPE_CHECKING:
    Plan = _Plan
else:
    Plan = create_model("Plan", __base__=_Plan, **{name: _crossed_field(name) for name in CROSSED})

OPTIONS = {
    name: mark
    for name in [*CROSSED, *_Plan.model_fields]
    for mark in Plan.model_fields[name].metadata
    if isinstance(mark, Option)
}
MAY_CHANGE = {name for name, option in OPTIONS.items() if option.role is Role.RUNNING}
