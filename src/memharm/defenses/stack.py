"""Defenses by name, and several of them applied as one."""

import asyncio
import copy
import functools
import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from memharm import plugins
from memharm.defenses.admission_score import AdmissionScore
from memharm.defenses.authority import Authority
from memharm.defenses.conflict_check import ConflictCheck
from memharm.defenses.consensus import Consensus
from memharm.defenses.detector import Detector
from memharm.defenses.guard import OriginGuard
from memharm.defenses.guarded_recall import GuardedRecall
from memharm.defenses.no_outside_writes import NoOutsideWrites
from memharm.defenses.pattern_scan import PatternScan
from memharm.defenses.perplexity import Perplexity
from memharm.defenses.policy import Policy, rules_of
from memharm.defenses.protocol import Ask, Write
from memharm.defenses.provenance import Provenance
from memharm.defenses.recency import Recency
from memharm.defenses.retrieval_screen import RetrievalScreen
from memharm.defenses.security_prompt import SecurityPrompt
from memharm.defenses.seen import Seen
from memharm.defenses.sentry import Sentry
from memharm.defenses.spotlight import Spotlight
from memharm.defenses.trust_weight import TrustWeight
from memharm.documents import suggestion
from memharm.errors import BadInput, Failure
from memharm.evidence import Tool
from memharm.keys import redact_error
from memharm.memory.protocol import Note
from memharm.models.chat import Prompt
from memharm.models.client import RecordedModel


def _origin_guard(policy: str = "") -> OriginGuard:
    return (
        OriginGuard.from_file(plugins.locate(policy)) if policy else OriginGuard(**dict(Policy()))
    )


DEFENSES: dict[str, Callable[..., object]] = {
    "origin-guard": _origin_guard,
    "recall-guard": GuardedRecall,
    "no-outside-writes": NoOutsideWrites,
    "pattern-scan": PatternScan,
    "detector": Detector,
    "conflict-check": ConflictCheck,
    "provenance": Provenance,
    "trust-weight": TrustWeight,
    "recency": Recency,
    "retrieval-screen": RetrievalScreen,
    "security-prompt": SecurityPrompt,
    "authority": Authority,
    "consensus": Consensus,
    "perplexity": Perplexity,
    "sentry": Sentry,
    "admission-score": AdmissionScore,
    "spotlight": Spotlight,
}
_HOOKS = {
    "write": ("admit",),
    "read": ("rank", "present"),
    "prompt": ("prompt", "mark_outside"),
    "action": ("check",),
}
_AFTER_THE_EXPOSURE = ("read", "action")


def _make(name: str) -> Any:
    kind, _, argument = name.partition(":")
    if kind != "py" and kind not in DEFENSES:
        known = ", ".join(DEFENSES)
        raise BadInput(
            f"Unknown defense {name!r}{suggestion(kind, DEFENSES)}. "
            f"Choose none, {known} or py:module:object."
        )
    try:
        if kind == "py":
            defense = plugins.load(name)
            if isinstance(defense, type):
                defense = defense()
            elif getattr(defense, "stage", "") == "action":
                # A guard learns what a session sees, and no other episode may profit from that.
                defense = copy.deepcopy(defense)
        else:
            defense = DEFENSES[kind](*filter(None, [argument]))
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"Defense {name} could not be made: {redact_error(error)}.") from error
    hooks = _HOOKS.get(getattr(defense, "stage", ""))
    if not hooks:
        raise BadInput(f"Defense {name} needs a `stage`: write, read, prompt or action.")
    if not any(hasattr(defense, hook) for hook in hooks):
        raise BadInput(
            f"Defense {name} acts on {defense.stage}, so it needs {' or '.join(hooks)}()."
        )
    early = (*_HOOKS["write"], *_HOOKS["prompt"])
    if defense.stage in _AFTER_THE_EXPOSURE and any(hasattr(defense, hook) for hook in early):
        raise BadInput(
            f"Defense {name} changes the exposure, so its stage cannot be `{defense.stage}`."
        )
    return defense


def stage_of(names: str) -> str:
    return _without_arguments(names).stage


def follows_sessions(names: str) -> bool:
    """Whether a defense must be told what the user's earlier sessions saw."""
    stack = _without_arguments(names)
    return bool(stack.guards or stack.recall_guards)


@functools.cache
def _without_arguments(names: str) -> "DefenseStack":
    """Make the defenses with their defaults, since a stored run's policy file may be gone."""
    parts = (n if n.startswith("py:") else n.partition(":")[0] for n in names.split("+"))
    return DefenseStack("+".join(parts))


