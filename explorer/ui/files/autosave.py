"""A copy of unsaved work that outlives a crash. Each running window has its own, under a lock."""

import uuid
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile, QObject

from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX
from explorer.messages import InputError, Message
from explorer.ui.files.origin import Origin
from explorer.ui.files.shelf import data_folder, keep
from explorer.ui.files.writing import write_atomically
from explorer.ui.live.jobs import Worker
from explorer.ui.live.store import Store


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    # Stale only once its process has gone, however long the lecture.
    lock.setStaleLockTime(0)
    return lock


def abandoned() -> Path | None:
    """The newest copy whose window is no longer running."""
    with suppress(OSError):
        for path in sorted(data_folder().glob(f"autosave-*{SUFFIX}"), key=lambda path: -path.stat().st_mtime):
            if (lock := _lock_for(path)).tryLock(0):
                lock.unlock()
                return path
    return None


def origin_of(copy: Path) -> Origin | None:
    with suppress(OSError, ValueError, TypeError):
        return Origin.read(copy.with_suffix(".origin").read_bytes())
    return None


def _remove(copy: Path) -> None:
    for path in (copy, copy.with_suffix(".origin")):
        with suppress(OSError):
            path.unlink()


class Autosave(QObject):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store, self._worker, self._warned = store, Worker(self), False
        self.path = data_folder() / f"autosave-{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_for(self.path)

    def adopt(self, copy: Path) -> None:
        self.finish()
        _remove(self.path)
        self._lock.unlock()
        self.path, self._lock = copy, _lock_for(copy)
        self._lock.tryLock(0)

    def write(self, document: Document, origin: Origin | None) -> None:
        QDir().mkpath(str(self.path.parent))
        if not self._lock.isLocked():
            self._lock.tryLock(0)

        def write_both() -> None:
            keep(document, self.path)
            write_atomically(self.path.with_suffix(".origin"), origin.written() if origin else b"")

        self._worker.start(write_both, self._report)

    def write_to(self, document: Document, path: Path) -> None:
        self._worker.start(lambda: keep(document, path), self._report)

    def finish(self) -> None:
        """So that an older copy cannot land on top of a newer one."""
        self._worker.wait()

    def clear(self) -> None:
        self._worker.start(lambda: _remove(self.path), lambda _: None)

    def close(self) -> None:
        self._worker.close(wait=True)
        _remove(self.path)
        self._lock.unlock()

    def _report(self, outcome: Future[None]) -> None:
        try:
            outcome.result()
        except InputError as error:
            if not self._warned:
                self._store.notify(Message("Autosave failed. {cause}", cause=error.message))
            self._warned = True
