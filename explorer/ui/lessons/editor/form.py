"""Controls that edit the lesson itself. Words are in the lesson as soon as they are typed."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QListWidget, QPlainTextEdit, QSizePolicy, QWidget

from explorer.lessons.authoring import describing
from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.text import MAX_TEXT, Text, drawable, own_version, rewritten
from explorer.ui.live.binding import setter
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import Button
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import group

T = TypeVar("T")
Get = Callable[[Document], Text]
Put = Callable[[Document, Text], Document]


def _is_undo(event: QEvent) -> bool:
    keys = QKeySequence.StandardKey
    overrides = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
    return (
        isinstance(event, QKeyEvent) and overrides and (event.matches(keys.Undo) or event.matches(keys.Redo))
    )


class TextLine(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """There is one undo history, which is the window's."""
        return not _is_undo(event) and super().event(event)


class TextBox(QPlainTextEdit):
    """A field for several lines of a lesson's text."""

    def typed_text(self) -> str:
        """The text exactly as it is.

        Qt's `toPlainText` would turn each no-break space into an ordinary one.
        """
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def event(self, event: QEvent) -> bool:
        return not _is_undo(event) and super().event(event)


class Entries(QListWidget):
    """A list that follows the lesson, and says when a person has chosen from it."""

    def __init__(self, name: str, choose: Callable[[int], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.currentRowChanged.connect(lambda place: choose(max(place, 0)))

    def show_entries(self, entries: list[str], current: int) -> None:
        self.blockSignals(True)
        while self.count() > len(entries):
            self.takeItem(self.count() - 1)
        self.addItems(entries[self.count() :])
        for place, entry in enumerate(entries):
            if self.item(place).text() != entry:
                self.item(place).setText(entry)
        if current != self.currentRow():
            self.setCurrentRow(current)
        self.blockSignals(False)


class Form(Panel):
    def field(
        self, name: Text, get: Callable[[Document], str], put: Callable[[Document, str], Document]
    ) -> QWidget:
        """For a number, which is read when its typing ends."""
        field: Field = Field(
            self.look,
            name,
            lambda typed: self.store.edit_document(lambda d: put(d, typed), field),
            self.look.control,
            numeric=True,
        )
        self.watch(lambda _: field.show_text(get(self.store.document)))
        return group(control_label(self.look, name), field)

    def line(self, name: Text, get: Get, put: Put) -> QWidget:
        line = TextLine(maxLength=MAX_TEXT)
        line.setAccessibleName(self.look.say(name))
        line.textEdited.connect(lambda typed: self._type(line, get, put, typed))

        def show(_: Scene) -> None:
            line.setPlaceholderText(self.look.say(get(self.store.document)))
            if line.text() != self._said(get):
                line.setText(self._said(get))

        self.watch(show)
        return group(control_label(self.look, name), (line, 1))

    def box(self, name: Text, get: Get, put: Put, advice: Text = "") -> TextBox:
        box = TextBox(tabChangesFocus=True, undoRedoEnabled=False)
        box.setAccessibleName(self.look.say(name))
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

        def show(_: Scene) -> None:
            # While this language has no text, the one that its readers are shown stands there in grey.
            box.setPlaceholderText(self.look.say(get(self.store.document)) or self.look.say(advice))
            if box.typed_text() != (text := self._said(get)):
                place = min(box.textCursor().position(), len(text))
                with QSignalBlocker(box):
                    box.setPlainText(text)
                    cursor = box.textCursor()
                    cursor.setPosition(place)
                    box.setTextCursor(cursor)

        box.textChanged.connect(lambda: self._type(box, get, put, box.typed_text()))
        self.watch(show)
        return box

    def _said(self, get: Get) -> str:
        """The text in the present language. A language that has none yet starts from an empty field."""
        return drawable(own_version(get(self.store.document), self.look.language.code))

    def _type(self, source: QWidget, get: Get, put: Put, typed: str) -> None:
        """It edits the present language, and keeps the others."""
        self.store.edit_document(
            lambda d: put(d, rewritten(get(d), self.look.language.code, typed)), source, repeats=True
        )

    def button(self, text: Text, change: Callable[[Document], Document], name: Text = "") -> Button:
        button = Button(self.look, text, lambda: self.store.edit_document(change, button), name, 28)
        return button

    def toggle(
        self, name: Text, get: Callable[[Document], bool], flip: Callable[[Document], Document]
    ) -> Button:
        button = self.button(name, flip)
        button.setCheckable(True)
        self.watch(lambda _: button.setChecked(get(self.store.document)))
        return button


def scene_text(field: Callable[[Scene], Text]) -> tuple[Get, Put]:
    changed = setter(Scene, field)
    return lambda d: field(d.scene), lambda d, text: describing(d, lambda scene: changed(scene, text))


def toggled(chosen: tuple[T, ...], name: T) -> tuple[T, ...]:
    return tuple(other for other in chosen if other != name) if name in chosen else (*chosen, name)
