"""LaTeX as a stream of tokens, in which an author's own commands are expanded."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from explorer.messages import InputError

# What stands between these two marks is a live number.
OPEN = "\ue000"
CLOSE = "\ue001"
# The most tokens that an author's commands may add to a formula. It stops one that uses itself.
MAX_EXPANSION = 1_000
DEFINING = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareMathOperator", r"\def")

# A live number, a comment, a command, a macro's parameter, a run of spaces, or else one character.
_TOKEN = re.compile(rf"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}|%[^\n]*\n|\\[a-zA-Z]+|\\.|#[1-9]|\s+|.", re.DOTALL)
_PARAMETER = re.compile("#[1-9]")
_COMMAND = re.compile(r"\\.+")


class Macro(NamedTuple):
    """A command that an author has defined."""

    body: tuple[str, ...]
    parameter_count: int = 0
    # If the first parameter is optional, this is what it defaults to.
    default: tuple[str, ...] | None = None


def _split(source: str) -> list[str]:
    """The tokens of some LaTeX, with each run of spaces as one space.

    A % begins a comment only if another line follows and no digit precedes it. Otherwise it is far more
    likely to be a percent sign, and the rest of the formula would be lost.
    """
    source = re.sub(r"(?<=\d)( ?)%", r"\1\\%", source)
    tokens = []
    for token in _TOKEN.findall(source):
        is_comment = token.startswith("%") and token.endswith("\n")
        if token.isspace():
            tokens.append(" ")
        elif token[0] == "\\" and token[1:].isspace():
            tokens.append("\\ ")
        elif not is_comment:
            tokens.append(token)
    return tokens


class Tokens:
    """The tokens of a formula that are still to be read. At the end, every token is the empty string."""

    def __init__(self, source: str, definitions: tuple[str, ...] = ()) -> None:
        # The next token is the last, so that taking it and putting others back are both quick.
        self._waiting = _split(source)[::-1]
        self._macros = dict(_macros_in(definitions)) if definitions else {}
        self._expansion = 0

    def peek(self, keep_spaces: bool = False) -> str:
        """The next token, after any definitions have been noted and any macros expanded."""
        while self._waiting:
            token = self._waiting[-1]
            if token == " " and not keep_spaces:
                self._waiting.pop()
            elif token in DEFINING:
                self._define(self._waiting.pop())
            elif token in self._macros:
                self._expand(self._waiting.pop())
            else:
                return token
        return ""

    def take(self, keep_spaces: bool = False) -> str:
        return self._waiting.pop() if self.peek(keep_spaces) else ""

    def accept(self, token: str) -> bool:
        """Take the next token if it is this one, and say whether it was."""
        if self.peek() != token:
            return False
        self.take()
        return True

    def put_back(self, tokens: Iterable[str]) -> None:
        self._waiting.extend(reversed(list(tokens)))

    def argument(self, command: str) -> list[str]:
        """A command's argument as it was written: one token, or all those in a pair of braces."""
        if self._next_as_written() in ("", "}"):
            raise InputError("{command} lacks an argument", command=command)
        token = self._waiting.pop()
        return self._up_to("}", "{") if token == "{" else [token]

    def name(self, command: str) -> str:
        """A command's argument that is no mathematics, such as the name of a colour."""
        return "".join(self.argument(command)).strip()

    def optional_argument(self) -> list[str] | None:
        """The tokens in square brackets, if those come next."""
        if self._next_as_written() != "[":
            return None
        self._waiting.pop()
        return self._up_to("]", "[")

    def skip_star(self) -> bool:
        """Take the asterisk of a command such as \\operatorname*, and say whether there was one."""
        if self._next_as_written() != "*":
            return False
        self._waiting.pop()
        return True

    def _next_as_written(self) -> str:
        while self._waiting and self._waiting[-1] == " ":
            self._waiting.pop()
        return self._waiting[-1] if self._waiting else ""

    def _up_to(self, closing: str, opening: str) -> list[str]:
        tokens: list[str] = []
        depth = 0
        while self._waiting:
            token = self._waiting.pop()
            if token == closing and depth == 0:
                return tokens
            if token == "{":
                depth += 1
            elif token == "}":
                depth -= 1
            tokens.append(token)
        raise InputError("{opening} has no {closing}", opening=opening, closing=closing)

    def _define(self, command: str) -> None:
        is_starred = self.skip_star()
        name = self.name(command)
        if not _COMMAND.fullmatch(name):
            raise InputError("{command} lacks an argument", command=command)
        if command == r"\DeclareMathOperator":
            star = ["*"] if is_starred else []
            self._macros[name] = Macro((r"\operatorname", *star, "{", *self.argument(command), "}"))
            return
        count = 0
        default = None
        if command == r"\def":
            while _PARAMETER.fullmatch(self._next_as_written()):
                self._waiting.pop()
                count += 1
        elif written := self.optional_argument():
            if len(written) > 1 or written[0] not in "0123456789":
                raise InputError("{command} cannot take {value}", command=command, value="".join(written))
            count = int(written[0])
            default = self.optional_argument()
        body = tuple(self.argument(command))
        self._macros[name] = Macro(body, count, None if default is None else tuple(default))

    def _expand(self, name: str) -> None:
        macro = self._macros[name]
        arguments: dict[str, list[str]] = {}
        if macro.default is not None:
            given = self.optional_argument()
            arguments["#1"] = list(macro.default) if given is None else given
        for number in range(len(arguments) + 1, macro.parameter_count + 1):
            arguments[f"#{number}"] = self.argument(name)
        for token in reversed(macro.body):
            replacement = arguments.get(token, [token])
            self._expansion += max(len(replacement), 1)
            if self._expansion > MAX_EXPANSION:
                raise InputError(
                    "{command} expands to more than {limit} symbols", command=name, limit=MAX_EXPANSION
                )
            self.put_back(replacement)

    def read_definitions(self) -> dict[str, Macro]:
        """Pass over all the tokens, and return the commands that they define."""
        while self._waiting:
            token = self._waiting.pop()
            if token in DEFINING:
                self._define(token)
        return self._macros


@lru_cache(maxsize=8)
def _macros_in(formulas: tuple[str, ...]) -> dict[str, Macro]:
    macros: dict[str, Macro] = {}
    for formula in formulas:
        try:
            macros |= Tokens(formula).read_definitions()
        except InputError:
            # A faulty definition is marked where it stands, and must not spoil the other formulas.
            continue
    return macros
