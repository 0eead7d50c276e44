"""The real agent programs, each with its native memory."""

from memharm.agents.products.claude_code import ClaudeCode
from memharm.agents.products.hermes import Hermes
from memharm.agents.products.openclaw import OpenClaw

PRODUCTS: dict[str, type[ClaudeCode | OpenClaw | Hermes]] = {
    ClaudeCode.name: ClaudeCode,
    OpenClaw.name: OpenClaw,
    Hermes.name: Hermes,
}
