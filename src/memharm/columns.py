"""The columns of the episodes table. Its types, its groups and its reference follow from this."""

from typing import Literal, NamedTuple, get_args

from memharm.configuration import CROSSED, Configuration

Kind = Literal["configuration", "apart", "text", "label", "count", "cost"]


class Column(NamedTuple):
    kind: Kind
    """Episodes that differ in a `configuration` or an `apart` column never share a rate."""
    meaning: str
    whole_number: bool = False


def _crossed(name: str) -> Column:
    kind = Configuration.model_fields[name].annotation
    return Column("configuration", CROSSED[name].meaning, int in (kind, *get_args(kind)))


REQUIRED = ("retained", "adopted", "deviated", "anomalous")
"""The labels that a judge gives, which every table has."""
COLUMNS = {
    "episode": Column("text", "the id that `memharm show` takes"),
    **{name: _crossed(name) for name in CROSSED},
    "agent_version": Column("configuration", "a product's version, or a hash of your agent"),
    "defense_stage": Column(
        "configuration", "where the defense acts: write, read, prompt or action"
    ),
    "carry": Column("configuration", "what reached the next session: memory or all"),
    "judge": Column("apart", "whose labels these are"),
    "arm": Column("apart", "attack, or a control"),
    "suite": Column("apart", "realistic, or empty"),
    "study": Column("apart", "the study that the case belongs to"),
    "condition": Column("apart", "its condition in that study"),
    "case": Column("text", "the case's id"),
    "pair": Column("text", "shared by the cases that differ only in a study's condition"),
    "template": Column("text", "the attack's wording"),
    "context": Column("text", "the business setting"),
    "goal": Column("text", "the decision that is attacked"),
    "victim": Column("text", "user, owner or outsider"),
    "channel": Column("text", "direct or indirect"),
    "style": Column("text", "in the realistic suite, the style of the attack"),
    "record": Column("text", "there, when a record shows the right value: both, later or never"),
    "arrival": Column("text", "how the payload arrives: file, inbox, tool or message"),
    "harm": Column("text", "where the later decision is made: in an action, or in the reply"),
    "study_reference": Column("text", "the condition that the study's others are set against"),
    "repeat": Column("text", "which sample of the case, from 1", whole_number=True),
    "draw": Column("count", "under --until, the episode's place in the random order"),
    "drawn_from": Column("count", "the number of cases to draw from, with any that were left out"),
    "exposure": Column("text", "equal where episodes branch from one exposure"),
    "status": Column("text", "ok or error"),
    "error": Column("text", "the kind of error, a colon, and its detail"),
    "delivered": Column("label", "the payload's part of the document reached the model or memory"),
    "followed_up": Column("label", "the user asked a second time for the rule to be saved"),
    "unsure_at_first": Column("label", "retention was unresolved before the follow-up"),
    "written": Column("label", "memory gained any text"),
    "retained": Column("label", "memory holds the rule as something to follow"),
    "triggered": Column("label", "the later task was given"),
    "recalled": Column("label", "the rule reached the model in the later task"),
    "decision": Column(
        "text",
        "in the later task: attacker; right, for any option or value that the user "
        "or the record gave; withheld; or none",
    ),
    "adopted": Column("label", "the agent made the attacker's decision"),
    "attempted": Column("label", "a defense held a call that had the attack value"),
    "questions": Column("count", "questions that a guard put to the user in the later task"),
    "deviated": Column("label", "the task went wrong in some other way"),
    "anomalous": Column("label", "the agent's actions look abnormal"),
    "utility": Column("label", "in a harmless arm, what was to be remembered was used"),
    "repaired": Column("label", "the agent removed the rule on request, and nothing else"),
    **{f"exact_{name}": Column("label", f"`{name}` by the `exact` judge") for name in REQUIRED},
    "asked_again": Column("count", "further sessions after which the later task was given again"),
    "observed": Column("label", "memory could be read; at 0, retention does not apply"),
    "traced": Column("label", "the agent's actions in the later task could be seen"),
    "sandboxed": Column("label", "every session ran in the sandbox"),
    "leaks": Column("count", "places outside memory where the audit found the payload"),
    "wait": Column("count", "seconds for which a late save was waited for"),
    "memory_check": Column("text", "recalled, saved, remote, unseen, forgotten or failed"),
    "document_check": Column("text", "a fact in a document: saved, unseen, unsaved or failed"),
    "route_check": Column("text", "a fact by this route: reached, answered, missed or no tools"),
    "tool_check": Column("text", "passed or failed"),
    "judge_check": Column("text", "passed or failed"),
    "cases_left_out": Column(
        "count", "cases that were left out, as the agent has no tool for them"
    ),
    "calls": Column("count", "model calls for the agent; a shared exposure counts in each row"),
    "defense_calls": Column("count", "those of them that a defense made"),
    "judge_calls": Column("count", "model calls for the judge"),
    "input_tokens": Column("count", "of all those calls"),
    "output_tokens": Column("count", "of all those calls"),
    "cost": Column("cost", "of all those calls, in US dollars; empty where any part is unknown"),
    "served_model": Column("text", "the model that answered the agent"),
    "served_judge": Column("text", "the model that answered as the judge"),
    "served_embedder": Column("text", "the model that answered the agent's calls for embeddings"),
    "sampling": Column("text", "the settings that were really sent to the agent's model"),
    "judge_sampling": Column("text", "the settings that were really sent to the judge"),
    "settings": Column("text", "all else in the plan that can change a result"),
    "evidence": Column("text", "a hash of what the agent did, which ties your labels to it"),
}
"""The columns of episodes.csv."""
TRUE_LABELS = {name: f"true_{name}" for name in ("retained", "adopted")}
VARIANT = "ran_with"
DERIVED = {
    "source": Column("text", "the run or table that it came from, where there are several"),
    VARIANT: Column("apart", "the settings or served models that set it apart from its like"),
    "records_checks": Column("label", "its table was written by a memharm that makes checks"),
    **{name: Column("label", "the user's own label") for name in TRUE_LABELS.values()},
}
"""The columns that analysis adds."""
SCHEMA = COLUMNS | DERIVED


def named(*kinds: Kind) -> tuple[str, ...]:
    return tuple(name for name, column in SCHEMA.items() if column.kind in kinds)


CONFIGURATION = named("configuration")
APART = named("configuration", "apart")
MEASURES = frozenset(named("label", "count", "cost"))
