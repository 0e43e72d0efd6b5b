"""Who gets a clicker's keys, and which screen shows what."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

# Many clickers send these keys, and controls want them too. They are listed by the command that they run.
_CLICKER_KEYS = {
    "next": ("Right", "Down", "Space"),
    "previous": ("Left", "Up", "Shift+Space", "Backspace"),
}


class ClickerKeys(QObject):
    """The shortcuts by which the arrow keys and Space move through the lesson while presenting.

    When Tab takes the focus to a control, the keys are lent to that control.
    """

    def __init__(self, window: QWidget, run_command: Callable[[str], None]) -> None:
        super().__init__(window)
        self._presenting = False
        self._shortcuts: list[QShortcut] = []
        for command, keys in _CLICKER_KEYS.items():
            shortcut = QShortcut(window)
            shortcut.setKeys([QKeySequence(key) for key in keys])
            shortcut.activated.connect(partial(run_command, command))
            self._shortcuts.append(shortcut)
        self.take_back()

    def set_presenting(self, presenting: bool) -> None:
        self._presenting = presenting
        self.take_back()

    def lend(self) -> None:
        """Leave the keys to the control that has the focus, until the mouse is used or the lesson goes on."""
        if self._presenting and (application := QApplication.instance()):
            application.installEventFilter(self)
            for shortcut in self._shortcuts:
                shortcut.setEnabled(False)

    def take_back(self) -> None:
        """End any loan of the keys. They then move through the lesson, if it is being presented."""
        if application := QApplication.instance():
            application.removeEventFilter(self)
        for shortcut in self._shortcuts:
            shortcut.setEnabled(self._presenting)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.take_back()
        return False


def other_screen(screen: QScreen) -> QScreen | None:
    """A screen other than this one, if there is one."""
    return next((other for other in QGuiApplication.screens() if other is not screen), None)


def projector_for(window: QWidget) -> QScreen:
    """The screen to present on. If there are two, the main one is taken for the lecturer's own."""
    screen = window.screen()
    if screen is QGuiApplication.primaryScreen():
        return other_screen(screen) or screen
    return screen


def put_on(widget: QWidget, screen: QScreen) -> None:
    """Move a window to a screen, unless it is there already."""
    if widget.screen() is not screen:
        widget.setScreen(screen)
        widget.move(screen.availableGeometry().topLeft())
