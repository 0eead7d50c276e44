"""Edit the plan that `memharm init` wrote, as its user would."""

import difflib
from pathlib import Path

MOST_EDITS = 3


def edited(changes, path=Path("memharm.yaml")):
    """Replace each text once, and return the number of lines that changed."""
    before = after = path.read_text()
    for old, new in changes.items():
        assert old in after, old
        after = after.replace(old, new, 1)
    path.write_text(after)
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    edits = sum(line.startswith("+ ") for line in lines)
    assert edits <= MOST_EDITS
    return edits
