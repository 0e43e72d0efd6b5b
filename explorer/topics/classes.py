"""The classes that a view shows: how many there can be, and what they are called."""

from string import ascii_uppercase

from explorer.checks import check_whole
from explorer.limits import MAX_SHOWN_CLASSES, MIN_CLASSES
from explorer.messages import InputError, Message
from explorer.text import Text, one_line
from explorer.values import Record


class Classes(Record, frozen=True):
    """The classes in a picture: their names and colours, and which are the true and the predicted one."""

    names: tuple[Text, ...]
    # The index of each class's colour and marker.
    marks: tuple[int, ...]
    # The index of the true class, if there is one.
    target: int | None = None
    # The index of the predicted class. It is None while a lesson is keeping that back.
    winner: int | None = None

    def __len__(self) -> int:
        return len(self.names)

    def short_name(self, index: int, length: int = 16) -> Text:
        """A class's name on one line, cut to so many characters."""
        return one_line(self.names[index], length)


def check_class_count(count: int) -> None:
    """Refuse a number of classes that a view cannot show."""
    check_whole(Message("The number of classes"), count, MIN_CLASSES, MAX_SHOWN_CLASSES)


def resized_names(names: tuple[Text, ...], count: int) -> tuple[Text, ...]:
    """The names for another number of classes.

    A new class takes the letter of its place, or else the first letter after that one which is free.
    """
    kept = list(names[:count])
    while len(kept) < count:
        free_letters = [letter for letter in ascii_uppercase[len(kept) :] if letter not in kept]
        kept.append(free_letters[0])
    return tuple(kept)


def renamed(names: tuple[Text, ...], index: int, name: str) -> tuple[Text, ...]:
    """The names with one of them changed. An empty name is refused."""
    if not name.strip():
        raise InputError("A class needs a name")
    return (*names[:index], one_line(name), *names[index + 1 :])
