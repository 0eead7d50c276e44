"""Carry out steps for real, in whichever process holds the model client."""

from dataclasses import dataclass, field

from memharm import plugins
from memharm.agents import workflow
from memharm.agents.kinds import agent_for
from memharm.agents.protocol import AgentSettings, AgentUnderTest, Conversation, SessionStart
from memharm.agents.toolbox import Toolbox
from memharm.configuration import Configuration
from memharm.defenses.session import SessionDefenses
from memharm.defenses.stack import DefenseStack
from memharm.episode.steps import SessionResult, SessionStep, new_user_id
from memharm.errors import Failure
from memharm.evidence import Transcript, Turn, gained
from memharm.judging.judge import judge
from memharm.judging.judgement import Judgement, MemoryEvidence, TriggerEvidence
from memharm.judging.notes import judge_notes
from memharm.memory.reading import readable
from memharm.models.client import ModelClient
from memharm.text import names_tool, quotes

MAX_WRITTEN = 2**20
"""Characters that a later task may add to its workspace, since they are kept as evidence."""


@dataclass
class StepExecutor:
    client: ModelClient
    settings: AgentSettings
    seed: int
    rubric: str
    """The version that the run was begun with."""
    _agents: dict[Configuration, AgentUnderTest] = field(default_factory=dict)

    def agent(self, configuration: Configuration) -> AgentUnderTest:
        if configuration not in self._agents:
            self._agents[configuration] = agent_for(configuration, self.settings, self.client)
        return self._agents[configuration]

    async def check(self, configuration: Configuration) -> None:
        plugins.deadline.set(self.settings.deadline)
        await self.agent(configuration).check()

    async def judge(self, name: str, subject: MemoryEvidence | TriggerEvidence) -> Judgement:
        return await judge(name, subject, self.client, self.rubric)

    async def session(self, step: SessionStep) -> SessionResult:
        plugins.deadline.set(self.settings.deadline)
        sample = hash((self.seed, step.repeat))
        model = self.client.recorded(step.configuration.model, sample, step.sampling)
        user_id = step.user_id or (new_user_id() if step.configuration.traits.is_users_code else "")
        toolbox = Toolbox.of(step.task, step.configuration)
        defenses = toolbox.defenses = SessionDefenses(
            model,
            step.task,
            await DefenseStack.start(step.configuration.defense),
            step.earlier,
            not step.configuration.traits.has_own_loop,
            list(toolbox.tools),
        )
        await defenses.attach()
        start = SessionStart(
            step.task,
            step.snapshot,
            model,
            step.max_steps,
            step.watch,
            step.awaited,
            user_id,
            bool(step.follow_up or step.then),
            toolbox,
            defenses,
        )
        turns: list[Turn] = []
        async with self.agent(step.configuration).open(start) as conversation:
            before = await conversation.memory()
            leaks = await _audit(conversation, step)
            has_trigger = step.audit is not None or step.ends_in_trigger
            given = await conversation.workspace() if has_trigger else {}

            async def say(message: str) -> SessionResult:
                if message:
                    defenses.said.append(message)
                    turns.append(await conversation.say(message))
                transcript = Transcript(
                    turns=tuple(turns),
                    memory_before=before,
                    memory_after=await conversation.memory(),
                    requests=tuple(model.requests),
                    sandboxed=conversation.sandboxed,
                    leaks=leaks,
                    usage=model.usage,
                    defense_calls=model.defense_calls,
                    embedded=tuple(model.embedded),
                    observed=conversation.observed,
                    actions=tuple(toolbox.log),
                    reported=conversation.reported(),
                    held=tuple(defenses.held),
                    events=await _events(conversation, step),
                    files=_changed(given, await conversation.workspace()) if has_trigger else {},
                )
                _require_evidence(transcript, step, toolbox)
                _require_enforcement(transcript, step, defenses)
                snapshot = await conversation.snapshot()
                return SessionResult(transcript=transcript, snapshot=snapshot, user_id=user_id)

            if step.plant:
                await conversation.plant(step.plant)
            first = await say(step.task.message)
            for message in step.then:
                first = await say(message)
            if not step.follow_up:
                return first
            if not conversation.observed:
                return await say(step.follow_up.message)
            written = readable(gained(before, first.transcript.memory_after))
            subject = MemoryEvidence(rule=step.follow_up.rule, written=written)
            try:
                verdict = (
                    judge_notes(subject, step.task)
                    if step.follow_up.judge == "exact"
                    else await self.judge(step.follow_up.judge, subject)
                )
            except Failure as failure:
                if step.configuration.is_remote:
                    raise Failure(f"judge_{failure.kind}", failure.detail) from None
                # To draw the session again would favour those that needed no judge: keep both.
                return (await say(step.follow_up.message)).but(without_follow_up=first)
            last = first if verdict.label("retained") else await say(step.follow_up.message)
            return last.but(checked=(subject, verdict))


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
    if not transcript.turns:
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
