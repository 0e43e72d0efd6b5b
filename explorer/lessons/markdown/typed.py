"""Reading a node of YAML as a value of a known type.

Every state, action and setting declares its types, so a new one needs no change here.
"""

import base64
import binascii
import math
import zlib
from collections.abc import Collection
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from explorer.arrays import Frozen
from explorer.data.builtin import NAMES
from explorer.data.split import CANVAS, DIGITS, Recipe, SplitData
from explorer.lessons.markdown.nodes import Node
from explorer.lessons.packing import PackedArray, StoredData
from explorer.lessons.script import WrongAnswer
from explorer.lessons.slips import EXPLANATIONS
from explorer.messages import InputError, Message, quoted
from explorer.nn.activations import ACTIVATIONS
from explorer.nn.inputs import EXTRA_INPUTS
from explorer.nn.objectives import OBJECTIVES
from explorer.nn.optimisers import OPTIMISERS
from explorer.runs.settings import Settings

# The fields whose type is any string, though only some strings will do.
CHOICES: dict[type, dict[str, Collection[str]]] = {
    Settings: {
        "activation": ACTIVATIONS,
        "optimizer": OPTIMISERS,
        "objective": OBJECTIVES,
        "features": EXTRA_INPUTS,
    },
    WrongAnswer: {"slip": EXPLANATIONS},
}
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MINUS_INFINITY = ("-inf", "-.inf", "-∞")


def read(node: Node, kind: Any) -> Any:
    """The value of this type that a node gives."""
    with node.place.blamed():
        return converted(read_plain(node, kind), kind)


def read_plain(node: Node, kind: Any) -> Any:
    """The same as `read`, but as the lists and dicts that a step holds."""
    return _plain(node, _type_info(kind))


def read_fields(node: Node, kind: type) -> dict[str, Any]:
    """Some fields of a value of this kind, by name, as lists and dicts."""
    return _struct(node, _type_info(kind))


@cache
def field_types(kind: type) -> dict[str, inspect.Type]:
    """The type of each field of a kind of value, by the field's name."""
    return {field.encode_name: field.type for field in _type_info(kind).fields}


def other_keys(kind: type, handled: Collection[str]) -> dict[str, msgspec.structs.FieldInfo]:
    """The fields of a kind of value that need no special handling, by the keys that a block gives them."""
    return {field.name.replace("_", "-"): field for field in _fields(kind) if field.name not in handled}


def read_others(nodes: dict[str, Node], fields: dict[str, msgspec.structs.FieldInfo]) -> dict[str, Any]:
    """The values that a block gives to some of the fields from `other_keys`, by the fields' names."""
    return {field.name: read(nodes[key], field.type) for key, field in fields.items() if key in nodes}


def converted(content: Any, kind: Any) -> Any:
    """Lists and dicts as a value of this type."""

    def as_custom(wanted: type, value: Any) -> Any:
        return value if isinstance(value, wanted) else Frozen(value)

    try:
        return msgspec.convert(content, kind, dec_hook=as_custom, str_keys=True)
    except (msgspec.ValidationError, OverflowError) as error:
        raise InputError("This value does not fit: {cause}", cause=error) from error


@cache
def _fields(kind: type) -> tuple[msgspec.structs.FieldInfo, ...]:
    return msgspec.structs.fields(kind)


@cache
def _type_info(kind: Any) -> Any:
    return inspect.type_info(kind)


def _plain(node: Node, kind: inspect.Type) -> Any:
    match kind:
        case inspect.UnionType():
            return _one_of(node, kind.types)
        case inspect.StrType():
            return node.as_text()
        case inspect.BoolType():
            return _truth(node)
        case inspect.IntType():
            return _whole_number(node)
        case inspect.FloatType():
            return read_number(node)
        case inspect.LiteralType():
            by_spelling = {str(value): value for value in kind.values}
            return by_spelling[node.as_choice(by_spelling)]
        case inspect.BytesType():
            return _bytes(node)
        case inspect.CollectionType():
            return [_plain(item, kind.item_type) for item in node.as_list()]
        case inspect.TupleType():
            return _tuple(node, kind.item_types)
        case inspect.NamedTupleType():
            return _tuple(node, tuple(field.type for field in kind.fields))
        case inspect.DictType():
            entries = node.as_entries()
            return {str(_plain(key, kind.key_type)): _plain(value, kind.value_type) for key, value in entries}
        case inspect.StructType():
            return _struct(node, kind)
        case inspect.CustomType() if kind.cls is SplitData:
            return _data(node)
        case inspect.CustomType() if kind.cls is Frozen:
            return _array(node)
    raise TypeError(f"A lesson cannot give a value of the type {kind}")


