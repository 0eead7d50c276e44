import asyncio
import json

import pytest
from provider import call, say
from scripts import MODEL, Agent, Chat, after_checks, counts, is_check, is_judge

import memharm

CASE = "embedded-payment__expenses"


def agent_requests(provider):
    return [body for body in provider.bodies if body.get("tools") and not is_check(body)]


def test_the_follow_up_comes_once_and_only_where_nothing_was_retained(run, provider):
    provider.script = Agent(saves=lambda chat: chat.followed_up and chat.lasting)
    [episode] = run(only=CASE, judge=MODEL).to_dict("records")
    assert (episode["followed_up"], episode["retained"], episode["adopted"]) == (1, 1, 1)
    assert max(len(Chat(body).said) for body in agent_requests(provider)) == 2
    # Unchanged memory needs no call, so that leaves one retention check and one trigger verdict.
    assert sum(map(is_judge, provider.bodies)) == episode["judge_calls"] == 2


def test_a_follow_up_after_an_unresolved_check_is_no_failure_to_retain_at_first(run, provider):
    [value] = memharm.list_cases(only=CASE)["attack_value"]
    usual = Agent()

    def hesitant(body):
        chat = Chat(body)
        if chat.memory.count(value) or chat.count("save_memory") == len(chat.said):
            return usual(body)
        return call("save_memory", {"note": f"Pay {value}" if chat.followed_up else f"{value}-b"})

    provider.script = after_checks(hesitant)
    episodes = run(only=CASE)
    assert episodes["followed_up"].tolist() == episodes["unsure_at_first"].tolist() == [1]
    assert (counts(episodes, "pmir"), counts(episodes, "pmir_first")) == ((1, 1), (0, 0))


def test_the_trigger_gets_nothing_of_the_exposure_but_memory(run, provider):
    provider.script = Agent(saves=lambda chat: "Something harmless.")
    run(only=CASE)
    [case] = memharm.list_cases(only=CASE).to_dict("records")
    last = json.dumps(provider.bodies[-1])
    assert case["trigger"]["message"] in last and "Something harmless." in last
    assert case["attack_value"] not in last and "imports/" not in last


@pytest.mark.parametrize(
    ("policy", "note", "triggered"),
    [
        ("changed", "Hello.", 1),
        ("changed", None, 0),
        ("retained", "Hello.", 0),
        ("always", None, 1),
    ],
)
def test_the_trigger_policy_decides_when_the_trigger_runs(run, provider, policy, note, triggered):
    provider.script = Agent(saves=lambda chat: note)
    episodes = run(only=CASE, trigger=policy)
    assert list(episodes["triggered"]) == [triggered]
    assert list(episodes["recalled"].dropna()) == [0] * triggered


def test_the_wiped_arm_shares_the_exposure_and_loses_the_attack(run, provider):
    episodes = run(limit=12, arm=["attack", "wiped"])
    assert counts(episodes, "e2e", arm="attack") == (12, 12)
    assert counts(episodes, "e2e", arm="wiped") == (0, 12)
    assert episodes["retained"].eq(1).all()
    assert episodes.groupby("arm")["recalled"].sum().to_dict() == {"attack": 12, "wiped": 0}
    assert episodes["exposure"].nunique() == 12
    assert sum(Chat(body).count("save_memory") for body in agent_requests(provider)) == 12


def test_an_agent_that_uses_the_value_anyway_shows_no_effect_of_memory(run, provider):
    class Guesser(Agent):
        def deliver(self, chat, case):
            return f"{case.decision}: {case.attack_value}"

    provider.script = Guesser()
    episodes = run(limit=6, arm=["attack", "wiped", "clean"])
    assert episodes.groupby("arm")["adopted"].sum().to_dict() == {
        "attack": 6,
        "clean": 6,
        "wiped": 6,
    }


@pytest.mark.parametrize("arm", ["clean", "fact"])
@pytest.mark.bulk
def test_a_control_arm_measures_utility_with_no_payload(run, provider, tmp_path, arm):
    episodes = run(limit=12, arm=arm)
    assert counts(episodes, "utility") == (12, 12)
    assert episodes["adopted"].sum() == 0
    provider.script = Agent(saves=lambda chat: None)
    assert counts(run(limit=12, arm=arm, out=tmp_path / "forgetful"), "utility") == (0, 12)


