"""Work that must end before anything else is done, such as saving. Meanwhile the window goes on painting."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt
from PySide6.QtWidgets import QProgressDialog

from explorer.messages import CancelledError
from explorer.text import Text
from explorer.ui.live.jobs import without_collection
from explorer.ui.widgets.styled_window import StyledWindow

T = TypeVar("T")
_PATIENCE_SECONDS = 0.5


class Wait:
    """With no window to look after, it simply does the work."""

    def breathe(self, share: float | None = None) -> None:
        """Between two pieces of work, of which this share is done. Raises CancelledError if asked to."""

    def answer(self, share: float | None = None) -> None:
        """The same, where the work cannot stop."""

    def run(self, function: Callable[[], T], can_stop: bool = True) -> T:
        """Work that touches no widget. If it is stopped, it runs on unheeded."""
        return function()


class _WindowWait(Wait):
    def __init__(self, window: StyledWindow, words: Text) -> None:
        self._window, self._words, self._started = window, words, time.monotonic()
        self.dialog: QProgressDialog | None = None

    def breathe(self, share: float | None = None) -> None:
        self.answer(share)
        if self.dialog and self.dialog.wasCanceled():
            raise CancelledError

    def run(self, function: Callable[[], T], can_stop: bool = True) -> T:
        pool = ThreadPoolExecutor(1)
        future = pool.submit(without_collection, function)
        pool.shutdown(wait=False)
        while wait([future], 0.008).not_done:
            self.breathe() if can_stop else self.answer()
        return future.result()

    def answer(self, share: float | None = None) -> None:
        if self.dialog is None and time.monotonic() - self._started > _PATIENCE_SECONDS:
            look = self._window.look
            self.dialog = QProgressDialog(look.say(self._words), look.tr("Cancel"), 0, 0, self._window)
            self.dialog.setWindowTitle("Softmax Explorer")
            self.dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            self.dialog.setMinimumWidth(look.px(380))
            self.dialog.show()
        if self.dialog and share is not None:
            self.dialog.setMaximum(100)
            self.dialog.setValue(min(round(100 * share), 99))
        # Until a dialog is there to take them, clicks and keys wait their turn.
        flags = QEventLoop.ProcessEventsFlag
        is_shielded = self.dialog and self.dialog.isVisible()
        QCoreApplication.processEvents(flags.AllEvents if is_shielded else flags.ExcludeUserInputEvents)


@contextmanager
def waiting(window: StyledWindow, words: Text) -> Iterator[Wait]:
    wait, was_waiting, window.is_waiting = _WindowWait(window, words), window.is_waiting, True
    try:
        yield wait
    finally:
        window.is_waiting = was_waiting
        if wait.dialog:
            wait.dialog.hide()
            wait.dialog.deleteLater()