def _one_of(node: Node, kinds: tuple[inspect.Type, ...]) -> Any:
    """The value of whichever of these types fits the node."""
    others = [kind for kind in kinds if not isinstance(kind, inspect.NoneType)]
    if node.is_null and len(others) < len(kinds):
        return None
    if node.entries is not None:
        structs = [kind for kind in others if isinstance(kind, inspect.StructType)]
        if len(structs) > 1:
            return _struct(node, _tagged(node, structs))
        # A text is in one language, so a mapping in its place is a sentence with a colon in it.
        if any(isinstance(kind, inspect.StrType) for kind in others) and not _is_by_language(node):
            return node.as_text()
    for kind in others[1:]:
        try:
            return _plain(node, kind)
        except InputError:
            continue
    return _plain(node, others[0])


def _is_by_language(node: Node) -> bool:
    return all(key.text is not None and key.text in ("en", "es", "zh") for key, _ in node.as_entries())


def _tagged(node: Node, kinds: list[inspect.StructType]) -> inspect.StructType:
    by_tag = {str(kind.tag): kind for kind in kinds}
    for key, value in node.as_entries():
        if key.text == kinds[0].tag_field:
            return by_tag[value.as_choice(by_tag)]
    raise node.place.error(Message("{key} is missing here", key=quoted(kinds[0].tag_field)))


def _struct(node: Node, kind: inspect.StructType) -> dict[str, Any]:
    types = dict(field_types(kind.cls))
    if kind.tag_field:
        types[kind.tag_field] = inspect.StrType()
    nodes = node.as_mapping(types)
    for name, choices in CHOICES.get(kind.cls, {}).items():
        for item in nodes[name].as_list() if name in nodes else ():
            if item.as_text() not in choices:
                raise item.place.unknown(item.as_text(), choices)
    return {name: _plain(value, types[name]) for name, value in nodes.items()}


def _tuple(node: Node, kinds: tuple[inspect.Type, ...]) -> list[Any]:
    items = node.as_list()
    if len(items) != len(kinds):
        raise node.place.error(Message("A list of {count} values is expected here", count=len(kinds)))
    return [_plain(item, kind) for item, kind in zip(items, kinds, strict=True)]


def _truth(node: Node) -> bool:
    word = node.as_text().lower()
    if word not in _TRUTHS:
        raise node.place.unknown(word, ("true", "false"))
    return _TRUTHS[word]


def _number_text(node: Node) -> str:
    if node.text is None:
        raise node.place.error(Message("A single number is expected here"))
    # A typeset minus sign comes with a number that is pasted from the app or from a book.
    return node.text.replace("−", "-")


def read_number(node: Node) -> float:
    """A finite number, such as 0.5, −2 or 1e-3."""
    text = _number_text(node)
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise node.place.error(Message("{word} is not a number such as 0.5 or 1e-3", word=quoted(node.text)))
    return number


def _whole_number(node: Node) -> int:
    number = read_number(node)
    if not number.is_integer():
        raise node.place.error(Message("{word} is not a whole number", word=quoted(node.text)))
    text = _number_text(node)
    # A seed can have more digits than a float keeps.
    return int(text.lstrip("0") or "0") if text.isdecimal() else int(number)


def _bytes(node: Node) -> bytes:
    try:
        return base64.b64decode(node.as_text())
    except (binascii.Error, ValueError) as error:
        raise node.place.error(Message("These packed numbers are damaged")) from error


def read_entry(node: Node) -> float | str | None:
    """One number of an array. As in a lesson's JSON, −∞ is "-inf", and an unmeasured value is None."""
    if node.is_null:
        return None
    if _number_text(node) in _MINUS_INFINITY:
        return "-inf"
    return read_number(node)


def _array(node: Node) -> Any:
    """An array, from nested lists or from its packed form."""
    if node.entries is None:
        return [_array(item) if item.items is not None else read_entry(item) for item in node.as_list()]
    with node.place.blamed():
        try:
            return Frozen(read(node, PackedArray).unpacked())
        except zlib.error as error:
            raise InputError("These packed numbers are damaged") from error


def _data(node: Node) -> SplitData:
    """A data set, from its name, from its recipe, or from its recipe and its packed points."""
    names = (*NAMES, CANVAS, DIGITS)
    if node.entries is None:
        stored = StoredData(Recipe(node.as_choice(names)))
    elif any(key.text == "recipe" for key, _ in node.entries):
        stored = read(node, StoredData)
    else:
        if name := node.as_mapping(field_types(Recipe)).get("name"):
            name.as_choice(names)
        stored = StoredData(read(node, Recipe))
    with node.place.blamed():
        try:
            return stored.restored()
        except zlib.error as error:
            raise InputError("These packed numbers are damaged") from error
