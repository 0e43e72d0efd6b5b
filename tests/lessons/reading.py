"""The built-in lessons, and ways to read their scenes."""

from explorer.lessons.library import LESSONS, built_in
from explorer.text import in_language

ALL = {name: built_in(name) for name in (*LESSONS, "practice", "glossary")}
TAUGHT = [name for name in LESSONS if name != "lab"]


def titled(lesson, title):
    return next(scene for scene in ALL[lesson].scenes if scene.title["en"] == title)


def texts_of(scene):
    exercise = scene.script.exercise
    asked = [exercise.ask, exercise.hint, *getattr(exercise, "options", ())] if exercise else []
    return [text for text in (scene.title, scene.text, *asked, scene.speaker_notes) if text]


def said(scene, language):
    return "\n".join(in_language(text, language) for text in texts_of(scene))
