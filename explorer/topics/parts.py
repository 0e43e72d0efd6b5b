"""The parts of a card's picture that a click can light, while the rest fades. Saved files use these names."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from explorer.checks import check_choice
from explorer.messages import InputError, Message
from explorer.topics.states import States

# A whole card is a part too. It is named by this word and its id.
CARD = "card"
# Each kind of part, with the words for it.
PART_KINDS = {
    CARD: Message("Card"),
    "class": Message("Class"),
    "logit": Message("Logit"),
    "exponential": Message("Exponential"),
    "sum": Message("Sum"),
    "probability": Message("Probability"),
    "loss": Message("Loss"),
    "error": Message("Error"),
    "route": Message("Route"),
    "row": Message("Row"),
    "column": Message("Column"),
    "cell": Message("Cell"),
    "input": Message("Input"),
    "weight": Message("Weight"),
    "bias": Message("Bias"),
    "unit": Message("Hidden unit"),
    "hidden-weight": Message("Hidden weight"),
    "hidden-bias": Message("Hidden bias"),
}
_LONGEST_INDEX = 4

# Given the states, how many values each of a part's indices can take. A part such as the loss has no index.
Shape = Callable[[States], tuple[int, ...]]
# The kinds of part that one card has.
CardParts = Mapping[str, Shape]


class Part(NamedTuple):
    """A part of a picture, such as "probability 2" or "cell 0 1". Indices count from 0."""

    kind: str
    indices: tuple[int, ...] = ()
    # For a whole card, its id.
    card: str = ""

    def __str__(self) -> str:
        return " ".join(word for word in (self.kind, self.card, *map(str, self.indices)) if word)

    def includes(self, other: "Part") -> bool:
        """Whether it names the other part. With fewer indices it names more: "weight 2" is a whole row."""
        return self == other._replace(indices=other.indices[: len(self.indices)])


def part(kind: str, *indices: int) -> Part:
    return Part(kind, indices)


def parse_part(text: str) -> Part:
    """The part that a lesson names. A name that no card has is refused."""
    kind, *words = text.split() or [""]
    check_choice("light", kind, PART_KINDS)
    if kind == CARD:
        if len(words) != 1:
            raise InputError("“{part}” needs the id of one card, as in “card scores”", part=text)
        return Part(CARD, card=words[0])
    if not all(word.isdecimal() and len(word) <= _LONGEST_INDEX for word in words):
        raise InputError("“{part}” must give its indices as whole numbers, as in “class 0”", part=text)
    return Part(kind, tuple(map(int, words)))


def fixed(*sizes: int) -> Shape:
    """The shape of a kind of part of which there are always as many."""
    return lambda _: sizes


def each(shape: Shape, *kinds: str) -> dict[str, Shape]:
    """Some kinds of part that have the same shape."""
    return dict.fromkeys(kinds, shape)


def matrix_parts(count: Callable[[States], tuple[int, ...]]) -> dict[str, Shape]:
    """The parts of a square matrix with a row and a column for each class."""
    return {**each(count, "class", "row", "column"), "cell": lambda states: count(states) * 2}


def parts_of_cell(row: int, column: int) -> list[Part]:
    """The parts that a cell of a matrix belongs to. A class's own cell is the one on the diagonal."""
    parts = [part("cell", row, column), part("row", row), part("column", column)]
    if row == column:
        parts.append(part("class", row))
    return parts
