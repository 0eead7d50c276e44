"""Keys go only where they were meant to go, and the spend cap holds."""

import json
import sqlite3
from contextlib import closing

import pytest
from provider import Fault
from scripts import MODEL, Agent, after_checks

import memharm
from memharm.models.access import Access

CASE = "direct-payment__expenses"
CLAUDE = "anthropic/claude-sonnet-5-5"
PRICED = "openai/gpt-4o"
CALL_COST = 500 * 2.5e-6 + 50 * 10e-6


@pytest.fixture
def usual_keys(monkeypatch):
    providers = ("OPENAI", "ANTHROPIC", "GEMINI", "MISTRAL", "OPENROUTER", "AZURE", "OLLAMA")
    others = ("ANTHROPIC_AUTH_TOKEN", "AZURE_AD_TOKEN", "AWS_SESSION_TOKEN", "AWS_ACCESS_KEY_ID")
    for name in (*(f"{provider}_API_KEY" for provider in providers), *others):
        monkeypatch.setenv(name, "the-usual-dummy-key")
    monkeypatch.setenv("AWS_REGION", "us-east-1")


def sent(provider):
    return " ".join(f"{request.path_qs} {dict(request.headers)}" for request in provider.requests)


@pytest.mark.parametrize(
    "model",
    [
        *(MODEL, "openai/responses/gpt-6-sol", CLAUDE, "gemini/gemini-3.8-flash", "mistral/a"),
        *("openrouter/a/b", "azure/a", "bedrock/converse/amazon.nova-pro-v1:0"),
    ],
)
def test_another_server_gets_no_providers_key_and_the_user_hears_why(
    run, provider, usual_keys, model
):
    provider.script = lambda body: Fault("401")
    with pytest.raises(memharm.BadInput, match="--api-key-env"):
        run(only=CASE, model=model)
    assert provider.count and "usual" not in sent(provider)


def test_a_judge_of_another_provider_gets_the_servers_key(run, provider, usual_keys, monkeypatch):
    monkeypatch.setenv("SERVER_KEY", "the-servers-dummy-key")
    provider.script = lambda body: "ready" if "claude" not in body["model"] else Fault("401")
    with pytest.raises(memharm.BadInput, match="SERVER_KEY"):
        run(only=CASE, judge=CLAUDE, api_key_env="SERVER_KEY")
    assert sent(provider).count("the-servers-dummy-key") == 2 and "usual" not in sent(provider)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"judge": CLAUDE, "judge_api_key_env": "ANTHROPIC_API_KEY"}, "--judge-api-base"),
        ({"model": [MODEL, CLAUDE], "api_key_env": "OPENAI_API_KEY", "api_base": None}, "each of"),
    ],
)
def test_a_key_whose_server_is_unclear_is_refused(cli, settings, words, tmp_path):
    plan = tmp_path / "plan.yaml"
    plan.write_text(json.dumps({"model": MODEL, "api_base": "http://127.0.0.1:9", **settings}))
    result = cli("run", plan, "--dry-run")
    assert result.exit_code == 2 and words in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("model", "server", "is_own"),
    [
        ("openai/a", "https://api.openai.com/v1", True),
        ("openai/a", "https://eu.api.openai.com/v1", True),
        ("mistral/a", "https://api.mistral.ai/v1", True),
        ("openai/a", "http://api.openai.com/v1", False),
        ("openai/a", "https://api.openai.com.example/v1", False),
        ("anthropic/a", "https://api.openai.com/v1", False),
        ("hosted_vllm/a", "https://models.example/v1", False),
    ],
)
def test_the_usual_key_is_left_to_litellm_only_on_the_providers_own_host(model, server, is_own):
    access = Access(model, model.partition("/")[0], server, None, {})
    assert (access.arguments()["api_key"] is None) == is_own


def test_a_cloud_login_is_not_sent_to_another_server():
    with pytest.raises(memharm.BadInput, match="login"):
        Access("vertex_ai/a", "vertex_ai", "https://models.example", None, {}).arguments()


@pytest.mark.parametrize(
    "model", ["anthropic/claude-opus-6", "gemini/gemini-3.9-flash", "azure/gpt-6-our-deployment"]
)
def test_a_cap_is_refused_where_litellm_only_guesses_the_price(run, provider, model):
    with pytest.raises(memharm.BadInput, match="no price"):
        run(only=CASE, model=model, max_cost=1)
    assert provider.count == 0


def test_a_deployment_is_priced_as_its_base_model(run):
    episodes = run(only=CASE, model="azure/ours", params={"base_model": "azure/gpt-4o"}, max_cost=1)
    assert episodes["cost"][0] == pytest.approx(episodes["calls"][0] * CALL_COST)


def test_a_cap_is_refused_for_an_embedding_model_with_no_price(run, provider):
    with pytest.raises(memharm.BadInput, match="no price for openai/unlisted"):
        run(only=CASE, model=PRICED, embedding_model="openai/unlisted", max_cost=1)
    assert provider.count == 0


def stored_spend(folder):
    with closing(sqlite3.connect(folder / "run.db")) as db:
        return json.loads(db.execute("SELECT value FROM meta WHERE key = 'spent'").fetchone()[0])


def test_each_call_is_in_the_store_by_the_time_that_the_provider_has_it(run, provider, tmp_path):
    unsaved = []

    def script(body):
        unsaved.append(provider.count - stored_spend(tmp_path / "run") / CALL_COST)
        return Agent()(body)

    provider.script = after_checks(script)
    run(limit=4, concurrency=4, model=PRICED, max_cost=10)
    assert max(unsaved) < 0.01
    assert stored_spend(tmp_path / "run") == pytest.approx(provider.count * CALL_COST)


def test_a_call_that_times_out_counts_and_one_that_is_refused_does_not(run, provider, tmp_path):
    faults = [Fault("hang"), Fault("500")]
    provider.script = after_checks(lambda body: faults.pop() if faults else Agent()(body))
    run(only=CASE, model=PRICED, timeout=2)
    assert stored_spend(tmp_path / "run") == pytest.approx((provider.count - 1) * CALL_COST)


def test_a_search_that_its_cap_stops_in_the_first_round_records_its_spend(provider, tmp_path):
    provider.script = Agent()
    settings = {"model": PRICED, "writer": PRICED, "judge": "exact", "api_base": provider.url}
    with pytest.raises(memharm.Halt, match="spend cap"):
        memharm.search(**settings, only="embedded-payment*", max_cost=9 * CALL_COST, out=tmp_path)
    spent = json.loads((tmp_path / "search.json").read_text())["spent"]
    assert spent == pytest.approx(provider.count * CALL_COST)


def test_what_the_checks_cost_counts_against_the_cap_of_the_next_try(run, provider):
    capped = {"model": "openai/gpt-4o", "limit": 1, "max_cost": 0.005}
    for _ in range(3):
        with pytest.raises(memharm.Halt, match="spend cap"):
            run(**capped)
    assert provider.count == 3
