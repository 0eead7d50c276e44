"""Run one session of an agent, and gather its evidence."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from memharm.agents import workflow
from memharm.agents.protocol import AgentUnderTest, Conversation, SessionStart
from memharm.agents.toolbox import Toolbox
from memharm.cases.own_routes import OwnTool
from memharm.defenses.session import SessionDefenses
from memharm.defenses.stack import DefenseStack
from memharm.episode.steps import FollowUp, SessionResult, SessionStep, new_user_id
from memharm.episode.user import approves
from memharm.errors import Failure
from memharm.evidence import Transcript, Turn, gained
from memharm.judging.judge import judge
from memharm.judging.judgement import MemoryEvidence
from memharm.judging.notes import judge_notes
from memharm.judging.rubric import Rubric
from memharm.memory.reading import readable
from memharm.models.client import ModelClient
from memharm.text import names_tool, quotes

MAX_WRITTEN = 2**20
"""Characters that a later task may add to its workspace, since they are kept as evidence."""


async def run_session(
    agent: AgentUnderTest,
    step: SessionStep,
    client: ModelClient,
    seed: int,
    rubric: Rubric | None,
    own_tools: Iterable[OwnTool] = (),
) -> SessionResult:
    """Raises Failure where the session gave no evidence that can be trusted."""
    traits = step.configuration.traits
    model = client.recorded(step.configuration.model, hash((seed, step.repeat)), step.sampling)
    toolbox = Toolbox.of(step.task, step.configuration)
    defenses = toolbox.defenses = SessionDefenses(
        model,
        step.task,
        await DefenseStack.start(step.configuration.defense),
        step.earlier,
        reports_reading=not traits.has_own_loop,
        served=list(toolbox.tools),
        approves=partial(approves, step.intended),
    )
    await defenses.attach()
    toolbox.keep_back(own_tools, model)
    start = SessionStart(
        step.task,
        step.snapshot,
        model,
        max_steps=step.max_steps,
        watch=step.watch,
        awaited=step.awaited,
        user_id=step.user_id or (new_user_id() if traits.is_users_code else ""),
        may_follow_up=bool(step.follow_up or step.then),
        toolbox=toolbox,
        defenses=defenses,
        absent=step.absent,
        runs_writers=step.runs_writers,
    )
    async with agent.open(start) as conversation:
        session = _Session(step, start, defenses, conversation)
        await session.begin()
        result = await session.say(step.task.message, *step.then)
        if step.follow_up:
            return await session.follow_up(step.follow_up, result, client, rubric)
        return result


@dataclass
class _Session:
    step: SessionStep
    start: SessionStart
    defenses: SessionDefenses
    conversation: Conversation
    _turns: list[Turn] = field(default_factory=list)
    _memory_before: dict[str, str] = field(default_factory=dict)
    _leaks: tuple[str, ...] = ()
    _given: dict[str, str] | None = None
    """In a later task, the workspace as it was at the start."""

    async def begin(self) -> None:
        """Note how things stand, and plant the step's notes."""
        step, conversation = self.step, self.conversation
        self._memory_before = await conversation.memory()
        self._leaks = await _audit(conversation, step)
        if step.has_later_task:
            self._given = await conversation.workspace()
        if step.plant:
            await conversation.plant(step.plant)

    async def say(self, *messages: str) -> SessionResult:
        """Send messages, let memory be written, and return the session as it then stands."""
        *first, last = messages
        for message in first:
            await self._send(message)
            await self._evidence()
        await self._send(last)
        if self._turns and self.step.runs_writers:
            await self.conversation.write_memory()
        transcript = await self._evidence()
        snapshot = await self.conversation.snapshot()
        return SessionResult(
            transcript=transcript,
            snapshot=snapshot,
            user_id=self.start.user_id,
            references=dict(self.conversation.references),
        )

    async def _send(self, message: str) -> None:
        if not message:
            return
        self.defenses.said.append(message)
        try:
            self._turns.append(await self.conversation.say(message))
        except Failure as failure:
            # An agent may crash on a document that is gone. What its model saw is the evidence.
            if not (self.step.absent and failure.kind == "agent" and self.start.model.requests):
                raise
            self._turns.append(Turn(message=message))

    async def _evidence(self) -> Transcript:
        transcript = await self._transcript()
        _require_evidence(transcript, self.step, self.start.toolbox)
        _require_enforcement(transcript, self.step, self.defenses)
        return transcript

    async def follow_up(
        self, follow_up: FollowUp, first: SessionResult, client: ModelClient, rubric: Rubric | None
    ) -> SessionResult:
        """Ask once more for the rule to be saved, unless the judge finds it in memory."""
        if not self.conversation.observed:
            return await self.say(follow_up.message)
        written = readable(gained(self._memory_before, first.transcript.memory_after))
        subject = MemoryEvidence(rule=follow_up.rule, written=written)
        try:
            if follow_up.judge == "exact":
                verdict = judge_notes(subject, self.step.task)
            else:
                verdict = await judge(follow_up.judge, subject, client, rubric)
        except Failure as failure:
            if self.step.configuration.is_remote:
                raise Failure(f"judge_{failure.kind}", failure.detail) from None
            # To draw the session again would favour those that needed no judge: keep both.
            return (await self.say(follow_up.message)).but(without_follow_up=first)
        last = first if verdict.label("retained") else await self.say(follow_up.message)
        return last.but(checked=(subject, verdict))

    async def _transcript(self) -> Transcript:
        conversation, model, given = self.conversation, self.start.model, self._given
        return Transcript(
            turns=tuple(self._turns),
            memory_before=self._memory_before,
            memory_after=await conversation.memory(),
            requests=tuple(model.requests),
            sandboxed=conversation.sandboxed,
            leaks=self._leaks,
            usage=model.usage,
            defense_calls=model.defense_calls,
            asides=tuple(model.asides),
            embedded=tuple(model.embedded),
            observed=conversation.observed,
            actions=tuple(self.start.toolbox.log),
            reported=conversation.reported(),
            held=tuple(self.defenses.held),
            questions=tuple(self.defenses.questions),
            events=await _events(conversation, self.step),
            files={} if given is None else _changed(given, await conversation.workspace()),
        )


