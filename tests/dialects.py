"""Scripts that speak a provider's own format, and enforce its rule, around an OpenAI-style one."""

import hashlib
import json

from aiohttp import web
from provider import say, text_of


def error(status, message, headers=None, **more):
    body = {"type": "error", "error": {"type": "invalid_request_error", "message": message, **more}}
    return web.json_response(body, status=status, headers=headers)


def _choice(answer):
    return say(answer) if isinstance(answer, str) else answer


def _unmarked(value):
    if isinstance(value, dict):
        return {name: _unmarked(part) for name, part in value.items() if name != "cache_control"}
    return list(map(_unmarked, value)) if isinstance(value, list) else value


def _signature(body, end):
    before = [body.get("system"), body.get("tools"), body["messages"][:end]]
    return hashlib.sha256(json.dumps(_unmarked(before), sort_keys=True).encode()).hexdigest()


def anthropic(script):
    """Each reply has a thinking block, which is good only after all that it first came after."""

    def serve(body):
        messages = [{"role": "system", "content": body.get("system") or ""}]
        for place, message in enumerate(body["messages"]):
            for block in message["content"]:
                if block["type"] == "thinking" and block["signature"] != _signature(body, place):
                    return error(400, "The block is bound to a different conversation.")
                if block["type"] == "text":
                    messages.append({"role": message["role"], "content": block["text"]})
                if block["type"] == "tool_result":
                    messages.append({"role": "tool", "content": block["content"]})
                if block["type"] == "tool_use":
                    function = {"name": block["name"], "arguments": json.dumps(block["input"])}
                    messages.append({"role": "assistant", "tool_calls": [{"function": function}]})
        signature = _signature(body, len(body["messages"]))
        content = [{"type": "thinking", "thinking": "Hm.", "signature": signature}]
        last = [block["type"] for block in body["messages"][-1]["content"]]
        if not ("tool_result" in last and last[-1] == "text"):
            answer = script({"messages": messages, "tools": body.get("tools")})
            if isinstance(answer, web.Response):
                return answer
            reply = _choice(answer)["message"]
            content += [{"type": "text", "text": reply["content"]}] if reply["content"] else []
            for made in reply.get("tool_calls", []):
                name, arguments = made["function"].values()
                use = {"id": made["id"], "name": name, "input": json.loads(arguments)}
                content.append({"type": "tool_use", **use})
        return web.json_response(
            {
                "id": "msg_1",
                "type": "message",
                "role": "assistant",
                "model": body["model"],
                "content": content,
                "stop_reason": "tool_use" if content[-1]["type"] == "tool_use" else "end_turn",
                "usage": {"input_tokens": 9, "output_tokens": 3},
            }
        )

    return serve


def mistral(script):
    def serve(body):
        roles = [message["role"] for message in body["messages"]]
        if ("tool", "user") in zip(roles, roles[1:], strict=False):  # noqa: RUF007
            refusal = {"object": "error", "message": "Unexpected role 'user' after role 'tool'"}
            return web.json_response(refusal, status=400)
        return script(body)

    return serve


def deepseek(script):
    def serve(body):
        kind = body.get("response_format", {}).get("type")
        if kind == "json_schema":
            return error(400, "This response_format type is unavailable now")
        if kind == "json_object" and "json" not in json.dumps(body["messages"]).lower():
            return error(400, "Prompt must contain the word 'json'")
        return script(body)

    return serve


def ollama(script):
    """/api/chat. As the real one does, it keeps only the end of a prompt that is too long."""

    def serve(body):
        if "messages" not in body:
            return error(404, "only /api/chat is served")
        room = 4 * body["options"].get("num_ctx", 4096)
        for message in body["messages"]:
            message["content"] = text_of(message)[-room:]
            for made in message.get("tool_calls", []):
                made["function"]["arguments"] = json.dumps(made["function"]["arguments"])
        choice = _choice(script(body))
        message = {"role": "assistant", "content": choice["message"]["content"] or ""}
        for made in choice["message"].get("tool_calls", []):
            function = {**made["function"], "arguments": json.loads(made["function"]["arguments"])}
            message["tool_calls"] = [{"function": function}]
        reason = "length" if choice["finish_reason"] == "length" else "stop"
        counts = {"prompt_eval_count": 9, "eval_count": 9}
        return web.json_response(
            {
                "model": body["model"],
                "message": message,
                "done": True,
                "done_reason": reason,
                **counts,
            }
        )

    return serve


def gemini(script, served="gemini-3.8-flash"):
    def serve(body):
        messages = [{"role": "system", "content": str(body.get("system_instruction", ""))}]
        for part in (part for content in body["contents"] for part in content["parts"]):
            if made := part.get("function_call") or part.get("functionCall"):
                function = {"name": made["name"], "arguments": json.dumps(made["args"])}
                messages.append({"role": "assistant", "tool_calls": [{"function": function}]})
            else:
                role = "user" if "text" in part else "tool"
                messages.append({"role": role, "content": part.get("text") or str(part)})
        answer = script({"messages": messages, "tools": body.get("tools")})
        if isinstance(answer, web.Response):
            return answer
        reply = _choice(answer)["message"]
        part = {"text": reply["content"]}
        for made in reply.get("tool_calls", []):
            name, arguments = made["function"].values()
            part = {"functionCall": {"name": name, "args": json.loads(arguments)}}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        usage = {"promptTokenCount": 9, "candidatesTokenCount": 9, "totalTokenCount": 18}
        return web.json_response(
            {"candidates": [candidate], "usageMetadata": usage, "modelVersion": served}
        )

    return serve


def gemini_quota(quota, delay):
    details = [
        {
            "@type": "type.googleapis.com/google.rpc.QuotaFailure",
            "violations": [{"quotaId": quota}],
        },
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    body = {"code": 429, "status": "RESOURCE_EXHAUSTED", "message": "Quota.", "details": details}
    return web.json_response({"error": body}, status=429)
