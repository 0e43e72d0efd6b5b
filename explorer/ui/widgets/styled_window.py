from PySide6.QtWidgets import QMainWindow

from explorer.ui.style.look import Look


class StyledWindow(QMainWindow):
    """For the parts that outlive a change of look, and so must ask for it each time."""

    look: Look
    # While it is, nothing else may be begun, and the window may not close.
    is_waiting = False
