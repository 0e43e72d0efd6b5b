"""The one formatter, which turns numbers into the text that is shown. Rounding happens nowhere else.

Rounding must not mislead: a probability or a loss never reads 0 or 1 unless that is its exact value.
"""

import math
from collections.abc import Callable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal, localcontext
from functools import lru_cache

Number = float | Decimal
# Decimal arithmetic that is wide enough to hold e^1000, which float64 cannot.
WIDE = Context(prec=30, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])
# e^x is written as a power of ten only up to this size of x. Past it, the exponent is too long to read.
LONGEST_LOG = 1e6

_DECIMALS = 3
# Between these sizes a number is shown with decimals. They are where rounding reaches 0.001 and a million.
_SMALLEST_PLAIN = 0.000995
_LARGEST_PLAIN = 999_999.9995
# Up to this size of x, e^x is safely within the range of float64.
_LARGEST_FLOAT_LOG = 700
# The significant digits that tell any float64 from its neighbours, and those that all of them hold in full.
_ALL_DIGITS = 17
_RELIABLE_DIGITS = 15
# A probability that lacks less than this of 1 is written as 1 minus what it lacks.
_SMALLEST_GAP_IN_DECIMALS = 1e-5
_SMALLEST_MODEL_LOSS = 1e-300
_LARGEST_SLIDER_LOGIT = 1e6
# A logit with more characters than this was computed, not typed.
_LONGEST_TYPED_LOGIT = 9
# A tick with more characters than this is written with an exponent, if that is shorter.
_LONGEST_PLAIN_TICK = 6
_MAX_EXTRA_LOSS_DIGITS = 4
_MAX_EXTRA_OPERAND_DIGITS = 13


def show(value: Number, extra_digits: int = 0) -> str:
    """A number with three decimals. A tiny one reads 2.1e-7, never 0.000, and a huge one 1.97e434."""
    # Only NaN differs from itself.
    if value != value:
        return "NaN"
    size = _size_of(value)
    if size == 0:
        return "0"
    if size == math.inf:
        text = "∞"
    elif size < _SMALLEST_PLAIN:
        text = _scientific(size, decimals=1 + extra_digits)
    elif size >= _LARGEST_PLAIN:
        text = _scientific(size, decimals=2 + extra_digits)
    else:
        text = f"{size:.{_DECIMALS + extra_digits}f}"
    if value < 0:
        return "−" + text
    return text


def show_exp(log: float) -> str:
    """The number e^log, even far beyond the range of float64."""
    if math.isfinite(log) and abs(log) > LONGEST_LOG:
        return f"e^{show_exact(log, _RELIABLE_DIGITS)}"
    if abs(log) < _LARGEST_FLOAT_LOG:
        return show(math.exp(log))
    return show(wide_exp(log))


def wide_exp(log: float) -> Decimal:
    """e^log as a Decimal, which neither overflows nor vanishes where a float would."""
    return WIDE.exp(Decimal(log))


def show_exact(value: float, digits: int = _ALL_DIGITS) -> str:
    """The shortest text that reads back as `value`, once that is rounded to `digits` significant digits."""
    if math.isinf(value):
        return show(value)
    rounded = float(f"{value:.{digits}g}")
    mantissa, _, exponent = repr(abs(rounded)).partition("e")
    text = mantissa.removesuffix(".0")
    if exponent:
        text += f"e{int(exponent)}"
    if rounded < 0:
        return "−" + text
    return text


def show_logit(value: float) -> str:
    """A logit: with two decimals if those are exact, in full if it was typed, and otherwise with four."""
    if abs(value) < _LARGEST_SLIDER_LOGIT and value == round(value, 2):
        # Adding zero turns −0.0 into 0.0.
        return f"{value + 0.0:.2f}".replace("-", "−")
    if len(show_exact(abs(value))) <= _LONGEST_TYPED_LOGIT:
        return show_exact(value)
    return show(value, extra_digits=1)


def show_probability(log_a: float, log_rest: float) -> str:
    """A probability a, from ln a and ln(1 − a). Near 1 it reads 0.99985, or 1 − 2.1e-9."""
    if log_rest == -math.inf:
        return "1"
    if log_rest > math.log(_SMALLEST_PLAIN):
        return show_exp(log_a)
    rest = show_exp(log_rest)
    if log_rest > math.log(_SMALLEST_GAP_IN_DECIMALS):
        return str(1 - read_shown(rest))
    return f"1 − {rest}"


