"""Putting a new version of a lesson in place of the old one, without moving the person who is reading it."""

from explorer.lessons.document import Document
from explorer.lessons.lesson import Lesson
from explorer.lessons.resuming import starts_alike, with_work
from explorer.lessons.unsaved import work_in
from explorer.values import replace


def with_new_version(document: Document, lesson: Lesson) -> Document:
    """The document with a new version of its lesson, at the same scene and click, and with all its answers.

    The work on a scene stays if that scene still starts with the same numbers.
    """
    work = {
        scene_id: copy
        for scene_id, copy in work_in(document).items()
        if starts_alike(document.lesson.find(scene_id), lesson.find(scene_id))
    }
    document = document.resumed()
    position = _same_place(document, lesson)
    fresh = replace(Document.of(lesson), progress=document.progress)
    reloaded = with_work(fresh, work).at(position)
    if reloaded.scene.id not in work:
        clicks = min(document.scene.script.done, len(reloaded.scene.script.steps))
        reloaded = reloaded.after_clicks(_short_of_the_answer(document, reloaded, clicks))
    return reloaded.in_editor() if document.editor else reloaded


def _same_place(document: Document, lesson: Lesson) -> int:
    """The position of the scene on screen in the new lesson.

    A scene whose heading has changed has another id. It is then found by the nearest scene before it.
    """
    for distance in range(document.position + 1):
        position = lesson.position_of(document.scenes[document.position - distance].id)
        if position is not None:
            return min(position + distance, len(lesson.scenes) - 1)
    return min(document.position, len(lesson.scenes) - 1)


def _short_of_the_answer(old: Document, new: Document, clicks: int) -> int:
    """So many clicks, or none if they would now show an answer that was not shown before."""
    was_shown = old.scene.script.has_question and not old.scene.script.is_asking
    is_shown = new.scene.script.has_question and not new.after_clicks(clicks).scene.script.is_asking
    return 0 if is_shown and not was_shown else clicks
