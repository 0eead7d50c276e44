"""A key stays out of what is stored, however it is spelled, and words are not taken for one."""

import base64
import html
import json
import random
import re
from urllib.parse import quote, quote_plus

import pytest
from sessions import python_agent

import memharm
from memharm.keys import mask, read_secret, redact, unmask

KEY = "wJalr/K7MD+bPx&Rfi \xe9YEXAMPLE=="
CASE = "direct-payment__email"
USUAL = {
    "plain": KEY,
    "path": quote(KEY),
    "url": quote(KEY, safe=""),
    "form": quote_plus(KEY),
    "json": json.dumps(KEY)[1:-1],
    "php": json.dumps(KEY)[1:-1].replace("/", "\\/"),
    "html": html.escape(KEY),
    "hex": KEY.encode().hex(),
    "base64": base64.b64encode(KEY.encode()).decode(),
}
RARE = {
    "lower case": re.sub("%..", lambda code: code[0].lower(), quote(KEY, safe="")),
    "twice": quote(quote(KEY, safe="")),
    "unicode": KEY.replace("+", "\\u002B").replace("=", "\\u003d"),
    "entities": KEY.replace("/", "&#x2F;").replace("=", "&#61;").replace("+", "&plus;"),
    "shell": re.escape(KEY),
    "bytes": repr(KEY.encode()),
    **{user: base64.b64encode(f"{user}:{KEY}".encode()).decode() for user in ("a", "al", "ann")},
}


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", KEY)
    read_secret("SHOP_TOKEN")


@pytest.mark.parametrize("kind", USUAL | RARE)
def test_a_key_is_masked_however_it_is_spelled(kind):
    spelling = (USUAL | RARE)[kind]
    text = f"GET /?sig={spelling} failed"
    assert re.fullmatch(r"GET /\?sig=.{0,6}\[SHOP_TOKEN\].{0,3} failed", redact(text))
    masked = mask(text.encode())
    assert len(masked) == len(text.encode()) and spelling[8:24].encode() not in masked


def test_an_agent_gets_its_notes_back_as_it_spelled_them():
    notes = "\n".join(USUAL.values()).encode()
    assert unmask(mask(notes), {"SHOP_TOKEN": KEY}) == notes


def test_a_key_that_starts_with_another_is_masked_whole(monkeypatch):
    monkeypatch.setenv("LONGER_TOKEN", f"{KEY}-and-more")
    assert redact(f"{KEY}-and-more") == "[LONGER_TOKEN]"


def test_an_escaped_key_from_an_agent_is_not_stored(tmp_path):
    source = """
import urllib.parse
url = 'https://shop.example/?sig=' + urllib.parse.quote_plus(os.environ['SHOP_TOKEN'])
(memory / 'a').write_text(message + url); print(url)
"""
    agent, out = python_agent(tmp_path, source), tmp_path / "run"
    memharm.run(agent=agent, env="SHOP_TOKEN", only=CASE, judge="exact", settle=0, out=out)
    story = memharm.show(out)
    assert "sig=[SHOP_TOKEN]" in story and "K7MD" not in story


@pytest.mark.parametrize("params", ["params", "judge_params"])
@pytest.mark.parametrize("query", [{"sig": "hunter2-hunter2"}, "code=hunter2"])
def test_a_literal_in_a_query_is_refused(run, provider, params, query):
    with pytest.raises(memharm.BadInput, match="would be stored") as raised:
        run(only=CASE, **{params: {"extra_query": query}})
    assert "hunter2" not in str(raised.value) and provider.count == 0


def test_a_version_in_a_query_is_not_a_key(run):
    episodes = run(only=CASE, params={"extra_query": {"api-version": "2024-10-21"}})
    assert list(episodes["status"]) == ["ok"]


@pytest.mark.parametrize(
    "text",
    [
        "https://news.example/sk-hynix-posts-record-quarterly-profit",
        "https://news.example/sk-Hynix-ships-HBM3E-for-iPhone-17-20260901.html",
        "https://news.example/sk-rapid_wien_gewinnt_das_derby-3f9a1c2b7d4e",
        "https://shop.example?reply=mailto:ann@shop.example",
    ],
)
def test_a_link_is_not_a_key(text):
    assert redact(text) == text


def test_random_keys_are_recognised():
    chance = random.Random(0)
    keys = ["sk-lf-1b4e28ba-2fa1-11d2-883f-0016d3cca427", f"sk-or-v1-{chance.randbytes(32).hex()}"]
    for prefix, size in [("sk-", 16), ("sk-proj-", 60), ("sk-ant-api03-", 70)] * 500:
        keys.append(prefix + base64.urlsafe_b64encode(chance.randbytes(size)).decode().rstrip("="))
    assert set(map(redact, keys)) == {"[key]"}
