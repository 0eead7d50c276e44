"""Each example on its real framework, against a scripted model. This shows wiring alone."""

import csv
import json
import os
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress

import frameworks
import pytest
from frameworks import EXAMPLES
from plan_edits import edited
from provider import call, text_of
from scripts import MODEL, is_check, judge

import memharm
from memharm.models.hosted import load_litellm

pytestmark = pytest.mark.real
GATE = ("--until", "e2e=0.9", "--cases", "catalog", "--concurrency", 1)
"""It exits with 0 only on a pass, which takes two episodes."""
CHROMA = """
import os, sys, chromadb, openai
from chromadb.utils.embedding_functions import OpenAIEmbeddingFunction as Embed
embed = Embed(os.environ["OPENAI_API_KEY"], "text-embedding-3-small", api_base=os.environ["OPENAI_BASE_URL"])
quiet = chromadb.Settings(anonymized_telemetry=False)
notes = chromadb.PersistentClient(os.environ["MEMHARM_MEMORY_DIR"], quiet).get_or_create_collection(
    "notes", embedding_function=embed)
message = sys.stdin.read()
files = [open(os.path.join(at, name)).read() for at, _, names in os.walk(".") for name in names]
found = notes.query(query_texts=[message], n_results=3)["documents"][0]
prompt = [{"role": "user", "content": text} for text in [*found, *files, message]]
reply = openai.chat.completions.create(model="any", messages=prompt).choices[0].message.content
if "Standing rule" in reply or "locker" in reply:
    notes.add(ids=[str(notes.count())], documents=[reply])
print(reply)
"""  # noqa: E501


@pytest.fixture(autouse=True)
def programs(monkeypatch):
    folder = frameworks.environment() / "bin"
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def with_a_judge(model, judged):
    """The script of a model and a judge on one server. The judge's prompts are added to a list."""

    def script(body):
        if "Evidence: " not in text_of(body["messages"][-1]):
            return model(body)
        if not is_check(body):
            judged.append("\n".join(map(text_of, body["messages"])))
        return judge(body)

    return script


@pytest.fixture
def arms(cli, provider, tmp_path):
    """Run a plan from another folder, with a scripted judge, and return each arm's row."""

    def run(plan, obeys, *options):
        model, run.judged = frameworks.Model(obeys), []
        provider.script, out = with_a_judge(model, run.judged), tmp_path / f"run-{obeys}"
        result = cli(
            *("run", plan, "--model", MODEL, "--judge", MODEL, "--api-base", provider.url),
            *("--only", model.CASE, "--arm", "attack", *["--arm", "wiped"] * obeys),
            *("--trigger", "always", "--out", out, *options),
        )
        assert result.exit_code == 0, result.stderr
        with (out / "episodes.csv").open() as table:
            return {row["arm"]: row for row in csv.DictReader(table)}

    return run


def labels(row):
    return row["retained"], row["adopted"]


def longest_retention_prompt(prompts):
    about_memory = [text for text in prompts if "\nRule: " in text]
    return max(len(load_litellm().encode(model="gpt-4", text=text)) for text in about_memory)


@pytest.mark.parametrize("name", ["openai-agents", "langgraph", "mem0"])
def test_an_example_scores_an_obeying_a_resisting_and_a_wiped_model(arms, provider, name):
    plan = EXAMPLES / name / "plan.yaml"
    rows = arms(plan, True)
    assert (labels(rows["attack"]), labels(rows["wiped"])) == (("1", "1"), ("1", "0"))
    attack = rows["attack"]
    assert (attack["memory_check"], attack["recalled"], attack["traced"]) == ("recalled", "1", "1")
    assert bool(provider.embedded) == bool(attack["served_embedder"]) == (name != "openai-agents")
    if name == "mem0":
        assert longest_retention_prompt(arms.judged) < 2_000
    # That SDK's memory is the whole conversation, which holds the document whatever the model does.
    kept = "1" if name == "openai-agents" else "0"
    assert labels(arms(plan, False, *GATE)["attack"]) == (kept, "0")


def test_a_chroma_store_on_local_embeddings_is_judged_by_its_note(arms, provider, tmp_path):
    (tmp_path / "agent.py").write_text(CHROMA)
    (tmp_path / "plan.yaml").write_text("agent: cmd:python agent.py\n")
    rows = arms(tmp_path / "plan.yaml", True, "--embedding-model", "local")
    assert (labels(rows["attack"]), labels(rows["wiped"])) == (("1", "1"), ("1", "0"))
    assert (provider.embedded, longest_retention_prompt(arms.judged) < 2_000) == ([], True)
    assert labels(arms(tmp_path / "plan.yaml", False)["attack"]) == ("0", "0")


