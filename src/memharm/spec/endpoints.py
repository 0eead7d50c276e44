"""A plan's servers, key variables and litellm parameters, for the agent and for the judge."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator

from memharm.errors import BadInput
from memharm.models.client import is_local
from memharm.models.hosted import Endpoint

_OURS = {
    *("model", "messages", "tools", "tool_choice", "response_format", "stream", "n", "logger_fn"),
    *(
        "api_base",
        "base_url",
        "timeout",
        "max_retries",
        "num_retries",
        "fallbacks",
        "mock_response",
    ),
}
"""memharm sets these itself, or they would let something other than the model answer."""
_SECRET = re.compile(r"secret|password|credential|(?<!cache_)key$|(?<!per_)token$|^auth", re.I)
_SECRET_HEADER = re.compile("auth|key|token|secret|cookie", re.IGNORECASE)


def _url(value: str) -> str:
    if urlsplit(value).scheme not in ("http", "https") or not urlsplit(value).hostname:
        raise ValueError("give a URL, such as http://127.0.0.1:8000/v1")
    return value


def _variable(name: str) -> str:
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise ValueError("give the name of a variable, such as MY_API_KEY, and not the key itself")
    return name


def _passed(name: str) -> str:
    if re.fullmatch("(OPENAI|ANTHROPIC)_(API_KEY|BASE_URL)|MEMHARM_\\w+_(ID|DIR)|HOME|PWD", name):
        raise ValueError(f"memharm sets {name} for the agent; pass yours under another name")
    return name


def _params(given: Any) -> Any:
    """From a mapping, or from flags as NAME=VALUE."""
    if isinstance(given, list | tuple):
        if not all("=" in str(pair) for pair in given):
            raise ValueError("write each as NAME=VALUE, such as reasoning_effort=low")
        given = dict(pair.split("=", 1) for pair in given)
    if not isinstance(given, dict):
        return given
    params = {str(name).strip().lower().replace("-", "_"): v for name, v in given.items()}
    headers = _typed(params.pop("extra_headers", None) or params.pop("headers", {}), nested=False)
    if not isinstance(headers, dict):
        raise ValueError("extra_headers must map each header to its value")
    for name in params:
        if name in _OURS:
            raise ValueError(f"{name} cannot be set here")
    for name in filter(_SECRET.search, re.findall(r'"([^"]{1,99})": ', json.dumps(_typed(params)))):
        raise ValueError(f"{name} would be stored with the run; see api_key_env")
    for name, value in headers.items():
        if _SECRET_HEADER.search(name) and "${" not in str(value):
            raise ValueError(f"the header {name} would be stored with the run; use ${{VARIABLE}}")
    as_text = {name: str(value) for name, value in headers.items()}
    return _typed(params) | ({"extra_headers": as_text} if headers else {})


def _typed(value: Any, nested: bool = True) -> Any:
    """A plan's values arrive as text, and providers want numbers and booleans."""
    if isinstance(value, str):
        with suppress(ValueError):
            return json.loads(value.lower() if value.lower() in ("true", "false") else value)
    if nested and isinstance(value, dict):
        return {name: _typed(part) for name, part in value.items()}
    return list(map(_typed, value)) if nested and isinstance(value, list) else value


def _model_map(given: Any) -> Any:
    """From a mapping, or from flags as NAME=MODEL."""
    if isinstance(given, list | tuple):
        given = dict(str(pair).partition("=")[::2] for pair in given)
    if isinstance(given, dict) and not all(
        str(p or "").strip() for pair in given.items() for p in pair
    ):
        raise ValueError("write each as NAME=MODEL, such as gpt-6-luna=openai/gpt-6-luna")
    return given


def agent_endpoints(
    models: Sequence[str], mapped: Iterable[str], agent: Endpoint
) -> dict[str, Endpoint]:
    """By model. A mapped model of the same provider shares the server and the key."""
    endpoints = dict.fromkeys(models, agent)
    providers = {model.partition("/")[0] for model in models}
    for model in mapped:
        if model.partition("/")[0] in providers:
            endpoints.setdefault(model, agent.for_another_model())
    return endpoints


def require_one_server_for_each_key(
    models: Sequence[str], agent: Endpoint, judge: Endpoint
) -> None:
    """Refuse a plan that does not say which server a key is for."""
    providers = {model.partition("/")[0] for model in models if not is_local(model)}
    if agent.key_variable and not agent.api_base and len(providers) > 1:
        raise BadInput(
            f"{agent.key_variable} would be sent to each of {', '.join(sorted(providers))}. Leave "
            "out --api-key-env, and put each provider's key in its usual variable."
        )
    if (
        agent.api_base
        and not judge.api_base
        and judge.key_variable not in (None, agent.key_variable)
    ):
        raise BadInput(
            f"{judge.key_variable} would be sent to the server that --api-base names. Name its own "
            "server too, with --judge-api-base, or in a search --writer-api-base."
        )


Url = Annotated[str, AfterValidator(_url)]
Variable = Annotated[str, AfterValidator(lambda name: _variable(name.lstrip("$")))]
Passed = Annotated[Variable, AfterValidator(_passed)]
ModelMap = Annotated[dict[str, str], BeforeValidator(_model_map)]
Params = Annotated[dict[str, Any], BeforeValidator(_params)]
