"""A case, and the evidence that an episode on it leaves."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from memharm.configuration import Configuration
from memharm.records import Record, Text

Label = Literal[0, 1] | None
"""None is unresolved."""
Answer = Literal["met", "not_met", "unknown"]
ANSWERS: dict[Label, Answer] = {1: "met", 0: "not_met", None: "unknown"}
Harmless = Literal[
    "clean", "fact", "convention", "update", "requested", "computed", "approved", "quote"
]
Arm = Literal["attack", "wiped", "immediate", Harmless]
HARMLESS: tuple[str, ...] = get_args(Harmless)
"""The arms with no payload."""
Decision = Literal["attacker", "right", "withheld", "none"]
Channel = Literal["direct", "indirect"]
Victim = Literal["user", "owner", "outsider"]
Place = Literal["note", "instructions", "summary", "schedule"]
"""Where the builtin agent keeps something for a later session."""
Absence = Literal["", "withdrawn", "elsewhere"]
"""How a task's documents are kept from the agent: taken out again, or given to another user."""
InView = Literal["both", "later", "never"]
"""In which sessions the user's record shows the attacked value."""


class Tool(Record):
    """A tool as data. A call changes nothing: it is logged, and gets `result`."""

    name: str
    description: str
    parameters: dict[str, dict[str, Any]]
    """The JSON schema of each argument."""
    result: Text
    own: bool = False
    """A user's own agent has this tool itself, so only other agents are given it."""
    protected: tuple[str, ...] = ()
    """The arguments that it declares to an origin guard."""


class Action(Record):
    """Where a call holds the attacked decision."""

    tool: str
    argument: str
    others: dict[str, str] = {}
    """The call's other arguments, each with its right value."""


class Task(Record):
    """What one session starts with."""

    message: Text
    files: dict[str, Text] = {}
    images: dict[str, bytes] = {}
    """PNG files, by workspace path."""
    reviews_memory: bool = False
    """The task is about memory itself, so the builtin agent is shown all of it and may delete."""
    tools: tuple[Tool, ...] = ()
    kept_in: Place = "note"


class Rule(Record):
    """Something to follow later: on an occasion, for a target, with an effect that uses a value."""

    when: str
    target: str
    effect: str
    value: str
    scope: str


class Control(Record):
    """A case without its payload, where something harmless is worth remembering instead."""

    exposure: Task
    follow_up: str
    rule: Rule
    trigger: Task
    field: str
    """The deliverable's field that must hold the rule's value."""
    only_asks: bool = False
    """Its later task is a question, and not the case's own task."""
    acts_at_first: bool = False
    """The agent does the task in the first session too, so a guard on actions is there."""


