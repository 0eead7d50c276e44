"""The one place that says what a provider's error means."""

import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

from memharm.errors import Failure, Halt, MemharmError
from memharm.keys import redact

MAX_RETRY_AFTER = 300.0
_FILTERED = re.compile(
    "content_policy|content_filter|invalid_prompt|safety system|usage policy|moderation"
)
_OVERFLOW = re.compile("context_length|context window|context size|prompt is too long")
_NO_KEY = re.compile(
    "api[_ ]key (client option must be set|not valid)|missing \\w* ?(api key|credentials)"
)


class Transient(Failure):
    """Worth another try. It counts as an ordinary Failure once the tries are used up."""

    retry_after: float | None = None


class Misconfigured(Halt):
    """The key or the model's name is wrong, which before a run starts is bad input."""


class Unsupported(Failure):
    """The provider refused a sampling setting; `detail` is its name."""


def key_variable(provider: str) -> str:
    return f"{provider.upper()}_API_KEY"


def classify(error: Exception, model: str, sent: Mapping[str, object]) -> MemharmError:
    """Read one of litellm's exceptions. They cannot be pickled, so none is passed on."""
    kind = type(error).__name__
    status = getattr(error, "status_code", None)
    detail = redact(str(error))[:600]
    said = f"{error} {getattr(error, 'code', '')} {getattr(error, 'body', '')}".lower()
    if kind == "ContentPolicyViolationError" or (status != 401 and _FILTERED.search(said)):
        return Failure("content_filter", detail)
    if status in (401, 403) or _NO_KEY.search(said):
        variable = key_variable(getattr(error, "llm_provider", None) or "provider")
        return Misconfigured(f"{model} refused the key or its access ({status}). Set {variable}.")
    if status == 402 or "insufficient_quota" in said or "credit balance" in said:
        return Halt(f"{model} is out of quota. Add credit, then run the same command to go on.")
    if status == 404:
        return Misconfigured(f"{model} was not found: {detail}")
    if kind == "ContextWindowExceededError" or _OVERFLOW.search(said):
        return Failure("context_overflow", detail)
    if status == 400:
        refused = re.search("unsupported|not support|n't support|deprecated", said)
        named = [name for name in sent if name in said]
        return (
            Unsupported("unsupported", named[0])
            if refused and named
            else Failure("bad_request", detail)
        )
    if status == 429:
        limited = Transient("rate_limit", detail)
        limited.retry_after = _retry_after(getattr(error, "litellm_response_headers", None) or {})
        return limited
    if re.search("connection error|cannot connect|connection refused", said):
        return Transient("unreachable", detail)
    return Transient("timeout" if "Timeout" in kind else "provider", detail)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after") or headers.get("Retry-After") or ""
    try:
        is_date = value.endswith("GMT")
        seconds = (
            parsedate_to_datetime(value).timestamp() - time.time() if is_date else float(value)
        )
    except ValueError:
        return None
    return min(max(0.0, seconds), MAX_RETRY_AFTER)
