"""The open work as a file: opening it, saving it, and never losing any of it unasked."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox

from explorer.lessons.document import Document
from explorer.lessons.files import SUFFIX, check_room, to_bytes
from explorer.lessons.library import open_lesson
from explorer.lessons.notes import is_notes
from explorer.lessons.progress import Progress
from explorer.lessons.renaming import with_answers_following
from explorer.lessons.resuming import at_its_place
from explorer.lessons.unsaved import holds_own_data
from explorer.messages import CancelledError, InputError, Message
from explorer.runs.run import prepare
from explorer.topics.loss.confidence.analysis import analysis_of
from explorer.topics.model_logits import MODEL_LOGITS
from explorer.ui.files import shelf
from explorer.ui.files.autosave import Autosave, abandoned, origin_of
from explorer.ui.files.file_progress import stores_for_a_file
from explorer.ui.files.notes_watcher import NotesWatcher
from explorer.ui.files.origin import Origin
from explorer.ui.files.progress_keeper import ProgressKeeper
from explorer.ui.files.progress_store import BuiltInProgressStore, ProgressStore, forget_progress
from explorer.ui.files.recent import recent_files, remember
from explorer.ui.files.waiting import waiting
from explorer.ui.files.writing import ask, ask_where_to_save, remove_old_drafts, write_atomically
from explorer.ui.live.player import Player
from explorer.ui.live.preferences import preferences
from explorer.ui.widgets.styled_window import StyledWindow
from explorer.values import replace

T = TypeVar("T")
_AUTOSAVE_MS = 2000
_Button = QMessageBox.StandardButton


class Workspace(QObject):
    """Where a window's work came from, and where it goes: its file, its autosave, its progress, the shelf."""

    def __init__(self, window: StyledWindow, player: Player) -> None:
        super().__init__(window)
        self._window = window
        self._player = player
        self._store = player.store
        self._origin: Origin | None = None
        # Whether the work came from an autosave, and so is unsaved as a whole.
        self._is_recovered = False
        # Only if the work was opened as a built-in lesson.
        self._built_in: BuiltInProgressStore | None = None
        self._autosave = Autosave(self._store)
        self._shelf = shelf.Shelf(self._store)
        self._keeper = ProgressKeeper(self._store)
        self.notes = NotesWatcher(
            window, player, self._read, self._has_edits_to_the_lesson, self._take_up_new_version
        )
        self._autosave_timer = self._store.clock.timer(self, self.autosave)
        self._store.check_room = self._check_room

    @property
    def path(self) -> Path | None:
        """The file that Save writes to. Notes are never written to, so they have none."""
        return self._origin.path if self._origin else None

    @property
    def source(self) -> Path | None:
        """The file that the work came from, whether it is a lesson's own file or notes."""
        return self.notes.origin.path if self.notes.origin else self.path

    @property
    def folder(self) -> Path:
        """The folder in which a file dialog starts."""
        return next((path.parent for path in (self.source, *recent_files()) if path), Path.home())

    @property
    def stem(self) -> str:
        """The name, without a suffix, that a file dialog suggests."""
        return self.source.stem if self.source else self._window.look.tr("lesson")

    @property
    def modified(self) -> bool:
        """Whether there is something that only saving would keep, or that the work's own file lacks."""
        if self._built_in and not self._origin:
            return self._store.lesson_is_edited
        return self._is_recovered or self._store.has_unsaved_work or self._has_answers_to_save()

    def _has_answers_to_save(self) -> bool:
        """Whether there are answers that belong in a file. Those to notes are only kept as progress."""
        return self._store.has_unsaved_answers and not self.notes.origin

    def _has_edits_to_the_lesson(self) -> bool:
        return self._is_recovered or self._store.lesson_is_edited

    # Keeping work without being asked

    def note_change(self) -> None:
        if self._autosave_timer.isActive():
            return
        if self._keeper.is_behind or self.modified or self._autosave.path.exists():
            self._autosave_timer.start(_AUTOSAVE_MS)

    def autosave(self) -> None:
        self._keeper.write_soon()
        if self.modified:
            self._autosave.write(self._store.document, self._origin or self.notes.origin)
        else:
            self._autosave.clear()

    def recover(self) -> None:
        """Bring back the work of a window that did not close properly."""
        copy = abandoned()
        if copy is None or not self.may_discard():
            return
        try:
            document = self._read(copy)
        except InputError as error:
            self._store.notify(
                Message("{name}: {cause}", name=shelf.rename_as_unreadable(copy), cause=error.message)
            )
            return
        origin = origin_of(copy)
        self._slowly(Message("Opening…"), lambda: self._autosave.adopt(copy, document, origin))
        self._start(document, origin, at_place=False, is_recovered=True)
        self._store.notify(Message("Your unsaved work from last time is back."))

    # Opening

    def begin_with(self, source: Path | str, at_place: bool) -> None:
        """Say which file or built-in lesson the window was opened with, and take up its progress."""
        self._start(self._store.document, self._origin_for(source), source, at_place)

    def open(self, source: Path | str) -> None:
        """Open a file, or the built-in lesson of this name, where it was left."""
        origin = self._origin_for(source)
        document = self._read(source)
        if not self.may_discard():
            return
        if origin and origin.has_changed:
            # The work that was open has just been saved to this very file.
            document = self._read(source)
        self._start(document, self._origin_for(source), source)

    def replace_with(self, document: Document) -> None:
        if self.may_discard():
            self._start(document, None)

    def _origin_for(self, source: Path | str) -> Origin | None:
        """The file that work comes from. A built-in lesson has none, and nor has a file from the shelf."""
        is_own_file = isinstance(source, Path) and source.parent != shelf.data_folder()
        return Origin.of(source) if isinstance(source, Path) and is_own_file else None

    def _read(self, source: Path | str) -> Document:
        def read() -> Document:
            document = open_lesson(source)
            for experiment in document.scene.own_experiments():
                prepare(experiment)
            if logits := document.scene[MODEL_LOGITS].given:
                analysis_of(logits).prepare()
            return document

        return self._slowly(Message("Opening…"), read)

    def _start(
        self,
        document: Document,
        origin: Origin | None,
        source: Path | str | None = None,
        at_place: bool = True,
        is_recovered: bool = False,
    ) -> None:
        self._player.pause()
        built_in = BuiltInProgressStore(source, document.lesson) if isinstance(source, str) else None
        progress_stores = _progress_stores(document, origin, built_in)
        resumed = _resumed(document, progress_stores)
        if origin:
            resumed = with_answers_following(resumed)
        self._built_in = built_in
        self._note_origin(origin, is_recovered)
        self._store.start(at_its_place(resumed) if at_place and progress_stores else resumed)
        self._keeper.follow(progress_stores)
        if source == "course":
            preferences().setValue("offer-course", True)
        if isinstance(source, Path):
            self._report_impossible_steps()

    def _take_up_new_version(self, document: Document, origin: Origin) -> Document:
        """Notes that have just been read again, with the progress that belongs to them now."""
        is_safe = self._keeper.write_now()
        progress_stores = _progress_stores(document, origin, None)
        if not is_safe:
            document = replace(document, progress=self._store.document.progress)
        resumed = with_answers_following(_resumed(document, progress_stores))
        self._keeper.follow(progress_stores)
        return resumed

    def _report_impossible_steps(self) -> None:
        problems = self._store.document.lesson.impossible_steps()
        if problems:
            self._store.notify(
                Message(
                    "Clicks in this lesson that cannot be taken: {count}. {first}",
                    count=len(problems),
                    first=problems[0],
                )
            )

    def _note_origin(self, origin: Origin | None, is_recovered: bool = False) -> None:
        is_read_only = origin is not None and is_notes(origin.path)
        self._origin = None if is_read_only else origin
        self.notes.follow(origin if is_read_only else None)
        self._is_recovered = is_recovered
        if origin:
            remember(origin.path)
            remove_old_drafts(origin.path.parent)
        if not is_recovered and self._autosave.path.exists():
            self._autosave.clear()

    # Saving

    def save(self) -> bool:
        """Save to the work's own file, or ask for one. Like the others below, it returns whether it did."""
        if self._origin is None:
            return self.save_as()
        if not self._origin.has_changed:
            return self.save_to(self._origin.path)
        tr = self._window.look.tr
        question = tr("{name} has changed on the disk since you opened it.", name=self._origin.path.name)
        labels = tr("Save under another name"), tr("Replace it")
        answer = ask(self._window, question, _Button.No, _Button.Yes, labels=labels)
        if answer == _Button.Yes:
            return self.save_to(self._origin.path)
        return answer == _Button.No and self.save_as()

    def save_as(self) -> bool:
        tr = self._window.look.tr
        suggestion = self.path or self.folder / (self.stem + SUFFIX)
        path = ask_where_to_save(self._window, tr("Save as…"), suggestion, {SUFFIX: tr("Lesson")})
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        """Save the lesson, the answers and the working copies."""
        self._keeper.write_now()
        document = self._store.document
        if not self._write(document, path):
            return False
        origin = Origin.of(path)
        if origin.path != self.path:
            forget_progress(path)
        self._note_origin(origin)
        self._store.mark_saved(document)
        self._keeper.follow(_progress_stores(document, origin, self._built_in))
        self._store.changed.emit()
        return True

    def save_copy_for_students(self) -> None:
        """Save the lesson alone, to hand out. The open work stays as it is, with its own file."""
        tr = self._window.look.tr
        name = tr("{name} for students", name=self.stem)
        title = tr("Save a copy for students…")
        path = ask_where_to_save(self._window, title, self.folder / (name + SUFFIX), {SUFFIX: tr("Lesson")})
        if path is None:
            return
        if self.path and path.resolve() == self.path.resolve():
            raise InputError("That is the lesson's own file, with your answers. Give the copy another name")
        copy = Document.of(self._store.document.lesson.for_students())
        # The place's time makes the copy differ from the author's own file, whose answers it would else find.
        copy = replace(copy, progress=Progress().at_place(copy.scene.id, 0))
        if self._write(copy, path):
            forget_progress(path)
            self._store.notify(
                Message(
                    "Saved as {name}. It opens on its first scene, "
                    "without your own answers or your speaker notes.",
                    name=path.name,
                )
            )

    def _write(self, document: Document, path: Path) -> bool:
        try:
            with waiting(self._window, Message("Saving…")) as wait:
                content = wait.run(lambda: to_bytes(document))
                wait.run(lambda: write_atomically(path, content), can_stop=False)
        except InputError as error:
            self._store.notify(error.message)
            return False
        except CancelledError:
            return False
        return True

    # Closing

    def may_discard(self) -> bool:
        """Whether the open work may go.

        What can be kept without asking is kept, and the rest is asked about.
        """
        tr = self._window.look.tr
        if not self._shelf.is_safe():
            question = tr("Points that were set aside could not be kept, and only Undo has them. Go on?")
            if ask(self._window, question, _Button.No, _Button.Yes) != _Button.Yes:
                return False
        progress_is_safe = self._keeper.write_now()
        is_unsaved = self._store.has_unsaved_work or self._store.has_unsaved_answers
        if not (self.modified or (is_unsaved and not progress_is_safe)):
            return True
        answers_are_safe = progress_is_safe or not self._store.has_unsaved_answers
        if answers_are_safe and self._is_mere_play() and self._keep_as_previous_work():
            return True
        self._player.pause()
        only_answers = not (self._is_recovered or self._store.has_unsaved_work)
        if self.path and only_answers and progress_is_safe:
            question = tr(
                "Your answers are kept on this computer. Save them in {name} too?", name=self.path.name
            )
            answer = ask(
                self._window, question, _Button.Save, _Button.Discard, labels=(tr("Save"), tr("Not now"))
            )
        else:
            answer = ask(self._window, tr("Save your changes first?"), _Button.Save, _Button.Discard)
        return self.save() if answer == _Button.Save else answer == _Button.Discard

    def close(self) -> None:
        self._autosave_timer.stop()
        self.notes.follow(None)
        self._keeper.close()
        self._autosave.close()
        self._shelf.close()

    def _is_mere_play(self) -> bool:
        """Whether the work has no file, and none of a person's own lessons, answers or points."""
        document = self._store.document
        if self.path or self._is_recovered or self._store.lesson_is_edited or self._has_answers_to_save():
            return False
        return not (document.worked_on or holds_own_data(document))

    def _keep_as_previous_work(self) -> bool:
        document = self._store.document
        try:
            if document.scene.typed_words(self._store.saved.scene):
                # The next play with the sliders replaces the previous work, and must not take a name with it.
                shelf.keep_words(document)
            shelf.keep(document, shelf.previous_work())
        except InputError:
            return False
        return True

    def _check_room(self, document: Document) -> None:
        self._slowly(Message("Checking…"), lambda: check_room(document))

    def _slowly(self, words: Message, function: Callable[[], T]) -> T:
        with waiting(self._window, words) as wait:
            return wait.run(function)


def _progress_stores(
    document: Document, origin: Origin | None, built_in: BuiltInProgressStore | None
) -> list[ProgressStore]:
    """Where a document's progress is kept: under its built-in lesson's name, and under its file's."""
    stores: list[ProgressStore] = [built_in] if built_in else []
    if origin and document.scenes:
        stores += stores_for_a_file(origin, document)
    return stores


def _resumed(document: Document, progress_stores: list[ProgressStore]) -> Document:
    for progress_store in progress_stores:
        document = progress_store.resume(document)
    return document
