"""Controls that edit the lesson itself. Words are in the lesson as soon as they are typed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QPlainTextEdit, QSizePolicy, QWidget

from explorer.lessons.authoring import describing
from explorer.lessons.document import Document
from explorer.lessons.scene import Scene
from explorer.text import MAX_TEXT, Text, drawable, own_version, rewritten
from explorer.ui.live.binding import setter
from explorer.ui.live.panel import Panel
from explorer.ui.widgets.buttons import Button, add_option
from explorer.ui.widgets.fields import Field
from explorer.ui.widgets.label import control_label
from explorer.ui.widgets.layout import group

T = TypeVar("T")
Change = Callable[[Document], Document]
BUTTON_HEIGHT = 28
# Qt's documents hold these in place of a newline.
_PARAGRAPH_SEPARATOR = "\u2029"
_LINE_SEPARATOR = "\u2028"


class TextBinding(NamedTuple):
    """A pair of functions: one reads a text from the document, and the other puts a new text in."""

    get: Callable[[Document], Text]
    set: Callable[[Document, Text], Document]


def scene_text(field: Callable[[Scene], Text]) -> TextBinding:
    """A binding to one of the present scene's texts, as in `scene_text(lambda scene: scene.title)`."""
    set_field = setter(Scene, field)
    return TextBinding(
        get=lambda document: field(document.scene),
        set=lambda document, text: describing(document, lambda scene: set_field(scene, text)),
    )


def toggled(chosen: tuple[T, ...], name: T) -> tuple[T, ...]:
    """The chosen names with this one taken out if it is among them, and else added at the end."""
    if name in chosen:
        return tuple(other for other in chosen if other != name)
    return (*chosen, name)


def _is_claim_on_undo(event: QEvent) -> bool:
    """Whether Qt is asking a field if it wants the key for undo or redo for itself.

    The editor's fields decline, since there is one undo history, which is the window's.
    """
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


class TextLine(QLineEdit):
    """A field for one line of a lesson's text."""

    def event(self, event: QEvent) -> bool:
        if _is_claim_on_undo(event):
            return False
        return super().event(event)


class TextBox(QPlainTextEdit):
    """A field for several lines of a lesson's text."""

    def typed_text(self) -> str:
        """The text exactly as it is.

        Qt's `toPlainText` would turn each no-break space into an ordinary one.
        """
        raw = self.document().toRawText()
        return raw.replace(_PARAGRAPH_SEPARATOR, "\n").replace(_LINE_SEPARATOR, "\n")

    def show_text(self, text: str) -> None:
        """Put in a text that nobody has just typed. The cursor keeps its place, and no signal is sent."""
        if self.typed_text() == text:
            return
        place = min(self.textCursor().position(), len(text))
        with QSignalBlocker(self):
            self.setPlainText(text)
            cursor = self.textCursor()
            cursor.setPosition(place)
            self.setTextCursor(cursor)

    def event(self, event: QEvent) -> bool:
        if _is_claim_on_undo(event):
            return False
        return super().event(event)


class Form(Panel):
    """The base of the editor's panels. Its methods make controls that follow the document and edit it."""

    def number_field(
        self, name: Text, get: Callable[[Document], str], put: Callable[[Document, str], Document]
    ) -> QWidget:
        """A labelled field for a number. `put` is given what was typed, once the typing ends."""

        def commit(typed: str) -> bool:
            return self.store.edit_document(lambda document: put(document, typed), field)

        field: Field = Field(self.look, name, commit, self.look.control, numeric=True)
        self.watch(lambda _: field.show_text(get(self.store.document)))
        return group(control_label(self.look, name), field)

    def text_line(self, name: Text, binding: TextBinding) -> QWidget:
        """A labelled field for one line of text."""
        line = TextLine(maxLength=MAX_TEXT)
        line.setAccessibleName(self.look.say(name))
        line.textEdited.connect(lambda typed: self._write(binding, typed, line))

        def follow(_: Scene) -> None:
            line.setPlaceholderText(self._readers_version(binding))
            text = self._own_version(binding)
            if line.text() != text:
                line.setText(text)

        self.watch(follow)
        return group(control_label(self.look, name), (line, 1))

    def text_box(self, name: Text, binding: TextBinding, advice: Text = "") -> TextBox:
        """A field for several lines of text. It shows `advice` while there is no text in any language."""
        box = TextBox(tabChangesFocus=True, undoRedoEnabled=False)
        box.setAccessibleName(self.look.say(name))
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        box.textChanged.connect(lambda: self._write(binding, box.typed_text(), box))

        def follow(_: Scene) -> None:
            box.setPlaceholderText(self._readers_version(binding) or self.look.say(advice))
            box.show_text(self._own_version(binding))

        self.watch(follow)
        return box

    def _own_version(self, binding: TextBinding) -> str:
        """The text in the present language. A language that has none yet starts from an empty field."""
        return drawable(own_version(binding.get(self.store.document), self.look.language.code))

    def _readers_version(self, binding: TextBinding) -> str:
        """The text that a reader of the present language is shown. An empty field shows it in grey."""
        return self.look.say(binding.get(self.store.document))

    def _write(self, binding: TextBinding, typed: str, source: QWidget) -> None:
        """Put what was typed into the lesson, in the present language. The other languages are kept."""

        def change(document: Document) -> Document:
            text = rewritten(binding.get(document), self.look.language.code, typed)
            return binding.set(document, text)

        self.store.edit_document(change, source, repeats=True)

    def button(self, text: Text, change: Change, name: Text = "") -> Button:
        """A button that makes a change."""
        button = Button(
            self.look, text, lambda: self.store.edit_document(change, button), name, BUTTON_HEIGHT
        )
        return button

    def toggle(self, name: Text, is_on: Callable[[Document], bool], change: Change) -> Button:
        """A button that makes a change, and that looks pressed while `is_on` holds."""
        button = self.button(name, change)
        button.setCheckable(True)
        self.watch(lambda _: button.setChecked(is_on(self.store.document)))
        return button

    def menu_option(self, menu: QMenu, label: Text, change: Change, checked: bool | None = None) -> None:
        """Add an entry to a menu, which makes a change."""
        add_option(menu, self.look.say(label), partial(self.store.edit_document, change), checked)
