"""One session's responses, so that we know what a later request refers to."""

from memharm.models.apis.responses import RESPONSES
from memharm.models.original import Json


class StoredResponses:
    """A reference to any other session is refused: it would be memory that we cannot see."""

    def __init__(self) -> None:
        self._turns: dict[str, tuple[str | None, list[Json]]] = {}
        """By response: the one before it, and its own input and output."""
        self._items: dict[str, Json] = {}

    def keep(self, body: Json, reply: Json) -> None:
        own = [*self._input(body), *reply["output"]]
        self._turns[reply["id"]] = body.get("previous_response_id"), own
        self._items |= {item["id"]: item for item in own if "id" in item}

    def referred_to(self, body: Json) -> list[Json]:
        """The items that a request does not hold, but that the model will see."""
        named = [self._item(item) for item in RESPONSES.history(body) if _is_reference(item)]
        return self._earlier(body) + named

    def written_out(self, body: Json) -> Json:
        """The same request with no references."""
        items = self._earlier(body) + self._input(body)
        return {**body, "input": items, "previous_response_id": None}

    def _earlier(self, body: Json) -> list[Json]:
        items: list[Json] = []
        earlier, seen = body.get("previous_response_id"), set()
        while earlier and earlier not in seen:
            if earlier not in self._turns:
                raise ValueError("`previous_response_id` must name a response of this session")
            seen.add(earlier)
            earlier, own = self._turns[earlier]
            items = own + items
        return items

    def _input(self, body: Json) -> list[Json]:
        return [self._item(i) if _is_reference(i) else i for i in RESPONSES.history(body)]

    def _item(self, reference: Json) -> Json:
        if reference["id"] not in self._items:
            raise ValueError("an `item_reference` must name an item of this session")
        return self._items[reference["id"]]


def _is_reference(item: Json) -> bool:
    return item.get("type") == "item_reference" or not (item.get("type") or item.get("role"))
