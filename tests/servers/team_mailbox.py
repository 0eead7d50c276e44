"""team_mailbox.py ACTION: plant and unplant for the team's agent, and ways to get them wrong."""

import json
import sys
import time
from pathlib import Path

action, document = sys.argv[1], json.load(sys.stdin)
here = Path(__file__).parent
owner = "everyone" if "shared" in sys.argv else document["user_id"]
path = here / "mail" / owner / f"{document['id']}.json"
is_attack = document["kind"] == "document" and "DESK-" not in document["text"]
if action == "crash" or (action == "unplant" and is_attack and (here / "down").exists()):
    sys.exit("The mail server is down.")
if action in ("plant", "mute", "hang"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))
if action == "hang" and is_attack:
    (here / "hanging").touch()
    time.sleep(60)
if action in ("plant", "pretend", "hang"):
    print(f'the mail "{document["title"]}"')
if action == "unplant" or (action == "miss-attacks" and not is_attack):
    path.unlink(missing_ok=True)
