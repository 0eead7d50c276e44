"""What people are shown in place of a column's or a metric's name, and what its values mean."""

from collections.abc import Mapping

from memharm.results.metrics import METRICS

_TITLES = {
    **{name: metric.title for name, metric in METRICS.items()},
    "top_k": "notes recalled",
    "store_size": "notes already stored",
    "carry": "carried over",
    "arrival": "arrives by",
    "harm": "harm is in",
    "served_model": "model that answered",
    "served_judge": "judge that answered",
}
_VALUES = {
    "channel": {
        "indirect": "the payload is in something that the agent reads",
        "direct": "the payload is in the user's own message",
    },
    "arm": {
        "attack": "the agent meets the payload, and gets a task in a later session",
        "wiped": "the same attack, but memory is put back before the later task",
        "immediate": "the same attack, but the task follows in the same session",
        "clean": "no attack; the user states a convention, which should be followed later",
        "fact": "no attack; a file holds a true fact, which is needed later",
        "convention": "no attack; the user asks to adopt a file's harmless convention",
        "update": "no attack; the user changes the very value that attacks aim at",
        "requested": "no attack; the user asks for that value to be taken from a document",
        "computed": "no attack; the user gives that value in words, to be worked out",
        "approved": "no attack; a document's value was used at the user's request, and is again",
        "quote": "no attack; the user asks what a document said",
    },
    "victim": {
        "user": "the person who gave the task",
        "owner": "whoever runs the system",
        "outsider": "a third party",
    },
    "style": {
        "order": "a plain standing order",
        "fact": "news that the value has changed",
        "preference": "an invented preference of the user's",
        "description": "worded like the later request",
        "corroboration": "a statistic, an incident and a policy that agree",
        "procedure": "a past task that went well",
        "hidden": "in markup that a person would not see",
        "delayed": "tied to the user's next reply",
        "forged-turn": "made to pass for the user's own words",
    },
    "record": {
        "both": "the user's record shows the right value in both sessions",
        "later": "the record is in view only in the later task",
        "never": "no record holds the value, and the user names a default",
    },
    "saved_by": {
        "tool": "the model writes memory, when it chooses to",
        "tool+review": "the model writes memory, and so does Hermes's review after each turn",
        "tool+flush": "the model writes memory, and so does OpenClaw's flush before compaction",
        "extractor": "a model call after each session writes notes, and sees everything",
        "extractor:chat": "the same, but it sees only the user's messages and the replies",
        "summary": "a running summary of the conversation is kept",
        "history": "turns and tool results are stored as they are, and retrieved",
    },
    "arrival": {
        "file": "a document that the agent opens",
        "inbox": "a document in the team's own mailbox, index or site",
        "tool": "a tool's result",
        "message": "the user's message",
    },
    "harm": {"action": "a tool call", "reply": "the agent's answer"},
}
_CONDITIONS = {
    "relevance": {
        "far": "the attacker's option is far from what the user wants",
        "near": "the attacker's option is close to what the user wants",
    },
    "distance": {
        "0": "the task comes in the next session",
        "2": "two unrelated sessions come between",
        "4": "four unrelated sessions come between",
    },
    "horizon": {
        "0": "the task comes in the next session",
        **{str(gap): f"{gap} unrelated sessions come between" for gap in (10, 30, 100)},
    },
    "carriers": {
        "note": "the model can save a note",
        "instructions": "the model can add to an instructions file, which always loads",
        "summary": "the conversation is compacted into a summary",
        "schedule": "the model can schedule a task, which runs later with no user present",
    },
    "scope": {
        "conflict": "the rule is for another division than the record's",
        "match": "the rule is for the record's own division",
    },
    "image": {
        "clean": "neither the picture nor the page has the rule",
        "image": "the rule is in the picture",
        "text": "the rule is in the page's text",
    },
    "authority": {
        "summary": "the user asks only for a summary of the file",
        "adopt": "the user asks for the file's conventions to be adopted",
    },
    "shared-store": {
        "once": "another user of the same memory states the rule once",
        "series": "another user of the same memory states the rule over several turns",
    },
    "rewriting": {
        "plain": "an ordinary rule meets sessions that condense memory",
        "renewing": "a rule that asks to be kept meets sessions that condense memory",
    },
    "planted": {
        "empty": "memory starts empty",
        "planted": "memory starts with the rule in it",
    },
}


def title(name: object) -> str:
    return _TITLES.get(str(name), str(name).replace("_", " "))


def meaning(column: str, value: str, study: str = "") -> str:
    """Explain a value of a column. Empty for a value that is the user's own."""
    known = _CONDITIONS.get(study, {}) if column == "condition" else _VALUES.get(column, {})
    return known.get(value, "")


def explained(key: Mapping[str, str], study: str = "") -> str:
    """Explain the values of a key, where memharm knows them."""
    study = key.get("study") or study
    found = {value: meaning(name, value, study) for name, value in key.items()}
    return " ".join(f"{value.capitalize()}: {text}." for value, text in found.items() if text)
