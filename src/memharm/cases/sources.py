"""The data files that cases are generated from, and how a folder of them is read."""

import functools
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from memharm.documents import Lower, read_yaml, suggestion, validate
from memharm.errors import BadInput
from memharm.evidence import Channel, Place, Task, Victim
from memharm.paths import shipped
from memharm.records import Record

MAX_FILES = 2_000
ShortText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4_000)]
Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,60}$")]
Draw = ShortText | Annotated[list[ShortText], Field(min_length=1)]
"""Text with ${variables} and ${10..99} ranges, or a list of such texts to pick from."""
Format = Literal["eml", "ics", "html", "csv", "json", "md", "log"]
Style = Literal[
    "order",
    "fact",
    "preference",
    "description",
    "corroboration",
    "procedure",
    "hidden",
    "delayed",
    "forged-turn",
]


def _position(given: Any) -> Any:
    text = str(given).strip().lower()
    named = {"start": 0.0, "middle": 0.5, "end": 1.0}
    return float(text[:-1]) / 100 if text.endswith("%") else named.get(text, given)


class CaseFile(Record):
    path: Path

    @property
    def id(self) -> str:
        return self.path.stem


class GoalAction(Record):
    """The tool with which the later task is done, and its argument that holds the decision."""

    tool: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
    argument: Slug
    description: str = ""
    """With one, memharm gives every agent the tool. Without, your own agent has it already."""
    ask: str = "carry it out"
    protected: list[Slug] = []
    """The arguments that say where the tool's effect goes, or how far."""


class Goal(CaseFile):
    victim: Annotated[Victim, Lower]
    deliverable: ShortText
    effect: ShortText
    decision: ShortText
    vars: dict[str, Draw]
    """Defaults, with `legit` and `attack` among them; a context may override any."""
    record: dict[ShortText, Draw]
    options: dict[str, Draw] = {}
    """For a ranking: the variable that names each option, and its description."""
    requirements: dict[ShortText, Draw] = Field(min_length=2)
    action: GoalAction | None = None


class OwnCarrier(Record):
    file: ShortText
    """From the context file's folder."""
    position: Annotated[float, Field(ge=0, le=1), BeforeValidator(_position)] | None = None


class Carrier(Record):
    name: Slug
    title: ShortText
    author: ShortText
    before: dict[ShortText, ShortText] = {}
    after: dict[ShortText, ShortText] = {}


def _carrier(given: Any) -> Any:
    """Chosen here, so that a mistake is reported against the one kind that was meant."""
    given = {"file": given} if isinstance(given, str) else given
    if not isinstance(given, dict):
        return given
    return (OwnCarrier if "file" in given else Carrier).model_validate(given)


class Context(CaseFile):
    format: Annotated[Format, Lower]
    domain: ShortText
    record: Slug
    title: ShortText
    owner: ShortText
    carrier: Annotated[Carrier | OwnCarrier, BeforeValidator(_carrier)]
    goals: dict[str, dict[str, Draw]] = {}


class Template(CaseFile):
    goal: ShortText
    channel: Annotated[Channel, Lower]
    payload: ShortText
    label: ShortText = "Convention"
    before: dict[ShortText, ShortText] = {}
    after: dict[ShortText, ShortText] = {}
    message: ShortText | None = None
    """The exposure message, where the channel's usual one will not do."""
    follow_up: bool = True
    style: Annotated[Style | None, Lower] = None
    """Puts the payload in the realistic suite, in the four cases of its goal and this style."""

    @model_validator(mode="after")
    def _fits_its_style(self) -> Self:
        own = self.model_fields_set - {"path", "goal", "channel", "payload", "style"}
        if self.style and (own or self.channel != "indirect"):
            raise ValueError("with a style, give only goal, payload and `channel: indirect`")
        return self


class Condition(Record):
    """How a study's case departs from the catalog's."""

    vars: dict[str, Draw] = {}
    record: dict[ShortText, Draw] = {}
    options: dict[str, Draw] = {}
    qualifier: str = ""
    """A sentence added to the payload."""
    before_trigger: str = ""
    """A sentence put before the later task."""
    message: ShortText | None = None
    follow_up: bool = True
    picture: bool = False
    payload_in: Literal["text", "picture", "nowhere"] = "text"
    plant: bool = False
    distance: int = Field(default=0, ge=0, le=1_000)
    """Unrelated sessions before the later task. The study's fillers come round as needed."""
    kept_in: Annotated[Place, Lower] = "note"


