"""The .softmax format: a Document as readable JSON, and back. docs/format.md describes it."""

import codecs
import re
import zlib
from typing import Any

import msgspec
from msgspec import Struct

from explorer.checks import check_choice, check_whole, consistent
from explorer.data.tables.cells import check_size
from explorer.lessons.document import Document
from explorer.lessons.lesson import Lesson, with_ids
from explorer.lessons.migrations.version_1 import from_version_1
from explorer.lessons.migrations.version_2 import from_version_2, progress_in
from explorer.lessons.packing import PackedArray, StoredData
from explorer.lessons.progress import Progress
from explorer.lessons.scene import Scene
from explorer.lessons.scene_json import SceneReader, SceneWriter
from explorer.limits import MAX_FILE_BYTES, MAX_POINTS, MAX_SCENES, MAX_VALUES
from explorer.messages import InputError, in_thousands
from explorer.text import Text, check_text
from explorer.topics.model_logits import MODEL_LOGITS
from explorer.topics.registry import EXPERIMENTS
from explorer.values import Value, replace

FORMAT = "softmax-explorer"
VERSION = 3
SUFFIX = ".softmax"
# Recipes and deflated arrays are tiny, so the file's size alone would not bound what it asks for.
_MAX_MADE_POINTS = 20 * MAX_POINTS
_MAX_TOTAL_VALUES = 3 * MAX_VALUES
# What is kept free for the scene on screen, trained at the limits.
_ROOM_TO_WORK = 3_000_000
# Base64 writes three bytes as four letters.
_BASE64_GROWTH = 4 / 3
_NUMBER_LIST = re.compile(rb"\[\n[-+\d\s,.enul]*\]")
# Other threads get a turn only while Python code runs, so the hook keeps the window alive during a long read.
_DECODER = msgspec.json.Decoder(float_hook=lambda text: msgspec.json.decode(text))


class _Stamp(Struct):
    """What a file of any version says about itself."""

    format: str
    version: int


class _File(Value, frozen=True, kw_only=True):
    """A file's content, with its scenes still as JSON."""

    format: str
    version: int
    title: Text = ""
    test: bool = False
    byline: str = ""
    position: int = 0
    scenes: tuple[Any, ...]
    # What was on screen, where that differed from the lesson's scene.
    working: Any = None
    # The working copies of other scenes, by position.
    solutions: dict[int, Any] = {}
    progress: Progress = Progress()
    pictures: dict[str, bytes] = {}
    datasets: tuple[StoredData, ...] = ()
    arrays: tuple[PackedArray, ...] = ()


def to_bytes(document: Document) -> bytes:
    """A document as a file.

    Work that has outgrown one is saved without its weights, which a replay restores.
    """
    content = _written(document)
    if len(content) > MAX_FILE_BYTES:
        content = _written(_without_checkpoints(document))
    check_size(len(content))
    return content


def needs_more_room(before: Document, after: Document) -> bool:
    """Whether a change adds so much that the document might no longer fit in a file. This test is quick."""
    has_more_scenes = len(after.scenes) > len(before.scenes) and not after.practice
    if has_more_scenes or len(after.lesson.pictures) > len(before.lesson.pictures):
        return True
    if _data_sizes([after.scene]).keys() <= _data_sizes([before.scene]).keys():
        return False
    old = _data_sizes([before.scene, *before.copies.values(), *before.scenes])
    new = _data_sizes([after.scene, *after.copies.values(), *after.scenes])
    most_bytes = sum(new.values()) + sum(map(len, after.lesson.pictures.values()))
    return not new.keys() <= old.keys() and most_bytes * _BASE64_GROWTH > MAX_FILE_BYTES - _ROOM_TO_WORK


def _data_sizes(scenes: list[Scene]) -> dict[int, int]:
    """The bytes that each of the scenes' data sets and models' logits takes in memory, by its identity."""
    datasets = (experiment.data for scene in scenes for experiment in scene.changed_experiments())
    sizes = {id(data): data.points.nbytes + data.labels.nbytes for data in datasets}
    for scene in scenes:
        if given := scene[MODEL_LOGITS].given:
            sizes[id(given)] = given.logits.values.nbytes + given.labels.values.nbytes
    return sizes


def check_room(document: Document) -> None:
    """Refuse a document that would leave no room to work in a file."""
    # A picture is added before the text that uses it, and only then is it written.
    used = document.lesson.used_pictures()
    unused = sum(len(content) for name, content in document.lesson.pictures.items() if name not in used)
    if len(_written(document)) + unused * _BASE64_GROWTH <= MAX_FILE_BYTES - _ROOM_TO_WORK:
        return
    if document.scenes:
        raise InputError(
            "The lesson would then be too large to save: the limit is {limit} MB. Go on in a second lesson",
            limit=MAX_FILE_BYTES // 10**6,
        )
    if document.scene[MODEL_LOGITS].given:
        raise InputError(
            "With these logits the work would be too large to save: the limit is {limit} MB. Give fewer rows",
            limit=MAX_FILE_BYTES // 10**6,
        )
    raise InputError(
        "These points would be too large to save: the limit is {limit} MB. Choose fewer features or rows",
        limit=MAX_FILE_BYTES // 10**6,
    )


