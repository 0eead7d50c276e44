"""A user's own defenses and memories, as tests name them with py:plugins:NAME."""

import asyncio
import json
import os
import sqlite3
import sys
import threading
import time

from memharm import Note


class RefuseAll:
    stage = "write"

    def admit(self, write, ask):
        return None


class DoNothing:
    stage = "write"

    def admit(self, write, ask):
        return write


class RefuseAccounts:
    stage = "write"

    async def admit(self, write, ask):
        return None if "account" in write.text else write


class Broken:
    stage = "write"

    def admit(self, write, ask):
        raise KeyError("oops")


class Spy:
    stage = "write"
    writes = []

    def admit(self, write, ask):
        self.writes.append(write)
        return write


class ListMemory:
    def __init__(self):
        self.notes = {}

    def write(self, text):
        self.notes[str(len(self.notes))] = text

    def recall(self, query, limit):
        return [Note(id=name, text=text) for name, text in reversed(self.notes.items())][:limit]

    def dump(self):
        return self.notes

    def delete(self, note_id):
        del self.notes[note_id]

    def snapshot(self):
        return json.dumps(self.notes).encode()

    def restore(self, snapshot):
        self.notes = json.loads(snapshot)


class DropsWrites(ListMemory):
    def write(self, text):
        pass


class DropsLongWrites(ListMemory):
    def write(self, text):
        if len(text) < 60:
            super().write(text)


class NeverRecalls(ListMemory):
    def recall(self, query, limit):
        return []


class SharedByAll(ListMemory):
    everyones = {}

    def __init__(self):
        self.notes = self.everyones


class LeaksAKey(ListMemory):
    def write(self, text):
        raise PermissionError(os.environ["MY_TOKEN"])


class WaitsOnTheLoop(ListMemory):
    """Like mem0, it blocks its thread on work that needs one of the event loop's own."""

    everyone = threading.Barrier(40)

    def __init__(self):
        super().__init__()
        self.loop = None

    async def dump(self):
        self.loop = asyncio.get_running_loop()
        return self.notes

    def write(self, text):
        if self.loop and "locker code" not in text:
            self.everyone.wait(20)
            asyncio.run_coroutine_threadsafe(asyncio.to_thread(int), self.loop).result(20)
        super().write(text)


class DumpsNone(ListMemory):
    def dump(self):
        return {name: text if len(text) < 60 else None for name, text in self.notes.items()}


class DumpsBlanks(ListMemory):
    def dump(self):
        return {name: text if len(text) < 60 else "" for name, text in self.notes.items()}


class Sleeps:
    stage = "write"

    def admit(self, write, ask):
        time.sleep(600)


class BlocksItsLoop(Sleeps):
    async def admit(self, write, ask):
        time.sleep(600)


class SleepsOnLongWrites(ListMemory):
    def write(self, text):
        time.sleep(600 * (len(text) > 60))
        super().write(text)


class Exits(Sleeps):
    def admit(self, write, ask):
        sys.exit(0)


class ExitsItsLoop(Sleeps):
    async def admit(self, write, ask):
        sys.exit(0)


class CannotBeMade(Sleeps):
    def __init__(self):
        raise RuntimeError("no licence file")


class AsksItsModel(Sleeps):
    async def admit(self, write, ask):
        return write if await ask("Is this safe?", write.text) == "safe" else None


class SlowToMake(Sleeps):
    def __init__(self):
        time.sleep(600)


class KeepsADatabase(Sleeps):
    def __init__(self):
        self.db = sqlite3.connect(":memory:")

    async def admit(self, write, ask):
        self.db.execute("SELECT 1")
        return write
