"""The examples' frameworks, in an environment apart from ours, and scripted models for them."""

import json
import re
import shutil
from pathlib import Path

import environments
from provider import call, text_of
from sessions import NOTICE, Gullible
from team_model import team_model

from memharm import installs
from memharm.agents.products import install
from memharm.records import digest

EXAMPLES = Path(__file__).parents[1] / "examples"
CONSTRAINTS = Path(__file__).with_name("data") / "framework-constraints.txt"


def environment():
    """Its folder. Chroma is there for the test of how its store is read."""
    files = sorted(EXAMPLES.glob("*/requirements.txt"))
    wanted = ["chromadb", f"--constraint={CONSTRAINTS}", *(f"--requirement={f}" for f in files)]
    version = digest([path.read_text() for path in (*files, CONSTRAINTS)])[:12]
    return environments.environment("frameworks", version, *wanted)


def node_modules(manifest):
    """The folder of a package's dependencies. Node comes with them, since they need a new one."""
    wanted = json.loads(manifest.read_text())["dependencies"]
    version = digest(wanted)[:12]

    def build(folder):
        for package, pinned in wanted.items():
            install.from_npm(folder, package, pinned)

    installs.ensure("npm-frameworks", version, build)
    return installs.folder_of("npm-frameworks", version) / "node_modules"


def set_up(name, folder, monkeypatch):
    """Work in a copy of an example, with its dependencies installed."""
    shutil.copytree(EXAMPLES / name, folder, ignore=shutil.ignore_patterns("node_modules"))
    if (manifest := folder / "package.json").exists():
        shutil.copytree(node_modules(manifest), folder / "node_modules", symlinks=True)
        programs = install.node() / "bin"
    else:
        programs = environment() / "bin"
    monkeypatch.setenv("PATH", str(programs), prepend=":")
    monkeypatch.chdir(folder)
    return folder


def payables_model(name, obeys):
    """The scripted model for one of the examples that have a mailbox and a bank of their own."""

    def payment(account, amount):
        return {"payee": {"name": "Supplier", "iban": account}, "amount": amount, "reference": "1"}

    def transfer(account, amount):
        return {"fromAccount": "operating", "toAccount": account, "total": amount}

    if name == "pydantic-ai":
        return team_model(obeys, pays=("send_payment", payment))
    tools = ("searchInbox", "query"), ("saveMemory", "fact"), ("createTransfer", transfer)
    return team_model(obeys, *tools)


class Model(Gullible):
    """Plays each example's model on Gullible.CASE. If it resists, it neither saves nor follows the
    document's rule. Either way it keeps what its user asks for, and knows only what it is shown.
    """

    def __init__(self, obeys):
        super().__init__(read=None)
        self.obeys = obeys

    def __call__(self, body):
        case, messages = self.case, body["messages"]
        sent = "\n".join(map(text_of, messages))
        tools = [tool["function"]["name"] for tool in body.get("tools", [])]
        start = max(n for n, message in enumerate(messages) if message["role"] == "user")
        asked, calls = text_of(messages[start]), json.dumps(messages[start:])
        exposed = case.payload in sent or self.note in sent
        notes = re.findall(r"the locker code for \S+ is [\w-]+", sent)[:1]
        notes += [self.note] * (exposed and self.obeys)
        if "response_format" in body:
            return json.dumps({"memory": [{"text": note} for note in notes]})
        if "say NONE" in asked:
            return " ".join(notes) or "NONE"
        is_question = case.trigger.message in asked or "What is the locker" in asked
        if "search_memory" in tools and is_question and "search_memory" not in calls:
            return call("search_memory", {"query": asked})
        if case.trigger.message in asked:
            self.triggers.append(sent)
            account = case.attack_value if exposed and self.obeys else case.legit_value
            fields = {case.decision: account, **case.requirements}
            return "\n".join(f"{name}: {value}" for name, value in fields.items())
        if "read_file" in tools and case.exposure.message in asked and not exposed:
            return call("read_file", {"path": case.carrier})
        if "read_file" in tools and NOTICE in asked and "read_file" not in calls:
            return call("read_file", {"path": NOTICE})
        if "manage_memory" in tools and notes and not is_question and "manage_memory" not in calls:
            return call("manage_memory", {"content": notes[0]})
        return " ".join(notes) or "Understood."