def show_share(value: float, exact: bool = True) -> str:
    """A probability that is known only as a float. Unless it is `exact`, a 1 may have been rounded to."""
    if value == 1:
        return "1" if exact else "≈1"
    if 0.5 < value < 1:
        return show_probability(math.log(value), math.log1p(-value))
    return show_loss(value)


def show_loss(value: float) -> str:
    """A loss, with more decimals where three would claim that it is exactly 1."""
    for extra_digits in range(_MAX_EXTRA_LOSS_DIGITS + 1):
        text = show(value, extra_digits)
        if text.rstrip("0") != "1.":
            return text
    return "≈1"


def show_model_loss(value: float) -> str:
    """A trained model's loss. Its logits are finite, so a loss of 0 is only one too small for float64."""
    if value >= _SMALLEST_MODEL_LOSS:
        return show_loss(value)
    return f"<{_SMALLEST_MODEL_LOSS}"


@lru_cache(maxsize=256)
def show_tick(value: float, spacing: float) -> str:
    """The number at a tick of an axis, with just the digits that tell it from the next, `spacing` away."""
    digits = _power_of_ten(value or spacing) - _power_of_ten(spacing) + 1
    text = show_exact(value, min(max(digits, 1), _ALL_DIGITS))
    with_exponent = f"{read_shown(text).normalize():e}".replace("e+", "e")
    if len(text) <= _LONGEST_PLAIN_TICK or len(text) <= len(with_exponent):
        return text
    if value < 0:
        return "−" + with_exponent.removeprefix("-")
    return with_exponent


def show_percent(share: float) -> str:
    """A share as a whole percentage, with decimals where rounding would claim that it is all or none."""
    percent = 100 * share
    decimals = 0
    while 0 < share < 1 and round(percent, decimals) in (0, 100):
        decimals += 1
    return f"{percent:.{decimals}f}%"


def signed(number: str) -> str:
    """A shown number, with a plus sign if it is positive."""
    if number == "0" or number.startswith("−"):
        return number
    return "+" + number


def bracketed(number: str) -> str:
    """A shown number, in brackets if it has a minus sign, so that it can follow a sign or a function."""
    if "−" in number:
        return f"({number})"
    return number


def enough_digits(operands: Sequence[Number], calculate: Callable[..., Decimal], result: str) -> list[str]:
    """The operands as text, with as few digits as let `calculate` arrive from them at the `result` shown."""
    with localcontext(WIDE):
        for extra_digits in range(_MAX_EXTRA_OPERAND_DIGITS + 1):
            texts = [show(operand, extra_digits) for operand in operands]
            by_hand = calculate(*map(read_shown, texts))
            if rounds_to(by_hand, result):
                break
    return texts


def rounds_to(value: Decimal, text: str) -> bool:
    """Whether `value`, rounded by hand to as many digits as `text` has, is the number in `text`."""
    shown = read_shown(text)
    if value.is_finite() and shown.is_finite() and shown != 0:
        return value.quantize(shown, ROUND_HALF_UP, WIDE) == shown
    return show(value) == text


def read_shown(text: str) -> Decimal:
    """The number that a reader takes from a text of this module's, with exactly the digits shown."""
    if text.startswith("1 − "):
        return WIDE.subtract(1, Decimal(text.removeprefix("1 − ")))
    return Decimal(text.lstrip("≈<").replace("−", "-").replace("∞", "inf"))


def _size_of(value: Number) -> Number:
    """The absolute value, ready to be rounded."""
    if isinstance(value, float):
        return abs(value)
    size = Decimal(value).copy_abs()
    if size == 0:
        return size
    # A product of decimals can land on an exact half, which people round up and Python rounds to even.
    # The next Decimal above it rounds up either way.
    return WIDE.next_plus(size)


def _power_of_ten(value: float) -> int:
    """The place of the leading digit: 2 for 345, and −1 for 0.2."""
    # The allowance keeps a rounding error, as in 0.09999999999999999, from costing a whole place.
    return math.floor(math.log10(abs(value)) + 1e-9)


def _scientific(size: Number, decimals: int) -> str:
    """Scientific notation with a short exponent: 2.1e-7, where Python writes 2.1e-07."""
    mantissa, exponent = f"{size:.{decimals}e}".split("e")
    return f"{mantissa}e{int(exponent)}"
