"""LaTeX's vocabulary: its symbols, alphabets, functions, accents, spaces and colours."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from explorer.notation.latex.atoms import Kind, Style

# The colours that follow the theme. See `ui/widgets/latex.py` for what each one is.
CLASS_COLOURS = tuple(f"class{index}" for index in range(10))
ROLE_COLOURS = ("target", "loss", "gradient", "weight", "positive", "negative", "muted")
# LaTeX's own colours, which notes that were not written for this app use.
PLAIN_COLOURS = (
    *("black", "white", "gray", "grey", "darkgray", "lightgray", "red", "green", "blue", "cyan", "magenta"),
    *("yellow", "brown", "lime", "olive", "orange", "pink", "purple", "teal", "violet"),
)
HEX_COLOUR = re.compile("#(?:[0-9a-f]{3}){1,2}")

FUNCTIONS = frozenset(
    "\\" + name
    for name in (
        *("arccos", "arcsin", "arctan", "arg", "cos", "cosh", "cot", "coth", "csc", "deg", "dim", "exp"),
        *("hom", "ker", "lg", "ln", "log", "sec", "sin", "sinh", "tan", "tanh"),
    )
)
FUNCTIONS_WITH_LIMITS = frozenset(
    "\\" + name
    for name in (
        "argmax",
        "argmin",
        "det",
        "gcd",
        "inf",
        "lim",
        "liminf",
        "limsup",
        "max",
        "min",
        "Pr",
        "sup",
    )
)
INTEGRALS = "∫∬∭∮"

# An alphabet has the name that Unicode gives to its letters. "" is upright, and "MATH" is TeX's own mix.
ALPHABETS = {
    r"\mathnormal": "MATH",
    r"\mathrm": "",
    r"\mathbf": "BOLD",
    r"\mathit": "ITALIC",
    r"\boldsymbol": "BOLD ITALIC",
    r"\bm": "BOLD ITALIC",
    r"\pmb": "BOLD ITALIC",
    r"\mathbb": "DOUBLE-STRUCK",
    r"\mathbbm": "DOUBLE-STRUCK",
    r"\mathds": "DOUBLE-STRUCK",
    r"\Bbb": "DOUBLE-STRUCK",
    r"\mathcal": "SCRIPT",
    r"\mathscr": "SCRIPT",
    r"\mathfrak": "FRAKTUR",
    r"\mathsf": "SANS-SERIF",
    r"\mathtt": "MONOSPACE",
}
ALPHABET_SWITCHES = {
    r"\rm": "",
    r"\bf": "BOLD",
    r"\it": "ITALIC",
    r"\cal": "SCRIPT",
    r"\sf": "SANS-SERIF",
    r"\tt": "MONOSPACE",
}
TEXT_ALPHABETS = {
    **dict.fromkeys((r"\text", r"\textrm", r"\textnormal", r"\textup", r"\mbox", r"\hbox"), ""),
    r"\textbf": "BOLD",
    r"\textit": "ITALIC",
    r"\emph": "ITALIC",
    r"\textsf": "SANS-SERIF",
    r"\texttt": "MONOSPACE",
}
STYLES = {
    r"\displaystyle": Style.DISPLAY,
    r"\textstyle": Style.TEXT,
    r"\scriptstyle": Style.SCRIPT,
    r"\scriptscriptstyle": Style.SCRIPT_SCRIPT,
}
KINDS = {
    r"\mathord": Kind.ORDINARY,
    r"\mathbin": Kind.BINARY,
    r"\mathrel": Kind.RELATION,
    r"\mathopen": Kind.OPENING,
    r"\mathclose": Kind.CLOSING,
    r"\mathpunct": Kind.PUNCTUATION,
    r"\mathinner": Kind.INNER,
}
ACCENTS = {
    r"\grave": "\u0300",
    r"\acute": "\u0301",
    r"\hat": "\u0302",
    r"\tilde": "\u0303",
    r"\bar": "\u0304",
    r"\breve": "\u0306",
    r"\dot": "\u0307",
    r"\ddot": "\u0308",
    r"\mathring": "\u030a",
    r"\check": "\u030c",
    r"\vec": "\u20d7",
}
WIDE_ACCENTS = {
    r"\widehat": "\u0302",
    r"\widetilde": "\u0303",
    r"\overleftarrow": "\u20d6",
    r"\overrightarrow": "\u20d7",
}
DECORATIONS = (r"\overline", r"\underline", r"\boxed", r"\cancel", r"\phantom", r"\hphantom", r"\vphantom")

# These are in units of the type size.
SPACES = {
    **dict.fromkeys((r"\,", r"\thinspace"), 3 / 18),
    **dict.fromkeys((r"\:", r"\>", r"\medspace"), 4 / 18),
    **dict.fromkeys((r"\;", r"\thickspace"), 5 / 18),
    **dict.fromkeys(("\\ ", "~", r"\space"), 0.25),
    r"\!": -3 / 18,
    r"\enspace": 0.5,
    r"\quad": 1.0,
    r"\qquad": 2.0,
}
UNITS = {"em": 1.0, "ex": 0.43, "mu": 1 / 18, "pt": 0.1, "px": 0.075, "mm": 0.285, "cm": 2.85, "in": 7.23}
BRACKET_HEIGHTS = {r"\big": 1.2, r"\Big": 1.8, r"\bigg": 2.4, r"\Bigg": 3.0}
BRACKETS = "()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧/\\↑↓"

# Where the table of symbols lacks a name, or gives it another meaning than LaTeX and MathJax do.
_OWN_SYMBOLS = {
    **{"\\" + sign: (sign, Kind.ORDINARY) for sign in "%$#&_"},
    **{sign: (sign, Kind.ORDINARY) for sign in '|/.@"%'},
    **dict.fromkeys((r"\|", r"\Vert"), ("‖", Kind.ORDINARY)),
    **dict.fromkeys((r"\dots", r"\ldots"), ("…", Kind.INNER)),
    **dict.fromkeys((r"\coloneqq", r"\coloneq"), ("≔", Kind.RELATION)),
    **dict.fromkeys(("-", "−"), ("−", Kind.BINARY)),
    **dict.fromkeys((r"\cdot", "·"), ("⋅", Kind.BINARY)),
    **dict.fromkeys(("*", r"\ast"), ("∗", Kind.BINARY)),
    r"\sim": ("∼", Kind.RELATION),
    r"\star": ("⋆", Kind.BINARY),
    ":": (":", Kind.RELATION),
    "!": ("!", Kind.CLOSING),
    r"\colon": (":", Kind.PUNCTUATION),
    r"\cdots": ("⋯", Kind.INNER),
    r"\vdots": ("⋮", Kind.ORDINARY),
    r"\ddots": ("⋱", Kind.INNER),
    r"\vert": ("|", Kind.ORDINARY),
    r"\lvert": ("|", Kind.OPENING),
    r"\rvert": ("|", Kind.CLOSING),
    r"\lVert": ("‖", Kind.OPENING),
    r"\rVert": ("‖", Kind.CLOSING),
    r"\intercal": ("⊺", Kind.ORDINARY),
    r"\partial": ("𝜕", Kind.ORDINARY),
    r"\iff": ("⟺", Kind.RELATION),
    r"\implies": ("⟹", Kind.RELATION),
    r"\R": ("ℝ", Kind.ORDINARY),
    r"\N": ("ℕ", Kind.ORDINARY),
    r"\Z": ("ℤ", Kind.ORDINARY),
}
_KINDS_OF_CATEGORIES = {
    "mathop": Kind.OPERATOR,
    "mathbin": Kind.BINARY,
    "mathrel": Kind.RELATION,
    "mathopen": Kind.OPENING,
    "mathclose": Kind.CLOSING,
    "mathpunct": Kind.PUNCTUATION,
}
# These categories need an argument, so they are no symbols.
_NOT_SYMBOLS = ("mathaccent", "mathover", "mathunder", "mathradical")
# Unicode names these letters differently in its mathematical alphabets.
_RENAMED = {
    "ϵ": "EPSILON SYMBOL",
    "ϑ": "THETA SYMBOL",
    "ϕ": "PHI SYMBOL",
    "ϱ": "RHO SYMBOL",
    "ϖ": "PI SYMBOL",
}


@cache
def _categories() -> dict[str, str]:
    """TeX's category for each character, such as "mathrel" for "=", from latex2mathml's table."""
    table = (files("latex2mathml") / "unimathsymbols.txt").read_text(encoding="utf-8")
    lines = (line.split("^") for line in table.splitlines() if not line.startswith("#"))
    return {chr(int(columns[0], 16)): columns[5] for columns in lines}


def symbol(token: str) -> tuple[str, Kind] | None:
    """The character that a token stands for, and its kind. It is None if the token is no symbol."""
    # Reading the table would slow every launch.
    from latex2mathml.symbols_parser import convert_symbol

    if token in _OWN_SYMBOLS:
        return _OWN_SYMBOLS[token]
    character = token
    if token.startswith("\\"):
        code = convert_symbol(token)
        if code is None:
            return None
        character = chr(int(code, 16))
    category = _categories().get(character, "")
    if len(character) != 1 or (token != character and category in _NOT_SYMBOLS):
        return None
    return character, _KINDS_OF_CATEGORIES.get(category, Kind.ORDINARY)


@lru_cache(maxsize=2048)
def in_alphabet(character: str, alphabet: str) -> str:
    """A letter or digit in an alphabet, such as 𝐖 for W in "BOLD". It is unchanged if that has none."""
    name = unicodedata.name(character, "")
    is_capital_greek = name.startswith("GREEK CAPITAL")
    if alphabet == "MATH":
        alphabet = "ITALIC" if character.isalpha() and not is_capital_greek else ""
    elif alphabet == "BOLD ITALIC" and (is_capital_greek or not character.isalpha()):
        alphabet = "BOLD"
    if not alphabet:
        return character
    if (character, alphabet) == ("h", "ITALIC"):
        return "ℎ"
    letter = _RENAMED.get(character) or re.sub("LATIN |GREEK |LETTER ", "", name)
    # A few letters, such as ℝ, were in Unicode before their alphabets, and have shorter names.
    older_alphabet = alphabet.replace("FRAKTUR", "BLACK-LETTER")
    for candidate in (f"MATHEMATICAL {alphabet} {letter}", f"{older_alphabet} {letter}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character
