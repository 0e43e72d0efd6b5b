"""The progress in a lesson that has a file, which may be edited, moved, renamed or downloaded again.

It is kept twice. Under the file's content, it is found wherever the file goes. Under the file's path, it is
found after the file has been edited.
"""

import hashlib
import re
from pathlib import Path

from explorer.data.tables.cells import read_limited
from explorer.lessons.document import Document
from explorer.lessons.fingerprint import Fingerprint
from explorer.lessons.progress import Progress
from explorer.messages import InputError
from explorer.ui.files.origin import Origin
from explorer.ui.files.progress_store import ProgressStore
from explorer.values import replace

# A browser names a further download of notes.md "notes (1).md" or "notes(1).md".
_FURTHER_DOWNLOAD = re.compile(r"(?P<first>.+?)(?P<space> ?)\((?P<number>\d{1,2})\)")


def stores_for_a_file(origin: Origin, document: Document) -> list[ProgressStore]:
    """Where the progress is kept for a document that has just been read from a file, or written to it."""
    stores: list[ProgressStore] = [PathProgressStore(origin.path, document)]
    try:
        digest = hashlib.sha256(read_limited(origin.path)).hexdigest()
    except InputError:
        # Work that comes back after a crash may have outlived its file.
        return stores
    if not origin.has_changed:
        stores.append(ProgressStore(f"content-{digest}", document.progress))
    return stores


class PathProgressStore(ProgressStore):
    """The progress that is kept under a file's path. It is ignored once another lesson has taken the path."""

    def __init__(self, path: Path, document: Document) -> None:
        self._earlier_downloads = _earlier_downloads(path)
        file_names = [each.stem for each in (path, *self._earlier_downloads)]
        self._lesson = Fingerprint.of(document.lesson, file_names)
        super().__init__(path, document.progress, self._lesson)

    def resume(self, document: Document) -> Document:
        """The document with its own progress, and that of earlier downloads which it only corrects."""
        progress = super().resume(document).progress
        # A file with answers in it may be one of several that students have handed in.
        if not (self._in_the_file.submissions or self._in_the_file.reveals):
            for path in self._earlier_downloads:
                kept = ProgressStore(path, Progress()).read_file()
                if kept.lesson and self._lesson.is_a_close_version_of(kept.lesson):
                    progress = progress.merged_with(kept.progress)
        return replace(document, progress=progress)


def _earlier_downloads(path: Path) -> list[Path]:
    """The paths that a browser would have given to this file's earlier downloads."""
    match = _FURTHER_DOWNLOAD.fullmatch(path.stem)
    if match is None:
        return []
    numbered = [f"{match['first']}{match['space']}({number})" for number in range(1, int(match["number"]))]
    return [path.parent / (stem + path.suffix) for stem in (match["first"], *numbered)]
