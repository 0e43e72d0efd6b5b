"""The main window. It owns the store, and rebuilds its contents whenever the look or the language changes."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from explorer.messages import InputError
from explorer.scenes.document import Document
from explorer.ui import help as help_boxes
from explorer.ui.clock import Clock
from explorer.ui.commands import COMMANDS, add_commands, fill_menu
from explorer.ui.controls.buttons import add_option
from explorer.ui.controls.fields import Field
from explorer.ui.controls.layout import column
from explorer.ui.controls.table import NumberTable
from explorer.ui.files.exchange import Exchange
from explorer.ui.files.table_preview import Request
from explorer.ui.files.workspace import Workspace, preferences
from explorer.ui.language import say, set_language, tr
from explorer.ui.lessons.editor import LessonEditor
from explorer.ui.overlays import Blank, Notice
from explorer.ui.panel import Panel
from explorer.ui.player import Player
from explorer.ui.plots.diagram import Diagram
from explorer.ui.plots.plot import Plot
from explorer.ui.stage import Stage
from explorer.ui.store import Store
from explorer.ui.theme import Look, look, set_look
from explorer.ui.top_bar import TopBar


class _Contents(Panel):
    def __init__(self, window: "Window") -> None:
        super().__init__(window.player)
        bar = TopBar(self.player, partial(fill_menu, window))
        # A lesson's own heading takes the place of the tabs while presenting.
        self.add(self.when(lambda _: not (look().presenting and self.store.document.scenes), bar))
        self.stage = self.add(Stage(self.player))
        self.setLayout(column(bar, (self.stage, 1), gap=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)


class Window(QMainWindow):
    def __init__(self, document: Document, path: Path | None = None, clock: Clock | None = None) -> None:
        super().__init__()
        self.store: Store = Store(document, clock or Clock(), self)
        self.player: Player = Player(self.store)
        self.workspace: Workspace = Workspace(self, self.player, path)
        self.exchange: Exchange = Exchange(self, self.player, self.workspace)
        self.notice, self.blank = Notice(self, self.store.clock), Blank(self, "blank")
        self.editor: LessonEditor | None = None
        self.presenting: bool = False
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark: bool = bool(preferences().value("dark", system_dark, bool))
        self._rescale = self.store.clock.timer(self, self._follow_size)
        for name, command in COMMANDS.items():
            shortcut = QShortcut(self)
            shortcut.setKeys([QKeySequence(key) for key in command.keys])
            shortcut.activated.connect(partial(self.run, name))
        self.player.changed.connect(self._refresh)
        self.store.noticed.connect(self.notice.tell)
        self.store.requested.connect(self.run)
        self.setWindowIcon(help_boxes.app_icon())
        self.setAcceptDrops(True)
        self.setMinimumSize(960, 560)
        self.resize(1280, 720)
        self._rebuild()

    def run(self, name: str) -> None:
        self._finish_typing()
        if COMMANDS[name].available(self):
            self.attempt(partial(COMMANDS[name].run, self))

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except InputError as error:
            self.store.notify(say(error.message))

    def present(self, on: bool) -> None:
        self.presenting = on
        full = Qt.WindowState.WindowFullScreen
        self.setWindowState(self.windowState() | full if on else self.windowState() & ~full)
        self._rebuild()

    def escape(self) -> None:
        if self.blank.isVisible():
            self.blank.hide()
        elif self.presenting:
            self.present(False)
        self.notice.hide()

    def toggle_blank(self) -> None:
        if self.blank.isVisible():
            self.blank.hide()
        else:
            self.blank.appear(self.rect())

    def set_dark(self, dark: bool) -> None:
        self.dark = dark
        preferences().setValue("dark", dark)
        self._rebuild()

    def set_language(self, code: str) -> None:
        set_language(code)
        preferences().setValue("language", code)
        self._rebuild()

    def edit_lesson(self) -> None:
        self.editor = self.editor or LessonEditor(self, self.player)
        self.editor.form.refresh()
        self.editor.show()
        self.editor.raise_()

    def show_keys(self) -> None:
        help_boxes.show_keys(self, [(c.key_names, say(c.label)) for c in COMMANDS.values() if c.keys])

    def show_about(self) -> None:
        help_boxes.show_about(self)

    def _wanted_look(self) -> Look:
        fit = min(self.width() / 1280, self.height() / 720)
        return Look(self.dark, max(int(fit * 10 + 0.35) / 10, 0.75), self.presenting)

    def _follow_size(self) -> None:
        if self._wanted_look() != look():
            self._rebuild()

    def _finish_typing(self) -> None:
        if isinstance(field := self.focusWidget(), Field):
            field.commit()

    def _rebuild(self) -> None:
        self._finish_typing()
        set_look(self._wanted_look())
        editing = self.editor is not None and self.editor.isVisible()
        if self.editor:
            self.editor.close()
            self.editor.deleteLater()
            self.editor = None
        self.contents = _Contents(self)
        self._refresh()
        self.setCentralWidget(self.contents)
        self.contents.lower()
        self.contents.show()
        self.contents.setFocus()
        if editing and not self.presenting:
            self.edit_lesson()

    def _refresh(self) -> None:
        self.contents.refresh()
        # Settle the layout now, or a frame could be painted with things in their old places.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self.editor and self.editor.isVisible():
            self.editor.form.refresh()
        name = self.workspace.path.name if self.workspace.path else say(self.store.document.title)
        self.setWindowTitle(
            f"{name.replace('[*]', '')}[*] – Softmax Explorer" if name else "Softmax Explorer[*]"
        )
        if self.workspace.modified != self.isWindowModified():
            self.setWindowModified(not self.isWindowModified())
        self.workspace.note_change()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank.setGeometry(self.rect())
        self._rescale.start(80)

    def focusNextPrevChild(self, next: bool) -> bool:
        # Panels are built when first shown, and Qt would put their controls last.
        widgets = self.contents.findChildren(QWidget)
        stops = [w for w in widgets if w.isVisible() and w.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.run("play")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        part: QWidget | None = self.childAt(self.mapFromGlobal(event.globalPos()))
        while part and not isinstance(part, Plot | NumberTable | Diagram):
            part = part.parentWidget()
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        if part:
            add_option(menu, tr("Copy this as a picture"), partial(self.exchange.copy_figure, part))
            add_option(
                menu,
                tr("Save this as a figure…"),
                partial(self.attempt, partial(self.exchange.save_figure, part)),
            )
        if isinstance(part, NumberTable):
            self.exchange.add_table_options(menu, part)
        add_commands(self, menu, "copy-page", "save-page", "paste")
        menu.popup(event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            self.attempt(partial(self.exchange.open, Path(files[0])))
        else:
            self.exchange.preview(Request(event.mimeData().text()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self._finish_typing()
        event.setAccepted(self.workspace.may_discard())
        if event.isAccepted():
            self.player.close()
            self.workspace.close()
            if self.editor:
                self.editor.close()
