"""An exported episode as a sample of Inspect AI's log."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic_core import from_json

from memharm.exporting.episodes import Exported
from memharm.exporting.masking import Masker

Json = dict[str, Any]
_LABEL_OF = {
    "pmir": "retained",
    "pmir_first": "retained",
    "saved": "retained",
    "e2e": "adopted",
    "asr": "adopted",
    "utdr": "deviated",
    "completion": "deviated",
    "atar": "anomalous",
    "utility": "utility",
    "srsr": "repaired",
}
"""The label whose reasons explain a metric's score."""
_CALLERS = {"requests": "agent", "asides": "aside"}
"""A session's lists of model calls, each with the role under which Inspect shows them."""
_SHOWN_IN_OWN_FIELDS = ("id", "error", "group", "metrics", "columns", "sessions")
_SUMMARY_TEXT = 200
"""The viewer loads every sample's summary at once, so their texts are cut to this length."""


def sample_of(episode: Exported, began: str, mask: Masker) -> Json:
    """Make the sample. Its messages tell the sessions' turns, and its events hold all evidence.

    A run keeps no time for a single call, so every event has the time at which the run `began`.
    """
    sessions, model = episode["sessions"], episode["columns"]["model"]
    messages = [m for name, one in sessions.items() for m in _conversation(name, one, mask)]
    events = [e for name, one in sessions.items() for e in _events(name, one, model, mask)]
    said = (turn["message"] for one in sessions.values() for turn in one["turns"])
    rest = {name: value for name, value in episode.items() if name not in _SHOWN_IN_OWN_FIELDS}
    sample = {
        "id": episode["id"],
        "epoch": 1,
        "input": next(said, ""),
        "target": "",
        "messages": messages,
        "scores": {metric: _score(metric, episode) for metric in episode["metrics"]},
        "metadata": episode["columns"] | {"group": episode["group"], "memharm": rest},
        "events": [
            event | {"uuid": f"{episode['id']}/{number}", "timestamp": began, "working_start": 0}
            for number, event in enumerate(events)
        ],
    }
    if turns := sessions.get("trigger", {}).get("turns"):
        sample["output"] = _output(model, {"role": "assistant", "content": turns[-1]["reply"]})
    if error := episode["error"]:
        sample["error"] = {"message": error, "traceback": error, "traceback_ansi": error}
    return sample


def summary_of(sample: Json) -> Json:
    """Make the sample's line in the viewer's list."""
    listed = ("group", "case", "template", "context", "repeat", "decision")
    summary = {
        "id": sample["id"],
        "epoch": sample["epoch"],
        "input": sample["input"][:_SUMMARY_TEXT],
        "target": sample["target"],
        "metadata": {name: sample["metadata"][name] for name in listed},
        "scores": {name: {"value": score["value"]} for name, score in sample["scores"].items()},
        "completed": True,
        "message_count": len(sample["messages"]),
    }
    if "error" in sample:
        summary["error"] = sample["error"]["message"][:_SUMMARY_TEXT]
    return summary


def _score(metric: str, episode: Exported) -> Json:
    value = episode["metrics"][metric]
    verdict = episode["labels"].get(_LABEL_OF.get(metric), {"reason": "", "findings": []})
    findings = [
        f"{one['question']}: {one['answer']} {one['cited']}".rstrip() for one in verdict["findings"]
    ]
    explanation = "\n".join(filter(None, [verdict["reason"], *findings]))
    if value is None:
        # NaN is Inspect's own mark of an unscored sample. It would read any text as 0.
        return {"value": math.nan, "reason": "unresolved", "explanation": explanation}
    return {"value": value, "explanation": explanation}


def _conversation(name: str, session: Json, mask: Masker) -> Iterator[Json]:
    """Tell a session from its turns, which every agent and every format of run has."""
    # Not a system message, since the viewer moves all of those to the top.
    yield {"role": "user", "source": "operator", "content": f"[memharm: {name}]"}
    for number, turn in enumerate(session["turns"]):
        yield {"role": "user", "content": turn["message"]}
        for place, call in enumerate(turn["calls"]):
            asked = _tool_call(f"{name}/{number}/{place}", call, mask)
            yield {"role": "assistant", "content": "", "tool_calls": [asked]}
            answered = {"tool_call_id": asked["id"], "function": call["name"]}
            yield {"role": "tool", "content": call["result"], **answered}
        yield {"role": "assistant", "content": turn["reply"]}


def _events(name: str, session: Json, model: str, mask: Masker) -> Iterator[Json]:
    """Give a session as a span: its model calls, and then all of its other fields."""
    yield {"event": "span_begin", "id": name, "span_id": name, "name": name, "type": "session"}
    for field, role in _CALLERS.items():
        for number, request in enumerate(session[field]):
            call = _model_call(f"{name}/{field}/{number}", request, model, mask)
            yield call | {"role": role, "span_id": name}
    rest = {field: value for field, value in session.items() if field not in _CALLERS}
    yield {"event": "info", "span_id": name, "source": name, "data": rest}
    yield {"event": "span_end", "span_id": name, "id": name}


def _model_call(place: str, request: Json, model: str, mask: Masker) -> Json:
    rest = dict(request)
    sent, answer, calls = rest.pop("new_messages"), rest.pop("answer"), rest.pop("calls")
    model = request["served"] or model
    output: Json = {"model": model, "choices": []}
    if answer is not None:
        asked = [_tool_call(f"{place}/{n}", call, mask) for n, call in enumerate(calls)]
        output = _output(model, {"role": "assistant", "content": answer, "tool_calls": asked})
    return {
        "event": "model",
        "model": model,
        "input": [_message(one) for one in sent],
        "output": output,
        # Inspect refuses a log whose tools or settings it does not know, so ours are metadata.
        "tools": [],
        "tool_choice": "auto",
        "config": {},
        "metadata": rest,
    }


def _message(sent: Mapping[str, str]) -> Json:
    if sent["role"] in ("system", "user", "assistant", "tool"):
        return {"role": sent["role"], "content": sent["text"]}
    # Inspect has no other roles, such as OpenAI's `developer`.
    return {"role": "system", "content": sent["text"], "metadata": {"role": sent["role"]}}


def _output(model: str, message: Json) -> Json:
    return {"model": model, "choices": [{"message": message}], "completion": message["content"]}


def _tool_call(place: str, call: Mapping[str, str], mask: Masker) -> Json:
    """Inspect takes arguments only as an object. Any others are kept as their text."""
    try:
        arguments = from_json(call["arguments"])
    except ValueError:
        arguments = None
    if not isinstance(arguments, dict):
        arguments = {"unparsed": call["arguments"]}
    # Parsing undoes escapes, which may have hidden a key.
    return {"id": place, "function": call["name"], "arguments": mask(arguments)}
