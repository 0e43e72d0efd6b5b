"""The base of the main window, for the parts of the app that cannot import the window itself."""

from PySide6.QtWidgets import QMainWindow

from explorer.ui.style.look import Look


class StyledWindow(QMainWindow):
    """A window with a look. Parts that outlive a change of look ask it for the present one each time."""

    look: Look
    # While it waits for long work, nothing else may be begun, and the window may not close.
    is_waiting = False
    # While a slide is presented and the mouse rests, buttons keep their places but are not painted.
    hides_buttons = False
