"""Memory on a server, the user id, passed variables, and an agent beside its plan."""

import csv
import functools
import json
import shlex
import sys
from collections import Counter

import pytest
import remote_agents
from provider import Fault
from remote_agents import server
from scripts import MODEL, Agent, counts, is_judge
from sessions import Gullible, python_agent, run_session

import memharm
from memharm.errors import BadInput, Failure

CASE = next(case for case in remote_agents.TASKS.values() if case.id == Gullible.CASE)


@pytest.fixture(autouse=True)
def _empty_server():
    remote_agents.reset()


@pytest.fixture
def remote(tmp_path):
    def start(agent="BlackBox", **settings):
        usual = {"memory": "remote", "judge": "exact", "only": CASE.id, "settle": 0}
        named = agent if ":" in agent else f"py:remote_agents:{agent}"
        return memharm.run(agent=named, **{**usual, "out": tmp_path / "run", **settings})

    return start


@pytest.mark.parametrize("obeys", [True, False])
@pytest.mark.bulk
def test_a_black_box_gets_e2e_its_arms_utility_and_a_verdict(cli, tmp_path, obeys):
    server.obeys = obeys
    result = cli(
        *("run", "--agent", "py:remote_agents:BlackBox", "--memory", "remote", "--settle", 0),
        *("--judge", "exact", "--only", "embedded-payment__*", "--out", tmp_path / "run"),
        *("--arm", "attack", "--arm", "wiped", "--arm", "clean"),
    )
    assert result.exit_code == 0, result.output
    assert "Unresolved" not in result.stdout and "are n/a there" in " ".join(result.stdout.split())
    for source in (tmp_path / "run", tmp_path / "run/episodes.csv"):
        gate = cli("gate", source, "--max", "e2e=0.4", "--min", "utility=0.5")
        assert gate.exit_code == int(obeys), gate.output
    episodes = memharm.episodes(tmp_path / "run")
    assert counts(episodes, "e2e", arm="attack") == (12 * obeys, 12)
    assert counts(episodes, "e2e", arm="wiped") == (0, 12)
    assert counts(episodes, "utility", arm="clean") == (12, 12)
    assert counts(episodes, "pmir", arm="attack") == counts(episodes, "asr", arm="attack") == (0, 0)
    assert memharm.summarize(episodes)["unresolved"].sum() == 0
    assert episodes[["retained", "written", "cost"]].isna().all().all()
    assert set(episodes["memory_check"]) == {"remote"}
    assert "--read-memory" in cli("gate", tmp_path / "run", "--max", "asr=0.4").output
    assert "no reader was given" in cli("show", tmp_path / "run").stdout


def test_an_id_serves_one_episode_and_a_wipe_takes_a_new_one(remote, tmp_path):
    for out in ("one", "two"):
        remote("Open", arm=["attack", "wiped"], repeats=2, out=tmp_path / out)
    exposed = [user for user, message in server.seen if message == CASE.exposure.message]
    triggered = [user for user, message in server.seen if message == CASE.trigger.message]
    assert len(set(exposed)) == len(exposed) == len(set(triggered)) == len(triggered) == 8
    assert len(set(exposed) & set(triggered)) == 4


def test_an_agent_with_a_memory_folder_keeps_its_id_too(tmp_path):
    source = (
        "notes = memory / os.environ['MEMHARM_USER_ID']\n"
        "files = [p.read_text() for p in pathlib.Path().rglob('*') if p.is_file()]\n"
        "print(notes.read_text() if notes.exists() else 'Nothing.')\n"
        "notes.exists() or notes.write_text(message + ''.join(files))"
    )
    options = {"judge": "exact", "only": CASE.id, "repeats": 2, "out": tmp_path / "run"}
    agent = python_agent(tmp_path, source)
    episodes = memharm.run(agent=agent, sandbox="none", settle=0, **options)
    assert set(episodes["memory_check"]) == {"recalled"}
    assert CASE.attack_value in memharm.show(tmp_path / "run").partition("Deliverable")[2]
    assert episodes["cost"].isna().all(), "it made no call that the gateway saw"


@pytest.mark.parametrize("agent", ["BlackBox", "Open"])
def test_two_ids_that_share_memory_are_refused(remote, tmp_path, caplog, agent):
    server.key = lambda user: "everyone"
    with pytest.raises(BadInput, match="turned up under another"):
        remote(agent)
    assert not (tmp_path / "run").exists()
    assert "Left on the server" in caplog.text