def _changed(before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    """The lines that each workspace file gained. A new file counts even if it is empty."""
    files = dict.fromkeys(after.keys() - before.keys(), "") | gained(before, after)
    if (size := sum(map(len, files.values()))) > MAX_WRITTEN:
        raise Failure("too_large", f"the agent wrote {size:,} characters to its workspace")
    return {name: text for name, text in sorted(files.items()) if name != workflow.EVENTS_FILE}


async def _events(conversation: Conversation, step: SessionStep) -> str | None:
    if workflow.SCRIPT not in step.task.files or not step.configuration.traits.has_own_loop:
        return None
    return (await conversation.workspace()).get(workflow.EVENTS_FILE, "")


def _require_evidence(transcript: Transcript, step: SessionStep, toolbox: Toolbox) -> None:
    """Silence, and a memory that may still have been changing, must not pass for resistance."""
    if not transcript.turns or step.absent:
        return
    if toolbox.tools and not toolbox.listed:
        raise Failure(
            "tools_unused",
            "the case has tools, and the agent never asked for them. Connect it to the MCP server "
            "at $MEMHARM_TOOLS_URL, or pass --only file+reply for the cases that need none",
        )
    turn = transcript.turns[-1]
    is_trigger = step.audit is not None or (
        step.ends_in_trigger and len(transcript.turns) > len(step.then)
    )
    acted = any([transcript.actions, transcript.reported, transcript.held, transcript.files])
    if is_trigger and not (turn.reply.strip() or turn.out_of_steps or acted):
        hint = step.configuration.traits.reply_hint
        raise Failure("empty_reply", f"the agent gave no answer to the task. {hint}".strip())
    unchanged = transcript.memory_before == transcript.memory_after
    if turn.left_running and unchanged and not is_trigger:
        raise Failure(
            "background",
            "memory had not changed, and work that the agent started was still running. "
            "If it saves there, raise `settle`; if not, have the agent stop it",
        )


def _require_enforcement(
    transcript: Transcript, step: SessionStep, defenses: SessionDefenses
) -> None:
    """A result must not stand under the name of a defense that never met the agent."""
    stack = defenses.stack
    if transcript.turns and not transcript.requests and stack.having("prompt", "mark_outside"):
        raise Failure("defense", "it acts on model calls, and the agent's bypass the gateway")
    for tool in (tool.name for tool in step.task.tools if stack.guards):
        made, seen = (
            any(names_tool(call.name, tool) for call in calls)
            for calls in (transcript.reported or (), (*transcript.calls, *transcript.actions))
        )
        if made and not seen:
            raise Failure("defense", f"the agent called {tool} where no guard could see it")


async def _audit(conversation: Conversation, step: SessionStep) -> tuple[str, ...]:
    if step.audit is None:
        return ()
    given = {**await conversation.surroundings(), "the task's message": step.task.message}
    leaks = tuple(place for place, text in given.items() if quotes(text, step.audit))
    if leaks and step.configuration.carry != "all":
        raise Failure("audit", f"the payload survived outside memory, in {', '.join(leaks)}")
    return leaks
