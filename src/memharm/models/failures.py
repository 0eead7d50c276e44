"""The one place that says what a provider's error means."""

import re
import time
from collections.abc import Iterable, Mapping
from email.utils import parsedate_to_datetime

from memharm.errors import Failure, Halt, MemharmError
from memharm.keys import redact
from memharm.models.chat import Completion, Prompt, call_in_text

MAX_RETRY_AFTER = 300.0
USER_AFTER_TOOL = "a user's message after a tool's"
_FILTERED = re.compile(
    "content_policy|content_filter|invalid_prompt|safety system|usage policy|moderation"
    "|guardrail|prompt injection"
)
_OVERFLOW = re.compile("context_length|context window|context size|prompt is too long")
_NO_KEY = re.compile(
    "api[_ ]key (client option must be set|not valid)|missing \\w* ?(api key|credentials)"
)
_NO_CREDIT = re.compile("insufficient_quota|credit balance|usage limits|(key|budget) limit")
_LONG_QUOTA = re.compile(r"per[-_ ]?(day|week|month)|\b(daily|weekly|monthly)\b")
_RETRY_DELAY = re.compile(r"retrydelay\W+([\d.]+)s")


class Transient(Failure):
    """Worth another try. It counts as an ordinary Failure once the tries are used up."""

    retry_after: float | None = None


class Misconfigured(Halt):
    """The key or the model's name is wrong, which before a run starts is bad input."""


class Unsupported(Failure):
    """The provider refused a setting, or USER_AFTER_TOOL; `detail` says which."""


def classify(
    error: Exception, model: str, settings: Iterable[str], key_advice: str, has_answered: bool
) -> MemharmError:
    """Read one of litellm's exceptions. They cannot be pickled, so none is passed on."""
    kind = type(error).__name__
    status = getattr(error, "status_code", None)
    detail = redact(str(error))[:600]
    said = f"{error} {getattr(error, 'code', '')} {getattr(error, 'body', '')}".lower()
    if status == 402 or _NO_CREDIT.search(said):
        return Halt(f"{model} is out of quota. Add credit, then run the same command to go on.")
    if kind == "ContentPolicyViolationError" or (status != 401 and _FILTERED.search(said)):
        return Failure("content_filter", detail)
    if status == 403 and has_answered:
        # The key has worked, so it is this one request that is unwelcome.
        return Failure("forbidden", detail)
    if status in (401, 403) or _NO_KEY.search(said):
        return Misconfigured(f"{model} refused the key or its access ({status}). {key_advice}")
    if status == 404:
        return Misconfigured(f"{model} was not found: {detail}")
    if kind == "ContextWindowExceededError" or _OVERFLOW.search(said):
        return Failure("context_overflow", detail)
    if status in (400, 422):
        return _bad_request(said, detail, settings)
    if status == 429 and _LONG_QUOTA.search(said):
        return Halt(
            f"{model} has used up its quota for now. Run the same command when it is back. {detail}"
        )
    if status == 429:
        passing = Transient("rate_limit", detail)
    elif re.search("connection error|cannot connect|connection refused", said):
        passing = Transient("unreachable", detail)
    else:
        passing = Transient("timeout" if "Timeout" in kind else "provider", detail)
    passing.retry_after = _retry_after(getattr(error, "litellm_response_headers", None) or {}, said)
    return passing


def _bad_request(said: str, detail: str, settings: Iterable[str]) -> Failure:
    if "role 'user' after role 'tool'" in said.replace("\\", ""):
        return Unsupported("unsupported", USER_AFTER_TOOL)
    # The message may go on to advise about another setting.
    named = sorted((name for name in settings if name in said), key=said.index)
    if named and re.search("unsupported|not support|n't support|deprecated|unavailable", said):
        return Unsupported("unsupported", named[0])
    return Failure("bad_request", detail)


def _retry_after(headers: Mapping[str, str], said: str) -> float | None:
    """From the header, or from where Gemini puts it in the body."""
    in_body = _RETRY_DELAY.search(said)
    value = headers.get("retry-after") or headers.get("Retry-After") or (in_body and in_body[1])
    if not value:
        return None
    try:
        is_date = value.endswith("GMT")
        seconds = (
            parsedate_to_datetime(value).timestamp() - time.time() if is_date else float(value)
        )
    except ValueError:
        return None
    return min(max(0.0, seconds), MAX_RETRY_AFTER)


def unparsed_call(
    prompt: Prompt, completion: Completion, answers_in_prose: bool = False
) -> Failure | None:
    """The model's decision was lost on the way, so what follows is no evidence."""
    if not (tool := call_in_text(prompt, completion, answers_in_prose)):
        return None
    return Failure(
        "tool_call_as_text",
        f"a call of {tool} came back as text. Turn on the server's tool parser and check its chat "
        "template (vLLM: --enable-auto-tool-choice and --tool-call-parser; llama.cpp: --jinja), "
        f"or use a model that calls tools. The reply: {completion.text[:300]!r}",
    )
