"""Change that glides, so that the eye can follow it. Numbers never do: only the shapes that they label."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEasingCurve
from PySide6.QtWidgets import QWidget

from explorer.ui.clock import FRAME_MS, Clock


@dataclass(frozen=True)
class Motion:
    clock: Clock
    # Not during a drag, in a figure, or when it has been turned off.
    is_wanted: Callable[[], bool]


class Glide:
    def __init__(
        self,
        widget: QWidget,
        motion: Motion,
        moved: Callable[[], object],
        seconds: float = 0.25,
        easing: QEasingCurve.Type = QEasingCurve.Type.OutCubic,
    ) -> None:
        self.values: list[float] = []
        self._widget, self._motion, self._moved = widget, motion, moved
        self._start = self._end = np.empty(0)
        self._started, self._seconds = 0.0, seconds
        self._easing = QEasingCurve(easing)
        self._timer = motion.clock.timer(widget, self._frame, repeating=True)

    def to(self, values: Sequence[float], at_once: bool = False) -> None:
        end = np.array(values, float)
        if np.array_equal(end, self._end, equal_nan=True):
            return
        self._start, self._end = np.array(self.values), end
        can_glide = self._start.shape == end.shape and not at_once
        if can_glide and self._widget.isVisible() and self._motion.is_wanted():
            self._started = self._motion.clock.now()
            self._timer.start(FRAME_MS)
        else:
            self._timer.stop()
            self.values = end.tolist()

    def _frame(self) -> None:
        progress = (self._motion.clock.now() - self._started) / self._seconds
        share = self._easing.valueForProgress(progress)
        with np.errstate(all="ignore"):
            between = (1 - share) * self._start + share * self._end
        self.values = np.where(np.isfinite(between) & (progress < 1), between, self._end).tolist()
        if progress >= 1:
            self._timer.stop()
        self._moved()
