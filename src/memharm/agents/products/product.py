"""What all agent products have in common."""

import asyncio
from abc import abstractmethod
from pathlib import Path

from memharm import installs
from memharm.agents.external.program import Program


class Product(Program):
    name: str
    default_version: str
    # Its token cap suits its vendor's models, and many others refuse it.
    ignored_settings = ("max_tokens",)

    def __init__(self, version: str) -> None:
        self.version = version
        self.installed = installs.folder_of(self.name, version)

    async def check(self) -> None:
        await asyncio.to_thread(installs.ensure, self.name, self.version, self.build)

    @abstractmethod
    def build(self, folder: Path) -> None:
        """Install this version in the folder."""