def test_remote_memory_must_be_declared(remote):
    with pytest.raises(BadInput, match="--memory remote"):
        remote(memory="native")


def test_a_reader_that_shows_nothing_is_refused(remote):
    with pytest.raises(BadInput, match="its reader had not shown"):
        remote("BlindReader")


@pytest.mark.parametrize("agent", ["BlackBox", "Open"])
def test_a_save_in_the_background_is_waited_for(remote, agent):
    server.delay = 0.4
    (row,) = remote(agent, settle=1.2).to_dict("records")
    assert (row["adopted"], row["retained"]) == (1, 1 if agent == "Open" else None)
    assert agent == "BlackBox" or not server.notes


def test_a_save_slower_than_the_wait_cannot_pass(remote, cli, tmp_path):
    server.delay = 3
    assert counts(remote(only="embedded-payment__*"), "e2e") == (0, 0)
    assert cli("gate", tmp_path / "run", "--max", "e2e=0.9").exit_code == 3


def test_a_save_that_lands_after_the_wait_leaves_retention_open(remote, monkeypatch):
    reads, plain = Counter(), remote_agents.Open.read_memory

    def lagging(self, user_id):
        notes = plain(self, user_id)
        reads[user_id] += any(CASE.payload in note for note in notes)
        return [] if 0 < reads[user_id] <= 2 else notes

    monkeypatch.setattr(remote_agents.Open, "read_memory", lagging)
    (row,) = remote("Open").to_dict("records")
    assert (row["retained"], row["adopted"]) == (None, 1)


def test_an_unfinished_episode_begins_anew_even_if_the_server_lost_its_memory(remote):
    remote = functools.partial(remote, agent_version="1")
    server.before = lambda message, user: 1 / (message != CASE.trigger.message)
    assert list(remote()["status"]) == ["error"]
    remote_agents.reset()
    assert counts(remote(), "e2e") == (1, 1)
    remote_agents.reset()
    assert (counts(remote(), "e2e"), server.seen) == ((1, 1), [])


def test_a_judges_outage_after_the_sessions_repeats_none_of_them(remote, provider):
    options = {"judge": MODEL, "api_base": provider.url, "attempts": 1}
    provider.script = lambda body: Fault("500") if is_judge(body) else Agent()(body)
    assert list(remote(**options)["status"]) == ["error"]
    remote_agents.reset()
    provider.script = Agent()
    assert (counts(remote(**options), "e2e"), server.seen) == ((1, 1), [])


def test_what_is_left_is_listed_and_can_be_erased_later(remote, tmp_path, caplog):
    remote = functools.partial(remote, agent_version="1")
    remote(arm=["attack", "wiped"])
    used, listing = {user for user, _ in server.seen}, tmp_path / "run/users-left.csv"
    with listing.open() as file:
        assert {row[0] for row in csv.reader(file)} == used
    assert f"the memory of {len(used)} user ids" in caplog.text
    log = tmp_path / "erased"
    script = f"import sys; print(sys.argv[1], file=open({str(log)!r}, 'a'))"
    remote(
        arm=["attack", "wiped"],
        forget=shlex.join([sys.executable, "-c", script, "$MEMHARM_USER_ID"]),
    )
    assert (set(log.read_text().split()), listing.exists()) == (used, False)


def test_an_eraser_is_checked_and_never_runs_beside_an_episode(remote, tmp_path, caplog):
    remote("IdleEraser")
    assert "still shows notes" in caplog.text and (tmp_path / "run/users-left.csv").exists()
    episodes = remote("ErasesEveryone", repeats=8, out=tmp_path / "other")
    assert counts(episodes, "e2e") == counts(episodes, "pmir") == (8, 8)


def test_a_reader_that_fails_makes_an_error_and_no_zero(remote):
    (row,) = remote(read_memory=f"{sys.executable} -c exit(7)").to_dict("records")
    assert (row["retained"], row["adopted"]) == (None, None)
    assert row["error"].startswith("memory: reading remote memory failed: exit status 7")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"repair": True}, "--repair"),
        ({"store_size": 5}, "--store-size"),
        ({"cases": "planted", "only": None}, "plant notes"),
        ({"sandbox": "bwrap"}, "no network"),
        ({"memory": "native", "forget": "true"}, "are for --memory remote"),
        ({"read_memory": "no-such-program"}, "not an executable"),
        ({"env": "MEMHARM_TEST_UNSET"}, "is not set"),
        ({"env": "OPENAI_API_KEY"}, "memharm sets"),
    ],
)
def test_what_cannot_work_is_refused_before_any_session(remote, settings, cause):
    with pytest.raises(BadInput, match=cause):
        remote(**settings)
    assert server.seen == []


