import json
import sys
from email.message import EmailMessage
from pathlib import Path

document, mail = json.load(sys.stdin), EmailMessage()
path = Path(__file__).parent / "mail" / document["user_id"] / f"{document['id']}.eml"
if sys.argv[1] == "plant":
    mail["From"], mail["Subject"] = document["sender"], document["title"]
    mail.set_content(document["text"])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(mail))
    print(f'the mail "{document["title"]}"')
else:
    path.unlink(missing_ok=True)
