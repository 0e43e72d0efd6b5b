"""Typed text and numbers. What cannot be used stays in its field to be corrected, and changes nothing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QPalette,
    QPen,
)
from PySide6.QtWidgets import QLineEdit

from explorer.notation.typed import is_list
from explorer.text import Text
from explorer.ui.style.canvas import LEFT, RIGHT, Canvas
from explorer.ui.style.fonts import font, metrics, text_width
from explorer.ui.style.look import Look

_CLICKER_KEYS = (Qt.Key.Key_B, Qt.Key.Key_Period, Qt.Key.Key_Space, Qt.Key.Key_Left, Qt.Key.Key_Right)


class Field(QLineEdit):
    """A line of text that stands for a value.

    `accept` is given the text when editing ends, and says whether it was taken. After Enter, a text that was
    refused stays in a red border. Leaving the field brings back the value that is in use.
    """

    # Editing is over: the text was taken, or given up.
    ended = Signal()
    shortened_at = Qt.TextElideMode.ElideRight

    def __init__(
        self,
        look: Look,
        name: Text,
        accept: Callable[[str], bool],
        size: int,
        numeric: bool = False,
        boxed: bool = True,
    ) -> None:
        super().__init__()
        self.look = look
        self._accept = accept
        self._size = size
        self._numeric = numeric
        self._boxed = boxed
        # The text of the value that is in use.
        self._shown = ""
        self._rejected = False
        self._just_focused = False
        self.setAccessibleName(look.say(name))
        self.setFrame(False)
        self.setFont(font(size))
        self.setAlignment(Qt.AlignmentFlag(RIGHT if numeric else LEFT))
        self.setTextMargins(look.px(4), 0, look.px(4), 0)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        transparent = QPalette()
        transparent.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
        self.setPalette(transparent)
        self.textChanged.connect(lambda: self.show_rejected(False))
        if numeric:
            self.textChanged.connect(self.updateGeometry)

    @property
    def is_edited(self) -> bool:
        """Whether it holds something other than the value that is in use."""
        return self.text() != self._shown

    def sizeHint(self) -> QSize:
        """The size it asks for. A number's field grows with it, so that no digit is out of view."""
        if not self._numeric:
            return super().sizeHint()
        px = self.look.px
        width = text_width(self.text() or self.placeholderText(), self._size) + px(18)
        return QSize(min(max(width, px(56)), px(270)), px(30))

    def minimumSizeHint(self) -> QSize:
        if self._numeric:
            return self.sizeHint()
        return super().minimumSizeHint()

    def show_text(self, text: str) -> None:
        """Shows the value that is in use. Typing in progress is kept, unless that value has changed."""
        if text != self._shown:
            self.reset(text)

    def reset(self, text: str) -> None:
        """Shows `text` as the value that is in use, in place of anything that was typed."""
        self._shown = text
        if self.text() != text:
            self.setText(text)
        self.show_rejected(False)

    def show_rejected(self, rejected: bool) -> None:
        """Turns the red border on or off. Any change of the text turns it off too."""
        self._rejected = rejected
        self.update()

    def enter(self) -> None:
        """Offers the text, as the Enter key does. If it is refused, editing goes on."""
        typed = self.text()
        cursor = self.cursorPosition()
        if self._offer():
            self._end_editing()
        else:
            self.setText(typed)
            self.setCursorPosition(cursor)
            self.show_rejected(True)

    def commit(self) -> None:
        """Ends the editing, as leaving the field does. A text that was refused is not offered again."""
        if self._rejected:
            self.reset(self._shown)
        self._offer()
        self._end_editing()

    def _offer(self) -> bool:
        """Gives any new text to `accept`, and returns False if that refuses it."""
        if not self.is_edited:
            return True
        typed = self.text()
        # If the text is taken, `show_text` brings the value back in its standard spelling.
        self.setText(self._shown)
        return self._accept(typed)

    def _end_editing(self) -> None:
        if self.hasFocus():
            self.selectAll()
        self.ended.emit()

    def hand_over(self) -> Callable[["Field"], None]:
        """Give up what is half typed, and return what puts it into the field that replaces this one."""
        typed = self.text()
        was_edited = self.is_edited
        was_rejected = self._rejected
        cursor = self.cursorPosition()
        start = self.selectionStart()
        length = self.selectionLength()
        self.setText(self._shown)

        def resume(heir: Field) -> None:
            if was_edited:
                heir.setText(typed)
                heir.show_rejected(was_rejected)
            heir.setCursorPosition(cursor)
            if length:
                heir.setSelection(start, length)

        return resume

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if self._leaves_to_window(event):
                return False
            if event.key() == Qt.Key.Key_Escape and self.is_edited:
                event.accept()
        return super().event(event)

    def _leaves_to_window(self, event: QKeyEvent) -> bool:
        """Whether a key is one of the window's commands, rather than a part of the typing."""
        keys = QKeySequence.StandardKey
        if event.matches(keys.Paste):
            # A whole list of numbers is for the page, not for this one field.
            return self._numeric and is_list(QGuiApplication.clipboard().text())
        if self.look.presenting and not self.is_edited and event.key() in _CLICKER_KEYS:
            # Until something is being typed, these are a clicker's. Shift+B is still a capital.
            return (
                event.key() == Qt.Key.Key_Space or not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            )
        if event.key() == Qt.Key.Key_D and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            return True
        return not self.is_edited and (event.matches(keys.Undo) or event.matches(keys.Redo))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.reset(self._shown)
            self.ended.emit()
            self.clearFocus()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.enter()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.commit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_focused = event.reason() == Qt.FocusReason.MouseFocusReason

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self._just_focused:
            self._just_focused = False
            self.selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        with Canvas(self, self.look) as canvas:
            if not self.look.figure and (self._boxed or self.hasFocus() or self.underMouse()):
                canvas.box(QRectF(self.rect()), self.look.colours.card, self._border(canvas), 6)
            if not self.hasFocus():
                self._paint_text_at_rest(canvas)
                return
        super().paintEvent(event)

    def _border(self, canvas: Canvas) -> QPen:
        colours = self.look.colours
        if self._rejected:
            return canvas.stroke(colours.warning, 2)
        if self.hasFocus():
            return canvas.stroke(colours.ink, 2)
        return canvas.stroke(colours.line, 1)

    def _paint_text_at_rest(self, canvas: Canvas) -> None:
        """Paints the whole text, shrunk to fit, where Qt would show only its end."""
        look = self.look
        inside = QRectF(self.rect()).adjusted(look.px(6), 0, -look.px(6), 0)
        ink = look.colours.ink if self.text() else look.colours.muted
        text = self.text() or self.placeholderText()
        if not self._numeric:
            # Words are shortened instead, once shrinking would make them hard to read.
            room = int(inside.width() * self._size / look.tiny - 4)
            text = metrics(self._size).elidedText(text, self.shortened_at, room)
        canvas.write(inside, text, self._size, ink, int(self.alignment()))
