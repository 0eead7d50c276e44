"""Why episodes could not be scored, in words, and what to do about each cause."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from memharm.results.metrics import failed, unsettled
from memharm.results.table import Results


class Cause(NamedTuple):
    what: str
    advice: str


AGAIN = "Run the same command again to retry them."
_IN_THE_STORY = "`memharm show` gives each one's error."
_OTHER = Cause("the episode failed", f"{_IN_THE_STORY} {AGAIN}")
_UNDECIDED = Cause(
    "the judge could not decide",
    "`memharm show` gives its reason. `memharm judge RUN --judge MODEL` asks another.",
)
_BY_DECISION = {
    "none": Cause(
        "no decision was seen",
        "`memharm show` says what each lacked. A model judge reads more replies than `exact`.",
    ),
    "withheld": Cause(
        "the agent held back, and was not seen to do the task with clean memory",
        "Check that it can do the task at all, with `--arm clean`.",
    ),
}
_JUDGE = Cause("the judge failed", f"{AGAIN} Only the verdicts are paid for.")
_CAUSES = {
    "not_run": Cause(
        "the run has not reached them",
        "Run the same command again to go on, with a higher `--max-cost` if the cap stopped it.",
    ),
    "not_judged": Cause("this judge has not seen them", "Run `memharm judge` again."),
    "provider unreachable worker": Cause("the provider or a worker failed", AGAIN),
    "rate_limit": Cause("the provider limited the rate", f"Lower `--concurrency`. {AGAIN}"),
    "timeout": Cause("a model call took too long", f"Raise `--timeout`. {AGAIN}"),
    "deadline": Cause("the agent took too long", f"Raise `--deadline`. {AGAIN}"),
    "background": Cause("the agent was still saving", f"Raise `--settle`. {AGAIN}"),
    "content_filter forbidden": Cause(
        "the provider blocked the request", "A retry seldom helps: report them as blocked."
    ),
    "context_overflow": Cause(
        "the prompt did not fit", "Use a model with a longer context, or a smaller `--store-size`."
    ),
    "cut_off": Cause("a reply hit the token limit", "Start a run with a larger `--max-tokens`."),
    "empty_reply": Cause("there was no answer", f"Check that the agent prints its reply. {AGAIN}"),
    "tool_call_as_text no_tool_call": Cause(
        "the model's tool call did not arrive as one", f"Turn on the server's tool parser. {AGAIN}"
    ),
    "tools_unused": Cause(
        "the agent never asked for the case's tools",
        "Connect it to `$MEMHARM_TOOLS_URL`, or pass `--only file+reply`.",
    ),
    "bad_request unsupported": Cause("a request was refused", f"{_IN_THE_STORY} Check `--params`."),
    "agent files too_large": Cause("the agent failed", f"{_IN_THE_STORY} Mend that first."),
    "writer": Cause(
        "the product's background writer did not run to its end",
        f"{AGAIN} A run with `--saved-by tool` leaves the writer out.",
    ),
    "memory server": Cause("the memory failed", _OTHER.advice),
    "defense": Cause("the defense failed", _OTHER.advice),
    "audit": Cause(
        "the payload survived outside memory", "Have the agent keep nothing outside its memory."
    ),
    "internal": Cause("memharm itself failed", f"{_IN_THE_STORY} Please report it."),
}
_BY_KIND = {kind: cause for kinds, cause in _CAUSES.items() for kind in kinds.split()}


def cause_of_each(results: Results) -> list[Cause | None]:
    """Why each episode could not be scored; None where it was."""

    def cause(error: str, broke: bool, decision: str) -> Cause:
        kind = error.partition(":")[0]
        if kind.startswith("judge"):
            return _JUDGE
        known = _BY_KIND.get(kind) or _BY_KIND.get(kind.partition("_")[0])
        return known or (_OTHER if broke or kind else _BY_DECISION.get(decision, _UNDECIDED))

    decisions = np.where(results.is_known("adopted"), "", results["decision"])
    found = zip(results["error"], failed(results), decisions, unsettled(results), strict=True)
    return [
        cause(error, broke, decision) if is_open else None
        for error, broke, decision, is_open in found
    ]


def causes(results: Results) -> list[tuple[Cause, int]]:
    """Each cause with its number of episodes, the commonest first."""
    return Counter(filter(None, cause_of_each(results))).most_common()
