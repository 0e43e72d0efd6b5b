"""Who gets a clicker's keys, and when the room is shown the buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QCursor, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from explorer.ui.clock import Clock

# Many clickers send these keys, and controls want them too. They are listed by the command that they run.
_CLICKER_KEYS = {
    "next": ("Right", "Down", "Space"),
    "previous": ("Left", "Up", "Shift+Space", "Backspace"),
}
# The mouse counts as put down once it has been still for this long.
_REST_MS = 2500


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


class MouseWatcher(QObject):
    """Knows whether the mouse has lately been used on a window, and calls `changed` when that changes."""

    def __init__(self, window: QWidget, clock: Clock, changed: Callable[[], object]) -> None:
        super().__init__(window)
        self.is_in_use = False
        self._window = window
        self._changed = changed
        self._last_place = QPointF()
        self._rest_timer = clock.timer(self, self._rest)

    def watch(self, on: bool) -> None:
        # The system's own window hears of every move, whichever widget is under the mouse.
        handle = self._window.windowHandle()
        self._last_place = QPointF(QCursor.pos())
        if handle and on:
            handle.installEventFilter(self)
        elif handle:
            handle.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            # A window that appears under a resting mouse is told of a move too.
            has_moved = event.globalPosition() != self._last_place
            self._last_place = event.globalPosition()
            if has_moved or event.type() == QEvent.Type.MouseButtonPress:
                self._wake()
        return False

    def _wake(self) -> None:
        self._rest_timer.start(_REST_MS)
        if not self.is_in_use:
            self.is_in_use = True
            self._changed()

    def _rest(self) -> None:
        self.is_in_use = False
        self._changed()
