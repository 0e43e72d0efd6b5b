"""Values as the lists, dicts and scalars that YAML can hold. `typed` reads them back."""

import base64
import math
from typing import Any

import msgspec
from msgspec import Struct, structs

from explorer.arrays import Frozen
from explorer.data.split import Recipe, SplitData, make_data
from explorer.lessons.packing import PackedArray, StoredData
from explorer.text import in_language

# An array with more numbers than this is packed. A smaller one stays readable.
_MOST_READABLE = 100
# A larger whole number is shorter with an exponent.
_LARGEST_SPELT_OUT = 1e15


def plain(value: Any, language: str | None = None) -> Any:
    """A value with its fields at their defaults left out. Its texts are in `language`, if one is named."""
    match value:
        case str():
            return str.__str__(value)
        case float():
            return _number(value)
        case bytes():
            return base64.b64encode(value).decode()
        case Frozen() if value.values.size > _MOST_READABLE:
            return plain(PackedArray.of(value.values))
        case Frozen():
            return plain(value.values.tolist())
        case SplitData():
            return _data(value)
        case Struct():
            return _struct(value, language)
        case dict() if language and value and all(isinstance(each, str) for each in value.values()):
            return plain(in_language(value, language))
        case dict():
            return {key: plain(each, language) for key, each in value.items()}
        case tuple() | list() | frozenset():
            return [plain(each, language) for each in value]
    return value


def plain_others(value: Struct, fields: dict[str, structs.FieldInfo], language: str) -> dict[str, Any]:
    """The keys for those of the fields from `typed.other_keys` that are not at their defaults."""
    return {
        key: plain(getattr(value, field.name), language)
        for key, field in fields.items()
        if not _is_default(getattr(value, field.name), field)
    }


def _number(value: float) -> float | str | None:
    if math.isnan(value):
        return None
    if value == -math.inf:
        return "-inf"
    if value.is_integer() and abs(value) < _LARGEST_SPELT_OUT:
        return int(value)
    return float(value)


def _is_default(value: Any, field: structs.FieldInfo) -> bool:
    if field.default_factory is not msgspec.NODEFAULT:
        return bool(value == field.default_factory())
    return bool(value == field.default)


def _struct(value: Struct, language: str | None) -> dict[str, Any]:
    keys = {}
    config = value.__struct_config__
    if config.tag_field:
        keys[config.tag_field] = config.tag
    for field in structs.fields(value):
        content = getattr(value, field.name)
        if not _is_default(content, field):
            keys[field.encode_name] = plain(content, language)
    return keys


def _data(data: SplitData) -> Any:
    """A data set's name or its recipe. Its points are added only if the recipe would not make them."""
    recipe = data.recipe
    if recipe.is_own or make_data(recipe) != data:
        return plain(StoredData.of(data))
    if recipe == Recipe(recipe.name):
        return plain(recipe.name)
    return {"name": plain(recipe.name)} | _struct(recipe, None)
