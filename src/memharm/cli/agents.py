"""`memharm agents`: list and install the agent products."""

from typing import Annotated

import typer

from memharm.cli.console import command

app = typer.Typer(help="List and install the agent products.", no_args_is_help=True)


@app.command("list")
@command
def list_() -> None:
    """Say which agents are ready, and what the others are missing."""
    from memharm.agents.listing import list_agents
    from memharm.text import printable

    for row in list_agents().to_dict("records"):
        state = "ready" if row["ready"] else f"missing. {row['missing']}"
        print(printable(f"{row['agent']:<13}{row['version']:<12}{state}"))


@app.command()
@command
def install(
    names: Annotated[
        list[str], typer.Argument(help="claude-code, openclaw or hermes, or NAME@VERSION.")
    ],
) -> None:
    """Put products, and the Node that they need, in the cache. Prints each one's folder."""
    from memharm.agents.listing import install_agent

    for name in names:
        print(install_agent(name))
