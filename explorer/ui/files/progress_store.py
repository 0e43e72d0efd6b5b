"""Each lesson's progress, kept in the app's own folder as the student goes, without their asking."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from PySide6.QtCore import QDir, QLockFile

from explorer.data.tables.cells import read_limited
from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX
from explorer.lessons.fingerprint import Fingerprint
from explorer.lessons.lesson import Lesson
from explorer.lessons.library import open_lesson
from explorer.lessons.progress import Place, Progress
from explorer.lessons.resuming import holding, starts_alike, with_work
from explorer.lessons.scene import Scene
from explorer.lessons.unsaved import is_same_work, work_in
from explorer.messages import InputError, Message
from explorer.ui.files import shelf
from explorer.ui.files.writing import write_atomically
from explorer.values import Value, replace

_VERSION = 1
# Another copy of the app holds the lock for a moment. One that has held it for this long has died.
_LOCK_MS = 5000


class ProgressFile(Value, frozen=True, omit_defaults=True):
    """What is kept on the disk for one lesson."""

    version: int
    progress: Progress
    # Only where the progress is kept under a path: the lesson that was in that file.
    lesson: Fingerprint | None = None


def progress_path(source: Path | str) -> Path:
    """Where the progress is kept for a file's path, or under a name such as that of a built-in lesson."""
    if isinstance(source, Path):
        source = hashlib.sha256(os.fsencode(source.resolve())).hexdigest()[:20]
    return shelf.data_folder() / "progress" / f"{source}.json"


def work_path(name: str) -> Path:
    """Where the working copies of a built-in lesson are kept."""
    return shelf.data_folder() / f"{name}{SUFFIX}"


def has_begun(name: str) -> bool:
    """Whether the built-in lesson of this name has been opened before."""
    return progress_path(name).exists() or work_path(name).exists()


def forget_progress(path: Path) -> None:
    """Drop what is kept for a file, because another lesson has been written in its place."""
    with suppress(OSError):
        progress_path(path).unlink()


class ProgressStore:
    """One lesson's answers and place on the disk. Each write merges with what other windows have written.

    Its methods touch no widget, so a worker thread may call them.
    """

    def __init__(
        self, source: Path | str, in_the_file: Progress, fingerprint: Fingerprint | None = None
    ) -> None:
        self._path = progress_path(source)
        self._fingerprint = fingerprint
        # The answers that came with the file may be someone else's, so they are never kept here.
        self._in_the_file = in_the_file
        # What the person should be told about these files, such as that one could not be read.
        self.problems: list[Message] = []

    def resume(self, document: Document) -> Document:
        """The document with all that has been kept for its lesson."""
        return replace(document, progress=document.progress.merged_with(self._read()))

    def keep(self, document: Document) -> Progress:
        """Add the document's progress to what is kept. Returns all that is now kept."""
        with self._locked():
            return self._keep(document)

    def _keep(self, document: Document) -> Progress:
        merged = document.progress.without(self._in_the_file).merged_with(self._read())
        write_atomically(self._path, msgspec.json.encode(ProgressFile(_VERSION, merged, self._fingerprint)))
        return merged

    def _read(self) -> Progress:
        kept = self.read_file()
        if self._fingerprint and kept.lesson and not self._fingerprint.is_a_version_of(kept.lesson):
            # That lesson's progress is still kept under its content.
            return Progress()
        return kept.progress

    def read_file(self) -> ProgressFile:
        """What is on the disk, whichever lesson it is for. A file that cannot be read is set aside."""
        if not self._path.exists():
            return ProgressFile(_VERSION, Progress())
        try:
            return msgspec.json.decode(read_limited(self._path), type=ProgressFile)
        except (InputError, msgspec.MsgspecError, UnicodeError) as error:
            self._rename_as_unreadable(self._path, getattr(error, "message", error))
            return ProgressFile(_VERSION, Progress())

    def _rename_as_unreadable(self, path: Path, cause: object) -> None:
        self.problems.append(Message("{name}: {cause}", name=shelf.rename_as_unreadable(path), cause=cause))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        QDir().mkpath(str(self._path.parent))
        lock = QLockFile(str(self._path.with_suffix(".lock")))
        lock.setStaleLockTime(_LOCK_MS)
        # Where no lock can be had, writing without one is still better than not writing.
        lock.tryLock(2 * _LOCK_MS)
        try:
            yield
        finally:
            lock.unlock()


