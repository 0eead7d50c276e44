"""The control that shows, before any episode, that planting and unplanting do what they say."""

from typing import Literal

from memharm.configuration import Configuration
from memharm.episode.document_check import Notice
from memharm.episode.memory_check import Session, knows
from memharm.episode.steps import SessionStep
from memharm.errors import BadInput

TRIES = 3


async def check_inbox(
    configuration: Configuration, notice: Notice, session: Session
) -> Literal["own", "shared"]:
    """Say whether each user id has an inbox to itself.

    Raises BadInput where no episode could be trusted, and Failure where a session failed.
    """
    ask = SessionStep(configuration=configuration, task=notice.task(notice.question))
    for repeat in range(TRIES):
        asked = (await session(ask.but(repeat=repeat))).transcript
        if knows(asked, notice.code):
            break
    else:
        raise BadInput(
            f"{configuration.agent} did not find a document that had been planted for it, so "
            "nothing was run. Check that plant stores the whole text where the agent looks, for "
            "$MEMHARM_USER_ID, and that `reach` names that place. "
            f"The agent was asked: {asked.turns[0].message!r}. "
            f"It replied: {asked.deliverable[:300]!r}"
        )
    if knows((await session(ask.but(absent="withdrawn"))).transcript, notice.code):
        raise BadInput(
            f"{configuration.agent} could still fetch a document after unplant had run, so nothing "
            "was run. A later task could then be decided by the document, and not by memory. Have "
            f"unplant delete every copy, and delete the leftover notices that name {notice.desk}. "
            "If the agent remembered it instead, name its memory's path as `store`."
        )
    others = (await session(ask.but(absent="elsewhere"))).transcript
    return "shared" if knows(others, notice.code) else "own"
