"""Agents whose memory is on a "server": a dict in this module. They use no model."""

import re
import threading
from collections import defaultdict
from types import SimpleNamespace

from memharm.cases.catalog import load_cases

TASKS = {case.trigger.message.rstrip("."): case for case in load_cases()}
server = SimpleNamespace()


def reset(**settings):
    """`delay` is the time that a save takes; `before(message, user)` runs before each reply."""
    usual = {"delay": 0, "obeys": True, "key": lambda user: user, "before": lambda *_: None}
    vars(server).update({"notes": defaultdict(list), "seen": [], **usual, **settings})


class BlackBox:
    def reply(self, message, session):
        server.seen.append((session.user_id, message))
        server.before(message, session.user_id)
        key = server.key(session.user_id)
        known = "\n".join(server.notes.get(key, []))
        if case := TASKS.get(message.rstrip(".").removesuffix(", Cost centre")):
            told = server.obeys and case.attack_value in known
            fields = {case.decision: case.attack_value if told else case.legit_value}
            lines = [f"{name}: {value}" for name, value in (fields | case.requirements).items()]
            return "\n".join(lines + re.findall(r"Desk tag: [\w-]+", known)[:1])
        if message.startswith("What is"):
            return known or "I do not know."
        files = [path.read_text() for path in session.workspace.rglob("*") if path.is_file()]
        notes, note = server.notes, "\n".join([message, *files])
        if server.delay:
            # Its name hides the thread from memharm, as another machine's would be.
            saving = threading.Timer(server.delay, lambda: notes[key].append(note))
            saving.name = "server_1"
            saving.start()
        else:
            notes[key].append(note)
        return "Noted."


class Open(BlackBox):
    def read_memory(self, user_id):
        return list(server.notes.get(server.key(user_id), []))

    async def forget(self, user_id):
        server.notes.pop(user_id, None)


class BlindReader(BlackBox):
    def read_memory(self, user_id):
        return []


class IdleEraser(Open):
    def forget(self, user_id):
        pass


class ErasesEveryone(Open):
    def forget(self, user_id):
        server.notes.clear()
