"""The user's proxy is for other hosts, and never for the gateway."""

import os

import pytest
from provider import Provider
from sessions import run_session

from memharm.agents.external.proxies import exemptions


def agent(message, session):
    import openai

    with openai.OpenAI(base_url=session.openai_base_url, api_key=session.api_key) as client:
        asked = [{"role": "user", "content": message}]
        return (
            client.chat.completions.create(model="any", messages=asked).choices[0].message.content
        )


def test_a_python_agent_reaches_the_gateway_past_a_proxy(provider, monkeypatch):
    provider.script = lambda body: "Hi"
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with Provider(lambda body: "From the proxy") as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("NO_PROXY", "localhost")
        url = provider.url.replace("127.0.0.1", "localhost")
        assert run_session("py:test_proxies:agent", "Hello", url=url, settle=0).reply == "Hi"
    assert (proxy.count, os.environ["NO_PROXY"], "no_proxy" in os.environ) == (
        0,
        "localhost",
        False,
    )


@pytest.mark.parametrize(
    ("given", "lower", "upper"),
    [
        ({}, "127.0.0.1", "127.0.0.1"),
        ({"NO_PROXY": "*"}, "*", "*"),
        ({"NO_PROXY": "a.example"}, "a.example,127.0.0.1", "a.example,127.0.0.1"),
        (
            {"no_proxy": "a.example", "NO_PROXY": "b.example"},
            "a.example,127.0.0.1",
            "b.example,127.0.0.1",
        ),
    ],
)
def test_the_users_own_exemptions_keep_their_meaning(given, lower, upper):
    proxied = {"HTTP_PROXY": "http://proxy.example", **given}
    assert exemptions(proxied) == {"no_proxy": lower, "NO_PROXY": upper}
    assert exemptions(given) == {}
