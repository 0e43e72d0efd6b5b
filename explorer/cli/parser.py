"""What the commands share."""

import argparse
from typing import NoReturn

from explorer.messages import InputError
from explorer.scenes.script import PAGES
from explorer.scenes.text import LANGUAGES

PROGRAM = "softmax-explorer"


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str) -> None:
        super().__init__(f"{PROGRAM} {command}".strip(), description=description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise InputError("{cause}", cause=message)

    def add_scene_options(self) -> None:
        self.add_argument("--page", choices=PAGES)
        self.add_argument("--example", metavar="ID", help="a built-in example, such as four-animals")
        self.add_argument("--lang", choices=LANGUAGES)
