"""Taking up a lesson again where it was left, though the lesson may have been changed meanwhile."""

from explorer.lessons.document import Document
from explorer.lessons.lesson import Lesson
from explorer.lessons.scene import Scene
from explorer.topics.states import States
from explorer.values import Value, replace


def starts_alike(scene: Scene | None, other: Scene | None) -> bool:
    """Whether work on one scene is still work on the other: both exist, and start with the same numbers."""
    if scene is None or other is None:
        return False
    if scene is other:
        return True
    # Only the page's own states matter. Another page's default may have changed between two releases.
    keys = scene.topic.keys_shown_in(scene.states)
    ours = States().taking(keys, scene.chosen_states())
    theirs = States().taking(keys, other.chosen_states())
    if scene.page != other.page:
        return False
    # A better translation of a class's name does not make it another scene.
    return ours == theirs or all(_in_english(ours[key]) == _in_english(theirs[key]) for key in keys)


def _in_english(part: object) -> object:
    """A state, or a part of one, as something to compare in which each text has only its English version."""
    if isinstance(part, Value):
        return [type(part), *(_in_english(getattr(part, name)) for name in part.__struct_fields__)]
    if isinstance(part, tuple):
        return [_in_english(each) for each in part]
    if isinstance(part, dict):
        return part.get("en", part)
    return part


def with_work(document: Document, work: dict[str, Scene]) -> Document:
    """The document with working copies from an earlier day, by their scenes' ids."""
    if not work:
        return document
    put_away = document.with_copy_put_away()
    merged = replace(put_away, copies=put_away.copies | work, worked_on=put_away.worked_on.union(work))
    return merged.with_copy_taken_out()


def holding(work: dict[str, Scene], lesson: Lesson) -> Document:
    """A document that holds some working copies, with only as much of their lesson as they need."""
    scenes = tuple(scene for scene in lesson.scenes if scene.id in work)
    return with_work(Document.of(replace(lesson, scenes=scenes)), work)


def at_its_place(document: Document) -> Document:
    """The document where its progress says that the student was."""
    place = document.progress.place
    if place is None or not document.scenes:
        return document
    position = document.lesson.position_of(place.scene)
    if position is None:
        # That scene has gone. The last one that the student answered is the best guess.
        answered = [k for k, scene in enumerate(document.scenes) if document.answer_in(scene)]
        return document.at(max(answered, default=0))
    found = document.at(position)
    if found.is_improvised or found.scene.script.done == place.clicks:
        return found
    return found.after_clicks(min(place.clicks, len(found.scene.script.steps)))
