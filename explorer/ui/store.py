"""The one place that holds the open work, and its undo history."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from explorer.messages import InputError
from explorer.scenes.document import Document
from explorer.scenes.scene import Scene
from explorer.ui.clock import Clock
from explorer.ui.language import say
from explorer.values import replace

_UNDO_LIMIT = 200


class Store(QObject):
    changed = Signal()
    # Something to tell the user, and the widget that it concerns, if any.
    noticed = Signal(str, object)
    # The name of a command of the window's, such as "import".
    requested = Signal(str)

    def __init__(self, document: Document, clock: Clock, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self.clock = document, clock
        self.history = QUndoStack(self, undoLimit=_UNDO_LIMIT)
        self._gesture: object = None

    @property
    def scene(self) -> Scene:
        return self.document.scene

    def edit(self, change: Callable[[Scene], Scene], source: QWidget | None = None) -> bool:
        return self.edit_document(lambda document: replace(document, scene=change(document.scene)), source)

    def edit_document(self, change: Callable[[Document], Document], source: QWidget | None = None) -> bool:
        """An undoable change. If it is refused, say why beside `source` and keep the work as it was."""
        try:
            document = change(self.document)
        except InputError as error:
            self.noticed.emit(say(error.message), source)
            self.changed.emit()
            return False
        if document == self.document:
            self.changed.emit()
        else:
            self.history.push(_Edit(self, document, self._gesture))
        return True

    def show(self, **fields: object) -> None:
        """A change of the scene that is no edit: another page, or a frame of training."""
        self.set(replace(self.document, scene=replace(self.scene, **fields)))

    def set(self, document: Document) -> None:
        self.document = document
        self.changed.emit()

    def begin_gesture(self) -> None:
        """Until it ends, all edits make one undo step."""
        self._gesture = object()

    def end_gesture(self) -> None:
        self._gesture = None

    def notify(self, text: str) -> None:
        self.noticed.emit(text, None)


class _Edit(QUndoCommand):
    def __init__(self, store: Store, after: Document, gesture: object) -> None:
        super().__init__()
        self.store, self.gesture = store, gesture
        self.before, self.after = store.document, after
        self.touches_run = after.scene.experiment is not store.scene.experiment

    def id(self) -> int:
        return 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Edit) or self.gesture is None or other.gesture is not self.gesture:
            return False
        self.after, self.touches_run = other.after, self.touches_run or other.touches_run
        return True

    def redo(self) -> None:
        self._restore(self.after)

    def undo(self) -> None:
        # Redo brings back the training that was done since the edit, too.
        self.after = replace(
            self.after, scene=replace(self.after.scene, experiment=self.store.scene.experiment)
        )
        self._restore(self.before)

    def _restore(self, document: Document) -> None:
        if not self.touches_run:
            document = replace(
                document, scene=replace(document.scene, experiment=self.store.scene.experiment)
            )
        self.store.set(document)
