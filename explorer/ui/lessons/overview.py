"""Every scene at a glance, to jump to."""

from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QBoxLayout, QDialog, QListView, QListWidget, QListWidgetItem, QWidget

from explorer.lessons.document import Document
from explorer.messages import Message
from explorer.text import Text, one_line
from explorer.ui.lessons import clicker
from explorer.ui.lessons.results import scene_entry, score_words
from explorer.ui.lessons.second_click import SecondClickGuard
from explorer.ui.live.panel import Context
from explorer.ui.style.fonts import font
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import caption
from explorer.ui.widgets.layout import column, padded, row

# The role under which an item holds its scene's position. A chapter's item holds None.
_POSITION = Qt.ItemDataRole.UserRole
# As shares of the window's size. Three columns fit in the dialog.
_DIALOG_SHARE = 0.94
_COLUMN_SHARE = 0.3


def _items(look: Look, document: Document) -> list[QListWidgetItem]:
    """An item for each scene, under an item for its chapter if that has a name."""
    items = []
    for chapter, positions in document.lesson.chapters():
        if chapter:
            items.append(_chapter_item(look, chapter))
        for position in positions:
            item = QListWidgetItem(scene_entry(look, document, position))
            item.setData(_POSITION, position)
            items.append(item)
    return items


def _chapter_item(look: Look, chapter: Text) -> QListWidgetItem:
    """A heading in the list, which cannot be chosen."""
    item = QListWidgetItem(look.say(one_line(chapter)))
    item.setFlags(Qt.ItemFlag.NoItemFlags)
    item.setFont(font(look.control, bold=True))
    item.setForeground(look.colours.positive)
    return item


class Overview(QDialog):
    """A dialog that lists the lesson's scenes in columns, and jumps to the one that is chosen."""

    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        look = context.look
        self._player = context.player
        # Where the mouse last was in the list, in the screen's coordinates.
        self._pointer = QPointF()
        self.setWindowTitle(look.tr("Go to a scene"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = self._build_list(look, column_width=round(window.width() * _COLUMN_SHARE))
        self.setLayout(padded(column((self.list, 1), self._build_last_line(look)), across=12, down=12))
        self.resize(window.size() * _DIALOG_SHARE)

    def _build_list(self, look: Look, column_width: int) -> QListWidget:
        document = self._player.store.document
        listing = QListWidget()
        listing.setAccessibleName(look.tr("Scenes"))
        listing.setWrapping(True)
        listing.setResizeMode(QListView.ResizeMode.Adjust)
        for item in _items(look, document):
            item.setSizeHint(QSize(column_width, round(look.control * 1.6)))
            listing.addItem(item)
            if item.data(_POSITION) == document.position:
                listing.setCurrentItem(item)
        listing.viewport().installEventFilter(self)
        listing.itemClicked.connect(self._click)
        return listing

    def _build_last_line(self, look: Look) -> QBoxLayout:
        """The student's score, if the lesson has exercises, and the buttons."""
        document = self._player.store.document
        has_exercises = any(scene.script.exercise for scene in document.scenes)
        score = caption(look, score_words(look, document) if has_exercises else "")
        close = Button(look, Message("Close"), self.reject)
        go = MainButton(look, Message("Go there"), lambda: self._jump(self.list.currentItem()))
        go.setDefault(True)
        return row(score, None, close, go)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._pointer = event.globalPosition()
        return False

    def _click(self, item: QListWidgetItem) -> None:
        """Jump to a scene. Many people click twice, and the second click must not reach the window below."""
        window = self.parentWidget()
        if window and item.data(_POSITION) is not None:
            SecondClickGuard(window, self._player.store.clock, self._pointer)
        self._jump(item)

    def _jump(self, item: QListWidgetItem) -> None:
        position = item.data(_POSITION)
        if position is not None:
            self.accept()
            clicker.jump(self._player, position)
