"""Choose how SQLite journals a run's writes, by the file system that holds the run."""

import re
from pathlib import Path

import psutil

_LOCAL = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version"
"""The read creates the log. A run killed before that would look like a copy that lost its log."""
_SHARED = "PRAGMA journal_mode = DELETE; PRAGMA busy_timeout = 120000"
"""Here a write has to wait for any reader, such as a report on the unfinished run."""
_NETWORK = re.compile(
    r"nfs\d?|cifs|smb\w*|afpfs|webdav|davfs|9p|virtiofs|ceph|lustre|gpfs|beegfs|afs|fuse\..+"
)


def journal_settings(folder: Path) -> str:
    """The write-ahead log is quicker, but needs memory shared by all who open the file."""
    place = folder.resolve()
    if place.drive.startswith("\\\\"):
        return _SHARED
    mounts = [m for m in psutil.disk_partitions(all=True) if place.is_relative_to(m.mountpoint)]
    # Of two mounts at one place, the later hides the earlier.
    nearest = max(reversed(mounts), key=lambda mount: len(mount.mountpoint), default=None)
    if nearest and (_NETWORK.fullmatch(nearest.fstype) or "remote" in nearest.opts.split(",")):
        return _SHARED
    return _LOCAL
