"""YAML as a tree whose every node knows its line.

A scalar stays the text that was written. What it means is decided later, by the type of the field that it is
for. So `no` can name a class, and `1e-3` can be a learning rate.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from explorer.lessons.markdown.places import Place
from explorer.messages import InputError, Message, in_thousands, quoted

MAX_DEPTH = 12
MAX_NODES = 500_000
# Between double quotes, YAML turns the \f of \frac or the \t of \text into a control character.
_MANGLED_COMMAND = re.compile(r"[\a\b\t\v\f\r\x1b][a-z]|\nabla")
_TOO_DEEP = Message("A block can be nested at most {limit} levels deep", limit=MAX_DEPTH)
_NEVER_WRAP = 10**9
# A collection of up to this many characters is written on one line.
_SHORT_COLLECTION = 60


@dataclass(frozen=True)
class Node:
    """A scalar, a list or a mapping. A mapping's entries are pairs of a key and a value."""

    place: Place
    text: str | None = None
    items: list["Node"] | None = None
    entries: list[tuple["Node", "Node"]] | None = None
    is_quoted: bool = False

    @property
    def is_null(self) -> bool:
        return self.text in ("", "~", "null") and not self.is_quoted

    def with_text(self, text: str) -> "Node":
        """A scalar at the same place, for reading one word of this one."""
        return Node(self.place, text)

    def as_text(self) -> str:
        if self.text is None:
            raise self.place.error(
                Message("A text is expected here. Put single quotes around one that has a colon or brackets")
            )
        return self.text

    def as_choice(self, choices: Collection[str]) -> str:
        """The text, which must be one of the choices. Hyphens and underscores count as the same."""
        text = self.as_text()
        if text in choices:
            return text
        for choice in choices:
            if choice.replace("_", "-") == text.replace("_", "-"):
                return choice
        raise self.place.unknown(text, choices)

    def as_list(self) -> list["Node"]:
        """The items of a list. A single value counts as a list of one."""
        if self.items is not None:
            return self.items
        return [] if self.is_null else [self]

    def as_entries(self) -> list[tuple["Node", "Node"]]:
        if self.is_null:
            return []
        if self.entries is None:
            raise self.place.error(Message("Write this as key: value, with a space after the colon"))
        return self.entries

    def as_mapping(self, keys: Collection[str]) -> dict[str, "Node"]:
        """The values of a mapping that may have only these keys."""
        return {key.as_choice(keys): value for key, value in self.as_entries()}


def parse(source: str, start: Place) -> Node:
    """The tree of some YAML that begins at this place."""
    try:
        return _TreeBuilder(yaml.parse(source, Loader=yaml.CBaseLoader), start).document()
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in (error.problem or ""):
            raise start.error(_TOO_DEEP) from error
        # An unclosed bracket or quote is noticed only later, so the line that opened it is the one to name.
        is_unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
        mark = error.context_mark if is_unclosed else error.problem_mark
        raise start.below(mark.line if mark else 0).error(_not_yaml(error.problem)) from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise start.error(_not_yaml(str(error).partition("\n")[0])) from error


def _not_yaml(cause: str | None) -> Message:
    return Message(
        "This is not valid YAML ({cause}). Put single quotes around a text that has a colon "
        "or begins with a sign",
        cause=cause,
    )


class _TreeBuilder:
    """Builds the tree from the parser's events, and stops as soon as it is past a limit."""

    def __init__(self, events: Iterator[yaml.Event], start: Place) -> None:
        self._events = events
        self._start = start
        self._count = 0

    def document(self) -> Node:
        roots = [self._node(event, 1) for event in self._events if isinstance(event, yaml.NodeEvent)]
        if len(roots) > 1:
            raise roots[1].place.error(Message("A block cannot be divided by ---"))
        return roots[0] if roots else Node(self._start, text="")

    def _node(self, event: Any, depth: int) -> Node:
        place = self._start.below(event.start_mark.line)
        with place.blamed():
            self._check(event, depth)
        if isinstance(event, yaml.ScalarEvent):
            return Node(place, text=event.value, is_quoted=bool(event.style))
        children = []
        for child in self._events:
            if isinstance(child, yaml.CollectionEndEvent):
                break
            children.append(self._node(child, depth + 1))
        if isinstance(event, yaml.SequenceStartEvent):
            return Node(place, items=children)
        _refuse_repeats(children[::2])
        return Node(place, entries=list(zip(children[::2], children[1::2], strict=True)))

    def _check(self, event: Any, depth: int) -> None:
        self._count += 1
        if event.anchor or event.tag:
            raise InputError(
                "YAML aliases and tags are not allowed. Put single quotes around a text that begins with "
                "*, & or !"
            )
        if depth > MAX_DEPTH:
            raise self._start.below(event.start_mark.line).error(_TOO_DEEP)
        if self._count > MAX_NODES:
            raise InputError("A block can hold at most {limit} values", limit=in_thousands(MAX_NODES))
        is_in_double_quotes = isinstance(event, yaml.ScalarEvent) and event.style == '"'
        if is_in_double_quotes and "$" in event.value and _MANGLED_COMMAND.search(event.value):
            raise InputError(
                "Put single quotes around LaTeX. Between double quotes, its backslashes are lost"
            )


def _refuse_repeats(keys: list[Node]) -> None:
    seen = set()
    for key in keys:
        if key.text is not None and key.text in seen:
            raise key.place.error(Message("{word} is given twice", word=quoted(key.text)))
        seen.add(key.text)


class _Representer(yaml.representer.SafeRepresenter):
    """Lays YAML out as a person would: short collections on one line, and paragraphs as they are."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, str) and any(odd_break in data for odd_break in "\x85\u2028\u2029"):
            return self.represent_scalar("tag:yaml.org,2002:str", data, style='"')
        if isinstance(data, str) and "\n" in data:
            # Blank lines at the end of a block would be lost, so such a text is written between quotes.
            style = '"' if data.endswith("\n") else "|"
            return self.represent_scalar("tag:yaml.org,2002:str", data, style=style)
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = _fits_a_line(data)
        return node


def _fits_a_line(collection: Any) -> bool:
    values = collection.values() if isinstance(collection, dict) else collection
    if all(isinstance(value, int | float) for value in values):
        return True
    has_words = any(isinstance(value, str) and not re.fullmatch(r"[\w.-]+", value) for value in values)
    has_mappings = any(isinstance(value, dict) for value in values)
    is_list_of_words = isinstance(collection, list) and all(isinstance(value, str) for value in values)
    is_short = len(str(collection)) <= _SHORT_COLLECTION
    is_option = isinstance(collection, dict) and bool({"right", "wrong", "ask"} & collection.keys())
    return (is_short or is_list_of_words) and not (has_words or has_mappings or is_option)


def dump(keys: dict[str, Any]) -> str:
    """Plain values as YAML, with each of these keys at the start of a line."""
    if not keys:
        return ""
    root = _Representer(sort_keys=False).represent_data(keys)
    assert isinstance(root, yaml.MappingNode)
    root.flow_style = False
    text: str = yaml.serialize(root, Dumper=yaml.CSafeDumper, allow_unicode=True, width=_NEVER_WRAP)
    return text