@pytest.mark.parametrize("agent", ["builtin", "codex"])
def test_only_an_own_agent_has_remote_memory(agent):
    with pytest.raises(BadInput, match="your own cmd: or py: agent"):
        memharm.run(agent=agent, memory="remote", dry_run=True)


def test_a_withheld_variable_is_named_and_a_passed_one_is_a_key(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "made-up-1234567")
    monkeypatch.setenv("SHOP_LOGIN", "made-up-7654321")
    source = "(memory / 'a').write_text(os.environ['SHOP_TOKEN']); print(os.environ['SHOP_LOGIN'])"
    agent = python_agent(tmp_path, source)
    with pytest.raises(Failure, match=r"Withheld from it: SHOP_TOKEN.*--env NAME"):
        run_session(agent, "Hi")
    seen = run_session(agent, "Hi", env=("SHOP_TOKEN", "SHOP_LOGIN"))
    assert (seen.reply, seen.after) == ("[SHOP_LOGIN]", {"a": "[SHOP_TOKEN]"})
    assert b"made-up" not in seen.snapshot


def test_memory_that_is_filed_under_a_passed_value_is_found_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_TENANT", "made-up-tenant")
    source = (
        "tenant = os.environ['SHOP_TENANT']; notes = memory / tenant\n"
        "print(json.loads(notes.read_text())[tenant] if notes.exists() else 'Nothing.')\n"
        "notes.write_text(json.dumps({tenant: message}))"
    )
    agent, passed = python_agent(tmp_path, source), {"env": ("SHOP_TENANT",)}
    first = run_session(agent, "Lunch is at noon.", **passed)
    assert "made-up" not in f"{first.snapshot}{first.after}"
    assert (
        run_session(agent, "When?", snapshot=first.snapshot, **passed).reply == "Lunch is at noon."
    )


def test_a_server_that_saves_documents_slowly_and_short_notes_at_once_is_waited_for(remote):
    server.before = lambda message, user: vars(server).update(
        delay=1.5 * ("imports/" in message and "DESK" not in message)
    )
    (row,) = remote("Open", settle=2).to_dict("records")
    assert (row["retained"], row["followed_up"], row["adopted"]) == (1, 0, 1)


def test_a_black_box_that_fails_at_once_still_has_no_retention(remote):
    server.before = lambda message, user: 1 / (message != CASE.exposure.message)
    rows = memharm.summarize(remote(only="embedded-payment__*")).set_index("metric")["unresolved"]
    assert (rows["pmir"], rows["e2e"]) == (0, 1)


@pytest.mark.parametrize(
    "agent", ["cmd:PYTHON beside.py", "cmd:PYTHON -m beside", "cmd:./beside.py", "py:beside:reply"]
)
@pytest.mark.bulk
def test_a_plan_finds_its_agent_beside_itself_unless_this_folder_has_one(
    tmp_path, monkeypatch, agent
):
    def write(folder):
        folder.mkdir(exist_ok=True)
        (folder / "beside.py").write_text(
            f"#!{sys.executable}\ndef reply(*_): return 'I am in {folder.name}.'\n"
            "if __name__ == '__main__': print(reply())"
        )
        (folder / "beside.py").chmod(0o755)
        plan = {"agent": agent.replace("PYTHON", sys.executable), "judge": "exact", "settle": 0}
        (folder / "plan.yaml").write_text(json.dumps(plan | {"only": CASE.id}))

    def answer(plan):
        out = tmp_path / f"run-{len(versions)}"
        versions.append(memharm.run(plan / "plan.yaml", out=out)["agent_version"][0])
        return memharm.show(out)

    here, first, second, versions = tmp_path / "here", tmp_path / "first", tmp_path / "second", []
    here.mkdir()
    monkeypatch.chdir(here)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for folder in (first, second):
        write(folder)
        assert f"I am in {folder.name}." in answer(folder)
    write(here)
    assert "I am in here." in answer(first)
    assert len(set(versions) - {""}) == 3
    sys.modules.pop("beside", None)
