"""Change that glides, so that the eye can follow it. Only shapes glide: the numbers on them never do."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEasingCurve
from PySide6.QtWidgets import QWidget

from explorer.ui.clock import FRAME_MS, Clock
from explorer.values import Record


class Motion(Record, frozen=True):
    """What a chart needs in order to glide: a clock, and a way to ask whether it should."""

    clock: Clock
    # Gliding is not wanted during a drag, in a figure, or when it has been turned off.
    is_wanted: Callable[[], bool]


class Glide:
    """Some numbers that move smoothly to new values. A widget paints from `values`.

    `moved` is called after each frame of a glide, but not when the values jump.
    """

    def __init__(
        self,
        widget: QWidget,
        motion: Motion,
        moved: Callable[[], object],
        seconds: float = 0.25,
        easing: QEasingCurve.Type = QEasingCurve.Type.OutCubic,
    ) -> None:
        self.values: list[float] = []
        self._widget = widget
        self._motion = motion
        self._moved = moved
        self._seconds = seconds
        self._easing = QEasingCurve(easing)
        self._start: list[float] = []
        self._end: list[float] = []
        self._start_time = 0.0
        self._timer = motion.clock.timer(widget, self._show_frame, repeating=True)

    def to(self, values: Sequence[float], at_once: bool = False) -> None:
        """Set off towards these values, or jump to them if a glide is not possible or not wanted."""
        end = [float(value) for value in values]
        if _are_same(end, self._end):
            return
        self._start = self.values
        self._end = end
        can_glide = len(self._start) == len(end) and not at_once
        if can_glide and self._widget.isVisible() and self._motion.is_wanted():
            self._start_time = self._motion.clock.now()
            self._timer.start(FRAME_MS)
        else:
            self._timer.stop()
            self.values = end

    def _show_frame(self) -> None:
        progress = (self._motion.clock.now() - self._start_time) / self._seconds
        if progress >= 1:
            self._timer.stop()
            self.values = self._end
        else:
            share = self._easing.valueForProgress(progress)
            self.values = [
                _between(start, end, share) for start, end in zip(self._start, self._end, strict=True)
            ]
        self._moved()


def _between(start: float, end: float, share: float) -> float:
    """The value this share of the way. There is no way to or from infinity or NaN, so those jump."""
    value = (1 - share) * start + share * end
    return value if math.isfinite(value) else end


def _are_same(first: list[float], second: list[float]) -> bool:
    """Whether two lists are equal, if NaN counts as equal to NaN."""
    if len(first) != len(second):
        return False
    return all(a == b or (math.isnan(a) and math.isnan(b)) for a, b in zip(first, second, strict=True))
