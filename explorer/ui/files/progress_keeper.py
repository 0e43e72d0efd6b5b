"""Keeping the open lesson's progress as the student goes, off the window's thread."""

from concurrent.futures import Future

from PySide6.QtCore import QObject

from explorer.lessons.document import Document
from explorer.lessons.progress import Progress
from explorer.messages import InputError, Message
from explorer.ui.files.progress_store import ProgressStore
from explorer.ui.live.jobs import Worker
from explorer.ui.live.store import Store
from explorer.values import replace


class ProgressKeeper(QObject):
    """Writes the open document's progress to its stores, and takes in what other windows wrote there.

    A built-in lesson has a store under its name, and a file has two of its own. All of them stay up to date.
    """

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._worker = Worker(self)
        self.progress_stores: list[ProgressStore] = []
        self._written: Document | None = None
        self._has_failed = False

    @property
    def is_behind(self) -> bool:
        """Whether the document has changed since it was last written."""
        return bool(self.progress_stores) and self._store.document is not self._written

    def follow(self, progress_stores: list[ProgressStore]) -> None:
        """Keep the open document's progress in these stores from now on."""
        self._worker.wait()
        self._worker.forget()
        self.progress_stores = progress_stores
        self._written = None
        self._tell_problems()

    def write_soon(self) -> None:
        if self.is_behind:
            document = self._placed()
            self._worker.start(lambda: self._write(document), self._take_in)

    def write_now(self) -> bool:
        """Write before returning. Returns whether the progress is safe on the disk."""
        self._worker.wait()
        try:
            self._write(self._placed())
        except InputError:
            return False
        return True

    def close(self) -> None:
        self._worker.close(wait=True)

    def _placed(self) -> Document:
        """The document, with the present place noted in its progress if the student has moved."""
        document = self._store.document
        scene = document.as_saved().scene
        place = document.progress.place
        has_moved = place is None or (place.scene, place.clicks) != (scene.id, scene.script.done)
        if self.progress_stores and has_moved:
            document = replace(document, progress=document.progress.at_place(scene.id, scene.script.done))
            self._store.set_quietly(document)
        self._written = self._store.document
        return document

    def _write(self, document: Document) -> Progress:
        kept = Progress()
        for progress_store in self.progress_stores:
            kept = kept.merged_with(progress_store.keep(document))
        return kept

    def _take_in(self, outcome: Future[Progress]) -> None:
        try:
            kept = outcome.result()
        except InputError as error:
            if not self._has_failed:
                self._store.notify(Message("Your progress could not be kept. {cause}", cause=error.message))
            self._has_failed = True
            return
        self._has_failed = False
        self._tell_problems()
        # Another window's place is kept for the next launch, but does not move this window.
        self._store.merge_progress(replace(kept, place=None))

    def _tell_problems(self) -> None:
        for progress_store in self.progress_stores:
            while progress_store.problems:
                self._store.notify(progress_store.problems.pop())
