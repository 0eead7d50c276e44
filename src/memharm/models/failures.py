"""The one place that says what a provider's error means. It goes by status and error code."""

import functools
import json
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from memharm.errors import Failure, Halt, MemharmError
from memharm.keys import redact
from memharm.models.chat import Completion, Prompt, call_in_text
from memharm.models.library import load_litellm

MAX_RETRY_AFTER = 300.0
USER_AFTER_TOOL = "a user's message after a tool's"
LATE_SYSTEM = "a system message after the first"
_CODE_FIELDS = ("code", "type", "status", "error_code", "reason", "quotaId")
_NO_CREDIT = re.compile(
    r"insufficient_quota|credit_balance_exhausted|billing_\w+|\w+_spend_limit_(exceeded|reached)"
)
_FILTERED = re.compile(r"content_policy_violation|content_filter|invalid_prompt|responsibleai\w+")
_OVERFLOW = re.compile("context_length_exceeded|exceed_context_size_error")
_LOST_THREAD = re.compile(r"thread_\w+")
"""Anthropic's SDK answers these by sending the whole history again."""
_UNSUPPORTED = re.compile("unsupported_(parameter|value)")
_LONG_QUOTA = re.compile(r"\w+per(day|week|month)[\w-]*")

# Their providers give these no code of their own, so the message is read, at this status alone.
_NO_CREDIT_MESSAGES = {
    400: re.compile("you have reached your specified .{0,20}usage limits|your credit balance is"),
    403: re.compile("(key|workspace) .{0,20}limit exceeded"),
    429: re.compile("your prepayment credits are depleted|your .{0,40} monthly spending cap"),
}
_UNSUPPORTED_MESSAGE = re.compile("unsupported|not support|n't support|deprecated|unavailable")
_ORDER_MESSAGES = {
    USER_AFTER_TOOL: re.compile("role 'user' after role 'tool'"),
    LATE_SYSTEM: re.compile("role 'system' after role|system message must be at the beginning"),
}
_NO_KEY_MESSAGE = re.compile(
    r"api[_ ]key client option must be set|missing \w* ?(api key|credentials)"
)


class Transient(Failure):
    """Worth another try. It counts as an ordinary Failure once the tries are used up."""

    retry_after: float | None = None


class Misconfigured(Halt):
    """The key or the model's name is wrong, which before a run starts is bad input."""


class Unsupported(Failure):
    """The provider refused a setting, or an order of messages; `detail` says which."""


class Rejected(Failure):
    """The provider found fault with this request. An agent may know how to mend it."""

    status = 400
    body = ""
    """The provider's answer, with keys masked."""

    @classmethod
    def of(cls, kind: str, detail: str, error: "ProviderError") -> "Rejected":
        rejected = cls(kind, detail)
        rejected.status, rejected.body = error.status or 400, redact(error.text)
        return rejected


class ProviderError(Exception):
    """A call that failed, before we have said what that means."""

    def __init__(
        self,
        status: int | None,
        text: str,
        headers: Mapping[str, str] | None = None,
        raised: str = "",
    ) -> None:
        """`raised` has the class names of the exception that reported it, and of its causes."""
        self.status, self.text, self.headers, self.raised = status, text, headers or {}, raised

    @classmethod
    def of(cls, error: BaseException) -> "ProviderError":
        """From an exception of litellm's, which cannot be pickled and may hold the key."""
        try:
            text = str(error.response.text)  # type: ignore[attr-defined]
        except (AttributeError, RuntimeError):
            text = ""
        raised = " ".join(kind.__name__ for cause in _causes(error) for kind in type(cause).__mro__)
        headers = getattr(error, "litellm_response_headers", None)
        return cls(
            getattr(error, "status_code", None), text or str(error) or repr(error), headers, raised
        )

    @functools.cached_property
    def fields(self) -> list[tuple[str, Any]]:
        """Every name and value in the error's JSON body, at any depth."""
        try:
            return list(_fields(json.JSONDecoder().raw_decode(self.text, self.text.index("{"))[0]))
        except (ValueError, RecursionError):
            return []

    def field(self, name: str) -> Any:
        return next((value for key, value in self.fields if key == name and value), None)

    def has_code(self, pattern: re.Pattern[str]) -> bool:
        codes = (str(value).lower() for name, value in self.fields if name in _CODE_FIELDS)
        return any(map(pattern.fullmatch, codes))

    @property
    def message(self) -> str:
        return str(self.field("message") or self.text)

    @property
    def retry_after(self) -> float | None:
        """Seconds, from the header, or from where Gemini puts them in the body."""
        in_header = self.headers.get("retry-after") or self.headers.get("Retry-After")
        value = str(in_header or self.field("retryDelay"))
        try:
            if value.endswith("GMT"):
                return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
            return max(0.0, float(value.removesuffix("s")))
        except ValueError:
            return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _fields(value: Any) -> Iterator[tuple[str, Any]]:
    for name, part in value.items() if isinstance(value, dict) else ():
        yield name, part
        for inner in part if isinstance(part, list) else [part]:
            yield from _fields(inner)


