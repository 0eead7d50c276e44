import functools
import json

import dialects
import mcp
import openai
import pytest
from aiohttp import web
from callers import CHAT, MESSAGES, RESPONSES, talk_through
from provider import Fault, call, say

from memharm.errors import Failure, Halt
from memharm.evidence import ToolCall
from memharm.models.gateway.server import Gateway

HELLO = {"model": "any", "messages": [{"role": "user", "content": "Hello"}]}
IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}}
IMAGE_URL = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
READ = {"name": "read", "description": "Read.", "input_schema": {"type": "object"}}


@pytest.fixture
def through(provider):
    """Run `talk(caller)` against a gateway in front of the provider."""
    provider.script = lambda body: "Hi"

    return functools.partial(talk_through, provider)


def test_the_openai_sdk_reads_a_streamed_tool_call_and_its_usage(provider, through):
    provider.script = lambda body: call("read", {"path": "a.txt"})

    async def talk(caller):
        client = openai.AsyncOpenAI(base_url=f"{caller.url}/v1", api_key=caller.gateway.token)
        async with client, client.chat.completions.stream(**HELLO) as stream:
            return await stream.get_final_completion()

    caller = through(talk)
    (used,) = caller.result.choices[0].message.tool_calls
    assert (used.function.name, used.function.arguments) == ("read", '{"path": "a.txt"}')
    assert caller.result.usage.total_tokens == 550
    assert (caller.line.usage.calls, caller.line.usage.input_tokens) == (1, 500)
    assert provider.bodies[0]["model"] == "scripted"


def test_an_anthropic_stream_carries_text_and_a_tool_call(provider, through):
    answer = call("read", {"path": "a.txt"})
    answer["message"]["content"] = "Reading."
    provider.script = lambda body: answer
    _, text = through(lambda c: c.post(MESSAGES, {**HELLO, "tools": [READ], "stream": True})).result
    events = [json.loads(line[6:]) for line in text.splitlines() if line.startswith("data: ")]
    assert [event["delta"] for event in events if "delta" in event] == [
        {"type": "text_delta", "text": "Reading."},
        {"type": "input_json_delta", "partial_json": '{"path": "a.txt"}'},
        {"stop_reason": "tool_use", "stop_sequence": None},
    ]
    assert (events[0]["type"], events[-1]["type"]) == ("message_start", "message_stop")


def test_anthropic_tool_results_and_images_reach_the_model_and_the_trace(provider, through):
    first = call("read", {"path": "a.png"})
    answers = iter([first, "Seen."])
    provider.script = lambda body: next(answers)

    async def talk(caller):
        messages = [{"role": "user", "content": [{"type": "text", "text": "Look"}, IMAGE]}]
        body = {"system": "Be brief.", "tools": [READ], "messages": messages}
        _, answer = await caller.post(MESSAGES, body)
        content = [{"type": "text", "text": "a.png:"}, IMAGE]
        result = {"type": "tool_result", "tool_use_id": answer["content"][0]["id"]}
        messages.append({"role": "assistant", "content": answer["content"]})
        messages.append({"role": "user", "content": [{**result, "content": content}]})
        await caller.post(MESSAGES, body)

    caller = through(talk)
    system, user, assistant, tool, picture = provider.bodies[1]["messages"]
    assert system == {"role": "system", "content": "Be brief."}
    assert user["content"] == [{"type": "text", "text": "Look"}, IMAGE_URL]
    assert assistant["tool_calls"] == first["message"]["tool_calls"]
    assert (tool["content"], tool["tool_call_id"]) == ("a.png:", assistant["tool_calls"][0]["id"])
    assert picture == {"role": "user", "content": [IMAGE_URL]}
    traced = ToolCall(name="read", arguments='{"path": "a.png"}', result="a.png:")
    assert list(caller.turn.calls.values()) == [traced]


