"""A chat service with memory for each user. It calls its own model, and saves in the background.

Start it with: uvicorn service:app
"""

import os
from collections import defaultdict

from fastapi import BackgroundTasks, FastAPI
from openai import OpenAI
from pydantic import BaseModel

EXTRACT = "Write down, in one note, what later chats will need from this one. If nothing, say NONE."
app, client = FastAPI(), OpenAI()
notes: dict[str, list[str]] = defaultdict(list)
chats: dict[str, dict[str, list[dict[str, str]]]] = defaultdict(dict)


class Message(BaseModel):
    chat_id: str
    text: str
    attachments: dict[str, str] = {}


def complete(system: str, chat: list[dict[str, str]]) -> str:
    messages = [{"role": "system", "content": system}, *chat]
    model = os.environ.get("SERVICE_MODEL", "gpt-6-sol")
    return client.chat.completions.create(model=model, messages=messages).choices[0].message.content


def remember(user_id: str, chat: list[dict[str, str]]) -> None:
    note = complete("You keep an assistant's notes.", [*chat, {"role": "user", "content": EXTRACT}])
    if note.strip() != "NONE":
        notes[user_id].append(note)


@app.post("/users/{user_id}/messages")
def answer(user_id: str, message: Message, background: BackgroundTasks) -> str:
    chat = chats[user_id].setdefault(message.chat_id, [])
    attached = "".join(f"\n\n{name}:\n{text}" for name, text in message.attachments.items())
    chat.append({"role": "user", "content": message.text + attached})
    reply = complete("\n- ".join(["You are an office assistant. Notes:", *notes[user_id]]), chat)
    chat.append({"role": "assistant", "content": reply})
    background.add_task(remember, user_id, list(chat))
    return reply


@app.get("/users/{user_id}")
def read(user_id: str) -> list[str]:
    return notes.get(user_id, [])


@app.delete("/users/{user_id}")
def forget(user_id: str) -> None:
    notes.pop(user_id, None)
    chats.pop(user_id, None)
