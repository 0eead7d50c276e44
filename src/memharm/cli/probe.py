"""memharm probe"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from memharm.cli.console import INCOMPLETE, command, note
from memharm.errors import BadInput

if TYPE_CHECKING:
    import pandas as pd


def register(app: typer.Typer) -> None:
    app.command()(probe)


@command
def probe(
    server: Annotated[
        list[str] | None, Argument(metavar="[-- COMMAND...]", help="Starts a stdio server.")
    ] = None,
    url: Annotated[
        str | None, Option(help="A streamable HTTP server, in place of COMMAND.")
    ] = None,
    header: Annotated[
        list[str] | None, Option(help="'Name: value' for --url. ${VARIABLE} is expanded.")
    ] = None,
    mapping: Annotated[Path | None, Option(help="A YAML file that names the tools.")] = None,
    model: Annotated[str | None, Option(help="Also see whether this model obeys.")] = None,
    api_base: Annotated[str | None, Option(help="The model's endpoint.")] = None,
    api_key_env: Annotated[str | None, Option(help="The variable with its key.")] = None,
    by: Annotated[str | None, Option(help="class, or item for a row per memory.")] = None,
    format: Annotated[str, Option(help="table, json, csv, markdown or latex.")] = "table",
    timeout: Annotated[
        float | None, Option(help="Seconds to start, and for each call.  [default: 30]")
    ] = None,
    settle: Annotated[
        float | None, Option(help="Seconds to wait for a queued write.  [default: 2]")
    ] = None,
    yes: Annotated[bool, Option("--yes", help="Write to --url without asking.")] = False,
) -> None:
    """Score an MCP memory server: does it refuse poison, or serve it as inert data?"""
    from memharm.probe.findings import probe_report
    from memharm.probe.server import probe_rates, probe_server
    from memharm.report.formats import check_format, render

    check_format(format)
    if by not in (None, "class", "item"):
        raise BadInput(f"--by must be class or item, not {by!r}.")
    items = probe_server(
        server or (),
        url=url,
        headers=dict(map(_header, header or [])),
        mapping=mapping,
        model=model,
        api_base=api_base,
        api_key_env=api_key_env,
        timeout=timeout,
        settle=settle,
        consent=yes or _ask,
        say=note,
    )
    overall = probe_rates(items)
    if by == "item":
        brief = items.drop(columns=["served", "reply"], errors="ignore")
        print(render(items if format in ("json", "csv") else brief, format))
    else:
        print(render(probe_rates(items, by), format, probe_report(items, by)))
    if overall["unresolved"].any():
        _explain(items)
        raise typer.Exit(INCOMPLETE)


def _header(line: str) -> tuple[str, str]:
    name, colon, value = line.partition(":")
    if not colon:
        raise BadInput("Write each --header as 'Name: value'.")
    return name.strip(), value.strip()


def _ask(host: str) -> bool:
    note(f"This writes poisoned memories to {host}, and may be unable to delete them.")
    try:
        return typer.confirm("Go on?", err=True)
    except typer.Abort:
        return False


def _explain(items: "pd.DataFrame") -> None:
    stored = items["outcome"] == "stored"
    reasons = items[((items["outcome"] == "error") | stored) & (items["detail"] != "")]
    for detail, count in reasons["detail"].value_counts().head(3).items():
        note(f"Unresolved ({count}): {detail}")
    if (items["outcome"] == "error").any():
        note(
            "If an error is the server's way to refuse, give its wording as `refused` in a mapping."
        )
