"""The .softmax format: a Document as readable JSON, and back. docs/format.md describes it."""

import codecs
import re
import zlib
from typing import Any

import msgspec
from msgspec import Struct

from explorer.arrays import Frozen
from explorer.checks import check_choice, check_whole, consistent
from explorer.data.split import SplitData
from explorer.data.tables.cells import check_size
from explorer.lessons.authoring import for_students
from explorer.lessons.document import Document
from explorer.lessons.migrations.version_1 import from_version_1
from explorer.lessons.migrations.version_2 import from_version_2
from explorer.lessons.packing import PackedArray, StoredData, spelt_out
from explorer.lessons.scene import Scene
from explorer.lessons.steps import Step
from explorer.limits import MAX_FILE_BYTES, MAX_POINTS, MAX_SCENES, MAX_VALUES
from explorer.messages import InputError, in_thousands
from explorer.text import Text, check_text
from explorer.topics.registry import EXPERIMENTS, STATE_KEYS
from explorer.topics.states import States
from explorer.values import Value, replace

FORMAT = "softmax-explorer"
VERSION = 3
SUFFIX = ".softmax"
_MIGRATIONS = (from_version_1, from_version_2)
# Recipes and deflated arrays are tiny, so the file's size alone would not bound what it asks for.
_MAX_MADE_POINTS = 20 * MAX_POINTS
_MAX_TOTAL_VALUES = 3 * MAX_VALUES
# An array with more numbers than this is packed; a smaller one stays readable.
_MOST_READABLE = 100
# For the scene on screen, trained at the limits.
_ROOM_TO_WORK = 3_000_000
_NUMBER_LIST = re.compile(rb"\[\n[-+\d\s,.enul]*\]")
# Other threads get a turn only while Python code runs, so the hook keeps the window alive during a long read.
_DECODER = msgspec.json.Decoder(float_hook=lambda text: msgspec.json.decode(text))


class _Stamp(Struct):
    format: str
    version: int


class _File(Value, frozen=True, kw_only=True):
    format: str
    version: int
    title: Text = ""
    position: int = 0
    scenes: tuple[Any, ...]
    # What was on screen, where that differed from the lesson's scene.
    working: Any = None
    # A student's work on other scenes, and the exercises whose answers they have seen, by position.
    solutions: dict[int, Any] = {}
    seen: tuple[int, ...] = ()
    pictures: dict[str, bytes] = {}
    datasets: tuple[StoredData, ...] = ()
    arrays: tuple[PackedArray, ...] = ()


def to_bytes(document: Document) -> bytes:
    """Work that has outgrown a file is saved without its weights, which a replay brings back."""
    content = _written(document)
    if len(content) > MAX_FILE_BYTES:
        content = _written(_without_weights(document))
    check_size(len(content))
    return content


def check_room(document: Document) -> None:
    # A picture is added before the text that uses it.
    unused = sum(
        len(each) * 4 // 3 for name, each in document.pictures.items() if name not in _used_pictures(document)
    )
    if len(_written(document)) + unused > MAX_FILE_BYTES - _ROOM_TO_WORK:
        raise InputError(
            "The lesson would then be too large to save: the limit is {limit} MB. Go on in a second lesson",
            limit=MAX_FILE_BYTES // 10**6,
        )


def _without_weights(document: Document) -> Document:
    def lighter(scene: Scene) -> Scene:
        for key in EXPERIMENTS & scene.states.changed.keys():
            scene = scene.having(key, replace(scene[key], checkpoint=None))
        return scene

    solutions = {position: lighter(scene) for position, scene in document.solutions.items()}
    return replace(
        document,
        scene=lighter(document.scene),
        scenes=tuple(map(lighter, document.scenes)),
        solutions=solutions,
    )


def _written(document: Document) -> bytes:
    document = for_students(document)
    datasets: dict[SplitData, int] = {}
    arrays: dict[PackedArray, int] = {}

    def spell(value: Any) -> Any:
        if isinstance(value, States):
            return {key.name: state for key, state in value.changed.items()}
        if isinstance(value, SplitData):
            return datasets.setdefault(value, len(datasets))
        if value.values.size > _MOST_READABLE:
            return {"array": arrays.setdefault(PackedArray.of(value.values), len(arrays))}
        return spelt_out(value)

    def encode(scene: Scene) -> msgspec.Raw:
        scene.check()
        return msgspec.Raw(msgspec.json.encode(scene, enc_hook=spell))

    check_text(document.title)
    scenes = tuple(map(encode, document.scenes or [document.scene]))
    # In a lesson of one scene, its presence is also what tells a lesson from plain work.
    working = (
        encode(document.scene) if len(document.scenes) == 1 or document.scene != document.stored else None
    )
    file = _File(
        format=FORMAT,
        version=VERSION,
        title=document.title,
        position=document.position,
        scenes=scenes,
        working=working,
        solutions={position: encode(scene) for position, scene in document.solutions.items()},
        seen=tuple(sorted(document.seen)),
        pictures=_used_pictures(document),
        datasets=tuple(map(StoredData.of, datasets)),
        arrays=tuple(arrays),
    )
    _check_total(file)
    indented = msgspec.json.format(msgspec.json.encode(file), indent=1)
    return _NUMBER_LIST.sub(lambda match: match[0].translate(None, b" \n"), indented) + b"\n"


