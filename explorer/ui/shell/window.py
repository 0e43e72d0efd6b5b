"""The main window: a frame with its menus, its keys, and files dropped on it."""

from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.topics.registry import PAGES
from explorer.ui.cards.page import enlarged_card
from explorer.ui.clock import Clock
from explorer.ui.files.autosave import abandoned
from explorer.ui.files.table_request import Request
from explorer.ui.lessons.exercise_bar import ExerciseBar
from explorer.ui.lessons.glossary import look_up
from explorer.ui.lessons.stage import Stage
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.preferences import preferences
from explorer.ui.shell.commands import COMMANDS, run_command
from explorer.ui.shell.frame import Frame
from explorer.ui.shell.help import app_icon
from explorer.ui.shell.lines import Offer, ReplayLine
from explorer.ui.shell.menus import MENUS, add_commands
from explorer.ui.shell.top_bar import TopBar
from explorer.ui.widgets.buttons import pop_up
from explorer.ui.widgets.focus import tab_stops
from explorer.ui.widgets.layout import column
from explorer.ui.widgets.spoken import serve_screen_readers


def _editor(context: Context) -> Panel:
    # Most people never open it, so it is not loaded at launch.
    from explorer.ui.lessons.editor.dock import LessonEditor

    return LessonEditor(context)


class Window(Frame):
    def __init__(self, document: Document, language: str = "en", clock: Clock | None = None) -> None:
        serve_screen_readers()
        self._offered = ""
        super().__init__(document, language, clock or Clock())
        self.give_keys(self)
        self.store.requested.connect(partial(run_command, self))
        self.store.figure_requested.connect(self._export_card)
        self.store.term_requested.connect(lambda term: look_up(self, self._context, term))
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)

    def give_keys(self, window: QWidget) -> None:
        for name, command in COMMANDS.items():
            shortcut = QShortcut(window)
            shortcut.setKeys([QKeySequence(key) for key in command.keys])
            shortcut.activated.connect(partial(run_command, self, name))

    def offer(self, command: str) -> None:
        self._offered = command
        self._refresh()

    def _decline(self) -> None:
        if self._offered == "course":
            preferences().setValue("offer-course", False)
        self.offer("")

    def _shows_offer(self, command: str, scene: Scene) -> bool:
        if self._offered != command or self.presenting or scene.enlarged:
            return False
        document = self.store.document
        if not abandoned() if command == "recover" else document.scenes or document.scene.has_own_data:
            self._offered = ""
        return bool(self._offered) and (command != "course" or scene.page == PAGES[0])

    def open_file(self, path: Path) -> None:
        self.attempt(partial(self.files.open, path))

    def build_contents(self, context: Context) -> Panel:
        def has_room_for_tabs(scene: Scene) -> bool:
            # A lesson's own heading takes their place while presenting.
            return not (enlarged_card(scene) or (self.presenting and self.store.document.scenes))

        contents = Panel(context)
        bar = TopBar(context, {name: partial(fill, self) for name, fill in MENUS.items()})
        contents.add(contents.when(has_room_for_tabs, bar))
        stage = contents.add(_editor(context) if self.store.editing else Stage(context))
        # A click on the stage ends any typing. One on a menu does not.
        stage.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        lines = [
            contents.when(partial(self._shows_offer, command), Offer(context, command, self._decline))
            for command in ("course", "recover", "points-back")
        ]
        replay = contents.add(contents.when(lambda _: self.player.models.replayed, ReplayLine(context)))
        contents.setLayout(column(bar, *lines, replay, (stage, 1), gap=0))
        return contents

    def _export_card(self, card: str, to_clipboard: bool) -> None:
        self.finish_typing()
        self.attempt(partial(self.files.copy_figure if to_clipboard else self.files.save_figure, card))

    def focusNextPrevChild(self, next: bool) -> bool:
        # Panels are built when first shown, and Qt would put their controls last.
        for first, second in pairwise(tab_stops(self.contents)):
            QWidget.setTabOrder(first, second)
        self.clicker_keys.lend()
        return super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            run_command(self, "play")
        elif self.store.document.scenes and event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Left):
            run_command(self, "next" if event.key() == Qt.Key.Key_Right else "previous")
        elif bar := self.contents.findChild(ExerciseBar):
            bar.take_key(event.text())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up(
            self, lambda menu: add_commands(self, menu, "copy-page", "save-page", "paste"), event.globalPos()
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            self.open_file(Path(files[0]))
        else:
            self.files.preview(Request(event.mimeData().text()))
