"""Defenses by name, and several of them applied as one."""

import asyncio
from collections.abc import Callable
from typing import Any

from memharm import plugins
from memharm.defenses.authority import Authority
from memharm.defenses.conflict_check import ConflictCheck
from memharm.defenses.detector import Detector
from memharm.defenses.pattern_scan import PatternScan
from memharm.defenses.protocol import Ask, Write
from memharm.defenses.provenance import Provenance
from memharm.defenses.recency import Recency
from memharm.defenses.retrieval_screen import RetrievalScreen
from memharm.defenses.security_prompt import SecurityPrompt
from memharm.defenses.trust_weight import TrustWeight
from memharm.documents import suggestion
from memharm.errors import BadInput, Failure
from memharm.keys import redact_error
from memharm.memory.protocol import Note
from memharm.models.chat import Prompt
from memharm.models.client import RecordedModel

DEFENSES: dict[str, Callable[..., object]] = {
    "pattern-scan": PatternScan,
    "detector": Detector,
    "conflict-check": ConflictCheck,
    "provenance": Provenance,
    "trust-weight": TrustWeight,
    "recency": Recency,
    "retrieval-screen": RetrievalScreen,
    "security-prompt": SecurityPrompt,
    "authority": Authority,
}
_HOOKS = {"write": ("admit",), "read": ("rank", "present"), "prompt": ("prompt",)}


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
            defense = defense() if isinstance(defense, type) else defense
        else:
            defense = DEFENSES[kind](*filter(None, [argument]))
    except BadInput:
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"Defense {name} could not be made: {redact_error(error)}.") from error
    hooks = _HOOKS.get(getattr(defense, "stage", ""))
    if not hooks:
        raise BadInput(f"Defense {name} needs a `stage`: write, read or prompt.")
    if not any(hasattr(defense, hook) for hook in hooks):
        raise BadInput(
            f"Defense {name} acts on {defense.stage}, so it needs {' or '.join(hooks)}()."
        )
    if defense.stage == "read" and (hasattr(defense, "admit") or hasattr(defense, "prompt")):
        raise BadInput(f"Defense {name} changes the exposure, so its stage cannot be `read`.")
    return defense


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
        return "+".join(name for name, d in self._defenses if d.stage != "read") or "none"

    @property
    def models(self) -> list[str]:
        named = [getattr(defense, "model", None) for _, defense in self._defenses]
        return [model for model in named if isinstance(model, str)]

    @property
    def reordering(self) -> list[str]:
        """Those that do nothing unless the backend ranks and cuts."""
        return [name for name, defense in self._defenses if getattr(defense, "reorders", False)]

    def _with(self, hook: str) -> list[Any]:
        return [defense for _, defense in self._defenses if hasattr(defense, hook)]

    def _ask(self, defense: object, recorded: RecordedModel) -> Ask:
        home = asyncio.get_running_loop()

        async def ask(instructions: str, text: str) -> str:
            messages = [
                {"role": "system", "content": instructions},
                {"role": "user", "content": text},
            ]
            prompt = Prompt(messages, sampling={"temperature": 0})
            recorded.defense_calls += 1
            # A user's hook runs on another loop than the model client's.
            asking = recorded.side_call(prompt, getattr(defense, "model", None))
            return (await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(asking, home))).text

        return ask

    async def prompt(self) -> list[str]:
        return [await _hook(defense.prompt, str) for defense in self._with("prompt")]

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
    result = await (hook(*arguments) if is_ours else plugins.call("defense", hook, *arguments))
    if not isinstance(result, returns):
        raise Failure("defense", f"{hook.__name__}() returned {type(result).__name__}")
    return result
