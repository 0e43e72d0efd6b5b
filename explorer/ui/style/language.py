"""Every visible string passes through a Language."""

import gettext
import re
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QLocale

from explorer.messages import Message
from explorer.resources import ASSETS
from explorer.text import LANGUAGES, Text, drawable, in_language

_CHINESE = "[\u4e00-\u9fff]"


@dataclass(frozen=True)
class Language:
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
        said = {
            name: self.say(v) if isinstance(v, Message | dict) else v for name, v in text.arguments.items()
        }
        return drawable(_closed_up(template, said).format(**said)) if said else template


def _closed_up(template: str, said: dict[str, object]) -> str:
    """Chinese has a space beside a Latin name, but none between its own words."""
    for name, value in said.items():
        if re.match(_CHINESE, str(value)):
            template = re.sub(f"(?<={_CHINESE}) (?={{{name}}})", "", template)
        if re.match(_CHINESE, str(value)[-1:]):
            template = re.sub(f"(?<={{{name}}}) (?={_CHINESE})", "", template)
    return template


def system_language() -> str:
    preferred = (name[:2] for name in QLocale.system().uiLanguages())
    return next((code for code in preferred if code in LANGUAGES), "en")
