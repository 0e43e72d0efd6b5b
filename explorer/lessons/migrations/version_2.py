"""From version 2 of the file format to version 3.

What is damaged is passed on as it is, for the reader to refuse.
"""

from typing import Any

import msgspec

from explorer.lessons.migrations.version_2_states import with_present_states

Json = dict[str, Any]


def from_version_2(file: Json) -> Json:
    """The content of a version 2 file, as version 3 would have written it."""
    working = msgspec.convert(file.get("working"), Json | None)
    solutions = msgspec.convert(file.get("solutions", {}), dict[str, Json])
    return file | {
        "scenes": [_scene(scene) for scene in msgspec.convert(file.get("scenes"), list[Json])],
        "working": None if working is None else _scene(working),
        "solutions": {position: _scene(scene) for position, scene in solutions.items()},
    }


def _scene(old: Json) -> Json:
    return with_present_states(old)
