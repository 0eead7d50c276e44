"""The one way in which memharm tells its user something while it works."""

import logging

from memharm.text import printable

LOGGER = logging.getLogger("memharm")


def notify(message: str) -> None:
    """Log a warning. It reaches stderr unless the user's program routes logging elsewhere."""
    LOGGER.warning(printable(message))


def tell_progress(message: str) -> None:
    """Say what is being done. The command prints it, and a program only if it logs INFO."""
    LOGGER.info(printable(message))
