"""Keeping each click tied to its own line of the text, while an author types, cuts and pastes.

A pause in the text waits for a click, and the text after it, up to the next pause, is that click's line. The
click may do more than show its line, so it must follow the line when that moves. When a pause is deleted, its
click is remembered with the words of its line, and is tied again when the pause comes back.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from explorer.lessons.prose import parts_of
from explorer.lessons.steps import Step
from explorer.values import replace


class Click(NamedTuple):
    """A step, as the editor remembers it."""

    step: Step
    # The line that it showed when its pause was last deleted, if that has happened.
    lost_line: str | None = None


class TextEdit(NamedTuple):
    """A change to a scene's text in one language."""

    old: str
    new: str
    language: str
    # The other languages in which the scene has a text.
    others: Collection[str] = ()


def steps_of(clicks: Sequence[Click]) -> tuple[Step, ...]:
    """The steps that the lesson holds. A click that has lost its pause, and did nothing else, is left out."""
    return tuple(click.step for click in clicks if click.lost_line is None or click.step != Step())


def clicks_after(edit: TextEdit, clicks: Sequence[Click]) -> tuple[Click, ...]:
    """The clicks after a change to the text, with one for each pause."""
    tied = [index for index, click in enumerate(clicks) if click.step.shows_line_in(edit.language)]
    old_lines = _lines_of(edit.old)
    new_lines = _lines_of(edit.new)
    if _leaves_the_clicks(edit, len(old_lines), len(new_lines), len(tied)):
        return tuple(clicks)
    # The last click shows the last line, even where a text has more pauses than clicks, or fewer.
    padded = [""] * len(tied) + old_lines
    shown = dict(zip(reversed(tied), reversed(padded), strict=False))
    owners = _owners(new_lines, clicks, dict(sorted(shown.items())))
    clicks = list(clicks)
    for index in shown.keys() - set(owners):
        clicks[index] = Click(_untied(clicks[index].step, edit), shown[index])
    return _tied_in_order(clicks, owners, edit)


def _lines_of(text: str) -> list[str]:
    return [part.strip() for part in parts_of(text)[1:]]


def _leaves_the_clicks(edit: TextEdit, old_pauses: int, new_pauses: int, tied: int) -> bool:
    """Whether the edit has nothing to say about the clicks."""
    if edit.others and not edit.new:
        # A language with no text of its own shows another's, with that one's pauses.
        return True
    if old_pauses == tied:
        return False
    # The text was out of step with the clicks, as a translation is while it is being written.
    return abs(new_pauses - tied) <= abs(old_pauses - tied)


def _owners(lines: list[str], clicks: Sequence[Click], shown: dict[int, str]) -> list[int | None]:
    """For each line of the new text, the index of the click that shows it. None asks for a new click."""
    owners: list[int | None] = [None] * len(lines)
    free = dict(shown)
    # The lines before the first change, and those after the last, have not moved.
    for places, indices in ((range(len(lines)), shown), (range(len(lines) - 1, -1, -1), reversed(shown))):
        for place, index in zip(places, indices, strict=False):
            if owners[place] is not None or free.get(index) != lines[place]:
                break
            owners[place] = index
            del free[index]
    if owners.count(None) == len(free) == 1:
        # Ordinary typing changes one line, which keeps its click whatever it now says.
        owners[owners.index(None)] = next(iter(free))
        return owners
    for index, click in enumerate(clicks):
        if index not in shown and (click.lost_line is not None or click.step.line):
            free[index] = click.lost_line or ""

    def is_same(place: int, index: int) -> bool:
        return free[index] == lines[place] and (bool(lines[place]) or is_between_neighbours(place, index))

    def begins_alike(place: int, index: int) -> bool:
        shorter, longer = sorted((free[index], lines[place]), key=len)
        return bool(shorter) and longer.startswith(shorter) and index in shown

    def is_between_neighbours(place: int, index: int) -> bool:
        before = [owner for owner in owners[:place] if owner is not None]
        after = [owner for owner in owners[place + 1 :] if owner is not None]
        return all(owner < index for owner in before[-1:]) and all(index < owner for owner in after[:1])

    def stays_tied(place: int, index: int) -> bool:
        return index in shown and is_between_neighbours(place, index)

    for fits in (is_same, begins_alike, stays_tied, is_between_neighbours):
        _assign(owners, free, fits)
    return owners


def _assign(owners: list[int | None], free: dict[int, str], fits: Callable[[int, int], bool]) -> None:
    """Give each line that has no click yet the first free one that fits."""
    for place, owner in enumerate(owners):
        if owner is None:
            owners[place] = next((index for index in free if fits(place, index)), None)
            if (index := owners[place]) is not None:
                del free[index]


def _tied_in_order(clicks: list[Click], owners: list[int | None], edit: TextEdit) -> tuple[Click, ...]:
    """The clicks with each owner tied to its line. If lines have changed places, their clicks do so too."""
    ordered = list(clicks)
    places = sorted(owner for owner in owners if owner is not None)
    # From the last line to the first, so that a new click can go just before that of the line after it.
    place = len(ordered)
    for owner in reversed(owners):
        if owner is None:
            ordered.insert(place, Click(_tied(Step(), edit)))
        else:
            place = places.pop()
            ordered[place] = Click(_tied(clicks[owner].step, edit))
    return tuple(ordered)


def _tied(step: Step, edit: TextEdit) -> Step:
    """The step with a line in the edited language. The other languages keep what they had."""
    if not step.line:
        return replace(step, line=True, no_line_in=tuple(sorted(edit.others)))
    return replace(step, no_line_in=tuple(each for each in step.no_line_in if each != edit.language))


def _untied(step: Step, edit: TextEdit) -> Step:
    """The step with no line in the edited language. The other languages keep what they had."""
    if all(language in step.no_line_in for language in edit.others):
        return replace(step, line=False, no_line_in=())
    return replace(step, no_line_in=tuple(sorted((*step.no_line_in, edit.language))))
