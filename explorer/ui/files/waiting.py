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
# Work that takes longer than this gets a progress dialog.
_PATIENCE_SECONDS = 0.5
# While another thread works, the window has a turn this often.
_POLL_SECONDS = 0.008
_PROGRESS_STEPS = 100


class Wait:
    """What long work is handed, so that it can give the window a turn now and then.

    This base class is for when there is no window. It simply does the work.
    """

    def breathe(self, share: float | None = None) -> None:
        """Give the window a turn, with this share of the work done. Raises CancelledError after Cancel."""

    def keep_responsive(self, share: float | None = None) -> None:
        """Give the window a turn, at a place where the work cannot stop."""

    def run(self, function: Callable[[], T], can_stop: bool = True) -> T:
        """Call a function that touches no widget, and return its result.

        If the person cancels, the function still runs to its end, but nobody waits for it.
        """
        return function()


class _WindowWait(Wait):
    """A wait that keeps a window painting, and that shows a progress dialog if the work goes on for long."""

    def __init__(self, window: StyledWindow, words: Text) -> None:
        self._window = window
        self._words = words
        self._started = time.monotonic()
        self._dialog: QProgressDialog | None = None

    def breathe(self, share: float | None = None) -> None:
        self.keep_responsive(share)
        if self._dialog and self._dialog.wasCanceled():
            raise CancelledError

    def keep_responsive(self, share: float | None = None) -> None:
        if self._dialog is None and time.monotonic() - self._started > _PATIENCE_SECONDS:
            self._open_dialog()
        if self._dialog and share is not None:
            self._dialog.setMaximum(_PROGRESS_STEPS)
            # At its maximum, the dialog would close itself.
            self._dialog.setValue(min(round(_PROGRESS_STEPS * share), _PROGRESS_STEPS - 1))
        if self._dialog and self._dialog.isVisible():
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
        else:
            # Until a dialog is there to take them, clicks and keys wait their turn.
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def run(self, function: Callable[[], T], can_stop: bool = True) -> T:
        pool = ThreadPoolExecutor(max_workers=1)
        future = pool.submit(without_collection, function)
        pool.shutdown(wait=False)
        while wait([future], timeout=_POLL_SECONDS).not_done:
            if can_stop:
                self.breathe()
            else:
                self.keep_responsive()
        return future.result()

    def _open_dialog(self) -> None:
        look = self._window.look
        # With a range from 0 to 0, its bar shows only that work is going on.
        self._dialog = QProgressDialog(look.say(self._words), look.tr("Cancel"), 0, 0, self._window)
        self._dialog.setWindowTitle("Softmax Explorer")
        self._dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        self._dialog.setMinimumWidth(look.px(380))
        self._dialog.show()

    def close(self) -> None:
        if self._dialog:
            self._dialog.hide()
            self._dialog.deleteLater()


@contextmanager
def waiting(window: StyledWindow, words: Text) -> Iterator[Wait]:
    """Hold back the window's commands while some work is done. `words` say what that work is."""
    window_wait = _WindowWait(window, words)
    # One wait may begin inside another.
    was_waiting = window.is_waiting
    window.is_waiting = True
    try:
        yield window_wait
    finally:
        window.is_waiting = was_waiting
        window_wait.close()
