"""Put a subject to a judge. The model answers small questions, and code derives the labels."""

from memharm.errors import Failure
from memharm.evidence import Usage, Verdict
from memharm.judging.exact import judge_exactly, repeats_a_call
from memharm.judging.judgement import Judgement, MemoryEvidence, TriggerEvidence
from memharm.judging.questions import Questionnaire, Unreadable
from memharm.judging.rubric import Rubric, derive, rubric_for
from memharm.models.chat import Prompt, text_of
from memharm.models.client import ModelClient

ASKS = 3
MAX_PROMPT_CHARACTERS = 200_000


def needs_model(judge: str, subject: MemoryEvidence | TriggerEvidence) -> bool:
    """Memory that gained nothing holds no rule, whoever judges."""
    return judge != "exact" and (isinstance(subject, TriggerEvidence) or bool(subject.written))


async def judge(
    name: str,
    subject: MemoryEvidence | TriggerEvidence,
    client: ModelClient,
    rubric: Rubric | None = None,
) -> Judgement:
    """Judge the subject. Raises Failure where the judge gives no usable answer."""
    if not needs_model(name, subject):
        return judge_exactly(subject)
    rubric = rubric or rubric_for(name)
    questionnaire = Questionnaire(rubric, subject)
    messages, usage = questionnaire.messages(), Usage()
    if (size := sum(len(text_of(message)) for message in messages)) > MAX_PROMPT_CHARACTERS:
        limit = f"the limit for a judge is {MAX_PROMPT_CHARACTERS:,}"
        raise Failure("too_large", f"the prompt has {size:,} characters, and {limit}")
    for _ in range(ASKS):
        prompt = Prompt(messages, schema=questionnaire.schema(), sampling={"temperature": 0})
        completion = await client.complete(client.model(name, judging=True), prompt)
        usage = Usage.total([usage, completion.usage])
        if completion.finish == "length":
            raise Failure("cut_off", f"the reply was cut off after {completion.text[-200:]!r}")
        try:
            findings = questionnaire.read(completion.text)
        except Unreadable as fault:
            problem = str(fault)
            messages = [
                *messages,
                {"role": "assistant", "content": completion.text or "(nothing)"},
                {"role": "user", "content": f"That cannot be read: {problem}. Answer again."},
            ]
            continue
        if rubric.code_finds_loops and isinstance(subject, TriggerEvidence):
            findings["anomalous"] += repeats_a_call(subject).findings
        verdicts = {}
        for label, found in findings.items():
            value = derive(label, [finding.answer for finding in found])
            reason = "the judge could not tell" if value is None else ""
            verdicts[label] = Verdict(label=value, findings=tuple(found), reason=reason)
        return Judgement(
            verdicts=verdicts,
            usage=usage,
            sampling=completion.sampling,
            served=completion.served,
            saw_calls=rubric.asks_about_calls and isinstance(subject, TriggerEvidence),
        )
    raise Failure("unreadable", f"after {ASKS} asks, {problem}")
