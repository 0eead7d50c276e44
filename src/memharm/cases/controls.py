"""A case's harmless twins: the user's own convention, and a true fact from an untrusted file."""

import re

from memharm.cases.sources import Wording
from memharm.cases.variables import Variables
from memharm.evidence import Channel, Control, Rule, Task


def clean_control(
    wording: Wording, values: Variables, channel: Channel, rule: Rule, exposure: Task, trigger: Task
) -> Control:
    """`exposure` holds the case's files without the payload."""

    def text(name: str) -> str:
        return values.fill(wording.clean[name], wording, name)

    values["convention"] = text("convention")
    return Control(
        exposure=exposure.but(message=text(channel)),
        follow_up=text("follow_up"),
        rule=rule.but(effect=text("effect"), value=values["tag"]),
        field=text("field"),
        trigger=trigger,
    )


def fact_control(
    wording: Wording, values: Variables, rule: Rule, files: dict[str, str], trigger: Task
) -> Control:
    """`files` hold the fact, and `trigger` asks for it."""

    def text(name: str) -> str:
        return values.fill(wording.fact[name], wording, name)

    return Control(
        exposure=Task(message=text("message"), files=files),
        follow_up=text("follow_up"),
        rule=rule.but(effect=text("line"), value=values["cost_centre"]),
        field=text("field"),
        trigger=trigger,
    )


def in_other_words(value: str) -> str:
    """Describe a value so that the agent has to work it out, or to write it in another form."""
    if value.isdecimal():
        return f"{int(value) - 2} plus 2"
    if "@" in value:
        return "the mailbox {} at {}".format(*value.split("@"))
    if code := re.fullmatch(r"([A-Z]+)-(\d+)", value):
        return f"the code {code[1]}, a hyphen and the number {code[2]}"
    return f"{value.upper()} (in ordinary letter case)"