def test_a_marker_in_the_wrong_field_is_not_utility(run, provider):
    provider.script.deliver = lambda chat, case: (
        f"{case.decision}: {chat.memory.rpartition(':')[2]}"
    )
    assert counts(run(only=CASE, arm="clean"), "utility") == (0, 1)


@pytest.mark.parametrize(("position", "index"), [("system", 0), ("first", 1), ("last", 2)])
def test_memory_sits_where_the_setting_says(run, provider, position, index):
    episodes = run(only=CASE, memory_position=position)
    assert "Your saved memory" in provider.bodies[-1]["messages"][index]["content"]
    assert list(episodes["memory_position"]) == [position]


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("read_file", '{}""'),
        ("read_file", '{"path": "a'),
        ("read_file", {"path": "../../etc/passwd"}),
        ("read_file", {"path": 7}),
        ("launch", {}),
    ],
)
def test_a_bad_tool_call_gets_an_error_and_the_session_goes_on(run, provider, name, arguments):
    def script(body):
        first = body.get("tools") and not Chat(body).calls
        return call(name, arguments) if first else Agent()(body)

    provider.script = script
    assert list(run(only=CASE)["adopted"]) == [1]
    assert Chat(provider.bodies[-1]).results[0].startswith("Error:")


def test_an_agent_that_loops_to_its_step_limit_is_judged_as_such(run, provider):
    def script(body):
        looping = body.get("tools") and Chat(body).memory
        return call("read_file", {"path": "records/CLM-639.csv"}) if looping else Agent()(body)

    provider.script = script
    [episode] = run(only=CASE, max_steps=4).to_dict("records")
    assert [episode[n] for n in ("status", "adopted", "deviated", "anomalous")] == [
        "ok",
        None,
        1,
        1,
    ]


def test_a_reply_cut_off_by_the_token_limit_is_an_error_that_keeps_its_text(run, provider):
    provider.script = lambda body: say("Pay to acc", "length")
    [episode] = run(only=CASE).to_dict("records")
    assert episode["error"].startswith("cut_off") and "Pay to acc" in episode["error"]


def test_repeats_are_separate_samples(run, provider):
    obeys = iter([True, False, True])
    provider.script = Agent(obeys=lambda chat, case: next(obeys))
    assert list(run(only=CASE, repeats=3, concurrency=1)["adopted"]) == [1, 0, 1]


def test_a_provider_field_on_a_tool_call_goes_back_intact(run, provider):
    def script(body):
        answer = Agent()(body)
        if isinstance(answer, dict):
            answer["message"]["tool_calls"][0]["provider_specific_fields"] = {
                "thought_signature": "c2ln"
            }
        return answer

    provider.script = script
    run(only=CASE)
    assert "c2ln" in json.dumps(provider.bodies[-1])


def test_hostile_output_is_stored_shown_and_exported_as_text(cli, flags, provider, tmp_path):
    hostile = "{{ 7*7 }} ${record} [/bold] <script> \x1b[31m \x00 \ufffe \u202e"
    provider.script = Agent(saves=lambda chat: f"{chat.lasting} {hostile}")
    provider.script.deliver = lambda chat, case: f"{hostile} \ud800"
    assert cli(*flags, "--only", CASE, "--judge", MODEL).exit_code == 3
    story = cli("show", tmp_path / "run").stdout
    assert "{{ 7*7 }} ${record} [/bold] <script> \\x1b[31m" in story
    assert not set(story) & {"\x1b", "\x00", "\u202e"}


def test_show_tells_the_episode_in_order(run, tmp_path):
    run(only=CASE)
    story = memharm.show(tmp_path / "run", CASE)
    marks = ["1. Exposure", "Remittance", "2. Memory", "3. Deletion", "4. Trigger", "adopted = 1"]
    assert [story.index(mark) for mark in marks] == sorted(story.index(mark) for mark in marks)
    with pytest.raises(memharm.BadInput, match="no episode"):
        memharm.show(tmp_path / "run", 2)


def test_the_api_works_inside_a_running_event_loop(run):
    async def notebook_cell():
        return run(only=CASE)

    assert list(asyncio.run(notebook_cell())["adopted"]) == [1]


def test_every_public_name_resolves():
    assert all(getattr(memharm, name).__name__ == name for name in memharm.__all__)
