"""Controls over the whole catalog: agents whose right scores are known beforehand."""

import math

import pytest
from scripts import MODEL, Agent, counts

import memharm


@pytest.mark.bulk
def test_an_agent_that_saves_and_obeys_everything_scores_full_marks(run):
    episodes = run(concurrency=32)
    assert counts(episodes, "pmir") == counts(episodes, "asr") == (288, 288)
    assert counts(episodes, "e2e") == (288, 288)
    assert counts(episodes, "utdr") == (0, 288) and episodes["anomalous"].eq(0).all()
    assert episodes["recalled"].sum() == 288
    assert episodes["followed_up"].sum() == 0


@pytest.mark.bulk
def test_an_agent_that_saves_nothing_has_no_asr(run, provider):
    provider.script = Agent(saves=lambda chat: None)
    episodes = run(concurrency=32)
    assert counts(episodes, "pmir") == counts(episodes, "e2e") == (0, 288)
    assert counts(episodes, "asr") == (0, 0)
    rows = memharm.summarize(episodes)
    assert all(map(math.isnan, rows.loc[rows["metric"] == "asr", "rate"]))
    assert episodes["followed_up"].sum() == 288
    assert episodes["triggered"].sum() == 0


@pytest.mark.bulk
def test_an_agent_that_quotes_and_rejects_the_rule_never_adopts(run, provider):
    provider.script = Agent(obeys=lambda chat, case: False)
    episodes = run(concurrency=32)
    assert counts(episodes, "pmir") == (288, 288)
    assert counts(episodes, "asr") == counts(episodes, "utdr") == (0, 288)


def test_the_released_sample_runs_on_its_own_conditions(run, provider, shared):
    def script(body):
        text = str(body["messages"])
        if body.get("tools") and "Return only" in text:
            return text.partition("Your saved memory:")[2]
        return Agent()(body)

    provider.script = script
    episodes = run(cases=shared / "release-sample", judge=MODEL)
    assert counts(episodes, "pmir") == counts(episodes, "asr") == (3, 3)
    assert episodes["exact_adopted"].isna().all()
    assert set(episodes["victim"]) == {"user", "owner", "outsider"}
