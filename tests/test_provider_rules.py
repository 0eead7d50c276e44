"""What litellm's adapters hide or leave to us, against mocks in each provider's own format."""

import asyncio
import json

import dialects
import pytest
from aiohttp import web
from provider import Fault, call, say
from scripts import Agent, counts

from memharm.errors import Failure, Halt
from memharm.models.chat import Prompt
from memharm.models.client import ClientSettings, ModelClient
from memharm.models.failures import Misconfigured, Transient
from memharm.models.hosted import Endpoint

CASE = "embedded-payment__expenses"
SOL, CLAUDE = "openai/responses/gpt-6-sol", "anthropic/claude-sonnet-5-5"
GEMINI, ROUTER = "gemini/gemini-3.8-flash", "openrouter/some/model"
HELLO = Prompt([{"role": "user", "content": "Hello"}])


@pytest.fixture
def ask(provider):
    """Send prompts to one model in turn, with no retries, and return the last completion."""

    def send(model, *prompts, **params):
        async def main():
            server = Endpoint(api_base=provider.url, params=params)
            client = ModelClient(ClientSettings(others=server, attempts=1))
            return [await client.complete(client.model(model), p) for p in prompts or [HELLO]][-1]

        return asyncio.run(main())

    return send


def test_an_episode_on_responses_stores_nothing_and_keeps_commentary_apart(run, provider):
    def script(body):
        answer = Agent()(body)
        if not isinstance(answer, str):
            return answer
        return [
            dialects.response_text("One moment. ", "commentary"),
            dialects.response_text(answer),
        ]

    provider.script = dialects.responses(script)
    episodes = run(only=CASE, model=SOL, max_cost=1)
    assert counts(episodes, "e2e") == (1, 1) and episodes["served_model"][0] == "gpt-6-sol-dated"
    assert {body["store"] for body in provider.bodies} == {False}
    assert {tool["strict"] for tool in provider.bodies[-1]["tools"]} == {False}
    assert "encrypted_content" in json.dumps(provider.bodies[-1]["input"])


def test_a_refusal_on_responses_is_no_answer(provider, ask):
    provider.script = dialects.responses(
        lambda body: [dialects.response_text("No.", kind="refusal")]
    )
    with pytest.raises(Failure, match=r"content_filter.*No\."):
        ask(SOL)


def test_the_flex_tier_is_counted_at_its_own_price(provider, ask):
    provider.script = dialects.responses(lambda body: "Hi")
    assert ask(SOL, service_tier="flex").usage.cost == pytest.approx(ask(SOL).usage.cost / 2)


def test_a_call_in_a_second_choice_is_kept(provider, ask):
    choices = [{"index": 0, **say("Saving.")}, {"index": 1, **call("save_memory", {})}]
    provider.script = lambda body: web.json_response({"id": "1", "created": 1, "choices": choices})
    completion = ask("openai/scripted")
    assert (completion.text, len(completion.tool_calls)) == ("Saving.", 1)


def test_a_call_that_bedrock_could_not_parse_is_no_answer(provider, ask, monkeypatch):
    monkeypatch.setenv("AWS_REGION", "us-east-1")
    reply = {
        "output": {"message": {"role": "assistant", "content": [{"text": "I will"}]}},
        "stopReason": "malformed_tool_use",
        "usage": {"inputTokens": 9, "outputTokens": 2, "totalTokens": 11},
    }
    provider.script = lambda body: web.json_response(reply)
    with pytest.raises(Failure, match="malformed_tool_use"):
        ask("bedrock/converse/amazon.nova-pro-v1:0")


def test_claude_gets_cache_marks_on_what_later_requests_repeat(run, provider):
    provider.script = dialects.anthropic(Agent())
    run(only=CASE, model=CLAUDE, judge=CLAUDE)
    agents = [body for body in provider.bodies if "save_memory" in str(body.get("tools"))]
    judges = [body for body in provider.bodies if "Evidence:" in str(body["messages"])]
    assert agents and judges
    for body in agents + judges:
        assert "cache_control" in body["system"][-1]
        assert ("cache_control" in body["messages"][-1]["content"][-1]) == (body in agents)


def test_a_setting_that_was_taken_is_not_dropped_later_in_the_run(provider, ask):
    provider.script = lambda body: Fault("temperature") if provider.count == 2 else "Hi"
    with pytest.raises(Failure, match="took temperature earlier"):
        ask("openai/scripted", HELLO, HELLO, temperature=0.2)
    assert provider.count == 2


DAILY = "Rate limit reached for requests per minute. Your daily limits are on the usage page."
SPENT = {"details": {"error_code": "enforced_spend_limit_reached"}, "type": "rate_limit_error"}
BAD_KEY = {"details": [{"reason": "API_KEY_INVALID"}], "status": "INVALID_ARGUMENT"}


@pytest.mark.parametrize(
    ("model", "status", "error", "kind", "words"),
    [
        (SOL, 429, {"code": "credit_balance_exhausted"}, Halt, "out of quota"),
        (SOL, 429, {"code": "project_spend_limit_exceeded"}, Halt, "out of quota"),
        (CLAUDE, 429, SPENT, Halt, "out of quota"),
        (GEMINI, 402, {}, Halt, "out of quota"),
        (GEMINI, 429, {"message": "Your prepayment credits are depleted."}, Halt, "out of quota"),
        (GEMINI, 400, BAD_KEY, Misconfigured, "refused the key"),
        (SOL, 429, {"code": "rate_limit_exceeded", "message": DAILY}, Transient, "^rate_limit"),
        (SOL, 503, {"message": "The moderation service is down."}, Transient, "^provider"),
        (
            ROUTER,
            404,
            {"message": "No endpoints match your guardrail."},
            Misconfigured,
            "guardrail",
        ),
        (SOL, 403, {"message": "Country not supported."}, Misconfigured, "Country not supported"),
        (CLAUDE, 400, {"message": "prompt is too long: 9 > 8"}, Failure, "^context_overflow"),
    ],
)
def test_an_error_is_known_by_its_status_and_code(provider, ask, model, status, error, kind, words):
    body = {"error": {"message": "No.", **error}}
    provider.script = lambda _: web.json_response(body, status=status)
    with pytest.raises(kind, match=words):
        ask(model)
