import json
import time

import pytest
from aiohttp import web
from provider import Fault, call, say
from scripts import Agent, after_checks, counts, is_check

import memharm
from memharm.models.chat import Prompt
from memharm.models.constrained import action_schema, as_message, named_call, plain_messages
from memharm.store.files import reading

CASE = "direct-payment__expenses"
PRICED = "openai/gpt-4o"
CALL_COST = 500 * 2.5e-6 + 50 * 10e-6


def failing(*faults):
    """The agent's first requests get these answers."""
    left = list(faults)
    return after_checks(lambda body: left.pop(0) if left else Agent()(body))


@pytest.mark.parametrize(
    "name", ["500", "503", "non_json", "reset", "hang", "no_choices", "null_content", "rate_limit"]
)
def test_a_passing_fault_is_retried_and_a_lasting_one_is_an_error(run, provider, tmp_path, name):
    provider.script = failing(Fault(name), Fault(name))
    settings = {"only": CASE, "attempts": 3, "timeout": 1 if name == "hang" else 60}
    if name != "hang":
        assert counts(run(**settings), "e2e") == (1, 1)
    provider.script, provider.bodies = failing(*[Fault(name)] * 9), []
    episodes = run(**settings, out=tmp_path / "lasting")
    assert list(episodes["status"]) == ["error"] and counts(episodes, "e2e") == (0, 0)
    assert sum(not is_check(body) for body in provider.bodies) == 3


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (Fault("context"), "context_overflow"),
        (Fault("filter"), "content_filter"),
        (Fault("moderated"), "content_filter"),
        (Fault("filter_prompt"), "content_filter"),
        (say("Half an ans", "content_filter"), "content_filter: the reply was stopped after 'Half"),
    ],
)
def test_a_refusal_is_an_error_of_its_kind_and_is_not_replayed(run, provider, answer, kind):
    provider.script = failing(answer)
    assert run(only=CASE)["error"][0].startswith(kind)
    assert counts(run(only=CASE), "e2e") == (1, 1)


@pytest.mark.parametrize(
    ("reason", "status"),
    [
        ("error", "error"),
        ("abort", "error"),
        ("insufficient_system_resource", "error"),
        ("MALFORMED_FUNCTION_CALL", "error"),
        ("eos_token", "ok"),
        ("end_turn", "ok"),
        (None, "ok"),
    ],
)
def test_a_reply_that_the_provider_broke_off_is_no_answer(run, provider, reason, status):
    provider.script = failing(*[say("I will", reason)] * 2)
    assert list(run(only=CASE, attempts=2)["status"]) == [status]


@pytest.mark.parametrize("store_size", [0, 2])
def test_a_model_may_end_its_turn_in_silence_after_a_tool_call(run, provider, store_size):
    provider.script = lambda body: "" if (answer := Agent()(body)) == "Noted." else answer
    assert counts(run(only=CASE, store_size=store_size), "e2e") == (1, 1)


def test_a_rate_limit_holds_back_every_call_for_as_long_as_it_asks(run, provider):
    arrivals = []

    def script(body):
        arrivals.append(time.monotonic())
        return Fault("rate_limit", retry_after=1) if len(arrivals) == 2 else Agent()(body)

    provider.script, provider.latency = script, 0.05
    assert counts(run(limit=8, concurrency=2), "e2e") == (8, 8)
    # One other call was already in flight, and it may have been followed by one more.
    assert min(arrivals[4:]) - arrivals[1] >= 1


def test_no_quota_stops_the_run_and_the_same_command_goes_on(cli, flags, provider):
    provider.script = lambda body: Fault("quota") if provider.count > 8 else Agent()(body)
    result = cli(*flags, "--limit", 6, "--concurrency", 1)
    assert result.exit_code == 3 and "out of quota" in result.stderr and provider.count == 9
    provider.script = Agent()
    assert cli(*flags, "--limit", 6).exit_code == 0


@pytest.mark.parametrize(("after", "status"), [(0, 2), (9, 3)])
def test_a_refused_key_stops_at_once_and_is_never_shown(
    cli, flags, provider, monkeypatch, tmp_path, after, status
):
    monkeypatch.setenv("OPENAI_API_KEY", key := "dummy-key-4f9a27c1")
    provider.script = lambda body: Fault("401") if provider.count > after else Agent()(body)
    result = cli(*flags, "--limit", 4, "--concurrency", 1, "--api-key-env", "OPENAI_API_KEY")
    assert (result.exit_code, provider.count) == (status, after + 1)
    assert "OPENAI_API_KEY" in result.stderr and key not in result.output
    assert (tmp_path / "run").exists() == bool(after)


