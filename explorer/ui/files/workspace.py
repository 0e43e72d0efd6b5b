"""The open work as a file: opening, saving, the recent list, and never losing anything unasked."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox

from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX, to_bytes
from explorer.lessons.library import open_lesson
from explorer.lessons.progress import resumed
from explorer.messages import InputError, Message
from explorer.ui.files.autosave import Autosave, data_folder, keep
from explorer.ui.files.writing import ask_where_to_save, write_atomically
from explorer.ui.live.player import Player
from explorer.ui.live.preferences import preferences
from explorer.ui.widgets.styled_window import StyledWindow

_AUTOSAVE_MS = 2000
_RECENT = 8


def recent_files() -> list[Path]:
    names = preferences().value("recent", [], list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def previous_work() -> Path:
    return data_folder() / f"previous{SUFFIX}"


def course_progress() -> Path:
    return data_folder() / f"course{SUFFIX}"


class Workspace(QObject):
    def __init__(self, window: StyledWindow, player: Player, path: Path | None) -> None:
        super().__init__(window)
        self._window, self._player, self._store = window, player, player.store
        self.path, self._saved = path, self._store.document
        self._recovered = self._is_the_course = False
        self._autosave = Autosave(self._store)
        self._autosave_timer = self._store.clock.timer(self, self.autosave)
        self._remember(path)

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
            self._autosave.write(self._saved, course_progress())
        elif self.modified:
            self._autosave.write(self._store.document)
        else:
            self._autosave.clear()

    def recover(self) -> None:
        if not self._autosave.adopt_abandoned():
            return
        try:
            document = open_lesson(self._autosave.path)
        except InputError as error:
            self._set_aside(self._autosave.path, error)
            return
        self._recovered = True
        self._store.set(document)
        self._store.notify(Message("Your unsaved work from last time is back."))

    def open(self, source: Path | str) -> None:
        """A file, or the name of a built-in lesson."""
        document = open_lesson(source)
        self.replace_with(
            document, source if isinstance(source, Path) and source != previous_work() else None
        )

    def open_the_course(self) -> None:
        if not self.may_discard():
            return
        course = open_lesson("course")
        try:
            earlier = open_lesson(course_progress()) if course_progress().exists() else course
            self._start(resumed(course, earlier), None)
        except InputError as error:
            self._start(course, None)
            self._set_aside(course_progress(), error)
        preferences().setValue("offer-course", True)
        self._is_the_course = True
        self.autosave()

    def replace_with(self, document: Document, path: Path | None = None) -> None:
        if self.may_discard():
            self._start(document, path)

    def _start(self, document: Document, path: Path | None) -> None:
        self._player.pause()
        self._store.history.clear()
        self._mark_saved(document, path)

    def _set_aside(self, path: Path, error: InputError) -> None:
        aside = path.replace(path.with_suffix(".unreadable"))
        self._store.notify(Message("{name}: {cause}", name=aside, cause=error.message))

    def save(self) -> bool:
        return self.save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        suggestion = self.path or self.folder / (self._window.look.tr("lesson") + SUFFIX)
        path = ask_where_to_save(
            self._window,
            self._window.look.tr("Save as…"),
            suggestion,
            {SUFFIX: self._window.look.tr("Lesson")},
        )
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        try:
            write_atomically(path, to_bytes(self._store.document))
        except InputError as error:
            self._store.notify(error.message)
            return False
        self._mark_saved(self._store.document, path)
        return True

    def may_discard(self) -> bool:
        """Ask about files, lessons and one's own points. Mere play with the sliders is set aside unasked."""
        if not (self.modified or self._follows_the_course):
            return True
        document = self._store.document
        if self._follows_the_course or not (
            self.path or self._recovered or document.scenes != self._saved.scenes or document.has_own_work
        ):
            try:
                self._autosave.finish()
                keep(document, course_progress() if self._follows_the_course else previous_work())
                return True
            except InputError:
                pass
        self._player.pause()
        buttons = QMessageBox.StandardButton
        box = QMessageBox(
            QMessageBox.Icon.Question,
            "Softmax Explorer",
            self._window.look.tr("Save your changes first?"),
            buttons.Save | buttons.Discard | buttons.Cancel,
            self._window,
        )
        box.setDefaultButton(buttons.Save)
        answer = box.exec()
        box.deleteLater()
        return self.save() if answer == buttons.Save else answer == buttons.Discard

    def close(self) -> None:
        self._autosave_timer.stop()
        self._autosave.close()

    def _mark_saved(self, document: Document, path: Path | None) -> None:
        self.path, self._saved = path, document
        self._recovered = self._is_the_course = False
        self._remember(path)
        self._autosave.clear()
        self._store.set(document)

    def _remember(self, path: Path | None) -> None:
        if path:
            names = dict.fromkeys(str(each) for each in (path.resolve(), *recent_files()))
            preferences().setValue("recent", list(names)[:_RECENT])
