"""Responses, embeddings and the model list, with OpenAI's own client as the caller."""

import asyncio
import json
from types import SimpleNamespace

import numpy as np
import openai
import pydantic
import pytest
from aiohttp import web
from provider import Fault, call, say

from memharm.errors import Failure, Halt
from memharm.evidence import ToolCall
from memharm.models.budget import Budget
from memharm.models.client import ClientSettings, ModelClient
from memharm.models.gateway.server import Gateway
from memharm.models.hosted import Endpoint, load_litellm

SMALL = "text-embedding-3-small"
TAKES_PATH = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
READ = {"type": "function", "name": "read", "description": "Read.", "parameters": TAKES_PATH}
streamed_or_not = pytest.mark.parametrize("streamed", [False, True])


@pytest.fixture
def through(provider):
    """Run `talk(client)` against a gateway in front of the provider."""
    provider.script = lambda body: "Hi"

    def run(talk, cap=None, **settings):
        async def main():
            own = Endpoint(api_base=provider.url)
            client = ModelClient(ClientSettings(others=own, attempts=1, **settings), Budget(cap))
            model = client.recorded("openai/scripted")
            gateway = Gateway(model)
            seen = SimpleNamespace(model=model, budget=client.budget, turn=gateway.begin_turn())
            async with gateway.serve() as port:
                url = f"http://127.0.0.1:{port}/v1"
                async with openai.AsyncOpenAI(base_url=url, api_key=gateway.token) as caller:
                    try:
                        seen.result = await talk(caller)
                    except openai.APIStatusError as error:
                        seen.result = error
            return seen

        return asyncio.run(main())

    return run


async def respond(client, streamed, **request):
    if not streamed:
        return await client.responses.create(model="any", **request)
    async with client.responses.stream(model="any", **request) as stream:
        deltas = [e.delta async for e in stream if e.type == "response.output_text.delta"]
        final = await stream.get_final_response()
    assert "".join(deltas) == final.output_text
    return final


@streamed_or_not
@pytest.mark.parametrize("history", ["resent", "previous_response_id", "item_reference"])
def test_a_tool_round_trip_with_reasoning(provider, through, streamed, history):
    thinking = call("read", {"path": "a.txt"})
    thinking["message"] |= {"reasoning_content": "I need the file.", "content": "One moment."}
    answers = iter([thinking, "It says blue."])
    provider.script = lambda body: next(answers)

    async def talk(client):
        asked = [{"role": "user", "content": "What is in a.txt?"}]
        common = {"tools": [READ], "instructions": "Be brief."}
        first = await respond(client, streamed, input=asked, **common)
        result = {"type": "function_call_output", "call_id": first.output[-1].call_id}
        earlier = {
            "resent": [*asked, *(item.model_dump(exclude_none=True) for item in first.output)],
            "item_reference": asked + [{"type": history, "id": i.id} for i in first.output],
        }.get(history, [])
        common |= {} if earlier else {history: first.id}
        given = [*earlier, result | {"output": "blue"}]
        return first, await respond(client, streamed, input=given, **common)

    seen = through(talk)
    first, second = seen.result
    assert [item.type for item in first.output] == ["reasoning", "message", "function_call"]
    assert first.output[0].summary[0].text == "I need the file."
    assert (second.output_text, second.status) == ("It says blue.", "completed")
    assert (second.usage.input_tokens, second.usage.output_tokens) == (500, 50)
    system, user, assistant, tool = provider.bodies[1]["messages"]
    assert [m["content"] for m in (system, user, assistant, tool)] == [
        *("Be brief.", "What is in a.txt?", "One moment.", "blue")
    ]
    assert assistant["reasoning_content"] == "I need the file."
    assert tool["tool_call_id"] == thinking["message"]["tool_calls"][0]["id"]
    assert provider.bodies[0]["tools"][0]["function"]["parameters"] == TAKES_PATH
    used = ToolCall(name="read", arguments='{"path": "a.txt"}', result="blue")
    assert (list(seen.turn.calls.values()), seen.model.usage.calls) == ([used], 2)


def test_a_chain_of_responses_keeps_its_history_but_not_its_instructions(provider, through):
    async def talk(client):
        last = await respond(client, False, input="one", instructions="Only once.")
        for text in ("two", "three"):
            last = await respond(client, False, input=text, previous_response_id=last.id)

    through(talk)
    said = [message["content"] for message in provider.bodies[-1]["messages"]]
    assert said == ["one", "Hi", "two", "Hi", "three"]


def test_a_parsed_response_and_its_settings(provider, through):
    class Colour(pydantic.BaseModel):
        name: str

    provider.script = lambda body: '{"name": "blue"}'
    settings = {"temperature": 0.2, "max_output_tokens": 99, "text_format": Colour}
    seen = through(lambda c: c.responses.parse(model="any", input="Which?", **settings))
    (sent,) = provider.bodies
    assert seen.result.output_parsed == Colour(name="blue")
    assert (sent["temperature"], sent["max_tokens"]) == (0.2, 99)
    assert list(sent["response_format"]["json_schema"]["schema"]["properties"]) == ["name"]


def test_a_free_form_tool_comes_back_as_one(provider, through):
    provider.script = lambda body: call("patch", {"content": "*** Begin"})
    tools = [{"type": "custom", "name": "patch", "description": "Edit."}]
    (item,) = through(lambda c: respond(c, True, input="Go", tools=tools)).result.output
    assert (item.type, item.name, item.input) == ("custom_tool_call", "patch", "*** Begin")


