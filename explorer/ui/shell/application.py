"""Starting Qt, with a window or without one."""

import gc
import os
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QSize, Qt, QThread, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from explorer.data.dataset import Dataset
from explorer.lessons.document import Document
from explorer.lessons.library import opening_scene, with_dataset
from explorer.messages import Message
from explorer.text import LANGUAGES
from explorer.ui.files.deck import DeckOptions, save_deck
from explorer.ui.files.figures import save_figure
from explorer.ui.files.table_request import Request
from explorer.ui.live.preferences import preferences
from explorer.ui.shell.window import Window
from explorer.ui.style.language import Language, system_language

_NO_DISPLAY = "There is no display to open a window on. The commands train and render need none"
_NO_PLATFORM = "Qt cannot open a window. Check the display, and the system libraries that the README lists"
# Windows opened by `show` inside someone else's event loop, which nothing else keeps alive.
_open_windows: list[Window] = []


class NoDisplayError(RuntimeError):
    pass


def _application(needs_display: bool) -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    arguments = ["softmax-explorer"]
    if sys.platform == "linux" and not needs_display:
        arguments += ["-platform", "offscreen"]
    elif sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise NoDisplayError(_NO_DISPLAY)
    qInstallMessageHandler(_exit_instead_of_aborting)
    application = QApplication(arguments)
    qInstallMessageHandler(None)
    application.setStyle("Fusion")
    return application


def _exit_instead_of_aborting(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        print(f"softmax-explorer: {_NO_PLATFORM}", file=sys.stderr, flush=True)
        os._exit(2)


def _preferred_language() -> str:
    chosen = str(preferences().value("language", ""))
    return chosen if chosen in LANGUAGES else system_language()


def _show_within_screen(window: Window) -> None:
    with_title_bar = window.size() + QSize(0, 40)
    if with_title_bar.boundedTo(window.screen().availableSize()) != with_title_bar:
        window.setWindowState(window.windowState() | Qt.WindowState.WindowMaximized)
    window.show()


def report_exceptions_in(window: Window) -> None:
    """A lecture cannot restart, so a bug gets a message and the window goes on."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(kind, error, trace)
        window.player.close()
        window.store.notify(
            Message("Something went wrong, but your work is still here: {cause}", cause=repr(error))
        )

    sys.excepthook = report


def run_window(
    document: Document,
    path: Path | None,
    table: Path | None,
    language: str | None,
    present: bool,
    recover: bool,
    resume_course: bool,
) -> int:
    application = _application(needs_display=True)
    # Otherwise each full collection walks every imported module, and drops several frames.
    gc.freeze()
    window = Window(document, path, language or _preferred_language())
    report_exceptions_in(window)
    # Python cannot see Ctrl+C while Qt waits for events. The autosave covers what it interrupts.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if resume_course:
        window.workspace.open_the_course()
    if present:
        window.present(True)
    window.offer_the_course(recover and bool(preferences().value("offer-course", True, bool)))
    _show_within_screen(window)
    if recover:
        window.workspace.recover()
    if table:
        window.files.preview(Request(table), unasked=True)
    return application.exec()


def _ipython_runs_qt() -> bool:
    """After %gui qt, it runs Qt's events between one cell and the next."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return str(getattr(shell, "active_eventloop", "")).startswith("qt")


def show_dataset(dataset: Dataset) -> None:
    application = _application(needs_display=True)
    window = Window(Document(with_dataset(opening_scene(), dataset)), None, _preferred_language())
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _open_windows.append(window)
    window.destroyed.connect(lambda: _open_windows.remove(window))
    _show_within_screen(window)
    if QThread.currentThread().loopLevel() == 0 and not _ipython_runs_qt():
        application.exec()


def render_file(document: Document, path: Path, language: str | None, whole_lesson: bool = False) -> None:
    _application(needs_display=False)
    if whole_lesson and document.scenes:
        save_deck(path, document, Language(language or system_language()), DeckOptions())
    else:
        save_figure(path, document, Language(language or system_language()))
