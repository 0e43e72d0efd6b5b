"""The shelf: work that the app has set aside without asking, in its own folder."""

import zlib
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QDir, QObject, QStandardPaths

from explorer.data.tables.cells import read_limited
from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX, to_bytes
from explorer.lessons.unsaved import loses_points, scenes_with_work
from explorer.messages import InputError, Message
from explorer.ui.files.writing import write_atomically
from explorer.ui.live.jobs import Worker
from explorer.ui.live.preferences import preferences
from explorer.ui.live.store import Store

# Of each kind of work, so many files are kept. The oldest go first.
_MOST_KEPT = 20
_POINTS = "points"
_TYPED = "typed"
_EDITION = "edition"


def data_folder() -> Path:
    location = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(location) / "softmax-explorer"


def previous_work() -> Path:
    """The file of the last work that had no file or lesson of its own, and was closed unsaved."""
    return data_folder() / f"previous{SUFFIX}"


def shelved_points() -> list[Path]:
    """The files of points that were set aside, the newest first."""
    return _newest_first(_POINTS)


def shelved_work() -> list[Path]:
    """The files of earlier work with a person's own names, prompts or logits, the newest first."""
    return _newest_first(_TYPED)


def earlier_editions() -> list[Path]:
    """The files of work on scenes that a built-in lesson no longer has. They are kept for good."""
    return _newest_first(_EDITION)


def keep_edition(path: Path) -> bool:
    """Keep a copy of a file of work on a built-in lesson. Returns whether it was not kept already."""
    content = read_limited(path)
    copy = data_folder() / f"{_EDITION}-{path.stem}-{zlib.crc32(content):08x}{SUFFIX}"
    if copy.exists():
        return False
    write_atomically(copy, content)
    return True


def _newest_first(kind: str) -> list[Path]:
    return sorted(data_folder().glob(f"{kind}-*{SUFFIX}"), reverse=True)


def count_of_points(path: Path) -> str:
    """How many points a shelved file holds, as its name says."""
    return path.stem.rpartition("-")[2]


def take_notice_of_new_points() -> bool:
    """Whether points have been set aside since this was last asked."""
    newest = next((path.name for path in shelved_points()), "")
    if newest == preferences().value("newest-points", ""):
        return False
    preferences().setValue("newest-points", newest)
    return bool(newest)


def keep(document: Document, path: Path) -> None:
    QDir().mkpath(str(path.parent))
    write_atomically(path, to_bytes(document))


def keep_own_data(document: Document) -> None:
    """Put a document on the shelf for the sake of its points, or else of its logits."""
    scenes = scenes_with_work(document.as_saved())
    experiments = [each for scene in scenes for each in scene.own_experiments()]
    count = sum(len(experiment.current_data) for experiment in experiments)
    if experiments:
        _keep_among(_POINTS, document, f"-{count}")
    else:
        _keep_among(_TYPED, document)


def keep_words(document: Document) -> None:
    """Put a document on the shelf for the sake of what was typed in it."""
    _keep_among(_TYPED, document)


def _keep_among(kind: str, document: Document, ending: str = "") -> None:
    path = data_folder() / f"{kind}-{datetime.now():%Y%m%d-%H%M%S-%f}{ending}{SUFFIX}"
    keep(document, path)
    # The new file stays even if a clock that was wrong has given the others later names.
    others = [other for other in _newest_first(kind) if other != path]
    for oldest in others[_MOST_KEPT - 1 :]:
        with suppress(OSError):
            oldest.unlink()


def rename_as_unreadable(path: Path) -> Path:
    """Rename a file of the app's that cannot be read, so that nothing is written over it.

    Returns its name.
    """
    aside = path.with_suffix(".unreadable")
    if aside.exists():
        aside = path.with_suffix(f".{datetime.now():%Y%m%d-%H%M%S-%f}.unreadable")
    try:
        return path.replace(aside)
    except OSError as error:
        raise InputError("Cannot write {path}: {cause}", path=aside, cause=error.strerror) from error


class Shelf(QObject):
    """Keeps the points and logits that an edit takes away. Undo has them only until the window closes."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._worker = Worker(self)
        self._waiting: list[Document] = []
        store.displaced.connect(self._put)

    def _put(self, document: Document) -> None:
        self._waiting.append(document)
        self._worker.start(self._write, self._report)
        if loses_points(document, self._store.document):
            notice = Message("Your points were set aside. Undo or File › Open recent brings them back.")
        else:
            notice = Message("Your logits were set aside. Undo or File › Open recent brings them back.")
        self._store.notify(notice)

    def _write(self) -> None:
        while self._waiting:
            keep_own_data(self._waiting[0])
            del self._waiting[0]

    def _report(self, outcome: Future[None]) -> None:
        error = outcome.exception()
        if isinstance(error, InputError):
            self._store.notify(Message("Autosave failed. {cause}", cause=error.message))

    def close(self) -> None:
        self._worker.close(wait=True)

    def is_safe(self) -> bool:
        """Whether all that was set aside is on the disk."""
        self._worker.wait()
        return not self._waiting