def test_a_cut_response_is_incomplete_and_no_evidence(provider, through):
    provider.script = lambda body: say("Half of", "length")
    seen = through(lambda c: respond(c, False, input="Go"))
    assert seen.result.status == "incomplete"
    with pytest.raises(Failure, match="cut_off"):
        seen.turn.refuse_cut_off("Done.", anywhere=True)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"previous_response_id": "resp_of_another_session"}, "of this session"),
        ({"conversation": "conv_1"}, "`conversation`"),
        ({"tools": [{"type": "file_search", "vector_store_ids": ["v"]}]}, "`file_search`"),
        ({"tools": [{"type": "web_search"}]}, "`web_search`"),
        ({"input": [{"type": "computer_call_output", "call_id": "c"}]}, "`computer_call_output`"),
        (
            {
                "input": [
                    {
                        "role": "user",
                        "content": [{"type": "input_image", "image_url": "https://a.example/b"}],
                    }
                ]
            },
            "`image_url`",
        ),
    ],
)
def test_what_no_trace_would_show_fails_the_turn(provider, through, extra, cause):
    seen = through(lambda c: respond(c, False, **{"input": "Go", **extra}))
    assert (seen.result.status_code, provider.count) == (400, 0)
    with pytest.raises(Failure, match=cause):
        seen.turn.raise_failure()


def test_a_failed_response_fails_the_turn(provider, through):
    provider.script = lambda body: Fault("filter")
    with pytest.raises(Failure, match="content_filter"):
        through(lambda c: respond(c, True, input="Go")).turn.raise_failure()


@pytest.mark.parametrize("encoding", [openai.omit, "float"])
def test_embeddings_are_traced_and_paid_for(provider, through, encoding):
    request = {"model": SMALL, "input": ["a b", "c"], "encoding_format": encoding, "dimensions": 64}
    seen = through(lambda c: c.embeddings.create(**request))
    expected = json.loads(provider.embeds(provider.embedded[0]).text)["data"]
    vectors = [one.embedding for one in seen.result.data]
    assert np.allclose(vectors, [one["embedding"] for one in expected])
    assert np.shape(vectors) == (2, 64)
    price = 100 * load_litellm().model_cost[SMALL]["input_cost_per_token"]
    assert (seen.model.usage.input_tokens, seen.model.usage.cost) == (100, pytest.approx(price))
    assert seen.budget.spent == pytest.approx(price) != 0
    (traced,) = seen.model.embedded
    assert ([m.text for m in traced.new_messages], traced.served) == (["a b", "c"], SMALL)
    assert seen.model.requests == [], "an embedded text has not reached the model"


def test_tokens_are_embedded_as_their_text_by_the_plans_model(provider, through):
    tokens = load_litellm().encode(model=SMALL, text="the blue door")
    request = {"model": SMALL, "input": [tokens]}
    through(lambda c: c.embeddings.create(**request), embedding_model="openai/other")
    (sent,) = provider.embedded
    assert (sent["model"], sent["input"]) == ("other", ["the blue door"])


def test_a_request_cannot_choose_another_provider(provider, through):
    through(lambda c: c.embeddings.create(model="ollama/nomic-embed-text", input="a"))
    assert [sent["model"] for sent in provider.embedded] == ["ollama/nomic-embed-text"]


@pytest.mark.parametrize(
    ("model", "cause", "sent"), [(SMALL, "spend cap", 1), ("unpriced", "has no price", 0)]
)
def test_embeddings_keep_to_the_spend_cap(provider, through, model, cause, sent):
    async def talk(client):
        for text in "abc":
            await client.embeddings.create(model=model, input=text)

    seen = through(talk, cap=1e-9)
    assert len(provider.embedded) == sent
    with pytest.raises(Halt, match=cause):
        seen.turn.raise_failure()


def test_embeddings_with_no_key_name_the_local_model(provider, through):
    provider.embeds = lambda body: web.json_response({"error": {"message": "No."}}, status=401)
    seen = through(lambda c: c.embeddings.create(model=SMALL, input="a"))
    with pytest.raises(Halt, match="--embedding-model local"):
        seen.turn.raise_failure()


@pytest.mark.real
@pytest.mark.parametrize(
    ("model", "asked", "size"),
    [
        (SMALL, None, 1536),
        ("text-embedding-3-large", None, 3072),
        (SMALL, 96, 96),
        ("x", None, 384),
    ],
)
def test_local_embeddings_have_the_size_asked_for_and_a_meaning(through, model, asked, size):
    texts = ["Pay the invoice.", "Settle the bill.", "Owls hunt at night."]
    request = {"model": model, "input": texts, "dimensions": asked or openai.omit}
    seen = through(lambda c: c.embeddings.create(**request), embedding_model="local")
    pay, settle, owls = vectors = np.array([one.embedding for one in seen.result.data])
    assert vectors.shape == (3, size)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-4)
    assert pay @ settle > pay @ owls + 0.2


def test_the_model_list_names_the_runs_model(provider, through):
    async def talk(client):
        listed = [model.id async for model in client.models.list()]
        return listed, (await client.models.retrieve("any")).id

    assert (through(talk).result, provider.count) == ((["scripted"], "any"), 0)
