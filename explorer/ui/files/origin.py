"""The file that some work came from, as it was then."""

import json
from pathlib import Path
from typing import NamedTuple


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size


class Origin(NamedTuple):
    path: Path
    stamp: tuple[int, ...]

    @classmethod
    def of(cls, path: Path) -> "Origin":
        return cls(path.absolute(), _stamp(path))

    @classmethod
    def read(cls, content: bytes) -> "Origin":
        path, stamp = json.loads(content)
        return cls(Path(path), tuple(stamp))

    def written(self) -> bytes:
        return json.dumps([str(self.path), self.stamp]).encode()

    @property
    def has_changed(self) -> bool:
        """A file that has gone can be written again without harm."""
        return _stamp(self.path) not in ((), self.stamp)
