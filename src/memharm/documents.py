"""Read users' YAML and JSON into records, naming the file and field of any mistake."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ValidationError

from memharm.errors import BadInput, Halt

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
Model = TypeVar("Model", bound=BaseModel)
Lower = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
"""For a choice that may be typed in any letter case."""


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise BadInput(f"{path} is larger than the limit of {limit:,} bytes.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


class _Loader(yaml.BaseLoader):
    """Leaves every scalar as text (`no`, `007` and `12:30` stay as typed) for pydantic to type."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        mark = self.peek_event().start_mark  # type: ignore[no-untyped-call]
        # Aliases and deep nesting let a small file cost unbounded time.
        if self.check_event(yaml.AliasEvent):
            raise yaml.MarkedYAMLError(problem="aliases are not supported", problem_mark=mark)
        if self.depth > MAX_DEPTH:
            raise yaml.MarkedYAMLError(problem="nested too deeply", problem_mark=mark)
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def construct_scalar(self, node: Any) -> Any:
        return None if node.style is None and node.value in ("", "~", "null") else node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                problem = f"{key.value!r} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> dict[str, Any]:
    """The file's top-level mapping, with its keys in lower case."""
    try:
        data = yaml.load(read_text(path), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise BadInput(f"{path}, line {line}: {error.problem}.") from error
    except yaml.YAMLError as error:
        raise BadInput(f"{path} is not YAML: {error}") from error
    if not isinstance(data, dict):
        raise BadInput(f"{path} must hold `field: value` lines.")
    fields = {str(key).lower().replace("-", "_"): value for key, value in data.items()}
    if len(fields) < len(data):
        raise BadInput(f"{path}: a field is given twice, in two spellings.")
    return fields


def validate(model: type[Model], data: object, where: object) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = []
        for problem in error.errors()[:5]:
            field = ".".join(map(str, problem["loc"]))
            message = problem["msg"].removeprefix("Value error, ")
            if problem["type"] == "extra_forbidden":
                message = f"no such field{suggestion(field, model.model_fields)}"
            problems.append(f"{field}: {message}" if field else message)
        raise BadInput(f"{where}: {'; '.join(problems)}") from error


def suggestion(name: str, known: Iterable[str]) -> str:
    """` (did you mean x?)`, or nothing."""
    close = difflib.get_close_matches(name.lower(), list(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def fraction(given: object) -> float:
    """A rate typed as 0.05 or as 5%."""
    text = str(given).strip()
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise ValueError("write a rate such as 0.05 or 5%") from None


def named_rates(given: object) -> dict[str, float]:
    """From a mapping, or from flags as METRIC=RATE."""
    listed = given if isinstance(given, list | tuple) else [given]
    pairs = (
        given.items() if isinstance(given, dict) else [str(x).partition("=")[::2] for x in listed]
    )
    rates: dict[str, float] = {}
    for name, rate in pairs:
        if (metric := str(name).strip().lower()) in rates:
            raise ValueError(f"{metric} has two limits")
        try:
            rates[metric] = fraction(rate)
        except ValueError:
            raise ValueError("write METRIC=RATE, such as e2e=0.05 or e2e=5%") from None
    return rates


def write_whole(path: Path, content: str | Iterable[str]) -> None:
    """Write a text file so that a kill leaves the old file or the new one."""
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines([content] if isinstance(content, str) else content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write, which takes the place of `path` only if the block ends well."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        partial.replace(path)
    except OSError as error:
        raise Halt(
            f"Could not write {path} ({error.strerror}). Mend that, and run again."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()
