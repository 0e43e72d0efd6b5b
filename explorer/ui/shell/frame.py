"""The lasting part of the main window: its state, and what can be done to it."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QLibraryInfo, QLocale, QSize, Qt, QTranslator
from PySide6.QtGui import QCloseEvent, QGuiApplication, QResizeEvent, QScreen, QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QWidget

from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.messages import CancelledError, InputError
from explorer.ui.clock import Clock
from explorer.ui.files.workspace import Workspace
from explorer.ui.lessons import clicker
from explorer.ui.live.panel import Context, Panel
from explorer.ui.live.player import Player
from explorer.ui.live.preferences import preferences
from explorer.ui.live.store import Store
from explorer.ui.shell.overlays import Blank, Notice
from explorer.ui.shell.presenting import ClickerKeys, MouseWatcher
from explorer.ui.shell.screens import Screens, other_screen, projector_for, put_on
from explorer.ui.style.fonts import NO_CHINESE_FONT, chinese_family, font
from explorer.ui.style.language import Language
from explorer.ui.style.look import Look
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.focus import remember_focus
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.values import replace

if TYPE_CHECKING:
    from explorer.ui.files.import_export import ImportExport
    from explorer.ui.lessons.console import Console

_APP_NAME = "Softmax Explorer"
# In a window's title, Qt shows this as a star while there is unsaved work.
_MODIFIED_MARK = "[*]"
# Every length in the app is given for a window of this size, and scaled to the real one.
_USUAL_SIZE = QSize(1280, 720)
_SMALLEST_SIZE = QSize(960, 560)
# Type keeps its full size down to this height, which is a laptop's screen less its bars.
_LEAST_FULL_SIZE_HEIGHT = 640
_SMALLEST_SCALE = 0.75
# The scale moves in tenths. A window that is short of the next tenth by this share of one still gets it.
_SCALE_STEPS = 10
_SCALE_LENIENCY = 0.35
# The contents are built for a new size once resizing has paused, and no menu or dialog is open.
_RESIZE_PAUSE_MS = 80
_RETRY_MS = 200
# A text that has found its height moves its neighbours, and they may move theirs.
_LAYOUT_PASSES = 3


def _scale_for(size: QSize) -> float:
    """How much larger than usual everything is drawn in a window of this size."""
    across = size.width() / _USUAL_SIZE.width()
    if size.height() >= _USUAL_SIZE.height():
        down = size.height() / _USUAL_SIZE.height()
    else:
        down = min(size.height() / _LEAST_FULL_SIZE_HEIGHT, 1)
    steps = int(min(across, down) * _SCALE_STEPS + _SCALE_LENIENCY)
    return max(steps / _SCALE_STEPS, _SMALLEST_SCALE)


def _with_drawer_closed(scene: Scene) -> Scene:
    return scene.having(scene.training.options, scene.run_options.opening(""))


class _Situation(NamedTuple):
    """Where the person is. A notice no longer applies once this has changed."""

    page: str
    position: int
    is_solved: bool


class Frame(StyledWindow):
    """The base of the main window. It holds all that outlives the window's contents, such as the store.

    The contents are built anew whenever the look changes: the language, the theme, the size or presenting.
    `Window` says what those contents are, and adds the keys and the menus.
    """

    def __init__(self, document: Document, language: str, clock: Clock) -> None:
        super().__init__()
        self.store = Store(document, clock, self)
        self.player = Player(self.store)
        self.language = Language(language)
        self.presenting = False
        self._read_preferences()
        self.workspace = Workspace(self, self.player)

        self.notice = Notice(self, clock)
        self.blank = Blank(self, "blank")
        self._situation = self._present_situation()
        self.console: Console | None = None
        self._lecture_started = clock.now()
        self.clicker_keys = ClickerKeys(self, self.store.requested.emit)
        self._mouse = MouseWatcher(self, clock, self._show_or_hide_buttons)
        self._screens = Screens(self, clock, self._follow_screens)

        # It translates Qt's own words, such as those in a file dialog.
        self._qt_translator = QTranslator(self)
        self._resize_timer = clock.timer(self, self._follow_size)
        self.player.changed.connect(self._refresh)
        self.store.noticed.connect(self.notice.tell)
        self.store.notice_withdrawn.connect(self.notice.hide)
        self.setMinimumSize(_SMALLEST_SIZE)
        self.resize(_USUAL_SIZE)
        self._rebuild()

    @cached_property
    def files(self) -> "ImportExport":
        """What imports tables and exports figures.

        It is loaded when first needed, to keep the launch quick.
        """
        from explorer.ui.files.import_export import ImportExport

        return ImportExport(self, self.player, self.workspace)

    def build_contents(self, context: Context) -> Panel:
        """Make all that the window shows."""
        raise NotImplementedError

    def give_keys(self, window: QWidget) -> None:
        """Make the commands' shortcuts work in a window: this one, or the lecturer's console."""
        raise NotImplementedError

    @property
    def context(self) -> Context:
        """What a panel or a dialog of this window is built with."""
        return Context(self.player, self.look)

    # What commands do

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something that may be refused, and if it is, say why. During a wait, nothing is done."""
        if self.is_waiting:
            return
        try:
            action()
        except CancelledError:
            pass
        except InputError as error:
            self.store.notify(error.message)

    def finish_typing(self) -> None:
        """Take any half-typed value, as leaving its field would."""
        focused = self.focusWidget()
        if isinstance(focused, Field):
            focused.commit()

    def escape(self) -> None:
        """Do what Esc does: hide any notice, and close one more thing, the topmost."""
        scene = self.store.scene
        had_notice = self.notice.isVisible()
        self.notice.hide()
        if self.blank.isVisible():
            self.blank.hide()
        elif scene.enlarged:
            self.store.show(replace(scene, enlarged=""))
        elif scene.topic.trainings and scene.run_options.drawer and scene.cards is None:
            self.store.edit(_with_drawer_closed)
        elif self.store.document.interrupted:
            clicker.resume(self.player)
        elif self.presenting and not had_notice:
            self.present(False)

    def edit_lesson(self, editing: bool) -> None:
        """Open or close the editor. Either ends presenting."""
        if self.presenting:
            self.present(False)
        self.setFocus()
        self._set_editing(editing)

    def _set_editing(self, editing: bool) -> None:
        if editing != self.store.editing:
            # Whatever is in motion belongs to the scene that is about to leave the screen.
            clicker.finish(self.player)
            self.store.set_editing(editing)

    # Presenting

    @property
    def presents_a_slide(self) -> bool:
        return self.presenting and self.store.document.is_on_a_slide

    def present(self, on: bool, screen: QScreen | None = None) -> None:
        """Begin or end presenting, which fills a screen with larger type.

        With two screens, a lesson goes to the projector, or to `screen`, and its notes go to the other one.
        """
        if on and not self.presenting:
            self._lecture_started = self.store.clock.now()
        self.presenting = on
        self._set_editing(False)
        self.clicker_keys.set_presenting(on)
        self._close_console()
        has_lesson = bool(self.store.document.scenes)
        if on:
            projector = screen or (projector_for(self) if has_lesson else self.screen())
            self._screens.fill(projector)
            if has_lesson and (lecturers_screen := other_screen(projector)):
                self.open_console(lecturers_screen)
        else:
            self._screens.go_home()
        self._mouse.watch(on)
        self._rebuild()

    def _follow_screens(self, new_screen: QScreen | None) -> None:
        """Go on presenting with the screens that there are now. A new one is taken for the projector."""
        self.present(True, new_screen if self.store.document.scenes else None)

    def _show_or_hide_buttons(self) -> None:
        """Keep the buttons and the pointer off a presented slide, unless the mouse is in use."""
        hides = self.presents_a_slide and not self._mouse.is_in_use
        if hides != self.hides_buttons:
            self.hides_buttons = hides
            self.setCursor(Qt.CursorShape.BlankCursor if hides else Qt.CursorShape.ArrowCursor)
            self.update()

    def swap_screens(self) -> None:
        """Exchange the screens of the presentation and of the lecturer's console."""
        if self.presenting and (other := other_screen(self.screen())):
            self.present(True, other)

    def open_console(self, screen: QScreen | None = None) -> None:
        """Open the lecturer's console anew, on this screen or else on the window's."""
        # It sets Markdown and formulas, which the launch does not wait for.
        from explorer.ui.lessons.console import Console

        self._close_console()
        context = Context(self.player, Look(self.language, self.dark))
        self.console = Console(self, context, self._lecture_started)
        self.give_keys(self.console)
        ClickerKeys(self.console, self.store.requested.emit).set_presenting(True)
        self.console.refresh()
        put_on(self.console, screen or self.screen(), Qt.WindowState.WindowNoState)

    def _close_console(self) -> None:
        if self.console:
            self.console.hide()
            self.console.deleteLater()
            self.console = None

    def toggle_blank(self) -> None:
        if self.blank.isVisible():
            self.blank.hide()
        else:
            self.blank.appear(self.rect())

    # Preferences

    def _read_preferences(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark = bool(preferences().value("dark", system_is_dark, bool))
        self.player.glides = bool(preferences().value("motion", True, bool))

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
        """Tell the person if no font can show the window's language."""
        if self.language.code == "zh" and not chinese_family():
            self.store.notify(NO_CHINESE_FONT)

    # Building and drawing the contents

    def _wanted_look(self) -> Look:
        return Look(self.language, self.dark, _scale_for(self.size()), self.presenting)

    def _follow_size(self) -> None:
        if self._wanted_look() == self.look:
            return
        if QApplication.activePopupWidget() or QApplication.activeModalWidget():
            # What is chosen there goes to a widget that a rebuild would delete.
            self._resize_timer.start(_RETRY_MS)
        else:
            self._rebuild()

    def _rebuild(self) -> None:
        """Replace the contents with new ones in the present look, and carry the focus over."""
        restore_focus = remember_focus(self.centralWidget() or self)
        self.look = self._wanted_look()
        self._apply_look_to_qt()
        self._shows_editor = self.store.editing
        self.contents = self.build_contents(self.context)
        self.contents.refresh()
        self.setCentralWidget(self.contents)
        # The notice and the blank screen stay on top.
        self.contents.lower()
        self.contents.show()
        self._refresh()
        restore_focus(self.contents)

    def _apply_look_to_qt(self) -> None:
        """Give the look to the whole application, for the menus and file dialogs that Qt paints itself."""
        QApplication.setPalette(self.look.palette())
        for kind in ("QCheckBox", "QRadioButton"):
            QApplication.setPalette(self.look.tick_box_palette(), kind)  # type: ignore[arg-type]
        QApplication.setFont(font(self.look.control))
        QCoreApplication.removeTranslator(self._qt_translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if self._qt_translator.load(f"qtbase_{QLocale(self.language.code).name()}", folder):
            QCoreApplication.installTranslator(self._qt_translator)

    def _present_situation(self) -> _Situation:
        document = self.store.document
        return _Situation(document.scene.page, document.position, document.is_solved)

    def _refresh(self) -> None:
        """Bring all that is shown up to date with the store."""
        if self._shows_editor != self.store.editing:
            # The editor has opened or closed. It also closes when its last scene is deleted.
            self._rebuild()
        situation = self._present_situation()
        if situation != self._situation:
            self._situation = situation
            self.notice.hide()
        self.contents.refresh()
        self._show_or_hide_buttons()
        # Settle the layout now, or a frame could be painted with things in their old places.
        for _ in range(_LAYOUT_PASSES):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self.console and self.console.isVisible():
            self.console.refresh()
        self._refresh_title()
        self.workspace.note_change()

    def _refresh_title(self) -> None:
        """Name the open file or lesson in the title bar, and mark it if it has unsaved work."""
        path = self.workspace.source
        name = self.look.say(path.name if path else self.store.document.lesson.title)
        if name:
            self.setWindowTitle(f"{name.replace(_MODIFIED_MARK, '')}{_MODIFIED_MARK} – {_APP_NAME}")
        else:
            self.setWindowTitle(_APP_NAME + _MODIFIED_MARK)
        if self.store.before_drag is not None and self.isWindowModified():
            # A drag that comes back to the saved numbers is found out when it ends.
            return
        modified = self.workspace.modified
        if modified != self.isWindowModified():
            self.setWindowModified(modified)

    # Qt's events

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank.setGeometry(self.rect())
        self._resize_timer.start(_RESIZE_PAUSE_MS)

    def changeEvent(self, event: QEvent) -> None:
        """End presenting when the window has left full screen by one of the system's own ways."""
        if not isinstance(event, QWindowStateChangeEvent) or self._screens.are_settling:
            return
        was_full_screen = event.oldState() & Qt.WindowState.WindowFullScreen
        if was_full_screen and self.presenting and not self.isFullScreen():
            self.present(False)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        event.setAccepted(not self.is_waiting and self.workspace.may_discard())
        if event.isAccepted():
            self.player.close()
            self.workspace.close()
            self._close_console()
