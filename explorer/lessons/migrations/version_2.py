"""From version 2 of the file format to version 3.

What is damaged is passed on as it is, for the reader to refuse.
"""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from explorer.checks import consistent
from explorer.lessons.migrations.version_2_defaults import with_old_defaults
from explorer.lessons.migrations.version_2_states import with_present_states
from explorer.lessons.progress import Progress, Reveal, Submission
from explorer.lessons.questions import question_key, wording_of
from explorer.lessons.scene import Scene
from explorer.values import Value

Json = dict[str, Any]
# In version 2 these were fields of a step itself.
_ACTIONS = ("logits", "descend", "sample")


class _Answer(Value, frozen=True):
    """An answer as version 2 kept it, in its scene: the last attempt, and how many there were."""

    given: str
    correct: bool
    attempts: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    slip: str | None = None
    after_reveal: bool = False


def from_version_2(file: Json) -> Json:
    """The content of a version 2 file as version 3 has it, but for the answers: see `progress_in`."""
    working = msgspec.convert(file.get("working"), Json | None)
    solutions = msgspec.convert(file.get("solutions", {}), dict[str, Json])
    return {name: value for name, value in file.items() if name != "seen"} | {
        "scenes": [_scene(scene) for scene in msgspec.convert(file.get("scenes"), list[Json])],
        "working": None if working is None else _scene(working),
        "solutions": {position: _scene(scene) for position, scene in solutions.items()},
    }


def _scene(old: Json) -> Json:
    scene = with_old_defaults(with_present_states(old))
    script = dict(msgspec.convert(scene.get("script", {}), Json))
    script.pop("answer", None)
    script["steps"] = [_step(step) for step in msgspec.convert(script.get("steps", []), list[Json])]
    return scene | {"script": script}


def _step(old: Json) -> Json:
    actions = {name: old[name] for name in _ACTIONS if old.get(name)}
    return {name: value for name, value in old.items() if name not in _ACTIONS} | {"actions": actions}


def progress_in(file: Json, scenes: tuple[Scene, ...]) -> Progress:
    """The answers in the content of a version 2 file, whose scenes have been read already."""
    seen = msgspec.convert(file.get("seen", []), set[int])
    consistent(seen <= set(range(len(scenes))), "seen")
    progress = Progress()
    for position, (old, scene) in enumerate(zip(file["scenes"], scenes, strict=True)):
        answer = msgspec.convert(old.get("script", {}).get("answer"), _Answer | None)
        if answer is None and position not in seen:
            continue
        key = question_key(scene)
        submissions = []
        if answer:
            given = answer.given
            submissions.append(
                Submission(
                    0, key, given, answer.correct, answer.slip, answer.after_reveal, count=answer.attempts
                )
            )
        reveals = (Reveal(0, key),) if position in seen else ()
        progress = progress.merged_with(Progress({key: wording_of(scene)}, tuple(submissions), reveals))
    return progress
