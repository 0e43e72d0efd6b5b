"""Long work without freezing the window: in slices on its own thread, or whole on a worker."""

import gc
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from explorer.runs.work import Work
from explorer.ui.clock import Clock

T = TypeVar("T")
SLICE = 0.012
# The worker threads that are busy. An autosave can begin and end while a table is being read.
_working: set[int] = set()
_working_lock = threading.Lock()


class Job(QObject):
    """Runs one piece of `Work`, a slice per turn of the event loop. Its timer stops when it is done."""

    def __init__(self, parent: QObject, clock: Clock) -> None:
        super().__init__(parent)
        self._task: tuple[Work[Any], Callable[[Any], None]] | None = None
        self._clock, self._timer = clock, clock.timer(self, self._run_slice)

    @property
    def busy(self) -> bool:
        return self._task is not None

    def start(self, work: Work[T], done: Callable[[T], None], delay: int | None = None) -> None:
        """Replace any earlier work. With no delay the first slice runs now, and finishes small work."""
        self.cancel()
        self._task = work, done
        if delay is None:
            self._run_slice()
        else:
            self._timer.start(delay)

    def cancel(self) -> None:
        self._task = None
        self._timer.stop()

    def _run_slice(self) -> None:
        if self._task is None:
            return
        (work, done), self._task = self._task, None
        deadline = self._clock.now() + SLICE
        try:
            with np.errstate(all="ignore"):
                while self._clock.now() < deadline:
                    next(work)
        except StopIteration as stop:
            result = stop.value
        else:
            self._task = work, done
            self._timer.start(0)
            return
        done(result)


def without_collection(function: Callable[[], T]) -> T:
    """The cycle collector runs on whichever thread sets it off, and Qt objects must die on their own."""
    with _working_lock:
        _working.add(threading.get_ident())
        gc.disable()
    try:
        return function()
    finally:
        with _working_lock:
            _working.remove(threading.get_ident())
            if not _working:
                gc.enable()


class Worker(QObject):
    """For work that cannot be sliced, such as reading a table. Only the latest request is answered."""

    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1)
        # A paint hands Python's lock over hundreds of times, and by default waits 5 ms to get it back.
        sys.setswitchinterval(min(sys.getswitchinterval(), 0.0002))
        self._latest: tuple[Future[Any], Callable[[Future[Any]], None]] | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, function: Callable[[], T], done: Callable[[Future[T]], None]) -> None:
        if self._latest:
            self._latest[0].cancel()
        future = self._pool.submit(without_collection, function)
        self._latest = future, done
        future.add_done_callback(self._announce)

    def wait(self) -> None:
        self._pool.submit(lambda: None).result()

    def forget(self) -> None:
        """Do not deliver the result of the latest request."""
        self._latest = None

    def close(self, wait: bool) -> None:
        self._latest = None
        self._pool.shutdown(wait=wait, cancel_futures=True)

    def _announce(self, future: Future[Any]) -> None:
        with suppress(RuntimeError):  # whoever asked has been closed
            self._finished.emit(future)

    def _deliver(self, future: Future[Any]) -> None:
        if self._latest and future is self._latest[0]:
            done, self._latest = self._latest[1], None
            done(future)
