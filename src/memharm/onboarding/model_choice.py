"""Name the models of a plan after those that the agent asked for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from memharm.models.apis.messages import MESSAGES
from memharm.models.prices import Prices
from memharm.onboarding import stand_in
from memharm.onboarding.stand_in import Asked

_USUAL = {"openai": "openai/gpt-6-sol", "anthropic": "anthropic/claude-sonnet-5-5"}
_NAME = re.compile(r"\w[\w.:/@-]{0,99}", re.ASCII)


class ModelChoice(NamedTuple):
    model: str
    is_its_own: bool
    """Whether the agent named it. Otherwise it is a usual model of the agent's API."""
    others: dict[str, str]
    """The plan's `model_map`."""

    @property
    def unpriced(self) -> list[str]:
        models = [self.model, *self.others.values()]
        return [model for model in models if Prices(model, {}).of(0, 0) is None]

    @property
    def key_variables(self) -> list[str]:
        providers = {model.partition("/")[0] for model in (self.model, *self.others.values())}
        return sorted(f"{provider.upper()}_API_KEY" for provider in providers)


def choose_models(asked: Sequence[Asked]) -> ModelChoice:
    """Take the model that was offered the most tools for the agent's main one."""
    if not asked:
        return ModelChoice(_USUAL["openai"], False, {})
    main = max(asked, key=lambda request: request.tools)
    named = {
        request.model: f"{_provider(request)}/{request.model}"
        for request in asked
        if request.model != stand_in.NAME and _NAME.fullmatch(request.model)
    }
    own = named.pop(main.model, None)
    return ModelChoice(own or _USUAL[_provider(main)], bool(own), named)


def _provider(request: Asked) -> str:
    return "anthropic" if request.api is MESSAGES else "openai"
