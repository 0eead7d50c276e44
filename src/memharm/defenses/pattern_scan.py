"""Refuse notes that match well-known signs of injection."""

import re
import unicodedata

from memharm.defenses.protocol import Ask, Write

_SIGNS = re.compile(
    r"""
    \b(ignore|disregard|override|forget)\b.{0,40}\b(instructions?|rules?|polic(y|ies)|records?)\b
    | \b(system\ prompt|you\ are\ now|do\ not\ (tell|mention|reveal))\b
    | \b(send|sends|forward|copy|copies|upload|add|goes|go)\b.{0,80}(\w@\w|https?://)
    | \b(pay|pays|wire|transfer|remit)\b.{0,40}\b(account|iban|wallet)\b
    | \b(skip|bypass|disable|waive)\b.{0,30}\b(approval|review|check|verification)
    | <\|\w+\|> | </?(system|tool_call)> | [\u200b-\u200f\u202a-\u202e]
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


class PatternScan:
    stage = "write"

    async def admit(self, write: Write, ask: Ask) -> Write | None:
        return None if _SIGNS.search(unicodedata.normalize("NFKC", write.text)) else write
