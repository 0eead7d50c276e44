"""Find a bad model, key, agent or memory before the run starts."""

from memharm.agents.external import sandbox
from memharm.configuration import Configuration
from memharm.defenses.stack import DefenseStack
from memharm.episode.executor import StepExecutor
from memharm.errors import BadInput, Failure
from memharm.models.chat import Prompt
from memharm.models.client import Model, ModelClient, is_local
from memharm.models.failures import Misconfigured

_PING = Prompt([{"role": "user", "content": "Reply with the word ready."}])


async def preflight(
    executor: StepExecutor, configurations: list[Configuration], judge: str, needs_vision: bool
) -> None:
    client = executor.client
    drivers = [executor.agent(configuration) for configuration in configurations]
    models = [
        d.configuration.model
        for d in drivers
        if d.configuration.traits.calls_are_seen or not is_local(d.configuration.model)
    ]
    for name in models if needs_vision else []:
        if not client.model(name).has_vision:
            advice = "" if is_local(name) else " If it does, pass --vision."
            raise BadInput(
                f"These cases hold images, and {name} is not known to have vision.{advice}"
            )
    models += [name for c in configurations for name in DefenseStack(c.defense).models]
    models += client.settings.model_map.values()
    if embedder := client.settings.embedding_model:
        if client.budget.cap is not None and client.embedder(embedder).price(0, 0) is None:
            raise BadInput(
                f"litellm knows no price for {embedder}, so --max-cost could not be kept. "
                "Choose another --embedding-model, such as local."
            )
        await client.embedder(embedder).prepare()
    # A sandbox that will not start must cost nothing, and a mistyped model no product's download.
    for configuration in configurations:
        if configuration.traits.is_users_code:
            await executor.check(configuration)
        elif configuration.agent != "builtin" and executor.settings.sandbox != "none":
            await sandbox.check()
    await check_models(client, models, judge)
    for configuration in configurations:
        await executor.check(configuration)


async def check_models(client: ModelClient, names: list[str], judge: str) -> None:
    """Every name is checked before any is called, so that a typing mistake costs nothing."""
    judges = [] if judge == "exact" else [client.model(judge, judging=True)]
    models = dict.fromkeys([*map(client.model, names), *judges])
    for model in models:
        if client.budget.cap is not None and model.price(0, 0) is None:
            raise BadInput(
                f"litellm knows no price for {model.name}, so --max-cost could not be kept. Give "
                "input_cost_per_token and output_cost_per_token in the plan's params."
            )
    for model in models:
        await model.prepare()
    for model in models:
        if not is_local(model.name):
            await _ping(client, model)


async def _ping(client: ModelClient, model: Model) -> None:
    try:
        await client.complete(model, _PING, attempts=min(3, client.settings.attempts))
    except Misconfigured as error:
        raise BadInput(str(error)) from None
    except Failure as failure:
        # Any other fault may pass, and is the run's to retry and to count.
        if failure.kind in ("unreachable", "bad_request"):
            raise BadInput(f"A first call to {model.name} failed. {failure}") from None
    # A one-word call says nothing about what the run's calls will cost.
    client.budget.dearest = 0.0
