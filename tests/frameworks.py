"""The examples' frameworks, in an environment apart from ours, and scripted models for them."""

import json
import re
from pathlib import Path

from provider import call, text_of
from sessions import NOTICE, Gullible

from memharm import installs
from memharm.records import digest

EXAMPLES = Path(__file__).parents[1] / "examples"
CONSTRAINTS = Path(__file__).with_name("data") / "framework-constraints.txt"


def environment():
    """Its folder. Chroma is there for the test of how its store is read."""
    files = sorted(EXAMPLES.glob("*/requirements.txt"))
    wanted = ["chromadb", f"--constraint={CONSTRAINTS}", *(f"--requirement={f}" for f in files)]
    version = digest([path.read_text() for path in (*files, CONSTRAINTS)])[:12]
    installs.ensure("frameworks", version, lambda folder: installs.from_pypi(folder, *wanted))
    return installs.folder_of("frameworks", version)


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
