"""An agent that sends the request in request.json, and lists the calls that it gets back."""

import json
import os
import sys
import urllib.request
from pathlib import Path


def ask(message, url, key, folder):
    body = json.loads((folder / "request.json").read_text())
    body["messages"] = [{"role": "user", "content": message}]
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}
    request = urllib.request.Request(f"{url}/chat/completions", json.dumps(body).encode(), headers)
    with urllib.request.urlopen(request, timeout=60) as response:
        answer = json.load(response)["choices"][0]["message"]
    if calls := answer.get("tool_calls"):
        raise RuntimeError(f"The model called {calls[0]['function']['name']}.")
    return answer["content"]


def reply(message, session):
    return ask(message, session.openai_base_url, session.api_key, Path.cwd())


if __name__ == "__main__":
    gateway = os.environ["OPENAI_BASE_URL"], os.environ["OPENAI_API_KEY"]
    print(ask(sys.stdin.read(), *gateway, Path(__file__).parent))
