"""Find a bad model, price or key before a run starts."""

from memharm.errors import BadInput, Failure
from memharm.models.chat import Prompt
from memharm.models.client import Model, ModelClient, is_local
from memharm.models.failures import Misconfigured

_PING = Prompt([{"role": "user", "content": "Reply with the word ready."}])


def require_vision(client: ModelClient, name: str) -> None:
    if not client.model(name).has_vision:
        advice = "" if is_local(name) else " If it does, pass --vision."
        raise BadInput(f"These cases hold images, and {name} is not known to have vision.{advice}")


async def check_embedder(client: ModelClient) -> None:
    if not (name := client.settings.embedding_model):
        return
    if client.budget.cap is not None and client.embedder(name).price(0, 0) is None:
        raise BadInput(
            f"litellm knows no price for {name}, so --max-cost could not be kept. "
            "Choose another --embedding-model, such as local."
        )
    await client.embedder(name).prepare()


async def check_models(client: ModelClient, names: list[str], judge: str) -> None:
    """Call each model once. All names are checked first, so a typing mistake costs nothing."""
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
