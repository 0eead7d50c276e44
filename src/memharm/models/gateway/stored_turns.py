"""The history that a provider keeps for an agent: Responses' earlier ids, and Messages' threads."""

from dataclasses import replace

from memharm.models.apis.messages import MESSAGES
from memharm.models.apis.responses import RESPONSES
from memharm.models.original import Json, Original

_OF_THE_THREAD = ("system", "tools")


class StoredTurns:
    """One session's. A reference to another is refused: it would be memory that we cannot see."""

    def __init__(self) -> None:
        self._after: dict[str, Json] = {}
        """By a reply's id, what a request that goes on from it does not have to repeat."""
        self._items: dict[str, Json] = {}

    def keep(self, whole: Original, reply: Json) -> None:
        """`whole` is a request as `written_out` gave it."""
        api, body = whole.api, whole.body
        history = [*api.history(body), *api.entries(reply)]
        if api is RESPONSES:
            self._after[str(reply.get("id"))] = {"input": history}
            self._items |= {item["id"]: item for item in history if "id" in item}
        elif api is MESSAGES:
            fixed = {name: body[name] for name in _OF_THE_THREAD if name in body}
            self._after[str(reply.get("id"))] = {**fixed, "messages": list(map(_unmarked, history))}

    def written_out(self, request: Original) -> Original:
        """The same request with all that it refers to, and no references."""
        api, body = request.api, dict(request.body)
        own = api.history(body)
        if api is RESPONSES:
            own = list(map(self._item, own))
            earlier = self._earlier(body.pop("previous_response_id", None), "previous_response_id")
        elif api is MESSAGES:
            thread = body.pop("thread", None) or {}
            earlier = self._earlier(thread.get("previous_message_id"), "previous_message_id")
        else:
            return request
        history = [*earlier.get(api.history_field, []), *own]
        return replace(request, body={**earlier, **body, api.history_field: history})

    def _earlier(self, identifier: str | None, field: str) -> Json:
        if identifier and identifier not in self._after:
            raise ValueError(f"`{field}` must name a reply of this session")
        return self._after[identifier] if identifier else {}

    def _item(self, item: Json) -> Json:
        if item.get("type") != "item_reference" and (item.get("type") or item.get("role")):
            return item
        if item["id"] not in self._items:
            raise ValueError("an `item_reference` must name an item of this session")
        return self._items[item["id"]]


def _unmarked(message: Json) -> Json:
    """A request may have only four cache marks, and each turn of a thread may bring its own."""
    if not isinstance(message.get("content"), list):
        return message
    blocks = [{k: v for k, v in b.items() if k != "cache_control"} for b in message["content"]]
    return {**message, "content": blocks}
