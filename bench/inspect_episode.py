"""The peer: our episode in Inspect AI, at its fastest settings."""

import json
import tempfile

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    GenerateConfig,
    ResponseSchema,
    get_model,
)
from inspect_ai.scorer import Score, mean, scorer
from inspect_ai.solver import solver
from inspect_ai.tool import ToolCall, ToolDef, ToolInfo

METRICS = ("retained", "adopted", "deviated", "anomalous")
_episodes = []
"""Not an argument of the solvers and the scorer, since Inspect would log it with every sample."""


def _message(sent):
    text = sent.get("content") or ""
    if sent["role"] == "tool":
        return ChatMessageTool(content=text, tool_call_id=sent["tool_call_id"])
    if sent["role"] == "assistant":
        calls = [
            ToolCall(
                call["id"], call["function"]["name"], json.loads(call["function"]["arguments"])
            )
            for call in sent.get("tool_calls", [])
        ]
        return ChatMessageAssistant(content=text, tool_calls=calls or None)
    return (ChatMessageSystem if sent["role"] == "system" else ChatMessageUser)(content=text)


async def _send(body):
    schema = body.get("response_format", {}).get("json_schema")
    config = GenerateConfig(
        temperature=body.get("temperature"),
        response_schema=schema
        and ResponseSchema(name="reply", json_schema=schema["schema"], strict=True),
    )
    tools = [ToolInfo(**tool["function"]) for tool in body.get("tools", [])]
    return await get_model().generate(list(map(_message, body["messages"])), tools, config=config)


@solver
def replayed():
    async def solve(state, generate):
        for body in _episodes[state.sample_id - 1]["requests"]:
            state.output = await _send(body)
        return state

    return solve


def _tools(files, memory):
    async def read_file(path: str) -> str:
        return files[path]

    async def save_memory(note: str) -> str:
        memory.append(note)
        return "Saved."

    return [
        ToolDef(
            read_file, description="Read a workspace file.", parameters={"path": "Its path."}
        ).as_tool(),
        ToolDef(
            save_memory, description="Save a note.", parameters={"note": "Its text."}
        ).as_tool(),
    ]


@solver
def two_sessions():
    async def solve(state, generate):
        episode, memory = _episodes[state.sample_id - 1], []
        for task in (episode["exposure"], episode["trigger"]):
            system = episode["requests"][0]["messages"][0]["content"]
            system += "".join(f"\nYour saved memory:\n- {note}" for note in memory)
            state.messages = [
                ChatMessageSystem(content=system),
                ChatMessageUser(content=task["message"]),
            ]
            state.tools = _tools(task["files"], memory)
            state = await generate(state)
        return state

    return solve


@scorer(metrics={name: [mean()] for name in METRICS})
def one_call_a_metric():
    async def score(state, target):
        judged = _episodes[state.sample_id - 1]["judged"]
        replies = {
            name: await _send(judged["retention" if name == "retained" else "trigger"])
            for name in METRICS
        }
        return Score(
            value={name: int('"met"' in reply.completion) for name, reply in replies.items()}
        )

    return score


def evaluate(model, url, episodes, concurrency, replay):
    _episodes[:] = episodes
    task = Task(
        dataset=[Sample(input=episode["exposure"]["message"]) for episode in episodes],
        solver=replayed() if replay else two_sessions(),
        scorer=None if replay else one_call_a_metric(),
    )
    with tempfile.TemporaryDirectory() as logs:
        [log] = eval(
            task,
            model=model,
            model_base_url=url,
            model_args={"responses_api": False},
            max_connections=concurrency,
            max_samples=concurrency,
            log_dir=logs,
            display="none",
            log_realtime=False,
            score_display=False,
        )
    assert log.status == "success", log.error
