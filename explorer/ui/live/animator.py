"""Moving one number of the scene by itself. That is a way of looking, so undo knows nothing of it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject

from explorer.ui.clock import FRAME_MS, LONGEST_FRAME_SECONDS
from explorer.ui.live.binding import Binding
from explorer.ui.live.store import Store


class _Animation(NamedTuple):
    """A number on its way to a goal."""

    binding: Binding[float]
    goal: float
    per_second: float
    # What is called when the number has arrived.
    then: Callable[[], object] | None
    # Where it was begun. Leaving that view ends it.
    page: str
    view: str


class Animator(QObject):
    """Moves one number of the scene at an even pace, frame by frame, until it reaches a goal."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._timer = store.clock.timer(self, self._frame, repeating=True)
        self._animation: _Animation | None = None
        self._last_frame_time = 0.0
        store.edited.connect(self._yield_to_a_drag)

    @property
    def goal(self) -> float | None:
        """Where the number is going, or None if nothing is moving."""
        return self._animation.goal if self._animation else None

    @property
    def goes_on(self) -> bool:
        """Whether a number is moving, and something is to follow when it arrives."""
        return self._animation is not None and self._animation.then is not None

    def run(
        self,
        binding: Binding[float],
        goal: float,
        per_second: float,
        then: Callable[[], object] | None = None,
    ) -> None:
        """Start moving a number to `goal`, in place of any that is moving. On arrival, `then` is called."""
        scene = self._store.scene
        self._animation = _Animation(binding, goal, per_second, then, scene.page, scene.view)
        self._last_frame_time = self._store.clock.now()
        self._timer.start(FRAME_MS)
        self._store.changed.emit()

    def finish(self) -> None:
        """Stop, and put the number at its goal. If something was to follow, the number stays where it is."""
        animation = self._animation
        self.stop()
        if animation and animation.then is None:
            self._store.show(animation.binding.set(self._store.scene, animation.goal))

    def stop(self) -> None:
        """Stop, and leave the number where it is."""
        self._animation = None
        self._timer.stop()

    def _yield_to_a_drag(self) -> None:
        """Stop if an edit comes from a drag. Other edits, such as choosing a unit, let the number move on."""
        if self._store.before_drag:
            self.stop()

    def _frame(self) -> None:
        scene = self._store.scene
        animation = self._animation
        if animation is None or scene.page != animation.page or scene.view != animation.view:
            self.stop()
            return
        now = self._store.clock.now()
        elapsed = min(now - self._last_frame_time, LONGEST_FRAME_SECONDS)
        self._last_frame_time = now
        value = _moved_towards(animation.binding.get(scene), animation.goal, animation.per_second * elapsed)
        has_arrived = value == animation.goal
        if has_arrived:
            self.stop()
        self._store.show(animation.binding.set(scene, value))
        if has_arrived and animation.then:
            animation.then()


def _moved_towards(value: float, goal: float, distance: float) -> float:
    """The value after it has moved by this distance towards the goal, and no further than the goal."""
    if goal > value:
        return min(value + distance, goal)
    return max(value - distance, goal)
