"""What the commands share: their argument parser, and the options that say what to show."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

from explorer.cli.streams import PROGRAM
from explorer.data.logits.labelled import LogitsReading
from explorer.lessons.document import Document
from explorer.lessons.library import on_page, open_lesson, opening_scene
from explorer.messages import InputError
from explorer.notation.typed import parse_number, parse_whole
from explorer.text import LANGUAGES
from explorer.topics.registry import PAGES, TOPICS

T = TypeVar("T")


def number(text: str) -> float:
    """The type of an option that takes any number."""
    return _read_argument(parse_number, text)


def whole_number(text: str) -> int:
    """The type of an option that takes a whole number."""
    return _read_argument(parse_whole, text)


def _read_argument(parse: Callable[[str], T], text: str) -> T:
    """Reads `text` as the window's fields do, but fails so that argparse names the option."""
    try:
        # Scripts may group digits as Python does, as in 10_000.
        return parse(text.replace("_", ""))
    except InputError as error:
        raise argparse.ArgumentTypeError(error.message) from None


class Parser(argparse.ArgumentParser):
    """The parser of one command's arguments. A bad one raises InputError, where argparse would exit."""

    def __init__(self, command: str, description: str) -> None:
        super().__init__(f"{PROGRAM} {command}".strip(), description=description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise InputError("{cause}", cause=message)

    def add_scene_options(self) -> None:
        """Adds --page, --view, --example, --logits and --lang."""
        self.add_argument("--page", choices=PAGES)
        # Two pages may have a view of the same name, which is listed once.
        views = list(dict.fromkeys(view for topic in TOPICS.values() for view in topic.views))
        self.add_argument("--view", choices=views, metavar="NAME", help=f"one of {', '.join(views)}")
        self.add_argument("--example", metavar="ID", help="a built-in example, such as four-animals")
        self.add_argument(
            "--logits",
            type=Path,
            metavar="FILE",
            help="a model's logits and labels, as a table or an .npz file",
        )
        self.add_argument("--lang", choices=LANGUAGES)


def names_a_view(options: argparse.Namespace) -> bool:
    """Whether the options ask for a page, a view, an example or a model's logits."""
    return bool(options.page or options.view or options.example or options.logits)


def chosen_document(lesson: str | None, options: argparse.Namespace) -> Document:
    """The lesson of that name or path, or else the opening scene, showing what the options ask for."""
    document = Document(opening_scene()) if lesson is None else open_lesson(lesson)
    return on_page(document, options.page, options.example, options.view)


def chosen_logits(options: argparse.Namespace) -> LogitsReading | None:
    """The logits in the file that --logits names, if it is given."""
    if options.logits is None:
        return None
    if options.example or options.page not in (None, "loss") or options.view not in (None, "confidence"):
        raise InputError(
            "--logits opens the Confidence view, so it cannot go with another view or an example"
        )
    # Most launches have no logits, so their reader is not loaded until now.
    from explorer.data.logits.files import read_logits

    return read_logits(options.logits)
