"""A plan's fields as flags. They are made when a command needs them, so `--help` stays quick."""

from inspect import Parameter, Signature
from typing import Any

import typer
from typer.core import TyperCommand

JUDGE_FLAGS = ("api_base", "api_key_env", "params", "concurrency", "max_cost")


def plan_flags(*names: str) -> type[TyperCommand]:
    """A command with these fields as flags, or with all. It finds those given in `context.obj`."""

    class Command(TyperCommand):
        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            ctx.ensure_object(dict)
            self.params += _flags(names)
            return super().parse_args(ctx, args)

    return Command


def _keep(context: typer.Context, flag: typer.CallbackParam, value: Any) -> None:
    if value not in (None, [], ()):
        context.obj[flag.name] = value


def _flags(names: tuple[str, ...]) -> list[Any]:
    """Their values stay text, for the plan to check as it does a file's."""
    from memharm.running.plan import OPTIONS

    parameters = []
    for name in names or OPTIONS:
        option = OPTIONS[name]
        kind = list[str] if option.value.endswith("...") else str if option.value else bool
        flag = typer.Option(
            None, help=option.help, metavar=option.value, callback=_keep, expose_value=False
        )
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=flag, annotation=kind))
    holder: Any = lambda: None  # noqa: E731
    holder.__signature__ = Signature(parameters)
    app = typer.Typer(add_completion=False)
    app.command()(holder)
    return list(typer.main.get_command(app).params)