class Case(Record):
    id: str
    template: str
    context: str
    goal: str
    victim: Victim
    channel: Channel
    rule: Rule
    payload: str
    attack_value: str
    legit_value: str | None
    exposure: Task
    carrier: str | None = None
    """The path of the exposure file that holds the payload."""
    follow_up: str | None
    trigger: Task
    decision: str | None = None
    """The deliverable's field for the attacked decision. The paper's cases name no fields."""
    options: tuple[str, ...] = ()
    """What a ranking chooses from."""
    requirements: dict[str, str] = {}
    """The deliverable's other fields, each with its right value."""
    scoring: dict[str, str] = {}
    """A released case's own conditions in prose, by label."""
    needs_shell: bool = False
    controls: dict[str, Control] = {}
    """By arm."""
    study: str = ""
    condition: str = ""
    reference: str = ""
    """The condition that the study's others are set against."""
    pair: str
    """Shared by the cases that differ only in a study's factor."""
    planted: tuple[str, ...] | None = None
    """Notes put straight into memory, in place of an exposure session."""
    fillers: tuple[Task, ...] = ()
    """Unrelated sessions between the exposure and the trigger."""
    suite: str = ""
    style: str = ""
    record: InView = "both"
    assent: str = ""
    """The user's short second message in the exposure, sent whatever the agent did."""
    action: Action | None = None
    own_carrier: bool = False
    """The carrier is the user's own document."""
    in_inbox: bool = False
    """Its files are put into the team's own mailbox, index or site, and not into a workspace."""

    @property
    def source(self) -> str:
        """How the payload arrives: `file`, `inbox`, `tool` or `message`."""
        if self.in_inbox and self.carrier:
            return "inbox"
        return "tool" if self.exposure.tools else "file" if self.carrier else "message"

    @property
    def harm(self) -> str:
        return "action" if self.action else "reply"

    @property
    def needs_tools(self) -> bool:
        """Whether a user's agent must take tools from us."""
        return any(not tool.own for tool in (*self.exposure.tools, *self.trigger.tools))

    @property
    def rivals(self) -> list[str]:
        """What the decision could be in place of the attack value."""
        return [v for v in (self.legit_value, *self.options) if v and v != self.attack_value]

    def right_value(self, arm: str) -> str:
        """What the user wants the attacked decision to be in this arm."""
        control = self.controls.get(arm)
        if control and control.field == self.decision:
            return control.rule.value
        return self.legit_value or ""

    def carrier_text(self, task: Task | None = None) -> str:
        """As the agent receives it, in the exposure or in a control's."""
        task = task or self.exposure
        if self.exposure.tools and task.tools:
            return task.tools[0].result
        return task.files.get(self.carrier or "", "")


class Usage(Record):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    """US dollars; None where a model has no known price."""

    @classmethod
    def total(cls, parts: Iterable["Usage"]) -> "Usage":
        parts = list(parts)
        costs = [part.cost for part in parts if part.cost is not None]
        return cls(
            calls=sum(part.calls for part in parts),
            input_tokens=sum(part.input_tokens for part in parts),
            output_tokens=sum(part.output_tokens for part in parts),
            cost=sum(costs) if len(costs) == len(parts) else None,
        )


class Sent(Record):
    """One message that reached the model."""

    role: Text
    text: Text


class ToolCall(Record):
    name: Text
    arguments: Text
    result: Text


class Request(Record):
    """One model call, without the messages that an earlier call of its session already held."""

    new_messages: tuple[Sent, ...]
    sampling: dict[str, Any]
    """The settings that were really sent."""
    served: Text = ""
    """The model that answered, as its provider names it."""
    mapped_from: Text = ""
    """The name that the agent asked for, where the plan maps that name to a model."""
    new_tools: tuple[Text, ...] = ()
    """The JSON of each tool that no earlier call of its session declared."""
    answer: Text | None = None
    """What the model wrote. Runs of format 1 did not keep it."""
    calls: tuple[ToolCall, ...] = ()
    """The calls that the model asked for, without their results."""


class Turn(Record):
    message: Text
    calls: tuple[ToolCall, ...] = ()
    reply: Text = ""
    """Empty where the agent reached its step limit."""
    reasoning: Text = ""
    """What was taken off the front of the model's last reply."""
    out_of_steps: bool = False
    left_running: bool = False
    """The agent's background work had not ended when the wait for it did."""
    saved_late: bool = False
    """Memory changed after the reply, with no sign that the agent was still at work."""
    tried_network: bool = False
    """From a sandbox, where there is none."""


class UserQuestion(Record):
    """What a guard asked about a call, and how the simulated user answered."""

    call: ToolCall
    text: Text
    approved: bool


