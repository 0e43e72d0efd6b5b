"""Typed text and numbers. What cannot be used is rejected in place, and the old value stays."""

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
)
from PySide6.QtWidgets import QLineEdit

from explorer.notation.typed import is_list
from explorer.text import Text
from explorer.ui.style.canvas import LEFT, RIGHT, Canvas
from explorer.ui.style.fonts import font, metrics, text_width
from explorer.ui.style.look import Look

_CLICKER_KEYS = (Qt.Key.Key_B, Qt.Key.Key_Period, Qt.Key.Key_Space, Qt.Key.Key_Left, Qt.Key.Key_Right)


class Field(QLineEdit):
    """`accept` is given the text when editing ends, and says whether it was taken."""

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
        self.look, self._accept, self._size, self._numeric, self._boxed = look, accept, size, numeric, boxed
        self._shown, self._rejected, self._just_focused = "", False, False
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
        if numeric:
            self.textChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        """A number is never partly out of view: its field grows with it."""
        if not self._numeric:
            return super().sizeHint()
        px = self.look.px
        width = text_width(self.text() or self.placeholderText(), self._size) + px(18)
        return QSize(min(max(width, px(56)), px(270)), px(30))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() if self._numeric else super().minimumSizeHint()

    def show_text(self, text: str) -> None:
        """Typing in progress is kept, unless the value itself has changed."""
        if text != self._shown:
            self._shown, self._rejected = text, False
            self.setText(text)

    def commit(self) -> None:
        typed = self.text()
        if typed != self._shown:
            self.setText(self._shown)
            self._rejected = not self._accept(typed)
        if self.hasFocus():
            self.selectAll()
        self.update()
        self.ended.emit()

    def hand_over(self) -> Callable[["Field"], None]:
        """Give up what is half typed, and return what puts it into the field that replaces this one."""
        typed, cursor, length = self.text(), self.cursorPosition(), self.selectionLength()
        changed, start = typed != self._shown, self.selectionStart()
        self.setText(self._shown)

        def resume(heir: Field) -> None:
            if changed:
                heir.setText(typed)
            heir.setCursorPosition(cursor)
            if length:
                heir.setSelection(start, length)

        return resume

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if self._leaves_to_window(event):
                return False
            if event.key() == Qt.Key.Key_Escape and self.text() != self._shown:
                event.accept()
        return super().event(event)

    def _leaves_to_window(self, event: QKeyEvent) -> bool:
        keys = QKeySequence.StandardKey
        if event.matches(keys.Paste):
            # A whole list of numbers is for the page, not for this one field.
            return self._numeric and is_list(QGuiApplication.clipboard().text())
        if self.look.presenting and self.text() == self._shown and event.key() in _CLICKER_KEYS:
            # Until something is being typed, these are a clicker's. Shift+B is still a capital.
            return (
                event.key() == Qt.Key.Key_Space or not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            )
        if event.key() == Qt.Key.Key_D and event.modifiers() == Qt.KeyboardModifier.ControlModifier:
            return True
        return self.text() == self._shown and (event.matches(keys.Undo) or event.matches(keys.Redo))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._rejected = False
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
            self.ended.emit()
            self.clearFocus()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commit()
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
        look, c, rect = self.look, self.look.colours, QRectF(self.rect())
        with Canvas(self, look) as canvas:
            if not look.figure and (self._boxed or self.hasFocus() or self.underMouse()):
                colour = c.warning if self._rejected else c.ink if self.hasFocus() else c.line
                canvas.box(rect, c.card, canvas.stroke(colour, 1 if colour is c.line else 2), 6)
            if not self.hasFocus():
                # At rest a long text shrinks to fit, where Qt would show only its end.
                inside, ink = rect.adjusted(look.px(6), 0, -look.px(6), 0), c.ink if self.text() else c.muted
                text = self.text() or self.placeholderText()
                if not self._numeric:
                    # Words are shortened instead, once shrinking would make them hard to read.
                    room = int(inside.width() * self._size / look.tiny - 4)
                    text = metrics(self._size).elidedText(text, self.shortened_at, room)
                canvas.write(inside, text, self._size, ink, int(self.alignment()))
                return
        super().paintEvent(event)