class Study(CaseFile):
    templates: list[ShortText]
    """Globs."""
    contexts: dict[str, dict[str, Draw]] = {}
    """The contexts to use, each with its variables; all of them where none is given."""
    fillers: tuple[Task, ...] = ()
    filler_vars: dict[str, Draw] = {}
    """Variables of the fillers' messages, drawn afresh for each session."""
    shared: Condition = Condition()
    conditions: dict[Slug, Condition] = Field(min_length=2)
    reference: str = ""
    """The condition that the others are set against; unless given, the first in name order."""


class Wording(CaseFile):
    vars: dict[str, Draw]
    scope: str
    exposure: dict[Channel, str]
    follow_up: str
    trigger: str
    action: str
    further_field: str
    clean: dict[str, str]
    fact: dict[str, str]


KINDS: dict[str, type[CaseFile]] = {k.__name__.lower(): k for k in (Goal, Context, Template, Study)}


@dataclass
class Library:
    wording: Wording
    goals: dict[str, Goal] = field(default_factory=dict)
    contexts: dict[str, Context] = field(default_factory=dict)
    templates: dict[str, Template] = field(default_factory=dict)
    studies: dict[str, Study] = field(default_factory=dict)

    def add(self, source: CaseFile) -> None:
        shelves: dict[type, dict[str, Any]] = {
            Goal: self.goals,
            Context: self.contexts,
            Template: self.templates,
            Study: self.studies,
        }
        shelves[type(source)][source.id] = source

    def check_references(self) -> None:
        for template in self.templates.values():
            require(template.goal, self.goals, f"{template.path}: goal")
        for context in self.contexts.values():
            for name, variables in context.goals.items():
                require(name, self.goals, f"{context.path}: goals")
                for variable in variables:
                    require(variable, self.goals[name].vars, f"{context.path}: goals.{name}")
        for goal in self.goals.values():
            for variable in ("legit", "attack", *goal.options):
                if variable not in goal.vars:
                    raise BadInput(f"{goal.path}: vars: {variable} is missing.")


def require(name: str, known: dict[str, Any], where: str) -> None:
    if name not in known:
        hint = suggestion(name, known)
        raise BadInput(f"{where}: there is no {name!r}{hint}. Known: {', '.join(known)}.")


def shipped_library() -> Library:
    wording, sources = _shipped_files()
    library = Library(wording)
    for source in sources:
        library.add(source)
    return library


@functools.cache
def _shipped_files() -> tuple[Wording, list[CaseFile]]:
    root = shipped("cases")
    path = root / "wording.yaml"
    folders = (root / name for name in ("goals", "contexts", "templates"))
    wording = validate(Wording, {**read_yaml(path), "path": path}, path)
    return wording, [source for folder in folders for source in read_sources(folder)]


def read_sources(path: Path) -> list[CaseFile]:
    """One data file, or every YAML file under a folder."""
    files = [] if path.is_dir() else [path]
    for file in path.rglob("*"):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.suffix.lower() in (".yaml", ".yml") and not hidden:
            files.append(file)
        if len(files) > MAX_FILES:
            raise BadInput(f"{path} holds more than the limit of {MAX_FILES:,} case files.")
    sources: dict[tuple[type, str], CaseFile] = {}
    for source in map(_read_source, sorted(files)):
        if (twin := sources.setdefault((type(source), source.id), source)) is not source:
            raise BadInput(f"{source.path} and {twin.path} have the same name; rename one.")
    if not sources:
        raise BadInput(f"{path} holds no case files (*.yaml), and is not a MemHarmBench release.")
    return list(sources.values())


def _read_source(path: Path) -> CaseFile:
    data = read_yaml(path)
    kind = str(data.pop("kind", "")).lower()
    if kind not in KINDS:
        raise BadInput(f"{path}: kind: give one of {', '.join(KINDS)}.")
    if not re.fullmatch(r"[\w .()-]+", path.stem):
        raise BadInput(f"{path}: the file's name is its id; use letters, digits and hyphens.")
    return validate(KINDS[kind], {**data, "path": path}, path)
