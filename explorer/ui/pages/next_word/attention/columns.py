"""Gives each token of a row its column. Where a text is too long for that, the least read are left out."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.topics.next_word.attention.readings import Row
from explorer.ui.style.fonts import text_width
from explorer.ui.style.look import Look

# Lengths on a 1280x720 window.
_PADDING = 11
_WIDEST = 150
_NARROWEST = 32
_GAP_WIDTH = 18


class Column(NamedTuple):
    """The stretch of the chart that belongs to one token."""

    # The token's place in the text. None stands for tokens that are left out.
    place: int | None
    left: float
    width: float

    @property
    def centre(self) -> float:
        return self.left + self.width / 2


class Columns(NamedTuple):
    """The columns from left to right, and the size of type for their tokens."""

    columns: list[Column]
    size: int


def lay_out_columns(look: Look, row: Row, left: float, room: float) -> Columns:
    """The columns in the largest type that fits into `room`, if possible with a number's width for each."""
    for_a_number = text_width("0.000", look.value) + look.px(5)
    for_a_tiny_number = text_width("0.0e-0", look.value) + look.px(14)
    sizes = (look.px(22), look.px(20), look.value, look.small)
    trials = [(size, least) for least in (for_a_tiny_number, for_a_number) for size in sizes]
    trials += [(size, look.px(_NARROWEST)) for size in (look.small, look.tiny)]
    places: Sequence[int | None] = range(len(row.names))
    for size, least in trials:
        widths = _widths(look, row, places, size, least)
        if sum(widths) <= room:
            break
    else:
        size = look.small
        places = _most_read(look, row, room, size, for_a_number)
        widths = _widths(look, row, places, size, for_a_number)

    spare = min((room - sum(widths)) / len(widths), look.px(_WIDEST) / 2)
    columns = []
    for place, width in zip(places, widths, strict=True):
        columns.append(Column(place, left, width + spare))
        left += width + spare
    return Columns(columns, size)


def _widths(look: Look, row: Row, places: Sequence[int | None], size: int, least: float) -> list[float]:
    widths: list[float] = []
    for place in places:
        if place is None:
            widths.append(look.px(_GAP_WIDTH))
        else:
            wanted = text_width(row.names[place], size) + look.px(_PADDING)
            widths.append(min(max(wanted, least), look.px(_WIDEST)))
    return widths


def _most_read(look: Look, row: Row, room: float, size: int, least: float) -> list[int | None]:
    """The chosen token and as many others as fit: those with the most weight, and then the nearest."""

    def rank(place: int) -> tuple[float, int]:
        weight = row.weights[place] if row.weights else 0.0
        return -weight, abs(place - row.chosen)

    kept = {row.chosen}
    for place in sorted(range(len(row.names)), key=rank):
        if sum(_widths(look, row, _with_gaps(kept | {place}, len(row.names)), size, least)) > room:
            break
        kept.add(place)
    return _with_gaps(kept, len(row.names))


def _with_gaps(kept: set[int], count: int) -> list[int | None]:
    """The kept places in order, with one None for each run of the others."""
    places: list[int | None] = []
    for place in range(count):
        if place in kept:
            places.append(place)
        elif place == 0 or place - 1 in kept:
            places.append(None)
    return places