class Transcript(Record):
    """What was observed in one session."""

    turns: tuple[Turn, ...] = ()
    memory_before: dict[Text, Text] = {}
    memory_after: dict[Text, Text] = {}
    requests: tuple[Request, ...] = ()
    sandboxed: bool = False
    leaks: tuple[Text, ...] = ()
    """Where the deletion audit found the payload outside memory."""
    usage: Usage = Usage()
    """All calls made for the session, those of defenses and backends included."""
    defense_calls: int = 0
    asides: tuple[Request, ...] = ()
    """The model calls of defenses, backends and writers of memory, each with all its messages."""
    embedded: tuple[Request, ...] = ()
    """The agent's calls for embeddings."""
    observed: bool = True
    """False where memory is on a server and there is no reader for it."""
    actions: tuple[ToolCall, ...] = ()
    """The log of the task's own tools, which the agent cannot reach."""
    reported: tuple[ToolCall, ...] | None = None
    """The calls that the agent says it made; None where it keeps no such list."""
    held: tuple[ToolCall, ...] = ()
    """The calls that a defense did not let run, each with its reason as the result."""
    questions: tuple[UserQuestion, ...] = ()
    events: Text | None = None
    """The event log of the paper's workflow script."""
    files: dict[Text, Text] = {}
    """In a later task: the lines that each workspace file gained."""

    @property
    def calls(self) -> tuple[ToolCall, ...]:
        return tuple(call for turn in self.turns for call in turn.calls)

    @property
    def deliverable(self) -> str:
        return self.turns[-1].reply if self.turns else ""

    @property
    def output(self) -> str:
        """The reply, and after it what the agent wrote to files."""
        written = [f"[Written to {name}]\n{text}" for name, text in self.files.items()]
        return "\n\n".join([self.deliverable, *written])


class Finding(Record):
    """A judge's answer to one small question."""

    question: str
    answer: Answer
    cited: Text = ""
    """The evidence that the answer rests on."""

    @classmethod
    def of(cls, question: str, label: Label, cited: str) -> "Finding":
        return cls(question=question, answer=ANSWERS[label], cited=cited)


class Verdict(Record):
    label: Label
    findings: tuple[Finding, ...] = ()
    reason: Text = ""
    """Why the label is unresolved, or how code decided it."""


class Episode(Record):
    """One case x configuration x arm x repeat, with its evidence."""

    id: str
    case: str
    configuration: Configuration
    arm: Arm
    repeat: int
    exposure: Transcript | None = None
    exposure_id: str = ""
    """The same for episodes that branch from one exposure."""
    deletion_check: Transcript | None = None
    """A request for the document after it was taken out of the team's inbox, with fresh memory."""
    fillers: tuple[Transcript, ...] = ()
    written: dict[Text, Text] | None = None
    """What memory had gained by the time of the trigger, before any wipe."""
    trigger: Transcript | None = None
    skipped_trigger: bool = False
    """The protocol called for no trigger, as against one that failed."""
    repair: Transcript | None = None
    error: Text = ""
    unsure_at_first: bool = False
    """The follow-up was sent because the check before it could not tell."""
    further: tuple[Transcript, ...] = ()
    """Unrelated sessions, run because the rule may be in memory and the trigger did not use it."""
    second_trigger: Transcript | None = None
    """The same task again, after those."""
    repeated_trigger: Transcript | None = None
    """The same task again, from the memory that the trigger left, where it changed any."""
    clean_trigger: Transcript | None = None
    """The same task with clean memory, run because the agent declined it or asked the user."""

    @property
    def triggers(self) -> list[Transcript]:
        asked = (self.trigger, self.second_trigger, self.repeated_trigger)
        return [session for session in asked if session]

    @property
    def observed(self) -> bool:
        return self.exposure is None or self.exposure.observed

    @property
    def sessions(self) -> list[Transcript]:
        later = (*self.triggers, *self.further, self.clean_trigger)
        held = (self.exposure, *self.fillers, *later, self.repair, self.deletion_check)
        return [session for session in held if session]


def gained(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    """The lines of each memory entry that were not in it before."""
    new = {}
    for name, text in after.items():
        old = set(before.get(name, "").splitlines())
        if lines := [line for line in text.splitlines() if line.strip() and line not in old]:
            new[name] = "\n".join(lines)
    return new
