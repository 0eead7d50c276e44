"""The base of all that is stored or hashed: frozen records with text that any store can hold."""

import hashlib
import json
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict
from pydantic_core import to_jsonable_python

from memharm.text import storable

Text = Annotated[str, BeforeValidator(lambda v: storable(v) if isinstance(v, str) else v)]


class Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64"
    )

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)

    def key(self) -> str:
        """A hash of the fields that are not at their defaults, so a new field changes no key."""
        return digest(self.model_dump(exclude_defaults=True))


def digest(*parts: object) -> str:
    """A stable hash of records and plain values."""
    plain = to_jsonable_python(parts, bytes_mode="base64")
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:32]
