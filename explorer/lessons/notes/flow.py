"""Letting a long section flow on to further scenes, so that its type never has to shrink."""

from collections.abc import Iterator, Mapping
from itertools import islice

from explorer.lessons.lesson import Lesson, unused_id
from explorer.lessons.notes.lines import check_characters
from explorer.lessons.notes.paging import pages_of
from explorer.lessons.notes.sizes import Room
from explorer.lessons.prose import parts_of
from explorer.lessons.scene import Scene
from explorer.lessons.script import Script
from explorer.lessons.steps import Step
from explorer.limits import MAX_SCENES
from explorer.messages import InputError
from explorer.values import replace

# The rooms are those of a presentation at 1280×720. A text alone has its full size, 30 pixels.
_ALONE = Room(width=34.5, height=20, type_size=30)
# Cards leave less room, so there a text goes on only where it would be smaller than 20 pixels.
_WITH_ONE_CARD = Room(width=24, height=24, type_size=20)
_WITH_MORE_CARDS = Room(width=18, height=24, type_size=20)


def flowed(lesson: Lesson) -> Lesson:
    """The lesson with each scene whose text is too long divided into several."""
    check_characters(sum(len(scene.text) for scene in lesson.scenes))
    scenes: list[Scene] = []
    used_ids = {scene.id for scene in lesson.scenes}
    for scene in lesson.scenes:
        pages = list(islice(_pages(scene, lesson.pictures), MAX_SCENES + 1))
        if len(scenes) + len(pages) > MAX_SCENES:
            raise InputError(
                "These notes would make more than the limit of {limit} scenes. "
                "Divide them into several files",
                limit=MAX_SCENES,
            )
        scenes += _named(pages, scene, used_ids) if len(pages) > 1 else [scene]
    return replace(lesson, scenes=tuple(scenes))


def _room_in(scene: Scene) -> Room:
    if scene.cards == ():
        return _ALONE
    return _WITH_ONE_CARD if scene.cards and len(scene.cards) == 1 else _WITH_MORE_CARDS


def _pages(scene: Scene, pictures: Mapping[str, bytes]) -> Iterator[Scene]:
    """A scene for each page of this one's text."""
    # Notes are in one language.
    assert isinstance(scene.text, str)
    if scene.script.exercise:
        return _pages_before_an_exercise(scene, scene.text, pictures)
    return _pages_with_clicks(scene, scene.text, pictures)


def _pages_with_clicks(scene: Scene, text: str, pictures: Mapping[str, bytes]) -> Iterator[Scene]:
    """Each page has the clicks of its own pauses, and starts with the cards as the last page left them."""
    steps = scene.script.steps
    pauses_at = [index for index, step in enumerate(steps) if step.line] + [len(steps)]
    texts = list(islice(pages_of(text, _room_in(scene), pictures), MAX_SCENES + 1))
    first = 0
    pauses = 0
    for number, page in enumerate(texts, 1):
        first_part, *later_parts = parts_of(page)
        pauses += len(later_parts)
        end = len(steps) if number == len(texts) else pauses_at[min(pauses, len(pauses_at) - 1)]
        if later_parts and not first_part.strip() and steps[first : first + 1] == (Step(line=True),):
            # Going on to this scene is the click that the pause was waiting for.
            page = page.lstrip().partition("\n")[2].lstrip("\n")
            first += 1
        script = replace(scene.script, steps=steps[first:end], absent=_covered_until(scene.script, end))
        yield replace(scene, text=page, states=scene.after_clicks(first).states, script=script)
        first = end


def _pages_before_an_exercise(scene: Scene, text: str, pictures: Mapping[str, bytes]) -> Iterator[Scene]:
    """An exercise stays together with all its clicks, so only the words before the first pause can flow."""
    opening = parts_of(text)[0]
    *earlier, last = islice(pages_of(opening, _room_in(scene), pictures), MAX_SCENES + 1)
    covered = tuple(dict.fromkeys(scene.script.cover().ids))
    for page in earlier:
        yield replace(scene, text=page, script=replace(scene.script, steps=(), exercise=None, absent=covered))
    yield replace(scene, text=f"{last}\n\n{text[len(opening) :]}".strip())


def _covered_until(script: Script, click: int) -> tuple[str, ...]:
    """The readouts that are still covered after so many clicks."""
    later = (readout for step in script.steps[click:] for readout in step.reveal)
    return tuple(dict.fromkeys((*script.absent, *later)))


def _named(pages: list[Scene], scene: Scene, used_ids: set[str]) -> list[Scene]:
    """The pages with titles and ids that follow from the section's own, and from nothing else in the notes.

    The page with the exercise, or else the first, keeps the section's id, and with it the student's answers.
    """
    keeper = len(pages) if scene.script.exercise else 1
    named = []
    for number, page in enumerate(pages, 1):
        if number != keeper:
            page = replace(page, id=unused_id(f"{scene.id}, part {number}", used_ids))
            used_ids.add(page.id)
        if number > 1:
            page = replace(page, chapter="")
        title = f"{scene.title} ({number}/{len(pages)})" if scene.title else ""
        named.append(replace(page, title=title, minutes=scene.minutes / len(pages)))
    return named
