"""The .softmax format: a Document as readable JSON, and back. docs/files.md describes it."""

import codecs
import re
from typing import Any

import msgspec
import numpy as np
from msgspec import Raw, Struct

from explorer.arrays import Frozen
from explorer.checks import check_choice, check_number, check_whole
from explorer.data.builtin import MAX_NOISE, NAMES
from explorer.data.dataset import Dataset, check_points
from explorer.data.split import CANVAS, TABLE, Recipe, SplitData, make_data
from explorer.data.tables.cells import check_size
from explorer.limits import MAX_POINTS, MAX_SCENES
from explorer.messages import InputError
from explorer.runs.settings import MAX_SEED
from explorer.scenes.document import Document
from explorer.scenes.logits import check_class_count
from explorer.scenes.scene import Scene
from explorer.scenes.validation import check_scene, check_text, consistent
from explorer.text import Text
from explorer.values import Value

FORMAT = "softmax-explorer"
VERSION = 1
SUFFIX = ".softmax"
# Recipes are tiny, so the file's size alone would not bound the points that it asks for.
_MAX_TOTAL_POINTS = 20 * MAX_POINTS
_NUMBER_LIST = re.compile(rb"\[\n[-+\d\s,.enul]*\]")


class _Stamp(Struct):
    format: str
    version: int


class _Points(Value, frozen=True):
    class_names: tuple[str, ...]
    axis_names: tuple[str, str]
    x: list[float]
    y: list[float]
    labels: list[int]
    test_indices: list[int]


class _StoredSample(Value, frozen=True):
    recipe: Recipe
    points: _Points | None = None


class _File(Value, frozen=True, kw_only=True):
    format: str
    version: int
    title: Text = ""
    position: int = 0
    scenes: list[Raw]
    # What was on screen, where that differed from the lesson's scene.
    working: Raw = Raw(b"null")
    datasets: list[_StoredSample] = []  # noqa: RUF012  (msgspec copies an empty default)


def to_bytes(document: Document) -> bytes:
    samples: dict[SplitData, int] = {}

    def spell(value: Any) -> Any:
        if isinstance(value, SplitData):
            return samples.setdefault(value, len(samples))
        # JSON has no −∞. (NaN, a loss that was not measured, becomes null.)
        lowest = np.isneginf(value.values)
        return (
            np.where(lowest, "-inf", value.values.astype(object)) if lowest.any() else value.values
        ).tolist()

    def encode(scene: Scene | None) -> Raw:
        if scene is not None:
            check_scene(scene)
        return Raw(msgspec.json.encode(scene, enc_hook=spell))

    check_text(document.title)
    scenes = [encode(scene) for scene in document.scenes or [document.scene]]
    # In a lesson of one scene, its presence is also what tells a lesson from plain work.
    working = encode(
        document.scene if len(document.scenes) == 1 or document.scene != document.stored else None
    )
    _check_total(sum(map(len, samples)))
    file = _File(
        format=FORMAT,
        version=VERSION,
        title=document.title,
        position=document.position,
        scenes=scenes,
        working=working,
    )
    indented = msgspec.json.format(msgspec.json.encode(file), indent=1)
    content = _NUMBER_LIST.sub(lambda match: match[0].translate(None, b" \n"), indented)
    # One line for each data set: indenting all their numbers only to undo it would take most of the time.
    datasets = b",".join(b"\n  " + msgspec.json.encode(_stored(sample)) for sample in samples)
    content = content.removesuffix(b"[]\n}") + b"[" + datasets + b"\n ]\n}\n"
    check_size(len(content))
    return content


def from_bytes(content: bytes) -> Document:
    check_size(len(content))
    try:
        return _read(content.removeprefix(codecs.BOM_UTF8))
    except (msgspec.MsgspecError, UnicodeError, RecursionError, OverflowError) as error:
        raise InputError("This is not a lesson file, or it is damaged: {cause}", cause=error) from error