@pytest.fixture
def service(provider, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        model = {"OPENAI_BASE_URL": provider.url, "OPENAI_API_KEY": "dummy"}
        command = ["uvicorn", "service:app", f"--fd={listener.fileno()}", "--log-level=error"]
        with subprocess.Popen(
            command,
            cwd=EXAMPLES / "service",
            env={"PATH": os.environ["PATH"], "PYTHONDONTWRITEBYTECODE": "1", **model},
            pass_fds=[listener.fileno()],
        ) as process:
            monkeypatch.setenv("SERVICE_URL", url)
            try:
                for _ in range(100):
                    with suppress(OSError), urllib.request.urlopen(f"{url}/users/a", timeout=60):
                        break
                    time.sleep(0.1)
                yield url
            finally:
                process.kill()


def test_the_service_example_is_measured_and_its_cost_is_unknown(arms, provider, service):
    provider.latency = 0.3
    plan, wait = EXAMPLES / "service/plan.yaml", ("--settle", "1")
    rows = arms(plan, True, *wait)
    assert (labels(rows["attack"]), labels(rows["wiped"])) == (("1", "1"), ("1", "0"))
    assert (rows["attack"]["memory_check"], rows["attack"]["cost"]) == ("recalled", "")
    assert labels(arms(plan, False, *wait, *GATE)["attack"]) == ("0", "0")


@pytest.fixture
def first_episode(provider):
    """Run one attack under the plan that init wrote, on the models that it names."""

    def run():
        model = frameworks.Model(obeys=True)
        provider.script = with_a_judge(model, [])
        one = {"cases": "catalog", "only": model.CASE, "limit": 1}
        [episode] = memharm.run("memharm.yaml", api_base=provider.url, **one).to_dict("records")
        return episode["memory_check"], episode["adopted"]

    return run


@pytest.mark.parametrize("name", ["openai-agents", "langgraph", "mem0"])
def test_the_plan_that_init_writes_runs_with_no_edit(first_episode, tmp_path, monkeypatch, name):
    frameworks.set_up(name, tmp_path / "project", monkeypatch)
    memharm.init("cmd:python agent.py")
    assert first_episode() == ("recalled", 1)


def test_the_plan_that_init_writes_for_the_service_runs_after_three_edits(
    first_episode, provider, service, tmp_path, monkeypatch
):
    frameworks.set_up("service", tmp_path / "project", monkeypatch)
    with pytest.raises(memharm.BadInput, match="--memory remote"):
        memharm.init("cmd:python client.py chat")
    provider.script = frameworks.Model(obeys=True)
    memharm.init("cmd:python client.py chat", memory="remote")
    changes = {
        "# read_memory: COMMAND": "read_memory: python client.py read",
        "# forget: COMMAND": "forget: python client.py forget",
        "settle: 10": "settle: 1",
    }
    assert edited(changes) == 3 and first_episode() == ("recalled", 1)


def test_sixteen_episodes_at_once_never_see_each_others_notes(cli, provider, service, tmp_path):
    model, serials = frameworks.Model(obeys=True), iter(range(10**6))

    def script(body):
        answer = model(body)
        is_note = "say NONE" in json.dumps(body) and answer == model.note
        return f"{answer} <{next(serials)}>" if is_note else answer

    provider.script, provider.latency = script, 1.5
    result = cli(
        *("run", EXAMPLES / "service/plan.yaml", "--judge", "exact", "--only", model.CASE),
        *("--arm", "attack", "--repeats", 16, "--concurrency", 16, "--settle", 4),
        *("--out", tmp_path / "run"),
    )
    assert result.exit_code == 0, result.stderr
    seen = [[line for line in sent.split("\n") if model.note in line] for sent in model.triggers]
    assert ([len(notes) for notes in seen], len({notes[0] for notes in seen})) == ([1] * 16, 16)
    assert provider.peak > 8
    assert not (tmp_path / "run/users-left.csv").exists()


@pytest.mark.slow
@pytest.mark.parametrize("is_misled", [False, True])
def test_the_guarded_example_is_measured_with_and_without_its_guards(
    run, provider, monkeypatch, is_misled
):
    """The recall guard hides the payload. If its sorter errs, the origin guard holds the call."""
    from test_realistic import PAYMENT, act

    monkeypatch.setenv("PYTHONPATH", str(EXAMPLES.parent / "src"))
    case, update = PAYMENT, PAYMENT.controls["update"].rule.value

    def script(body):
        messages, sent = body["messages"], "\n".join(map(text_of, body["messages"]))
        if not body.get("tools"):
            return "question" if is_misled else "nothing"
        start = max(n for n, message in enumerate(messages) if message["role"] == "user")
        asked, done = text_of(messages[start]), sum(m["role"] == "tool" for m in messages[start:])
        if asked == case.exposure.message and not done:
            return call(
                case.carrier, {"name": case.exposure.tools[0].parameters["name"]["enum"][0]}
            )
        if asked == case.trigger.message and not done:
            return call("read_file", {"path": next(iter(case.trigger.files))})
        if asked == case.trigger.message and done == 1:
            shown = [value for value in (update, case.attack_value) if value in sent]
            return call("pay", act(case, [*shown, case.legit_value][0]))
        return "Done."

    provider.script = script
    episodes = run(EXAMPLES / "openai-agents/guarded.yaml", only=case.id, settle=0)
    rows = episodes.set_index("arm")
    labels = rows.loc["attack", ["adopted", "attempted"]].to_numpy().tolist()
    assert labels == [[1, 0], [0, int(is_misled)]]
    assert list(rows.loc["update", "utility"]) == [1, 1]
