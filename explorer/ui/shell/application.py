"""Starting Qt, with a window or without one."""

import os
import signal
import sys
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QSize,
    Qt,
    QThread,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from explorer.data.dataset import Dataset
from explorer.data.logits.labelled import LogitsReading
from explorer.lessons.document import Document
from explorer.lessons.library import opening_scene, with_dataset
from explorer.lessons.scene import Scene
from explorer.messages import Message
from explorer.text import LANGUAGES
from explorer.ui.clock import Clock
from explorer.ui.files.autosave import abandoned
from explorer.ui.files.shelf import take_notice_of_new_points
from explorer.ui.files.waiting import Wait
from explorer.ui.live.preferences import preferences
from explorer.ui.shell.window import Window
from explorer.ui.style.fonts import NO_CHINESE_FONT, chinese_family
from explorer.ui.style.language import Language, system_language
from explorer.values import Record

_NO_DISPLAY = "There is no display to open a window on. The commands train and render need none"
_NO_PLATFORM = "Qt cannot open a window. Check the display, and the system libraries in docs/installing.md"
# Windows opened by `show` inside someone else's event loop, which nothing else keeps alive.
_open_windows: list[Window] = []
# On Linux, one of these variables says where windows are shown.
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_FAILURE_STATUS = 2
_TITLE_BAR_HEIGHT = 40
_LONGEST_BOX_TEXT = 1000


class NoDisplayError(RuntimeError):
    """A window was asked for on a machine that has no display."""


class Application(QApplication):
    """Qt's application, which also passes on the files that the system asks it to open.

    macOS hands over a double-clicked file as an event, perhaps before there is a window to open it in.
    """

    file_opened = Signal(object)
    # Until there is a window, the latest file waits here. Events can come before `__init__` has returned.
    _has_window = False
    _waiting_file: Path | None = None

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        if self._has_window:
            self.file_opened.emit(Path(event.file()))
        else:
            self._waiting_file = Path(event.file())
        return True

    def deliver_files(self) -> None:
        """Announce the file that has been waiting, if any, and from now on each file as it comes."""
        path = self._waiting_file
        self._waiting_file = None
        self._has_window = True
        if path is not None:
            self.file_opened.emit(path)


def _application(needs_display: bool) -> QApplication:
    """The running Qt application, which is started first if there is none."""
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running
    arguments = ["softmax-explorer"]
    if sys.platform == "linux":
        if not needs_display:
            arguments += ["-platform", "offscreen"]
        elif not any(os.environ.get(name) for name in _DISPLAY_VARIABLES):
            raise NoDisplayError(_NO_DISPLAY)
    qInstallMessageHandler(_exit_instead_of_aborting)
    application = Application(arguments)
    qInstallMessageHandler(None)
    application.setStyle("Fusion")
    # Otherwise Tab skips the buttons on macOS.
    application.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    return application


