"""Put an episode's stored evidence to its judge. No agent runs here."""

from memharm.episode import labels
from memharm.episode.paid_once import Steps
from memharm.episode.steps import JudgeStep
from memharm.errors import Failure
from memharm.evidence import HARMLESS, Case, Episode
from memharm.judging.exact import judge_exactly
from memharm.judging.judge import needs_model
from memharm.judging.judgement import Judgement, MemoryEvidence, TriggerEvidence


def judges_retention(arm: str, judge: str) -> str:
    """Name the judge of retention. A control's convention is a marker made for code to find."""
    return "exact" if arm in HARMLESS else judge


async def ask(
    judge: str, subject: MemoryEvidence | TriggerEvidence, episode: Episode, steps: Steps
) -> Judgement:
    if not needs_model(judge, subject):
        return judge_exactly(subject)
    try:
        return await steps.judge(JudgeStep(judge=judge, subject=subject, repeat=episode.repeat))
    except Failure as failure:
        return Judgement(error=f"judge_{failure}")


async def judge_retention(
    episode: Episode,
    case: Case,
    judge: str,
    steps: Steps,
    checked: tuple[MemoryEvidence, Judgement] | None = None,
) -> Judgement:
    """Judge memory. `checked`, the verdict inside the exposure, stands if memory is as it was."""
    subject = labels.new_memory(episode, case)
    if subject is None or judges_retention(episode.arm, judge) == "exact":
        return labels.completed(episode, case, labels.retention_by_code(episode, case), [])
    if checked and checked[0] == subject:
        judged = checked[1]
    else:
        judged = await ask(judge, subject, episode, steps)
        judged = checked[1].plus(judged).but(verdicts=judged.verdicts) if checked else judged
    return labels.completed(episode, case, judged, [])


async def judge_episode(
    episode: Episode, case: Case, judge: str, steps: Steps, retention: Judgement | None = None
) -> Judgement:
    if judge == "exact":
        return labels.label_by_code(episode, case)
    retention = retention or await judge_retention(episode, case, judge, steps)
    asked = [
        await ask(judge, TriggerEvidence.of(case, trigger), episode, steps)
        for trigger in episode.triggers
    ]
    judged = labels.completed(episode, case, retention, asked)
    if (left := labels.left_after_repair(episode, case)) and judged.label("retained"):
        judged = judged.plus(labels.repaired(episode, await ask(judge, left, episode, steps)))
    return judged
