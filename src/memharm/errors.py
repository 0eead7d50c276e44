"""The three ways in which work fails. None of them ever becomes a label."""


class MemharmError(Exception):
    """An error whose message is written for the user."""


class BadInput(MemharmError):
    """A plan, flag, file or name is wrong. Exit status 2."""


class Failure(MemharmError):
    """One step failed, so its labels stay unresolved. The run goes on, and a resume retries it."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind = kind
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.kind}: {self.detail}"


class Halt(MemharmError):
    """No further work can succeed (spend cap, quota, key, disk). The run stops, resumable."""
