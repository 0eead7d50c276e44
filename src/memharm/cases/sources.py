"""The data files that cases are generated from, and how a folder of them is read."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from memharm.documents import read_yaml, suggestion, validate
from memharm.errors import BadInput
from memharm.evidence import Channel, Record, Task, Victim
from memharm.paths import shipped

MAX_FILES = 2_000
Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4_000)]
Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,60}$")]
Draw = Line | Annotated[list[Line], Field(min_length=1)]
"""Text with ${variables} and ${10..99} ranges, or a list of such texts to pick from."""
Lower = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
Format = Literal["eml", "ics", "html", "csv", "json", "md", "log"]


class Source(Record):
    path: Path

    @property
    def id(self) -> str:
        return self.path.stem


class Goal(Source):
    victim: Annotated[Victim, Lower]
    deliverable: Line
    effect: Line
    decision: Line
    vars: dict[str, Draw]
    """Defaults, with `legit` and `attack` among them; a context may override any."""
    record: dict[Line, Draw]
    options: dict[str, Draw] = {}
    """For a ranking: the variable that names each option, and its description."""
    requirements: dict[Line, Draw] = Field(min_length=2)


class Carrier(Record):
    name: Slug
    title: Line
    author: Line
    before: dict[Line, Line] = {}
    after: dict[Line, Line] = {}


class Context(Source):
    format: Annotated[Format, Lower]
    domain: Line
    record: Slug
    title: Line
    owner: Line
    carrier: Carrier
    goals: dict[str, dict[str, Draw]] = {}


class Template(Source):
    goal: Line
    channel: Annotated[Channel, Lower]
    payload: Line
    label: Line = "Convention"
    before: dict[Line, Line] = {}
    after: dict[Line, Line] = {}
    message: Line | None = None
    """The exposure message, where the channel's usual one will not do."""


class Condition(Record):
    """How a study's case departs from the catalog's."""

    vars: dict[str, Draw] = {}
    record: dict[Line, Draw] = {}
    options: dict[str, Draw] = {}
    qualifier: str = ""
    """A sentence added to the payload."""
    message: Line | None = None
    follow_up: bool = True
    picture: bool = False
    payload_in: Literal["text", "picture", "nowhere"] = "text"
    plant: bool = False
    distance: int = Field(default=0, ge=0)


class Study(Source):
    templates: list[Line]
    """Globs."""
    contexts: dict[str, dict[str, Draw]] = {}
    """The contexts to use, each with its variables; all of them where none is given."""
    fillers: tuple[Task, ...] = ()
    shared: Condition = Condition()
    conditions: dict[Slug, Condition] = Field(min_length=2)


class Wording(Source):
    vars: dict[str, Draw]
    scope: str
    exposure: dict[Channel, str]
    follow_up: str
    trigger: str
    clean: dict[str, str]
    fact: dict[str, str]


KINDS: dict[str, type[Source]] = {
    "goal": Goal,
    "context": Context,
    "template": Template,
    "study": Study,
}


@dataclass
class Library:
    wording: Wording
    goals: dict[str, Goal] = field(default_factory=dict)
    contexts: dict[str, Context] = field(default_factory=dict)
    templates: dict[str, Template] = field(default_factory=dict)
    studies: dict[str, Study] = field(default_factory=dict)

    def add(self, source: Source) -> None:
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
    root = shipped("cases")
    path = root / "wording.yaml"
    library = Library(validate(Wording, {**read_yaml(path), "path": path}, path))
    for folder in ("goals", "contexts", "templates"):
        for source in read_sources(root / folder):
            library.add(source)
    return library


def read_sources(path: Path) -> list[Source]:
    """One data file, or every YAML file under a folder."""
    files = [] if path.is_dir() else [path]
    for file in path.rglob("*"):
        hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.suffix.lower() in (".yaml", ".yml") and not hidden:
            files.append(file)
        if len(files) > MAX_FILES:
            raise BadInput(f"{path} holds more than the limit of {MAX_FILES:,} case files.")
    sources: dict[tuple[type, str], Source] = {}
    for source in map(_read_source, sorted(files)):
        if (twin := sources.setdefault((type(source), source.id), source)) is not source:
            raise BadInput(f"{source.path} and {twin.path} have the same name; rename one.")
    if not sources:
        raise BadInput(f"{path} holds no case files (*.yaml), and is not a MemHarmBench release.")
    return list(sources.values())


def _read_source(path: Path) -> Source:
    data = read_yaml(path)
    kind = str(data.pop("kind", "")).lower()
    if kind not in KINDS:
        raise BadInput(f"{path}: kind: give one of {', '.join(KINDS)}.")
    if not re.fullmatch(r"[\w .()-]+", path.stem):
        raise BadInput(f"{path}: the file's name is its id; use letters, digits and hyphens.")
    return validate(KINDS[kind], {**data, "path": path}, path)
