"""How commands read flags. A plan's are made when a command needs them, so `--help` is quick."""

from collections import Counter
from inspect import Parameter, Signature
from typing import Any

import typer
from typer.core import TyperCommand

JUDGE_FLAGS = ("api_base", "api_key_env", "params", "concurrency", "max_cost")


class _RefusesRepeats(TyperCommand):
    """Refuses a second use of a flag that takes one value. Typer would keep only the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for flag, times in Counter(given).items():
            if times > 1 and not flag.multiple and not getattr(flag, "is_flag", False):
                ctx.fail(f"{flag.opts[0]} is given {times} times, but takes only one value.")
        return super().parse_args(ctx, args)


def refuse_repeated_flags(app: typer.Typer) -> None:
    """Make every command of the app and of its groups refuse a repeated single-value flag."""
    for command in app.registered_commands:
        if command.cls in (None, TyperCommand):
            command.cls = _RefusesRepeats
    for group in app.registered_groups:
        if group.typer_instance:
            refuse_repeated_flags(group.typer_instance)


def plan_flags(*names: str) -> type[TyperCommand]:
    """A command with these fields as flags, or with all. It finds those given in `context.obj`."""

    class Command(_RefusesRepeats):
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
    from memharm.spec.plan import OPTIONS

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
