"""Ways to answer an exercise in the window."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def typing(answer):
    def solve(user):
        # No Tab and no click: a number goes to the answer by itself.
        for key in f"{answer:.3f}":
            QTest.keyClick(QApplication.focusWidget() or user.window, key)
        user.press("Return")

    return solve


def picking(words):
    def solve(user):
        options = [option["en"] for option in user.scene.script.exercise.options]
        user.press(str(options.index(words) + 1))

    return solve
