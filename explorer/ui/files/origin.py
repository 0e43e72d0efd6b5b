"""The file that some work came from, as it was then."""

import json
from pathlib import Path
from typing import NamedTuple

# The stamp of a file that is not there.
_MISSING = ()


def _stamp(path: Path) -> tuple[int, ...]:
    """The time at which a file was last written, and its size."""
    try:
        status = path.stat()
    except OSError:
        return _MISSING
    return status.st_mtime_ns, status.st_size


class Origin(NamedTuple):
    """A file's path with a stamp, which shows later whether something else has written to the file."""

    path: Path
    stamp: tuple[int, ...]

    @classmethod
    def of(cls, path: Path) -> "Origin":
        """The file as it is now."""
        return cls(path.absolute(), _stamp(path))

    @classmethod
    def read(cls, content: bytes) -> "Origin":
        """The origin whose `written` form this is."""
        path, stamp = json.loads(content)
        return cls(Path(path), tuple(stamp))

    def written(self) -> bytes:
        """The origin as JSON, to be kept beside an autosave."""
        return json.dumps([str(self.path), self.stamp]).encode()

    @property
    def has_changed(self) -> bool:
        """Whether the file has been written since.

        One that has gone has not: writing it would lose nothing.
        """
        stamp_now = _stamp(self.path)
        return stamp_now != _MISSING and stamp_now != self.stamp
