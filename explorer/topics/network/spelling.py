"""How the Network page writes a layer's symbols and its weights."""

from explorer.notation.numbers import show

# Two decimals would hide most of a weight that is smaller than this.
_SMALLEST_SHORT_WEIGHT = 0.1
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def of_layer(letter: str, layer: int) -> str:
    """A letter with its layer's number, which counts from 1, so that layer 0 gives W⁽¹⁾."""
    return f"{letter}⁽{str(layer + 1).translate(_SUPERSCRIPTS)}⁾"


def show_weight(weight: float) -> str:
    """A weight as a picture shows it, with two decimals unless it is small."""
    if abs(weight) < _SMALLEST_SHORT_WEIGHT:
        return show(weight)
    return show(weight, extra_digits=-1)
