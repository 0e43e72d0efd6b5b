"""The open work as a file: opening, saving, and never losing anything unasked."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox

from explorer.lessons.authoring import for_students
from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX, check_room, to_bytes
from explorer.lessons.library import open_lesson
from explorer.lessons.progress import resumed
from explorer.messages import CancelledError, InputError, Message
from explorer.runs.run import prepare
from explorer.topics.boundaries.state import EXPERIMENT
from explorer.ui.files.autosave import Autosave, abandoned, origin_of
from explorer.ui.files.origin import Origin
from explorer.ui.files.shelf import (
    Shelf,
    course_progress,
    data_folder,
    keep,
    previous_work,
    recent_files,
    remember,
)
from explorer.ui.files.waiting import waiting
from explorer.ui.files.writing import ask, ask_where_to_save, write_atomically
from explorer.ui.live.player import Player
from explorer.ui.live.preferences import preferences
from explorer.ui.widgets.styled_window import StyledWindow

T = TypeVar("T")
_AUTOSAVE_MS = 2000
_Button = QMessageBox.StandardButton


class Workspace(QObject):
    def __init__(self, window: StyledWindow, player: Player, path: Path | None) -> None:
        super().__init__(window)
        self._window, self._player, self._store = window, player, player.store
        self._recovered = self._is_the_course = False
        self._autosave, self._shelf = Autosave(self._store), Shelf(self._store)
        self._autosave_timer = self._store.clock.timer(self, self.autosave)
        self._store.check_room = lambda document: self._slowly(
            Message("Checking…"), lambda: check_room(document)
        )
        self._mark_saved(self._store.document, Origin.of(path) if path else None)

    @property
    def path(self) -> Path | None:
        return self._origin.path if self._origin else None

    @property
    def modified(self) -> bool:
        return not self._follows_the_course and (
            self._recovered or self._store.document.differs_from(self._saved)
        )

    @property
    def _follows_the_course(self) -> bool:
        """Then the work is kept without being asked for, until the course itself is edited."""
        return self._is_the_course and not self._store.document.authored

    @property
    def folder(self) -> Path:
        return next((path.parent for path in (self.path, *recent_files()) if path), Path.home())

    def note_change(self) -> None:
        has_moved = self._follows_the_course and self._store.document is not self._saved
        if not self._autosave_timer.isActive() and (
            has_moved or self.modified or self._autosave.path.exists()
        ):
            self._autosave_timer.start(_AUTOSAVE_MS)

    def autosave(self) -> None:
        if self._follows_the_course:
            self._saved = self._store.document
            self._autosave.write_to(self._saved, course_progress())
        elif self.modified:
            self._autosave.write(self._store.document, self._origin)
        else:
            self._autosave.clear()

    def recover(self) -> None:
        if not ((copy := abandoned()) and self.may_discard()):
            return
        try:
            document = self._read(copy)
        except InputError as error:
            self._set_aside(copy, error)
            return
        self._autosave.adopt(copy)
        self._start(document, origin_of(copy), recovered=True)
        self._store.notify(Message("Your unsaved work from last time is back."))

    def open(self, source: Path | str) -> None:
        """A file, or the name of a built-in lesson."""
        origin = Origin.of(source) if isinstance(source, Path) and source.parent != data_folder() else None
        document = self._read(source)
        if self.may_discard():
            is_just_saved = origin and origin.has_changed
            self._start(self._read(source) if is_just_saved else document, origin and Origin.of(origin.path))

    def open_the_course(self) -> None:
        if not self.may_discard():
            return
        course = self._read("course")
        try:
            self._start(
                resumed(course, self._read(course_progress())) if course_progress().exists() else course
            )
        except InputError as error:
            self._start(course)
            self._set_aside(course_progress(), error)
        preferences().setValue("offer-course", True)
        self._is_the_course = True
        self.autosave()

    def replace_with(self, document: Document) -> None:
        if self.may_discard():
            self._start(document)

    def save(self) -> bool:
        if self._origin is None:
            return self.save_as()
        if not self._origin.has_changed:
            return self.save_to(self._origin.path)
        tr = self._window.look.tr
        question = tr("{name} has changed on the disk since you opened it.", name=self._origin.path.name)
        labels = tr("Save under another name"), tr("Replace it")
        answer = ask(self._window, question, _Button.No, _Button.Yes, labels=labels)
        return (
            self.save_to(self._origin.path)
            if answer == _Button.Yes
            else answer == _Button.No and self.save_as()
        )

    def save_as(self) -> bool:
        tr = self._window.look.tr
        suggestion = self.path or self.folder / (tr("lesson") + SUFFIX)
        path = ask_where_to_save(self._window, tr("Save as…"), suggestion, {SUFFIX: tr("Lesson")})
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        document = self._store.document
        try:
            with waiting(self._window, Message("Saving…")) as wait:
                content = wait.run(lambda: to_bytes(document))
                wait.run(lambda: write_atomically(path, content), can_stop=False)
        except InputError as error:
            self._store.notify(error.message)
            return False
        except CancelledError:
            return False
        self._mark_saved(document, Origin.of(path))
        self._store.changed.emit()
        return True

    def may_discard(self) -> bool:
        """Ask about files, lessons and one's own points. Mere play with the sliders is set aside unasked."""
        document = self._store.document
        if document.authored and document.loses_points_in(for_students(document)):
            self._store.displaced.emit(document)
        if not self._shelf.is_safe():
            question = self._window.look.tr(
                "Points that were set aside could not be kept, and only Undo has them. Go on?"
            )
            if ask(self._window, question, _Button.No, _Button.Yes) != _Button.Yes:
                return False
        if not (self.modified or self._follows_the_course) or self._keep_unasked():
            return True
        self._player.pause()
        answer = ask(
            self._window, self._window.look.tr("Save your changes first?"), _Button.Save, _Button.Discard
        )
        return self.save() if answer == _Button.Save else answer == _Button.Discard

    def close(self) -> None:
        self._autosave_timer.stop()
        self._autosave.close()
        self._shelf.close()

    def _keep_unasked(self) -> bool:
        document = self._store.document
        is_work = (
            self.path or self._recovered or document.scenes != self._saved.scenes or document.has_own_work
        )
        if is_work and not self._follows_the_course:
            return False
        try:
            self._autosave.finish()
            keep(document, course_progress() if self._follows_the_course else previous_work())
        except InputError:
            return False
        return True

    def _read(self, source: Path | str) -> Document:
        def read() -> Document:
            document = open_lesson(source)
            if document.scene.has_own_data:
                prepare(document.scene[EXPERIMENT])
            return document

        return self._slowly(Message("Opening…"), read)

    def _slowly(self, words: Message, function: Callable[[], T]) -> T:
        with waiting(self._window, words) as wait:
            return wait.run(function)

    def _start(self, document: Document, origin: Origin | None = None, recovered: bool = False) -> None:
        self._player.pause()
        self._store.history.clear()
        self._mark_saved(document, origin, recovered)
        self._store.set(document)

    def _set_aside(self, path: Path, error: InputError) -> None:
        aside = path.replace(path.with_suffix(".unreadable"))
        self._store.notify(Message("{name}: {cause}", name=aside, cause=error.message))

    def _mark_saved(self, document: Document, origin: Origin | None, recovered: bool = False) -> None:
        self._origin, self._saved = origin, document
        self._recovered, self._is_the_course = recovered, False
        if origin:
            remember(origin.path)
        if not recovered and self._autosave.path.exists():
            self._autosave.clear()
