"""The tabs of the five pages, and the menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu

from explorer.scenes.scene import Scene
from explorer.scenes.script import PAGES
from explorer.ui.controls.buttons import Button, MenuButton
from explorer.ui.controls.layout import padded, row
from explorer.ui.drawing import CENTRE, text_width, write
from explorer.ui.language import say, tr
from explorer.ui.panel import Panel
from explorer.ui.player import Player
from explorer.ui.theme import colours, look, px

_HEIGHT = 46


class _Tab(Button):
    def sizeHint(self) -> QSize:
        return QSize(text_width(self.label, px(17), True) + px(24), px(_HEIGHT))

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        c = colours()
        write(
            painter,
            rect,
            self.label,
            px(17),
            c.ink if self.isChecked() or self.underMouse() else c.muted,
            CENTRE,
            self.isChecked(),
        )
        if self.isChecked():
            painter.fillRect(QRectF(px(8), rect.height() - px(3), rect.width() - px(16), px(3)), c.ink)


class TopBar(Panel):
    def __init__(self, player: Player, fill_menu: Callable[[str, QMenu], None]) -> None:
        super().__init__(player)
        self._tabs = {
            page: _Tab(say(name), partial(self.store.show, page=page)) for page, name in PAGES.items()
        }
        for page, tab in self._tabs.items():
            tab.setCheckable(True)
            tab.setObjectName(f"tab-{page}")
        names = {"file": tr("File"), "view": tr("View"), "lessons": tr("Lessons")}
        menus = [MenuButton(name, partial(fill_menu, key), height=32) for key, name in names.items()]
        present = Button(
            tr("Leave (Esc)") if look().presenting else tr("Present"),
            partial(self.store.requested.emit, "present"),
            height=32,
        )
        self.setLayout(padded(row(row(*self._tabs.values(), gap=2), None, *menus, present, gap=6), 14, 0))

    def draw(self, scene: Scene) -> None:
        for page, tab in self._tabs.items():
            tab.setChecked(page == scene.page)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours().card)
            painter.fillRect(0, self.height() - 1, self.width(), 1, colours().track)
