"""The classes that a view shows: how many there can be, and what they are called."""

from dataclasses import dataclass
from string import ascii_uppercase

from explorer.checks import check_whole
from explorer.limits import MAX_SHOWN_CLASSES, MIN_CLASSES
from explorer.messages import InputError, Message
from explorer.text import Text, one_line


@dataclass(frozen=True)
class Classes:
    names: tuple[Text, ...]
    # Which colour and marker each has.
    marks: tuple[int, ...]
    target: int | None = None
    # None while a lesson is keeping it back.
    winner: int | None = None

    def __len__(self) -> int:
        return len(self.names)

    def short_name(self, index: int, length: int = 16) -> Text:
        return one_line(self.names[index], length)


def check_class_count(count: int) -> None:
    check_whole(Message("The number of classes"), count, MIN_CLASSES, MAX_SHOWN_CLASSES)


def resized_names(names: tuple[Text, ...], count: int) -> tuple[Text, ...]:
    """New classes take the letter of their place, or else the first after it that is free."""
    kept = list(names[:count])
    while len(kept) < count:
        kept.append(next(letter for letter in ascii_uppercase[len(kept) :] if letter not in kept))
    return tuple(kept)


def renamed(names: tuple[Text, ...], index: int, name: str) -> tuple[Text, ...]:
    if not name.strip():
        raise InputError("A class needs a name")
    return (*names[:index], one_line(name), *names[index + 1 :])