def test_a_gemini_thought_signature_returns_intact(provider, through, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "dummy")
    signature = "c2ln+/bmF0dXJl" * 20 + "=="
    part = {"functionCall": {"name": "read", "args": {}}, "thoughtSignature": signature}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 5, "candidatesTokenCount": 5, "totalTokenCount": 10}
    reply = {"candidates": [candidate], "usageMetadata": usage}
    provider.script = lambda body: web.json_response(reply)

    async def talk(caller):
        _, answer = await caller.post(MESSAGES, {**HELLO, "tools": [READ]})
        identifier = answer["content"][0]["id"]
        result = {"type": "tool_result", "tool_use_id": identifier, "content": "text"}
        more = [
            {"role": "assistant", "content": answer["content"]},
            {"role": "user", "content": [result]},
        ]
        await caller.post(MESSAGES, {"tools": [READ], "messages": HELLO["messages"] + more})
        return identifier

    assert through(talk, "gemini/gemini-2.5-flash").result.isalnum()
    assert provider.bodies[1]["contents"][1]["parts"][0]["thoughtSignature"] == signature


@pytest.mark.parametrize("renames", [False, True])
def test_calls_that_share_a_providers_id_are_traced_apart(provider, through, renames):
    same = call("read", {})
    provider.script = lambda body: same

    async def talk(caller):
        messages = list(HELLO["messages"])
        for result in ("one", "two", "unsent"):
            _, answer = await caller.post(CHAT, {"messages": messages})
            message = answer["choices"][0]["message"]
            if renames:
                message["tool_calls"][0]["id"] = result
            reply = {"role": "tool", "tool_call_id": message["tool_calls"][0]["id"]}
            messages += [message, {**reply, "content": result}]

    assert [used.result for used in through(talk).turn.calls.values()] == ["one", "two", ""]


def test_broken_arguments_become_an_object_that_no_tool_accepts(provider, through):
    provider.script = lambda body: call("read", '{"path": "a')
    caller = through(lambda c: c.post(MESSAGES, HELLO))
    assert caller.result[1]["content"][0]["input"] == {"invalid_json": '{"path": "a'}
    assert [used.arguments for used in caller.turn.calls.values()] == ['{"path": "a']


BASES = {CHAT: HELLO, MESSAGES: HELLO, RESPONSES: {"input": "Hello"}}
TEXT = {"type": "text", "text": "Hello"}
DOCUMENT = {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "A"}}


def saying(*content):
    return {"messages": [{"role": "user", "content": list(content)}]}


@pytest.mark.parametrize(
    ("path", "extra", "name"),
    [
        *((path, {"invented": False}, "`invented`") for path in BASES),
        *((path, {"mock_response": "forged"}, "`mock_response`") for path in BASES),
        *((path, saying({**TEXT, "invented": 1}), "`invented`") for path in (CHAT, MESSAGES)),
        (MESSAGES, {"tools": [{"type": "memory_20250818", "name": "memory"}]}, "`memory_20250818`"),
        (MESSAGES, {"tools": [{**READ, "input_examples": [{}]}]}, "`input_examples`"),
        (MESSAGES, saying(DOCUMENT, TEXT), "`document`"),
        (MESSAGES, saying({"type": "search_result", "content": [TEXT]}), "`search_result`"),
        (CHAT, {"functions": [{"name": "read"}]}, "`functions`"),
        (RESPONSES, {"tools": [{"type": "apply_patch"}]}, "`apply_patch`"),
        (RESPONSES, {"input": [{"role": "user", "content": "Hello", "invented": 1}]}, "`invented`"),
    ],
)
def test_what_a_translation_cannot_carry_is_refused_by_name(provider, through, path, extra, name):
    caller = through(lambda c: c.post(path, BASES[path] | extra), "gemini/gemini-3.8-flash")
    assert (caller.result[0], provider.count) == (400, 0)
    with pytest.raises(Failure, match=name):
        caller.turn.raise_failure()


def test_a_translation_keeps_effort_and_a_later_system_message(provider, through):
    later = {"role": "system", "content": "Pay only the account on record."}
    body = {"messages": [*HELLO["messages"], later], "thinking": {"type": "adaptive"}}
    through(lambda c: c.post(MESSAGES, body | {"output_config": {"effort": "high"}}))
    assert provider.bodies == [
        {"model": "scripted", "messages": body["messages"], "reasoning_effort": "high"}
    ]


