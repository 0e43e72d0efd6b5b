"""Numbers as they are shown and typed. Rounding happens here and nowhere else."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext

from explorer.messages import InputError, quoted

Number = float | Decimal
# Wide enough to hold e^1000, which float64 cannot.
WIDE = Context(prec=30, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])
# Past this, the exponent of ten would itself be too long to read.
LONGEST_LOG = 1e6
_NUMBER = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)")


def show(value: Number, extra_digits: int = 0) -> str:
    """Three decimals; but a tiny value reads 2.1e-7, never 0.000, and a huge one 1.97e434."""
    if value != value:
        return "NaN"
    size = abs(value) if isinstance(value, float) else Decimal(value).copy_abs()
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
    """Two decimals, like the slider's steps, or as many as it takes to show the value in full."""
    if abs(value) < 1e6 and value == round(value, 2):
        return f"{value + 0.0:.2f}".replace("-", "−")
    return show_exact(value)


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
            if show(calculate(*map(read_shown, texts))) == result:
                break
    return texts


def read_shown(text: str) -> Decimal:
    return Decimal(text.replace("−", "-").replace("∞", "inf"))


def parse_number(text: str) -> float:
    """One typed number. A comma is a decimal comma."""
    plain = _plain(text).replace(",", ".")
    if not _NUMBER.fullmatch(plain):
        raise InputError("{text} is not a number", text=quoted(text))
    value, mantissa = float(plain), plain.partition("e")[0]
    if "inf" not in plain and (math.isinf(value) or (value == 0 and float(mantissa) != 0)):
        raise InputError("{text} is beyond the range of float64", text=quoted(text))
    return value


def parse_numbers(text: str) -> list[float]:
    """A pasted list: `[2, 1, 0.1]`, a printed numpy array, or cells copied from a spreadsheet."""
    plain = _plain(text)
    inside = re.search(r"\[([^\[\]]*)\]", plain) if plain.count("]") == plain.count("]]") + 1 else None
    plain = (inside[1] if inside else plain.strip("()[]{}")).strip(", \t\r\n")
    # Commas are decimal commas when something else already separates the numbers.
    separated = re.search(r"[;\s]", plain) and not re.search(r",\s|\s,", plain)
    return [
        parse_number(part) for part in re.split(r"[;\s]+" if separated else r"\s*,\s*|[;\s]+", plain) if part
    ]


def _plain(text: str) -> str:
    # Full-width forms come from Chinese keyboards; "2²" must not become 22.
    narrow = (unicodedata.normalize("NFKC", c) if "！" <= c <= "～" else c for c in text)
    return "".join(narrow).strip().lower().replace("−", "-").replace("∞", "inf").replace("。", ".")


def _scientific(size: Number, decimals: int) -> str:
    mantissa, exponent = f"{size:.{decimals}e}".split("e")
    return f"{mantissa}e{int(exponent)}"
