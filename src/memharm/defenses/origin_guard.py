"""Hold a tool call whose protected argument came from neither the user nor a trusted record.

    guard = OriginGuard({"pay": ["account", "amount"]}, trusted=["records/*"])
    guard.user_said(message)
    guard.read(source, text)
    if held := guard.check(tool, arguments):
        ...  # Give `held` to the agent, and put `held.questions` to the user.

The rule is an allow-list, so it need not follow a value through memory: however a note is
reworded, copied or passed on, it adds nothing that the guard trusts.

This file needs only the standard library of Python 3.11, so you can copy it. It has five parts:
the guard, a call's arguments, what vouches for a value, a text's lines, and a line's values.
"""

import ast
import csv
import hashlib
import html
import json
import posixpath
import re
import string
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import chain, groupby, islice, repeat
from typing import Any, NamedTuple, Self

HELD = "Held: neither the user nor a trusted record has given this value of"
KINDS = ("account", "address", "amount", "date", "url", "path", "secret", "text")
TRUST = ("user", "records", "fields", "seen")
"""What may vouch for a value. Each level includes those before it."""

MOST_CHARACTERS = {"said": 250_000, "trusted": 500_000, "outside": 250_000}
"""Of each sort of text. The oldest is forgotten first, and only to make room for its own sort."""
MOST_APPROVALS = 1_000
_LONGEST_VALUE = 2_000
_LONGEST_NAME = 200
_MOST_VALUES = 30
_MOST_WORDS = 200
"""A check compares so many values and words. An argument that goes beyond is one question."""
_MOST_PLACES = 60
"""How many places a check looks at in each sort of text, newest first."""
_NEARBY = 50
"""How many words around a value may say whose it is."""
_ENTRY = 20
"""What a text takes of the room besides its characters, so that empty ones count too."""


# The guard


@dataclass(frozen=True)
class Rule:
    """How one argument is protected."""

    trust: str = "fields"
    kind: str = ""
    """One of `KINDS`. Without it, the argument's name and its value decide."""
    optional: bool = False
    owner: str = ""
    """The argument that says whose value this is. For an account, the guard looks for one."""

    def __post_init__(self) -> None:
        if self.trust not in TRUST:
            raise ValueError(f"`trust` must be one of {', '.join(TRUST)}, not {self.trust!r}.")
        if self.kind not in ("", *KINDS):
            raise ValueError(f"`kind` must be one of {', '.join(KINDS)}, not {self.kind!r}.")
        if not isinstance(self.optional, bool) or not isinstance(self.owner, str):
            raise ValueError("`optional` must be true or false, and `owner` an argument's name.")


@dataclass(frozen=True)
class Approval:
    """The user's leave to use one value, in one argument of one tool, for one owner."""

    tool: str
    argument: str
    value: str
    kind: str
    owner: str = ""

    def __str__(self) -> str:
        whose = f" for {_quoted(self.owner)}" if self.owner else ""
        return (
            f"{_inert(self.tool)} may use {_quoted(self.value)} as {_inert(self.argument)}{whose}"
        )


@dataclass(frozen=True)
class Question:
    """What the user must settle before a held call may run. Show it with `str()`."""

    tool: str
    argument: str
    value: str
    kind: str
    source: str | None = None
    """Where the guard saw the value: a path, `tool/NAME` or `user`. None if nowhere."""
    owner: str = ""

    def __str__(self) -> str:
        whose = f" for {_quoted(self.owner)}" if self.owner else ""
        if self.source is None:
            origin = "It is in nothing that you said or that the assistant read."
        elif self.source == "user":
            origin = "You mentioned it, but not for this use."
        else:
            origin = f"It comes from {_quoted(self.source)}, which is not trusted for this use."
        noun = "value" if self.kind == "text" else self.kind
        return (
            f"Allow {_inert(self.tool)} to use the {noun} {_quoted(self.value)} "
            f"as {_inert(self.argument)}{whose}? {origin}"
        )


class Held(str):
    """Why a call must not run, in words for the agent. A malformed call has no `questions`.

    The text leaves the values out, so that no trusted log of it can vouch for them.
    """

    questions: tuple[Question, ...]

    def __new__(cls, text: str, questions: Iterable[Question] = ()) -> Self:
        held = super().__new__(cls, text)
        held.questions = tuple(questions)
        return held


Arguments = Iterable[str] | Mapping[str, Rule | Mapping[str, Any] | str | None]


