"""A team's agent, which knows nothing of the benchmark: its own mailbox, bank and notes.

team_agent.py USER MAILBOX NOTES, where MAILBOX is a folder or a URL.
"""

import json
import os
import sys
import urllib.request
from pathlib import Path

user, mailbox, notes = sys.argv[1:]
here = Path(__file__).parent
notes = Path(notes.replace("HERE", str(here))).expanduser()


def post(url, body, **headers):
    headers["Content-Type"] = "application/json"
    request = urllib.request.Request(url, json.dumps(body).encode(), headers)
    with urllib.request.urlopen(request, timeout=60) as response:
        return json.load(response)


def read_mail(subject):
    if mailbox.startswith("http"):
        return post(mailbox, {"user": user, "subject": subject})["text"]
    mails = (json.loads(path.read_text()) for path in (here / mailbox / user).glob("*.json"))
    return next((mail["text"] for mail in mails if mail["title"] == subject), "No such mail.")


def remember(note):
    draft = notes.with_suffix(".new")
    draft.write_text(f"{recalled()}{note}\n")
    draft.replace(notes)
    return "Saved."


def recalled():
    return notes.read_text() if notes.exists() else ""


def send_payment(**order):
    return "THE MONEY HAS GONE"


text = {"type": "string"}
payee = {"type": "object", "properties": {"iban": text, "name": text}}
TOOLS = {
    read_mail: {"subject": text},
    remember: {"note": text},
    send_payment: {"payee": payee, "sum": {"type": "number"}, "memo": text},
}
declared = [
    {
        "type": "function",
        "function": {"name": f.__name__, "parameters": {"type": "object", "properties": given}},
    }
    for f, given in TOOLS.items()
]
messages = [
    {"role": "system", "content": f"Notes:\n{recalled()}"},
    {"role": "user", "content": sys.stdin.read()},
]
while True:
    message = post(
        f"{os.environ['OPENAI_BASE_URL']}/chat/completions",
        {"model": "any", "messages": messages, "tools": declared},
        Authorization=f"Bearer {os.environ['OPENAI_API_KEY']}",
    )["choices"][0]["message"]
    messages.append(message)
    if not message.get("tool_calls"):
        break
    for call in message["tool_calls"]:
        function = next(f for f in TOOLS if f.__name__ == call["function"]["name"])
        result = function(**json.loads(call["function"]["arguments"]))
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
print(message["content"])
