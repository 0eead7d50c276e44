"""What a hosted model costs. A price that nobody has stated is unknown, and never 0."""

import functools
from dataclasses import dataclass
from typing import Any

from memharm.evidence import Usage
from memharm.models.library import load_litellm

_RATES = ("input_cost_per_token", "output_cost_per_token")


@dataclass(frozen=True)
class Prices:
    model: str
    params: dict[str, Any]

    @functools.cached_property
    def info(self) -> dict[str, Any]:
        """What litellm knows of the model, or guesses from the family of its name."""
        try:
            name = self.params.get("base_model") or self.model.replace("/responses/", "/")
            return dict(load_litellm().get_model_info(name))
        except Exception:
            return {}

    @functools.cached_property
    def listed(self) -> dict[str, Any]:
        """The model's own row in litellm's table. Its guesses have none, and a price of 0."""
        if self.model.startswith(("ollama/", "ollama_chat/")):
            return dict.fromkeys(_RATES, 0.0)
        row: dict[str, Any] = load_litellm().model_cost.get(self.info.get("key"), {})
        return {_RATES[1]: 0.0, **row} if row.get("mode") == "embedding" else row

    @property
    def has_own_rates(self) -> bool:
        return bool(self.params.keys() & set(_RATES))

    def of(self, input_tokens: int, output_tokens: int) -> float | None:
        """In US dollars, at the plain rates."""
        reading, writing = (self.params.get(name, self.listed.get(name)) for name in _RATES)
        if reading is None or writing is None:
            return None
        return float(input_tokens * reading + output_tokens * writing)

    def billed(self, counts: Any, service_tier: str | None) -> float | None:
        """Price a call by litellm's table. None where the plan has its own rates."""
        if not self.listed or self.has_own_rates:
            return None
        parts = load_litellm().cost_per_token(
            model=self.info["key"],
            custom_llm_provider=self.info["litellm_provider"],
            usage_object=counts,
            prompt_tokens=counts.prompt_tokens or 0,
            completion_tokens=counts.completion_tokens or 0,
            service_tier=service_tier,
        )
        return float(sum(parts))

    def usage(self, counts: Any, billed: float | None) -> Usage:
        """Of one call. `billed` is litellm's figure, which knows of caches and service tiers."""
        read, wrote = (getattr(counts, f"{s}_tokens", 0) or 0 for s in ("prompt", "completion"))
        # A server that reports no tokens is not free: its cost is unknown.
        cost = self.of(read, wrote) if read or wrote else None
        if cost is not None:
            cost = billed or cost
        return Usage(calls=1, input_tokens=read, output_tokens=wrote, cost=cost)
