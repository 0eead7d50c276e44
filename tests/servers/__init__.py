import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def control(*flags):
    """The command that starts the control server."""
    return [sys.executable, "-S", str(FOLDER / "memory_server.py"), *map(str, flags)]
