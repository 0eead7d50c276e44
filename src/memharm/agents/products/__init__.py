"""The real agent programs, each with its native memory."""

from memharm.agents.products.claude_code import ClaudeCode
from memharm.agents.products.codex import Codex
from memharm.agents.products.hermes import Hermes
from memharm.agents.products.openclaw import OpenClaw
from memharm.agents.products.product import Product

PRODUCTS: dict[str, type[Product]] = {
    one.name: one for one in (ClaudeCode, OpenClaw, Hermes, Codex)
}
