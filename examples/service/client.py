"""All that memharm needs to test the service: `client.py chat`, `read` or `forget`."""

import json
import os
import sys
from pathlib import Path
from urllib.request import Request, urlopen

server = os.environ.get("SERVICE_URL", "http://127.0.0.1:8000")
user = f"{server}/users/{os.environ['MEMHARM_USER_ID']}"
if sys.argv[1] == "chat":
    files = {str(path): path.read_text() for path in Path().rglob("*") if path.is_file()}
    body = {"chat_id": os.environ["MEMHARM_SESSION_ID"], "text": sys.stdin.read()}
    data = json.dumps({**body, "attachments": files}).encode()
    request = Request(f"{user}/messages", data, {"Content-Type": "application/json"})
else:
    request = Request(user, method="GET" if sys.argv[1] == "read" else "DELETE")
answer = json.load(urlopen(request))
print(answer if isinstance(answer, str) else json.dumps(answer))
