"""Telling screen readers what a widget has painted. The words are made only when they are asked for."""

from functools import cache

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget


class Spoken:
    """For a widget whose contents Qt cannot know. A slider's value is its true one, not its position."""

    spoken_role = QAccessible.Role.StaticText

    def spoken_value(self) -> str:
        return ""

    def spoken_description(self) -> str:
        return ""


def announce(widget: QWidget) -> None:
    """Its value has changed."""
    if widget.hasFocus() and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleEvent(widget, QAccessible.Event.DescriptionChanged))


class _Interface(QAccessibleWidget):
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
    QAccessible.installFactory(_interface_for)
