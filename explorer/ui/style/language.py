"""Translation. Every visible string passes through a `Language`."""

import gettext
import re
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QLocale

from explorer.messages import Message
from explorer.resources import ASSETS
from explorer.text import LANGUAGES, Text, drawable, in_language

_CHINESE = "[\u4e00-\u9fff]"
_CHINESE_LETTER = re.compile(_CHINESE)


@dataclass(frozen=True)
class Language:
    """One of the app's languages, with its catalogue of translations."""

    code: str = "en"

    @cached_property
    def _catalogue(self) -> gettext.NullTranslations:
        if self.code == "en":
            return gettext.NullTranslations()
        with (ASSETS / "translations" / f"{self.code}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)

    def say(self, text: Text) -> str:
        """A Message or a lesson's text in this language. A user's own words stay as they are."""
        if not isinstance(text, Message):
            return drawable(in_language(text, self.code))
        template = self._catalogue.gettext(text.template)
        if not text.arguments:
            return template
        arguments = {name: self._say_argument(value) for name, value in text.arguments.items()}
        if self.code == "zh":
            template = _without_spaces_between_chinese(template, arguments)
        return drawable(template.format(**arguments))

    def _say_argument(self, value: object) -> object:
        if isinstance(value, Message | dict):
            return self.say(value)
        return value


def _without_spaces_between_chinese(template: str, arguments: dict[str, object]) -> str:
    """The template, less each space that would come between two Chinese words once it is filled in.

    Chinese has a space beside a Latin name, but none between its own words.
    """
    for name, value in arguments.items():
        text = str(value)
        if _CHINESE_LETTER.match(text):
            template = re.sub(f"(?<={_CHINESE}) (?={{{name}}})", "", template)
        if _CHINESE_LETTER.match(text[-1:]):
            template = re.sub(f"(?<={{{name}}}) (?={_CHINESE})", "", template)
    return template


def system_language() -> str:
    """The code of the first of the system's preferred languages that the app has, or else English."""
    for name in QLocale.system().uiLanguages():
        code = name[:2]
        if code in LANGUAGES:
            return code
    return "en"
