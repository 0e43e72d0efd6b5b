"""The pages' tabs, and the menus."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu

from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.topics.registry import TOPICS
from explorer.ui.live.panel import Context, Panel
from explorer.ui.widgets.buttons import Button, MenuButton, Tab
from explorer.ui.widgets.layout import padded, row


class TopBar(Panel):
    def __init__(self, context: Context, menus: Mapping[Message, Callable[[QMenu], None]]) -> None:
        super().__init__(context)
        look = self.look
        self._tabs = {
            page: Tab(look, topic.title, partial(self.store.requested.emit, page))
            for page, topic in TOPICS.items()
        }
        for page, tab in self._tabs.items():
            tab.setObjectName(f"tab-{page}")
        buttons = [MenuButton(look, name, fill, height=32) for name, fill in menus.items()]
        name = Message("Leave (Esc)") if look.presenting else Message("Present")
        present = Button(
            look,
            name,
            partial(self.store.requested.emit, "stop-presenting" if look.presenting else "present"),
            height=32,
        )
        self.setLayout(
            padded(row(row(*self._tabs.values(), gap=2), None, *buttons, present, gap=6), look.px(14), 0)
        )

    def draw(self, scene: Scene) -> None:
        for page, tab in self._tabs.items():
            tab.setChecked(page == scene.page)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.look.colours.card)
