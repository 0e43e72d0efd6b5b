"""A number on a picture, which can be dragged up and down or typed over."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent

from explorer.lessons.scene import Scene
from explorer.notation.typed import parse_number
from explorer.text import Text
from explorer.topics.weights.blocks import show_briefly
from explorer.ui.live.binding import Binding
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.fields import Field

# A drag changes the number by a tenth for every so many pixels.
_PIXELS_PER_TENTH = 5
_TENTHS_OF_KEYS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
TAB_REASONS = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class DraggedNumber(Field):
    """A field whose number a drag, or the up and down keys, change in tenths. A click begins typing.

    `choose` gives the scene in which this number is the chosen one.
    """

    def __init__(
        self, panel: Panel, name: Text, binding: Binding[float], size: int, choose: Callable[[Scene], Scene]
    ) -> None:
        super().__init__(panel.look, name, self._accept_text, size, numeric=True, boxed=False)
        self._store = panel.store
        self._binding = binding
        self._choose = choose
        # While the mouse button is down: where it was pressed, and the number at that time.
        self._pressed_at: QPointF | None = None
        self._value_at_press = 0.0
        self._has_dragged = False
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setTextMargins(0, 0, 0, 0)
        self.setCursor(Qt.CursorShape.SizeVerCursor)
        # A drag must not take the focus, or the next S would be typed instead of stepping.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        panel.watch(lambda scene: self.show_text(show_briefly(binding.get(scene))))

    def _accept_text(self, text: str) -> bool:
        # Adding 0.0 turns −0.0 into 0.0.
        return self._store.edit(lambda scene: self._binding.set(scene, parse_number(text) + 0.0), self)

    def _move(self, start: float, tenths: int) -> None:
        value = round(start + tenths / 10, 1) + 0.0
        self._store.edit(lambda scene: self._binding.set(scene, value), self, repeats=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.hasFocus() or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
            return
        self._pressed_at = event.position()
        self._value_at_press = self._binding.get(self._store.scene)
        self._has_dragged = False
        self._store.begin_drag()
        self._store.edit(self._choose, self)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            super().mouseMoveEvent(event)
            return
        # Dragging upwards or to the right raises the number.
        moved = event.position() - self._pressed_at
        tenths = int((moved.x() - moved.y()) / self.look.px(_PIXELS_PER_TENTH))
        if tenths or self._has_dragged:
            self._has_dragged = True
            self._move(self._value_at_press, tenths)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            super().mouseReleaseEvent(event)
            return
        self._pressed_at = None
        self._store.end_drag()
        if not self._has_dragged:
            self.setFocus()
            self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _TENTHS_OF_KEYS:
            self._move(self._binding.get(self._store.scene), _TENTHS_OF_KEYS[event.key()])
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in TAB_REASONS:
            self._store.edit(self._choose, self.parent(), repeats=True)
