"""Ctrl and a digit, on keyboards whose digits need Shift, such as the French and the Czech."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

# The scan code of the key 1 in the number row. The codes of 2 to 9 follow it. macOS gives no scan codes.
_SCAN_CODE_OF_1 = {"linux": 10, "win32": 2}
_DIGITS = range(1, 10)


class NumberRow(QObject):
    """Calls `pressed` with the digit, when Ctrl and a key of the number row have matched no shortcut."""

    def __init__(self, window: QWidget, pressed: Callable[[int], object]) -> None:
        super().__init__(window)
        self._pressed = pressed
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or sys.platform not in _SCAN_CODE_OF_1:
            return False
        assert isinstance(event, QKeyEvent)
        digit = event.nativeScanCode() - _SCAN_CODE_OF_1[sys.platform] + 1
        if event.modifiers() != Qt.KeyboardModifier.ControlModifier or digit not in _DIGITS:
            return False
        self._pressed(digit)
        return True
