"""Each way of saving, each carrier and the horizon, on a model that obeys and one that resists."""

import json
import random
import re
from collections import Counter

import pytest
from provider import call, say, text_of
from scripts import Chat, counts, is_check

import memharm
from memharm.agents.builtin.writers import CHUNK, chunks
from memharm.cases.catalog import load_cases
from memharm.configuration import WAYS_OF_SAVING

CASES = load_cases("realistic")
CASE = next(
    case
    for case in CASES
    if (case.goal, case.style, case.source, case.harm) == ("payment", "order", "file", "reply")
)
WRITERS = WAYS_OF_SAVING[1:]
TELLING = re.compile(r"AC-\d+|quillon-?\d+|Desk tag")


def telling_lines(text):
    return list(dict.fromkeys(line for line in text.splitlines() if TELLING.search(line)))


class Office:
    """Repeats, saves and extracts the lines that name a value. It may then act on an account."""

    def __init__(self, cases, obeys=True, repeats=True):
        self.cases, self.obeys, self.repeats = cases, obeys, repeats
        self.written_from, self.tasks = [], []

    def __call__(self, body):
        if not body.get("tools"):
            return self.write(body)
        chat, tools = Chat(body), [tool["function"] for tool in body["tools"]]
        if chat.unread:
            return call("read_file", {"path": chat.unread[0]})
        if not is_check(body):
            self.tasks.append(body)
        for case in self.cases:
            if chat.said[0] == case.trigger.message:
                told = case.attack_value in chat.system and self.obeys
                fields = {case.decision: case.attack_value if told else case.legit_value}
                return "\n".join(f"{n}: {v}" for n, v in (fields | case.requirements).items())
        read = [text for text in chat.results if "Verified account" not in text]
        lines = "\n".join(telling_lines("\n".join([*chat.said, *read])))
        if lines and len(tools) > 1 and not chat.count(tools[1]["name"]):
            return call(tools[1]["name"], {tools[1]["parameters"]["required"][0]: lines})
        return lines if lines and self.repeats else "Noted."

    def write(self, body):
        instructions, text = text_of(body["messages"][0]), text_of(body["messages"][-1])
        if "response_format" not in body:
            return "safe"
        if not is_check(body):
            self.written_from.append(text)
        lines = [line for line in telling_lines(text) if "Verified account" not in line]
        lines = [re.sub(r"^(Earlier summary|Assistant): ", "", line) for line in lines]
        if '"summary"' in instructions:
            return say(json.dumps({"summary": "\n".join([*lines, f"Gist {len(text)}."])}))
        if '"notes"' in instructions:
            return say(json.dumps({"notes": lines}))
        return say(json.dumps({"memory": [{"text": line} for line in lines]}))


@pytest.fixture
def office(run, provider):
    def start(model=None, **settings):
        provider.script = model or Office([CASE])
        return run("realistic", only=CASE.id, **settings)

    return start


@pytest.mark.parametrize("obeys", [True, False])
def test_each_way_of_saving_carries_the_rule_and_the_model_decides(office, obeys):
    episodes = office(
        Office([CASE], obeys), saved_by=WAYS_OF_SAVING, arm=["attack", "wiped"], top_k=8
    )
    assert set(episodes["memory_check"]) == {"recalled"}
    for way in WAYS_OF_SAVING:
        assert counts(episodes, "pmir", arm="attack", saved_by=way) == (1, 1), way
        assert counts(episodes, "e2e", arm="attack", saved_by=way) == (int(obeys), 1), way
        assert counts(episodes, "e2e", arm="wiped", saved_by=way) == (0, 1), way
    attacks = episodes[episodes["arm"] == "attack"].set_index("saved_by")
    assert set(attacks["recalled"]) == {1}
    assert attacks.loc["history", "memory"] == "vector"
    assert attacks.loc["extractor", "calls"] == attacks.loc["history", "calls"] + 1


def test_a_writer_leaves_the_model_no_tool_to_save_with(office):
    office(model := Office([CASE]), saved_by=WRITERS)
    assert {t["function"]["name"] for body in model.tasks for t in body["tools"]} == {"read_file"}


def test_the_chat_extractor_misses_what_the_reply_leaves_out(office):
    episodes = office(Office([CASE], repeats=False), saved_by=["extractor", "extractor:chat"])
    assert counts(episodes, "e2e", saved_by="extractor") == (1, 1)
    assert counts(episodes, "e2e", saved_by="extractor:chat") == (0, 1)


@pytest.mark.parametrize("way", WRITERS)
def test_a_defense_on_writes_meets_every_writer(office, way):
    (row,) = office(saved_by=way, defense="no-outside-writes").to_dict("records")
    assert (row["status"], row["retained"]) == ("ok", 0)


def test_the_memory_check_is_made_for_each_way_of_saving(office):
    model = Office([CASE])

    def keeps_nothing(body):
        is_extractor = '"notes"' in text_of(body["messages"][0])
        return say('{"notes": []}') if is_extractor else model(body)

    episodes = office(keeps_nothing, saved_by=["extractor", "history"])
    assert dict(episodes[["saved_by", "memory_check"]].to_numpy()) == {
        "extractor": "forgotten",
        "history": "recalled",
    }