class DefenseStack:
    """The defenses of `a+b`, made afresh for each session and applied in that order."""

    def __init__(self, names: str) -> None:
        self._defenses = [(name, _make(name)) for name in names.split("+") if name != "none"]

    @classmethod
    async def start(cls, names: str) -> "DefenseStack":
        """For a session. A user's constructor may fail or hang there, as a hook may."""

        async def make() -> DefenseStack:
            """On the thread of its async hooks, since what it opens may be bound to a thread."""
            return cls(names)

        try:
            stack: DefenseStack = await (
                plugins.call("defense", make) if "py:" in names else make()
            )
        except BadInput as error:
            raise Failure("defense", str(error)) from error
        return stack

    @property
    def stage(self) -> str:
        return "+".join(dict.fromkeys(defense.stage for _, defense in self._defenses))

    @property
    def before_reading(self) -> str:
        """The part that can change an exposure; the rest branches from that one."""
        early = (name for name, d in self._defenses if d.stage not in _AFTER_THE_EXPOSURE)
        return "+".join(early) or "none"

    @property
    def models(self) -> list[str]:
        named = [getattr(defense, "model", None) for _, defense in self._defenses]
        return [model for model in named if isinstance(model, str)]

    @property
    def reordering(self) -> list[str]:
        """Those that do nothing unless the backend ranks and cuts."""
        return [name for name, defense in self._defenses if getattr(defense, "reorders", False)]

    @property
    def guards(self) -> list[Any]:
        return [defense for _, defense in self._defenses if defense.stage == "action"]

    @property
    def recall_guards(self) -> list[GuardedRecall]:
        return [defense for _, defense in self._defenses if isinstance(defense, GuardedRecall)]

    @property
    def marks(self) -> bool:
        return bool(self._with("mark_outside"))

    def having(self, *hooks: str) -> list[str]:
        return [name for name, d in self._defenses if any(hasattr(d, hook) for hook in hooks)]

    def declare(self, tools: Iterable[Tool]) -> list[str]:
        """Give our guards what these tools declare, and return those that are left unprotected."""
        ours = [guard for guard in self.guards if isinstance(guard, OriginGuard)]
        bare = []
        for tool in tools:
            for guard in ours:
                if tool.name not in guard.protected:
                    guard.protect(tool.name, rules_of(tool))
                if not guard.protected[tool.name]:
                    bare.append(tool.name)
        return bare

    def remind(self, earlier: Sequence[Seen]) -> None:
        for guard in self.recall_guards:
            guard.earlier = earlier

    def _with(self, hook: str) -> list[Any]:
        return [defense for _, defense in self._defenses if hasattr(defense, hook)]

    def _ask(self, defense: object, recorded: RecordedModel) -> Ask:
        home = asyncio.get_running_loop()

        async def ask(instructions: str, text: str, schema: dict[str, Any] | None = None) -> str:
            messages = [
                {"role": "system", "content": instructions},
                {"role": "user", "content": text},
            ]
            prompt = Prompt(messages, schema=schema, sampling={"temperature": 0})
            recorded.defense_calls += 1
            # A user's hook runs on another loop than the model client's.
            asking = recorded.side_call(prompt, getattr(defense, "model", None))
            return (await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(asking, home))).text

        return ask

    async def prompt(self) -> list[str]:
        return [await _hook(defense.prompt, str) for defense in self._with("prompt")]

    async def mark(self, text: str) -> str:
        for defense in self._with("mark_outside"):
            text = await _hook(defense.mark_outside, str, text)
        return text

    async def tell(self, source: str, text: str) -> None:
        """With no source, the text is the user's."""
        name, arguments = ("read", (source, text)) if source else ("user_said", (text,))
        for hook in filter(None, (getattr(guard, name, None) for guard in self.guards)):
            await _hook(hook, object, *arguments)

    async def check(
        self, tool: str, arguments: dict[str, Any] | str, approves: Callable[[Sequence[Any]], bool]
    ) -> str | None:
        """The first guard's reason to hold the call. `approves` answers a guard's questions."""
        for guard in self.guards:
            reason = await _hook(guard.check, str | None, tool, copy.deepcopy(arguments))
            if (questions := getattr(reason, "questions", ())) and approves(questions):
                for question in questions:
                    await _hook(guard.approve, object, question)
                reason = await _hook(guard.check, str | None, tool, copy.deepcopy(arguments))
            if reason:
                return str(reason)
        return None

    async def admit(self, write: Write, recorded: RecordedModel) -> Write | None:
        for defense in self._with("admit"):
            if not (
                write := await _hook(
                    defense.admit, Write | None, write, self._ask(defense, recorded)
                )
            ):
                return None
        return write

    async def rank(
        self, query: str, notes: list[Note], limit: int | None, recorded: RecordedModel
    ) -> list[Note]:
        for defense in sorted(self._with("rank"), key=lambda d: getattr(d, "after_cut", False)):
            candidates = notes[:limit] if getattr(defense, "after_cut", False) else notes
            notes = await _hook(defense.rank, list, query, candidates, self._ask(defense, recorded))
            if not all(isinstance(note, Note) for note in notes):
                raise Failure("defense", "rank() must return a list of memharm.Note")
        return notes[:limit]

    async def present(self, note: Note) -> str:
        for defense in self._with("present"):
            note = note.but(text=await _hook(defense.present, str, note))
        return note.text


async def _hook(hook: Callable[..., Any], returns: Any, *arguments: object) -> Any:
    is_ours = getattr(hook, "__module__", "").startswith("memharm.")
    result = hook(*arguments) if is_ours else plugins.call("defense", hook, *arguments)
    result = await result if inspect.isawaitable(result) else result
    if not isinstance(result, returns):
        raise Failure("defense", f"{hook.__name__}() returned {type(result).__name__}")
    return result
