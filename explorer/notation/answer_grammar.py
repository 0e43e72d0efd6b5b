"""The second step in reading a typed answer: from its standard spelling to a tree of operations.

    sum      = product, then any number of: (+ or -) product
    product  = signed, then any number of: (* or /) signed, or a power with no sign before it
    signed   = (+ or -) signed, or a power
    power    = atom, then perhaps: ^ signed
    atom     = a number, a constant, ( sum ), or a function and its argument

People differ on a few points, such as how far the ln of "ln 1/4" reaches. A `Convention` settles them.
"""

import re
from dataclasses import dataclass
from decimal import Decimal

from explorer.messages import InputError, quoted
from explorer.notation.answer_tree import (
    CONSTANTS,
    DECIMALS,
    FUNCTIONS,
    Call,
    Constant,
    Expression,
    Negation,
    Number,
    Operation,
)

# How deeply brackets, powers and functions may nest. It keeps the parser within Python's stack.
MAX_DEPTH = 40
# Likewise for the length of a chain such as 1+1+1.
MAX_TOKENS = 250

_TOKEN = re.compile(
    r"""
    (?P<digits> [.,]?\d[\d.,]* ) (?P<exponent> e[+-]?\d+ )? (?P<percent> \s*% )?
    | infinity | inf | sqrt | exp | ln | in | pi | \S
    """,
    re.VERBOSE,
)
# In many fonts ln looks like In, and some people type what they see.
_SYNONYMS = {"x": "*", "in": "ln", "pi": "π", "inf": "∞", "infinity": "∞"}
# A whole multiple of e, with something added or taken away: the 2e+1 of e^2 + 2e+1. Programs write 2e+01.
_MULTIPLE_OF_E = re.compile(r"(?<![\d.,])([2-9]|[1-9]\d+)e(?=[+-][1-9])")
_E_ON_ITS_OWN = re.compile(r"(?<![\d.,])e|e(?![+-]?\d)")

# A number, or else a sign, a bracket or a name.
_Token = Decimal | str
_END = ""


@dataclass(frozen=True)
class Convention:
    """One way to settle each of the points on which people differ."""

    # The mark between thousands, as in 1,000. With None, both the point and the comma are decimal marks.
    thousands_mark: str | None = None
    # Whether ln 1/4 is ln(1/4), rather than ln(1)/4.
    long_arguments: bool = False
    # Whether 1/2e is 1/(2 × e), rather than (1/2) × e.
    long_divisors: bool = False
    # Whether 2e+1 is 2 × e + 1, rather than 20.
    multiples_of_e: bool = False


def parse(spelling: str, convention: Convention) -> Expression:
    """The tree of `spelling` under `convention`. Raises InputError, with the cause, if it has none."""
    if convention.multiples_of_e:
        spelling = _with_multiples_of_e(spelling)
    tokens = [_read_token(match, convention) for match in _TOKEN.finditer(spelling)]
    if len(tokens) > MAX_TOKENS:
        raise InputError("The arithmetic has more than {limit} numbers and signs", limit=MAX_TOKENS)
    return _Parser(tokens, convention, spelling).read_all()


def _with_multiples_of_e(spelling: str) -> str:
    """With a space before each e that may be the constant, so that it starts no exponent."""
    if _E_ON_ITS_OWN.search(spelling) or "e+" in spelling:
        return _MULTIPLE_OF_E.sub(r"\1 e", spelling)
    # With no other e in sight, 5e-3 is scientific notation to everyone.
    return spelling


def _read_token(match: re.Match[str], convention: Convention) -> _Token:
    if not match["digits"]:
        return _SYNONYMS.get(match[0], match[0])
    digits = _with_decimal_point(match["digits"], convention.thousands_mark)
    try:
        value = DECIMALS.create_decimal(digits + (match["exponent"] or ""))
    except ArithmeticError as error:
        raise InputError("{text} is not a number", text=quoted(match[0])) from error
    if match["percent"]:
        return DECIMALS.divide(value, 100)
    return value


