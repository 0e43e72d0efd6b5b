"""Messages that read as English but remember their template, so that the window can translate them."""

from typing import Self


class Message(str):
    template: str
    arguments: dict[str, object]

    def __new__(cls, template: str, /, **arguments: object) -> Self:
        message = super().__new__(cls, template.format(**arguments) if arguments else template)
        message.template, message.arguments = template, arguments
        return message


class InputError(ValueError):
    """Bad input of any kind: an argument, a typed number, a table or a lesson."""

    def __init__(self, template: str, /, **arguments: object) -> None:
        self.message = Message(template, **arguments)
        super().__init__(self.message)


class CancelledError(Exception):
    """A person has stopped some long work, so there is nothing to tell them."""


def in_thousands(count: int) -> str:
    """49,152. A Spaniard would take that comma for a decimal one, so it is translated too."""
    if count < 1000:
        return str(count)
    return Message("{thousands},{units}", thousands=in_thousands(count // 1000), units=str(count)[-3:])


def quoted(value: object) -> str:
    """A value on one short line, whatever it holds."""
    text = " ".join((repr(str(value)) if isinstance(value, str) else str(value)).split())
    return text if len(text) <= 60 else text[:59] + "…"
