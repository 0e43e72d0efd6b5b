"""Time, as the window knows it. Everything that waits or paces itself asks a clock, so tests can drive it."""

import time
from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer

FRAME_MS = 16


class Timer(Protocol):
    def start(self, milliseconds: int, /) -> None: ...
    def stop(self) -> None: ...
    def isActive(self) -> bool: ...


class Clock:
    def now(self) -> float:
        """In seconds."""
        return time.perf_counter()

    def timer(self, owner: QObject, action: Callable[[], object], repeating: bool = False) -> Timer:
        timer = QTimer(owner, singleShot=not repeating, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(action)
        return timer


class QueuedClock(Clock):
    """For figures, which show end states. `next_action` hands out what was put off, without delay."""

    def __init__(self) -> None:
        self.waiting: dict[Timer, Callable[[], object]] = {}

    def timer(self, owner: QObject, action: Callable[[], object], repeating: bool = False) -> Timer:
        return _Queued({} if repeating else self.waiting, action)

    def next_action(self) -> Callable[[], object] | None:
        return self.waiting.pop(next(iter(self.waiting))) if self.waiting else None


class _Queued:
    def __init__(self, queue: dict[Timer, Callable[[], object]], action: Callable[[], object]) -> None:
        self._queue, self._action = queue, action

    def start(self, milliseconds: int, /) -> None:
        self._queue[self] = self._action

    def stop(self) -> None:
        self._queue.pop(self, None)

    def isActive(self) -> bool:
        return self in self._queue
