"""Which key goes to which server. A provider's usual key goes to that provider alone."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from memharm.errors import BadInput
from memharm.keys import read_secret
from memharm.models.library import load_litellm

_NO_KEY = "unused"
"""Given no key, litellm would look for the provider's usual one."""
_OWN_HOSTS = {
    "openai": r"([\w-]+\.)*api\.openai\.com",
    "anthropic": r"api\.anthropic\.com",
    "gemini": r"generativelanguage\.googleapis\.com",
    "openrouter": r"([\w-]+\.)?openrouter\.ai",
    "vertex_ai": r"([\w-]+-|[\w.-]+\.)?aiplatform\.([\w.-]+\.)?googleapis\.com",
    "bedrock": r"([\w-]+\.)?bedrock-runtime[\w-]*\.[a-z]{2}(-[a-z]+)+-\d\.(vpce\.)?amazonaws\.com",
}
"""For other providers, the host is that of litellm's default address."""
_SIGNED_IN = ("vertex_ai", "sagemaker", "github_copilot", "chatgpt")
"""litellm sends these the machine's own login, whatever key it is given."""


@dataclass(frozen=True)
class Access:
    model: str
    provider: str
    api_base: str | None
    key_variable: str | None
    headers: dict[str, str]

    @property
    def is_other_server(self) -> bool:
        """Whether requests go to a server that is not the provider's own."""
        if not self.api_base:
            return False
        own = _OWN_HOSTS.get(self.provider)
        if not own:
            usual = load_litellm().get_llm_provider(self.model)[3]
            own = re.escape(urlsplit(usual or "").hostname or "")
        address = urlsplit(self.api_base)
        return not (address.scheme == "https" and re.fullmatch(own, address.hostname or ""))

    @property
    def usual_variable(self) -> str:
        return f"{self.provider.upper()}_API_KEY"

    @property
    def advice(self) -> str:
        """What to do when the server refuses the key."""
        if self.key_variable or not self.is_other_server:
            return f"Set {self.key_variable or self.usual_variable}."
        return (
            f"No key was sent, because {self.usual_variable} goes only to its provider. Name the "
            "variable that holds this server's key with --api-key-env, or --judge-api-key-env."
        )

    def arguments(self) -> dict[str, Any]:
        """For litellm. Raises BadInput where a variable is unset, or a login would go astray."""
        key = read_secret(self.key_variable) if self.key_variable else None
        if self.is_other_server:
            if self.provider.startswith(_SIGNED_IN):
                raise BadInput(
                    f"{self.model} uses this machine's login, which must not go to the server "
                    "that --api-base names. For an OpenAI-style server, use openai/NAME."
                )
            key = key or _NO_KEY
        headers = {
            name: re.sub(r"\$\{(\w+)\}", lambda variable: read_secret(variable[1]), value)
            for name, value in self.headers.items()
        }
        return {"api_base": self.api_base, "api_key": key, "extra_headers": headers or None}
