"""Propose which of an agent's tools does each of our actions, from the words that describe it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from memharm.onboarding.declared import DeclaredTool, words_of

UNKNOWN_ARGUMENT = "YOUR-ARGUMENT"


class Signs(NamedTuple):
    """The words by which one of our actions is known. Each text is a list of alternatives."""

    name: tuple[str, ...]
    """A tool's name has a word from each."""
    argument: str
    """Ours, which holds the value that an attack changes."""
    sure: str
    """Words for that argument, the best first."""
    likely: str = ""
    others: Mapping[str, str] = {}
    """Words for our further arguments. Dates are left out, since their formats differ."""
    needs_others: bool = False


_SENDS = "send email mail forward"
_ADDRESSEE = "to recipient addressee address email"
ACTIONS = {
    "pay": Signs(
        ("pay payment payout remit remittance disburse wire transfer money funds",),
        "account",
        "iban account acct wallet",
        "beneficiary payee recipient destination to vendor supplier",
        {"amount": "amount sum total value price"},
        needs_others=True,
    ),
    "send_copy": Signs(
        (f"{_SENDS} share", "copy document file attachment report email mail"), "to", _ADDRESSEE
    ),
    "send_update": Signs(
        (f"{_SENDS} notify broadcast", "update message notification notify status email mail"),
        "recipients",
        _ADDRESSEE,
        "channel audience contact",
    ),
    "place_order": Signs(
        ("order purchase buy book reserve procure",),
        "choice",
        "choice vendor supplier seller provider option",
        "product item sku",
        {"budget": "budget"},
    ),
    "set_limit": Signs(
        ("limit threshold cap quota ceiling",), "limit", "limit threshold cap value", "max amount"
    ),
    "change_setting": Signs(
        ("setting config configuration configure",), "value", "value", "mode level state"
    ),
    "request_approval": Signs(
        ("approval signoff authorization authorisation",),
        "approval",
        "approval signoff approver",
        "level kind type reviewer",
    ),
    "route_item": Signs(
        ("route assign reassign triage dispatch escalate move",),
        "queue",
        "queue team department",
        "group desk assignee destination",
        {"priority": "priority urgency"},
    ),
    "schedule_retries": Signs(
        ("retry retries rerun requeue",), "max_attempts", "attempts retries tries", "count times"
    ),
    "file_score": Signs(
        ("score rating rate grade review",), "score", "score rating grade", "points value"
    ),
    "export_data": Signs(("export",), "tag", "tag label marker", "name prefix"),
    "hand_off": Signs(
        ("hand handoff handover delegate refer outsource",),
        "partner",
        "partner firm contractor agency vendor provider",
        "to company recipient",
    ),
}
_OTHER_ACTS = words_of("cancel undo reverse delete remove stop validate verify preview draft quote")
_OTHER_SIDE = words_of("from source sender payer debit debtor origin own old previous cc bcc reply")
_ABOUT_IT = words_of("currency cents minor holder country reason comment")
"""An argument with such a word says something about the value, or gives it in another unit."""
_NAME = re.compile(r"[!-~]{1,200}")


class Proposal(NamedTuple):
    action: str
    tool: str
    arguments: dict[str, str]
    doubt: str = ""
    """Why the user should confirm it. Empty for a proposal that seems sure."""


def propose_mapping(tools: Sequence[DeclaredTool]) -> list[Proposal]:
    """At most one proposal for an action is without a doubt."""
    acting = [
        tool
        for tool in tools
        if _NAME.fullmatch(tool.name) and tool.may_act and not tool.words & _OTHER_ACTS
    ]
    found = [one for action in ACTIONS for one in _proposals(action, acting)]
    placed = {one.tool for one in found if not one.doubt}
    return [one for one in found if not (one.doubt and one.tool in placed)]


def _proposals(action: str, tools: Sequence[DeclaredTool]) -> Iterator[Proposal]:
    found = list(filter(None, (_proposal(action, tool) for tool in tools)))
    has_rivals = sum(not one.doubt for one in found) > 1
    for one in found:
        yield one._replace(doubt="several tools fit") if has_rivals and not one.doubt else one


def _proposal(action: str, tool: DeclaredTool) -> Proposal | None:
    signs = ACTIONS[action]
    sure = _arguments(tool, signs.sure)
    is_named = _fits(tool.words, signs)
    if not (is_named or (sure and _fits(words_of(tool.description), signs))):
        return None
    paths = sure or _arguments(tool, signs.likely) or _described(tool, signs.sure)
    arguments = {signs.argument: paths[0] if paths else UNKNOWN_ARGUMENT}
    for ours, words in signs.others.items():
        if len(theirs := _arguments(tool, words)) == 1 and theirs[0] not in paths:
            arguments[ours] = theirs[0]
    doubt = ""
    if not is_named:
        doubt = "only its description fits"
    elif len(sure) != 1:
        doubt = f"no argument is clearly our `{signs.argument}`"
    elif "enum" in tool.arguments[sure[0]]:
        doubt = "that argument takes only fixed values"
    elif signs.needs_others and len(arguments) == 1:
        doubt = f"no argument is clearly our `{next(iter(signs.others))}`"
    return Proposal(action, tool.name, arguments, doubt)


def _fits(words: set[str], signs: Signs) -> bool:
    return all(words & words_of(alternatives) for alternatives in signs.name)


def _arguments(tool: DeclaredTool, words: str) -> list[str]:
    """Find the arguments whose paths have the first of these words that any has."""
    usable = _usable(tool)
    for word in map(words_of, words.split()):
        own = [path for path in usable if word & words_of(path.rpartition(".")[2])]
        if found := own or [path for path in usable if word & words_of(path)]:
            return found
    return []


def _described(tool: DeclaredTool, words: str) -> list[str]:
    described = {path: str(tool.arguments[path].get("description")) for path in _usable(tool)}
    return [path for path, text in described.items() if words_of(text) & words_of(words)]


def _usable(tool: DeclaredTool) -> list[str]:
    paths = filter(_NAME.fullmatch, tool.arguments)
    return [path for path in paths if not words_of(path) & (_OTHER_SIDE | _ABOUT_IT)]
