"""What in a lesson's texts cannot be set. It is found without laying them out, so it needs no window."""

from collections.abc import Container, Iterator

from explorer.lessons.lesson import Lesson
from explorer.lessons.prose import parts_of, with_numbers
from explorer.messages import InputError, Message
from explorer.notation.latex.parser import formula_fault, parse
from explorer.notation.latex.tokens import CLOSE, OPEN
from explorer.notation.markdown import FORMULAS, REFUSED, all_tokens, definitions_in, missing_picture
from explorer.text import in_language, one_line


def lesson_definitions(lesson: Lesson, language: str) -> tuple[str, ...]:
    """The formulas that define commands. A command that one scene defines can be used in all of them."""
    return definitions_in(in_language(scene.text, language) for scene in lesson.scenes)


def text_faults(lesson: Lesson, language: str) -> list[Message]:
    """A message for each formula, table, list or picture that cannot be set, with its scene and its cause."""
    definitions = lesson_definitions(lesson, language)
    return [
        Message(
            "Scene {scene} ({title}): {cause}",
            scene=number,
            title=one_line(in_language(scene.title, language)),
            cause=cause,
        )
        for number, scene in enumerate(lesson.scenes, 1)
        for text in (scene.text, scene.speaker_notes, *scene.script.texts())
        for part in parts_of(in_language(text, language))
        for cause in _faults_in(part, definitions, lesson.pictures)
    ]


def _faults_in(markdown: str, definitions: tuple[str, ...], pictures: Container[str]) -> Iterator[Message]:
    for token in all_tokens(markdown):
        if token.type == REFUSED:
            yield token.meta["cause"]
        elif token.type == "image" and token.attrs["src"] not in pictures:
            yield missing_picture(str(token.attrs["src"]))
        elif token.type in FORMULAS:
            try:
                parse(with_numbers(token.content, lambda *_: f"{OPEN}0{CLOSE}"), definitions)
            except InputError as error:
                yield formula_fault(token.content, error)
