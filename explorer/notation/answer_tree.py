"""Arithmetic as a tree of operations, which can be worked out or written down with no room for doubt."""

from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, DivisionByZero, InvalidOperation, Overflow
from enum import IntEnum

# Decimals keep 0.1 + 0.2 exact, and are wide enough for e^1000 / (e^1000 + e^999).
DECIMALS = Context(prec=50, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[DivisionByZero, InvalidOperation, Overflow])
CONSTANTS = {
    "e": DECIMALS.exp(1),
    "π": Decimal("3.1415926535897932384626433832795028841971693993751"),
    "∞": Decimal("Infinity"),
}
FUNCTIONS = {"exp": DECIMALS.exp, "ln": DECIMALS.ln, "sqrt": DECIMALS.sqrt}
_OPERATIONS = {
    "+": DECIMALS.add,
    "-": DECIMALS.subtract,
    "*": DECIMALS.multiply,
    "/": DECIMALS.divide,
    "^": DECIMALS.power,
}
_WRITTEN_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": "/", "^": "^"}
# A number is written out in full while its power of ten is in this range.
_PLAIN_POWERS_OF_TEN = range(-6, 16)


@dataclass(frozen=True)
class Number:
    """A number that was typed in digits. Its sign is a `Negation` around it."""

    value: Decimal


@dataclass(frozen=True)
class Constant:
    """One of `CONSTANTS`."""

    symbol: str


@dataclass(frozen=True)
class Negation:
    """A minus sign in front of something."""

    operand: "Expression"


@dataclass(frozen=True)
class Call:
    """One of `FUNCTIONS`, applied to its argument."""

    function: str
    argument: "Expression"


@dataclass(frozen=True)
class Operation:
    """Two operands, joined by one of the signs + - * / ^."""

    left: "Expression"
    sign: str
    right: "Expression"


Expression = Number | Constant | Negation | Call | Operation


def evaluate(expression: Expression) -> Decimal:
    """The value of `expression`. Raises ArithmeticError if it has none, as 1/0 and ln(−1) do."""
    match expression:
        case Number(value):
            return value
        case Constant(symbol):
            return CONSTANTS[symbol]
        case Negation(operand):
            return DECIMALS.minus(evaluate(operand))
        case Call(function, argument):
            return FUNCTIONS[function](evaluate(argument))
        case Operation(left, sign, right):
            return _OPERATIONS[sign](evaluate(left), evaluate(right))


def write(expression: Expression) -> str:
    """`expression` as a text that has one reading: every product has its sign, every function brackets."""
    match expression:
        case Number(value):
            return _write_number(value)
        case Constant(symbol):
            return symbol
        case Negation(operand):
            return "−" + _write_operand(operand, _Precedence.POWER)
        case Call(function, argument):
            return f"{function}({write(argument)})"
        case Operation(left, sign, right):
            needed_left, needed_right = _NEEDED_BY_OPERANDS[sign]
            return (
                _write_operand(left, needed_left) + _WRITTEN_SIGNS[sign] + _write_right(right, needed_right)
            )


class _Precedence(IntEnum):
    """How tightly an expression holds together, from the loosest to the tightest."""

    SUM = 1
    # A quotient is ranked below a product so that (1/2) × e keeps its brackets, for the reader's sake.
    QUOTIENT = 2
    PRODUCT = 3
    NEGATION = 4
    POWER = 5
    ATOM = 6


_PRECEDENCE_OF_SIGN = {
    "+": _Precedence.SUM,
    "-": _Precedence.SUM,
    "/": _Precedence.QUOTIENT,
    "*": _Precedence.PRODUCT,
    "^": _Precedence.POWER,
}
# The precedence that the left and the right operand of each sign need, to go without brackets.
_NEEDED_BY_OPERANDS = {
    "+": (_Precedence.SUM, _Precedence.QUOTIENT),
    "-": (_Precedence.SUM, _Precedence.QUOTIENT),
    "*": (_Precedence.PRODUCT, _Precedence.POWER),
    "/": (_Precedence.PRODUCT, _Precedence.POWER),
    "^": (_Precedence.ATOM, _Precedence.ATOM),
}


def _precedence(expression: Expression) -> _Precedence:
    if isinstance(expression, Operation):
        return _PRECEDENCE_OF_SIGN[expression.sign]
    if isinstance(expression, Negation):
        return _Precedence.NEGATION
    return _Precedence.ATOM


def _write_operand(operand: Expression, needed: _Precedence) -> str:
    if _precedence(operand) < needed:
        return f"({write(operand)})"
    return write(operand)


def _write_right(operand: Expression, needed: _Precedence) -> str:
    """The operand after a sign. It is also bracketed where two signs would meet, as in 1 − (−2)."""
    text = _write_operand(operand, needed)
    if text.startswith("−"):
        return f"({text})"
    return text


def _write_number(value: Decimal) -> str:
    value = DECIMALS.normalize(value)
    if value.adjusted() in _PLAIN_POWERS_OF_TEN:
        return f"{value:f}"
    mantissa, exponent = f"{value:e}".split("e")
    # Without a decimal point, 2e-9 could be taken for 2 × e − 9.
    if "." not in mantissa:
        mantissa += ".0"
    return f"{mantissa}e{int(exponent)}"
