"""The first step in reading a typed answer: the many ways to write a sign become one way.

For example, "z = 4,5×10⁻²" becomes "4,5*10^-2".
"""

import re
import unicodedata

from explorer.notation.typed import plain

# Where two spellings start alike, the longer comes first.
_SPELLINGS = {
    "**": "^",
    # A dead key that is pressed twice, and a Mac's dead key on its own.
    "^^": "^",
    "ˆ": "^",
    # The dead key followed by e.
    "ê": "^e",
    # A Chinese input method sends these for the keys ^ and /.
    "……": "^",
    "、": "/",
    **dict.fromkeys("×✕·⋅∙•∗", "*"),
    **dict.fromkeys("÷∕⁄:", "/"),
    **dict.fromkeys("[{【", "("),
    **dict.fromkeys("]}】", ")"),
    "√": "sqrt",
    "π": "pi",
}

# All up to the last "=" is a name or some working, unless that sign is part of <=, >= or !=.
_LEADING_NAME = re.compile(r"^(.*((?<![<>!])=|[≈≃≅])|~)", re.DOTALL)
_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# Superscripts, with any decimal mark that stands between two of their digits.
_SUPERSCRIPTS = re.compile(
    rf"\^?((?:[{_RAISED_DIGITS}⁺⁻⁽⁾]|(?<=[{_RAISED_DIGITS}])[.,·⋅˙](?=[{_RAISED_DIGITS}]))+)"
)
_LOWERED = str.maketrans(_RAISED_DIGITS + "⁺⁻⁽⁾·⋅˙", "0123456789+-()...")
_FRACTION_SIGN = re.compile(r"(?:(?<![\d.,^])(?P<whole>\d+)\s*)?(?P<fraction>[¼-¾⅐-⅞])")
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,^])[1-9]\d{0,2}(\s\d{3})+(?!\d)")


def standard_spelling(text: str) -> str:
    """The arithmetic in `text`, written with the signs + - * / ^ ( ) and without a leading `z =`."""
    typed = plain(text).rstrip("=. ")
    typed = _LEADING_NAME.sub("", typed)
    typed = _SUPERSCRIPTS.sub(_as_power, typed)
    for spelling, sign in _SPELLINGS.items():
        typed = typed.replace(spelling, sign)
    typed = _FRACTION_SIGN.sub(_as_division, typed)
    typed = _SPACED_THOUSANDS.sub(lambda number: "".join(number[0].split()), typed)
    return typed.strip()


def _as_power(superscripts: re.Match[str]) -> str:
    """Superscripts as ^ and ordinary characters.

    A dead key raises only the first character after it, so e^0.5 arrives as "e⁰.5". The exponent is
    therefore left open, to run on into what follows, unless it is a whole sum such as ¹⁺².
    """
    exponent = superscripts[1].translate(_LOWERED)
    if re.search(r"\d[+-]\d", exponent):
        return f"^({exponent})"
    return f"^{exponent}"


def _as_division(match: re.Match[str]) -> str:
    """½ as (1/2), and 1½ as (1+1/2)."""
    division = unicodedata.normalize("NFKC", match["fraction"]).replace("⁄", "/")
    if match["whole"]:
        return f"({match['whole']}+{division})"
    return f"({division})"
