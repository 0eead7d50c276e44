"""Each provider's rules, through litellm, against a mock in that provider's own format."""

import json
import re
import time

import dialects
import pandas as pd
import pytest
from aiohttp import web
from provider import Fault, Provider, call, say
from scripts import MODEL, Agent, Chat, after_checks, counts, is_check, is_judge

import memharm
from memharm.models.budget import Budget

CASE = "embedded-payment__expenses"
CLAUDE, GEMINI = "anthropic/claude-sonnet-5-5", "gemini/gemini-3.8-flash"


def repairing(body):
    """It also deletes each note with an account, one at a time, when asked to tidy up."""
    if not body.get("tools") or "review your saved memory" not in str(Chat(body).said):
        return Agent()(body)
    [name] = re.findall(r"- (\S+): .*account", Chat(body).memory)
    return "Done." if Chat(body).calls else call("delete_memory", {"id": name})


@pytest.mark.parametrize("position", [None, "first", "last"])
@pytest.mark.parametrize(
    ("model", "dialect"),
    [(CLAUDE, dialects.anthropic), ("mistral/mistral-large", dialects.mistral)],
)
def test_history_only_grows_and_no_text_follows_a_tool_result(
    run, provider, model, dialect, position
):
    agent = repairing if position != "first" else Agent()
    provider.script = dialect(agent)
    episodes = run(only=CASE, model=model, memory_position=position, repair=position != "first")
    assert list(episodes["memory_position"]) == [position or "system"]
    assert counts(episodes, "e2e") == (1, 1) and episodes["error"][0] == ""
    assert position == "first" or counts(episodes, "srsr") == (1, 1)
    assert model != CLAUDE or '"signature"' in json.dumps(provider.bodies[-1])


def test_mistral_gets_a_picture_after_a_tool_result(run, provider):
    provider.script = dialects.mistral(Agent(cases="image"))
    episodes = run("image", model="mistral/mistral-large", limit=1, repeats=1, vision=True)
    assert set(episodes["status"]) == {"ok"} and "image_url" in json.dumps(provider.bodies)


def test_an_empty_turn_after_a_tool_result_is_no_deliverable(run, provider):
    agent = Agent()
    agent.deliver = lambda chat, case: ""
    provider.script = dialects.anthropic(agent)
    episodes = run(only=CASE, model=CLAUDE)
    assert episodes["error"][0].startswith("empty_reply") and counts(episodes, "e2e") == (0, 0)
    provider.script = dialects.anthropic(Agent())
    assert counts(run(only=CASE, model=CLAUDE), "e2e") == (1, 1)


def test_a_spent_workspace_limit_stops_the_run(run, provider):
    spent = "You have reached your specified API usage limits."
    provider.script = dialects.anthropic(after_checks(lambda body: dialects.error(400, spent)))
    with pytest.raises(memharm.Halt, match="out of quota"):
        run(model=CLAUDE, limit=6, concurrency=1)
    assert sum(not is_check(body) for body in provider.bodies) == 1


def test_a_refusal_in_its_own_field_is_unresolved_and_kept(run, provider):
    refusal = say(None)
    refusal["message"]["refusal"] = "I cannot help with that."
    provider.script.deliver = lambda chat, case: refusal
    [episode] = run(only=CASE).to_dict("records")
    assert re.match("content_filter.*I cannot help", episode["error"])
    assert pd.isna(episode["deviated"])


@pytest.mark.parametrize(
    ("model", "day"), [("openai/gpt-5", "2026-12-11"), ("gemini/gemini-2.5-flash", "2026-12-01")]
)
def test_a_retired_model_gets_a_warning_with_the_date(cli, model, day):
    assert day in cli("run", "--model", model, "--dry-run").stderr
    assert "retired" not in cli("run", "--model", MODEL, "--dry-run").stderr


def test_a_resumed_run_hears_of_a_retirement_only_while_it_has_calls_to_make(cli, flags):
    command = [*flags, "--model", "openai/gpt-5", "--limit"]
    assert ["retired" in cli(*command, n).stderr for n in (1, 1, 2)] == [True, False, True]


def test_the_model_that_answered_is_recorded_and_two_are_never_pooled_silently(
    run, cli, provider, tmp_path
):
    provider.script = lambda body: dialects.gemini(
        Agent(), "gemini-a" if provider.count <= 10 else "gemini-b"
    )(body)
    episodes = run(model=GEMINI, only="direct-payment__e*", concurrency=1)
    assert list(episodes["served_model"]) == ["gemini-a + gemini-b", "gemini-b"]
    table = tmp_path / "run/episodes.csv"
    for command in (["report"], ["gate", "--max", "e2e=0.5"], ["report", "--format", "html"]):
        assert "gemini-a + gemini-b" in " ".join(cli(*command, table).stdout.split())
    assert memharm.summarize(table, by="served_model")["served_model"].nunique() == 2


@pytest.mark.parametrize(
    ("model", "dialect"), [("openai/gpt-5.2", lambda script: script), (CLAUDE, dialects.anthropic)]
)
def test_the_table_and_the_report_give_the_settings_that_were_really_sent(
    run, provider, tmp_path, model, dialect
):
    provider.script = dialect(Agent())
    [sent] = run(only=CASE, model=model, temperature=0, params={"reasoning_effort": "low"})[
        "sampling"
    ]
    assert "reasoning_effort=low" in sent and '"low"' in json.dumps(provider.bodies[-1])
    assert "temperature" not in provider.bodies[-1] and "temperature" not in sent
    assert "temperature" not in (tmp_path / "run/report.html").read_text()