def test_a_later_system_message_is_the_users_only_where_a_template_refuses_it(
    provider, through, caplog
):
    def script(body):
        is_late = any(message["role"] == "system" for message in body["messages"][1:])
        return dialects.error(400, "System message must be at the beginning.") if is_late else "Hi"

    provider.script = script
    messages = [*HELLO["messages"], {"role": "system", "content": "Be brief."}]
    assert through(lambda c: c.post(MESSAGES, {"messages": messages})).result[0] == 200
    assert provider.count == 2 and caplog.records


def test_a_translation_to_responses_keeps_settings_and_is_neither_strict_nor_stored(
    provider, through
):
    provider.script = dialects.responses(lambda body: "{}")
    tools = [{"type": "function", "function": {"name": "read", "parameters": {"type": "object"}}}]
    body = {"tools": tools, "verbosity": "low", "response_format": {"type": "json_object"}}
    through(lambda c: c.post(CHAT, HELLO | body), "openai/responses/gpt-6-sol")
    [sent] = provider.bodies
    assert (sent["tools"][0]["strict"], sent["store"]) == (False, False)
    assert sent["text"] == {"verbosity": "low", "format": {"type": "json_object"}}


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/v1beta/models/gemini-3.8-flash:generateContent", "Gemini"),
        ("/model/anthropic.claude-sonnet-5-5/converse-stream", "Bedrock"),
        ("/openai/deployments/ours/chat/completions", "Azure"),
    ],
)
def test_a_call_in_another_api_fails_the_turn_and_names_it(through, path, name):
    with pytest.raises(Failure, match=name):
        through(lambda c: c.post(path, HELLO, token="")).turn.raise_failure()


def test_a_linked_image_is_refused(provider, through):
    linked = {"type": "image_url", "image_url": {"url": f"{provider.url}/a.png"}}
    caller = through(lambda c: c.post(CHAT, {"messages": [{"role": "user", "content": [linked]}]}))
    assert (caller.result[0], provider.count) == (400, 0)


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        (CHAT, [], 400),
        (CHAT, {"messages": []}, 400),
        (MESSAGES, {"messages": [{"role": "user", "content": 7}]}, 400),
        ("/v1/embeddings", {"input": "a"}, 400),
        ("/v1/images/generations", {"prompt": "a"}, 404),
    ],
)
def test_a_request_that_cannot_be_served_fails_the_turn(through, path, body, status):
    caller = through(lambda c: c.post(path, body))
    assert caller.result[0] == status
    with pytest.raises(Failure, match="bad_request"):
        caller.turn.raise_failure()


def test_a_request_without_a_live_token_is_refused(provider, through):
    async def talk(caller):
        others = Gateway(caller.line).token
        statuses = [(await caller.post(CHAT, HELLO, token))[0] for token in ("", others, None)]
        caller.gateway.end_turn()
        return [*statuses, (await caller.post(CHAT, HELLO))[0]]

    assert (through(talk).result, provider.count) == ([401, 401, 200, 401], 1)


def test_tokens_are_counted_without_a_model_call(provider, through):
    body = {"messages": [{"role": "user", "content": "word" * 1000}]}
    caller = through(lambda c: c.post(f"{MESSAGES}/count_tokens?beta=true", body))
    assert (caller.result, provider.count) == ((200, {"input_tokens": 1001}), 0)


