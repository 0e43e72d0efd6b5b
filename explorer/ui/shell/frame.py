"""The window's state and what can be done to it. It builds its contents anew whenever the look changes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtGui import QCloseEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QApplication

from explorer.lessons.document import Document
from explorer.messages import InputError
from explorer.ui.clock import Clock
from explorer.ui.files.import_export import ImportExport
from explorer.ui.files.workspace import Workspace
from explorer.ui.lessons.editor import LessonEditor
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.player import Player
from explorer.ui.live.preferences import preferences
from explorer.ui.live.store import Store
from explorer.ui.shell.overlays import Blank, Notice
from explorer.ui.style.fonts import font
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.focus import remember_focus
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.values import replace


class Frame(StyledWindow):
    def __init__(self, document: Document, path: Path | None, language: str, clock: Clock) -> None:
        super().__init__()
        self.store = Store(document, clock, self)
        self.player = Player(self.store)
        self.language, self.presenting = Language(language), False
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark = bool(preferences().value("dark", system_dark, bool))
        self.player.glides = bool(preferences().value("motion", True, bool))
        self.workspace = Workspace(self, self.player, path)
        self.files = ImportExport(self, self.player, self.workspace)
        self.notice, self.blank = Notice(self, clock), Blank(self, "blank")
        self._page = self.store.scene.page
        self.editor: LessonEditor | None = None
        self._qt_words = QTranslator(self)
        self._rescale = clock.timer(self, self._follow_size)
        self.player.changed.connect(self._refresh)
        self.store.noticed.connect(self.notice.tell)
        self.setMinimumSize(960, 560)
        self.resize(1280, 720)
        self._rebuild()

    def build_contents(self, context: Context) -> Panel:
        raise NotImplementedError

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except InputError as error:
            self.store.notify(error.message)

    def present(self, on: bool) -> None:
        self.presenting = on
        full = Qt.WindowState.WindowFullScreen
        self.setWindowState(self.windowState() | full if on else self.windowState() & ~full)
        self._rebuild()

    def escape(self) -> None:
        if self.blank.isVisible():
            self.blank.hide()
        elif self.store.scene.enlarged:
            self.store.show(replace(self.store.scene, enlarged=""))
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

    def set_motion(self, glides: bool) -> None:
        self.player.glides = glides
        preferences().setValue("motion", glides)

    def set_language(self, code: str) -> None:
        self.language = Language(code)
        preferences().setValue("language", code)
        self._rebuild()

    def edit_lesson(self) -> None:
        self.editor = self.editor or LessonEditor(self, self._context)
        self.editor.form.refresh()
        self.editor.show()
        self.editor.raise_()

    def finish_typing(self) -> None:
        if isinstance(field := self.focusWidget(), Field):
            field.commit()

    @property
    def _context(self) -> Context:
        return Context(self.player, self.look)

    def _wanted_look(self) -> Look:
        # Type keeps its full size down to 640 pixels, which is a laptop's screen less its bars.
        fit = min(self.width() / 1280, max(self.height() / 720, min(self.height() / 640, 1)))
        return Look(self.language, self.dark, max(int(fit * 10 + 0.35) / 10, 0.75), self.presenting)

    def _follow_size(self) -> None:
        if self._wanted_look() != self.look:
            self._rebuild()

    def _rebuild(self) -> None:
        old = self.centralWidget()
        restore_focus = remember_focus(old or self)
        self.look = self._wanted_look()
        self._dress_qt()
        self.contents = self.build_contents(self._context)
        self.contents.refresh()
        self.setCentralWidget(self.contents)
        self.contents.lower()
        self.contents.show()
        self._refresh()
        restore_focus(self.contents)
        if self.editor:
            self.editor.rebuild(self._context)
            self.editor.setVisible(self.editor.isVisible() and not self.presenting)

    def _dress_qt(self) -> None:
        """Qt paints the menus and the file dialogs itself, and has one look for the whole application."""
        QApplication.setPalette(self.look.palette())
        QApplication.setFont(font(self.look.control))
        QCoreApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self._qt_words.load(f"qtbase_{QLocale(self.language.code).name()}", folder):
            QCoreApplication.installTranslator(self._qt_words)

    def _refresh(self) -> None:
        if self._page != self.store.scene.page:
            self._page = self.store.scene.page
            self.notice.hide()
        self.contents.refresh()
        # Settle the layout now, or a frame could be painted with things in their old places.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self.editor and self.editor.isVisible():
            self.editor.form.refresh()
        name = self.workspace.path.name if self.workspace.path else self.look.say(self.store.document.title)
        self.setWindowTitle(
            f"{name.replace('[*]', '')}[*] – Softmax Explorer" if name else "Softmax Explorer[*]"
        )
        if self.workspace.modified != self.isWindowModified():
            self.setWindowModified(not self.isWindowModified())
        self.workspace.note_change()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank.setGeometry(self.rect())
        self._rescale.start(80)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        event.setAccepted(self.workspace.may_discard())
        if event.isAccepted():
            self.player.close()
            self.workspace.close()
            if self.editor:
                self.editor.close()