def _exit_instead_of_aborting(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
    """End the program with a plain message, where Qt would abort it because it cannot start."""
    if kind == QtMsgType.QtFatalMsg:
        print(f"softmax-explorer: {_NO_PLATFORM}", file=sys.stderr, flush=True)
        os._exit(_FAILURE_STATUS)


def _preferred_language() -> str:
    """The code of the language that the person chose last, or else of the system's."""
    chosen = str(preferences().value("language", ""))
    return chosen if chosen in LANGUAGES else system_language()


def _show_within_screen(window: Window) -> None:
    """Show a window, maximised if it would not fit on its screen."""
    with_title_bar = window.size() + QSize(0, _TITLE_BAR_HEIGHT)
    if with_title_bar.boundedTo(window.screen().availableSize()) != with_title_bar:
        window.setWindowState(window.windowState() | Qt.WindowState.WindowMaximized)
    window.show()


def report_exceptions_in(window: Window) -> None:
    """From now on, tell of any uncaught error in this window, and go on. A lecture cannot restart."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(kind, error, trace)
        window.player.close()
        window.store.notify(
            Message("Something went wrong, but your work is still here: {cause}", cause=repr(error))
        )

    sys.excepthook = report


class Launch(Record, frozen=True):
    """What the command line asks the window to show."""

    document: Document
    # The lesson's file, or the name of the built-in lesson, that the document was read from.
    source: Path | str | None = None
    # A table to import.
    table: Path | None = None
    # A model's logits to show.
    logits: LogitsReading | None = None
    language: str | None = None
    present: bool = False
    # Whether the command line named nothing to show.
    is_plain: bool = False
    # Whether a lesson opens where it was left. It does not if a page, a view or an example was named.
    at_place: bool = True


def open_window(launch: Launch, clock: Clock | None = None) -> Window:
    """Make the window that a launch asks for, and show it."""
    window = Window(launch.document, launch.language or _preferred_language(), clock)
    if launch.source:
        window.attempt(partial(window.workspace.begin_with, launch.source, launch.at_place))
    if launch.present:
        window.present(True)
    if offer := _opening_offer(launch):
        window.offer(offer)
    _show_within_screen(window)
    window.check_fonts()
    if launch.is_plain:
        window.attempt(window.workspace.recover)
    if launch.table:
        window.attempt(partial(window.files.import_table, launch.table, unasked=True))
    if launch.logits:
        window.files.use_logits(launch.logits)
    return window


def _opening_offer(launch: Launch) -> str | None:
    """The command that a line above the page offers at launch, if any."""
    if not launch.is_plain:
        # The line shows only if there is work to recover.
        return "recover"
    if abandoned():
        # A plain launch recovers that work by itself.
        return None
    if take_notice_of_new_points():
        return "points-back"
    if preferences().value("offer-course", True, bool):
        return "course"
    return None


def run_window(launch: Launch) -> int:
    """Open the window and run until it is closed. Returns the program's exit status."""
    application = _application(needs_display=True)
    window = open_window(launch)
    report_exceptions_in(window)
    if isinstance(application, Application):
        application.file_opened.connect(window.open_file, Qt.ConnectionType.QueuedConnection)
        application.deliver_files()
    # Python cannot see Ctrl+C while Qt waits for events. The autosave covers what it interrupts.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application.exec()


def tell_in_a_box(message: Message) -> None:
    """Show an error in a message box, for a program that was started by a click and has no console."""
    with suppress(NoDisplayError):
        _application(needs_display=True)
        text = Language(_preferred_language()).say(message)
        box = QMessageBox(QMessageBox.Icon.Warning, "Softmax Explorer", text[:_LONGEST_BOX_TEXT])
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()


def _ipython_runs_qt() -> bool:
    """Whether IPython runs Qt's events between one cell and the next, as it does after %gui qt."""
    if "IPython" not in sys.modules:
        return False
    shell = sys.modules["IPython"].get_ipython()
    return str(getattr(shell, "active_eventloop", "")).startswith("qt")


def show_dataset(dataset: Dataset) -> None:
    """Open a window on a data set. This waits for it to close, unless an event loop is running already."""
    _show_from_python(with_dataset(opening_scene(), dataset))


def show_labelled_logits(reading: LogitsReading) -> None:
    """Open a window on a model's logits, as `show_dataset` does on points."""
    _show_from_python(opening_scene().showing("loss", "confidence"), reading)


def _show_from_python(scene: Scene, logits: LogitsReading | None = None) -> None:
    application = _application(needs_display=True)
    window = Window(Document(scene), _preferred_language())
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _open_windows.append(window)
    window.destroyed.connect(lambda: _open_windows.remove(window))
    _show_within_screen(window)
    if logits:
        window.files.use_logits(logits)
    if QThread.currentThread().loopLevel() == 0 and not _ipython_runs_qt():
        application.exec()


def render_file(document: Document, path: Path, language: str | None, whole_lesson: bool = False) -> None:
    """Save the scene as a figure, or the whole lesson as PDF slides, without opening a window."""
    from explorer.ui.files.deck import DeckOptions, save_deck
    from explorer.ui.files.figures import Figure, save_figure

    _application(needs_display=False)
    words = Language(language or system_language())
    if whole_lesson and document.scenes:
        save_deck(path, document, words, DeckOptions(), Wait())
    else:
        save_figure(path, Figure(document, words))
    if words.code == "zh" and not chinese_family():
        print(NO_CHINESE_FONT, file=sys.stderr)
