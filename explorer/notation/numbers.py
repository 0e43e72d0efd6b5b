"""The one formatter: numbers as they are shown. Rounding happens here and nowhere else."""

import math
from collections.abc import Callable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal, localcontext

Number = float | Decimal
# Wide enough to hold e^1000, which float64 cannot.
WIDE = Context(prec=30, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])
# Past this, the exponent of ten would itself be too long to read.
LONGEST_LOG = 1e6
_LONGEST_LOGIT = 9


def show(value: Number, extra_digits: int = 0) -> str:
    """Three decimals; but a tiny value reads 2.1e-7, never 0.000, and a huge one 1.97e434."""
    if value != value:
        return "NaN"
    size = abs(value) if isinstance(value, float) else _half_up(Decimal(value).copy_abs())
    if size == 0:
        return "0"
    if size == math.inf:
        text = "∞"
    elif size < 0.000995:
        text = _scientific(size, 1 + extra_digits)
    elif size >= 999_999.9995:
        text = _scientific(size, 2 + extra_digits)
    else:
        text = f"{size:.{3 + extra_digits}f}"
    return "−" + text if value < 0 else text


def show_exp(log: float) -> str:
    """e^log, even far beyond the range of float64."""
    if math.isfinite(log) and abs(log) > LONGEST_LOG:
        return f"e^{show_exact(log, 15)}"
    return show(math.exp(log) if abs(log) < 700 else wide_exp(log))


def wide_exp(log: float) -> Decimal:
    return WIDE.exp(Decimal(log))


def show_exact(value: float, digits: int = 17) -> str:
    """The shortest text that reads back as `value`, once that is rounded to `digits` significant digits."""
    if math.isinf(value):
        return show(value)
    rounded = float(f"{value:.{digits}g}")
    mantissa, _, exponent = repr(abs(rounded)).partition("e")
    text = mantissa.removesuffix(".0") + (f"e{int(exponent)}" if exponent else "")
    return "−" + text if rounded < 0 else text


def show_logit(value: float) -> str:
    """Two decimals, like a slider's steps; a typed value in full; a computed one to four decimals."""
    if abs(value) < 1e6 and value == round(value, 2):
        return f"{value + 0.0:.2f}".replace("-", "−")
    return show_exact(value) if len(show_exact(abs(value))) <= _LONGEST_LOGIT else show(value, 1)


def show_probability(log_a: float, log_rest: float) -> str:
    """From ln a and ln(1 − a), so that it reads 0 or 1 only if it is: 0.99985, or 1 − 2.1e-9."""
    if log_rest == -math.inf:
        return "1"
    if log_rest > math.log(0.000995):
        return show_exp(log_a)
    rest = show_exp(log_rest)
    return str(1 - read_shown(rest)) if log_rest > math.log(1e-5) else f"1 − {rest}"


def show_share(value: float, exact: bool = True) -> str:
    """A share known only as a float. Unless it is `exact`, a 1 may be one that has rounded."""
    if value == 1:
        return "1" if exact else "≈1"
    return show_probability(math.log(value), math.log1p(-value)) if 0.5 < value < 1 else show_loss(value)


def show_loss(value: float) -> str:
    """With more decimals where three would claim that it is exactly 1."""
    texts = (show(value, extra_digits) for extra_digits in range(5))
    return next((text for text in texts if text.rstrip("0") != "1."), "≈1")


def show_model_loss(value: float) -> str:
    """A model's logits are finite, so a loss of 0 is only one too small for float64."""
    return show_loss(value) if value >= 1e-300 else "<1e-300"


def show_tick(value: float, spacing: float) -> str:
    """A mark on an axis, with the digits that tell it from the next."""
    places = math.floor(math.log10(abs(value or spacing)) + 1e-9) - math.floor(math.log10(spacing) + 1e-9)
    text = show_exact(value, min(max(places + 1, 1), 17))
    short = f"{read_shown(text).normalize():e}".replace("e+", "e")
    return short.replace("-", "−", value < 0) if len(text) > 6 and len(short) < len(text) else text


def signed(number: str) -> str:
    return number if number == "0" or number[0] == "−" else "+" + number


def bracketed(number: str) -> str:
    """Safe to write after a sign or a function's name."""
    return f"({number})" if "−" in number else number


def show_percent(share: float) -> str:
    """Whole percent, with decimals where rounding would claim that all or none are right."""
    decimals = 0
    while 0 < share < 1 and round(100 * share, decimals) in (0, 100):
        decimals += 1
    return f"{100 * share:.{decimals}f}%"


def enough_digits(operands: Sequence[Number], calculate: Callable[..., Decimal], result: str) -> list[str]:
    """The operands, with as few digits as let a calculator arrive at the `result` shown."""
    with localcontext(WIDE):
        for extra_digits in range(14):
            texts = [show(operand, extra_digits) for operand in operands]
            if rounds_to(calculate(*map(read_shown, texts)), result):
                break
    return texts


def rounds_to(value: Decimal, text: str) -> bool:
    shown = read_shown(text)
    if not (value.is_finite() and shown.is_finite() and shown):
        return show(value) == text
    return value.quantize(shown, ROUND_HALF_UP, WIDE) == shown


def read_shown(text: str) -> Decimal:
    if text.startswith("1 − "):
        return WIDE.subtract(1, Decimal(text.removeprefix("1 − ")))
    return Decimal(text.lstrip("≈<").replace("−", "-").replace("∞", "inf"))


def _half_up(size: Decimal) -> Decimal:
    """A product of decimals can land on an exact half, which by hand rounds up."""
    return WIDE.next_plus(size) if size else size


def _scientific(size: Number, decimals: int) -> str:
    mantissa, exponent = f"{size:.{decimals}e}".split("e")
    return f"{mantissa}e{int(exponent)}"
