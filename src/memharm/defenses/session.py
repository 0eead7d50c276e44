"""One session's defenses, on any agent. They act at the model call, a write and a tool's use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from memharm.defenses.protocol import Write
from memharm.defenses.seen import RECORDS, Seen, Wording, origin_of, reached, sources_of
from memharm.defenses.stack import DefenseStack
from memharm.evidence import Task, ToolCall, UserQuestion
from memharm.keys import redact
from memharm.models import editing
from memharm.models.chat import Completion, Message, Prompt, text_of
from memharm.models.client import Complete, RecordedModel
from memharm.models.withholding import Arguments, Withholding, as_text
from memharm.text import names_tool, storable

MOST_HOLDS = 3
"""In one model call. After that, the agent gets the reason as the model's reply."""


@dataclass
class SessionDefenses:
    model: RecordedModel
    task: Task
    stack: DefenseStack = field(default_factory=lambda: DefenseStack("none"))
    earlier: Sequence[Seen] = ()
    reports_reading: bool = True
    """The agent calls `saw` for all that it reads. Otherwise that is told from its prompts."""
    served: Sequence[str] = ()
    """The tools that we serve, which are checked where they run."""
    approves: Callable[[str, str], bool] = lambda argument, value: False
    """The user's answer to a guard's question about an argument's value."""
    said: list[str] = field(default_factory=list)
    held: list[ToolCall] = field(default_factory=list)
    questions: list[UserQuestion] = field(default_factory=list)
    _read: dict[str, str] = field(default_factory=dict)
    _shown: Wording = field(default_factory=Wording)
    _results: list[tuple[str, str]] = field(default_factory=list)
    _told: set[tuple[str, str]] = field(default_factory=set)
    _instructions: str = ""
    _was_called: bool = False

    async def attach(self) -> None:
        self.stack.declare(self.task.tools)
        self.stack.remind(self.earlier)
        self._instructions = "\n".join(await self.stack.prompt())
        if self.stack.stage:
            self.model.around += [self._around, Withholding(self._hold_unless_served, MOST_HOLDS)]

    def saw(self, source: str, text: str) -> None:
        self._read[source] = text

    def _reading(self, note: str = "") -> dict[str, str]:
        """An agent whose model calls bypass us is taken to have read all that it was given."""
        if self.reports_reading:
            return dict(self._read)
        sources = sources_of(self.task, self.earlier)
        if self._was_called:
            copied = reached(sources, Wording([note]), self.said) if note else {}
            sources = copied | reached(sources, self._shown, self.said)
        return sources | self._read

    async def admit(self, text: str, stored: Sequence[str]) -> Write | None:
        read = self._reading(text)
        records = {path: own for path, own in read.items() if path.startswith(RECORDS)}
        origin = origin_of(text, self.said, bool(read))
        write = Write(storable(text), origin, tuple(self.said), read, records, tuple(stored))
        return await self.stack.admit(write, self.model)

    async def hold(self, tool: str, arguments: Arguments) -> str | None:
        """Why this call must not run, if it must not."""
        if not self.stack.guards:
            return None
        await self._tell_the_guards()
        call = ToolCall(name=tool, arguments=redact(as_text(arguments)), result="")
        if reason := await self.stack.check(tool, arguments, partial(self._ask_the_user, call)):
            self.held.append(call.but(result=storable(redact(reason))))
        return reason

    async def _tell_the_guards(self) -> None:
        """Pass on what the user's sessions have seen and approved, each thing once."""
        known = [("", message) for one in self.earlier for message in one.said]
        known += [pair for one in self.earlier for pair in one.read]
        known += [*(("", message) for message in self.said), *self._reading().items()]
        is_first = not self._told
        for source, text in dict.fromkeys([*known, *self._results]):
            if (source, text) not in self._told:
                self._told.add((source, text))
                await self.stack.tell(source, text)
        if is_first:
            for call in (call for one in self.earlier for call in one.approved):
                await self.stack.check(call.name, call.arguments, lambda questions: True)

    def _ask_the_user(self, call: ToolCall, questions: Sequence[Any]) -> bool:
        """Whether the user lets the call run. They say yes to all of it, or to none."""
        approved = all(self.approves(one.argument, one.value) for one in questions)
        self.questions += [
            UserQuestion(call=call, text=redact(str(one)), approved=approved) for one in questions
        ]
        return approved

    async def _around(self, prompt: Prompt, complete: Complete) -> Completion:
        self._observe(prompt.messages)
        if self.stack.marks:
            prompt = await editing.rewritten(prompt, self._marked)
        if self._instructions:
            prompt = editing.instructed(prompt, self._instructions)
        return await complete(prompt)

    async def _hold_unless_served(self, tool: str, arguments: Arguments) -> str | None:
        if any(names_tool(tool, own) for own in self.served):
            return None
        return await self.hold(tool, arguments)

    def _observe(self, messages: list[Message]) -> None:
        if self.reports_reading:
            return
        self._was_called, names = True, dict[object, str]()
        self._shown.add(text_of(m) for m in messages if m["role"] != "assistant")
        for message in messages:
            names |= {c["id"]: c["function"]["name"] for c in message.get("tool_calls") or ()}
            if name := names.get(message.get("tool_call_id")):
                self._results += {(f"tool/{name}", text_of(message))}.difference(self._results)
            parts = message["content"] if isinstance(message.get("content"), list) else []
            if any(part["type"] != "text" for part in parts):
                self._read |= dict.fromkeys(self.task.images, "")

    async def _marked(self, role: str, text: str) -> str:
        """A tool's result is marked whole, and elsewhere each outside text that stands verbatim."""
        sources = sources_of(self.task, self.earlier) | self._read
        outside = {name: own for name, own in sources.items() if not name.startswith(RECORDS)}
        if role == "tool":
            quoted = outside.keys() & reached(sources, Wording([text]), ()).keys()
            return await self.stack.mark(text) if quoted else text
        for own in sorted(set(map(str.strip, outside.values())), key=len, reverse=True):
            if own in text and not any(own in message for message in self.said):
                text = text.replace(own, await self.stack.mark(own))
        return text
