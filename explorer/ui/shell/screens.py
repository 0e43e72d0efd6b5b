"""Which screen shows the slides, and how a window gets there and back."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from explorer.ui.clock import Clock

# The system takes up to this long to arrange a new screen, or to move a window to another one.
_SETTLING_MS = 700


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


class _Place(NamedTuple):
    """Where a window was before it began to present."""

    # The rectangle that it has when it is not maximised.
    area: QRect
    # Where its screen was. The screen itself may be unplugged meanwhile.
    screen_area: QRect
    state: Qt.WindowState


class Screens(QObject):
    """Takes a window to fill a screen and back to where it was, and notices screens that come and go.

    While the window fills a screen, `changed` is called with a new screen, or with None when one has gone.
    """

    def __init__(self, window: QWidget, clock: Clock, changed: Callable[[QScreen | None], object]) -> None:
        super().__init__(window)
        # While this is so, the window may leave full screen for a moment without anyone having asked.
        self.are_settling = False
        self._window = window
        self._changed = changed
        self._home: _Place | None = None
        self._wanted_state = Qt.WindowState.WindowNoState
        self._last_to_change: QScreen | None = None
        self._arrival_timer = clock.timer(self, self._arrive)
        self._change_timer = clock.timer(self, self._report_change)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._note_change)
        application.screenRemoved.connect(self._note_change)

    def fill(self, screen: QScreen) -> None:
        """Make the window fill a screen."""
        window = self._window
        if self._home is None:
            area = window.normalGeometry() if window.normalGeometry().isValid() else window.geometry()
            state = window.windowState() & Qt.WindowState.WindowMaximized
            self._home = _Place(area, window.screen().geometry(), state)
        self._move(screen, Qt.WindowState.WindowFullScreen)

    def go_home(self) -> None:
        """Return the window to where it was. If that screen has gone, it stays on its present one."""
        home = self._home
        if home is None:
            return
        self._home = None
        screen = QGuiApplication.screenAt(home.screen_area.center()) or self._window.screen()
        is_on_that_screen = screen.geometry().contains(home.area.center())
        self._move(screen, home.state, home.area if is_on_that_screen else None)
        self._window.activateWindow()

    def _move(self, screen: QScreen, state: Qt.WindowState, area: QRect | None = None) -> None:
        self._wanted_state = state
        if screen is not self._window.screen() or self.are_settling:
            self.are_settling = True
            self._arrival_timer.start(_SETTLING_MS)
        put_on(self._window, screen, state, area)

    def _arrive(self) -> None:
        """A window manager that was still busy with the old state may have dropped the new one."""
        if self._window.isVisible() and self._window.windowState() != self._wanted_state:
            self._window.setWindowState(self._wanted_state)
        self.are_settling = False

    def _note_change(self, screen: QScreen) -> None:
        if self._home:
            self._last_to_change = screen
            self.are_settling = True
            self._change_timer.start(_SETTLING_MS)

    def _report_change(self) -> None:
        if self._home:
            is_new = any(screen is self._last_to_change for screen in QGuiApplication.screens())
            self._changed(self._last_to_change if is_new else None)