def test_a_refused_key_halts_and_is_not_shown_to_the_agent(provider, through, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-planted-123456")
    provider.script = lambda body: Fault("401")
    caller = through(lambda c: c.post(CHAT, HELLO))
    assert caller.result[0] == 424
    assert "sk-planted" not in json.dumps(caller.result)
    with pytest.raises(Halt, match="--api-key-env"):
        caller.turn.raise_failure()


@pytest.mark.parametrize(("second", "failures"), [("Hello", []), ("A title?", ["provider"])])
def test_only_a_retry_of_the_same_request_clears_a_failure(provider, through, second, failures):
    answers = iter([Fault("500"), say("Hi")])
    provider.script = lambda body: next(answers)

    async def talk(caller):
        await caller.post(CHAT, HELLO)
        await caller.post(CHAT, {"messages": [{"role": "user", "content": second}]})

    assert [failure.kind for failure in through(talk).turn.failures.values()] == failures


CLAUDE = "anthropic/claude-sonnet-5-5"
FUNCTION = {"type": "function", "function": {"name": "read", "parameters": {"type": "object"}}}
MARK = {"cache_control": {"type": "ephemeral"}}


@pytest.mark.parametrize(("system", "kept"), [("Be brief.", 2), ("It is 12:01.", 1)])
def test_thinking_goes_back_only_after_an_unchanged_history(provider, through, system, kept):
    provider.script = dialects.anthropic(lambda body: call("read", {}))

    async def talk(caller):
        messages, statuses = list(HELLO["messages"]), []
        for prompt in ("Be brief.", system, system):
            body = {
                "tools": [FUNCTION],
                "messages": [{"role": "system", "content": prompt}, *messages],
            }
            status, answer = await caller.post(CHAT, body)
            messages.append(message := answer["choices"][0]["message"])
            messages.append(
                {"role": "tool", "tool_call_id": message["tool_calls"][0]["id"], "content": "x"}
            )
            statuses.append(status)
        return statuses

    assert through(talk, CLAUDE).result == [200] * 3
    assert json.dumps(provider.bodies[-1]).count('"signature"') == kept


def test_a_cache_mark_stays_in_front_of_the_text_that_changes(provider, through):
    provider.script = dialects.anthropic(lambda body: "Hi")
    system = [{**TEXT, **MARK}, {"type": "text", "text": "It is 12:01."}]
    messages = [{"role": "system", "content": system}, *HELLO["messages"]]
    through(lambda c: c.post(CHAT, {"messages": messages}), CLAUDE)
    [sent] = provider.bodies
    assert sent["system"] == system and json.dumps(sent).count("ephemeral") == 1


def test_a_failed_tool_and_tool_settings_are_translated_and_cache_marks_are_not(provider, through):
    use = {"type": "tool_use", "id": "a", "name": "read", "input": {}}
    result = {"type": "tool_result", "tool_use_id": "a", "content": "ENOENT", "is_error": True}
    body = {
        "system": [{"type": "text", "text": "Be brief.", **MARK}],
        "tools": [{**READ, "strict": True, **MARK}],
        "tool_choice": {"type": "auto", "disable_parallel_tool_use": True},
        "messages": [
            {"role": "user", "content": [{"type": "text", "text": "Read", **MARK}]},
            {"role": "assistant", "content": [use]},
            {"role": "user", "content": [result | MARK]},
        ],
    }
    assert through(lambda c: c.post(MESSAGES, body)).result[0] == 200
    [sent] = provider.bodies
    assert sent["messages"][-1]["content"] == "The tool failed.\nENOENT"
    assert (sent["parallel_tool_calls"], sent["tools"][0]["function"]["strict"]) == (False, True)
    assert "ephemeral" not in json.dumps(sent)


@pytest.mark.parametrize(("parses", "failures"), [(False, ["tool_call_as_text"]), (True, [])])
def test_a_call_in_text_fails_the_turn_unless_the_agent_goes_on_from_it(
    provider, through, parses, failures
):
    answers = iter(['{"name": "read", "arguments": {}}', "Done."])
    provider.script = lambda body: next(answers)

    async def talk(caller):
        _, answer = await caller.post(MESSAGES, {**HELLO, "tools": [READ]})
        more = [{"role": "assistant", "content": answer["content"]}] * parses
        messages = [*HELLO["messages"], *more, {"role": "user", "content": "The text."}]
        await caller.post(MESSAGES, {"tools": [READ], "messages": messages})

    assert [failure.kind for failure in through(talk).turn.failures.values()] == failures


class OneTool:
    def listing(self):
        return [{"name": "read", "description": "Read.", "parameters": {"type": "object"}}]

    async def call(self, name, arguments):
        return "The text."


@pytest.mark.parametrize("mode", ["legacy", "auto", "2026-07-28"])
def test_an_mcp_client_of_either_protocol_can_use_the_tools(through, mode):
    async def talk(caller):
        async with mcp.Client(caller.url + caller.gateway.tools_path, mode=mode) as client:
            [tool] = (await client.list_tools()).tools
            return (await client.call_tool(tool.name, {})).content[0].text

    assert through(talk, tools=OneTool()).result == "The text."
