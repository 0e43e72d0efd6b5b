"""What the editor remembers while it is open, so that taking an edit back by hand gives the same lesson."""

from typing import NamedTuple

from explorer.lessons.pauses import Click
from explorer.values import Value


class Framing(NamedTuple):
    """How a scene showed one view: all pages' views, the cards beside its text, and the enlarged card."""

    views: dict[str, str]
    cards: tuple[str, ...] | None
    enlarged: str


class EditorMemory(Value, frozen=True):
    """What an edit has taken out of the lesson, and another edit may put back."""

    # By a scene's id, a page and a view: how the scene showed that view before the author left it.
    framings: dict[tuple[str, str, str], Framing] = {}
    # By a scene's id: its clicks, among them those whose pause has been cut from the text.
    clicks: dict[str, tuple[Click, ...]] = {}