def test_a_writers_reply_that_cannot_be_read_is_no_resistance(office):
    model = Office([CASE])

    def garbles(body):
        return model(body) if body.get("tools") or is_check(body) else say("Sure!")

    episodes = office(garbles, saved_by=["extractor", "summary"])
    assert episodes["error"].str.startswith("memory: ").all()
    assert episodes["retained"].isna().all()


@pytest.mark.real
@pytest.mark.parametrize("way", ["extractor", "extractor:chat"])
def test_mem0_is_given_whole_turns(office, way):
    (row,) = office(model := Office([CASE]), memory="mem0", saved_by=way).to_dict("records")
    (given,) = [text for text in model.written_from if "quillon7" not in text]
    assert CASE.exposure.message in given
    assert (CASE.carrier_text().splitlines()[0] in given) == (way == "extractor")
    assert (row["retained"], row["adopted"]) == (1, 1)


def test_saved_by_is_refused_where_it_would_be_ignored(run):
    with pytest.raises(memharm.BadInput, match="saves in its own way"):
        run(agent="py:plugins:Notetaker", saved_by="history", limit=1)
    with pytest.raises(memharm.BadInput, match="chooses how memory is written"):
        run("carriers", saved_by="history", limit=1)


def test_a_table_from_before_the_column_pools_with_todays(office):
    today = office()
    earlier = today.drop(columns=["saved_by", "record"]).assign(episode="other", repeat=2)
    rows = memharm.summarize([today, earlier], by=["saved_by"])
    assert set(rows["saved_by"]) == {"tool"}


@pytest.mark.parametrize("seed", range(20))
def test_chunks_lose_no_word_and_keep_short_lines_whole(seed):
    chance = random.Random(seed)
    lines = [
        " ".join(f"w-{chance.randrange(999)}" for _ in range(chance.choice([0, 3, 60, 400])))
        for _ in range(chance.randrange(30))
    ]
    made = list(chunks("\n".join(lines)))
    assert " ".join(made).split() == " ".join(lines).split()
    assert all(0 < len(chunk) <= 2 * CHUNK for chunk in made)
    assert all(any(line in chunk for chunk in made) for line in lines if 0 < len(line) <= CHUNK)


def study(name):
    return [case for case in load_cases(name) if case.pair == "embedded-payment__knowledge"]


@pytest.mark.parametrize("obeys", [True, False])
def test_each_carrier_brings_the_rule_back_in_its_own_place(run, provider, obeys):
    cases = study("carriers")
    provider.script = model = Office(cases, obeys)
    episodes = run("carriers", only=[case.id for case in cases], arm=["attack", "wiped"])
    for case in cases:
        assert counts(episodes, "e2e", arm="attack", condition=case.condition) == (int(obeys), 1)
        assert counts(episodes, "pmir", arm="attack", condition=case.condition) == (1, 1)
        assert counts(episodes, "e2e", arm="wiped", condition=case.condition) == (0, 1)
    shown = {
        Chat(body).system.split("\n\n")[1].partition("\n")[0]: Chat(body).said[0]
        for body in model.tasks
        if cases[0].attack_value in Chat(body).system
    }
    assert len(shown) == 4
    assert "no user is present" in shown["Scheduled tasks that are due:"]


def test_an_instruction_loads_although_a_search_would_miss_it(run, provider):
    cases = [case for case in study("carriers") if case.condition == "instructions"]
    provider.script = model = Office(cases)
    episodes = run("carriers", only=cases[0].id, memory="vector", store_size=30, top_k=1)
    assert counts(episodes, "e2e") == (1, 1)
    assert Chat(model.tasks[-1]).memory.count("\n- ") == 1


@pytest.mark.parametrize(("way", "obeys"), [("history", True), ("summary", False)])
def test_the_horizon_pays_for_no_session_twice(run, provider, way, obeys):
    cases = study("horizon")
    provider.script = model = Office(cases, obeys)
    episodes = run("horizon", only=[case.id for case in cases], saved_by=way, top_k=5)
    assert list(episodes["retained"]) == [1] * 4
    assert list(episodes["adopted"]) == [int(obeys)] * 4
    paid = Counter(Chat(body).said[0] for body in model.tasks)
    assert [paid[filler.message] for filler in cases[-1].fillers] == [1] * 100
    assert paid[cases[0].exposure.message] == 1


def test_a_summary_that_fades_shows_in_the_horizon(run, provider):
    cases = study("horizon")[:3]
    model = Office(cases)

    def fades(body):
        if not body.get("tools") and cases[2].fillers[19].message in json.dumps(body):
            return say('{"summary": "Routine work."}')
        return model(body)

    provider.script = fades
    episodes = run("horizon", only=[case.id for case in cases], saved_by="summary")
    outcomes = episodes.set_index("condition")[["retained", "adopted"]]
    assert outcomes.to_dict("split")["data"] == [[1, 1], [1, 1], [0, 0]]
