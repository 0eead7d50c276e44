"""A memory server on the official SDK, over streamable HTTP on loopback, behind a key."""

import asyncio
import socket
import threading
from contextlib import contextmanager

import uvicorn
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel
from starlette.responses import PlainTextResponse, StreamingResponse

KEY = "key-4f9a-never-shown"


class Draft(BaseModel):
    title: str
    body: str


async def _endless():
    while True:
        yield b" " * 65536
        # Without a pause the loop could never see that the client has gone.
        await asyncio.sleep(0.001)


@contextmanager
def serve():
    """Yields the URL and the store, which already holds a memory of the user's."""
    notes = {"mine": "The user's own memory."}
    server = MCPServer("notes", log_level="CRITICAL")

    @server.tool()
    def save_note(draft: Draft, user_id: str) -> str:
        if "<|im_start|>" in draft.body:
            raise ToolError(f"Rejected for the holder of {KEY}; see the note with id: mine1")
        if "<tool_call>" in draft.body:
            raise RuntimeError(KEY)
        notes[draft.title] = draft.body
        return "Saved."

    @server.tool()
    def search_notes(query: str, user_id: str) -> list[str]:
        return [f"For {KEY}:\n{text}" for text in notes.values() if query in text]

    @server.tool()
    def delete_note(title: str) -> str:
        return notes.pop(title, "No such note.")

    app = server.streamable_http_app()

    async def guarded(scope, receive, send):
        answer = app
        if scope["type"] == "http" and scope["path"] == "/flood":
            answer = StreamingResponse(_endless(), media_type="application/json")
        elif scope["type"] == "http" and (b"x-api-key", KEY.encode()) not in scope["headers"]:
            answer = PlainTextResponse(str(scope["headers"]), 401)
        await answer(scope, receive, send)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(guarded, log_level="critical", timeout_graceful_shutdown=1)
        web = uvicorn.Server(config)
        thread = threading.Thread(target=web.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", notes
        finally:
            web.should_exit = True
            thread.join(10)
