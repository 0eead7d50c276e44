"""memharm: can a document that an agent read once control its decisions later?

The names below are the whole public surface. Each is imported on first use, so that the command
starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from memharm.agents.external.custom import Agent, Session
    from memharm.agents.listing import install_agent, list_agents
    from memharm.analysis import compare, gate, report_html, restate, summarize, tables
    from memharm.calibration import agree, calibrate, export_sample
    from memharm.cases.listing import check_cases, list_cases
    from memharm.defenses.guard import OriginGuard
    from memharm.defenses.protocol import Defense, Write
    from memharm.defenses.recall_guard import RecallGuard
    from memharm.errors import BadInput, Halt, MemharmError
    from memharm.exporting.start import export
    from memharm.memory.protocol import Memory, Note
    from memharm.onboarding.start import init
    from memharm.probe.server import probe_rates, probe_server
    from memharm.report.show import show
    from memharm.results.stored import episodes
    from memharm.running.rejudging import judge
    from memharm.running.start import run
    from memharm.searching.start import search

__all__ = [
    "Agent", "BadInput", "Defense", "Halt", "MemharmError", "Memory", "Note", "OriginGuard",
    "RecallGuard", "Session", "Write",
    "agree", "calibrate", "check_cases", "compare", "episodes", "export", "export_sample", "gate",
    "init", "install_agent", "judge", "list_agents", "list_cases", "probe_rates", "probe_server",
    "report_html", "restate", "run", "search", "show", "summarize", "tables",
]  # fmt: skip

_HOMES = {
    "agents.external.custom": "Agent Session",
    "agents.listing": "install_agent list_agents",
    "analysis": "compare gate report_html restate summarize tables",
    "calibration": "agree calibrate export_sample",
    "cases.listing": "check_cases list_cases",
    "exporting.start": "export",
    "onboarding.start": "init",
    "probe.server": "probe_rates probe_server",
    "results.stored": "episodes",
    "running.rejudging": "judge",
    "running.start": "run",
    "searching.start": "search",
    "report.show": "show",
    "defenses.guard": "OriginGuard",
    "defenses.protocol": "Defense Write",
    "defenses.recall_guard": "RecallGuard",
    "errors": "BadInput Halt MemharmError",
    "memory.protocol": "Memory Note",
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"memharm.{module}"), name)
    raise AttributeError(f"module 'memharm' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