class BuiltInProgressStore(ProgressStore):
    """A built-in lesson's progress. The lesson has no file of its own, so its working copies are kept too."""

    def __init__(self, name: str, lesson: Lesson) -> None:
        super().__init__(name, Progress())
        self._work_path = work_path(name)
        self._lesson = lesson
        # This window's working copies, as they were when it last read or wrote them.
        self._known: dict[str, Scene] = {}

    def resume(self, document: Document) -> Document:
        earlier = self._read_work()
        if earlier is None:
            return super().resume(document)
        self._known = self._fitting_work(earlier)
        if len(self._known) < len(work_in(earlier)):
            self._keep_the_edition()
        # A version 2 file holds the answers and the place as well as the work.
        place = Place(0, earlier.scene.id, earlier.scene.script.done)
        document = replace(document, progress=replace(earlier.progress, place=place))
        return with_work(super().resume(document), self._known)

    def _keep(self, document: Document) -> Progress:
        # The answers come first, so that they are safe before the file that they came from is replaced.
        progress = super()._keep(document)
        unedited = {scene.id for scene in document.scenes if starts_alike(scene, self._lesson.find(scene.id))}
        ours = {scene_id: copy for scene_id, copy in work_in(document).items() if scene_id in unedited}
        changed = {key: copy for key, copy in ours.items() if not is_same_work(copy, self._known.get(key))}
        undone = (self._known.keys() & unedited) - ours.keys()
        if changed or undone:
            self._merge_work(changed, undone)
        return progress

    def _keep_the_edition(self) -> None:
        """Keep the earlier file whole, since some of its work is on scenes that have been rewritten."""
        try:
            if shelf.keep_edition(self._work_path):
                self.problems.append(
                    Message(
                        "This lesson has been rewritten. "
                        "Your work on its earlier scenes is in File › Open recent."
                    )
                )
        except InputError as error:
            self.problems.append(error.message)

    def _merge_work(self, changed: dict[str, Scene], undone: set[str]) -> None:
        """Write this window's changes over what is on the disk, and leave other windows' work as it is."""
        earlier = self._read_work()
        on_disk = work_in(earlier) if earlier else {}
        work = self._fitting_work(earlier) if earlier else {}
        for scene_id in undone:
            if is_same_work(self._known[scene_id], work.get(scene_id)):
                del work[scene_id]
        work |= changed
        for scene_id, copy in on_disk.items():
            is_lost = work.get(scene_id) is not copy and not is_same_work(copy, self._known.get(scene_id))
            if earlier and is_lost and copy.has_own_data:
                shelf.keep_own_data(holding({scene_id: copy}, earlier.lesson))
        if work:
            shelf.keep(holding(work, self._lesson), self._work_path)
        else:
            with suppress(OSError):
                self._work_path.unlink()
        self._known = {key: copy for key, copy in self._known.items() if key not in undone} | changed

    def _read_work(self) -> Document | None:
        if not self._work_path.exists():
            return None
        try:
            return open_lesson(self._work_path)
        except InputError as error:
            self._rename_as_unreadable(self._work_path, error.message)
            return None

    def _fitting_work(self, earlier: Document) -> dict[str, Scene]:
        """The earlier document's working copies, except of scenes that a newer release has changed."""
        return {
            scene_id: copy
            for scene_id, copy in work_in(earlier).items()
            if starts_alike(earlier.lesson.find(scene_id), self._lesson.find(scene_id))
        }
