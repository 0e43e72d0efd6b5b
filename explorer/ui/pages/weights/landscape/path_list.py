"""The list of the paths on the landscape, in the corner where it hides the fewest of their steps."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from explorer.arrays import Floats
from explorer.ui.charts.chart import Labels
from explorer.ui.charts.ink import Ink, count_inside
from explorer.ui.charts.patches import grown
from explorer.ui.style.fonts import Line, lines_of

# The height of a line, as a multiple of the size of its type.
_LINE_HEIGHT = 1.35
# In pixels: the space around the list, and the width of the column of coloured dots.
_MARGIN = 5
_KEY_WIDTH = 20
# The list's largest width, as a share of the plot's. The second fits beside a valley that crosses the plot.
_WIDTH_SHARES = (1, 0.45)


class Note(NamedTuple):
    """A sentence about one path, with that path's colour. A path that is not drawn has none."""

    text: str
    colour: QColor | None


class _Layout(NamedTuple):
    """A place for the list, and the lines of each note there."""

    box: QRectF
    lines: list[tuple[Line, ...]]


def paint_path_list(ink: Ink, labels: Labels, notes: list[Note], steps: Floats) -> None:
    """Paint the notes clear of the labels so far, and over as few as possible of the `steps` (w, b)."""
    look = ink.look
    pixels = ink.pixels(steps)

    def what_it_hides(layout: _Layout) -> tuple[bool, int]:
        box = grown(layout.box, look.px(_MARGIN))
        return any(map(layout.box.intersects, labels.taken)), count_inside(pixels, box)

    box, lines = min(_layouts(ink, notes), key=what_it_hides)
    labels.taken.append(box)
    ink.canvas.box(box, look.colours.card, radius=5)
    key_width = look.px(_KEY_WIDTH)
    height = look.tiny * _LINE_HEIGHT
    place = QRectF(box.left() + key_width, box.top() + look.px(_MARGIN) / 2, box.width() - key_width, height)
    for note, its_lines in zip(notes, lines, strict=True):
        outline = ink.canvas.stroke(look.colours.muted) if note.colour is None else None
        ink.canvas.disc(QPointF(box.left() + key_width / 2, place.center().y()), 4.5, note.colour, outline)
        for line in its_lines:
            ink.canvas.write(place, line.text, look.tiny, look.colours.muted if outline else None)
            place.translate(0, height)


def _layouts(ink: Ink, notes: list[Note]) -> Iterator[_Layout]:
    """The list in three corners of the plot, first with long lines and then with short ones."""
    look = ink.look
    margin = look.px(_MARGIN)
    room = grown(ink.rect, -margin)
    beside_the_text = look.px(_KEY_WIDTH) + 2 * margin
    for share in _WIDTH_SHARES:
        wrap_at = round(share * room.width()) - beside_the_text
        lines = [lines_of(note.text, look.tiny, False, wrap_at) for note in notes]
        widths = [line.width for its_lines in lines for line in its_lines]
        width = max(widths) + beside_the_text
        height = len(widths) * look.tiny * _LINE_HEIGHT + margin
        right = room.right() - width
        bottom = room.bottom() - height
        for left, top in ((right, room.top()), (room.left(), bottom), (right, bottom)):
            yield _Layout(QRectF(left, top, width, height), lines)