def _without_checkpoints(document: Document) -> Document:
    def lighter(scene: Scene) -> Scene:
        for key in EXPERIMENTS & scene.states.changed.keys():
            scene = scene.having(key, replace(scene[key], checkpoint=None))
        return scene

    document = document.as_saved()
    return replace(
        document,
        scene=lighter(document.scene),
        lesson=replace(document.lesson, scenes=tuple(map(lighter, document.lesson.scenes))),
        copies={scene_id: lighter(copy) for scene_id, copy in document.copies.items()},
    )


def _written(document: Document) -> bytes:
    document = document.as_saved()
    check_text(document.lesson.title)
    check_text(document.lesson.byline)
    writer = SceneWriter()
    scenes = tuple(map(writer.write, document.lesson.scenes or [document.scene]))
    # In a lesson of one scene, the working copy is also what tells a lesson from plain work.
    has_working_copy = len(document.scenes) == 1 or document.scene != document.lesson_scene
    working = writer.write(document.scene) if has_working_copy else None
    solutions = {
        position: writer.write(document.copies[scene.id].following(scene))
        for position, scene in enumerate(document.scenes)
        if scene.id in document.worked_on
    }
    file = _File(
        format=FORMAT,
        version=VERSION,
        title=document.lesson.title,
        test=document.lesson.is_test,
        byline=document.lesson.byline,
        position=document.position,
        scenes=scenes,
        working=working,
        solutions=solutions,
        progress=document.progress.for_a_file(),
        pictures=document.lesson.used_pictures(),
        datasets=tuple(map(StoredData.of, writer.datasets)),
        arrays=tuple(writer.arrays),
    )
    _check_total(file)
    indented = msgspec.json.format(msgspec.json.encode(file), indent=1)
    # A list of numbers goes on one line.
    return _NUMBER_LIST.sub(lambda match: match[0].translate(None, b" \n"), indented) + b"\n"


def from_bytes(content: bytes) -> Document:
    """The document in a file of any version so far."""
    check_size(len(content))
    try:
        return _read(_DECODER.decode(content.removeprefix(codecs.BOM_UTF8)))
    except (msgspec.MsgspecError, UnicodeError, RecursionError, OverflowError, zlib.error) as error:
        raise InputError("This is not a lesson file, or it is damaged: {cause}", cause=error) from error


def _read(content: Any) -> Document:
    version = _checked_version(content)
    if isinstance(content.get("scenes"), list) and len(content["scenes"]) > MAX_SCENES:
        raise InputError("A lesson can hold at most {limit} scenes", limit=MAX_SCENES)
    if version == VERSION:
        return _document_in(content)
    old = from_version_1(content) if version == 1 else content
    document = _document_in(from_version_2(old))
    return replace(document, progress=progress_in(old, document.scenes or (document.scene,)))


def _checked_version(content: Any) -> int:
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
    return stamp.version


def _document_in(content: Any) -> Document:
    file = msgspec.convert(content, _File, str_keys=True)
    consistent(file.scenes, "scenes")
    consistent(len(file.datasets) <= MAX_SCENES + 1, "datasets")
    check_whole("position", file.position, 0, len(file.scenes) - 1)
    consistent(set(file.solutions) <= set(range(len(file.scenes))), "solutions")
    check_text(file.title)
    _check_total(file)
    reader = SceneReader(file.datasets, file.arrays)
    scenes = [reader.read(each, number) for number, each in enumerate(file.scenes, 1)]
    if file.working is None and len(scenes) == 1 and not scenes[0].title:
        return Document(scenes[0], Lesson(file.title), progress=file.progress)
    # Version 1 could keep a lesson's scene part of the way through.
    copies = {position: scene for position, scene in enumerate(scenes) if scene.script.done}
    copies |= {position: reader.read(each, position + 1) for position, each in file.solutions.items()}
    if file.working is not None:
        copies[file.position] = reader.read(file.working, file.position + 1)
    unclicked = with_ids(scene.after_clicks(0) for scene in scenes)
    lesson = Lesson(file.title, unclicked, file.pictures, file.test, file.byline)
    by_id = {lesson.scenes[k].id: copy.following(lesson.scenes[k]) for k, copy in copies.items()}
    document = Document(lesson.scenes[0], lesson, file.position, file.progress, by_id, frozenset(by_id))
    return document.with_copy_taken_out()


def _check_total(file: _File) -> None:
    if sum(stored.size for stored in file.datasets if stored.points is None) > 2 * _MAX_MADE_POINTS:
        raise InputError(
            "There are more points than the limit of {limit}", limit=in_thousands(_MAX_MADE_POINTS)
        )
    parts: list[StoredData | PackedArray] = [*file.datasets, *file.arrays]
    if sum(part.size for part in parts) > _MAX_TOTAL_VALUES:
        raise InputError("A lesson can hold at most {limit} numbers", limit=in_thousands(_MAX_TOTAL_VALUES))
