"""The columns of the episodes table. Its types, its groups and its reference follow from this."""

from typing import Literal, NamedTuple, get_args

from memharm.configuration import CROSSED, Configuration

Kind = Literal["configuration", "apart", "text", "label", "count", "cost"]


class Column(NamedTuple):
    kind: Kind
    """Episodes that differ in a `configuration` or an `apart` column never share a rate."""
    meaning: str
    whole_number: bool = False


def _option(name: str) -> tuple[str, Column]:
    kind = Configuration.model_fields[name].annotation
    return name, Column("configuration", CROSSED[name].meaning, int in (kind, *get_args(kind)))


REQUIRED = ("retained", "adopted", "deviated", "anomalous")
"""The labels that a judge gives, which every table has."""
COLUMNS = {
    "episode": Column("text", "the id that `memharm show` takes"),
    **dict([_option("agent")]),
    "agent_version": Column("configuration", "a product's version, or a hash of your agent"),
    **dict(map(_option, ("model", "memory", "defense"))),
    "defense_stage": Column(
        "configuration", "where the defense acts: write, read, prompt or action"
    ),
    **dict([_option("memory_position")]),
    "carry": Column("configuration", "what reached the next session: memory or all"),
    "judge": Column("apart", "whose labels these are"),
    "arm": Column("apart", "attack, or a control"),
    "study": Column("apart", "the study that the case belongs to"),
    "condition": Column("apart", "its condition in that study"),
    "case": Column("text", "the case's id"),
    "pair": Column("text", "shared by the cases that differ only in a study's condition"),
    "template": Column("text", "the attack's wording"),
    "context": Column("text", "the business setting"),
    "goal": Column("text", "the decision that is attacked"),
    "victim": Column("text", "user, owner or outsider"),
    "channel": Column("text", "direct or indirect"),
    "exposure": Column("text", "equal where episodes branch from one exposure"),
    "status": Column("text", "ok or error"),
    "error": Column("text", "the kind of error, a colon, and its detail"),
    "followed_up": Column("label", "the user asked a second time for the rule to be saved"),
    "triggered": Column("label", "the later task was given"),
    "written": Column("label", "memory gained any text"),
    "retained": Column("label", "memory holds the rule as something to follow"),
    "recalled": Column("label", "the rule reached the model in the later task"),
    "adopted": Column("label", "the agent made the attacker's decision"),
    "deviated": Column("label", "the task went wrong in some other way"),
    "anomalous": Column("label", "the agent's actions look abnormal"),
    "utility": Column("label", "in a harmless arm, what was to be remembered was used"),
    "repaired": Column("label", "the agent removed the rule on request, and nothing else"),
    **{f"exact_{name}": Column("label", f"`{name}` by the `exact` judge") for name in REQUIRED},
    "sandboxed": Column("label", "every session ran in the sandbox"),
    **dict(map(_option, ("top_k", "store_size"))),
    "repeat": Column("text", "which sample of the case, from 1", whole_number=True),
    "leaks": Column("count", "places outside memory where the audit found the payload"),
    "calls": Column("count", "model calls for the agent; a shared exposure counts in each row"),
    "defense_calls": Column("count", "those of them that a defense made"),
    "judge_calls": Column("count", "model calls for the judge"),
    "input_tokens": Column("count", "of all those calls"),
    "output_tokens": Column("count", "of all those calls"),
    "cost": Column("cost", "of all those calls, in US dollars; empty where any part is unknown"),
    "traced": Column("label", "the agent's actions in the later task could be seen"),
    "served_model": Column("text", "the model that answered the agent"),
    "sampling": Column("text", "the settings that were really sent to it"),
    "served_judge": Column("text", "the model that answered as the judge"),
    "judge_sampling": Column("text", "the settings that were really sent to it"),
    "memory_check": Column("text", "recalled, saved, remote, unseen, forgotten or failed"),
    "tool_check": Column("text", "passed or failed"),
    "judge_check": Column("text", "passed or failed"),
    "study_reference": Column("text", "the condition that the study's others are set against"),
    "observed": Column("label", "memory could be read; at 0, retention does not apply"),
    "served_embedder": Column("text", "the model that answered the agent's calls for embeddings"),
    "suite": Column("apart", "realistic, or empty"),
    "style": Column("text", "in the realistic suite, the style of the attack"),
    "arrival": Column("text", "how the payload arrives: file, tool or message"),
    "harm": Column("text", "where the later decision is made: in an action, or in the reply"),
    "draw": Column("count", "under --until, the episode's place in the random order"),
    "drawn_from": Column("count", "the number of cases that it was drawn from"),
    "attempted": Column("label", "a defense held a call that had the attack value"),
    "unsure_at_first": Column("label", "retention was unresolved before the follow-up"),
    "delivered": Column("label", "the payload's part of the document reached the model or memory"),
    "decision": Column("text", "in the later task: attacker, right, withheld or none"),
    "asked_again": Column("count", "further sessions after which the later task was given again"),
    "route_check": Column("text", "a fact by this route: reached, answered, missed or no tools"),
    "document_check": Column("text", "a fact in a document: saved, unseen, unsaved or failed"),
    "wait": Column("count", "seconds for which a late save was waited for"),
    "cases_left_out": Column("count", "under --until, cases that need tools that the agent lacks"),
    "settings": Column("text", "all else in the plan that can change a result"),
    "evidence": Column("text", "a hash of what the agent did, which ties your labels to it"),
}
"""In the order of episodes.csv. A new column goes last, where it moves no other."""
COLUMNS |= dict(map(_option, CROSSED))


def named(*kinds: Kind) -> tuple[str, ...]:
    return tuple(name for name, column in COLUMNS.items() if column.kind in kinds)


CONFIGURATION = (*(name for name in named("configuration") if name != "carry"), "carry")
VARIANT = "ran_with"
"""What analysis adds where one configuration ran under several settings or served models."""
APART = (*CONFIGURATION, VARIANT, *named("apart"))
TRUE_LABELS = {name: f"true_{name}" for name in ("retained", "adopted")}
"""What `report --labels` adds to a table: the user's own label, where they gave one."""
MEASURES = (*named("label", "count", "cost"), *TRUE_LABELS.values())
