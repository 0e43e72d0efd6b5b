"""Telling screen readers what a widget has painted. The words are made only when they are asked for."""

from functools import cache

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget


class Spoken:
    """A mixin for a widget that paints itself, by which it tells a screen reader what it shows."""

    spoken_role = QAccessible.Role.StaticText

    def spoken_value(self) -> str:
        """What the keys change. For a slider, this is its true value and not its position."""
        return ""

    def spoken_description(self) -> str:
        """All that the widget shows, in words."""
        return ""


def announce(widget: QWidget) -> None:
    """Tell any screen reader that the value of the focused widget has changed."""
    if widget.hasFocus() and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleEvent(widget, QAccessible.Event.DescriptionChanged))


class _Interface(QAccessibleWidget):
    """Answers Qt's questions about a `Spoken` widget."""

    def text(self, kind: QAccessible.Text) -> str:
        widget = self.object()
        if isinstance(widget, Spoken) and kind == QAccessible.Text.Value:
            return widget.spoken_value()
        if isinstance(widget, Spoken) and kind == QAccessible.Text.Description:
            # Not every system reads a value that comes as text.
            return "\n".join(filter(None, (widget.spoken_value(), widget.spoken_description())))
        return super().text(kind)


def _interface_for(_: str, target: QObject) -> QAccessibleInterface | None:
    if isinstance(target, QWidget) and isinstance(target, Spoken):
        return _Interface(target, target.spoken_role)
    return None


@cache
def serve_screen_readers() -> None:
    """Make Qt ask every `Spoken` widget for its words. Only the first call does anything."""
    QAccessible.installFactory(_interface_for)
