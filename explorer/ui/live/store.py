"""The one place that holds the open work, and its undo history."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from explorer.lessons.authoring import synced
from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.messages import CancelledError, InputError
from explorer.runs.experiment import Experiment
from explorer.text import Text
from explorer.topics.registry import EXPERIMENTS
from explorer.topics.states import StateKey, States
from explorer.ui.clock import Clock
from explorer.values import replace

_UNDO_LIMIT = 200
# Notches of the wheel, or presses of a key, that follow closer than this are one undo step.
_BURST_SECONDS = 0.7


class Store(QObject):
    changed = Signal()
    # A Text to tell the user, and the widget that it concerns, if any.
    noticed = Signal(object, object)
    # The name of a command of the window's, such as "import".
    requested = Signal(str)
    # The document as it was before an edit that took some of its own points away.
    displaced = Signal(object)
    # A term to look up in the glossary.
    term_requested = Signal(str)
    # A card's id, and whether its figure is for the clipboard or for a file.
    figure_requested = Signal(str, bool)

    def __init__(self, document: Document, clock: Clock, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self.clock = document, clock
        self.history = QUndoStack(self, undoLimit=_UNDO_LIMIT)
        # During a drag, the scene as it was when the drag began.
        self.before_drag: Scene | None = None
        # While it is, what happens on screen happens to the lesson.
        self.editing = False
        # Refuses a document that could not be saved. That takes a while, so only what adds much asks.
        self.check_room: Callable[[Document], None] = lambda _: None
        self._step = object()
        self._burst: tuple[QWidget | None, float] = None, 0.0

    @property
    def scene(self) -> Scene:
        return self.document.scene

    def edit(
        self, change: Callable[[Scene], Scene], source: QWidget | None = None, repeats: bool = False
    ) -> bool:
        return self.edit_document(lambda old: replace(old, scene=change(old.scene)), source, repeats)

    def edit_states(
        self, change: Callable[[States], States], source: QWidget | None = None, repeats: bool = False
    ) -> bool:
        return self.edit(lambda scene: scene.edited(change), source, repeats)

    def edit_document(
        self, change: Callable[[Document], Document], source: QWidget | None = None, repeats: bool = False
    ) -> bool:
        """An undoable change. If it is refused, say why beside `source` and keep the work as it was."""
        try:
            document = change(self.document)
        except CancelledError:
            return False
        except InputError as error:
            self.notify(error.message, source)
            self.changed.emit()
            return False
        document = synced(document) if self.editing else document
        if document == self.document:
            self.changed.emit()
            return True
        now, (repeater, last) = self.clock.now(), self._burst
        if not (self.before_drag or (repeats and source is repeater and now - last < _BURST_SECONDS)):
            self._step = object()
        self._burst = (source, now) if repeats and not self.before_drag else (None, -_BURST_SECONDS)
        before = self.document
        self.history.push(_Edit(self, document, self._step))
        if before.loses_points_in(document):
            self.displaced.emit(before)
        return True

    def add(self, change: Callable[[Document], Document]) -> bool:
        """An edit that may make the lesson too large."""

        def checked(document: Document) -> Document:
            self.check_room(larger := change(document))
            return larger

        return self.edit_document(checked)

    def show(self, scene: Scene) -> None:
        """A change that is no edit: another view, or a frame of training."""
        self.set(replace(self.document, scene=scene))

    def set(self, document: Document) -> None:
        self.keep(document)
        self.changed.emit()

    def keep(self, document: Document) -> None:
        """For one who is about to announce a change anyway."""
        self.document = synced(document) if self.editing else document

    def begin_drag(self) -> None:
        """Until it ends, all edits make one undo step."""
        self.before_drag, self._step = self.scene, object()

    def end_drag(self) -> None:
        self.before_drag = None
        self.changed.emit()

    def notify(self, text: Text, beside: QWidget | None = None) -> None:
        self.noticed.emit(text, beside)


class _Edit(QUndoCommand):
    def __init__(self, store: Store, after: Document, step: object) -> None:
        super().__init__()
        self.store, self.step = store, step
        self.before, self.after = store.document, after
        old, new = store.scene.states.changed, after.scene.states.changed
        # Undoing this edit must not undo the training of these.
        same_scene = after.position == store.document.position
        self.other_runs = {key for key in EXPERIMENTS if same_scene and old.get(key) is new.get(key)}

    def id(self) -> int:
        return 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or other.step is not self.step:
            return False
        self.after, self.other_runs = other.after, self.other_runs & other.other_runs
        return True

    def redo(self) -> None:
        self.store.set(self._with_present(self.other_runs, self.after))

    def undo(self) -> None:
        # Redo brings back the training that was done since the edit, too.
        self.after = self._with_present(EXPERIMENTS, self.after)
        self.store.set(self._with_present(self.other_runs, self.before))

    def _with_present(self, runs: set[StateKey[Experiment]], document: Document) -> Document:
        return replace(
            document, scene=document.scene.edited(lambda old: old.taking(runs, self.store.scene.states))
        )
