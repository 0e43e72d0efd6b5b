"""Reading a formula, from LaTeX to a row of atoms."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from explorer.messages import InputError, Message
from explorer.notation.latex import environments, symbols
from explorer.notation.latex.atoms import (
    Accent,
    Atom,
    Body,
    Bracket,
    Decorated,
    Fenced,
    Fraction,
    Group,
    Kind,
    Root,
    Row,
    Space,
    Style,
    Symbol,
    Words,
)
from explorer.notation.latex.environments import ALIGNED, ENVIRONMENTS, STACKED, Environment, fenced
from explorer.notation.latex.tokens import OPEN, Tokens

MAX_FORMULA = 4_000
MAX_NESTING = 30
# The widest \hspace, in units of the type size.
_WIDEST_SPACE = 40
# How many characters of a faulty formula are shown.
_LONGEST_EXCERPT = 60

_LINE_ENDS = (r"\\", r"\cr", r"\newline")
# Each token that ends a row, and what must have come before it.
_OPENERS = {"}": "{", r"\right": r"\left", r"\end": r"\begin", "$": "$"}
_ROW_ENDS = ("", "&", *_LINE_ENDS, *_OPENERS)
_SCRIPT_SIGNS = ("^", "_", "'")
# These say how LaTeX should number or break the lines, and have nothing to show.
_UNSEEN = (r"\nonumber", r"\notag", r"\allowbreak", r"\nobreak", r"\relax")
# The size of a formula follows that of the text, so these are passed over too.
_SIZES = (r"\tiny", r"\small", r"\normalsize", r"\large", r"\Large", r"\LARGE", r"\huge", r"\Huge")
_LIMITS = {r"\limits": Style.SCRIPT_SCRIPT, r"\nolimits": None}
_FRACTION_STYLES = {"d": Style.DISPLAY, "c": Style.DISPLAY, "t": Style.TEXT}
_SIZED_BRACKET = re.compile(r"(\\[bB]igg?)([lrm]?)")
_KINDS_OF_SIDES = {"l": Kind.OPENING, "r": Kind.CLOSING, "m": Kind.RELATION, "": Kind.ORDINARY}
_LENGTH = re.compile(rf"([-+]?(?:\d+\.?\d*|\.\d+)) ?({'|'.join(symbols.UNITS)})")
_TEXT_ACCENTS = {r"\'": "\u0301", r"\`": "\u0300", r"\^": "\u0302", r"\~": "\u0303", r"\"": "\u0308"}
# An underscore that is no subscript in disguise: a bare one, or an escaped one inside a name like x\_train.
_TRUE_UNDERSCORE = re.compile(r"(?<!\\)_|\\_(?:[a-zA-Z]{2}|$)")


def parse(source: str, definitions: tuple[str, ...] = ()) -> Row:
    """The atoms of a formula. It may use the commands that the formulas in `definitions` define.

    It raises an `InputError` that names the cause if any part cannot be read.
    """
    outcome = _row_or_error(source, definitions)
    if isinstance(outcome, InputError):
        raise outcome.with_traceback(None)
    return outcome


@lru_cache(maxsize=512)
def _row_or_error(source: str, definitions: tuple[str, ...]) -> Row | InputError:
    """An error is cached too, since a text is laid out many times in the search for the size that fits."""
    if len(source) > MAX_FORMULA:
        return InputError("a formula can have at most {limit} characters", limit=MAX_FORMULA)
    # Notes for Jekyll write every subscript as \_, to hide it from Markdown.
    escapes_subscripts = not _TRUE_UNDERSCORE.search(source)
    try:
        return _Parser(Tokens(source.strip(), definitions), escapes_subscripts).formula()
    except InputError as error:
        return error


def formula_fault(source: str, error: InputError) -> Message:
    """What an author is told of a formula that cannot be set: how it begins, and the cause."""
    excerpt = " ".join(source.split())
    if len(excerpt) > _LONGEST_EXCERPT:
        excerpt = excerpt[: _LONGEST_EXCERPT - 1] + "…"
    return Message("cannot set {formula}: {cause}", formula=excerpt, cause=error.message)


class _Parser:
    """A recursive-descent parser. It keeps the alphabet and the colour that are in force."""

    def __init__(self, tokens: Tokens, escapes_subscripts: bool) -> None:
        self._tokens = tokens
        self._script_signs = (*_SCRIPT_SIGNS, r"\_") if escapes_subscripts else _SCRIPT_SIGNS
        self._alphabet = "MATH"
        self._colour = ""
        self._depth = 0

    def formula(self) -> Row:
        row = self._lines(ALIGNED)
        if token := self._tokens.take():
            raise InputError("{closing} has no {opening} before it", closing=token, opening=_OPENERS[token])
        return row

    # Rows

    @contextmanager
    def _scope(self) -> Iterator[None]:
        """One level of nesting. A change of alphabet or colour lasts until its end."""
        if self._depth > MAX_NESTING:
            raise InputError("it is nested more than {limit} deep", limit=MAX_NESTING)
        outer = (self._alphabet, self._colour)
        self._depth += 1
        yield
        self._depth -= 1
        self._alphabet, self._colour = outer

    def _atom(self, body: Body, kind: Kind = Kind.ORDINARY, limits_down_to: Style | None = None) -> Row:
        """A row of one atom, in the present colour."""
        return (Atom(body, kind, self._colour, limits_down_to=limits_down_to),)

    def _row(self) -> Row:
        """The atoms up to the end of the group, the cell or the formula."""
        atoms: list[Atom] = []
        with self._scope():
            while self._tokens.peek() not in _ROW_ENDS:
                token = self._tokens.take()
                if token in self._script_signs or token in _LIMITS:
                    base = atoms.pop() if atoms else Atom(Group(()))
                    atoms.append(self._with_script(base, token))
                elif token in (r"\over", r"\atop", r"\choose"):
                    fraction = self._atom(Fraction(tuple(atoms), self._row(), token == r"\over"))
                    return self._atom(fenced("(", fraction, ")")) if token == r"\choose" else fraction
                else:
                    atoms.extend(self._item(token))
        return tuple(atoms)

    def _with_script(self, atom: Atom, sign: str) -> Atom:
        if sign in _LIMITS:
            return replace(atom, limits_down_to=_LIMITS[sign])
        is_subscript = sign.endswith("_")
        if (atom.subscript if is_subscript else atom.superscript) is not None:
            raise InputError("one symbol has {sign} twice, so braces are needed", sign=sign)
        if is_subscript:
            return replace(atom, subscript=self._argument(sign))
        if sign == "^":
            return replace(atom, superscript=self._argument(sign))
        primes = [*self._atom(Symbol("′"))]
        while self._tokens.accept("'"):
            primes.append(primes[0])
        rest = self._argument("^") if self._tokens.accept("^") else ()
        return replace(atom, superscript=(*primes, *rest))

    def _close(self, opening: str, closing: str) -> None:
        if not self._tokens.accept(closing):
            raise InputError("{opening} has no {closing}", opening=opening, closing=closing)

    def _braced(self) -> Row:
        """What follows an opening brace, up to its partner."""
        row = self._row()
        if self._tokens.peek() in ("&", *_LINE_ENDS):
            row = self._lines(ALIGNED, first_cell=row)
        self._close("{", "}")
        return row

    def _argument(self, command: str, alphabet: str | None = None, colour: str | None = None) -> Row:
        """A command's argument, which may have an alphabet or a colour of its own."""
        token = self._tokens.take()
        if token in _ROW_ENDS or token in _SCRIPT_SIGNS:
            raise InputError("{command} lacks an argument", command=command)
        outer = (self._alphabet, self._colour)
        if alphabet is not None:
            self._alphabet = alphabet
        if colour is not None:
            self._colour = colour
        if token == "{":
            row = self._braced()
        else:
            with self._scope():
                row = self._item(token)
        self._alphabet, self._colour = outer
        return row

    def _optional_argument(self, command: str) -> Row:
        written = self._tokens.optional_argument() or []
        self._tokens.put_back(["{", *written, "}"])
        return self._argument(command)

    # Symbols and commands

    def _item(self, token: str) -> Row:
        """The atoms that a token makes, together with its arguments."""
        if token == "{":
            return self._atom(Group(self._braced()))
        if token.startswith(OPEN):
            return self._atom(Words(token[1:-1]))
        if token in symbols.SPACES:
            return self._atom(Space(symbols.SPACES[token]))
        if token.startswith("\\"):
            for read in (self._change_of_type, self._operator, self._construction, self._layout):
                if (row := read(token)) is not None:
                    return row
        return self._symbol(token)

    def _symbol(self, token: str) -> Row:
        found = symbols.symbol(token)
        if found is None:
            raise InputError("{command} is not a known command", command=token)
        character, kind = found
        if kind == Kind.OPERATOR:
            limits = None if character in symbols.INTEGRALS else Style.DISPLAY
            return self._atom(Symbol(character, is_large=True), kind, limits)
        return self._atom(Symbol(symbols.in_alphabet(character, self._alphabet)), kind)

    def _change_of_type(self, command: str) -> Row | None:
        """Read a command that changes the alphabet, the colour or the style. Any other gives None."""
        if command in symbols.ALPHABETS:
            return self._argument(command, alphabet=symbols.ALPHABETS[command])
        if command in symbols.TEXT_ALPHABETS:
            return self._atom(Group(self._text(command, symbols.TEXT_ALPHABETS[command])))
        if command == r"\textcolor":
            return self._argument(command, colour=self._colour_name(command))
        if command in symbols.STYLES:
            return self._atom(Group(self._row(), symbols.STYLES[command]))
        if command in symbols.ALPHABET_SWITCHES:
            self._alphabet = symbols.ALPHABET_SWITCHES[command]
            return ()
        if command == r"\color":
            self._colour = self._colour_name(command)
            return ()
        return None

    def _colour_name(self, command: str) -> str:
        name = self._tokens.name(command)
        known = (*symbols.CLASS_COLOURS, *symbols.ROLE_COLOURS, *symbols.PLAIN_COLOURS)
        if name.lower() not in known and not symbols.HEX_COLOUR.fullmatch(name.lower()):
            raise InputError("{name} is not a known colour, as class0 and red are", name=name)
        return name.lower()

    def _operator(self, command: str) -> Row | None:
        """Read a command that makes an operator or a relation. Any other gives None."""
        if command in symbols.FUNCTIONS:
            return self._atom(Words(command[1:]), Kind.OPERATOR)
        if command in symbols.FUNCTIONS_WITH_LIMITS:
            return self._atom(Words(command[1:]), Kind.OPERATOR, Style.DISPLAY)
        if command in symbols.KINDS:
            return self._atom(Group(self._argument(command)), symbols.KINDS[command])
        match command:
            case r"\operatorname":
                limits = Style.DISPLAY if self._tokens.skip_star() else None
                return self._atom(Group(self._argument(command, alphabet="")), Kind.OPERATOR, limits)
            case r"\mathop":
                return self._atom(Group(self._argument(command)), Kind.OPERATOR, Style.DISPLAY)
            case r"\overset" | r"\stackrel" | r"\underset":
                script = self._argument(command)
                base = self._argument(command)
                kind = base[0].kind if len(base) == 1 else Kind.ORDINARY
                (atom,) = self._atom(Group(base), kind, Style.SCRIPT_SCRIPT)
                if command == r"\underset":
                    return (replace(atom, subscript=script),)
                return (replace(atom, superscript=script),)
            case r"\xrightarrow" | r"\xleftarrow":
                arrow = Symbol("⟶" if command == r"\xrightarrow" else "⟵")
                (atom,) = self._atom(arrow, Kind.RELATION, Style.SCRIPT_SCRIPT)
                below = self._optional_argument(command) or None
                return (replace(atom, subscript=below, superscript=self._argument(command)),)
            case r"\not":
                return self._atom(Decorated(self._argument(command), "not"), Kind.RELATION)
            case r"\bmod" | r"\mod":
                return self._atom(Words("mod"), Kind.BINARY)
        return None

    def _construction(self, command: str) -> Row | None:
        """Read a command that builds a fraction, a root or an accent. Any other gives None."""
        if command in symbols.ACCENTS:
            return self._atom(Accent(self._argument(command), symbols.ACCENTS[command]))
        if command in symbols.WIDE_ACCENTS:
            return self._atom(Accent(self._argument(command), symbols.WIDE_ACCENTS[command], is_wide=True))
        if command in symbols.DECORATIONS:
            return self._atom(Decorated(self._argument(command), command[1:]))
        match command:
            case r"\frac" | r"\dfrac" | r"\tfrac" | r"\cfrac" | r"\binom" | r"\dbinom" | r"\tbinom":
                has_rule = command.endswith("frac")
                row = self._atom(Fraction(self._argument(command), self._argument(command), has_rule))
                if not has_rule:
                    row = self._atom(fenced("(", row, ")"))
                return self._atom(Group(row, _FRACTION_STYLES.get(command[1])), Kind.INNER)
            case r"\sqrt":
                index = self._optional_argument(command)
                return self._atom(Root(self._argument(command), index))
            case r"\overbrace" | r"\underbrace":
                is_under = command == r"\underbrace"
                brace = Accent(self._argument(command), "⏟" if is_under else "⏞", True, is_under)
                return self._atom(brace, Kind.INNER, Style.SCRIPT_SCRIPT)
        return None

    def _layout(self, command: str) -> Row | None:
        """Read a command for a bracket, a table, a space or an equation's number. Any other gives None."""
        if command in _UNSEEN or command in _SIZES:
            return ()
        if sized := _SIZED_BRACKET.fullmatch(command):
            bracket = Bracket(self._bracket(command), symbols.BRACKET_HEIGHTS[sized[1]])
            kind = _KINDS_OF_SIDES[sized[2]]
            if not sized[2] and (found := symbols.symbol(bracket.character)):
                _, kind = found
            return self._atom(bracket, kind)
        match command:
            case r"\left":
                left = self._atom(Bracket(self._bracket(command)), Kind.OPENING)
                row = self._row()
                self._close(command, r"\right")
                right = self._atom(Bracket(self._bracket(r"\right")), Kind.CLOSING)
                return self._atom(Fenced((*left, *row, *right)), Kind.INNER)
            case r"\middle":
                return self._atom(Bracket(self._bracket(command)), Kind.RELATION)
            case r"\begin":
                return self._environment(self._tokens.name(command))
            case r"\substack":
                self._close(command, "{")
                row = self._lines(STACKED)
                self._close("{", "}")
                return row
            case r"\hspace":
                self._tokens.skip_star()
                return self._atom(Space(self._length(command)))
            case r"\label":
                self._tokens.argument(command)
                return ()
            case r"\tag":
                is_bare = self._tokens.skip_star()
                tag = self._text(command, "")
                if not is_bare:
                    tag = (*self._atom(Words("(")), *tag, *self._atom(Words(")")))
                return (*self._atom(Space(symbols.SPACES[r"\qquad"])), *tag)
        return None

    def _bracket(self, command: str) -> str:
        """The bracket after a command such as \\left. It is empty for a full stop."""
        token = self._tokens.take()
        if token == ".":
            return ""
        token = {"<": "⟨", ">": "⟩", r"\mid": "|"}.get(token, token)
        found = symbols.symbol(token)
        if found is None or found[0] not in symbols.BRACKETS:
            raise InputError("{command} must be followed by a bracket", command=command)
        return found[0]

    def _length(self, command: str) -> float:
        written = self._tokens.name(command)
        if match := _LENGTH.fullmatch(written):
            length = float(match[1]) * symbols.UNITS[match[2]]
            if abs(length) <= _WIDEST_SPACE:
                return length
        raise InputError("{command} cannot take {value}", command=command, value=written)

    # Text

    def _text(self, command: str, alphabet: str) -> Row:
        """The argument of a command such as \\text, in which spaces count and $ goes back to mathematics."""
        if self._tokens.peek() != "{":
            self._tokens.put_back(["{", *self._tokens.argument(command), "}"])
        self._tokens.take()
        atoms: list[Atom] = []
        letters: list[str] = []
        with self._scope():
            while True:
                token = self._tokens.take(keep_spaces=True)
                if (letter := self._letter(token)) is not None:
                    letters.append(letter)
                    continue
                if letters:
                    atoms.extend(self._atom(Words(_styled("".join(letters), alphabet))))
                    letters.clear()
                if token == "}":
                    return tuple(atoms)
                atoms.extend(self._inside_text(token, alphabet))

    def _letter(self, token: str) -> str | None:
        """What a token prints in text. It is None for a token that does more than print."""
        if token in _TEXT_ACCENTS:
            return self._tokens.name(token).replace(r"\i", "i") + _TEXT_ACCENTS[token]
        if token in (r"\%", r"\$", r"\#", r"\&", r"\_", r"\{", r"\}", "\\ "):
            return token[1]
        if token in ("", "{", "}", "$", "~") or token.startswith(("\\", OPEN)):
            return None
        return token

    def _inside_text(self, token: str, alphabet: str) -> Row:
        """The atoms for a group, a command or some mathematics that stands in text."""
        match token:
            case "":
                raise InputError("{opening} has no {closing}", opening="{", closing="}")
            case "{":
                self._tokens.put_back([token])
                return self._text(token, alphabet)
            case "$":
                self._tokens.put_back(["{", *self._mathematics_in_text(), "}"])
                return self._atom(Group(self._argument(token, alphabet="MATH")))
            case r"\textcolor":
                with self._scope():
                    self._colour = self._colour_name(token)
                    return self._text(token, alphabet)
        return self._item(token)

    def _mathematics_in_text(self) -> Iterator[str]:
        while (token := self._tokens.take(keep_spaces=True)) != "$":
            if not token:
                raise InputError("{opening} has no {closing}", opening="$", closing="$")
            yield token

    # Tables

    def _environment(self, name: str) -> Row:
        plain_name = name.removesuffix("*")
        if plain_name not in ENVIRONMENTS:
            raise InputError("{name} is not a known environment", name=name)
        opening = rf"\begin{{{name}}}"
        columns = ""
        if plain_name in ("array", "subarray"):
            columns = self._tokens.name(opening).replace(" ", "")
            if set(columns) - set("lcr|"):
                raise InputError("{command} cannot take {value}", command=opening, value=columns)
        elif plain_name in ("alignat", "alignedat"):
            # This is the number of columns, which the cells show anyway.
            self._tokens.argument(opening)
        row = self._lines(ENVIRONMENTS[plain_name], columns)
        closing = rf"\end{{{name}}}"
        if not self._tokens.accept(r"\end") or self._tokens.name(r"\end") != name:
            raise InputError("{opening} has no {closing}", opening=opening, closing=closing)
        return row

    def _lines(self, environment: Environment, columns: str = "", first_cell: Row | None = None) -> Row:
        """Cells that are parted by & and lines that are parted by \\\\. One cell alone is no table."""
        lines: list[list[Row]] = [[]]
        rules_above = set()
        while True:
            while self._tokens.accept(r"\hline"):
                rules_above.add(len(lines) - 1)
            lines[-1].append(self._row() if first_cell is None else first_cell)
            first_cell = None
            if lines[-1] != [()]:
                environments.check_table_size(len(lines), len(lines[-1]))
            if self._tokens.peek() in _LINE_ENDS:
                self._end_line()
                lines.append([])
            elif not self._tokens.accept("&"):
                break
        while len(lines) > 1 and lines[-1] == [()]:
            lines.pop()
        if environment == ALIGNED and len(lines) == len(lines[0]) == 1:
            return lines[0][0]
        return self._atom(environments.table(environment, lines, rules_above, columns))

    def _end_line(self) -> None:
        """Take a \\\\, with the extra space that it may ask for. Any other square bracket is mathematics."""
        self._tokens.take()
        if self._tokens.peek(keep_spaces=True) == "[":
            written = self._tokens.optional_argument() or []
            if not _LENGTH.fullmatch("".join(written)):
                self._tokens.put_back(["[", *written, "]"])


def _styled(text: str, alphabet: str) -> str:
    """Text in an alphabet. An accent is parted from its letter, since only plain letters have other forms."""
    letters = (symbols.in_alphabet(letter, alphabet) for letter in unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", "".join(letters))
