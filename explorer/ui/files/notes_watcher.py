"""Keeping the open lesson in step with a file of notes that is being edited in another program."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from explorer.lessons.document import Document
from explorer.lessons.notes.reloading import with_new_version
from explorer.lessons.unsaved import loses_data
from explorer.messages import CancelledError, InputError, Message
from explorer.ui.files.origin import Origin
from explorer.ui.live.player import Player
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.values import replace

# Looking at the file's stamp works however an editor saves, and on a network drive too.
_LOOK_MS = 250


class NotesWatcher(QObject):
    """Reads the open notes again whenever they are saved. If they have an error, the last good version stays.

    `read` reads a file while the window goes on painting. `has_edits` says whether the lesson has been
    edited in the window, in which case a new version has to wait. `take_up` gives a new version its progress.
    """

    def __init__(
        self,
        window: StyledWindow,
        player: Player,
        read: Callable[[Path], Document],
        has_edits: Callable[[], bool],
        take_up: Callable[[Document, Origin], Document],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._store = player.store
        self._read = read
        self._has_edits = has_edits
        self._take_up = take_up
        # The file as it was when it was last read, and as it was at the last look.
        self.origin: Origin | None = None
        self._last_seen: Origin | None = None
        # Why the window does not show the file as it is now, if it does not.
        self.problem: Message | None = None
        self._timer = self._store.clock.timer(self, self._look, repeating=True)

    def follow(self, origin: Origin | None) -> None:
        """Watch this file from now on, or with None watch nothing."""
        self.origin = origin
        self.problem = None
        if origin:
            self._timer.start(_LOOK_MS)
        else:
            self._timer.stop()

    def _look(self) -> None:
        if self.origin is None or self._is_busy() or not self.origin.has_changed:
            return
        now = Origin.of(self.origin.path)
        if now != self._last_seen:
            # An editor may be in the middle of writing, so the file must first stay the same for a moment.
            self._last_seen = now
        elif self._has_edits():
            self._report(
                Message(
                    "{name} has changed, but so has the lesson in this window. "
                    "Save this one under a new name, or open the file again.",
                    name=now.path.name,
                )
            )
        else:
            self._reload(now)

    def _is_busy(self) -> bool:
        """Whether the person is in the middle of something that concerns the present version."""
        is_asked = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        return bool(self._window.is_waiting or is_asked or self._store.before_drag)

    def _reload(self, now: Origin) -> None:
        self.origin = now
        try:
            version = self._take_up(self._read(now.path), now)
        except InputError as error:
            self._report(Message("This is the last good version. {cause}", cause=error.message))
            return
        except CancelledError:
            return
        self.problem = None
        lesson = version.lesson
        before = self._store.document
        if lesson == before.lesson:
            self._store.announce_change()
            return
        self._player.animator.finish()
        self._player.pause()
        self._store.start(with_new_version(replace(self._store.document, progress=version.progress), lesson))
        # None of the work that was carried over is in the file.
        self._store.mark_saved(Document.of(lesson))
        if loses_data(before, self._store.document):
            self._store.announce_lost_points(before)

    def _report(self, problem: Message) -> None:
        if problem != self.problem:
            self.problem = problem
            self._store.announce_change()
