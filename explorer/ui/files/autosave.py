"""A copy of unsaved work that outlives a crash. Each running window has its own, under a lock."""

import uuid
from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import QDir, QFile, QLockFile, QObject, QStandardPaths

from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX, to_bytes
from explorer.messages import InputError, Message
from explorer.ui.files.writing import write_atomically
from explorer.ui.live.jobs import Worker
from explorer.ui.live.store import Store


def data_folder() -> Path:
    return (
        Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation))
        / "softmax-explorer"
    )


def keep(document: Document, path: Path) -> None:
    QDir().mkpath(str(path.parent))
    write_atomically(path, to_bytes(document))


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    # Stale only once its process has gone, however long the lecture.
    lock.setStaleLockTime(0)
    return lock


class Autosave(QObject):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store, self._worker, self._warned = store, Worker(self), False
        self.path = data_folder() / f"autosave-{uuid.uuid4().hex}{SUFFIX}"
        self._lock = _lock_for(self.path)

    def adopt_abandoned(self) -> bool:
        """Take over the newest copy whose window is no longer running."""
        for path in sorted(data_folder().glob(f"autosave-*{SUFFIX}"), key=lambda path: -path.stat().st_mtime):
            lock = _lock_for(path)
            if lock.tryLock(0):
                self.path, self._lock = path, lock
                return True
        return False

    def write(self, document: Document, path: Path | None = None) -> None:
        QDir().mkpath(str(self.path.parent))
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        self._worker.start(lambda: keep(document, path or self.path), self._report)

    def finish(self) -> None:
        """So that an older copy cannot land on top of a newer one."""
        self._worker.wait()

    def clear(self) -> None:
        self._worker.start(lambda: QFile.remove(str(self.path)), lambda _: None)

    def close(self) -> None:
        self._worker.close(wait=True)
        QFile.remove(str(self.path))
        self._lock.unlock()

    def _report(self, outcome: Future[None]) -> None:
        try:
            outcome.result()
        except InputError as error:
            if not self._warned:
                self._store.notify(Message("Autosave failed. {cause}", cause=error.message))
            self._warned = True
