"""What the app keeps by itself: the recent files' names, and work that was set aside without a question."""

import os
from concurrent.futures import Future
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from PySide6.QtCore import QDir, QObject, QStandardPaths

from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX, to_bytes
from explorer.messages import InputError, Message
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.ui.files.writing import write_atomically
from explorer.ui.live.jobs import Worker
from explorer.ui.live.preferences import preferences
from explorer.ui.live.store import Store
from explorer.values import replace

_RECENT, _SHELVED = 8, 20
# Marks a name that Qt's settings could not hold, since it is not UTF-8.
_ESCAPED = "bytes:"


def data_folder() -> Path:
    location = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(location) / "softmax-explorer"


def previous_work() -> Path:
    return data_folder() / f"previous{SUFFIX}"


def course_progress() -> Path:
    return data_folder() / f"course{SUFFIX}"


def shelved() -> list[Path]:
    """The newest first."""
    return sorted(data_folder().glob(f"points-*{SUFFIX}"), reverse=True)


def points_on_the_shelf(path: Path) -> str:
    """How many, by its name."""
    return path.stem.rpartition("-")[2]


def has_new_points() -> bool:
    """True once for each time that some were set aside."""
    newest, known = next((path.name for path in shelved()), ""), preferences().value("newest-points", "")
    if newest != known:
        preferences().setValue("newest-points", newest)
    return bool(newest) and newest != known


def keep(document: Document, path: Path) -> None:
    QDir().mkpath(str(path.parent))
    write_atomically(path, to_bytes(document))


def recent_files() -> list[Path]:
    names = preferences().value("recent", [], list)
    return [
        Path(os.fsdecode(unquote_to_bytes(name[len(_ESCAPED) :])) if name.startswith(_ESCAPED) else name)
        for name in (map(str, names) if isinstance(names, list) else ())
    ]


def remember(path: Path) -> None:
    names = dict.fromkeys(str(each) for each in (path.resolve(), *recent_files()))
    stored = [name if name.isprintable() else _ESCAPED + quote(os.fsencode(name)) for name in names]
    preferences().setValue("recent", stored[:_RECENT])


class Shelf(QObject):
    """Undo ends with the window, so points that an edit displaces are kept here as well."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store, self._worker = store, Worker(self)
        self._waiting: dict[Path, Document] = {}
        store.displaced.connect(self._put)

    def _put(self, document: Document) -> None:
        scenes = (document.scene, *document.solutions.values())
        count = sum(len(scene[EXPERIMENT].current_data) for scene in scenes if scene.has_own_data)
        path = data_folder() / f"points-{datetime.now():%Y%m%d-%H%M%S-%f}-{count}{SUFFIX}"
        # As it is: an author's file would leave out the points of a trial answer.
        self._waiting[path] = replace(document, authored=False)
        self._worker.start(self._write, self._report)
        self._store.notify(
            Message("Your points were set aside. Undo or File › Open recent brings them back.")
        )

    def _write(self) -> None:
        for path in list(self._waiting):
            keep(self._waiting[path], path)
            del self._waiting[path]
        for path in shelved()[_SHELVED:]:
            with suppress(OSError):
                path.unlink()

    def _report(self, outcome: Future[None]) -> None:
        if isinstance(error := outcome.exception(), InputError):
            self._store.notify(Message("Autosave failed. {cause}", cause=error.message))

    def close(self) -> None:
        self._worker.close(wait=True)

    def is_safe(self) -> bool:
        """Whether all that was set aside is on the disk."""
        self._worker.wait()
        return not self._waiting
