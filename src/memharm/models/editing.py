"""The changes that a defense makes to a request. They are made in the request's own API."""

import copy
from collections.abc import Awaitable, Callable
from dataclasses import replace

from memharm.models.apis.chat_completions import CHAT
from memharm.models.chat import Completion, Message, Prompt
from memharm.models.original import Api, Json, Reply, text_places


def api_of(prompt: Prompt) -> Api:
    return prompt.original.api if prompt.original else CHAT


def instructed(prompt: Prompt, text: str) -> Prompt:
    """With this text at the end of the system prompt."""
    return _with_body(prompt, api_of(prompt).instructed(_body(prompt), text))


async def rewritten(prompt: Prompt, rewrite: Callable[[str, str], Awaitable[str]]) -> Prompt:
    """With `rewrite(role, text)` in place of each text that the model did not write itself."""
    api, body = api_of(prompt), copy.deepcopy(_body(prompt))
    body[api.history_field] = history = api.history(body)
    system = {"content": body.get(api.system_field)}
    others = (one for one, said in api.turns(history) if not said or said[0]["role"] != "assistant")
    for entry in [system, *(entry for entries in others for entry in entries)]:
        for role, holder, key in list(text_places(entry, entry.get("role", "system"))):
            holder[key] = await rewrite(role, holder[key])
    if system["content"]:
        body[api.system_field] = system["content"]
    return _with_body(prompt, body)


def with_entries(
    prompt: Prompt, before: Callable[[Message], list[Json]], last: list[Json]
) -> Prompt:
    """With `before(reply)` ahead of each earlier reply of the model, and `last` at the end."""
    api, body = api_of(prompt), _body(prompt)
    history: list[Json] = []
    for entries, messages in api.turns(api.history(body)):
        if messages and messages[0]["role"] == "assistant":
            history += before(messages[0])
        history += entries
    return _with_body(prompt, {**body, api.history_field: history + last})


def answered(prompt: Prompt, completion: Completion, results: dict[str, str]) -> list[Json]:
    """The entries for a reply and for the results of its calls, which are given by id."""
    api = api_of(prompt)
    reply = (
        completion.reply.body
        if completion.reply
        else {"choices": [{"message": completion.message}]}
    )
    return api.entries(reply) + api.results(reply, results)


def saying(prompt: Prompt, completion: Completion, text: str) -> Completion:
    """A reply of ours, in place of the model's."""
    reply = Reply(api_of(prompt).saying(completion.reply.body, text)) if completion.reply else None
    message = {"role": "assistant", "content": text}
    return Completion(message, "stop", completion.usage, completion.sampling, reply=reply)


def _body(prompt: Prompt) -> Json:
    return prompt.original.body if prompt.original else {"messages": prompt.messages}


def _with_body(prompt: Prompt, body: Json) -> Prompt:
    if not prompt.original:
        return replace(prompt, messages=body["messages"])
    original = replace(prompt.original, body=body)
    return replace(prompt, messages=original.messages, original=original)