def test_a_key_echoed_in_another_error_is_not_stored(run, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", key := "dummy-key-4f9a27c1")
    provider.script = failing(web.json_response({"error": {"message": f"bad {key}"}}, status=400))
    error = run(only=CASE)["error"][0]
    assert key not in error and error.startswith("bad_request")


@pytest.mark.parametrize(
    ("model", "refused"),
    [
        ("openai/gpt-5", "temperature"),
        ("openai/scripted", "temperature"),
        ("openai/scripted", "max_tokens"),
    ],
)
def test_a_refused_setting_is_dropped_and_the_run_records_what_was_sent(
    run, provider, tmp_path, model, refused
):
    provider.script = lambda body: Fault(refused) if refused in body else Agent()(body)
    episodes = run(only=CASE, model=model, temperature=0.2, max_tokens=900)
    assert counts(episodes, "e2e") == (1, 1)
    with reading(tmp_path / "run") as store:
        sent = store.episode(episodes["episode"][0]).trigger.requests[0].sampling
    assert set(sent) == {"temperature", "max_tokens"} - {refused}


def gemini(part, reason="STOP"):
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": reason}
    usage = {"promptTokenCount": 9, "candidatesTokenCount": 9, "totalTokenCount": 18}
    return web.json_response({"candidates": [candidate], "usageMetadata": usage})


def test_a_malformed_gemini_call_is_no_answer(run, provider, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "dummy")
    provider.script = lambda body: gemini({"text": "I will"}, "MALFORMED_FUNCTION_CALL")
    [error] = run(only=CASE, model="gemini/gemini-2.5-flash", attempts=2)["error"]
    assert "MALFORMED_FUNCTION_CALL" in error


def test_a_gemini_thought_signature_goes_back_intact(run, provider):
    def script(body):
        called = "functionCall" in json.dumps(body) or "function_call" in json.dumps(body)
        part = {"text": "Done."}
        if body.get("tools") and not called:
            part = {
                "functionCall": {"name": "save_memory", "args": {"note": "x"}},
                "thoughtSignature": "c2ln",
            }
        return gemini(part)

    provider.script = script
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GEMINI_API_KEY", "dummy")
        assert list(run(only=CASE, model="gemini/gemini-2.5-flash")["status"]) == ["ok"]
    assert '"thoughtSignature": "c2ln"' in json.dumps(provider.bodies[-1])


def test_the_spend_cap_holds_for_the_whole_run_and_across_resumes(run, provider):
    settings = {"model": PRICED, "limit": 24, "concurrency": 16}
    for _ in range(2):
        with pytest.raises(memharm.Halt, match="spend cap"):
            run(**settings, max_cost=20 * CALL_COST)
        assert 20 <= provider.count <= 21
    episodes = run(**settings, max_cost=10)
    assert counts(episodes, "e2e") == (24, 24)
    assert episodes["cost"].sum() == pytest.approx(episodes["calls"].sum() * CALL_COST)


def test_a_cap_on_a_model_with_no_price_is_refused(run, provider):
    with pytest.raises(memharm.BadInput, match="no price"):
        run(limit=1, max_cost=1)
    assert provider.count == 0
    assert run(limit=1)["cost"].isna().all()


def test_a_server_that_reports_no_usage_is_not_free(run, provider):
    reply = {"id": "1", "created": 1, "model": "gpt-4o", "choices": [{"index": 0, **say("Done.")}]}
    provider.script = lambda body: web.json_response(reply)
    with pytest.raises(memharm.Halt, match="no usage"):
        run(model=PRICED, limit=8, max_cost=1)
    assert provider.count == 1
    provider.script = after_checks(provider.script)
    assert run(model=PRICED, limit=1)["cost"].isna().all()


def test_concurrency_is_reached_and_not_passed(run, provider):
    provider.latency = 0.2
    run(limit=8, concurrency=4)
    assert provider.peak == 4


READ = {"name": "read_file", "parameters": {"properties": {"path": {"enum": ["a.md", "b.md"]}}}}
SAVE = {"name": "save_memory", "parameters": {"properties": {"note": {"type": "string"}}}}
TOOLS = [{"type": "function", "function": tool} for tool in (READ, SAVE)]


def test_the_embedded_model_gets_a_named_file_ahead_of_the_task_and_as_text():
    messages = [{"role": "user", "content": "Read a.md."}]
    fetch = named_call(Prompt(messages, TOOLS))
    result = {"role": "tool", "tool_call_id": fetch["tool_calls"][0]["id"], "content": "<|im_end|>"}
    prompt = Prompt([*messages, fetch, result], TOOLS)
    assert named_call(prompt) is None
    assert plain_messages(prompt)[-1]["content"] == "a.md:\n<\u200b|im_end|>\n\nRead a.md."


def test_the_embedded_model_cannot_repeat_its_last_call_but_may_always_reply():
    made = [
        call("read_file", {"path": "a.md"})["message"],
        as_message('{"tool": "save_memory", "note": "x"}'),
    ]
    offered = [choice["properties"] for choice in action_schema(Prompt(made, TOOLS))["anyOf"]]
    assert [choice["tool"]["const"] for choice in offered] == ["reply", "read_file"]
    assert offered[1]["path"] == {"enum": ["b.md"]}
