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
    """A letter with a subscript that counts from 1, so that index 0 gives x₁."""
    return letter + str(index + 1).translate(_SUBSCRIPTS)


def input_symbols(features: int, extras: tuple[str, ...] = ()) -> tuple[str, ...]:
    """The symbol of each of a network's inputs: x₁, x₂ and so on for the features, and then the extras."""
    feature_symbols = [numbered("x", index) for index in range(features)]
    extra_symbols = [EXTRA_INPUT_SYMBOLS[name] for name in extras]
    return (*feature_symbols, *extra_symbols)
