"""The controller, with Qt signals by which the window hears of its changes."""

from PySide6.QtCore import QObject, Signal

from explorer.lessons.controller import Controller
from explorer.lessons.document import Document
from explorer.text import Text
from explorer.ui.clock import Clock


class Store(Controller, QObject):
    """The one place that holds a window's open work. Every control changes the work through it."""

    changed = Signal()
    # An edit has been made, undone or redone.
    edited = Signal()
    # A Text to tell the user, and the widget that it concerns, if any.
    noticed = Signal(object, object)
    notice_withdrawn = Signal()
    # The name of a command of the window's, such as "import".
    requested = Signal(str)
    # The document as it was before an edit that took some of its own points away.
    displaced = Signal(object)
    # A term to look up in the glossary.
    term_requested = Signal(str)
    # A card's id, and whether its figure is for the clipboard or for a file.
    figure_requested = Signal(str, bool)
    # The id of a card to copy as a block of Markdown.
    markdown_requested = Signal(str)

    def __init__(self, document: Document, clock: Clock, parent: QObject | None = None) -> None:
        QObject.__init__(self, parent)
        Controller.__init__(self, document, clock.now)
        self.clock = clock

    def announce_change(self) -> None:
        self.changed.emit()

    def announce_edit(self) -> None:
        self.edited.emit()

    def announce_lost_points(self, before: Document) -> None:
        self.displaced.emit(before)

    def notify(self, text: Text, beside: object = None) -> None:
        self.noticed.emit(text, beside)

    def withdraw_notice(self) -> None:
        self.notice_withdrawn.emit()
