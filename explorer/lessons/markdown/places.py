"""Places in a lesson's file, and errors that name them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from explorer.messages import InputError, Message, quoted

# How alike two words must be, from 0 to 1, for one to be offered in place of the other.
_ALIKE = 0.6
# A longer list of choices is not spelt out in a message.
_MOST_LISTED = 30
_LONGEST_COMPARED = 100


class PlacedError(InputError):
    """An error whose message already names a file and a line."""


class Place(NamedTuple):
    """A line of a file, counted from 1."""

    file: str
    line: int

    def below(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)

    def error(self, cause: Message) -> PlacedError:
        return PlacedError("{file}, line {line}: {cause}", file=self.file, line=self.line, cause=cause)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give this place to any error inside the `with` statement that has none yet."""
        try:
            yield
        except PlacedError:
            raise
        except InputError as error:
            raise self.error(error.message) from error

    def unknown(self, word: str, choices: Collection[str]) -> PlacedError:
        """The error for a word that is not one of the choices. It offers the one that was probably meant."""
        if likely := likely_word(word, choices):
            cause = Message(
                "{word} is not known here. Did you mean {likely}?", word=quoted(word), likely=quoted(likely)
            )
        elif 0 < len(choices) <= _MOST_LISTED:
            cause = Message(
                "{word} is not known here. Choose from {choices}",
                word=quoted(word),
                choices=", ".join(choices),
            )
        else:
            cause = Message("{word} is not known here", word=quoted(word))
        return self.error(cause)


def likely_word(word: str, choices: Collection[str]) -> str | None:
    """The choice that a word is probably a misspelling or the beginning of, if there is one."""
    if not word:
        return None
    beginning_alike = (choice for choice in choices if choice.lower().startswith(word.lower()))
    first_word_alike = (choice for choice in choices if choice.lower().startswith(f"{word.lower()}-"))
    return next(first_word_alike, None) or similar_word(word, choices, _ALIKE) or next(beginning_alike, None)


def similar_word(word: str, choices: Collection[str], likeness: float) -> str | None:
    """The choice that is most like a word, if they have at least this likeness, from 0 to 1."""
    by_spelling = {choice.lower(): choice for choice in choices}
    matches = get_close_matches(word[:_LONGEST_COMPARED].lower(), by_spelling, n=1, cutoff=likeness)
    return by_spelling[matches[0]] if matches else None
