"""How a text is set: its size and its width, and how its displayed formulas shrink and line up."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from explorer.messages import InputError
from explorer.notation.markdown import DISPLAYED, read_markdown
from explorer.ui.style.look import Look
from explorer.ui.widgets.latex import typeset

if TYPE_CHECKING:
    from markdown_it.token import Token

# A formula's letters look smaller than the text's at the same size, so they are this much larger.
INLINE_SCALE = 1.15
DISPLAYED_SCALE = 1.4
# A formula that is too wide shrinks to this share of its size, and past that it is broken into lines.
LEAST_FORMULA_SHARE = 0.55
# Formulas shrink to this share of the widest one's size, at most, so that their equals signs can line up.
_LEAST_ALIGNED_SHARE = 0.75
# In pixels. Qt would put a picture that is as wide as the text on a second line.
SPARE_WIDTH = 2


class Alignment(NamedTuple):
    """Where the displayed formulas of a text have their equals signs, and the size that they share."""

    # In units of `size`, which is in pixels.
    relation_at: float
    size: float


@dataclass(frozen=True)
class Setting:
    """All that is needed to lay out some Markdown, apart from the Markdown itself."""

    look: Look
    size: int
    width: int
    # The tallest that a picture may be.
    picture_height: int
    pictures: Mapping[str, bytes]
    # Puts each live number of a text between OPEN and CLOSE.
    with_numbers: Callable[[str], str]
    # The formulas in which the lesson defines commands of its own.
    definitions: tuple[str, ...] = ()
    alignment: Alignment | None = None


def alignment_of(parts: Sequence[str], setting: Setting) -> Alignment | None:
    """How the displayed formulas of all the parts of a text line up. It is None if they do not."""
    # How far each formula reaches to the left and to the right of its equals sign.
    reaches = []
    for token in (token for part in parts for token in read_markdown(part) if can_line_up(token)):
        try:
            formula = typeset(setting.with_numbers(token.content), True, setting.definitions)
        except InputError:
            continue
        if formula.relation_at is not None:
            reaches.append((formula.relation_at, formula.width - formula.relation_at))
    if len(reaches) < 2:
        return None
    left = max(left for left, _ in reaches)
    right = max(right for _, right in reaches)
    full_size = setting.size * DISPLAYED_SCALE
    size = size_to_fit(left + right, full_size, setting)
    size_alone = size_to_fit(max(map(sum, reaches)), full_size, setting)
    if size < max(size_alone * _LEAST_ALIGNED_SHARE, full_size * LEAST_FORMULA_SHARE):
        return None
    return Alignment(left, size)


def can_line_up(token: "Token") -> bool:
    """Whether a token is a displayed formula outside every list and quotation."""
    return token.type == DISPLAYED and token.level == 0


def size_to_fit(width: float, size: float, setting: Setting) -> float:
    """The largest size, up to this one, at which a formula of this width fits the text's."""
    return min(size, (setting.width - SPARE_WIDTH) / max(width, 0.01))
