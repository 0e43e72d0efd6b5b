"""Time, as the window knows it. Everything that waits or paces itself asks a clock, so tests can drive it."""

import time
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer

# The time from one frame of an animation to the next, which makes about 60 frames a second.
FRAME_MS = 16
# A later frame counts as only this long, so that an animation does not leap after the window was held up.
LONGEST_FRAME_SECONDS = 0.1


class Timer(Protocol):
    """The methods of QTimer that the app uses, and so all that another clock's timers need."""

    def start(self, milliseconds: int, /) -> None: ...
    def stop(self) -> None: ...
    def isActive(self) -> bool: ...


class Clock:
    """The real clock. It tells the time, and makes timers that run in Qt's event loop."""

    def now(self) -> float:
        """The time in seconds, since some fixed moment."""
        return time.perf_counter()

    def timer(self, owner: QObject, action: Callable[[], object], repeating: bool = False) -> Timer:
        """A timer that calls `action`. It is not yet started, and it lives as long as its owner."""
        timer = QTimer(owner, singleShot=not repeating, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(action)
        return timer


class QueuedClock(Clock):
    """A clock whose timers do not wait: a started timer joins a queue, which the caller works through.

    Figures use it, since they show how things end. Repeating timers, which drive animations, never fire.
    """

    def __init__(self) -> None:
        self.waiting: dict[Timer, Callable[[], object]] = {}

    def timer(self, owner: QObject, action: Callable[[], object], repeating: bool = False) -> Timer:
        if repeating:
            # It has a queue of its own, which nobody reads.
            return _QueuedTimer({}, action)
        return _QueuedTimer(self.waiting, action)

    def next_action(self) -> Callable[[], object] | None:
        """Take the oldest action out of the queue. It is None when the queue is empty."""
        if not self.waiting:
            return None
        oldest = next(iter(self.waiting))
        return self.waiting.pop(oldest)


class _QueuedTimer:
    """A timer of a `QueuedClock`. Starting it puts its action in a queue, whatever the delay."""

    def __init__(self, queue: dict[Timer, Callable[[], object]], action: Callable[[], object]) -> None:
        self._queue = queue
        self._action = action

    def start(self, milliseconds: int, /) -> None:
        self._queue[self] = self._action

    def stop(self) -> None:
        self._queue.pop(self, None)

    def isActive(self) -> bool:
        return self in self._queue
