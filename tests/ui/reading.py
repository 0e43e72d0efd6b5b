"""Reading the numbers and words that are on screen."""

import numpy as np
from PySide6.QtWidgets import QLabel

from explorer.notation.numbers import read_shown


def assert_reads(texts, values):
    """Each within half a unit of its last digit. A bare 0 or 1 must be exact."""
    assert len(texts) >= len(values)
    for text, value in zip(texts, values, strict=False):
        shown = read_shown(text)
        slack = 0 if text in ("0", "1") else 0.5001 * 10.0 ** shown.as_tuple().exponent
        assert abs(float(shown) - value) <= slack, (text, value)


def words(user):
    return " ".join(label.text() for label in user.visible(QLabel))


def percent(user, name):
    return float(user.read(name).removesuffix("%"))


def numbers(texts):
    return np.array([float(read_shown(text)) for text in texts])