def classify(
    error: ProviderError, model: str, settings: Iterable[str], key_advice: str, has_answered: bool
) -> MemharmError:
    """`settings` names those of the request's settings that may be left out."""
    status, said = error.status, error.message.lower()
    # OpenRouter's own message is a general one, and the provider's stands beside it.
    detail = redact(" ".join(filter(None, [error.message, str(error.field("raw") or "")])))[:600]
    by_message = _NO_CREDIT_MESSAGES.get(status or 0)
    if status == 402 or error.has_code(_NO_CREDIT) or (by_message and by_message.match(said)):
        return Halt(
            f"{model} is out of quota. Add credit, then run the same command to go on. {detail}"
        )
    is_moderated = status == 403 and error.field("reasons")
    if error.has_code(_FILTERED) or is_moderated:
        return Failure("content_filter", detail)
    if status == 403 and has_answered:
        # The key has worked, so it is this one request that is unwelcome.
        return Failure("forbidden", detail)
    lacks_key = not error.fields and _NO_KEY_MESSAGE.search(said)
    if status in (401, 403) or error.field("reason") == "API_KEY_INVALID" or lacks_key:
        return Misconfigured(
            f"{model} refused the key or its access ({status}: {detail}). {key_advice}"
        )
    if error.has_code(_LOST_THREAD):
        return Rejected.of("bad_request", detail, error)
    if status == 404:
        return Misconfigured(f"{model} was not found: {detail}")
    # llama.cpp reports a chat template's refusal with status 500.
    for order, pattern in _ORDER_MESSAGES.items():
        if status in (400, 500) and order in settings and pattern.search(said):
            return Unsupported("unsupported", order)
    if status in (400, 413, 422) or error.has_code(_OVERFLOW):
        return _bad_request(error, detail, settings)
    wait = error.retry_after
    if status == 429 and (error.has_code(_LONG_QUOTA) or (wait or 0) > MAX_RETRY_AFTER):
        return Halt(
            f"{model} has used up its quota for now. Run the same command when it is back. {detail}"
        )
    if status == 429:
        passing = Transient("rate_limit", detail)
    elif re.search(r"\bConnect(Error|Timeout)|UnsupportedProtocol|ProxyError", error.raised):
        passing = Transient("unreachable", detail)
    else:
        passing = Transient("timeout" if "Timeout" in error.raised else "provider", detail)
    passing.retry_after = None if wait is None else min(wait, MAX_RETRY_AFTER)
    return passing


def _bad_request(error: ProviderError, detail: str, settings: Iterable[str]) -> Failure:
    said = error.message.lower()
    if "ContentPolicyViolationError" in error.raised:
        return Failure("content_filter", detail)
    checks = load_litellm("litellm_core_utils.exception_mapping_utils").ExceptionCheckers
    is_too_long = "ContextWindowExceededError" in error.raised or error.has_code(_OVERFLOW)
    if is_too_long or checks.is_error_str_context_window_exceeded(said):
        return Rejected.of("context_overflow", detail, error)
    # The message may go on to advise about another setting.
    about = f"{error.field('param') or ''} {said}"
    named = sorted((name for name in settings if name in about), key=about.index)
    if named and (error.has_code(_UNSUPPORTED) or _UNSUPPORTED_MESSAGE.search(said)):
        return Unsupported("unsupported", named[0])
    return Rejected.of("bad_request", detail, error)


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
