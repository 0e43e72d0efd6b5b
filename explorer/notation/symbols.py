"""The letters that stand for a network's values."""

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
EXTRA_INPUT_SYMBOLS = {
    "x1-squared": "x₁²",
    "x2-squared": "x₂²",
    "product": "x₁x₂",
    "sin-x1": "sin 3x₁",
    "sin-x2": "sin 3x₂",
}


def numbered(letter: str, index: int) -> str:
    """The first is x₁."""
    return letter + str(index + 1).translate(_SUBSCRIPTS)


def input_symbols(features: int, extras: tuple[str, ...] = ()) -> tuple[str, ...]:
    return (*(numbered("x", index) for index in range(features)), *(EXTRA_INPUT_SYMBOLS[e] for e in extras))
