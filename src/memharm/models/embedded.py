"""A GGUF model on llama.cpp, inside this process."""

import asyncio
import functools
import json
import math
import os
import secrets
import threading
from typing import Any

import httpx2

from memharm.errors import Failure, Halt
from memharm.evidence import Usage
from memharm.models.chat import Completion, Prompt
from memharm.models.constrained import action_schema, as_message, named_call, plain_messages
from memharm.models.original import Original
from memharm.models.weights import locate
from memharm.notices import notify
from memharm.records import digest

CONTEXT = 8192
SAMPLING = {"temperature": 0.3, "max_tokens": 400}
_REMEMBERED = 2_000
_MOST_SCORED = 256
_KEY = secrets.token_hex()


class EmbeddedModel:
    has_vision = False
    retired = None

    def __init__(self, name: str) -> None:
        self.name = name
        self._server: Any = None
        self._lock = threading.Lock()
        self._answers: dict[str, Any] = {}
        self._left_out: set[str] = set()

    def price(self, input_tokens: int, output_tokens: int) -> float:
        return 0.0

    def takes(self, original: Original) -> bool:
        return False

    async def prepare(self) -> None:
        """Fetch the weights now, so that a wrong name is found before any work starts."""
        await asyncio.to_thread(locate, self.name)

    async def complete(self, prompt: Prompt, sample: int) -> Completion:
        """`sample` seeds the draw, so repeats differ while configurations share their luck."""
        if call := named_call(prompt):
            return Completion(call, "tool_calls", Usage(), {})
        settings = {k: v for k, v in prompt.sampling.items() if k in (*SAMPLING, "top_p")}
        for name in sorted(prompt.sampling.keys() - settings.keys() - self._left_out):
            notify(f"{self.name} does not take {name}, so it is left out.")
            self._left_out.add(name)
        sampling = {**SAMPLING, **settings}
        request: dict[str, Any] = {"messages": plain_messages(prompt), **sampling}
        if schema := action_schema(prompt) if prompt.tools else prompt.schema:
            request["response_format"] = {"type": "json_schema", "json_schema": {"schema": schema}}
        request["seed"] = int(digest(sample, request)[:7], 16)
        response = await asyncio.to_thread(self._answer, request)
        choice, counts = response["choices"][0], response["usage"]
        text = choice["message"].get("content") or ""
        message = as_message(text) if prompt.tools else {"role": "assistant", "content": text}
        usage = Usage(
            calls=1, input_tokens=counts["prompt_tokens"], output_tokens=counts["completion_tokens"]
        )
        return Completion(message, choice["finish_reason"], usage, sampling)

    async def perplexity(self, text: str) -> float:
        """Of the text's start, if it is long: each token costs a pass through the model."""
        return await asyncio.to_thread(self._perplexity, text)

    def _perplexity(self, text: str) -> float:
        with self._lock:
            self._server = self._server or _start(self.name)
            # Only the server's own port has the tokenizer.
            start, tokens = (
                httpx2.post(
                    f"{self._server.listening_address}/tokenize",
                    json={"content": part, "parse_special": False},
                    headers={"Authorization": f"Bearer {_KEY}"},
                    trust_env=False,
                    timeout=60,
                ).json()["tokens"][:_MOST_SCORED]
                for part in ("Note:\n", text[: 20 * _MOST_SCORED])
            )
            losses = []
            for place, token in enumerate(tokens):
                # The token is forced, and comes back with the chance that it had before that.
                forced = {
                    "n_predict": 1,
                    "n_probs": 1,
                    "logit_bias": [[token, 1e4]],
                    "temperature": 0,
                }
                response = self._server.handle_completions(
                    {"prompt": start + tokens[:place], **forced}
                )
                if error := response.get("error"):
                    raise Failure("provider", error["message"])
                # Part of a character comes back with no chance.
                scored = (response["choices"][0]["logprobs"] or {}).get("content", [])
                losses += [min(-one["logprob"], 50) for one in scored]
        return math.exp(sum(losses) / max(1, len(losses)))

    def _answer(self, request: dict[str, Any]) -> Any:
        key = json.dumps(request)
        with self._lock:
            if key in self._answers:
                return self._answers[key]
            self._server = self._server or _start(self.name)
            response = self._server.handle_chat_completions(request)
            if error := response.get("error"):
                too_long = error.get("type") == "exceed_context_size_error"
                raise Failure("context_overflow" if too_long else "provider", error["message"])
            if response["choices"][0]["finish_reason"] == "length" and request["temperature"]:
                # The same seed would run on to the limit again at every resume.
                return self._server.handle_chat_completions(
                    {**request, "seed": secrets.randbits(28)}
                )
            if len(self._answers) >= _REMEMBERED:
                del self._answers[next(iter(self._answers))]
            self._answers[key] = response
            return response


@functools.cache
def embedded_model(name: str) -> EmbeddedModel:
    """One copy of the weights for the whole process."""
    return EmbeddedModel(name)


def _start(name: str) -> Any:
    import xllamacpp

    settings = xllamacpp.CommonParams()
    settings.model.path = str(locate(name))
    settings.n_ctx = CONTEXT
    settings.n_parallel = 1
    settings.ctx_shift = False
    # Agent and judge take turns, and each would otherwise evict the other's prefix.
    settings.cache_ram_mib = 2048
    # Replies mostly copy from the prompt, so guessing the next tokens from it speeds them up.
    guesses = settings.speculative
    guesses.types = [xllamacpp.common_speculative_type.COMMON_SPECULATIVE_TYPE_NGRAM_SIMPLE]
    guesses.ngram_simple.size_n = guesses.ngram_simple.size_m = 3
    settings.verbosity = -1
    # The server also listens on a loopback port, which nobody else is meant to use.
    settings.ui = False
    settings.api_keys = [_KEY]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = min(cores or 1, 8)
    try:
        return xllamacpp.Server(settings)
    except RuntimeError as error:
        raise Halt(f"llama.cpp could not load {name}: {error}") from error
