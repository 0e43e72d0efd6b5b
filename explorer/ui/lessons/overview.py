"""Every scene at a glance, to jump to."""

from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QDialog, QListView, QListWidget, QListWidgetItem, QWidget

from explorer.lessons.document import Document
from explorer.messages import Message
from explorer.text import one_line
from explorer.ui.lessons import clicker
from explorer.ui.lessons.results import scene_entry, score_words
from explorer.ui.lessons.second_click import SecondClickGuard
from explorer.ui.live.panel import Context
from explorer.ui.style.fonts import font
from explorer.ui.style.look import Look
from explorer.ui.widgets.buttons import Button, MainButton
from explorer.ui.widgets.label import caption
from explorer.ui.widgets.layout import column, padded, row


def scene_items(look: Look, document: Document) -> list[QListWidgetItem]:
    """Under their chapters' names, which cannot be chosen. Each holds its scene's position."""
    items = []
    for chapter, positions in document.lesson.chapters():
        if chapter:
            items.append(QListWidgetItem(look.say(one_line(chapter))))
            items[-1].setFlags(Qt.ItemFlag.NoItemFlags)
            items[-1].setFont(font(look.control, bold=True))
            items[-1].setForeground(look.colours.positive)
        for position in positions:
            items.append(QListWidgetItem(scene_entry(look, document, position)))
            items[-1].setData(Qt.ItemDataRole.UserRole, position)
    return items


class Overview(QDialog):
    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        look, document, self._player = context.look, context.player.store.document, context.player
        self.setWindowTitle(look.tr("Go to a scene"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = QListWidget()
        self.list.setAccessibleName(look.tr("Scenes"))
        self.list.setWrapping(True)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        for item in scene_items(look, document):
            item.setSizeHint(QSize(round(window.width() * 0.3), round(look.control * 1.6)))
            self.list.addItem(item)
            if item.data(Qt.ItemDataRole.UserRole) == document.position:
                self.list.setCurrentItem(item)
        self._pressed_at = QPointF()
        self.list.viewport().installEventFilter(self)
        self.list.itemClicked.connect(self._click)
        go = MainButton(look, Message("Go there"), lambda: self._jump(self.list.currentItem()))
        go.setDefault(True)
        has_exercises = any(scene.script.exercise for scene in document.scenes)
        score = caption(look, score_words(look, document) * has_exercises)
        self.setLayout(
            padded(
                column((self.list, 1), row(score, None, Button(look, Message("Close"), self.reject), go)),
                12,
                12,
            )
        )
        self.resize(window.size() * 0.94)

    def _click(self, item: QListWidgetItem) -> None:
        """One click on an entry is enough, but many people click twice."""
        window = self.parentWidget()
        if window and item.data(Qt.ItemDataRole.UserRole) is not None:
            SecondClickGuard(window, self._player.store.clock, self._pressed_at)
        self._jump(item)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            self._pressed_at = event.globalPosition()
        return False

    def _jump(self, item: QListWidgetItem) -> None:
        if (position := item.data(Qt.ItemDataRole.UserRole)) is not None:
            self.accept()
            clicker.jump(self._player, position)