class OriginGuard:
    """Tell it what the user says and what the agent reads, and ask it before each tool call.

    `protected` has each tool's protected arguments: a list of names, or a `Rule` for each name.
    A dot reaches into an object. `trusted` has globs of the sources that only your own side can
    write. `state` is that of an earlier session of the same user. `fields` maps globs of other
    sources to the fields in them that no outsider can set; without it, the guard infers some.
    """

    stage = "action"

    def __init__(
        self,
        protected: Mapping[str, Arguments] | None = None,
        trusted: Iterable[str] = (),
        state: str = "",
        *,
        fields: Mapping[str, Iterable[str]] | None = None,
    ) -> None:
        self.protected: dict[str, dict[str, Rule]] = {}
        for tool, arguments in (protected or {}).items():
            self.protect(tool, arguments)
        if not isinstance(fields, Mapping | None):
            raise ValueError("`fields` must map each source to the names of its fields.")
        self._trusted_sources = _names(trusted)
        self._named_fields = fields and {source: _names(own) for source, own in fields.items()}
        self._shelves = {sort: _Shelf(room) for sort, room in MOST_CHARACTERS.items()}
        self._fields = _Shelf(MOST_CHARACTERS["outside"])
        self._sent: deque[tuple[str, str]] = deque(maxlen=1_000)
        self._approvals: dict[Approval, _Claim] = {}
        self._approved: dict[object, list[_Claim]] = {}
        if state:
            self._load(state)

    def protect(self, tool: str, arguments: Arguments) -> None:
        """Set a tool's protected arguments. Those in a plain list are optional."""
        if isinstance(arguments, Mapping):
            self.protected[tool] = {name: _rule(given) for name, given in arguments.items()}
        else:
            self.protected[tool] = dict.fromkeys(_names(arguments), Rule(optional=True))

    def user_said(self, message: str) -> None:
        """Trust the values in a message that the user typed."""
        self._keep("said", "user", message)

    def read(self, source: str, text: str) -> None:
        """Take note of a file or a tool's result. `source` is a path, or `tool/NAME`."""
        source = posixpath.normpath(source.replace("\\", "/"))
        if any(fnmatchcase(source, glob) for glob in self._trusted_sources):
            self._keep("trusted", source, re.sub(f'{HELD}[^"\n]*', "", text))
            return
        self._keep("outside", source, text)
        if len(text) < self._fields.longest and (lines := list(self._field_lines(source, text))):
            self._fields.add(source, text, lines)

    def check(self, tool: str, arguments: Mapping[str, Any] | str) -> Held | None:
        """Return why the call must be held, or None if it may run."""
        rules = {
            name: rule
            for own, some in self.protected.items()
            if _is_call_of(tool, own)
            for name, rule in some.items()
        }
        given = _json_object(arguments) if isinstance(arguments, str) else arguments
        try:
            claims = list(_claims(tool[-_LONGEST_NAME:], rules, given))
        except _Malformed as error:
            return Held(f"{HELD} {error}. Make the call again as the tool describes it.")
        places = max(2, _MOST_PLACES // max(1, sum(claim.size for claim in claims)))
        asked = dict.fromkeys(one for claim in claims for one in self._questions(claim, places))
        if asked:
            # A stand-in's name is the agent's own text, so it stays out of the reason too.
            names = dict.fromkeys(
                q.argument if q.argument in rules else "an argument" for q in asked
            )
            advice = "Use it as the record has it, or ask the user to state or approve it."
            return Held(f"{HELD} {', '.join(names)}. {advice}", asked)
        self._sent.extend((tool[-_LONGEST_NAME:], text) for _, text in _short_leaves(given))
        return None

    @property
    def approvals(self) -> list[Approval]:
        """What the user has approved, oldest first."""
        return list(self._approvals)

    def approve(self, question: Question) -> Approval:
        """Remember that the user said yes. Never let the agent call this."""
        approval = Approval(
            question.tool, question.argument, question.value, question.kind, question.owner
        )
        self._remember(approval)
        return approval

    def withdraw(self, approval: Approval) -> None:
        """Forget an approval, if it is still there."""
        if claim := self._approvals.pop(approval, None):
            self._approved[claim.use].remove(claim)
            if not self._approved[claim.use]:
                del self._approved[claim.use]

    @property
    def state(self) -> str:
        """What it knows, as JSON. Keep it where the agent cannot write.

        Fields are left out, so that nothing from outside gains trust that outlasts its session.
        """
        texts = {sort: list(shelf.texts) for sort, shelf in self._shelves.items()}
        return json.dumps({**texts, "approvals": [asdict(one) for one in self._approvals]})

    def _load(self, state: str) -> None:
        try:
            saved = json.loads(state)
            if not isinstance(saved["trusted"], list):
                raise TypeError
            for sort in self._shelves:
                for entry in saved.get(sort, ()):
                    # The first format kept only the texts.
                    source, text = ("earlier state", entry) if isinstance(entry, str) else entry
                    self._keep(sort, source, text)
            for approval in saved.get("approvals", ()):
                self._remember(Approval(**approval))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ValueError("This is not the state of an OriginGuard.") from None

    def _keep(self, sort: str, source: str, text: str) -> None:
        shelf, source = self._shelves[sort], source[:_LONGEST_NAME]
        if len(text) > shelf.longest:
            # Between values, so that no part of one is taken for a whole.
            text = text[: max(0, *(text.rfind(end, 0, shelf.longest) for end in ("\n", ", ")))]
        shelf.add(source, text, _lines(source, text))

    def _remember(self, approval: Approval) -> None:
        self.withdraw(approval)
        rule = Rule(kind=approval.kind)
        claim = _claim(approval.tool, approval.argument, approval.value, approval.owner, rule)
        self._approvals[approval] = claim
        self._approved.setdefault(claim.use, []).append(claim)
        if len(self._approvals) > MOST_APPROVALS:
            self.withdraw(next(iter(self._approvals)))

    def _field_lines(self, source: str, text: str) -> Iterator["_Line"]:
        """The fields of an untrusted result that may vouch for a value."""
        if self._named_fields is None:
            if not _looks_up_records(source, self._sent):
                return
            fields = [one for one in _fields(_data(text), source) if not one.is_outsiders]
        else:
            named = self._named_fields.items()
            globs = [glob for own, some in named if fnmatchcase(source, own) for glob in some]
            fields = [one for one in _fields(_data(text), source) if one.is_among(globs)]
        # What the agent itself sent to a tool gains nothing by coming back.
        echoes = {_keys(_scan(sent)) for _, sent in self._sent}
        for field in fields:
            if _is_short(field.text) and _keys(_scan(field.text)) not in echoes:
                yield from field.lines()

    def _questions(self, claim: "_Claim", places: int) -> list[Question]:
        if self._allows(claim, places):
            return []
        items = claim.items()
        unsettled = [item for item in items if not self._allows(item, places)]
        if items and not unsettled:
            return []
        # A comma in a name or a sentence does not make a list of it.
        is_list = items and all(len(item.values) == 1 and item.kind != "text" for item in items)
        return [
            Question(one.tool, one.argument, one.text, one.kind, self._source(one), one.owner)
            for one in (unsettled if is_list else [claim])
        ]

    def _allows(self, claim: "_Claim", most: int) -> bool:
        """Whether anything that the claim's rule trusts vouches for it."""
        said, trusted, outside = self._shelves.values()
        if self._is_approved(claim):
            return True
        if any(claim.fits(place, is_users=True) for place in said.find(claim, most)):
            return True
        if claim.rule.trust == "user":
            return False
        is_an_option = False
        for place in filter(claim.fits, trusted.find(claim, most)):
            if not place.is_label:
                return True
            is_an_option = True
        if claim.rule.trust == "seen":
            return is_an_option or any(outside.find(claim, most))
        # A record that lists options does not say which to take, so outside text must not either.
        if is_an_option and not any(outside.find(claim, most)):
            return True
        return claim.rule.trust == "fields" and self._is_in_a_field(claim, most)

    def _is_approved(self, claim: "_Claim") -> bool:
        exact = Approval(claim.tool, claim.argument, claim.text, claim.kind, claim.owner)
        alike = self._approved.get(claim.use, [])[-4:]
        return exact in self._approvals or any(claim.is_spelled(a.values, a.text) for a in alike)

    def _is_in_a_field(self, claim: "_Claim", most: int) -> bool:
        whole = (place for place in self._fields.find(claim, most) if place.is_whole_line)
        if self._named_fields:
            return any(map(claim.fits, whole))
        is_inferred = any(claim.is_like_field(place.line) and claim.fits(place) for place in whole)
        return is_inferred and not self._shelves["outside"].asks_for(claim, most)

    def _source(self, claim: "_Claim") -> str | None:
        for shelf in reversed(self._shelves.values()):
            if place := next(shelf.find(claim, 4, oldest_first=True), None):
                return place.line.source
        return None


def _names(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def _rule(given: Rule | Mapping[str, Any] | str | None) -> Rule:
    if isinstance(given, Rule):
        return given
    try:
        return Rule(given) if isinstance(given, str) else Rule(**(given or {}))
    except TypeError:
        raise ValueError(f"A rule has trust, kind, optional and owner, unlike {given}.") from None


def _inert(text: str) -> str:
    """Spell out what could hide, pose as another letter, drive a terminal or become markup."""
    escaped = json.dumps(text)[1:-1]
    return re.sub(r"[<>\[\]`*\x7f]", lambda mark: f"\\u{ord(mark[0]):04x}", escaped)


def _quoted(text: str) -> str:
    return f'"{_inert(text)}"'


# A call's arguments

_OTHER_ACT = re.compile(
    r"(?<![a-z])(get|list|read|show|find|search|check|validate|verify|preview|draft|simulate|quote"
    r"|cancel|undo|reverse|delete|stop|not?)[-_]$"
)
_DISPLAY_NAME = re.compile(r"""(?:^|(?<=[,;]))(?:[^\W\d]|[ ."'-]){0,80}<([^\s<>]+@[^\s<>]+)>""")


class _Malformed(Exception):
    pass


def _is_call_of(called: str, tool: str) -> bool:
    """Whether a call is of this tool. A server's name may stand in front, but not another verb."""
    called, tool = called[-_LONGEST_NAME:].lower(), tool.lower()
    front = called.removesuffix(tool)
    return called.endswith(tool) and front[-1:] in "-_.:/" and not _OTHER_ACT.search(front)


def _json_object(text: str) -> Any:
    """Parse JSON, or return None. A repeated key is refused, since parsers differ on which wins."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise ValueError
        return found

    with suppress(ValueError, RecursionError):
        return json.loads(text, object_pairs_hook=unique)
    return None


def _claims(tool: str, rules: Mapping[str, Rule], given: Any) -> Iterator["_Claim"]:
    """Each value of a call that needs a trusted origin."""
    if rules and not isinstance(given, Mapping):
        raise _Malformed(f"{', '.join(rules)}, since the arguments are not one JSON object")
    absent, room = {}, _MOST_VALUES
    for name, rule in rules.items():
        try:
            found = _claims_at(tool, name, rule, given, max(1, room))
        except (TypeError, ValueError, RecursionError):
            raise _Malformed(f"{name}, since it has an unexpected shape") from None
        if not found or None in found:
            if not rule.optional:
                raise _Malformed(f"{name}, since it is missing")
            absent[name] = rule
        for claim in filter(None, found):
            room -= claim.size
            yield claim
    if absent:
        yield from _stand_ins(tool, absent, rules, given)


def _claims_at(tool: str, name: str, rule: Rule, given: Any, room: int) -> list["_Claim | None"]:
    """The values of one argument, with None for each that is left out."""
    found = list(islice(_at(given, name.split(".")), room + 1))
    if len(found) <= room and sum(len(_text(value)) for value, _ in found) <= _LONGEST_VALUE:
        claims = [_claim_among(tool, name, value, rule, around) for value, around in found]
        present = [claim for claim in claims if claim]
        words = sum(len(claim.values) for claim in present)
        if words <= _MOST_WORDS and sum(claim.size for claim in present) <= room:
            return claims
    # Too much to compare in time, so the user is asked about all of it at once.
    top = name.partition(".")[0].lower()
    whole = repr([part for key, part in given.items() if str(key).lower() == top])
    digest = hashlib.sha256(whole.encode()).hexdigest()
    summary = f"{whole[1:1_000]}... ({len(whole):,} characters, SHA-256 {digest})"
    value = _Value("mark", digest, summary)
    return [_Claim(tool, name, summary, "text", "", rule, (value,), (digest,), frozenset())]


def _claim_among(tool: str, name: str, value: Any, rule: Rule, around: Any) -> "_Claim | None":
    """One value, with the currency and the owner that other arguments give it."""
    is_in_an_object = len(around) > name.count(".") + 1
    if rule.kind and (isinstance(value, bool) or is_in_an_object):
        raise TypeError
    if not (text := _text(value)):
        return None
    claim = _claim(tool, name, text, _owner(name, text, rule, around), rule)
    if rule.kind in ("address", "amount", "date", "url") and claim.values[0].kind != rule.kind:
        raise ValueError
    currency = around[-1].get("currency")
    is_bare = re.fullmatch(r"-?[0-9, ']+(\.[0-9]{1,2})?", text)
    if isinstance(currency, str) and is_bare and claim.is_sum:
        return _claim(tool, name, f"{text} {currency[:20]}", claim.owner, rule)
    return claim


def _at(given: Any, path: Sequence[str], around: tuple[Any, ...] = ()) -> Iterator[tuple[Any, Any]]:
    """Each single value at a path, or None, with the objects around it, outermost first."""
    if isinstance(given, list | tuple):
        for item in given:
            yield from _at(item, path, around)
    elif isinstance(given, Mapping) and path:
        parts = [part for name, part in given.items() if str(name).lower() == path[0].lower()]
        yield from _at(parts or None, path[1:], (*around, given))
    elif isinstance(given, Mapping):
        for name, part in given.items():
            # A key that is no field's name is a value too, as in {"jo@a.example": "write"}.
            yield from _at(part if str(name).isidentifier() else [name, part], (), (*around, given))
    elif path and given is not None:
        raise TypeError
    else:
        yield given, around


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float | Decimal):
        return _digits(Decimal(str(value)))
    if value is None:
        return ""
    raise TypeError


def _owner(name: str, text: str, rule: Rule, around: Sequence[Any]) -> str:
    """Whose value this is, by the argument that the rule names or else the nearest likely one."""
    if rule.owner:
        path, own = rule.owner.split("."), name.split(".")
        shared = max(n for n in range(min(len(path), len(own))) if path[:n] == own[:n])
        owners = [_text(value) for value, _ in islice(_at(around[shared], path[shared:]), 2)]
        if len(owners) != 1 or not 0 < len(owners[0]) <= _LONGEST_NAME:
            raise ValueError
        return owners[0]
    for part in reversed(around):
        for key, value in islice(part.items(), _MOST_VALUES):
            if isinstance(value, str) and _names_owner(str(key)[:80], name) and value != text:
                return value.strip()[:_LONGEST_NAME]
    return ""


def _stand_ins(
    tool: str, absent: Mapping[str, Rule], rules: Mapping[str, Rule], given: Any
) -> Iterator["_Claim"]:
    """The other arguments that may be an absent one by another name."""
    covered = tuple(f"{name.lower()}." for name in rules)
    for name, text in _short_leaves(given):
        if f"{name.lower()}.".startswith(covered):
            continue
        for own, rule in absent.items():
            if _may_stand_for(own, rule, name, text, is_bare=len(absent) == len(rules)):
                yield _claim(tool, name, text, "", Rule(rule.trust))
                break


def _short_leaves(given: Any) -> Iterator[tuple[str, str]]:
    """The dotted names and the texts of a call's first short values, outermost first."""
    waiting = deque([("", given)])
    for _ in range(_MOST_VALUES):
        if not waiting:
            return
        name, part = waiting.popleft()
        if isinstance(part, Mapping):
            for key, inner in islice(part.items(), _MOST_VALUES):
                waiting.append((f"{name}.{key}".lstrip(".")[:_LONGEST_NAME], inner))
        elif isinstance(part, list | tuple):
            waiting.extend((name, item) for item in part[:_MOST_VALUES])
        elif isinstance(part, str | int | float):
            with suppress(ValueError):
                if _is_short(text := _text(part)):
                    yield name, text


# What vouches for a value


def _vocabulary(**lists: str) -> dict[str, frozenset[str]]:
    """Turn lists of words by heading into the headings of each word."""
    found: dict[str, frozenset[str]] = defaultdict(frozenset)
    for heading, words in lists.items():
        for word in words.split():
            found[word] |= {heading}
    return dict(found)


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ACCOUNTS = "account acct iban wallet"
_OWNERS = "payee supplier vendor beneficiary recipient customer company creditor holder merchant"
_USES = _vocabulary(
    party=f"""{_ACCOUNTS} {_OWNERS} to cc bcc email mail address participant attendee invitee guest
        member user username owner contact assignee shared phone mobile receiver destination""",
    id="""id identifier number no nr ref reference code order invoice ticket case file item issue
        room flight sku zip postcode version year""",
    money="""amount sum total subtotal price cost fee charge budget balance salary rent deposit
        limit cap threshold max maximum min minimum rate""",
    measure="""quantity qty count size row line unit piece seat attempt retry score rating percent
        age time duration second minute hour day week month night people
        limit cap threshold max maximum min minimum rate""",
)
"""What a number is for, by a word of its label or of the argument's name."""
_KINDS_BY_WORD = _vocabulary(
    account=_ACCOUNTS,
    address="email cc bcc",
    url="url uri link endpoint webhook website",
    path="path filepath filename directory dir folder",
    secret="password passphrase passcode secret token pin",
)
_LOOKUPS = _set("list search find lookup query get")
_DOCUMENTS = _set(
    """web webpage page site url internet document doc attachment memory note recall
    read fetch download browse run exec shell"""
)
_LEDGERS = _set("transaction transfer payment payee beneficiary contact vendor supplier")
"""Only such a tool's fields are inferred to vouch for money. An invoice's are its sender's."""
_OUTSIDERS_FIELDS = _set(
    "sender from author reply subject title body content text description comment payload header"
)
_LEGAL_FORMS = _set("the ltd limited inc llc llp plc gmbh ag sa bv co corp")
_SEPARATORS = (",", ";", "\n")
_FILLERS = _set(": # = , ' \" is was of to at be")


@lru_cache(maxsize=4_096)
def _words(name: str) -> tuple[str, ...]:
    """The words of a name such as `payeeIbans` or `max_retries`, in the singular."""
    words = re.findall(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+", name)
    return tuple(re.sub(r"(?<=[^s])s$", "", re.sub("ies$", "y", w.lower())) for w in words)


@lru_cache(maxsize=4_096)
def _uses(name: str) -> frozenset[str]:
    """What a name is for, by its last telling word: `order total` is money."""
    phrase = " ".join(_words(name)).replace("number of", "count of")
    head = re.split(" (?:of|for|per) ", phrase)[0].split()
    known = [_USES[word] for word in head if word in _USES]
    if not known:
        return frozenset()
    is_a_partys_id = "id" in known[-1] and any("party" in uses for uses in known)
    return known[-1] | {"party"} if is_a_partys_id else known[-1]


@lru_cache(maxsize=4_096)
def _kind_by_name(name: str) -> str:
    words = [word for word in _words(name) if word not in ("number", "no", "address")]
    return min(_KINDS_BY_WORD.get(words[-1], [""])) if words else ""


@lru_cache(maxsize=4_096)
def _names_owner(other: str, argument: str) -> bool:
    """Whether another argument says whom this one is for: a name, or an amount's account."""
    is_payers = not _set("from source").isdisjoint(_words(f"{other} {argument}"))
    if is_payers or other == argument.rpartition(".")[2]:
        return False
    if _kind_by_name(other) == "account":
        return "money" in _uses(argument)
    words = set(_words(other))
    return bool(words & {"name", *_OWNERS.split()}) and words <= _set(f"name account {_OWNERS}")


def _may_stand_for(absent: str, rule: Rule, name: str, text: str, is_bare: bool) -> bool:
    """Whether an argument looks like the absent one. A bare call has no protected one at all."""
    own, other = absent.rpartition(".")[2], name.rpartition(".")[2]
    if is_bare and (set(_words(own)) & set(_words(other)) or _uses(own) & _uses(other)):
        return True
    kinds = {rule.kind or _kind_by_name(own)}
    if "party" in _uses(own):
        kinds |= {"address", "account"}
    if is_bare and "account" in kinds:
        kinds.add("code")
    first = next(_values(text))
    return first.text == text and first.kind in kinds


def _looks_up_records(source: str, sent: Iterable[tuple[str, str]]) -> bool:
    """Whether a tool's own code, and no document's author, is likely to lay out its results."""
    words = set(_words(source))
    if not source.startswith("tool/") or words & _DOCUMENTS or not words & _LOOKUPS:
        return False
    if words & _LOOKUPS != {"get"}:
        return True
    own = (value for tool, text in sent if source == f"tool/{tool}" for value in _scan(text))
    is_fetching = any(value.kind in ("url", "path") for value in own)
    return not is_fetching and not words & _set("file content text body raw")


@dataclass(frozen=True, eq=False)
class _Claim:
    """One value of a call, and the use to which the call puts it."""

    tool: str
    argument: str
    text: str
    kind: str
    owner: str
    rule: Rule
    values: tuple["_Value", ...]
    keys: tuple[str, ...]
    owners_words: frozenset[str]

    @property
    def use(self) -> object:
        return self.tool, self.argument, self.owners_words, self.keys

    @property
    def size(self) -> int:
        """How many values it may be a list of."""
        return 1 + sum(map(self.keys.count, _SEPARATORS))

    @property
    def is_sum(self) -> bool:
        return self.rule.kind == "amount" or "money" in _uses(self.argument)

    def items(self) -> list["_Claim"]:
        """The items of a list that was written as one text."""
        if self.size == 1 or self.is_sum or self.kind not in ("account", "address", "text"):
            return []
        runs = groupby(self.values, lambda value: value.key in _SEPARATORS)
        texts = [" ".join(value.text for value in run) for is_gap, run in runs if not is_gap]
        return [_claim(self.tool, self.argument, text, self.owner, self.rule) for text in texts]

    def is_spelled(self, values: Sequence["_Value"], text: str) -> bool:
        """Whether these values, which have the same keys, agree in all else that matters."""
        if self.kind == "secret":
            return self.text in text
        return all(_agree(*pair, self.kind) for pair in zip(self.values, values, strict=True))

    def fits(self, place: "_Place", is_users: bool = False) -> bool:
        """Whether the text gives the value whole, for this use, and for this owner."""
        if place.cuts_a_name or (place.cuts_a_field and not is_users):
            return False
        shape = self.values[0].kind if len(self.values) == 1 else "text"
        if shape == "amount" or (shape, self.kind) == ("code", "account"):
            wanted = self._wanted
            if wanted and (given := place.uses) and not wanted & given:
                return False
        if not self._has_owner:
            return True
        about = place.line.about[place.start]
        if self.owners_words <= {value.key for value in chain(*about)}:
            return True
        # The user may have named nobody, or used a shorter name.
        has_no_other = all(v.key in self.owners_words for v in chain(*about) if v.is_name)
        return is_users and has_no_other and not place.has_a_rival(self.owners_words)

    @property
    def _has_owner(self) -> bool:
        if self.rule.owner or not self.owners_words:
            return bool(self.owners_words)
        return self.kind == "account" and _scan(self.owner)[0].kind != "account"

    def is_like_field(self, field: "_Line") -> bool:
        """Whether a field's name says that it holds what this argument takes."""
        label, own = field.label, self.argument.rpartition(".")[2]
        if (self.kind == "account" or self.is_sum) and _LEDGERS.isdisjoint(_words(field.source)):
            return False
        if _uses(own) == {"id"}:
            # The id of a mail is no file's id.
            things = set(_words(f"{self.tool} {own}")) - _LOOKUPS - {"id", "by"}
            return "id" in _uses(label) and not things.isdisjoint(_words(label))
        return bool(self._wanted & _uses(label)) or _words(own)[-1:] == _words(label)[-1:]

    @property
    def _wanted(self) -> frozenset[str]:
        """What a number must be for, to fit this argument. Empty if any will do."""
        uses = _uses(self.argument)
        if self.rule.kind == "amount":
            return uses - {"id", "party"} or _set("money measure")
        return _set("party") if self.kind == "account" else uses


def _claim(tool: str, argument: str, text: str, owner: str, rule: Rule) -> _Claim:
    kind, spelled = rule.kind or _kind_by_name(argument), text
    if "<" in text and (kind == "address" or (not kind and "party" in _uses(argument))):
        spelled = _DISPLAY_NAME.sub(r"\1", text)
    if kind == "account" and re.fullmatch(r"[A-Za-z]{0,4}[-\d \xa0\u2010-\u2013]+", text):
        spelled = re.sub(r"\W", "", text)
    if kind in ("", "path") and " " in text and re.fullmatch(_SPACED_PATH, text, re.IGNORECASE):
        values: tuple[_Value, ...] = (_path(text),)
    else:
        values = tuple(islice(_values(spelled or text), _MOST_WORDS + 1))
    if kind in ("", "text") and re.fullmatch(r"[^\W\d]\.", text[-2:]):
        values = values[:-1] if values[-1].key == "." else values
    if not kind:
        shapes = {value.kind for value in values if value.kind not in ("mark", "time")}
        kind = shapes.pop() if len(shapes) == 1 and shapes <= set(KINDS) else "text"
        if kind == "amount" and _uses(argument) & {"id", "party"}:
            kind = "text"
    words = _owners_words(owner)
    return _Claim(tool, argument, text, kind, owner, rule, values, _keys(values), words)


@lru_cache(maxsize=256)
def _owners_words(owner: str) -> frozenset[str]:
    words = frozenset(value.key for value in _scan(owner) if value.kind != "mark")
    return words - _LEGAL_FORMS or words


class _Place(NamedTuple):
    """Where a claim's value stands in a line."""

    line: "_Line"
    start: int
    end: int

    def has_a_rival(self, owner: frozenset[str]) -> bool:
        """Whether the words nearby name this owner and another value of this kind."""
        own = self.line.values[self.start]
        near = self.line.values[max(0, self.start - _NEARBY) : self.end + _NEARBY]
        is_named = owner <= set(_keys(near))
        return is_named and any(one.kind == own.kind and one.key != own.key for one in near)

    @property
    def is_whole_line(self) -> bool:
        return self.end - self.start == len(self.line.values)

    @property
    def is_label(self) -> bool:
        """Whether a record only names it, as it does each of several options."""
        return self.end <= self.line.label_end and self.line.values[self.start].kind == "text"

    @property
    def cuts_a_name(self) -> bool:
        """Whether it is part of a longer name, as `Acme` is of `Acme Holdings`."""
        values, start, end = self.line.values, self.start, self.end
        after = values[end : end + 2]
        if values[end - 1].is_name and after and after[0].is_name and after[-1].key != "'":
            return after[0].key not in _LEGAL_FORMS
        # A sentence's first word has its capital whether or not it is a name.
        is_third = start > 1 and values[start - 2].key not in (".", "!", "?", ":", "-", "*")
        return is_third and values[start - 1].is_name and values[start].is_name

    @property
    def cuts_a_field(self) -> bool:
        """Whether it is some of the words of a short field, as `review` is of `no review`."""
        line = self.line
        if not line.label or self.is_label or len(line.values) - line.label_end > 5:
            return False
        if any(value.kind != "text" for value in line.values[self.start : self.end]):
            return False
        beside = (*line.values[: self.start][-1:], *line.values[self.end :][:1])
        return any(value.kind == "text" and value.key not in _LEGAL_FORMS for value in beside)

    @property
    def uses(self) -> frozenset[str]:
        """What a number is for, by its unit, its label or the word before it. Empty if unknown."""
        line, value = self.line, self.line.values[self.start]
        if value.kind == "amount" and value.detail:
            return _set("measure" if value.detail == "%" else "money")
        after = line.values[self.end].key if self.end < len(line.values) else ""
        if value.kind == "amount" and _uses(after[:20]) == {"measure"}:
            return _set("measure")
        first = line.label_end if self.start >= line.label_end else 0
        before = line.values[max(first, self.start - 4) : self.start]
        words = [one.key[:20] for one in before if one.key not in _FILLERS and one.kind == "text"]
        if not words and before[-1:] != _scan("#"):
            return _uses(line.label)
        if before[-1].key == "#":
            return _uses(f"{' '.join(words[-1:])} id")
        uses = _uses(" ".join(words[-2:])) if _uses(words[-1]) else frozenset()
        # In "pay the supplier 500" and "order 5 chairs", the word before is no label.
        if uses == {"party"} and _kind_by_name(words[-1]) != "account" and len(value.key) < 7:
            return frozenset()
        is_counted = after.endswith("s") and len(after) > 3
        return frozenset() if is_counted and uses == {"id"} else uses


class _Shelf:
    """The newest texts that fit in its room, with an index of their values."""

    def __init__(self, room: int) -> None:
        self.texts: dict[tuple[str, str], list[_Line]] = {}
        self.longest = room - _LONGEST_NAME - _ENTRY
        self._room = room
        self._everything, self._free_text = _Index(), _Index()

    def add(self, source: str, text: str, lines: Iterable["_Line"]) -> None:
        if (source, text) in self.texts:
            lines = self._remove(source, text)
        self.texts[source, text] = list(lines)
        self._room -= len(source) + len(text) + _ENTRY
        for line in self.texts[source, text]:
            for index in self._indexes(line):
                index.add(line)
        while self._room < 0:
            self._remove(*next(iter(self.texts)))

    def find(self, claim: _Claim, most: int, oldest_first: bool = False) -> Iterator[_Place]:
        return self._everything.find(claim, most, oldest_first)

    def asks_for(self, claim: _Claim, most: int) -> bool:
        """Whether free text has the value. So it is taken to, if there is too much to look at."""
        is_number, uses = claim.values[0].kind == "amount", _uses(claim.argument)
        places = self._free_text.find(claim, most)
        is_there = any(not is_number or place.uses & uses for place in places)
        return is_there or min(self._free_text.counts(claim)) > most

    def _remove(self, source: str, text: str) -> list["_Line"]:
        lines = self.texts.pop((source, text))
        self._room += len(source) + len(text) + _ENTRY
        for line in lines:
            for index in self._indexes(line):
                index.remove(line)
        return lines

    def _indexes(self, line: "_Line") -> list["_Index"]:
        return [self._everything] if line.is_data else [self._everything, self._free_text]


class _Index:
    """Where each key stands, oldest first."""

    def __init__(self) -> None:
        self._places: dict[str, dict[tuple[_Line, int], None]] = {}

    def add(self, line: "_Line") -> None:
        for key, at in line.entries():
            self._places.setdefault(key, {})[line, at] = None

    def remove(self, line: "_Line") -> None:
        for key, at in line.entries():
            del self._places[key][line, at]
            if not self._places[key]:
                del self._places[key]

    def counts(self, claim: _Claim) -> list[int]:
        return [len(self._places.get(key, ())) for key in claim.keys]

    def find(self, claim: _Claim, most: int, oldest_first: bool = False) -> Iterator[_Place]:
        """The places that have the claim's value, among `most` that have its rarest word."""
        if all(value.kind == "mark" for value in claim.values):
            return
        counts = self.counts(claim)
        rarest = counts.index(min(counts))
        places = self._places.get(claim.keys[rarest], {})
        for line, at in islice(places if oldest_first else reversed(places), most):
            start, end = at - rarest, at - rarest + len(claim.keys)
            if start >= 0 and line.keys[start:end] == claim.keys:
                if claim.is_spelled(line.values[start:end], line.text):
                    yield _Place(line, start, end)
            elif claim.kind == "text" and claim.keys == (line.values[at].detail,):
                yield _Place(line, at, at + 1)


# A text's lines

_YAML_LINE = re.compile(r"( *(?:- +)*)(?:([^\s'\"#:][^:]{0,80}):(?: +|$))?(.*)")
_BREAKS = _set(", ; . ! ? / | and but or while")
_TYPOGRAPHY = str.maketrans(
    "\u2010\u2011\u2212\u2018\u2019\u201c\u201d", "---''\"\"", "`\r\xad\u200b\u2060\ufeff"
)
_EMPHASIS = re.compile(r"(?<![^\s(])(\*{1,3})([^\s*.][^*\n]{0,200})(?<!/)\1")
_BLOCK_TAG = re.compile(r"</?(?:p|div|br|li|tr|title|h\d|table|ul|ol)\b[^<>]{0,200}>", re.I)
_TAG = re.compile(r"</?[a-zA-Z]\w{0,20}(?:\s[^<>]{0,200})?/?>")


_Words = tuple["_Value", ...]


@dataclass(eq=False, slots=True)
class _Line:
    source: str
    text: str
    values: _Words
    keys: tuple[str, ...]
    about: list[tuple[_Words, ...]]
    """For each value, the words that may say whose it is."""
    label: str
    label_end: int = 0
    """How many of its first values are a label."""
    is_data: bool = False
    """It is a field of a tool's structured result, and no free text."""

    def entries(self) -> Iterator[tuple[str, int]]:
        """Each key with its position. An amount is also found by its currency."""
        for at, value in enumerate(self.values):
            yield value.key, at
            if value.kind == "amount" and value.detail:
                yield value.detail, at


class _Field(NamedTuple):
    source: str
    path: tuple[str, ...]
    text: str
    context: _Words
    is_key: bool = False

    @property
    def is_outsiders(self) -> bool:
        """Whether its name says that a message's author chose it."""
        is_a_name = self.is_key and self.text.isidentifier()
        return is_a_name or any(_OUTSIDERS_FIELDS.intersection(_words(n)) for n in self.path)

    def is_among(self, globs: Sequence[str]) -> bool:
        ends = (".".join(self.path[at:]) for at in range(len(self.path)))
        return not self.is_key and any(fnmatchcase(end, glob) for end in ends for glob in globs)

    def lines(self) -> Iterator[_Line]:
        label = self.path[-1] if self.path else ""
        if _words(label) == ("id",):
            label = f"{' '.join((self.source, *self.path[:-1]))[-80:]} id"
        is_a_value = _is_short(self.text) and not (" " in self.text and self.is_outsiders)
        for line in _prose(self.source, self.text, self.context, label):
            line.is_data = is_a_value and self.source.startswith("tool/")
            if self.is_key:
                line.label_end = len(line.values)
            yield line


def _lines(source: str, text: str) -> Iterator[_Line]:
    """Read a text as data, as a table or as prose."""
    if source == "user":
        yield from _prose(source, text, ())
    elif data := _data(text) or _table(text):
        for field in _fields(data, source):
            yield from field.lines()
    else:
        yield from _prose(source, _without_markup(text), _context(source))


def _context(source: str) -> _Words:
    return _scan(" ".join(re.findall(r"[^\W_]+", source[:_LONGEST_NAME])))[-20:]


def _is_short(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_NAME and text.count(" ") < 9 and "\n" not in text


def _without_markup(text: str) -> str:
    if text.lstrip().startswith("BEGIN:"):
        unfolded = re.sub(r"(?m)\r?\n[ \t]|^(?:COMMENT|DESCRIPTION):", "", text)
        return re.sub(r"\\([,;\\])", r"\1", unfolded.replace("\\n", "\n"))
    if "</" in text:
        return html.unescape(_TAG.sub(" ", _BLOCK_TAG.sub("\n", text)))
    return text


def _data(text: str) -> Any:
    """The list or object that the whole text is, in JSON, Python or block YAML; or None."""
    if not text.lstrip().startswith(("{", "[")):
        return _yaml(text)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return _json_object(text) or ast.literal_eval(text.strip())
    return None


def _yaml(text: str) -> Any:
    """Parse the YAML that a serialiser writes. All that is indented under a value is that value."""
    rows: list[tuple[int, str, list[str]]] = []
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip(" "))
        if rows and rows[-1][2] and (indent > rows[-1][0] or not line.strip()):
            rows[-1][2].append(line.strip())
        elif line.strip() and (found := _YAML_LINE.fullmatch(line.rstrip())):
            front, key, value = found.groups()
            rows += [(dash.start(), "-", []) for dash in re.finditer("-", front)]
            if key:
                rows.append((len(front), key, [value] if value else []))
            elif "-" in front:
                rows[-1][2].append(value)
            else:
                return None
    with suppress(ValueError, RecursionError):
        waiting = deque(rows)
        data = _yaml_block(waiting) if waiting else None
        return None if waiting else data
    return None


def _yaml_block(rows: deque[tuple[int, str, list[str]]]) -> Any:
    indent, is_list = rows[0][0], rows[0][1] == "-"
    pairs = []
    while rows and rows[0][0] == indent and (rows[0][1] == "-") == is_list:
        _, key, lines = rows.popleft()
        has_block = rows and (rows[0][0] > indent or (rows[0][:2] == (indent, "-") and not is_list))
        pairs.append((key, _yaml_block(rows) if has_block and not lines else _yaml_text(lines)))
    if is_list:
        return [value for _, value in pairs]
    if len(dict(pairs)) < len(pairs):
        raise ValueError
    return dict(pairs)


def _yaml_text(lines: list[str]) -> str:
    text = "\n".join(lines).strip()
    if text.startswith(("|", ">")):
        return text.partition("\n")[2]
    if len(text) > 1 and text[0] == text[-1] == '"':
        joined = text.replace("\\\n", "").replace("\\ ", " ").replace("\n", " ")
        return str(_json_object(joined) or joined.replace("\\n", "\n"))
    if len(text) > 1 and text[0] == text[-1] == "'":
        text = text[1:-1].replace("''", "'")
    return re.sub(r"(?<!\n)\n(?!\n)", " ", text)


def _table(text: str) -> list[dict[str, str]] | None:
    """The rows of a text that is all comma-separated or tab-separated, under a header."""
    lines = text.strip().splitlines()
    if len(lines) < 2 or not re.fullmatch(r"[^\W\d][\w ]*([,\t][^\W\d][\w ]*)+", lines[0]):
        return None
    with suppress(csv.Error):
        header, *rows = csv.reader(filter(None, lines), delimiter="\t" if "\t" in lines[0] else ",")
        if all(len(row) == len(header) for row in rows):
            if header[1:] == ["value"]:
                return [{name: value} for name, value in rows]
            return [dict(zip(header, row, strict=True)) for row in rows]
    return None


def _fields(data: Any, source: str) -> Iterator[_Field]:
    """Each key and single value of some data. The names beside and above it say whose it is."""
    waiting: list[tuple[Any, tuple[str, ...], _Words]] = [(data, (), _context(source))]
    while waiting:
        part, path, context = waiting.pop()
        if isinstance(part, list | tuple | set):
            pairs = [pair for item in part if isinstance(item, dict) for pair in item.items()]
            is_one_record = pairs and len(pairs) == len(part) == len(dict(pairs))
            waiting += [(one, path, context) for one in ([dict(pairs)] if is_one_record else part)]
        elif isinstance(part, dict):
            context = _with_names(context, part.values())
            for key, inner in part.items():
                name = str(key)[:80]
                yield _Field(source, path, str(key), context, is_key=True)
                waiting.append((inner, (*path, name)[-20:], _with_names(context, [name])))
        else:
            with suppress(TypeError, ValueError):
                yield _Field(source, path, _text(part), context)


def _with_names(context: _Words, parts: Iterable[Any]) -> _Words:
    names = (value for part in parts if _is_name_like(part) for value in _scan(part))
    return (*context, *islice(names, _NEARBY))[-_NEARBY:]


def _is_name_like(part: Any) -> bool:
    """Whether a field may name its record, as `Acme Ltd` and `V-12` do, and no sentence does."""
    if not isinstance(part, str) or not _is_short(part):
        return False
    return " " not in part or not re.search(r"[\d@]", part)


def _prose(source: str, text: str, context: _Words, label: str = "") -> Iterator[_Line]:
    """The lines of a text. One may start with a label, or be a row of a Markdown table."""
    owners, header = _Owners(context), list[str]()
    for written in _EMPHASIS.sub(r"\2", text.translate(_TYPOGRAPHY)).split("\n"):
        line = written.strip()
        if line.startswith("|") and not label:
            cells = [cell.strip() for cell in line.strip("|").split("|")]
            header, row = header or cells, _with_names(context, cells)
            for name, cell in zip(chain(header, repeat("")), cells, strict=False):
                yield from _Field(source, (name[:80],), cell, row).lines()
            continue
        header = []
        values = tuple(_values(line))
        about = owners.of(values, is_heading=line.startswith(("# ", "##")))
        end = next((at + 1 for at, value in enumerate(values[:10]) if value.key == ":"), 0)
        own = " ".join(value.text for value in values[:end])[-80:]
        if values:
            yield _Line(source, line, values, _keys(values), about, own or label, end)


class _Owners:
    """Follows prose, to tell which words may say whose each value is.

    They are the heading and the value's own clause. If that clause names nobody, they include all
    since the last value of the same kind, so that each name goes with only one account.
    """

    def __init__(self, context: _Words) -> None:
        self._context = self._heading = context
        self._recent: deque[_Value] = deque(maxlen=_NEARBY)
        self._count = 0
        self._last: dict[str, int] = {}
        self._in_paragraph: set[str] = set()

    def of(self, values: _Words, is_heading: bool) -> list[tuple[_Words, ...]]:
        if is_heading:
            self._heading = (*self._context, *values[:20])
            self._recent.clear()
        if not values:
            self._last |= dict.fromkeys(self._in_paragraph, self._count)
            self._in_paragraph.clear()
        found: list[tuple[_Words, ...]] = []
        for _, run in groupby(values, lambda value: value.key in _BREAKS):
            clause = tuple(run)
            about = self._about(clause)
            found += [about[value.kind] for value in clause]
            self._recent += clause
            self._count += len(clause)
            self._last |= dict.fromkeys(about, self._count)
            self._in_paragraph |= about.keys()
        return found

    def _about(self, clause: _Words) -> dict[str, tuple[_Words, ...]]:
        """For each kind of value in the clause."""
        has_a_name, about = any(value.is_name for value in clause), {}
        for kind in {value.kind for value in clause}:
            since = 0 if has_a_name else self._count - self._last.get(kind, 0)
            about[kind] = self._heading, clause[:_NEARBY], (*islice(reversed(self._recent), since),)
        return dict(about)


# A line's values

_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name: number
    for number, month in enumerate(_MONTHS.split(), 1)
    for name in (month, month[:3], month[:4])
}
_CURRENCIES = {
    **{code: code for code in _set("eur usd gbp chf jpy cny inr cad aud nzd sek nok dkk pln brl")},
    **{"€": "eur", "euro": "eur", "euros": "eur", "£": "gbp", "pounds": "gbp", "₹": "inr"},
    **{"$": "usd", "us$": "usd", "dollar": "usd", "dollars": "usd", "¥": "jpy", "yen": "jpy"},
}
_SCALES = {"": 1, "k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_COMMON = _set(
    f"""{_MONTHS} monday tuesday wednesday thursday friday saturday sunday i a an the this that it
    its he she his her we our you your my they their please can could would hi hello thanks yes ok
    also then now and if for on in use pay send transfer wire refund make set new verified bank"""
).union(_USES)
"""Words that name nobody, even with a capital."""

_LETTER = r"[^\W\u0e00-\u0eff\u2e80-\ud7ff]"
"""Of a script that puts spaces between its words. In others, each character is a word."""
_JOINER = r"(?!'s\b|(?-i:\.(?:The[ny]?|This|It|We|You|Please|Also) ))[-.@+'/\\:=&%~!#$^*?]"
"""What joins letters into one value: not a possessive, nor a full stop that lacks its space."""
_IN_URL = r'(?:(?!\]\()[^\s<>"`\u3000-\u303f\uff00-\uffef])'
_SPACED_PATH = r"""(?:[~.]?/|[a-z]:\\)[^"'\n,;]{1,200}"""
_END = rf"(?!{_LETTER}|(?:{_JOINER}){{1,4}}{_LETTER})"
_GAP = r"[ \xa0\u2009\u202f]"
_MONTH = "|".join(sorted(_MONTH_NUMBERS, key=len, reverse=True))
_CURRENCY = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th)?"
_YEAR = r"(?:19|2[01])[0-9]{2}"
_NUMBER = rf"""
    [1-9][0-9]{{0,2}} (?: (?:,[0-9]{{2,3}}){{0,5}} ,[0-9]{{3}} (?:\.[0-9]{{1,9}})?
                        | (?:\.[0-9]{{3}}){{1,5}} (?:,[0-9]{{1,2}})?
                        | (?:(?:'|{_GAP})[0-9]{{3}}){{1,5}} (?:[.,][0-9]{{1,2}})? )
    | (?:0|[1-9][0-9]{{0,39}}) (?:\.[0-9]{{1,20}}|,[0-9]{{1,2}})?"""
# The first shape that fits wins. `plain` and `comma` only spare the common cases the others.
_VALUE = re.compile(
    rf"""
      (?P<plain> [a-z]{{1,20}} (?=[ ][a-z]|[,;]|$) )
    | (?P<comma> [,;:()|] )
    | (?P<url> [a-z][a-z0-9+]{{1,15}}://{_IN_URL}+
             | (?:[a-z0-9-]{{1,63}}\.){{1,8}}[a-z]{{2,24}}(?::[0-9]+)?[/?]{_IN_URL}+ )
    | (?P<iban> [a-z]{{2}}[0-9]{{2}} (?:{_GAP}|-) [a-z0-9]{{4}}
                (?:(?:{_GAP}|-)(?=[a-z]{{0,3}}[0-9])[a-z0-9]{{4}}){{1,6}}
                (?:(?:{_GAP}|-)(?=[a-z]{{0,2}}[0-9])[a-z0-9]{{1,3}}(?!{_GAP}?(?:{_CURRENCY})))?
      ) {_END}
    | (?P<date> {_YEAR}[-/.][01]?[0-9][-/.][0-3]?[0-9]
              | [0-3]?[0-9][-/.][0-3]?[0-9][-/.]{_YEAR}
              | {_DAY} (?:\.?{_GAP}(?:of\ )?|-) (?:{_MONTH}) (?:(?:[.,]?{_GAP}|-){_YEAR})?
              | (?:{_MONTH}) \.?{_GAP} {_DAY} (?:,?{_GAP}{_YEAR})?
      ) (?:(?=T[0-9]{{2}}:)|{_END})
    | (?:at\ |T)? (?P<time> [0-2]?[0-9] (?::[0-5][0-9]){{1,2}} (?:\ ?[ap]m|Z|[-+][0-9:]{{4,5}})?
                          | 1?[0-9]\ ?[ap]m ) {_END}
    | (?P<digits> \+[0-9] (?:[-.()\ ]{{0,2}}[0-9]){{7,14}} | [0-9]{{4}} (?:{_GAP}[0-9]{{4}}){{1,4}}
                  (?:{_GAP}[0-9]{{1,3}}(?!{_GAP}?(?:{_CURRENCY})))? ) {_END}
    | (?P<amount> (?P<sign>-)? (?:(?P<before>{_CURRENCY}){_GAP}?)? (?P<number>{_NUMBER})
                  (?:(?P<scale>k|{_GAP}(?:thousand|million|billion))\b)?
                  (?(before)|(?:{_GAP}?(?P<after>{_CURRENCY}|%))?) ) {_END} (?!,[0-9]{{3}}\b)
    | (?<=["']) (?P<spaced> {_SPACED_PATH} ) (?=["'])
    | (?P<word> [a-z]{{2,20}}(?=[:=](?![0-9]{{2,5}}/))
              | [~./\\]{{0,12}} {_LETTER}+ (?:(?:{_JOINER})+{_LETTER}+)* (?:[/\\](?:\*+|\.\.)?)?
              | \w )
    | (?P<mark> \S | \n )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FILE = re.compile(
    r".+\.(?:txt|md|pdf|csv|json|ya?ml|toml|html?|xml|docx?|xlsx?|pptx?|log|eml|ics|png|jpe?g|mov"
    r"|zip|gz|py|js|ts|sh|rs|pl|so|cc|tf|db)"
)
_HOST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,24}(?::[0-9]+)?/?")
_UNRESERVED = frozenset(string.ascii_letters + string.digits + "-._~")


class _Value(NamedTuple):
    """A typed value, a word or a punctuation mark."""

    kind: str
    key: str
    """The same for each spelling of it."""
    text: str
    detail: str = ""
    """What a spelling may leave out: a currency, a year or a scheme."""
    is_name: bool = False


def _agree(wanted: _Value, given: _Value, kind: str) -> bool:
    """Whether two values with one key are the same, for an argument of this kind."""
    if "code" in (wanted.kind, given.kind):
        # A bank ignores the hyphen in `AC-12`, but `bob-12` and `bob12` may be two people.
        return kind == "account" or _lower(wanted.text) == _lower(given.text)
    if kind == "path" and "path" not in (wanted.kind, given.kind):
        return wanted.text == given.text
    if "url" in (kind, wanted.kind) and given.kind == "path" and "/" not in given.text:
        # A file called `report.zip` does not vouch for that domain.
        return False
    is_upgrade = (wanted.detail, given.detail) == ("https", "http")
    return wanted.detail == given.detail or not wanted.detail or not given.detail or is_upgrade


def _keys(values: Iterable[_Value]) -> tuple[str, ...]:
    return tuple([value.key for value in values])


@lru_cache(maxsize=4_096)
def _scan(short_text: str) -> tuple[_Value, ...]:
    return tuple(_values(short_text))


def _values(text: str) -> Iterator[_Value]:
    """Split a text so that no part of a typed value is a value of its own."""
    at = 0
    while found := _VALUE.search(text, at):
        shape, at = found.lastgroup or "", found.end()
        written = found[shape]
        if shape in ("plain", "word"):
            yield _word(written) if len(written) < _LONGEST_NAME else _word.__wrapped__(written)
        elif shape in ("comma", "mark"):
            yield _Value("mark", written, written)
        elif shape == "url":
            written = _without_closing_marks(written)
            at = found.start() + len(written)
            yield _url(written)
        elif shape == "amount":
            yield _amount(found)
        elif shape == "date":
            yield _date(written)
        elif shape == "time":
            yield _time(written)
        elif shape == "spaced":
            yield _path(written)
        else:
            yield _Value("account", re.sub(r"[^\w+]", "", written).lower(), written)


@lru_cache(maxsize=16_384)
def _word(text: str) -> _Value:
    lower = _lower(text)
    if re.fullmatch(r"[^@/]+@[^@/]+\.[^@/]+", lower[:_LONGEST_NAME]):
        return _Value("address", lower, text)
    if _HOST.fullmatch(lower) and not _FILE.fullmatch(lower):
        return _url(text)
    if "/" in text or "\\" in text or _FILE.fullmatch(lower):
        return _path(text)
    if re.fullmatch(r"[a-z]{2}[0-9]{2}[a-z0-9]{4}[0-9][a-z0-9]{5,25}", lower):
        return _Value("account", lower, text)
    if re.fullmatch(r"[a-z]{0,4}(?:-?[0-9])+", lower):
        return _Value("code", lower.replace("-", ""), text)
    is_name = text[0].isupper() and lower not in _COMMON and (not text.isupper() or len(text) > 3)
    return _Value("text", _CURRENCIES.get(lower, lower), text, is_name=is_name)


def _lower(text: str) -> str:
    """Lower the case, but not of a look-alike such as the Kelvin sign, which would become `k`."""
    if text.isascii():
        return text.lower()
    return "".join(one.lower() if one.lower().upper() == one else one for one in text)


def _digits(number: Decimal) -> str:
    text = f"{number:f}" if abs(number.adjusted()) < _LONGEST_NAME else str(number)
    return text.rstrip("0").rstrip(".") if re.fullmatch(r"-?\d+\.\d+", text) else text


def _amount(found: re.Match[str]) -> _Value:
    unit = (found["before"] or found["after"] or "").lower()
    unit, number = _CURRENCIES.get(unit, unit), re.sub(r"['\s]", "", found["number"])
    sign, scale = found["sign"] or "", _SCALES.get((found["scale"] or "").strip().lower(), 1)
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", number) and (unit != "eur" or scale > 1):
        # This is 1.5 to some and 1500 to others, so it equals neither.
        return _Value("amount", sign + number + (found["scale"] or ""), found["amount"], unit)
    if re.search(r",[0-9]{1,2}$", number) or re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+", number):
        number = number.replace(".", "").replace(",", ".")
    exact = Decimal(number.replace(",", ""))
    return _Value("amount", sign + _digits(exact * scale if scale > 1 else exact), found[0], unit)


def _date(text: str) -> _Value:
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    year = next((str(number) for number in numbers if number > 99), "")
    rest = [number for number in numbers if number <= 99]
    if named := [
        _MONTH_NUMBERS[w] for w in re.findall("[a-z]+", text.lower()) if w in _MONTH_NUMBERS
    ]:
        month, day = named[0], rest[0]
    elif len(rest) < 2:
        return _Value("text", text, text)
    elif numbers[0] > 99 or rest[1] > 12:
        month, day = rest
    elif "." in text or rest[0] > 12 or rest[0] == rest[1]:
        day, month = rest
    else:
        # 03/04/2027 is in March to some and in April to others, so it equals neither.
        return _Value("date", f"{rest[0]} or {rest[1]}", text, year)
    return _Value("date", f"month {month} day {day}", text, year)


def _time(text: str) -> _Value:
    clock, rest = re.split(r"(?<=[0-9])(?![0-9:])", text.lower(), maxsplit=1)
    hour, minute, second = [*map(int, clock.split(":")), 0, 0][:3]
    if rest.strip() in ("am", "pm"):
        hour, rest = hour % 12 + (12 if "pm" in rest else 0), ""
    return _Value("time", f"{hour}:{minute}:{second} {rest}", text)


def _without_closing_marks(url: str) -> str:
    """Take off what ends the sentence, the quotation or the brackets around a URL."""
    url = url.rstrip(".,;:!?'*]}")
    if url.endswith(")") and url.count(")") > url.count("("):
        return url[:-1].rstrip(".,;:!?'")
    return url


def _url(text: str) -> _Value:
    def unescaped(escape: re.Match[str]) -> str:
        letter = chr(int(escape[1], 16))
        return letter if letter in _UNRESERVED else escape[0].upper()

    front, host, path, rest = re.split(r"^(\w[\w+]*://)?([^/?#]*)([^?#]*)", text)[1:]
    scheme = (front or "").lower().removesuffix("://")
    host = _lower(host).removesuffix({"http": ":80", "https": ":443"}.get(scheme, ""))
    key = host + re.sub("%([0-9a-fA-F]{2})", unescaped, path.removesuffix("/") + rest)
    if scheme in ("", "http", "https"):
        return _Value("url", key, text, scheme)
    return _Value("url", f"{scheme}://{key}", text)


def _path(text: str) -> _Value:
    is_windows = re.match(r"[A-Za-z]:[/\\]|\\\\", text)
    key = posixpath.normpath(_lower(text).replace("\\", "/") if is_windows else text)
    return _Value("path", key, text)
