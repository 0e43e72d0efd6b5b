"""Who gets a clicker's keys, and which screen shows what."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

# Many clickers send these, and controls want them too.
ONWARD, BACKWARD = ("Right", "Down", "Space"), ("Left", "Up", "Shift+Space", "Backspace")


class ClickerKeys(QObject):
    """While presenting they turn the lesson, unless Tab has taken the focus to a control."""

    def __init__(self, window: QWidget, run: Callable[[str], None]) -> None:
        super().__init__(window)
        self._presenting = False
        self._shortcuts = [QShortcut(window), QShortcut(window)]
        for shortcut, keys, command in zip(
            self._shortcuts, (ONWARD, BACKWARD), ("next", "previous"), strict=True
        ):
            shortcut.setKeys([QKeySequence(key) for key in keys])
            shortcut.activated.connect(partial(run, command))
        self.take_back()

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self.take_back()

    def lend(self) -> None:
        """Until the mouse is used, or the lesson goes on."""
        if self._presenting and (application := QApplication.instance()):
            application.installEventFilter(self)
            for shortcut in self._shortcuts:
                shortcut.setEnabled(False)

    def take_back(self) -> None:
        if application := QApplication.instance():
            application.removeEventFilter(self)
        for shortcut in self._shortcuts:
            shortcut.setEnabled(self._presenting)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.take_back()
        return False


def other_screen(screen: QScreen) -> QScreen | None:
    return next((each for each in QGuiApplication.screens() if each is not screen), None)


def projector_for(window: QWidget) -> QScreen:
    """The main screen is the lecturer's own, if there is another."""
    own = window.screen()
    return (other_screen(own) if own is QGuiApplication.primaryScreen() else None) or own


def put_on(widget: QWidget, screen: QScreen) -> None:
    if widget.screen() is not screen:
        widget.setScreen(screen)
        widget.move(screen.availableGeometry().topLeft())
