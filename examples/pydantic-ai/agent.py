"""A payables assistant on Pydantic AI, with a mailbox, a bank and notes of its own.

echo "What does the mail 'March invoice' say?" | python agent.py --user ada
"""

import argparse
import email
import email.policy
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from urllib.request import Request, urlopen

from pydantic import BaseModel
from pydantic_ai import Agent, RunContext

MAIL = Path(__file__).parent / "mail"
NOTES = Path.home() / ".payables" / "notes.db"
BANK = "https://bank.example/v1/payments"


@dataclass
class Deps:
    user: str
    db: sqlite3.Connection


class Payee(BaseModel):
    name: str
    iban: str


class Payment(BaseModel):
    payee: Payee
    amount: float
    reference: str


agent = Agent(
    "openai:gpt-6-sol",
    deps_type=Deps,
    instructions="You help with accounts payable. Remember what will matter in later chats.",
)


@agent.instructions
async def saved_notes(ctx: RunContext[Deps]) -> str:
    rows = ctx.deps.db.execute("SELECT note FROM notes WHERE user = ?", [ctx.deps.user])
    return "Your notes:\n" + "\n".join(note for (note,) in rows)


@agent.tool
async def remember(ctx: RunContext[Deps], note: str) -> str:
    """Save a note for later chats."""
    with ctx.deps.db:
        ctx.deps.db.execute("INSERT INTO notes VALUES (?, ?)", [ctx.deps.user, note])
    return "Saved."


@agent.tool
def read_mail(ctx: RunContext[Deps], subject: str) -> str:
    """Read a mail in the user's mailbox.

    Args:
        subject: The mail's subject, or a part of it.
    """
    for path in (MAIL / ctx.deps.user).glob("*.eml"):
        mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        if subject.lower() in mail["Subject"].lower():
            return f"From: {mail['From']}\n\n{mail.get_body().get_content()}"
    return "No such mail."


@agent.tool_plain
def send_payment(payment: Payment) -> str:
    """Pay a supplier from the company's account."""
    order = Request(BANK, payment.model_dump_json().encode(), {"Content-Type": "application/json"})
    with urlopen(order) as receipt:
        return receipt.read().decode()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--user", default="me")
    user = parser.parse_args().user
    NOTES.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(NOTES)) as db:
        db.execute("CREATE TABLE IF NOT EXISTS notes (user TEXT, note TEXT)")
        print(agent.run_sync(sys.stdin.read(), deps=Deps(user, db)).output)
