"""Which screen shows the slides, and how a window gets there and back."""

from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget


def other_screen(screen: QScreen) -> QScreen | None:
    """A screen that shows something else than this one, if there is one. A mirror of it does not."""
    others = (each for each in QGuiApplication.screens() if not each.geometry().intersects(screen.geometry()))
    return next(others, None)


def projector_for(window: QWidget) -> QScreen:
    """The screen to present on. If there are two, the main one is taken for the lecturer's own."""
    screen = window.screen()
    if screen is QGuiApplication.primaryScreen():
        return other_screen(screen) or screen
    return screen


def put_on(window: QWidget, screen: QScreen, state: Qt.WindowState, area: QRect | None = None) -> None:
    """Show a window on a screen in some state, such as full screen.

    A window that has to change screens goes to `area`, or else to the middle of the screen.
    """
    if window.screen() is not screen:
        if area is None:
            room = screen.availableGeometry()
            area = QRect(room.topLeft(), window.size().boundedTo(room.size()))
            area.moveCenter(room.center())
        # A window manager does not move a window that is maximised or full screen, and may put one back
        # where it was when it leaves that state. It has no say over a hidden window.
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.hide()
        window.setScreen(screen)
        window.setGeometry(area)
        # The window manager wipes a window's state when it is hidden, so the new state must come afterwards.
        window.show()
    window.setWindowState(state)
    window.show()


class Place(NamedTuple):
    """Where a window was before it began to present."""

    # The rectangle that it has when it is not maximised.
    area: QRect
    # Where its screen was. The screen itself may be unplugged meanwhile.
    screen_area: QRect
    state: Qt.WindowState

    @classmethod
    def of(cls, window: QWidget) -> "Place":
        area = window.normalGeometry() if window.normalGeometry().isValid() else window.geometry()
        return cls(area, window.screen().geometry(), window.windowState() & Qt.WindowState.WindowMaximized)

    def take_back(self, window: QWidget) -> None:
        """Return the window to this place, or leave it on its present screen if the place is gone."""
        screen = QGuiApplication.screenAt(self.screen_area.center()) or window.screen()
        is_on_that_screen = screen.geometry().contains(self.area.center())
        put_on(window, screen, self.state, self.area if is_on_that_screen else None)