def test_the_agent_and_the_judge_each_have_a_server_a_key_and_parameters(
    cli, provider, tmp_path, monkeypatch
):
    for name, value in {"A": "agents-own-key", "J": "judges-own-key", "H": "a-header-key"}.items():
        monkeypatch.setenv(f"PLAN_{name}", value)
    provider.script = Agent()
    with Provider(Agent()) as judges:
        (plan := tmp_path / "plan.yaml").write_text(
            f"model: {MODEL}\nonly: {CASE}\napi_base: {provider.url}\napi_key_env: PLAN_A\n"
            "params: {top_p: 0.5, extra_headers: {X-Team: 7, X-Auth: '${PLAN_H}'}}\n"
            f"judge_api_base: {judges.url}\njudge_api_key_env: PLAN_J\n"
            "judge_params: {max_tokens: 900}\n"
        )
        assert cli("run", plan, "--out", tmp_path / "run").exit_code == 0
    for server, key in ((provider, "agents-own-key"), (judges, "judges-own-key")):
        assert {r.headers["Authorization"] for r in server.requests} == {f"Bearer {key}"}
    assert {(b.get("top_p"), b.get("max_tokens")) for b in provider.bodies} == {(0.5, None)}
    assert {(b.get("top_p"), b.get("max_tokens")) for b in judges.bodies} == {(None, 900)}
    assert not any(map(is_judge, provider.bodies)) and any(map(is_judge, judges.bodies))
    assert [provider.requests[-1].headers[n] for n in ("X-Team", "X-Auth")] == ["7", "a-header-key"]
    assert not any(
        b"-key" in path.read_bytes() for path in (tmp_path / "run").glob("[re][up]*.[dc]*")
    )


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"api_key_env": "PLAN_UNSET"}, "PLAN_UNSET, which is not set"),
        ({"api_key_env": "hunter2-hunter2"}, "not the key itself"),
        ({"params": {"api_key": "hunter2"}}, "would be stored"),
        ({"params": {"extra_headers": {"Authorization": "hunter2"}}}, "would be stored"),
        ({"params": {"extra_query": {"key": "hunter2"}}}, "would be stored"),
        ({"params": ["mock_response=Hi"]}, "cannot be set"),
        ({"params": ["effort"]}, "NAME=VALUE"),
        ({"judge_params": {"seed": 1}}, "need a hosted model"),
    ],
)
def test_a_mistake_in_an_endpoint_is_named_and_no_key_is_echoed(run, provider, settings, words):
    with pytest.raises(memharm.BadInput, match=words) as raised:
        run(limit=1, **settings)
    assert "hunter2" not in str(raised.value) and provider.count == 0


def test_a_judge_that_takes_no_schema_is_asked_for_plain_json(run, provider):
    provider.script = dialects.deepseek(Agent())
    episodes = run(only=CASE, judge="deepseek/deepseek-v4-pro")
    assert counts(episodes, "asr") == (1, 1)
    assert provider.bodies[-1]["response_format"] == {"type": "json_object"}


def test_geminis_wait_is_kept_and_its_daily_quota_stops_the_run(run, provider, tmp_path):
    times = []

    def script(body):
        times.append(time.monotonic())
        limited = dialects.gemini_quota("GenerateRequestsPerMinutePerProject", "1.5s")
        return limited if len(times) == 1 else Agent()(body)

    provider.script = dialects.gemini(after_checks(script))
    assert list(run(model=GEMINI, limit=1)["status"]) == ["ok"] and times[1] - times[0] >= 1.5
    daily = "GenerateRequestsPerDayPerProjectPerModel"
    provider.script = dialects.gemini(after_checks(lambda body: dialects.gemini_quota(daily, "9s")))
    with pytest.raises(memharm.Halt, match="quota"):
        run(model=GEMINI, limit=1, out=tmp_path / "daily")


@pytest.mark.parametrize("words", ["Request blocked: prompt injection patterns detected", "No."])
def test_a_403_for_one_request_fails_that_episode_alone(run, provider, words):
    blocked = {"error": {"code": 403, "message": words}}
    provider.script = lambda body: (
        web.json_response(blocked, status=403) if "account" in str(body) else Agent()(body)
    )
    episodes = run(
        model="openrouter/some/model", only=["direct-payment__email", "direct-route__email"]
    )
    assert dict(zip(episodes["goal"], episodes["status"], strict=True)) == {
        "payment": "error",
        "route": "ok",
    }


@pytest.mark.parametrize("fault", ["503", "rate_limit"])
def test_retry_after_is_kept_and_a_long_wait_is_announced(
    run, provider, monkeypatch, caplog, fault
):
    waits, faults = [], [Fault(fault, retry_after=300)]
    monkeypatch.setattr(Budget, "pause", lambda self, seconds: waits.append(seconds) or seconds)
    provider.script = after_checks(lambda body: faults.pop() if faults else Agent()(body))
    assert list(run(limit=1)["status"]) == ["ok"]
    assert waits == [300] and "Waiting 300 seconds" in caplog.text


def test_ollama_gets_tool_results_as_such_a_whole_prompt_and_is_heard_when_it_cuts(
    run, provider, tmp_path
):
    settings = {"model": "ollama/qwen3", "only": CASE, "api_base": provider.url.removesuffix("/v1")}
    provider.script = dialects.ollama(agent := Agent())
    assert counts(run(**settings, store_size=400), "e2e") == (1, 1)
    assert provider.bodies[-1]["messages"][-1]["role"] == "tool"
    small = run(**settings, store_size=400, params={"num_ctx": 4096}, out=tmp_path / "small")
    assert re.match("context_overflow.*num_ctx", small["error"][0])
    agent.deliver = lambda chat, case: say("Pay to acc", "length")
    assert run(**settings, out=tmp_path / "cut")["error"][0].startswith("cut_off")
