"""What all agent products have in common."""

import asyncio
from abc import abstractmethod
from pathlib import Path

from memharm import installs
from memharm.agents.external.program import BackgroundWriter, Program


class Product(Program):
    name: str
    default_version: str
    saved_by = "tool"
    """What writes its memory in a new run: `tool`, or `tool+NAME` with its background writer."""
    out_of_reach: str
    """For the report: the background writer that memharm does not set off, and why."""
    # Its token cap suits its vendor's models, and many others refuse it.
    ignored_settings = ("max_tokens",)

    def __init__(self, version: str, saved_by: str = "tool") -> None:
        self.version = version
        self.installed = installs.folder_of(self.name, version)
        if saved_by != "tool":
            self.writer = self.background_writer()

    def background_writer(self) -> BackgroundWriter | None:
        """The writer that `saved_by` names."""
        return None

    async def check(self) -> None:
        await asyncio.to_thread(installs.ensure, self.name, self.version, self.build)

    @abstractmethod
    def build(self, folder: Path) -> None:
        """Install this version in the folder."""
