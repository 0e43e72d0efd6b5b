"""Messages that read as English but remember their template, so that the window can translate them."""

from typing import Self

_LONGEST_QUOTATION = 60


class Message(str):
    """An English string, such as Message("Class {number}", number=2), that keeps how it was made.

    The window looks up `template` in its translations, and fills that in with `arguments`.
    """

    template: str
    arguments: dict[str, object]

    def __new__(cls, template: str, /, **arguments: object) -> Self:
        english = template.format(**arguments) if arguments else template
        message = super().__new__(cls, english)
        message.template = template
        message.arguments = arguments
        return message


class InputError(ValueError):
    """Bad input of any kind: an argument, a typed number, a table or a lesson."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.message = Message(template, **arguments)
        super().__init__(self.message)


class CancelledError(Exception):
    """A person has stopped some long work, so there is nothing to tell them."""


def in_thousands(count: int) -> str:
    """A count with commas, such as 49,152. It is a Message, since that comma is a decimal one in Spanish."""
    if count < 1000:
        return str(count)
    return Message("{thousands},{units}", thousands=in_thousands(count // 1000), units=str(count)[-3:])


def quoted(value: object) -> str:
    """Any value as one short line, to be named in a message. A string is put in quotation marks."""
    text = str(value)
    if isinstance(value, str):
        text = repr(text)
    line = " ".join(text.split())
    if len(line) > _LONGEST_QUOTATION:
        return line[: _LONGEST_QUOTATION - 1] + "…"
    return line
