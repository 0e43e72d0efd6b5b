"""A copy of unsaved work that outlives a crash. Each running window has its own, under a lock."""

import uuid
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject, QSysInfo

from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX
from explorer.messages import InputError, Message
from explorer.ui.files import shelf
from explorer.ui.files.origin import Origin
from explorer.ui.files.writing import write_atomically
from explorer.ui.live.jobs import Worker
from explorer.ui.live.store import Store


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    # It is stale only once its process has gone, however long the lecture.
    lock.setStaleLockTime(0)
    return lock


def _is_from_another_computer(copy: Path) -> bool:
    """Whether the copy is locked by another computer that shares this home folder.

    Nothing here can tell whether that window still runs. A person sits at one computer at a time, so the
    work is offered to them.
    """
    try:
        # Qt writes the process's id, the program's name and the computer's name, a line each.
        lines = copy.with_suffix(".lock").read_text("utf-8", "replace").splitlines()
    except OSError:
        return False
    return len(lines) > 2 and lines[2] != QSysInfo.machineHostName()


def _is_abandoned(copy: Path) -> bool:
    lock = _lock_for(copy)
    if not lock.tryLock(0):
        return _is_from_another_computer(copy)
    lock.unlock()
    return True


def abandoned() -> Path | None:
    """The newest autosave that no window on this computer is using."""
    try:
        copies = shelf.data_folder().glob(f"autosave-*{SUFFIX}")
        newest_first = sorted(copies, key=lambda path: path.stat().st_mtime, reverse=True)
    except OSError:
        return None
    return next(filter(_is_abandoned, newest_first), None)


def origin_of(copy: Path) -> Origin | None:
    """The file that an autosave's work came from, if it came from one."""
    with suppress(OSError, ValueError, TypeError):
        return Origin.read(copy.with_suffix(".origin").read_bytes())
    return None


def _remove(copy: Path, *suffixes: str) -> None:
    for suffix in (SUFFIX, ".origin", *suffixes):
        with suppress(OSError):
            copy.with_suffix(suffix).unlink()


class Autosave(QObject):
    """One window's autosave. It is written off the window's thread."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._worker = Worker(self)
        self._has_failed = False
        self.path = shelf.data_folder() / f"autosave-{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_for(self.path)

    def adopt(self, copy: Path, document: Document, origin: Origin | None) -> None:
        """Make an abandoned autosave this window's own. The old one goes only once the new one is written."""
        self._hold_the_lock()
        self._worker.wait()
        with suppress(InputError):
            if _is_from_another_computer(copy):
                # That window may be running after all, and this one may yet discard the work.
                shelf.keep_words(document)
            self._write(document, origin)
            _remove(copy, ".lock")

    def write(self, document: Document, origin: Origin | None) -> None:
        self._hold_the_lock()
        self._worker.start(lambda: self._write(document, origin), self._report)

    def clear(self) -> None:
        self._worker.start(lambda: _remove(self.path), lambda _: None)

    def close(self) -> None:
        self._worker.close(wait=True)
        _remove(self.path)
        self._lock.unlock()

    def _hold_the_lock(self) -> None:
        QDir().mkpath(str(self.path.parent))
        if not self.path.with_suffix(".lock").exists():
            # Either it was never taken, or a window on another computer has recovered this work.
            self._lock.unlock()
            self._lock.tryLock(0)

    def _write(self, document: Document, origin: Origin | None) -> None:
        shelf.keep(document, self.path)
        write_atomically(self.path.with_suffix(".origin"), origin.written() if origin else b"")

    def _report(self, outcome: Future[None]) -> None:
        """Tell of each new failure, but not of the same one every two seconds."""
        try:
            outcome.result()
        except InputError as error:
            if not self._has_failed:
                self._store.notify(Message("Autosave failed. {cause}", cause=error.message))
            self._has_failed = True
        else:
            self._has_failed = False
