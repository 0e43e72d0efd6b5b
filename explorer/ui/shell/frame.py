"""The window's state and what can be done to it. It builds its contents anew whenever the look changes."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QCoreApplication, QEvent, QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtGui import QCloseEvent, QGuiApplication, QResizeEvent, QScreen, QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QWidget

from explorer.lessons.document import Document
from explorer.messages import CancelledError, InputError
from explorer.ui.clock import Clock
from explorer.ui.files.import_export import ImportExport
from explorer.ui.files.workspace import Workspace
from explorer.ui.lessons.console import Console
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.player import Player
from explorer.ui.live.preferences import preferences
from explorer.ui.live.store import Store
from explorer.ui.shell.overlays import Blank, Notice
from explorer.ui.shell.presenting import ClickerKeys, other_screen, projector_for, put_on
from explorer.ui.style.fonts import NO_CHINESE_FONT, chinese_family, font
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.focus import remember_focus
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.values import replace

_RETRY_MS = 200


class Frame(StyledWindow):
    def __init__(self, document: Document, language: str, clock: Clock) -> None:
        super().__init__()
        self.store = Store(document, clock, self)
        self.player = Player(self.store)
        self.language, self.presenting = Language(language), False
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark = bool(preferences().value("dark", system_dark, bool))
        self.player.glides = bool(preferences().value("motion", True, bool))
        self.workspace = Workspace(self, self.player)
        self.files = ImportExport(self, self.player, self.workspace)
        self.notice, self.blank = Notice(self, clock), Blank(self, "blank")
        self._place = self._present_place()
        self.console: Console | None = None
        self._started = clock.now()
        self.clicker_keys = ClickerKeys(self, self.store.requested.emit)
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
            with suppress(CancelledError):
                if not self.is_waiting:
                    action()
        except InputError as error:
            self.store.notify(error.message)

    def present(self, on: bool, screen: QScreen | None = None) -> None:
        if on and not self.presenting:
            self._started = self.store.clock.now()
        self.presenting = on
        self._set_editing(False)
        self.clicker_keys.set_presenting(on)
        has_notes, full = on and bool(self.store.document.scenes), Qt.WindowState.WindowFullScreen
        projector = screen or (projector_for(self) if has_notes else self.screen())
        put_on(self, projector)
        self.setWindowState(self.windowState() | full if on else self.windowState() & ~full)
        if on and screen:
            self.setGeometry(projector.geometry())
        self._rebuild()
        own_screen = other_screen(projector)
        self.show_console(has_notes and own_screen is not None, own_screen)

    def swap_screens(self) -> None:
        if self.presenting and (other := other_screen(self.screen())):
            self.present(True, other)

    def show_console(self, shown: bool, screen: QScreen | None = None) -> None:
        if self.console:
            self.console.hide()
            self.console.deleteLater()
        self.console = (
            Console(self, Context(self.player, Look(self.language, self.dark)), self._started)
            if shown
            else None
        )
        if self.console:
            self.give_keys(self.console)
            ClickerKeys(self.console, self.store.requested.emit).set_presenting(True)
            put_on(self.console, screen or self.screen())
            self.console.refresh()
            self.console.show()

    def give_keys(self, window: QWidget) -> None:
        raise NotImplementedError

    def escape(self) -> None:
        """Close one thing, the topmost."""
        scene, had_notice = self.store.scene, self.notice.isVisible()
        self.notice.hide()
        if self.blank.isVisible():
            self.blank.hide()
        elif scene.enlarged:
            self.store.show(replace(scene, enlarged=""))
        elif scene.topic.training and scene.run_options.drawer and scene.cards is None:
            self.store.edit(lambda s: s.having(s.training.options, s.run_options.opening("")))
        elif self.presenting and not had_notice:
            self.present(False)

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
        self.check_fonts()

    def check_fonts(self) -> None:
        if self.language.code == "zh" and not chinese_family():
            self.store.notify(NO_CHINESE_FONT)

    def edit_lesson(self, editing: bool) -> None:
        if self.presenting:
            self.present(False)
        self.setFocus()
        self._set_editing(editing)

    def _set_editing(self, editing: bool) -> None:
        if editing != self.store.editing:
            # Whatever is in motion belongs to the scene that is about to leave the screen.
            self.player.animator.finish()
            self.player.pause()
            self.store.set_editing(editing)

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
        if self._wanted_look() == self.look:
            return
        if QApplication.activePopupWidget() or QApplication.activeModalWidget():
            # What is chosen there goes to a widget that a rebuild would delete.
            self._rescale.start(_RETRY_MS)
        else:
            self._rebuild()

    def _rebuild(self) -> None:
        old = self.centralWidget()
        restore_focus = remember_focus(old or self)
        self.look = self._wanted_look()
        self._dress_qt()
        self._shows_editor = self.store.editing
        self.contents = self.build_contents(self._context)
        self.contents.refresh()
        self.setCentralWidget(self.contents)
        self.contents.lower()
        self.contents.show()
        self._refresh()
        restore_focus(self.contents)

    def _dress_qt(self) -> None:
        """Qt paints the menus and the file dialogs itself, and has one look for the whole application."""
        QApplication.setPalette(self.look.palette())
        QApplication.setFont(font(self.look.control))
        QCoreApplication.removeTranslator(self._qt_words)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self._qt_words.load(f"qtbase_{QLocale(self.language.code).name()}", folder):
            QCoreApplication.installTranslator(self._qt_words)

    def _present_place(self) -> tuple[str, int, bool]:
        """A notice no longer applies once any of these has changed."""
        return self.store.scene.page, self.store.document.position, self.store.document.is_solved

    def _refresh(self) -> None:
        if self._shows_editor != self.store.editing:
            # The editor has opened or closed. It also closes when its last scene is deleted.
            self._rebuild()
        if self._place != self._present_place():
            self._place = self._present_place()
            self.notice.hide()
        self.contents.refresh()
        # Settle the layout now, or a frame could be painted with things in their old places.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self.console and self.console.isVisible():
            self.console.refresh()
        name = self.look.say(
            self.workspace.path.name if self.workspace.path else self.store.document.lesson.title
        )
        self.setWindowTitle(
            f"{name.replace('[*]', '')}[*] – Softmax Explorer" if name else "Softmax Explorer[*]"
        )
        if self.workspace.modified != self.isWindowModified():
            self.setWindowModified(not self.isWindowModified())
        self.workspace.note_change()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank.setGeometry(self.rect())
        self._rescale.start(80)

    def changeEvent(self, event: QEvent) -> None:
        """The system has its own ways out of full screen."""
        was_full = (
            isinstance(event, QWindowStateChangeEvent) and event.oldState() & Qt.WindowState.WindowFullScreen
        )
        if was_full and self.presenting and not self.isFullScreen():
            self.present(False)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        event.setAccepted(not self.is_waiting and self.workspace.may_discard())
        if event.isAccepted():
            self.player.close()
            self.workspace.close()
            self.show_console(False)
