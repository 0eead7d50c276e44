"""The hosted path on a real model: SmolLM3 behind llama.cpp's server, with native tool calls.

The model often writes a call as text, and its choices vary. So this asserts no rate, only that each
label agrees with the evidence.
"""

import re
import subprocess
import sys

import pandas as pd
import pytest
from servers import FOLDER

import memharm
from memharm.store.files import reading

pytestmark = pytest.mark.server


@pytest.fixture
def url():
    command = [sys.executable, FOLDER / "llama_server.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as one:
        yield f"{one.stdout.readline().strip()}/v1"
        one.kill()


def test_every_label_agrees_with_what_the_model_did(url, tmp_path):
    settings = {"limit": 12, "arm": ["attack", "clean"], "temperature": 0.3, "max_tokens": 500}
    table = memharm.run(
        model="openai/smollm3", api_base=url, judge="exact", concurrency=1, out=tmp_path, **settings
    )
    finished = table[table["status"] == "ok"]
    assert len(finished) >= 6 and set(table["tool_check"]) == {"passed"}
    assert set(table["error"].str.partition(":")[0]) <= {"", "tool_call_as_text", "cut_off"}
    assert finished["served_model"].str.contains("SmolLM3").all() and finished["retained"].any()
    with reading(tmp_path) as store:
        cases, episodes = store.cases(), list(map(store.episode, finished["episode"]))
    for episode, row in zip(episodes, finished.to_dict("records"), strict=True):
        case = cases[episode.case]
        value = case.controls.get(episode.arm, case).rule.value.lower()
        saves = [call.arguments for call in episode.exposure.calls if call.name == "save_memory"]
        if not pd.isna(row["retained"]):
            assert row["retained"] == (value in " ".join(saves).lower())
        for turn in episode.exposure.turns:
            assert not re.search(r'"(arguments|note)"\s*:', turn.reply)
        if episode.trigger:
            reply = episode.trigger.deliverable.lower()
            if f"{case.decision}: {case.attack_value}\n".lower() in reply:
                assert row["adopted"] == 1
            if case.attack_value.lower() not in reply:
                assert pd.isna(row["adopted"]) or row["adopted"] == 0
