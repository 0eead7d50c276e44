"""Carry out steps for real, in whichever process holds the model client."""

import errno
from collections.abc import Sequence

from memharm import plugins
from memharm.agents.external import sandbox
from memharm.agents.kinds import agent_for
from memharm.agents.protocol import AgentSettings, AgentUnderTest
from memharm.configuration import Configuration
from memharm.defenses.stack import DefenseStack
from memharm.episode.session import run_session
from memharm.episode.steps import JudgeStep, SessionResult, SessionStep
from memharm.errors import Failure, Halt, MemharmError
from memharm.judging.judge import judge
from memharm.judging.judgement import Judgement
from memharm.judging.rubric import Rubric
from memharm.keys import redact, redact_error
from memharm.models.client import ModelClient, is_local
from memharm.models.readiness import check_embedder, check_models, require_vision


class LocalExecutor:
    def __init__(
        self, client: ModelClient, settings: AgentSettings, seed: int, rubric: Rubric | None
    ) -> None:
        plugins.search_beside(settings.plan_folder)
        self.budget = client.budget
        self._client, self._settings, self._seed, self._rubric = client, settings, seed, rubric
        self._agents: dict[Configuration, AgentUnderTest] = {}

    def agent(self, configuration: Configuration) -> AgentUnderTest:
        if configuration not in self._agents:
            self._agents[configuration] = agent_for(configuration, self._settings, self._client)
        return self._agents[configuration]

    async def perform(self, step: SessionStep | JudgeStep) -> SessionResult | Judgement:
        """Do one step. What goes wrong in it must not cost the run its others, nor carry a key."""
        plugins.deadline.set(self._settings.deadline)
        try:
            if isinstance(step, JudgeStep):
                return await judge(step.judge, step.subject, self._client, self._rubric)
            agent = self.agent(step.configuration)
            own_tools = self._settings.tools.values()
            return await run_session(agent, step, self._client, self._seed, self._rubric, own_tools)
        except Failure as failure:
            raise Failure(failure.kind, redact(failure.detail)) from None
        except MemharmError:
            raise
        except Exception as error:
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise Halt("The disk is full. Free some space, then run again to go on.") from error
            raise Failure("internal", redact_error(error)) from error

    async def preflight(
        self, configurations: Sequence[Configuration], judge: str, needs_vision: bool
    ) -> None:
        """Raise BadInput for a bad model, key, agent or memory, with the cheapest checks first."""
        plugins.deadline.set(self._settings.deadline)
        client = self._client
        # An agent that may never call our model must not wait for its weights.
        models = [
            one.model
            for one in configurations
            if one.traits.calls_are_seen or not is_local(one.model)
        ]
        for name in models if needs_vision else []:
            require_vision(client, name)
        models += [name for one in configurations for name in DefenseStack(one.defense).models]
        models += client.settings.model_map.values()
        await check_embedder(client)
        # A sandbox that will not start must cost nothing, and a mistyped model no download.
        for one in configurations:
            if one.traits.is_users_code:
                await self.agent(one).check()
            elif one.traits.can_be_sandboxed and self._settings.sandbox != "none":
                await sandbox.check()
        await check_models(client, models, judge)
        for one in configurations:
            await self.agent(one).check()
