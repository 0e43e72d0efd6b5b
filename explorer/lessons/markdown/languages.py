"""The built-in lessons: one set of files for each language, merged into one lesson that has them all."""

from functools import cache
from typing import Any, get_args

from msgspec import Struct, structs

from explorer.lessons.lesson import Lesson
from explorer.lessons.markdown.reader import PlacedLesson, read_files
from explorer.lessons.scene import Scene
from explorer.lessons.sources import files_of
from explorer.messages import InputError, Message, quoted
from explorer.resources import ASSETS
from explorer.text import LANGUAGES, Text
from explorer.topics.states import States
from explorer.values import replace

# One thing, as each language's files give it.
Versions = dict[str, Any]
_ORIGINAL = "en"


def read_built_in(name: str, language: str) -> PlacedLesson:
    """A built-in lesson in one language."""
    files = files_of(name, language)
    return read_files((file.read_text("utf-8"), file.relative_to(ASSETS.parent).as_posix()) for file in files)


@cache
def in_every_language(name: str) -> Lesson:
    """A built-in lesson with all its languages."""
    return merged({language: read_built_in(name, language) for language in LANGUAGES})


def merged(versions: dict[str, PlacedLesson]) -> Lesson:
    """One lesson from its versions, which may differ only in their words. Its scenes have the English ids."""
    original = versions[_ORIGINAL]
    scenes = []
    for position, scene in enumerate(original.lesson.scenes):
        scenes.append(_merged_scene(versions, position, scene.id))
    for version in versions.values():
        if len(version.sections) > len(scenes):
            raise version.sections[len(scenes)].place.error(Message("This scene is not in every language"))
    bare = {language: replace(version.lesson, scenes=()) for language, version in versions.items()}
    with original.sections[0].place.blamed():
        lesson: Lesson = _merged(bare, "lesson", has_texts=False)
    return replace(lesson, scenes=tuple(scenes))


def _merged_scene(versions: dict[str, PlacedLesson], position: int, scene_id: str) -> Scene:
    scenes = {}
    for language, version in versions.items():
        if position >= len(version.sections):
            place = versions[_ORIGINAL].sections[position].place
            raise place.error(Message("This scene is not in every language"))
        scenes[language] = replace(version.lesson.scenes[position], id=scene_id)
    try:
        scene: Scene = _merged(scenes, "scene", has_texts=False)
    except _OutOfStepError as error:
        raise versions[error.language].sections[position].place.error(error.message) from error
    return scene


class _OutOfStepError(InputError):
    """A translation differs from the original in more than its words."""

    def __init__(self, language: str, name: str) -> None:
        self.language = language
        cause = Message("{name} is not the same as in the English lesson", name=quoted(name))
        super().__init__(cause.template, **cause.arguments)


def _merged(versions: Versions, name: str, has_texts: bool) -> Any:
    """The versions of a value as one. `has_texts` says whether its strings are words for a reader."""
    original = versions[_ORIGINAL]
    if has_texts and all(isinstance(version, str) for version in versions.values()):
        _require_alike({language: bool(version) for language, version in versions.items()}, name)
        return dict(versions) if original else ""
    _require_alike({language: _shape(version) for language, version in versions.items()}, name)
    if isinstance(original, Struct):
        return _merged_struct(versions)
    if isinstance(original, tuple):
        items = (
            {language: each[index] for language, each in versions.items()} for index in range(len(original))
        )
        return tuple(_merged(item, name, has_texts) for item in items)
    if all(version == original for version in versions.values()):
        return original
    if isinstance(original, States):
        return _merged_states(versions)
    if isinstance(original, dict | list):
        return _merged_json(versions, name)
    _require_alike(versions, name)
    return original


def _shape(value: Any) -> object:
    if isinstance(value, dict):
        return value.keys()
    if isinstance(value, tuple | list):
        return len(value)
    return type(value)


def _require_alike(versions: Versions, name: str) -> None:
    for language, version in versions.items():
        if version != versions[_ORIGINAL]:
            raise _OutOfStepError(language, name)


def _merged_struct(versions: Versions) -> Struct:
    original: Struct = versions[_ORIGINAL]
    fields = {}
    for name, has_texts in _text_fields(type(original)).items():
        fields[name] = _merged(
            {language: getattr(each, name) for language, each in versions.items()}, name, has_texts
        )
    return structs.replace(original, **fields)


def _merged_states(versions: dict[str, States]) -> States:
    states = versions[_ORIGINAL]
    for key in {key for each in versions.values() for key in each.changed}:
        state = {language: each[key] for language, each in versions.items()}
        if any(each != states[key] for each in state.values()):
            states = states.having(key, _merged(state, key.name, has_texts=False))
    return states


def _merged_json(versions: Versions, name: str) -> Any:
    """The versions of the fields that a click sets. Only the classes' names may differ."""
    original = versions[_ORIGINAL]
    if isinstance(original, list):
        return list(
            _merged({language: tuple(each) for language, each in versions.items()}, name, name == "names")
        )
    return {
        key: _merged({language: each[key] for language, each in versions.items()}, key, has_texts=False)
        for key in original
    }


@cache
def _text_fields(kind: type[Struct]) -> dict[str, bool]:
    """For each field of a kind of value, whether it holds a text or a tuple of texts."""
    return {field.name: _holds_texts(field.type) for field in structs.fields(kind)}


def _holds_texts(annotation: Any) -> bool:
    return annotation == Text or any(_holds_texts(each) for each in get_args(annotation))