def _with_decimal_point(digits: str, thousands_mark: str | None) -> str:
    """`digits` without marks between thousands, and with a point as the decimal mark."""
    if thousands_mark and thousands_mark in digits:
        in_thousands = rf"[1-9]\d{{0,2}}([{thousands_mark}]\d{{3}})+([^\d{thousands_mark}]\d*)?"
        if not re.fullmatch(in_thousands, digits):
            raise InputError("{text} is not a number", text=quoted(digits))
        digits = digits.replace(thousands_mark, "")
    return digits.replace(",", ".")


class _Parser:
    """A recursive-descent parser, with a method for each line of the grammar above."""

    def __init__(self, tokens: list[_Token], convention: Convention, spelling: str) -> None:
        self._tokens = tokens
        self._convention = convention
        self._spelling = spelling
        self._place = 0
        self._depth = 0

    def read_all(self) -> Expression:
        expression = self._sum()
        if self._peek() == ")":
            raise InputError("A bracket is closed that was never opened")
        if self._peek() != _END:
            raise self._not_arithmetic()
        return expression

    def _sum(self) -> Expression:
        total = self._product()
        while sign := self._take("+", "-"):
            total = Operation(total, sign, self._product())
        return total

    def _product(self, stop_at: str | None = None) -> Expression:
        """A product or a quotient. It ends before the function `stop_at`, if one is given."""
        product = self._signed()
        while not self._next_factor_is(stop_at):
            if self._take("*"):
                product = Operation(product, "*", self._signed())
            elif self._take("/"):
                product = Operation(product, "/", self._divisor())
            elif self._implies_multiplication():
                product = Operation(product, "*", self._power())
            else:
                break
        return product

    def _divisor(self) -> Expression:
        divisor = self._signed()
        while self._convention.long_divisors and self._implies_multiplication():
            divisor = Operation(divisor, "*", self._power())
        return divisor

    def _signed(self) -> Expression:
        if self._take("-"):
            return Negation(self._signed())
        if self._take("+"):
            return self._signed()
        return self._power()

    def _power(self) -> Expression:
        # Brackets, exponents and the arguments of functions all nest through here.
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise InputError("The arithmetic is nested more than {limit} deep", limit=MAX_DEPTH)
        power = self._atom()
        if self._take("^"):
            power = Operation(power, "^", self._signed())
        self._depth -= 1
        return power

    def _atom(self) -> Expression:
        token = self._peek()
        if token == _END:
            raise InputError("The arithmetic is not finished")
        self._place += 1
        if isinstance(token, Decimal):
            return Number(token)
        if token in CONSTANTS:
            return Constant(token)
        if token in FUNCTIONS:
            return Call(token, self._argument(token))
        if token == "(":
            return self._rest_of_bracket()
        raise self._not_arithmetic()

    def _rest_of_bracket(self) -> Expression:
        inside = self._sum()
        if self._peek() == _END:
            raise InputError("A bracket is still open")
        if not self._take(")"):
            raise self._not_arithmetic()
        return inside

    def _argument(self, function: str) -> Expression:
        if self._take("("):
            return self._rest_of_bracket()
        if self._convention.long_arguments:
            # Nobody means ln(2/ln 10) by ln 2/ln 10.
            return self._product(stop_at=function)
        return self._signed()

    def _implies_multiplication(self) -> bool:
        """Whether a factor follows with no sign before it, as in 3e, 2 ln 2 or 0.5(1 − 0.5)."""
        token = self._peek()
        if isinstance(token, Decimal):
            # "2 3" and "e2" are more likely slips than products.
            return self._peek(-1) == ")"
        return token == "(" or token in CONSTANTS or token in FUNCTIONS

    def _next_factor_is(self, function: str | None) -> bool:
        if self._peek() in ("*", "/"):
            return self._peek(1) == function
        return self._peek() == function

    def _peek(self, ahead: int = 0) -> _Token:
        """The next token, or the one that is `ahead` places after it."""
        if self._place + ahead < len(self._tokens):
            return self._tokens[self._place + ahead]
        return _END

    def _take(self, *signs: str) -> str | None:
        """Moves past the next token and returns it, if it is one of `signs`."""
        token = self._peek()
        if isinstance(token, Decimal) or token not in signs:
            return None
        self._place += 1
        return token

    def _not_arithmetic(self) -> InputError:
        return InputError(
            "{text} is neither a number nor arithmetic such as e^2 + 1", text=quoted(self._spelling)
        )
