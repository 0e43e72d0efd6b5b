"""Brings the .po files up to date with the source, compiles them, and lists what is still untranslated."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

HERE = Path(__file__).parent
TRANSLATED = ("es", "zh")
_KINDS_OF_INPUT_ERROR = ("PlacedError", "TooManyClassesError", "TooFewNumbersError")


def source_phrases() -> Catalog:
    """The first argument of every tr, Message and InputError outside the English-only command line."""
    template = Catalog()
    methods = [("cli/**", "ignore"), ("**.py", "python")]
    keywords = dict.fromkeys(("tr", "Message", "InputError", *_KINDS_OF_INPUT_ERROR), (1,))
    for _, _, phrase, _, _ in extract_from_dir(HERE.parents[1] / "explorer", methods, keywords=keywords):
        template.add(phrase)
    return template


def catalogue(language: str) -> Catalog:
    with (HERE / f"{language}.po").open("rb") as file:
        return read_po(file)


if __name__ == "__main__":
    for language in TRANSLATED:
        phrases = catalogue(language)
        phrases.update(source_phrases(), no_fuzzy_matching=True, update_creation_date=False)
        with (HERE / f"{language}.po").open("wb") as file:
            write_po(file, phrases, width=110, ignore_obsolete=True, sort_output=True)
        with (HERE / f"{language}.mo").open("wb") as file:
            write_mo(file, phrases)
        for message in phrases:
            if not message.string:
                print(f"{language}: {message.id}")
