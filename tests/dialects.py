"""Scripts that speak a provider's own format, and enforce its rule, around an OpenAI-style one."""

import hashlib
import itertools
import json

from aiohttp import web
from provider import say, text_of

_ids = itertools.count()


def error(status, message, headers=None, **more):
    body = {"type": "error", "error": {"type": "invalid_request_error", "message": message, **more}}
    return web.json_response(body, status=status, headers=headers)


def _choice(answer):
    return say(answer) if isinstance(answer, str) else answer


def _unmarked(value):
    if isinstance(value, dict):
        return {name: _unmarked(part) for name, part in value.items() if name != "cache_control"}
    return list(map(_unmarked, value)) if isinstance(value, list) else value


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _signature(body, end):
    before = [body.get("system"), body.get("tools"), body["messages"][:end]]
    return hashlib.sha256(json.dumps(_unmarked(before), sort_keys=True).encode()).hexdigest()


def anthropic(script):
    """Each reply has a thinking block, which is good only after all that it first came after."""
    threads = {}

    def serve(body):
        if earlier := body.get("thread", {}).get("previous_message_id"):
            if "system" in body or "tools" in body:
                return error(400, "A thread keeps the system prompt and tools that it began with.")
            if earlier not in threads:
                return error(404, "No such thread.", details={"error_code": "thread_not_found"})
            kept = threads.pop(earlier)
            body = {**kept, **body, "messages": kept["messages"] + body["messages"]}
        messages = [{"role": "system", "content": body.get("system") or ""}]
        for place, message in enumerate(body["messages"]):
            for block in _blocks(message["content"]):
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
        last = [block["type"] for block in _blocks(body["messages"][-1]["content"])]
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
        whole = {
            "id": f"msg_{next(_ids)}",
            "type": "message",
            "role": "assistant",
            "model": body["model"],
            "content": content,
            "stop_reason": "tool_use" if content[-1]["type"] == "tool_use" else "end_turn",
            "usage": {"input_tokens": 9, "output_tokens": 3},
        }
        if "thread" in body:
            said = {"role": "assistant", "content": content}
            threads[whole["id"]] = {**body, "messages": [*body["messages"], said]}
        return events(_anthropic_events(whole)) if body.get("stream") else web.json_response(whole)

    return serve


def events(sent):
    names = (f"event: {event['type']}\n" if "type" in event else "" for event in sent)
    text = "".join(f"{name}data: {json.dumps(e)}\n\n" for name, e in zip(names, sent, strict=True))
    return web.Response(text=text, content_type="text/event-stream")


def _halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


def _anthropic_events(whole):
    start = {
        **whole,
        "content": [],
        "stop_reason": None,
        "usage": {"input_tokens": 9, "output_tokens": 1},
    }
    sent = [{"type": "message_start", "message": start}, {"type": "ping"}]
    for index, block in enumerate(whole["content"]):
        if block["type"] == "tool_use":
            empty, parts = {"input": {}}, _halves(json.dumps(block["input"]))
            deltas = [{"type": "input_json_delta", "partial_json": part} for part in parts]
        else:
            empty = dict.fromkeys([key for key in block if key != "type"], "")
            deltas = [{"type": f"{key}_delta", key: block[key]} for key in empty]
        sent.append({"type": "content_block_start", "index": index, "content_block": block | empty})
        sent += [{"type": "content_block_delta", "index": index, "delta": one} for one in deltas]
        sent.append({"type": "content_block_stop", "index": index})
    end = {"delta": {"stop_reason": whole["stop_reason"]}, "usage": {"output_tokens": 3}}
    return [*sent, {"type": "message_delta", **end}, {"type": "message_stop"}]


def streaming(script):
    """Chat completions, with a stream in pieces whose usage comes only when it is asked for."""

    def serve(body):
        answer = script(body)
        if not body.get("stream") or not isinstance(answer, str | dict):
            return answer
        choice = _choice(answer)
        parts = _halves(choice["message"]["content"] or "")
        deltas = [{"role": "assistant"}, *({"content": part} for part in parts)]
        for index, made in enumerate(choice["message"].get("tool_calls", [])):
            name, (first, rest) = made["function"]["name"], _halves(made["function"]["arguments"])
            deltas += [
                {
                    "tool_calls": [
                        {"index": index, **made, "function": {"name": name, "arguments": first}}
                    ]
                },
                {"tool_calls": [{"index": index, "function": {"arguments": rest}}]},
            ]
        chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
        chunks.append(
            {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]}
        )
        if body.get("stream_options", {}).get("include_usage"):
            usage = {"prompt_tokens": 500, "completion_tokens": 50, "total_tokens": 550}
            chunks.append({"choices": [], "usage": usage})
        head = {
            "id": "chat-1",
            "object": "chat.completion.chunk",
            "created": 1,
            "model": body["model"],
        }
        response = events([head | chunk for chunk in chunks])
        response.text += "data: [DONE]\n\n"
        return response

    return serve


def response_text(text, phase="final_answer", kind="output_text"):
    part = (
        {"type": kind, "refusal": text}
        if kind == "refusal"
        else {"type": kind, "text": text, "annotations": []}
    )
    message = {"type": "message", "id": f"msg_{next(_ids)}", "role": "assistant", "phase": phase}
    return {**message, "status": "completed", "content": [part]}


def responses(script):
    """OpenAI's Responses. A script may also answer with a list of output items.

    Each reply has reasoning. Unless it is stored, that can come back only with its content.
    """

    def serve(body):
        messages = [{"role": "system", "content": body.get("instructions") or ""}]
        given = body["input"]
        for item in [{"role": "user", "content": given}] if isinstance(given, str) else given:
            kind = item.get("type", "message")
            if (
                kind == "reasoning"
                and body.get("store") is False
                and not item.get("encrypted_content")
            ):
                return error(404, f"Item with id {item['id']} not found.")
            if kind == "message":
                messages.append({"role": item["role"], "content": item["content"]})
            if kind == "function_call":
                function = {"name": item["name"], "arguments": item["arguments"]}
                messages.append({"role": "assistant", "tool_calls": [{"function": function}]})
            if kind == "function_call_output":
                messages.append({"role": "tool", "content": item["output"]})
        answer = script({"messages": messages, "tools": body.get("tools")})
        if not isinstance(answer, str | dict | list):
            return answer
        output = [{"type": "reasoning", "id": f"rs_{next(_ids)}", "summary": []}]
        if "reasoning.encrypted_content" in body.get("include", []):
            output[0]["encrypted_content"] = "c2VhbGVk"
        output += answer if isinstance(answer, list) else _items(_choice(answer)["message"])
        usage = {"input_tokens": 500, "output_tokens": 50, "total_tokens": 550}
        whole = {"id": f"resp_{next(_ids)}", "object": "response", "created_at": 1, "usage": usage}
        whole |= {"model": f"{body['model']}-dated", "status": "completed", "output": output}
        if not body.get("stream"):
            return web.json_response(whole)
        sent = [
            {
                "type": "response.created",
                "response": {**whole, "status": "in_progress", "output": []},
            }
        ]
        for index, item in enumerate(output):
            sent += [
                {"type": f"response.output_item.{step}", "output_index": index, "item": item}
                for step in ("added", "done")
            ]
        return events([*sent, {"type": "response.completed", "response": whole}])

    return serve


def _items(message):
    items = [response_text(message["content"])] if message["content"] else []
    for made in message.get("tool_calls", []):
        ids = {"id": f"fc_{made['id']}", "call_id": made["id"]}
        items.append({"type": "function_call", **ids, **made["function"], "status": "completed"})
    return items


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
