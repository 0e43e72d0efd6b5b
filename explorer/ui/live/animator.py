"""Moves one number of the scene at an even pace. It is a way of looking, not an edit."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from explorer.ui.clock import FRAME_MS
from explorer.ui.live.binding import Binding
from explorer.ui.live.store import Store


class Animator(QObject):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store, self._timer = store, store.clock.timer(self, self._frame, repeating=True)
        self._course: tuple[Binding[float], float, float, Callable[[], object] | None] | None = None
        self._last = 0.0
        self._place = ("", "")
        store.edited.connect(self._interrupt)

    @property
    def goal(self) -> float | None:
        return self._course[1] if self._course else None

    @property
    def goes_on(self) -> bool:
        """Whether something follows when it gets there."""
        return self._course is not None and self._course[3] is not None

    def run(
        self,
        binding: Binding[float],
        goal: float,
        per_second: float,
        then: Callable[[], object] | None = None,
    ) -> None:
        self._course, self._last = (binding, goal, per_second, then), self._store.clock.now()
        self._place = self._store.scene.page, self._store.scene.view
        self._timer.start(FRAME_MS)
        self._store.changed.emit()

    def finish(self) -> None:
        """Go straight to the goal, unless this is a play that would go on from there."""
        course = self._course
        self.stop()
        if course and course[3] is None:
            self._store.show(course[0].set(self._store.scene, course[1]))

    def stop(self) -> None:
        self._course = None
        self._timer.stop()

    def _interrupt(self) -> None:
        """A drag takes over. Other edits, such as choosing a unit, let it play on."""
        if self._store.before_drag:
            self.stop()

    def _frame(self) -> None:
        scene, now = self._store.scene, self._store.clock.now()
        if self._course is None or (scene.page, scene.view) != self._place:
            self.stop()
            return
        (binding, goal, per_second, then), reach = self._course, min(now - self._last, 0.1)
        self._last, value = now, binding.get(scene)
        value = min(max(goal, value - per_second * reach), value + per_second * reach)
        if value == goal:
            self.stop()
        self._store.show(binding.set(scene, value))
        if value == goal and then:
            then()
