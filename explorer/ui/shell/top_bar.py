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

_BUTTON_HEIGHT = 32


class TopBar(Panel):
    """The bar at the top of the window: a tab for each page, the menus, and the button for presenting.

    `menus` gives the function that fills each menu, by the menu's title.
    """

    def __init__(self, context: Context, menus: Mapping[Message, Callable[[QMenu], None]]) -> None:
        super().__init__(context)
        look = self.look
        self._tabs = {page: self._build_tab(page) for page in TOPICS}
        tabs = row(*self._tabs.values(), gap=2)
        menu_buttons = [MenuButton(look, title, fill, height=_BUTTON_HEIGHT) for title, fill in menus.items()]
        if look.presenting:
            present = self._command_button(Message("Leave (Esc)"), "stop-presenting")
        else:
            present = self._command_button(Message("Present"), "present")
        self.setLayout(padded(row(tabs, None, *menu_buttons, present, gap=6), across=look.px(14), down=0))

    def _build_tab(self, page: str) -> Tab:
        # The command that shows a page has that page's id for its name.
        tab = Tab(self.look, TOPICS[page].title, partial(self.store.requested.emit, page))
        tab.setObjectName(f"tab-{page}")
        return tab

    def _command_button(self, label: Message, command: str) -> Button:
        return Button(self.look, label, partial(self.store.requested.emit, command), height=_BUTTON_HEIGHT)

    def draw(self, scene: Scene) -> None:
        for page, tab in self._tabs.items():
            tab.setChecked(page == scene.page)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.look.colours.card)
