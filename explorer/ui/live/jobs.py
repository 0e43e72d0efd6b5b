"""Long work without freezing the window: in slices on the window's thread, or whole on another."""

import gc
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from explorer.runs.work import Work
from explorer.ui.clock import Clock

T = TypeVar("T")
# How long a job may work before the window has a turn again.
SLICE_SECONDS = 0.012
# How long a thread may keep Python's lock while another waits for it. A paint hands that lock over hundreds
# of times, and by default it would wait 5 ms each time to get it back from a worker.
_SWITCH_INTERVAL_SECONDS = 0.0002
# How often a call that may be given up looks to see whether it has been.
_GIVE_UP_POLL_SECONDS = 0.05
# The ids of the worker threads that are busy. An autosave can begin and end while a table is being read.
_busy_threads: set[int] = set()
_busy_threads_lock = threading.Lock()


class _Task(NamedTuple):
    """A job's work, and the function that takes its result."""

    work: Work[Any]
    done: Callable[[Any], None]


class Job(QObject):
    """Runs one piece of `Work` on the window's thread, a slice for each turn of the event loop."""

    def __init__(self, parent: QObject, clock: Clock) -> None:
        super().__init__(parent)
        self._task: _Task | None = None
        self._clock = clock
        self._timer = clock.timer(self, self._run_slice)

    @property
    def busy(self) -> bool:
        return self._task is not None

    def start(self, work: Work[T], done: Callable[[T], None], delay: int | None = None) -> None:
        """Begin some work in place of any earlier work, and give its result to `done`.

        The delay is in milliseconds. With none, the first slice runs now, and so small work ends at once.
        """
        self._task = _Task(work, done)
        if delay is None:
            self._timer.stop()
            self._run_slice()
        else:
            self._timer.start(delay)

    def cancel(self) -> None:
        self._task = None
        self._timer.stop()

    def _run_slice(self) -> None:
        task = self._task
        if task is None:
            return
        # The task is put back only if it has more to do, so work that raises an error is dropped.
        self._task = None
        deadline = self._clock.now() + SLICE_SECONDS
        try:
            with np.errstate(all="ignore"):
                while self._clock.now() < deadline:
                    next(task.work)
        except StopIteration as stop:
            result = stop.value
        else:
            self._task = task
            self._timer.start(0)
            return
        task.done(result)


def without_collection(function: Callable[[], T]) -> T:
    """Call a function on a worker thread, with Python's garbage collector turned off meanwhile.

    The collector runs on whichever thread sets it off, and a Qt object must be destroyed on its own thread.
    """
    with _busy_threads_lock:
        _busy_threads.add(threading.get_ident())
        gc.disable()
    try:
        return function()
    finally:
        with _busy_threads_lock:
            _busy_threads.remove(threading.get_ident())
            if not _busy_threads:
                gc.enable()


def until_cancelled(cancelled: threading.Event, function: Callable[[], T]) -> T:
    """Call a function that may block for long, and raise a CancelledError as soon as `cancelled` is set.

    Nothing can interrupt a thread that waits for the network. So the function has a thread of its own, which
    is then left to end by itself, and which does not keep the app from quitting.
    """
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(without_collection(function))
        except Exception as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        if cancelled.is_set():
            raise CancelledError
        thread.join(_GIVE_UP_POLL_SECONDS)
    return outcome.result()


class _Request(NamedTuple):
    """A call that a worker has been asked to make, and the function that takes its outcome."""

    future: Future[Any]
    done: Callable[[Future[Any]], None]


class Worker(QObject):
    """A thread for work that cannot be sliced, such as reading a table.

    It answers only the latest request.
    """

    # It carries a finished future from the worker's thread to the window's.
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(max_workers=1)
        sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_INTERVAL_SECONDS))
        self._latest: _Request | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, function: Callable[[], T], done: Callable[[Future[T]], None]) -> None:
        """Call `function` on the worker's thread, and then `done` on the window's."""
        if self._latest:
            self._latest.future.cancel()
        future = self._pool.submit(without_collection, function)
        self._latest = _Request(future, done)
        future.add_done_callback(self._announce)

    def wait(self) -> None:
        """Block until all that has been started has ended."""
        # There is one thread, so this call has its turn only after all the others.
        self._pool.submit(lambda: None).result()

    def forget(self) -> None:
        """Do not deliver the result of the latest request."""
        self._latest = None

    def close(self, wait: bool) -> None:
        """Drop the requests that have not begun. With `wait`, block until the one under way has ended."""
        self._latest = None
        self._pool.shutdown(wait=wait, cancel_futures=True)

    def _announce(self, future: Future[Any]) -> None:
        # Qt raises this if the worker was deleted, along with its parent, while the work went on.
        with suppress(RuntimeError):
            self._finished.emit(future)

    def _deliver(self, future: Future[Any]) -> None:
        request = self._latest
        if request and future is request.future:
            self._latest = None
            request.done(future)
