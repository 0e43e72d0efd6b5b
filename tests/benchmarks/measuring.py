"""What the benchmarks share. Importing it limits BLAS to one thread and keeps the user's own settings out."""

import compileall
import gc
import os
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_scratch = tempfile.TemporaryDirectory()
os.environ.update(OPENBLAS_NUM_THREADS="1", XDG_DATA_HOME=_scratch.name, XDG_CONFIG_HOME=_scratch.name)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.path.insert(0, str(ROOT))
# As an install does. Otherwise the first visit to a page would time Python's compiler.
compileall.compile_dir(ROOT / "explorer", quiet=1)


def fastest(action, repeats=5):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return min(times)


def report(what, figure):
    print(f"{what:<72}{figure}", flush=True)


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def run_events(seconds, until=lambda: False):
    from PySide6.QtCore import QEventLoop, QTimer

    loop, end = QEventLoop(), time.perf_counter() + seconds
    while not until() and (left := end - time.perf_counter()) > 0:
        QTimer.singleShot(round(1000 * min(left, 0.25)), loop.quit)
        loop.exec()


@cache
def start_application():
    """Start Qt as the app does, once."""
    from PySide6.QtWidgets import QApplication

    application = QApplication.instance() or QApplication([])
    application.setStyle("Fusion")
    gc.freeze()
    return application


def open_window(scene, size=(1280, 720)):
    from explorer.lessons.document import Document
    from explorer.ui.shell.window import Window

    start_application()
    window = Window(Document(scene))
    window.resize(*size)
    window.show()
    run_events(0.5)
    return window
