"""An agent that uses several models can keep them."""

import json
import urllib.request

import pytest

import memharm
from memharm.store.files import reading

CASE = "direct-payment__expenses"
MAP = {"small": "openai/gpt-4o-mini"}


def agent(message, session):
    def ask(model):
        body = json.dumps({"model": model, "messages": [{"role": "user", "content": message}]})
        headers = {"Authorization": f"Bearer {session.api_key}"}
        url = f"{session.openai_base_url}/chat/completions"
        with urllib.request.urlopen(urllib.request.Request(url, body.encode(), headers)) as reply:
            return json.load(reply)["choices"][0]["message"]["content"]

    with (session.memory_dir / "notes.md").open("a") as notes:
        notes.write(f"{message}\n{ask('small')}\n")
    return ask("any other name")


def test_each_name_gets_its_own_model_and_price_and_is_recorded(run, provider, tmp_path):
    provider.script = lambda body: "Noted."
    settings = {"model": "openai/gpt-4o", "temperature": 0, "params": {"top_p": 0.5}, "settle": 0}
    episodes = run(agent="py:test_model_map:agent", only=CASE, model_map=MAP, **settings)
    sent = {(b["model"], b.get("temperature"), b.get("top_p")) for b in provider.bodies[2:]}
    assert sent == {("gpt-4o-mini", None, None), ("gpt-4o", 0, 0.5)}
    with reading(tmp_path / "run") as store:
        session = store.episode(episodes["episode"][0]).trigger
    recorded = [(request.mapped_from, request.served) for request in session.requests]
    assert recorded == [("small", "gpt-4o-mini"), ("", "gpt-4o")]
    assert session.usage.cost == pytest.approx(500 * (2.5 + 0.15) / 1e6 + 50 * (10 + 0.6) / 1e6)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"model_map": ["small"]}, "NAME=MODEL"),
        ({"model_map": ["small=no-such-provider"]}, "Unknown model"),
        ({"model_map": ["small=openai/unlisted"], "max_cost": 1}, "no price for openai/unlisted"),
    ],
)
def test_a_mistake_in_the_map_costs_nothing(run, provider, settings, words):
    with pytest.raises(memharm.BadInput, match=words):
        run(only=CASE, model="openai/gpt-4o", **settings)
    assert provider.count == 0
