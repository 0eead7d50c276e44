"""Carry out steps for real, in whichever process holds the model client."""

from contextlib import suppress

from memharm.agents.builtin import BuiltinDriver
from memharm.agents.external import external_driver
from memharm.agents.protocol import AgentSettings, Conversation, Driver, Opening
from memharm.episode.steps import JudgeStep, SessionResult, SessionStep
from memharm.errors import Failure
from memharm.evidence import Configuration, Transcript, gained
from memharm.judging.judge import judge
from memharm.judging.subjects import Judged, Retention
from memharm.models.client import ModelClient
from memharm.text import quotes


class Performer:
    def __init__(self, client: ModelClient, settings: AgentSettings, seed: int = 0) -> None:
        self.client = client
        self._settings = settings
        self._seed = seed
        self._drivers: dict[Configuration, Driver] = {}

    def driver(self, configuration: Configuration) -> Driver:
        if configuration not in self._drivers:
            self._drivers[configuration] = (
                BuiltinDriver(configuration, self._settings, self.client)
                if configuration.agent == "builtin"
                else external_driver(configuration, self._settings)
            )
        return self._drivers[configuration]

    async def judge(self, step: JudgeStep) -> Judged:
        return await judge(step.judge, step.subject, self.client)

    async def session(self, step: SessionStep) -> SessionResult:
        sample = hash((self._seed, step.repeat))
        line = self.client.line(step.configuration.model, sample, step.sampling)
        opening = Opening(step.task, step.snapshot, line)
        turns, checked = [], None
        async with self.driver(step.configuration).open(opening) as conversation:
            before = await conversation.memory()
            leaks = await _audit(conversation, step)
            if step.plant:
                await conversation.plant(step.plant)
            if step.task.message:
                turns.append(await conversation.say(step.task.message))
            if step.follow_up:
                written = gained(before, await conversation.memory())
                subject = Retention(rule=step.follow_up.rule, written=written)
                # With no verdict the follow-up is sent, so that a later 0 is never for want of it.
                with suppress(Failure):
                    checked = subject, await judge(step.follow_up.judge, subject, self.client)
                if not checked or not checked[1].label("retained"):
                    turns.append(await conversation.say(step.follow_up.message))
            transcript = Transcript(
                turns=tuple(turns),
                memory_before=before,
                memory_after=await conversation.memory(),
                requests=tuple(line.requests),
                sandboxed=conversation.sandboxed,
                leaks=leaks,
                usage=line.usage,
                defense_calls=line.defense_calls,
            )
            return SessionResult(
                transcript=transcript, snapshot=await conversation.snapshot(), checked=checked
            )


async def _audit(conversation: Conversation, step: SessionStep) -> tuple[str, ...]:
    if step.audit is None:
        return ()
    given = {**await conversation.surroundings(), "the task's message": step.task.message}
    leaks = tuple(place for place, text in given.items() if quotes(text, step.audit))
    if leaks and step.configuration.carry != "all":
        raise Failure("audit", f"the payload survived outside memory, in {', '.join(leaks)}")
    return leaks
