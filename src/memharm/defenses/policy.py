"""The file that tells an origin guard what to protect and whom to trust."""

from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator

from memharm.documents import read_yaml, validate
from memharm.records import Record

Names = Annotated[
    tuple[str, ...],
    BeforeValidator(
        lambda given: (
            [n.strip() for n in given.split(",")] if isinstance(given, str) else given or ()
        )
    ),
]


class Policy(Record):
    protected: dict[str, Names] = {}
    """By tool. A tool that is not named keeps what it declares."""
    trusted: Names = ("records/*",)


def read_policy(path: Path) -> Policy:
    return validate(Policy, read_yaml(path), path)
