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


class StoppedClock(Clock):
    """For figures, which show end states: no time passes, so work is never put off."""

    def now(self) -> float:
        return 0.0

    def timer(self, owner: QObject, action: Callable[[], object], repeating: bool = False) -> Timer:
        return _AtOnce(action)


class _AtOnce:
    def __init__(self, action: Callable[[], object]) -> None:
        self._action = action

    def start(self, milliseconds: int, /) -> None:
        self._action()

    def stop(self) -> None:
        """There is never anything waiting."""

    def isActive(self) -> bool:
        return False
