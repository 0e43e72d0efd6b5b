"""Ignoring the second half of a double click, when the first half has closed what was clicked."""

from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from explorer.ui.clock import Clock

_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class SecondClickGuard(QObject):
    """A filter that swallows presses at the first click's place, for as long as a double click can take."""

    def __init__(self, window: QWidget, clock: Clock, place: QPointF) -> None:
        super().__init__(window)
        self._place = place
        self._timer = clock.timer(self, self.deleteLater)
        self._timer.start(QApplication.doubleClickInterval())
        application = QApplication.instance()
        assert application is not None
        # Qt takes the filter off when this object is deleted.
        application.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or event.type() not in _PRESSES:
            return False
        distance = (event.globalPosition() - self._place).manhattanLength()
        return distance <= QApplication.startDragDistance()
