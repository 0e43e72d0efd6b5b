"""What the commands share."""

import argparse
from collections.abc import Callable
from typing import NoReturn, TypeVar

from explorer.messages import InputError
from explorer.notation.typed import parse_number, parse_whole
from explorer.text import LANGUAGES
from explorer.topics.registry import PAGES, TOPICS

T = TypeVar("T")
PROGRAM = "softmax-explorer"


def _argument(parse: Callable[[str], T]) -> Callable[[str], T]:
    def read(text: str) -> T:
        try:
            # Scripts may group digits as Python does.
            return parse(text.replace("_", ""))
        except InputError as error:
            raise argparse.ArgumentTypeError(error.message) from None

    return read


number, whole_number = _argument(parse_number), _argument(parse_whole)


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str) -> None:
        super().__init__(f"{PROGRAM} {command}".strip(), description=description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise InputError("{cause}", cause=message)

    def add_scene_options(self) -> None:
        self.add_argument("--page", choices=PAGES)
        views = list(dict.fromkeys(view for topic in TOPICS.values() for view in topic.views))
        self.add_argument("--view", choices=views, metavar="NAME", help=f"one of {', '.join(views)}")
        self.add_argument("--example", metavar="ID", help="a built-in example, such as four-animals")
        self.add_argument("--lang", choices=LANGUAGES)
