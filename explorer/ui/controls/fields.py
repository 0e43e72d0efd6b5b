"""Typed text and numbers. What cannot be used is rejected in place, and the old value stays."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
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

from explorer.notation.numbers import show_exact
from explorer.notation.typed import is_list, parse_number
from explorer.ui.drawing import LEFT, RIGHT, box, font, painter_on, pen, write
from explorer.ui.panel import Binding, Panel
from explorer.ui.theme import colours, look, px


class Field(QLineEdit):
    """`accept` is given the text when editing ends, and says whether it was taken."""

    ended = Signal()

    def __init__(
        self, name: str, accept: Callable[[str], bool], size: int, numeric: bool = False, boxed: bool = True
    ) -> None:
        super().__init__()
        self._accept, self._size, self._numeric, self._boxed = accept, size, numeric, boxed
        self._align = RIGHT if numeric else LEFT
        self._shown, self._rejected, self._just_focused = "", False, False
        self.setAccessibleName(name)
        self.setFrame(False)
        self.setFont(font(size))
        self.setAlignment(Qt.AlignmentFlag(self._align))
        self.setTextMargins(px(4), 0, px(4), 0)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        transparent = QPalette()
        transparent.setColor(QPalette.ColorRole.Base, Qt.GlobalColor.transparent)
        self.setPalette(transparent)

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
            # A whole list of numbers is for the table, not for this one field.
            return self._numeric and is_list(QGuiApplication.clipboard().text())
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
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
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
        c, rect = colours(), QRectF(self.rect())
        with painter_on(self) as painter:
            if not look().figure and (self._boxed or self.hasFocus() or self.underMouse()):
                edge = (
                    pen(c.warning, 2) if self._rejected else pen(c.ink, 2) if self.hasFocus() else pen(c.line)
                )
                box(painter, rect, c.card, edge, 6)
            if not self.hasFocus():
                # At rest a long text shrinks to fit, where Qt would show only its end.
                text, ink = (self.text(), c.ink) if self.text() else (self.placeholderText(), c.muted)
                write(painter, rect.adjusted(px(5), 0, -px(6), 0), text, self._size, ink, self._align)
                return
        super().paintEvent(event)


class NumberField(Field):
    def __init__(
        self,
        panel: Panel,
        name: str,
        binding: Binding[Any],
        spell: Callable[[Any], str] = show_exact,
        parse: Callable[[str], Any] = parse_number,
        width: int | None = 70,
    ) -> None:
        def accept(text: str) -> bool:
            return panel.store.edit(lambda scene: binding.set(scene, parse(text)), self)

        super().__init__(name, accept, px(17) if width else look().body, numeric=True)
        if width:
            self.setFixedSize(px(width), px(32))
        panel.watch(lambda scene: self.show_text(spell(binding.get(scene))))