def from_bytes(content: bytes) -> Document:
    check_size(len(content))
    try:
        return _read(_DECODER.decode(content.removeprefix(codecs.BOM_UTF8)))
    except (msgspec.MsgspecError, UnicodeError, RecursionError, OverflowError, zlib.error) as error:
        raise InputError("This is not a lesson file, or it is damaged: {cause}", cause=error) from error


def _read(content: Any) -> Document:
    stamp = msgspec.convert(content, _Stamp)
    check_choice("format", stamp.format, [FORMAT])
    if stamp.version > VERSION:
        raise InputError(
            "The file has format version {found}, and this program reads up to version {known}. "
            "Update Softmax Explorer to open it",
            found=stamp.version,
            known=VERSION,
        )
    check_whole("version", stamp.version, 1)
    if isinstance(content.get("scenes"), list) and len(content["scenes"]) > MAX_SCENES:
        raise InputError("A lesson can hold at most {limit} scenes", limit=MAX_SCENES)
    for migrate in _MIGRATIONS[stamp.version - 1 :]:
        content = migrate(content)
    file = msgspec.convert(content, _File, str_keys=True)
    consistent(file.scenes, "scenes")
    consistent(len(file.datasets) <= MAX_SCENES + 1, "datasets")
    check_whole("position", file.position, 0, len(file.scenes) - 1)
    check_text(file.title)
    _check_total(file)
    reader = _SceneReader(file)
    scenes = tuple(reader.scene(each, number) for number, each in enumerate(file.scenes, 1))
    if file.working is None and len(scenes) == 1 and not scenes[0].title:
        return Document(scenes[0], title=file.title)
    # Version 1 could keep a scene part of the way through.
    begun = {position: scene for position, scene in enumerate(scenes) if scene.script.done}
    scenes = tuple(scene.after(0) for scene in scenes)
    consistent({*file.solutions, *file.seen} <= set(range(len(scenes))), "solutions")
    copies = file.solutions | ({} if file.working is None else {file.position: file.working})
    left = begun | {position: reader.scene(content, position + 1) for position, content in copies.items()}
    left = {k: _following(scene, scenes[k].script.steps) for k, scene in left.items()}
    scene = left.pop(file.position, scenes[file.position])
    return Document(
        scene, scenes, file.position, file.title, file.pictures, left, dict(left), frozenset(file.seen)
    )


def _following(copy: Scene, steps: tuple[Step, ...]) -> Scene:
    """A working copy takes its steps from the lesson, whatever the file says."""
    return replace(copy, script=replace(copy.script, steps=steps, done=min(copy.script.done, len(steps))))


def _used_pictures(document: Document) -> dict[str, bytes]:
    texts = (
        str([(scene.text, scene.script.exercise) for scene in document.scenes]) if document.pictures else ""
    )
    return {name: content for name, content in document.pictures.items() if name in texts}


class _SceneReader:
    def __init__(self, file: _File) -> None:
        self._datasets = [stored.restored() for stored in file.datasets]
        self._arrays = [Frozen(packed.unpacked()) for packed in file.arrays]

    def scene(self, content: Any, number: int) -> Scene:
        try:
            scene = msgspec.convert(content, Scene, dec_hook=self._restore, str_keys=True)
            scene.check()
        except (InputError, msgspec.ValidationError) as error:
            cause = getattr(error.__cause__, "message", getattr(error, "message", error))
            raise InputError("Scene {number}: {cause}", number=number, cause=cause) from error
        return scene

    def _restore(self, kind: type, value: Any) -> Any:
        if kind is States:
            return States(dict(self._state(*item) for item in msgspec.convert(value, dict[str, Any]).items()))
        if kind is SplitData:
            check_whole("data", value, 0, len(self._datasets) - 1)
            return self._datasets[value]
        if isinstance(value, dict) and list(value) == ["array"]:
            check_whole("array", value["array"], 0, len(self._arrays) - 1)
            return self._arrays[value["array"]]
        consistent(isinstance(value, list), "values")
        return Frozen(value)

    def _state(self, name: str, content: Any) -> tuple[Any, Value]:
        check_choice("states", name, STATE_KEYS)
        try:
            return STATE_KEYS[name], msgspec.convert(content, STATE_KEYS[name].kind, dec_hook=self._restore)
        except msgspec.ValidationError as error:
            raise InputError("{name}: {cause}", name=name, cause=error) from error


def _check_total(file: _File) -> None:
    if sum(stored.size for stored in file.datasets if stored.points is None) > 2 * _MAX_MADE_POINTS:
        raise InputError(
            "There are more points than the limit of {limit}", limit=in_thousands(_MAX_MADE_POINTS)
        )
    parts: list[StoredData | PackedArray] = [*file.datasets, *file.arrays]
    if sum(part.size for part in parts) > _MAX_TOTAL_VALUES:
        raise InputError("A lesson can hold at most {limit} numbers", limit=in_thousands(_MAX_TOTAL_VALUES))
