"""Scenes as JSON.

A data set or a large array is stored once in a file, and its scenes refer to it by index.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec

from explorer.arrays import Frozen
from explorer.checks import check_choice, check_whole, consistent
from explorer.data.split import SplitData
from explorer.lessons.packing import PackedArray, StoredData, spelt_out
from explorer.lessons.scene import Scene
from explorer.messages import InputError
from explorer.topics.registry import STATE_KEYS
from explorer.topics.states import States
from explorer.values import Value, replace

# An array with more numbers than this is packed. A smaller one stays readable.
_MOST_READABLE = 100
# Compressing a larger array, such as a model's logits, takes too long to do at every autosave.
_CACHE_ABOVE_SIZE = 500_000


@lru_cache(maxsize=2)
def _packed_once(array: Frozen) -> PackedArray:
    return PackedArray.of(array.values)


class SceneWriter:
    """Writes the scenes of one file, and collects the data sets and arrays that they refer to."""

    def __init__(self) -> None:
        self.datasets: dict[SplitData, int] = {}
        self.arrays: dict[PackedArray, int] = {}

    def write(self, scene: Scene) -> msgspec.Raw:
        scene.check()
        return msgspec.Raw(msgspec.json.encode(scene, enc_hook=self._as_json))

    def _as_json(self, value: States | SplitData | Frozen) -> Any:
        if isinstance(value, States):
            return {key.name: state for key, state in value.changed.items()}
        if isinstance(value, SplitData):
            return self.datasets.setdefault(value, len(self.datasets))
        if value.values.size > _MOST_READABLE:
            is_large = value.values.size > _CACHE_ABOVE_SIZE
            packed = _packed_once(value) if is_large else PackedArray.of(value.values)
            return {"array": self.arrays.setdefault(packed, len(self.arrays))}
        return spelt_out(value)


class SceneReader:
    """Reads the scenes of one file, given its data sets and arrays."""

    def __init__(self, datasets: Sequence[StoredData], arrays: Sequence[PackedArray]) -> None:
        self._datasets = [stored.restored() for stored in datasets]
        self._arrays = [Frozen(packed.unpacked()) for packed in arrays]

    def read(self, content: Any, number: int) -> Scene:
        """The scene in some JSON. An error names the scene by this number."""
        try:
            scene = msgspec.convert(content, Scene, dec_hook=self._from_json, str_keys=True)
            scene.check()
        except (InputError, msgspec.ValidationError) as error:
            # msgspec wraps our own errors in its own, and ours have a message that can be translated.
            original = error.__cause__ if isinstance(error.__cause__, InputError) else error
            cause = original.message if isinstance(original, InputError) else original
            raise InputError("Scene {number}: {cause}", number=number, cause=cause) from error
        # A file's author may have forgotten to cover the number that the question asks for.
        return replace(scene, script=scene.script.with_answer_covered())

    def _from_json(self, kind: type, value: Any) -> Any:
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
        key = STATE_KEYS[name]
        try:
            return key, msgspec.convert(content, key.kind, dec_hook=self._from_json)
        except msgspec.ValidationError as error:
            raise InputError("{name}: {cause}", name=name, cause=error) from error
