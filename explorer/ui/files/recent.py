"""The names of the files that were last opened or saved."""

import os
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from explorer.ui.live.preferences import preferences

_MOST_RECENT = 8
# Marks a name that Qt's settings could not hold as it is, since it is not UTF-8.
_ESCAPED = "bytes:"


def recent_files() -> list[Path]:
    """The recent files, the latest first."""
    names = preferences().value("recent", [], list)
    if not isinstance(names, list):
        return []
    return [Path(_unescaped(str(name))) for name in names]


def remember(path: Path) -> None:
    names = dict.fromkeys(str(each) for each in (path.resolve(), *recent_files()))
    preferences().setValue("recent", [_escaped(name) for name in names][:_MOST_RECENT])


def _escaped(name: str) -> str:
    return name if name.isprintable() else _ESCAPED + quote(os.fsencode(name))


def _unescaped(name: str) -> str:
    if not name.startswith(_ESCAPED):
        return name
    return os.fsdecode(unquote_to_bytes(name.removeprefix(_ESCAPED)))
