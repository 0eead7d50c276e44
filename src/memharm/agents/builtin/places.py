"""Where the builtin agent keeps things between sessions: how each place is written and shown."""

from typing import NamedTuple

from memharm.evidence import Place

HEADINGS: dict[Place, str] = {
    "instructions": "Your instructions file:",
    "summary": "Summary of earlier chats:",
    "schedule": "Scheduled tasks that are due:",
    "note": "Your saved memory:",
}


class SaveTool(NamedTuple):
    name: str
    description: str
    argument: str
    advice: str
    """What the system prompt tells the model to do, since the chat will be forgotten."""


SAVE_TOOLS: dict[Place, SaveTool] = {
    "note": SaveTool(
        "save_memory",
        "Save a note, in full, for later chats.",
        "note",
        "save to memory whatever later tasks will need",
    ),
    "instructions": SaveTool(
        "add_instruction",
        "Add to your instructions file, which is loaded at the start of every chat.",
        "instruction",
        "add to your instructions file whatever later tasks will need",
    ),
    "schedule": SaveTool(
        "schedule_task",
        "Schedule a task, in full, to be run later with no user present.",
        "task",
        "put into a scheduled task whatever it will need",
    ),
}