def _read(content: bytes) -> Document:
    stamp = msgspec.json.decode(content, type=_Stamp)
    check_choice("format", stamp.format, [FORMAT])
    if stamp.version > VERSION:
        raise InputError(
            "The file has format version {found}, and this program reads up to version {known}. "
            "Update Softmax Explorer to open it",
            found=stamp.version,
            known=VERSION,
        )
    check_whole("version", stamp.version, 1)
    file = msgspec.json.decode(content, type=_File)
    if len(file.scenes) > MAX_SCENES:
        raise InputError("A lesson can hold at most {limit} scenes", limit=MAX_SCENES)
    consistent(file.scenes, "scenes")
    consistent(len(file.datasets) <= MAX_SCENES + 1, "datasets")
    check_whole("position", file.position, 0, len(file.scenes) - 1)
    check_text(file.title)
    _check_total(sum(len(s.points.x) if s.points else abs(s.recipe.points or 0) for s in file.datasets))
    samples = [_restored(stored) for stored in file.datasets]
    scenes = tuple(_scene(raw, samples, number) for number, raw in enumerate(file.scenes, 1))
    if bytes(file.working) != b"null":
        return Document(_scene(file.working, samples, file.position + 1), scenes, file.position, file.title)
    is_lesson = len(scenes) > 1 or scenes[0].title
    return Document(scenes[file.position], scenes if is_lesson else (), file.position, file.title)


def _scene(raw: Raw, samples: list[SplitData], number: int) -> Scene:
    def restore(kind: type, value: Any) -> Any:
        if kind is SplitData:
            check_whole("data", value, 0, len(samples) - 1)
            return samples[value]
        consistent(isinstance(value, list), "values")
        return Frozen(value)

    try:
        scene = msgspec.json.decode(raw, type=Scene, dec_hook=restore)
        check_scene(scene)
    except (InputError, msgspec.ValidationError) as error:
        raise InputError(
            "Scene {number}: {cause}", number=number, cause=getattr(error, "message", error)
        ) from error
    return scene


def _check_total(points: int) -> None:
    if points > _MAX_TOTAL_POINTS:
        raise InputError("There are more points than the limit of {limit}", limit=f"{_MAX_TOTAL_POINTS:,}")


def _stored(sample: SplitData) -> _StoredSample:
    """Even built-in points are written out: numpy does not promise the same random numbers for ever."""
    x, y = sample.points.T.tolist()
    class_names = tuple(map(str.__str__, sample.dataset.class_names))
    first, second = map(str.__str__, sample.dataset.axis_names)
    test_indices = np.flatnonzero(sample.is_test).tolist()
    return _StoredSample(
        sample.recipe, _Points(class_names, (first, second), x, y, sample.labels.tolist(), test_indices)
    )


def _restored(stored: _StoredSample) -> SplitData:
    recipe, points = stored.recipe, stored.points
    check_choice("recipe.name", recipe.name, [*NAMES, CANVAS, *([TABLE] if points else [])])
    check_whole("recipe.seed", recipe.seed, 0, MAX_SEED)
    check_class_count(2 if recipe.classes is None else recipe.classes)
    check_whole("recipe.points", 2 if recipe.points is None else recipe.points, 2, MAX_POINTS)
    check_number("recipe.noise", recipe.noise or 0, 0, MAX_NOISE)
    recipe.check_split()
    if points is None:
        return make_data(recipe)
    count = len(points.labels)
    check_class_count(len(points.class_names))
    consistent(len(points.x) == len(points.y) == count, "datasets.points")
    coordinates, labels = np.column_stack([points.x, points.y]), np.array(points.labels, dtype=np.intp)
    check_points(coordinates)
    consistent(((labels >= 0) & (labels < len(points.class_names))).all(), "datasets.labels")
    consistent(all(0 <= index < count for index in points.test_indices), "datasets.test_indices")
    is_test = np.zeros(count, dtype=bool)
    is_test[points.test_indices] = True
    return SplitData(Dataset(coordinates, labels, points.class_names, points.axis_names), is_test, recipe)
