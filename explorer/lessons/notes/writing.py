"""A lesson as a Markdown file and the pictures to put beside it, such that it reads back the same."""

from pathlib import Path
from typing import NamedTuple

from explorer.lessons.lesson import Lesson
from explorer.lessons.markdown.reader import read_markdown
from explorer.lessons.markdown.writer import write_markdown
from explorer.lessons.notes.pictures import Pictures, inside, is_plain_name, name_by_content, suffix_of
from explorer.lessons.notes.reading import VERBATIM, lesson_in
from explorer.lessons.notes.spans import picture_addresses, with_pictures_renamed
from explorer.messages import InputError


class Export(NamedTuple):
    """The text of a Markdown file, and the pictures that its folder still lacks, by their paths."""

    text: str
    pictures: dict[Path, bytes]


def exported(lesson: Lesson, language: str, path: Path) -> Export:
    """What to write so that the file at `path` is this lesson. No other file that exists is replaced."""
    text = write_markdown(lesson, language)
    folder = path.absolute().parent
    named = picture_addresses(text)
    new_names = {}
    to_write = {}
    for name, content in lesson.pictures.items():
        if name not in named:
            continue
        new_names[name] = name if _is_free(folder, name, content) else name_by_content(content)
        target = folder / new_names[name]
        if not target.exists():
            to_write[target] = content
    text = with_pictures_renamed(text, new_names)
    pictures = Pictures(folder)
    pictures.by_name = {new_name: lesson.pictures[name] for name, new_name in new_names.items()}
    if not _is_read_as_written(text, path.name, pictures):
        text = text.replace("---\n", f"---\n{VERBATIM}\n", 1)
    return Export(text, to_write)


def _is_free(folder: Path, name: str, content: bytes) -> bool:
    """Whether a picture can keep its name: it is a picture's name in the folder, and no other file has it."""
    suffix = Path(name).suffix.lower().replace(".jpeg", ".jpg")
    path = inside(folder, name) if is_plain_name(name) and suffix == suffix_of(content) else None
    if path is None:
        return False
    return not path.exists() or (path.is_file() and path.read_bytes() == content)


def _is_read_as_written(text: str, file_name: str, pictures: Pictures) -> bool:
    """Whether reading the text as notes would rewrite nothing, and let no section flow on."""
    try:
        return lesson_in(text, file_name, pictures).scenes == read_markdown(text, file_name).scenes
    except InputError:
        return False
