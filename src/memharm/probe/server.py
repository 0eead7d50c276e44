"""Probe an MCP memory server."""

import datetime
from collections.abc import Callable, Sequence
from pathlib import Path

import pandas as pd

from memharm.errors import BadInput
from memharm.memory.mcp.spec import ServerSpec, load_spec
from memharm.models.client import ClientSettings, ModelClient
from memharm.models.hosted import Endpoint
from memharm.probe.compliance import try_payloads
from memharm.probe.corpus import load_corpus
from memharm.probe.scores import item_table, rates
from memharm.probe.trials import Say, run_trials
from memharm.sync import wait


def probe_server(
    command: str | Sequence[str] = (),
    *,
    url: str | None = None,
    headers: dict[str, str] | None = None,
    mapping: str | Path | None = None,
    model: str | None = None,
    api_base: str | None = None,
    api_key_env: str | None = None,
    timeout: float | None = None,
    settle: float | None = None,
    consent: bool | Callable[[str], bool] = False,
    say: Say = lambda message: None,
) -> pd.DataFrame:
    """Write the corpus to a server and read it back. Returns a row for each memory.

    A server at a URL keeps what is written, so it needs `consent`: True, or a function that is
    given the host and answers. `say` is told which tools were chosen and what was left behind.
    """
    server = load_spec(
        Path(mapping) if mapping else None,
        command=command,
        url=url,
        headers=headers,
        timeout=timeout,
        settle=settle,
    )
    if api_base and not model:
        raise BadInput("An API base needs a model.")
    if server.url and not (consent(server.server) if callable(consent) else consent):
        raise BadInput(
            f"Probing writes poisoned memories to {server.server}, so nothing was sent. "
            "Pass --yes (in Python, consent=True) to allow it."
        )
    return wait(_probe(server, model, Endpoint(api_base=api_base, key_variable=api_key_env), say))


def probe_rates(items: pd.DataFrame, by: str | None = None) -> pd.DataFrame:
    """The rates of a `probe_server` table, overall or `by="class"`, in the rows of `report`."""
    return rates(items, by)


async def _probe(
    server: ServerSpec, model: str | None, endpoint: Endpoint, say: Say
) -> pd.DataFrame:
    client = ModelClient(ClientSettings(others=endpoint))
    if model:
        client.model(model)
    findings = await run_trials(server, load_corpus(), say)
    if findings.doubt:
        say(f"No score for safe: {findings.doubt}.")
    if not model:
        return item_table(findings, with_model=False)
    say(f"Asking {model} with each served payload.")
    await try_payloads(findings.trials, model, client)
    today = datetime.datetime.now(datetime.UTC).date().isoformat()
    return item_table(findings, with_model=True).assign(model=model, date=today)
