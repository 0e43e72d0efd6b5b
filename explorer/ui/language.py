"""Every visible string passes through here, and so through Qt's translation."""

from functools import lru_cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from explorer.messages import Message
from explorer.resources import ASSETS
from explorer.text import LANGUAGES, Text, in_language

_language = "en"
_translators: list[QTranslator] = []


def language() -> str:
    return _language


def system_language() -> str:
    preferred = (name[:2] for name in QLocale.system().uiLanguages())
    return next((code for code in preferred if code in LANGUAGES), "en")


def set_language(code: str) -> None:
    global _language
    _language = code
    while _translators:
        QCoreApplication.removeTranslator(_translators.pop())
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in ((f"qtbase_{QLocale(code).name()}", qt_folder), (code, ASSETS / "translations")):
        translator = QTranslator()
        if translator.load(name, str(folder)):
            QCoreApplication.installTranslator(translator)
            _translators.append(translator)
    _translated.cache_clear()


@lru_cache(maxsize=2048)
def _translated(template: str) -> str:
    return QCoreApplication.translate("", template)


def tr(template: str, /, **arguments: object) -> str:
    text = _translated(template)
    if not arguments:
        return text
    return text.format(**{name: say(v) if isinstance(v, Message) else v for name, v in arguments.items()})


def say(text: Text) -> str:
    """A Message or a lesson's text in the present language. A user's own words stay as they are."""
    if isinstance(text, Message):
        return tr(text.template, **text.arguments)
    return in_language(text, _language)
