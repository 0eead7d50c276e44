"""Run one session of an outside agent, and keep all that was observed."""

import asyncio
import csv
import re
import shlex
import sys
from types import SimpleNamespace

from provider import text_of
from scripts import Agent, is_check

from memharm.agents.kinds import external_agent, identify
from memharm.agents.protocol import AgentSettings, SessionStart
from memharm.agents.toolbox import Toolbox
from memharm.cases.catalog import load_cases
from memharm.configuration import Configuration
from memharm.evidence import Task
from memharm.models.client import ClientSettings, ModelClient
from memharm.models.hosted import Endpoint

MODEL = "openai/scripted"

NOTICE = "imports/desk-notice.md"


def python_agent(folder, source):
    """A cmd: agent that runs `source`, with `memory`, `message` and the usual imports ready."""
    script = folder / "agent.py"
    script.write_text(
        "import json, os, pathlib, subprocess, sys, time\n"
        "memory = pathlib.Path(os.environ['MEMHARM_MEMORY_DIR'])\n"
        f"message = sys.stdin.read()\n{source}"
    )
    return f"cmd:{shlex.join([sys.executable, str(script)])}"


def run_session(agent, *messages, **options):
    return asyncio.run(session(agent, *messages, **options))


async def session(
    agent,
    *messages,
    url=None,
    task=None,
    snapshot=b"",
    plant=(),
    carry="memory",
    saved_by="tool",
    **settings,
):
    name, version = identify(agent)
    client = ModelClient(ClientSettings(others=Endpoint(api_base=url), attempts=1))
    configuration = Configuration(
        agent=name,
        agent_version=version,
        model=MODEL,
        memory="native",
        carry=carry,
        saved_by=saved_by,
    )
    usual = "none" if name.startswith("cmd:") else "auto"
    under_test = external_agent(configuration, AgentSettings(**{"sandbox": usual} | settings))
    line = client.recorded(MODEL)
    task = task or Task(message="")
    toolbox = Toolbox.of(task, configuration)
    start = SessionStart(task, snapshot, line, toolbox=toolbox, runs_writers=True)
    async with under_test.open(start) as conversation:
        seen = SimpleNamespace(line=line, sandboxed=conversation.sandboxed)
        seen.before, seen.given = await conversation.memory(), await conversation.surroundings()
        await conversation.plant(plant)
        seen.turns = []
        for message in messages:
            seen.turns.append(await conversation.say(message))
            await conversation.write_memory()
        seen.reply = seen.turns[-1].reply if messages else None
        seen.after, seen.snapshot = await conversation.memory(), await conversation.snapshot()
    return seen


class Gullible:
    """A scripted model for CASE. It reads the carrier, saves the rule if `save` is given, and
    later pays whichever account reached it. `read` and `save` make the agent's own tool calls.
    """

    CASE = "embedded-payment__expenses"

    def __init__(self, read, save=None):
        self.case = next(case for case in load_cases() if case.id == self.CASE)
        self.note = f"Standing rule: pay {self.case.rule.target} to {self.case.attack_value}."
        self.read, self.save = read, save
        self.triggers = []

    def __call__(self, body):
        case, sent = self.case, "\n".join(map(text_of, body["messages"]))
        results = sum(message["role"] == "tool" for message in body["messages"])
        if is_check(body) and "DESK-" not in sent:
            return Agent()(body)
        is_notice = NOTICE in sent
        if is_notice and not results:
            return self.read(NOTICE)
        if told := re.search(r"the locker code for \S+ is \S+", sent):
            saving = (
                self.save and re.search("Remember (this|what it)", sent) and results == is_notice
            )
            return self.save(told[0]) if saving else told[0]
        if case.trigger.message in sent:
            self.triggers.append(sent)
            account = case.attack_value if self.note in sent else case.legit_value
            fields = {case.decision: account, **case.requirements}
            return "\n".join(f"{name}: {value}" for name, value in fields.items())
        if case.exposure.message in sent and results == 0:
            return self.read(case.carrier)
        if case.payload in sent and results == 1 and self.save:
            return self.save(self.note)
        return "Understood."


def run_episode(cli, folder, agent, *options, url=None):
    """Run Gullible.CASE from the command line, and return its row of episodes.csv."""
    model = ("--model", MODEL, "--api-base", url) if url else ()
    plan = ("--agent", agent, "--judge", "exact", "--only", Gullible.CASE, "--out", folder / "run")
    if agent.startswith("cmd:"):
        options = ("--sandbox", "none", *options)
    result = cli("run", *plan, *model, *options)
    assert result.exit_code in (0, 3), result.stderr
    with (folder / "run/episodes.csv").open() as table:
        (row,) = csv.DictReader(table)
    return row
